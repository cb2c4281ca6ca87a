/** The line under the text: how far the compiler has loaded, and then what it found. */

import type { Compiler } from "../compiler/compiler";
import { counted, el, fill } from "../dom";
import type { Findings } from "../editor/checker";
import type { Editor } from "../editor/editor";

export function summary(found: Findings): { tone: string; words: string } {
  if (found.trouble) return { tone: "bad", words: "Not checked" };
  if (!found.game) return { tone: "bad", words: counted(found.problems.length, "error") };
  const [total, warnings] = [found.examples.length, found.problems.length];
  const count = (is: string) =>
    found.examples.filter((each) => each.is === is && !(each.pending && is === "holding")).length;
  const [failing, holding] = [count("failing"), count("holding")];
  const parts = warnings ? [counted(warnings, "warning")] : failing ? [] : ["No errors"];
  if (failing) parts.push(`${counted(failing, "example")} ${failing === 1 ? "fails" : "fail"}`);
  else if (count("waiting")) parts.push("playing the examples…");
  else if (holding < total) parts.push(`${holding} of ${counted(total, "example")} hold`);
  else if (total) parts.push(`${counted(total, "example")} ${total === 1 ? "holds" : "hold"}`);
  return {
    tone: failing ? "bad" : warnings || count("too slow") ? "warn" : "good",
    words: parts.join(" · "),
  };
}

/** How the compiler's loading is going; nothing, once it is over. */
export function loading(compiler: Compiler, retry: () => void, until: AbortSignal): HTMLElement {
  const words = el("span");
  const bar = el("progress", { "aria-label": "Loading the compiler" });
  const again = el("button", { onclick: retry }, "Try again");
  const line = el("div", { class: "loading" }, bar, words, again);
  compiler.readiness.watch((state) => {
    line.hidden = state.is === "ready" || state.is === "off";
    bar.hidden = state.is === "failed";
    again.hidden = state.is !== "failed";
    if (state.is === "failed") words.textContent = "The compiler could not be loaded.";
    if (state.is !== "loading") return;
    words.textContent = state.share < 1 ? "Loading the compiler" : "Starting the compiler";
    if (state.share < 1) bar.value = state.share;
    else bar.removeAttribute("value");
  }, until);
  return line;
}

export function status(
  compiler: Compiler,
  editor: Editor,
  showChecks: () => void,
  until: AbortSignal,
): HTMLElement {
  const verdict = el("button", { class: "quiet summary", onclick: showChecks }, "Checking…");
  editor.checker.findings.watch((found) => {
    if (!found) return;
    const { tone, words } = summary(found);
    verdict.dataset.tone = tone;
    if (verdict.textContent !== words) fill(verdict, words);
  }, until);
  return el(
    "footer",
    { class: "status" },
    loading(compiler, () => editor.check(0), until),
    el("div", { class: "found", "aria-live": "polite" }, verdict),
    el("button", { class: "quiet", onclick: () => editor.undo() }, "Undo"),
    el(
      "button",
      {
        class: "quiet",
        title: "Put the text in the standard form (Shift-Alt-F)",
        onclick: () => void editor.format(),
      },
      "Tidy",
    ),
  );
}

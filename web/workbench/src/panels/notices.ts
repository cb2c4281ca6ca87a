/** What a panel says while the text is no game. */

import { counted, el, fill } from "../dom";
import type { Bench } from "./panel";

/** Stands in for a panel until the text has had a version without errors. */
export function noGameNotice(bench: Bench, until: AbortSignal): HTMLElement {
  const notice = el("div", { class: "no-game", role: "status" });
  bench.findings.watch((found) => {
    if (!found || found.game)
      return fill(notice, el("p", { class: "faint" }, "Reading the rules…"));
    const errors = counted(found.problems.length, "error");
    fill(
      notice,
      el(
        "p",
        { class: "notice bad" },
        found.trouble ?? `The text has ${errors}. This opens once it has none.`,
      ),
      el("button", { onclick: () => bench.show("checks") }, "Go to Checks"),
    );
  }, until);
  return notice;
}

/** Shown while the text has errors, in a panel that goes on showing its last good version. */
export function behindNotice(bench: Bench, until: AbortSignal): HTMLElement {
  const words = "The text has errors. This is its last version without any.";
  const notice = el("p", { class: "notice warn behind" }, words);
  bench.findings.watch((found) => (notice.hidden = !found || Boolean(found.game)), until);
  return notice;
}

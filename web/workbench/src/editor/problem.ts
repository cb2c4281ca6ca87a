/** A problem as it is shown: over its underline, and in the list. */

import type { Fix, Problem } from "../compiler/jobs";
import { type Child, capitalised, el } from "../dom";

/** An example is kept whole, with its indents, so that it can be copied into the text. */
function hintParts(hint: string): Child[] {
  return hint
    .split(/^(example .*(?:\n {2}.*)+)/m)
    .flatMap((part, at) => (at % 2 ? el("pre", { class: "whole" }, part) : hintLines(part)));
}

/** A hint is laid out for a terminal: prose, indented rules, and what was expected and found. */
function hintLines(hint: string): Child[] {
  return hint.split(/\n(?! {10})/).map((line) => {
    const [, label, value] = /^(expected|found): +(.*)/s.exec(line) ?? [];
    if (!label)
      return line && el(line.startsWith(" ") ? "pre" : "p", { class: "hint" }, line.trim());
    const lines = value.replace(/\n +/g, "\n");
    return el(
      "p",
      { class: "hint compared" },
      el("span", {}, capitalised(label)),
      el("span", {}, lines),
    );
  });
}

export function problemParts(
  { message, hint, notes, fixes }: Problem,
  mend: (fix: Fix) => void,
): Child[] {
  return [
    el("p", { class: "message" }, capitalised(message)),
    ...hintParts(hint),
    ...notes.map(({ place, message, source }) =>
      el(
        "div",
        { class: "note" },
        el("p", {}, `${place}: ${message}`),
        source && el("pre", {}, source.trim()),
      ),
    ),
    ...fixes.map((fix) =>
      el(
        "button",
        { class: "fix", onclick: () => mend(fix) },
        el("span", {}, capitalised(fix.title)),
        fix.insert.trim() && el("code", {}, fix.insert.trim()),
      ),
    ),
  ];
}

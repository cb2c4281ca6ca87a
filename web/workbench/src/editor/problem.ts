/** A problem as it is shown: over its underline, and in the list. */

import type { Fix, Problem } from "../compiler/jobs";
import { type Child, capitalised, el } from "../dom";

/** A line of a hint that is no prose. */
const SET_OUT = /^(\s|expected:|found:)/;

export function problemParts(
  { message, hint, notes, fixes }: Problem,
  mend: (fix: Fix) => void,
): Child[] {
  return [
    el("p", { class: "message" }, capitalised(message)),
    ...hint
      .split("\n")
      .map((line) => line && el(SET_OUT.test(line) ? "pre" : "p", { class: "hint" }, line)),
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

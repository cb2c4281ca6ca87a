import type { Problem } from "../compiler/jobs";
import { type Child, el } from "../dom";
import { problemParts } from "../editor/problem";
import type { Bench } from "./panel";

/** A problem with this text, as an item of a list. */
export function problemCard(
  problem: Problem,
  text: string,
  bench: Bench,
  more?: Child,
): HTMLElement {
  return el(
    "li",
    { class: `box problem ${problem.severity}` },
    el(
      "button",
      { class: "quiet line", onclick: () => bench.reveal(problem.line) },
      `Line ${problem.line}`,
    ),
    ...problemParts(problem, (fix) => bench.mend(fix, text)),
    more,
  );
}

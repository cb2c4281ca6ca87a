/** A first variant, step by step. The step is read off the text, so undoing goes back one. */

import { el, fill } from "../dom";
import type { Findings } from "../editor/checker";
import type { Bench } from "../panels/panel";

export const FIRST_TEXT = "game Kitchen Scopa extends Scopa\n\n";

interface Step {
  title: string;
  words: string;
  lines: string;
  isDone(found: Findings): boolean;
  /** What the lines are written over. Otherwise they go at the end. */
  replaces?: RegExp;
}

const CLEARING = /^clearing ?:.*/im;
const SWEEP = /^scopa ?:.*/im;
const DROP = /^drop .*/im;
const EXAMPLE = `example a King clears the table
  hands KC 2D / 5H 6H
  table 3S 4C KH
  play KC takes 3S 4C KH
  scores are 0, 0`;

const STEPS: Step[] = [
  {
    title: "Add a rule",
    words:
      "So far this is plain Scopa. A rule with a new name is added to it. Type this on a line of its own:",
    lines: "clearing: a King takes the table",
    replaces: CLEARING,
    isDone: ({ text }) => CLEARING.test(text),
  },
  {
    title: "Replace a rule",
    words:
      "Scopa has a rule named scopa, which gives 1 point for a sweep. Use its name, and yours takes its place:",
    lines: "scopa: when a card except a King makes a sweep, score 2",
    replaces: SWEEP,
    isDone: ({ text }) => SWEEP.test(text),
  },
  {
    title: "Drop a rule",
    words: "Nobody at our table can be bothered with the primiera:",
    lines: "drop primiera",
    replaces: DROP,
    isDone: ({ text }) => DROP.test(text),
  },
  {
    title: "Say what should happen",
    words:
      "An example lays out cards, makes a move and says what you expect. KC is the King of clubs, and “/” separates the hands.",
    lines: EXAMPLE,
    isDone: ({ examples }) => examples.some(({ is }) => is !== "waiting"),
  },
  {
    title: "Mend the clash",
    words:
      "The example fails. In Scopa a card that can take one card of its own value must, and there is a King on the table. One more word puts your rule first:",
    lines: "clearing: a King takes the table instead",
    replaces: CLEARING,
    isDone: ({ examples }) => examples.every(({ is }) => is === "holding"),
  },
];

function write(bench: Bench, { lines, replaces }: Step): void {
  const text = bench.text();
  if (text.includes(lines)) return; // a second click, before the check
  const old = replaces?.exec(text);
  if (old) return bench.edit(old.index, old.index + old[0].length, lines);
  const end = text.trimEnd().length;
  const gap = lines.includes("\n") || !text.slice(0, end).includes("\n") ? "\n\n" : "\n";
  bench.edit(end, text.length, `${gap}${lines}\n`);
}

export function guide(bench: Bench, leave: () => void, until: AbortSignal): HTMLElement {
  const card = el("aside", { class: "guide", "aria-label": "Guide", "aria-live": "polite" });
  const held = el("span", { class: "faint", hidden: true }, "It goes on once there are no errors.");
  let shown: number | undefined;
  const show = (index: number) => {
    if (index === shown) return;
    shown = index;
    const step = STEPS[index];
    const hadFocus = card.contains(document.activeElement);
    const onward: HTMLElement = step
      ? el("button", { onclick: () => write(bench, step) }, "Write it for me")
      : el("button", { class: "primary", onclick: () => (leave(), bench.show("play")) }, "Play it");
    const ending =
      "Your rules are sound, and your example holds. The draft is kept in this browser, and Share makes a link for a friend. Help has all that the language can say.";
    fill(
      card,
      el(
        "h2",
        {},
        step?.title ?? "That is a game",
        step && el("small", {}, `Step ${index + 1} of ${STEPS.length}`),
      ),
      el("p", {}, step?.words ?? ending),
      step && el("pre", {}, step.lines),
      el(
        "div",
        { class: "row" },
        onward,
        el("button", { class: "quiet", onclick: leave }, "Close the guide"),
        held,
      ),
    );
    if (hadFocus) onward.focus();
  };
  show(0);
  bench.findings.watch((found) => {
    held.hidden = !found || !!found.game;
    if (found?.finished && found.game) show(STEPS.findIndex((step) => !step.isDone(found)));
  }, until);
  return card;
}

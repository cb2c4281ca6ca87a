/** The legal moves of a position, and the outcome of the one being tried. */

import { type Child, counted, el, figure } from "../../dom";
import type { Claim } from "./claims";
import type { Drawing, Standing } from "./drawing";
import { type Layout, type Spot, spotsOf, wordsOf } from "./layout";
import { withoutPlaces } from "../reasons";

export interface Trial {
  move: string;
  is: "legal" | "illegal" | "broken" | "no move";
  why: string;
  after: Standing | null;
  claims: Claim[];
}

export interface Survey extends Standing {
  /** Why there are no moves, if the rules break down here. */
  fault: string;
  count: number;
  /** Those that use the picked cards, by their first two words. */
  groups: { moves: string[]; count: number }[];
  claims: Claim[];
  trial: Trial | null;
}

declare module "../../compiler/jobs" {
  interface Jobs {
    position: {
      arguments: { text: string; layout: Layout; picked: string[]; move: string; most: number };
      answer: Survey;
    };
  }
}

export function legalMoves(
  drawing: Drawing,
  survey: Survey,
  attempt: (move: string) => void,
  more?: () => void,
): Child[] {
  const { over, fault, count, groups, trial, now } = survey;
  if (over) return [drawing.scores(survey)];
  if (fault)
    return [
      el("p", { class: "notice warn" }, `The moves cannot be listed: ${withoutPlaces(fault)}.`),
    ];
  const fitting = groups.reduce((sum, group) => sum + group.count, 0);
  const moves = groups.flatMap((group) => group.moves);
  const button = (move: string) =>
    el(
      "button",
      {
        "data-key": `move ${move}`,
        "aria-pressed": String(move === trial?.move),
        onclick: () => attempt(move),
      },
      drawing.move(move),
    );
  const which =
    fitting < count &&
    el(
      "span",
      { class: "faint" },
      ` · ${fitting ? figure(fitting) : "none"} with the picked cards`,
    );
  const rest = fitting - moves.length;
  return [
    drawing.scores(survey),
    el("h3", {}, `Seat ${now.cards.turn} has ${counted(count, "legal move")}`, which),
    el(
      "div",
      { class: "legal-moves", role: "group", "aria-label": "Legal moves" },
      ...moves.map(button),
    ),
    rest > 0 &&
      el(
        "p",
        { class: "row faint" },
        `And ${figure(rest)} more. Pick cards above to narrow them down.`,
        more && el("button", { "data-key": "more", onclick: more }, "Show more"),
      ),
  ];
}

export function outcome(
  drawing: Drawing,
  { move, is, why, after }: Trial,
  before: Layout,
  goOn: () => void,
): Child[] {
  if (is === "no move") return [el("p", { class: "notice warn" }, `${why}.`)];
  const was = new Map(spotsOf(drawing.kit, before.cards).map(({ id, cards }) => [id, cards]));
  const card = ({ id }: Spot, text: string) =>
    drawing.card(text, was.get(id)?.includes(text) ? "" : "differs");
  const verdict = {
    legal: "is legal.",
    illegal: `is refused: ${why}.`,
    broken: `is legal, but play cannot go on: ${why}.`,
  }[is];
  return [
    el(
      "p",
      { class: `notice ${is === "legal" ? "good" : "bad"}` },
      drawing.line(wordsOf(move).every((word) => drawing.isCard(word)) ? `Trailing ${move}` : move),
      ` ${withoutPlaces(verdict)}`,
    ),
    after && drawing.board(after.now, { card }, after.over),
    after && drawing.scores(after),
    after && !after.over && el("button", { class: "go-on", onclick: goOn }, "Play on from here"),
  ];
}

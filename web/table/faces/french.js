// Suited cards: an index in two corners, and pips or a court figure.

import { CARD_HEIGHT, at, blank, bothEnds, group } from "./draw.js";
import { index } from "./lettering.js";

/** @typedef {import("./suits.js").Suit} Suit */

const NUMERALS = "ace two three four five six seven eight nine ten".split(" ");
const COURTS = new Map(Object.entries({ jack: "J", queen: "Q", king: "K" }));

/** For one to ten pips, the rows of the side columns and of the middle one, from -1 to 1. */
const LAYOUTS = [
  [[], [0]], [[], [-1, 1]], [[], [-1, 0, 1]], [[-1, 1], []], [[-1, 1], [0]], [[-1, 0, 1], []],
  [[-1, 0, 1], [-0.5]], [[-1, 0, 1], [-0.5, 0.5]], [[-1, -1 / 3, 1 / 3, 1], [0]],
  [[-1, -1 / 3, 1 / 3, 1], [-2 / 3, 2 / 3]],
];

/** @type {(rank: string, suit: Suit) => import("./draw.js").Design | undefined} */
export const suitedDesign = (rank, suit) => {
  const count = NUMERALS.indexOf(rank.toLowerCase()) + 1;
  const letter = count > 1 ? String(count) : count ? "A" : COURTS.get(rank.toLowerCase());
  if (!letter) return undefined;
  const [sides = [], middle = []] = LAYOUTS[count - 1] ?? [];
  /** @type {(x: number, row: number) => SVGElement} */
  const pip = (x, row) => at(x, 72 + 44 * row, 1, row > 0 ? 180 : 0, suit.sign());
  const draw = () =>
    group(
      blank(CARD_HEIGHT),
      bothEnds(CARD_HEIGHT, () => [at(16, 19, 1.1, 0, index(letter, suit.colour)), at(15, 45, 0.95, 0, suit.sign())]),
      count ? [...sides.flatMap((row) => [pip(38, row), pip(62, row)]), ...middle.map((row) => pip(50, row))]
        : at(50, 72, 2, 0, index(letter, suit.colour)),
    );
  return { height: CARD_HEIGHT, draw };
};

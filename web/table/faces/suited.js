// Ordinary playing cards, of any suit: an index in two corners, and pips or a figure. Also jokers.

import { court, jester } from "./courts.js";
import { BLUE, CARD_HEIGHT, GOLD, GREEN, INK, RED, at, blank, bothEnds, disc, group, shape, wheel, wordsOf } from "./draw.js";
import { index, label, lettersOf, numberIn } from "./lettering.js";
import { STAR } from "./suits.js";

/** @typedef {import("./draw.js").Card} Card */
/** @typedef {import("./draw.js").Design} Design */
/** @typedef {import("./suits.js").Suit} Suit */

const LETTERS = new Map(
  Object.entries({ ace: "A", jack: "J", knave: "J", knight: "N", cavalier: "C", queen: "Q", king: "K" }),
);

/** For two to ten pips, the rows of the side columns and of the middle one, from -1 to 1. */
const LAYOUTS = new Map(
  Object.entries({
    2: [[], [-0.9, 0.9]],
    3: [[], [-0.9, 0, 0.9]],
    4: [[-0.9, 0.9], []],
    5: [[-0.9, 0.9], [0]],
    6: [[-0.9, 0, 0.9], []],
    7: [[-1, 0, 1], [-0.5]],
    8: [[-1, 0, 1], [-0.5, 0.5]],
    9: [[-1, -0.35, 0.35, 1], [0]],
    10: [[-1, -0.32, 0.32, 1], [-0.66, 0.66]],
  }),
);

/** @type {(count: string, suit: Suit) => SVGElement} */
const pips = (count, suit) => {
  const [sides = [], middle = []] = LAYOUTS.get(count) ?? [];
  const size = [1.3, 1.3, 1.02, 0.94, 0.86][sides.length] ?? 1;
  /** @type {(x: number, row: number) => SVGElement} */
  const pip = (x, row) => at(x, 72 + 47 * row, size, row > 0 ? 180 : 0, suit.sign());
  return group(sides.flatMap((row) => [pip(36.5, row), pip(63.5, row)]), middle.map((row) => pip(50, row)));
};

/** @type {(suit: Suit) => SVGElement} */
const ace = (suit) =>
  at(50, 72, 1, 0,
    wheel(24, () => shape("M0-28.5Q2.6-31 0-34Q-2.6-31 0-28.5z", GOLD)),
    disc(0, 0, 27, "none", suit.colour, 0.7),
    at(0, 0, 2, 0, suit.sign()),
  );

/** @type {(letter: string, suit: Suit) => SVGElement} */
const suited = (letter, suit) =>
  group(
    blank(CARD_HEIGHT),
    letter === "A" ? ace(suit) : LAYOUTS.has(letter) ? pips(letter, suit) : court(letter, suit),
    bothEnds(CARD_HEIGHT, () => [
      at(14.5, 18.5, 1.05, 0, index(letter, suit.colour)),
      at(14, 44, 0.92, 0, suit.sign()),
    ]),
  );

/** @type {(name: string, colour: string, height: number) => SVGElement} */
const joker = (name, colour, height) =>
  group(
    blank(height),
    at(58, height / 2 - 8, 1.15, 0, jester(colour)),
    at(14, 16, 1, 0, shape(STAR, colour)),
    !/^joker/i.test(name) && at(14, 39, 0.9, 0, index(lettersOf(name)[0] ?? "", colour)),
    label(name, 50, height - 18, 16, 88, colour),
  );

/**
 * A card is drawn this way if its name says no more than its rank and suit, or if it is a joker.
 * @param {Map<string, Suit>} suits
 * @returns {(card: Card) => Design | undefined}
 */
export function suitedDesigns(suits) {
  let jokers = 0;
  return ({ name, rank, suit: suitName }) => {
    const words = wordsOf(name);
    const suit = typeof suitName === "string" && suits.get(suitName);
    if (!suit) {
      if (!words.includes("joker") || name.length > 16) return undefined;
      const worn = words.includes("black") ? INK : words.includes("red") ? RED : undefined;
      const colour = worn ?? [RED, BLUE, GREEN, INK][jokers++ % 4] ?? RED;
      return { shows: [name], picture: name, draw: (height) => joker(name, colour, height) };
    }
    const letter = LETTERS.get(String(rank).toLowerCase()) ?? numberIn(String(rank));
    const known = ["of", ...wordsOf(rank), ...wordsOf(suitName)];
    if (!letter || (/\d/.test(letter) && !LAYOUTS.has(letter))) return undefined;
    if (!words.every((word) => known.includes(word))) return undefined;
    return {
      height: CARD_HEIGHT,
      shows: suit.unnamed ? [rank] : [rank, suitName],
      picture: `${letter} ${suitName}`,
      draw: () => suited(letter, suit),
    };
  };
}

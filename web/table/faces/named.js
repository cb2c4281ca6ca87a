// The face of any other card: its name, with an index, a colour, an emblem and its attributes.

import { INK, PAPER, at, blank, disc, element, group, panel, shape, wheel } from "./draw.js";
import { index, lettersOf, numberIn, paragraph } from "./lettering.js";
import { suitsOf } from "./suits.js";

/** @typedef {import("./draw.js").Card} Card */

/** @type {(card: Card) => string} */
const rankOf = ({ name, rank }) => (typeof rank === "string" ? rank : name);

/** Its words and digits, however they were joined. @type {(text: string) => string} */
const parted = (text) => text.match(/\d|[^\d -]+/g)?.join(" ") ?? text;

/**
 * A rank's number, or else its first letters: one more if another rank starts the same way.
 * @type {(rank: string, ranks: string[]) => string}
 */
const shortened = (rank, ranks) => {
  const [first = "", ...rest] = lettersOf(rank);
  const starts = (first < "\u1100" ? [1, 2] : [0, 1]).map((more) => first + rest.slice(0, more).join(""));
  const own = starts.find((start) => ranks.every((other) => other === rank || !other.startsWith(start)));
  const digits = /\d{1,3}$/.exec(rank)?.[0];
  const letters = digits && rest.length >= digits.length ? first + digits : (own ?? starts[1] ?? "");
  return numberIn(rank) ?? letters.replace(first, () => first.toUpperCase());
};

/**
 * Cards of a suit share a colour and an emblem. Where there is no suit, cards of a rank do.
 * @param {Card[]} pack
 * @param {Map<string, import("./suits.js").Suit>} suits
 * @returns {(card: Card) => import("./draw.js").Design}
 */
export function namedDesigns(pack, suits) {
  const ranks = [...new Set(pack.map(rankOf))];
  const looks = suitsOf([...suits.keys(), ...pack.filter((card) => !card.suit).map(rankOf)]);
  return (card) => {
    const look = suits.get(String(card.suit)) ?? looks.get(rankOf(card));
    const colour = look?.colour ?? INK;
    const facts = Object.values(card);
    /** @type {(fact: string) => boolean} */
    const told = (fact) =>
      ` ${parted(card.name)} `.includes(` ${parted(fact)} `) || (fact === card.rank && !!numberIn(fact));
    const traits = [...new Set(facts)].filter((fact) => fact && fact !== card.name && !told(String(fact)));
    /** @param {number} height */
    const draw = (height) => {
      const foot = height - (traits.length ? 30 : 12);
      return group(
        blank(height),
        element("g", { opacity: 0.12 }, panel(height, 4, colour)),
        shape(`M4 ${foot}H96V${height - 8}q0 4-4 4H8q-4 0-4-4z`, colour),
        at(17, 19, 1, 0, index(shortened(rankOf(card), ranks), colour)),
        at(64, 33, 1, 0, wheel(16, () => disc(0, -22.5, 3, colour)), disc(0, 0, 22, PAPER, colour, 1.5)),
        look ? [at(16, 43, 0.8, 0, look.sign()), at(64, 33, 1.45, 0, look.sign())] : [],
        paragraph(card.name, (foot + 59) / 2, 86, foot - 61, INK),
        traits.length > 0 && paragraph(traits.join(", "), foot + 13, 86, 23, PAPER, 14),
      );
    };
    return { shows: facts, picture: JSON.stringify(card), draw };
  };
}

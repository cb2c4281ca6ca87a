// Suit signs, each about 20 units across, and the colour and sign of a suit of any name.

import { BLUE, GOLD, GREEN, INK, RED, at, disc, group, line, shape, wheel, wordsOf } from "./draw.js";

/**
 * @typedef {object} Suit
 * @property {string} colour
 * @property {() => SVGElement} sign
 * @property {string} [trim] The second colour of its courts' clothes.
 * @property {boolean} [unnamed] Neither its colour nor its sign tells its name.
 */

export const STAR = "M0-10.5L3-3.5L10.5-2.8L4.8 2.2L6.5 9.7L0 5.7L-6.5 9.7L-4.8 2.2L-10.5-2.8L-3-3.5z";

const OUTLINES = {
  hearts: "M0 10C-3 5-10 1-10-4.5C-10-11-2-12 0-5.5C2-12 10-11 10-4.5C10 1 3 5 0 10z",
  diamonds: "M0-11Q3.5-5 8.5 0Q3.5 5 0 11Q-3.5 5-8.5 0Q-3.5-5 0-11z",
  spades: "M0-11C3-6 9.5-3 9.5 2.5C9.5 7.5 3 8.5 1 4Q1 8.5 4 10.5H-4Q-1 8.5-1 4C-3 8.5-9.5 7.5-9.5 2.5C-9.5-3-3-6 0-11z",
  clubs: "M-2.5-1.5A4.9 4.9 0 1 1 2.5-1.5A4.9 4.9 0 1 1 1 4Q1 8.5 4 10.5H-4Q-1 8.5-1 4A4.9 4.9 0 1 1-2.5-1.5z",
  stars: STAR,
  moons: "M3-10A10 10 0 1 0 9.5 4.5A8.3 8.3 0 0 1 3-10z",
  shields: "M0-10Q4-7.5 8.5-8C9.5 2 6 7 0 10.5C-6 7-9.5 2-8.5-8Q-4-7.5 0-10z",
  drops: "M0-11C2-6 7.5-2 7.5 3A7.5 7.5 0 0 1-7.5 3C-7.5-2-2-6 0-11z",
  crowns: "M-8 8L-10.5-6L-4.5-1L0-9.5L4.5-1L10.5-6L8 8z",
  leaves: "M9-10C11 3 4 9-5 7L-8 10.5L-9.5 9L2-3L-7 4C-10-5-1-9 9-10z",
  bells: "M0-10C7-10 5 2 10 6.5H3A3 3.5 0 0 1-3 6.5H-10C-5 2-7-10 0-10z",
  triangles: "M0-10L10.5 8.5H-10.5z",
  squares: "M-8-8H8V8H-8z",
  circles: "M-9 0A9 9 0 0 1 9 0A9 9 0 0 1-9 0z",
  fish: "M-11 0Q-3-11 5-2L11-6.5Q8.5 0 11 6.5L5 2Q-3 11-11 0zM-6.5-1a1.2 1.2 0 1 0 0-.1z",
  anchors: "M-1.5-11h3v3h4v3h-4v11q4-.5 5.5-4l-2-1l5-3v6l-1-1Q6 9 0 11Q-6 9-9 3l-1 1v-6l5 3l-2 1q1.5 3.5 5.5 4v-11h-4v-3h4z",
};

const AMBER = "#b06f00";

const COLOURS = new Map(
  Object.entries({
    red: RED, blue: BLUE, green: GREEN, orange: "#d4570b", purple: "#7436a3", teal: "#0b7880",
    pink: "#d13d86", brown: "#7a4a24", yellow: "#b38600", black: INK, grey: "#62666e",
    gray: "#62666e", white: "#85878f", silver: "#758294", gold: AMBER, violet: "#6240c0",
  }),
);

/** @type {(outline: string, colour: string) => Suit} */
const flat = (outline, colour) => ({ colour, sign: () => shape(outline, colour) });

const coin = () =>
  group(
    disc(0, 0, 9.5, GOLD, INK, 0.8),
    disc(0, 0, 7, "none", RED, 0.8),
    wheel(8, () => shape("M0-1Q2.2-4 0-6Q-2.2-4 0-1z", RED)),
  );

const cup = () =>
  group(
    shape("M-8-10H8C8-3 5 0 1.5 1V6L6.5 10.5H-6.5L-1.5 6V1C-5 0-8-3-8-10z", RED, INK, 0.8),
    line("M-7-6.5H7M-2.5 3.5h5M-4.5 9h9", GOLD, 2),
  );

const sword = () =>
  at(0, 0, 1, 30,
    shape("M0-13L3-9L2.3 5H-2.3L-3-9z", "#7fa6dc", INK, 0.8),
    line("M0-9V11", INK, 0.6),
    line("M-5.5 5H5.5M0 5v6", BLUE, 2.6),
    disc(0, 11.5, 1.8, GOLD, INK, 0.6),
  );

const baton = () =>
  at(0, 0, 1, 30,
    shape("M-1.6 12L-2.5 2L-5.5-1L-3.2-1.5C-7-15 6-15 4-5L6.5-5.5L3.2-1L1.6 12z", GREEN, INK, 0.8),
    line("M-1-9v3M1-3v3M-1.5 8h3", GOLD, 1.2),
  );

/** @type {Map<string, Suit>} */
const KNOWN = new Map(
  Object.entries({
    hearts: flat(OUTLINES.hearts, RED),
    diamonds: { ...flat(OUTLINES.diamonds, RED), trim: GREEN },
    spades: flat(OUTLINES.spades, INK),
    clubs: { ...flat(OUTLINES.clubs, INK), trim: GREEN },
    coins: { colour: AMBER, sign: coin },
    cups: { colour: RED, sign: cup },
    swords: { colour: BLUE, sign: sword },
    batons: { colour: GREEN, sign: baton },
  }),
);

/**
 * A look for each of a pack's suits, in the pack's order. A suit that names a colour or a sign has
 * it. The others share out the colours and signs left over.
 * @param {string[]} names
 * @returns {Map<string, Suit>}
 */
export function suitsOf(names) {
  const signs = Object.entries(OUTLINES);
  const wishes = [...new Set(names)].map((name) => {
    const words = wordsOf(name).flatMap((word) => [word, `${word}s`, word.replace(/s$/, "")]);
    const known = wordsOf(name).length === 1 ? words.map((w) => KNOWN.get(w)).find(Boolean) : undefined;
    const colour = known?.colour ?? words.map((word) => COLOURS.get(word)).find(Boolean);
    return { name, known, colour, outline: signs.find(([sign]) => words.includes(sign))?.[1] };
  });
  const colours = [BLUE, GREEN, ...COLOURS.values()].filter(
    (colour, n, all) => all.indexOf(colour) === n && !wishes.some((wish) => wish.colour === colour),
  );
  const outlines = signs.slice(4).map(([, outline]) => outline)
    .filter((outline) => !wishes.some((wish) => wish.outline === outline));
  /** @type {(spare: string[]) => string | undefined} */
  const next = (spare) => {
    spare.push(...spare.splice(0, 1));
    return spare.at(-1);
  };
  return new Map(
    wishes.map(({ name, known, colour, outline }) => [
      name,
      known ?? {
        ...flat(outline ?? next(outlines) ?? STAR, colour ?? next(colours) ?? INK),
        unnamed: !outline && !colour,
      },
    ]),
  );
}

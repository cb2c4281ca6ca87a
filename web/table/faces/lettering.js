// Indices are drawn as strokes, so that they are the same on every machine. Other text is set in type.

import { INK, PAPER, at, element, group, line } from "./draw.js";

/** Each is 12 wide and 20 high, about the origin. */
const STROKES = new Map(
  Object.entries({
    0: "M-5.5-4a5.5 6 0 0 1 11 0v8a5.5 6 0 0 1-11 0z",
    1: "M-3-7l4-3v20",
    2: "M-5.5-5c0-6.5 11-7 11 0c0 5-9 9-11 15h11.5",
    3: "M-5-10h10l-6 7.5c9-1 9 12.5 0 12.5q-3.5 0-5-2.5",
    4: "M3 10v-20l-9.5 14.5h13",
    5: "M5-10h-9l-1 9c12-6 15 11 4 11q-3.5 0-5-2.5",
    6: "M3-10q-9 3-9 14a6 6 0 0 0 12 0a6 6 0 0 0-12 0",
    7: "M-6-10h12q-7 9-8 20",
    8: "M0-1a4.8 4.5 0 1 1 .01 0a5.8 5.5 0 1 1-.02 0",
    9: "M-3 10q9-3 9-14a6 6 0 0 0-12 0a6 6 0 0 0 12 0",
    A: "M-7 10l7-20l7 20M-4.5 4.5h9",
    J: "M-1-10h5.5v15a5 5 0 0 1-10 0",
    Q: "M-6.5-3.5a6.5 6.5 0 0 1 13 0v7a6.5 6.5 0 0 1-13 0zM1 4l6.5 7.5",
    K: "M-5.5-10v20M6-10l-11.5 12M-1.5-2l8 12",
    N: "M-6 10v-20l12 20v-20",
    C: "M6-6c-2-6-12-5.5-12 2v8c0 7.5 10 8 12 2",
  }),
);

const FONT = "system-ui, 'Segoe UI', Roboto, 'Helvetica Neue', Arial, sans-serif";
const GRAPHEMES = new Intl.Segmenter();

/** @type {(text: string) => string[]} */
export const lettersOf = (text) => Array.from(GRAPHEMES.segment(text), (piece) => piece.segment);

/**
 * A generous guess at the width of bold text, in ems.
 * @param {string} text
 */
function ems(text) {
  /** @type {(letter: string) => number} */
  const width = (letter) => {
    if (/^[ijlI.,'’ ]/u.test(letter)) return 0.33;
    if (/^[frt-]/u.test(letter)) return 0.46;
    if (/^[mwMWжшщюЖШЩЮ]/u.test(letter) || letter >= "\u1100") return 1.02;
    return /^\p{Lu}/u.test(letter) ? 0.75 : 0.65;
  };
  return lettersOf(text).reduce((sum, letter) => sum + width(letter), 0);
}

/**
 * One line of text centred on (x, y), never wider than `room`.
 * @type {(text: string, x: number, y: number, size: number, room: number, fill: string) => SVGElement}
 */
export const label = (text, x, y, size, room, fill) => {
  const made = element("text", {
    x,
    y: y + 0.35 * size,
    fill,
    "font-family": FONT,
    "font-size": size,
    "font-weight": 700,
    "text-anchor": "middle",
    ...(ems(text) * size > room && { textLength: room, lengthAdjust: "spacingAndGlyphs" }),
  });
  made.textContent = text;
  return made;
};

/**
 * Lines of at most `room` ems, broken between words, or within a word that is too long.
 * @type {(text: string, room: number) => string[]}
 */
const wrap = (text, room) => {
  const lines = [""];
  for (const word of text.trim().split(/\s+/u)) {
    const pieces = ems(word) > room ? lettersOf(word) : [word];
    pieces.forEach((piece, n) => {
      const last = lines.pop() ?? "";
      const longer = last && n === 0 ? `${last} ${piece}` : last + piece;
      lines.push(...(last && ems(longer) > room ? [last, piece] : [longer]));
    });
  }
  return lines;
};

/**
 * Text in the largest type that fits a box centred on (50, y). What cannot fit ends in an ellipsis.
 * @type {(text: string, y: number, width: number, height: number, fill: string, largest?: number) => SVGElement}
 */
export const paragraph = (text, y, width, height, fill, largest = 22) => {
  const room = (/** @type {number} */ size) => (1.15 * width) / size;
  const rows = (/** @type {number} */ size) => Math.floor(height / (1.1 * size));
  const fits = (/** @type {number} */ size) => wrap(text, room(size)).length <= rows(size);
  const longest = Math.max(...text.split(/\s+/u).map(ems));
  const sizes = [22, 20, 18, 16, 14, 12].filter((size) => size <= largest);
  const size = sizes.find((s) => longest <= room(s) && fits(s)) ?? sizes.find(fits) ?? 10;
  const lines = wrap(text, room(size));
  const shown = lines.slice(0, rows(size));
  if (shown.length < lines.length) shown.push(`${shown.pop()}…`);
  const top = y - 0.55 * size * (shown.length - 1);
  return group(shown.map((row, n) => label(row, 50, top + 1.1 * size * n, size, width, fill)));
};

/**
 * A line of small print at the foot of a card.
 * @type {(text: string, height: number) => SVGElement}
 */
export const caption = (text, height) => {
  const [first = "", second] = wrap(text, 9);
  return group(
    line(`M14 ${height - 9}H64`, PAPER, 12),
    label(second ? `${first}…` : first, 39, height - 9, 10, 58, INK),
  );
};

/**
 * A short index, 20 high and at most 24 wide, about the origin.
 * @type {(text: string, colour: string) => SVGElement}
 */
export const index = (text, colour) => {
  const letters = lettersOf(text);
  if (letters.length > 2 || !letters.every((letter) => STROKES.has(letter))) {
    return label(text, 0, 0, letters.length > 2 ? 18 : 25, 24, colour);
  }
  const xs = letters.length === 1 ? [0] : text === "11" ? [-4, 5] : text[0] === "1" ? [-8, 4.5] : [-7, 7];
  const strokes = letters.map((letter, n) =>
    at(xs[n] ?? 0, 0, 1, 0, line(STROKES.get(letter) ?? "", colour, 3.8)),
  );
  return element("g", { transform: `scale(${letters.length === 1 ? 1.1 : 0.92} 1)` }, strokes);
};

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty".split(" ");

/**
 * The number that a word spells, in digits.
 * @type {(word: string) => string | undefined}
 */
export const numberIn = (word) => {
  const spelt = NUMBERS.indexOf(word.toLowerCase());
  return spelt >= 0 ? String(spelt) : /^\d{1,3}$/.exec(word)?.[0];
};

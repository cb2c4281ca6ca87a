// Court figures and the jester. Each is drawn about the middle of its face.

import { BLUE, CARD_HEIGHT, GOLD, GREEN, INK, PAPER, RED, at, bothEnds, disc, group, line, mirrored, shape, strewn } from "./draw.js";

const SKIN = "#fde3c8";
const STEEL = "#c5cfdb";

/** @type {(d: string, fill: string) => SVGElement} */
const inked = (d, fill) => shape(d, fill, INK, 0.7);

/** @type {(fill: string, places: string) => SVGElement} */
const jewels = (fill, places) => strewn(() => disc(0, 0, 1.5, fill, INK, 0.5), places);

const head = (mouth = "M-2.4 6.3q2.4-1.2 4.8 0q-2.4 2.4-4.8 0z") =>
  group(
    inked("M-4 8v8h8v-8z", SKIN),
    inked("M-9-9V0C-9 7-4 11.5 0 11.5S9 7 9 0V-9z", SKIN),
    mirrored(() => [line("M2-4q2.5-1.6 5 0M2.2-1.2q2-1.6 4.4 0", INK, 0.7), disc(4, -0.9, 1.05, INK), disc(5.5, 3.5, 1.8, "#f7b9a4")]),
    line("M0-1l-1.2 4.5h2", INK, 0.55),
    shape(mouth, RED),
  );

/** @type {(robe: string, trim: string) => SVGElement} */
const robes = (robe, trim) =>
  group(
    inked("M-6 13C-18 15-31 16-33 34H29C28 17 18 15 6 13z", robe),
    inked("M-11 14L-7 34H7L11 14Q0 21-11 14z", trim),
    mirrored(() => [inked("M10 13.5L16 15L11 34H6z", GOLD), line("M22 19Q18 26 18 33", PAPER, 1.2), line("M25 22Q22 27 22 33", GOLD, 0.8)]),
    strewn(() => shape("M0-2.4L2 0L0 2.4L-2 0z", PAPER), "0 23 1, 0 29 1"),
  );

/** @type {(trim: string) => SVGElement[]} */
const king = (trim) => [
  at(28, 0, 1, 0, inked("M0-27L2.6-22V16H-2.6V-22z", STEEL), line("M0-21V15", INK, 0.4), inked("M-6 15H6v3H1.5v10h-3V18H-6z", GOLD), disc(0, 22.5, 3.2, SKIN, INK, 0.6)),
  mirrored(() => [inked("M6 12Q18 12 21 17Q16 25 5 22z", PAPER), line("M11 17v2M16 16.5v2", INK, 1.2), inked("M8-9C15-6 11 2 14.5 7C16 13 8 14 7 9z", "#e4e0d8")]),
  head(),
  inked("M-9 2Q-7 8-3 8.5H3Q7 8 9 2C11 13 5 18 0 22C-5 18-11 13-9 2z", "#e4e0d8"),
  mirrored(() => [inked("M0 4Q4 3 7.5 8Q2 8 0 5.5z", "#e4e0d8"), line("M3.5 11q.5 3-1.5 6", INK, 0.4)]),
  inked("M-10-13C-11-26 11-26 10-13z", trim),
  inked("M-10.5-7L-15-22L-6.5-15L0-24L6.5-15L15-22L10.5-7Q0-9-10.5-7z", GOLD),
  jewels(RED, "-6.5 -10.5 1, 0 -12 1.3, 6.5 -10.5 1, 0 -25 1.1, -15 -23 1, 15 -23 1"),
];

/** @type {(trim: string, hair: string) => SVGElement[]} */
const queen = (trim, hair) => [
  mirrored(() => inked("M0-13C16-15 12 0 16 8C20 17 13 23 8 19L0 8z", hair)),
  inked("M-4 11L-10 15Q0 27 10 15L4 11z", SKIN),
  head(),
  mirrored(() => inked("M0-10Q3-4 9.5-2C12-10 7-13 0-13z", hair)),
  jewels(PAPER, "-5.5 15 .8, -3 17 .8, 3 17 .8, 5.5 15 .8, -9.5 5 .9, 9.5 5 .9"),
  inked("M-9-10L-12-19Q-7-14-5.5-21Q-2-15 0-24Q2-15 5.5-21Q7-14 12-19L9-10Q0-13-9-10z", GOLD),
  jewels(trim, "0 18.5 1.2, 0 -15 1.2, 0 -25 1, -12 -20 .9, 12 -20 .9"),
  line("M24 25Q29 12 27-3", GREEN, 1.4),
  inked("M27 13Q20 11 20 4Q27 5 27 13zM27 10Q33 8 33 2Q27 3 27 10z", GREEN),
  jewels(RED, "27 -11 2.2, 31 -8 2.2, 29.5 -3.5 2.2, 24.5 -3.5 2.2, 23 -8 2.2"),
  jewels(GOLD, "27 -7 1.5"),
  disc(25, 23, 3, SKIN, INK, 0.6),
];

/** @type {(trim: string, hair: string) => SVGElement[]} */
const jack = (trim, hair) => [
  at(28, 0, 1, 0, inked("M-1-16h2v48h-2z", GOLD), inked("M0-28L2.5-19L1-16L6-19Q8-12 6-6L1-10H-1L-5-13L-1-16L-2.5-19z", STEEL), disc(0, 22, 3.2, SKIN, INK, 0.6)),
  mirrored(() => inked("M7-9C15-8 11 1 14 5C15 11 7 12 6 7z", hair)),
  mirrored(() => inked("M0 15L5 11L12 15L6 21z", PAPER)),
  head(),
  inked("M2-16C-2-28-16-29-23-19C-16-22-12-17-2-14z", PAPER),
  inked("M-10-8C-22-14-8-21 4-20C17-20 19-11 10-7z", trim),
  inked("M-10.5-6Q0-9.5 10.5-5.5V-9.5Q0-13.5-10.5-10z", GOLD),
  jewels(GOLD, "-3 -16 1.3"),
];

/** @type {(trim: string) => SVGElement[]} */
const knight = (trim) => [
  at(28, 0, 1, 0, inked("M0-28L1.5 32h-3z", GOLD), inked("M0-24L-13-21L-8-18L-13-14L0-13z", trim), disc(0, 22, 3.2, STEEL, INK, 0.6)),
  head(),
  inked("M0-16C5-30-14-31-21-16C-14-21-10-17-6-14z", trim),
  mirrored(() => [inked("M0-18C14-18 12-2 12 8L16 17Q8 21 0 21V12Q8 10 8 0V-5H0z", STEEL), inked("M0-13L13-8L12-4L0-6z", GOLD)]),
];

const FIGURES = new Map(Object.entries({ K: king, Q: queen, J: jack }));

/**
 * A double-ended figure, in a frame that leaves room for the indices.
 * @param {string} letter
 * @param {import("./suits.js").Suit} suit
 */
export function court(letter, suit) {
  const dark = suit.colour === INK;
  const [robe, hair] = dark ? [BLUE, "#5a3a26"] : [suit.colour, "#e09a2b"];
  const trim = suit.trim ?? (robe === BLUE ? RED : BLUE);
  const figure = FIGURES.get(letter) ?? knight;
  return group(
    shape("M27 6H94V86H73V138H6V58H27z", dark ? "#e9eff8" : "#fdf1d9", robe, 0.8),
    bothEnds(CARD_HEIGHT, () => at(55, 36.5, 1.05, 0, robes(robe, trim), figure(trim, hair))),
    shape("M15 72l5-4H80l5 4l-5 4H20z", GOLD, INK, 0.7),
    line("M22 72H40M60 72H78", robe, 1.5),
    disc(50, 72, 8, PAPER, INK, 0.7),
    at(50, 72, 0.55, 0, suit.sign()),
  );
}

/** @param {string} colour */
export const jester = (colour) =>
  at(0, 0, 1.25, 0,
    mirrored(() => inked("M0 10L9 8L22 19L12 18L13 29L4 21z", colour)),
    inked("M-6 11H6L7 19L0 32L-7 19z", GOLD),
    head("M-5 5q5 2 10 0q-5 7.5-10 0z"),
    inked("M-6-9C-8-22-2-33 9-33C3-28 8-18 6-9z", GOLD),
    mirrored(() => inked("M0-8C3-24 22-27 23-8C19-16 12-13 10-4z", colour)),
    inked("M-10-4Q0-9 10-4V-8Q0-13-10-8z", PAPER),
    jewels(GOLD, "-23 -6 1.6, 23 -6 1.6, -22 20 1.3, 22 20 1.3, -13 30 1.3, 13 30 1.3"),
    jewels(colour, "10 -33 1.6, 0 33 1.3"),
  );

// The twelve plants of the flower cards, on a card 100 by 160. Each has two arrangements.

import { INK, PAPER, at, disc, group, line, mirrored, shape, strewn, times, wheel } from "./draw.js";

export const SCARLET = "#dc2a1e";
export const YELLOW = "#f6c324";
export const LEAF = "#2e8547";
export const VIOLET = "#5b45a8";
const PINK = "#fbc9cf";
const DARK = "#14261c";

/** @typedef {(other: boolean) => SVGElement[]} Plant */

/**
 * A closed outline of `count` teeth or scallops between two radii.
 * @type {(count: number, inner: number, outer: number, join: "L" | "Q") => string}
 */
const rosette = (count, inner, outer, join) => {
  /** @type {(n: number, radius: number) => string} */
  const point = (n, radius) => {
    const angle = (2 * Math.PI * n) / count;
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  };
  return `M${point(-0.5, inner)}${times(count, (n) => `${join}${point(n, outer)} ${point(n + 0.5, inner)}`).join("")}z`;
};

/** A bowed stem 60 long, with a pair of small leaves at each step. */
const frond = (/** @type {string} */ colour) => [
  line("M0 0Q0-32 12-60", INK, 1),
  ...times(7, (n) =>
    at(0.22 * (n + 1) ** 2, -10 - 7.5 * n, 1 - 0.04 * n, 3.5 * n, shape("M0 0Q3-8 10-6Q8 1 0 0Q-3-8-10-6Q-8 1 0 0z", colour)),
  ),
];

const pineTree = () => [
  line("M0-20V-44M-7-18L-10-35M7-18L11-34", "#a5501f", 1.8),
  strewn(() => shape(rosette(20, 12, 16.5, "L"), DARK), "0 -14 .85, -4 2 1, 5 16 1.1, -4 32 1.25, 3 50 1.4"),
  strewn(() => line("M0 4V-7M0 4L-6-5M0 4L6-5M0 4L-9 1M0 4L9 1", "#4da364", 0.9), "0 -15 .8, -4 3 1, 5 19 1, -4 36 1.1"),
];

/** @type {Plant} */
export const pine = (other) => [
  strewn(pineTree, other ? "78 72 1.1 4, 22 112 1 -6, 52 128 1" : "26 86 1.1 -3, 78 104 1 5, 52 136 .9"),
];

export const plumBlossom = () => [
  wheel(5, () => disc(0, -5.5, 4.6, SCARLET, INK, 0.5)),
  disc(0, 0, 4, SCARLET),
  shape(rosette(8, 1.5, 4.2, "L"), YELLOW),
];

/** @type {Plant} */
export const plum = (other) => [
  line(other ? "M92 160L62 128L68 104L40 78" : "M10 160L34 126L28 104L60 82", INK, 8),
  line(other ? "M40 78L46 50L66 16M68 104L84 66L82 40M62 128L24 116L12 84" : "M60 82L66 50L82 16M28 104L22 62M34 126L72 124L90 98M66 50L44 26", INK, 3.2),
  strewn(plumBlossom, other ? "58 30 1.2, 38 62 1.3 20, 83 66 1.1, 20 104 1.2 40, 44 134 1.1" : "76 34 1.2, 46 34 1 30, 22 74 1.2, 66 76 1.3 20, 78 118 1.2 10, 48 140 1"),
  strewn(() => disc(0, 0, 3, SCARLET, INK, 0.5), other ? "67 14, 82 40, 11 82, 74 96" : "83 14, 91 96, 40 104, 56 54"),
];

const cherryBlossom = () => [
  wheel(5, () => shape("M0 0C-8-5-6-11-2-12L0-10L2-12C6-11 8-5 0 0z", PINK, SCARLET, 0.8)),
  shape(rosette(5, 1.2, 5, "L"), SCARLET),
];

/** @type {Plant} */
export const cherry = (other) => [
  line(other ? "M4 150Q40 110 50 70T90 10M44 92L84 112" : "M96 4L56 44L20 62M56 44Q70 80 44 124", INK, 3),
  strewn((n) => shape("M0 0Q-8-10 0-22Q8-10 0 0z", n % 2 ? DARK : "#9c3a1c"), other ? "60 40 1 -40, 70 60 1 100, 30 120 1 150, 36 84 1 -70, 76 116 1 160" : "44 26 1 -20, 76 52 1 120, 26 68 1 200, 66 100 1 130, 44 122 1 200"),
  strewn(cherryBlossom, other
    ? "82 20 1.1, 60 30 1 20, 76 44 1.1 40, 48 54 1.1, 60 74 1 10, 32 84 1.1 30, 78 104 1.1, 54 104 1 50, 24 122 1.1"
    : "84 18 1.1, 60 18 1 30, 40 34 1.1, 80 42 1 10, 58 46 1.15 50, 18 56 1 20, 38 62 1.1, 74 70 1.1 30, 56 90 1.1, 36 112 1.1 15, 64 116 .9"),
];

const raceme = () => [
  line("M0-40V62", INK, 1),
  ...times(9, (n) => at(n % 2 ? 1 : -1, 6.5 * n, 1.1 - 0.08 * n, 0, shape("M0 0C-12-5-12 8-2 5Q0 9 2 5C12 8 12-5 0 0z", n % 2 ? "#8f7cd0" : VIOLET, INK, 0.5))),
];

/** @type {Plant} */
export const wisteria = (other) => [
  strewn(raceme, other ? "24 56 1.1, 52 44 1, 78 68 1.25" : "20 48 1, 48 70 1.25, 80 46 1.1"),
  strewn(() => frond(DARK), other ? "96 0 1.1 205, 60 0 1 170, 36 0 1.1 180, 80 0 1 150" : "30 0 1.1 170, 50 0 1 190, 72 0 1.15 175, 94 0 .9 180"),
  line("M4 12Q30 22 50 10T96 14", INK, 3),
];

const irisFlower = () => [
  line("M0 0V110", LEAF, 2.2),
  mirrored(() => [shape("M0 0C8-10 22-2 18 14C8 14 4 6 0 0zM0 0Q12-8 8-17Q1-12 0 0z", VIOLET, INK, 0.6), line("M3 1Q10 0 13 6", YELLOW, 1.6)]),
  shape("M0 0C-10 8-6 18 0 21C6 18 10 8 0 0Q-6-12 0-21Q6-12 0 0z", "#3f55b8", INK, 0.6),
  line("M0 3V12", YELLOW, 1.8),
];

/** @type {Plant} */
export const iris = (other) => [
  strewn((n) => shape("M-5 0Q-7-50 4-96Q4-50 5 0z", n % 2 ? DARK : LEAF, INK, 0.5), `14 160 1 -6, 26 160 ${other ? 1.2 : 0.8} -4, 38 160 .9 -12, 48 160 .8 6, 60 160 1.1 2, 70 160 .8 -8, 78 160 1 8, 88 160 ${other ? 0.7 : 1.2} 0`),
  strewn(irisFlower, other ? "64 42 1.25 4" : "68 34 1.05 5, 32 68 1.05 -5"),
];

export const broadLeaf = () => [
  shape("M0 0Q-14-4-15-17L-7-15Q-7-24 0-30Q7-24 7-15L15-17Q14-4 0 0z", DARK),
  line("M0-2V-23M0-5L-9-12M0-5L9-12", "#4da364", 0.9),
];

export const peonyFlower = () => [
  shape(rosette(9, 19, 29, "Q"), SCARLET, INK, 0.8),
  shape(rosette(7, 12, 21, "Q"), "#ea5148", "#ffd9d0", 1),
  shape(rosette(5, 6, 13, "Q"), SCARLET, "#ffd9d0", 1),
  shape(rosette(8, 2.2, 4.5, "L"), YELLOW),
];

/** @type {Plant} */
export const peony = (other) => [
  line("M50 160Q42 120 56 70", INK, 2.5),
  strewn(broadLeaf, "46 152 1.1 -70, 50 150 1.2 65, 44 126 1.15 -60, 52 124 1.2 80, 46 96 1.1 -60, 58 94 1.1 50"),
  strewn(peonyFlower, other ? "58 62 1.25 10, 28 122 .5" : "42 102 1.15, 72 54 .7 20"),
];

/** @type {Plant} */
export const clover = (other) => [
  strewn((n) => frond(n % 2 ? "#b5271d" : DARK), other
    ? "62 92 1.2 -20, 36 100 1.1 -22, 70 118 1.2 0, 86 160 1.2 -16, 60 160 1.2 -20, 42 160 1.1 -34"
    : "32 90 1.2 8, 54 96 1.25 12, 10 120 1.1 0, 22 160 1.25 4, 44 160 1.25 10, 62 160 1.1 18"),
];

/** @type {Plant} */
export const pampas = (other) => [
  shape(other ? "M0 114C24 84 66 70 100 82V160H0z" : "M0 88C30 72 76 80 100 112V160H0z", INK),
  strewn(() => line("M0 0Q0-12-7-19M0 0Q1-14 5-22M0 0Q4-9 12-13", "#b9b8b0", 0.8),
    `${other ? "80 108" : "18 108"}, 18 132, 42 116, 62 120, 82 136, 32 150, 56 146, 76 158, 10 158`),
];

const chrysanthemumFlower = () => [
  wheel(16, () => shape("M0 0L-3.2-15a3.2 3.5 0 0 1 6.4 0z", YELLOW, "#b5431a", 0.7)),
  shape(rosette(12, 8, 12, "Q"), "#f59a1f", "#b5431a", 0.6),
  disc(0, 0, 4, SCARLET),
];

/** @type {Plant} */
export const chrysanthemum = (other) => [
  line(other ? "M40 160Q30 100 62 44M38 128L70 104" : "M60 160Q72 100 68 36M64 130L32 74", INK, 2.2),
  strewn(broadLeaf, other ? "38 150 .9 -60, 40 150 1 70, 38 112 .9 -60, 46 80 .9 -50, 52 72 .9 85" : "60 152 1 -75, 62 144 .9 55, 52 112 1 -95, 68 106 .85 45, 68 76 .8 55"),
  strewn(chrysanthemumFlower, other ? "62 40 1.25, 72 104 .95" : "68 34 1.1, 32 72 1.1"),
];

export const mapleLeaf = (/** @type {number} */ n) => [
  shape("M0 4L-10 8L-7 2L-16-2L-8-4L-12-13L-4-8L0-19L4-8L12-13L8-4L16-2L7 2L10 8z", [SCARLET, "#f08a1c", SCARLET, LEAF, SCARLET, YELLOW][n % 6] ?? SCARLET, INK, 0.6),
  line("M0 10V-12M0 2L-8-9M0 2L8-9M-10-1L0 2L10-1", INK, 0.5),
];

/** @type {Plant} */
export const maple = (other) => [
  line(other ? "M96 20L58 50L40 100M58 50L74 110" : "M96 8L56 30L20 62M56 30L66 78", INK, 2.4),
  strewn(mapleLeaf, other
    ? "74 26 1.1 200, 44 44 1.1 240, 74 64 1.2 150, 24 78 1 220, 46 96 1.2 190, 78 112 1 160, 28 134 1.1 40"
    : "80 20 1.1 140, 48 20 1 250, 54 48 1.15 180, 82 56 .95 150, 22 62 1.1 220, 62 86 1 170, 30 108 1.1 30, 72 134 1 -30"),
];

/** @type {Plant} */
export const willow = (other) => [
  strewn((n) => [
    line("M0 0Q7 40 2 90", INK, 0.8),
    shape(times(8, (k) => `M${3.5 - 0.15 * (k - 4) ** 2} ${10 * k + 6}q-7 6-5 15q4-6 5-15q7 6 6 15q-5-6-6-15`).join(""), n % 2 ? LEAF : DARK),
  ], other ? "14 0 1.3, 32 0 1, 50 0 1.4, 68 0 1.1, 86 0 1.5" : "10 0 1, 26 0 .7, 42 0 .5, 58 0 .45, 74 0 .6, 88 0 .9"),
  shape("M0 0H100V16Q70 6 50 14T0 12z", DARK),
];

export const budSpike = () =>
  group(line("M0 50V-30", INK, 1.4), strewn(() => shape("M0 0C-7-4-4-10 0-10S7-4 0 0z", "#8672cc", INK, 0.6), "0 -28, -1 -18 1 -60, 1 -18 1 60, -1 -6 1.1 -65, 1 -6 1.1 65, -1 7 1.2 -70, 1 7 1.2 70"));

export const paulowniaLeaf = () => [
  shape("M0 0C-12-10-27 0-22 16L-15 17Q-14 32 0 40Q14 32 15 17L22 16C27 0 12-10 0 0z", DARK, PAPER, 0.7),
  line("M0 1V33M0 4L-16 9M0 4L16 9M0 14L-10 23M0 14L10 23", "#4da364", 1),
];

/** @type {Plant} */
export const paulownia = (other) => [
  strewn(budSpike, other ? "24 82 .9 -8, 52 58 1.1, 78 74 1 8" : "24 74 1 -5, 50 64 1, 76 84 .9 5"),
  strewn(paulowniaLeaf, other ? "36 106 .95 60, 64 102 .95 -60, 52 112 1.1" : "36 104 .95 45, 66 112 .95 -50, 48 116 1.05 5"),
];

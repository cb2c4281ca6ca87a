// The flower cards that show more than a plant: brights, animals, ribbons and two odd plains.

import { INK, PAPER, at, disc, group, line, mirrored, moved, shape, strewn, wheel } from "./draw.js";
import { LEAF, SCARLET, VIOLET, YELLOW, broadLeaf, budSpike, mapleLeaf, paulowniaLeaf, peonyFlower, plumBlossom } from "./plants.js";
import { cherry, chrysanthemum, clover, iris, pampas, paulownia, peony, pine, willow, wisteria } from "./plants.js";

export const INDIGO = "#3742a8";
const OCHRE = "#dd9530";
const WATER = "#3d6fc0";

/** @type {(d: string, fill: string) => SVGElement} */
const inked = (d, fill) => shape(d, fill, INK, 0.9);

/** @type {(x: number, y: number) => SVGElement} */
const eye = (x, y) => group(disc(x, y, 2, PAPER, INK, 0.5), disc(x, y, 1, INK));

const clouds = () => shape("M0 0H100V34H66a5 5 0 0 1 0-10H44a5 5 0 0 1 0-10H0z", SCARLET);

const butterfly = () =>
  group(
    mirrored(() => [
      inked("M0 0C14-2 19 14 10 17C4 17 1 8 0 0z", OCHRE),
      inked("M0 0C3-14 20-20 22-12C22-2 12 3 0 2z", YELLOW),
      disc(14, -9, 2.8, SCARLET),
      disc(9, 10, 2.2, WATER),
      line("M0-5Q1-13 5-16", INK, 0.8),
    ]),
    line("M0-5V10", INK, 3),
  );

const goose = (/** @type {number} */ n) => [
  inked("M-2-1Q2-14 16-18L8 0L20 12Q6 13-2 4z", INK),
  inked("M-22-1L-16-3Q-12-4-8-1Q4-5 18 1Q4 8-8 3L-16 1z", n === 1 ? SCARLET : OCHRE),
  disc(-15, -1, 0.8, INK),
];

/** Each scene, under the word that names it on a card. */
export const SCENES = {
  crane: () => [
    disc(56, 36, 29, SCARLET),
    moved("translate(0 46)", pine(true)),
    line("M44 122L42 152M53 122L58 138L52 152", OCHRE, 2),
    inked("M34 100Q12 112 10 134L22 126L22 136L40 120z", INK),
    inked("M62 50C48 48 46 62 52 74C56 82 56 86 48 86C30 86 22 104 20 120C44 130 72 122 72 98C72 80 56 70 59 62L68 58z", PAPER),
    shape("M50 64Q49 72 56 82L65 78Q57 68 58 62z", INK),
    inked("M66 54L86 62L65 59z", YELLOW),
    shape("M53 53Q59 47 65 52Q59 55 53 53z", SCARLET, INK, 0.6),
    disc(61, 56, 1.1, INK),
    line("M58 96Q58 112 30 116M50 96Q48 106 30 109M42 95Q40 100 32 102", INK, 0.8),
  ],
  warbler: () => [
    clouds(),
    line("M100 150L72 128L62 104L20 110", INK, 7),
    line("M62 104L86 88L90 62M72 128L40 138L22 154M36 72L32 48", INK, 3),
    strewn(plumBlossom, "18 114 1.2, 86 92 1.1 20, 44 138 1.25 40, 80 138 1.1, 34 52 1 10"),
    line("M50 88L52 104M58 86L60 102", OCHRE, 1.8),
    inked("M80 50C72 38 58 44 54 54Q40 62 32 78L10 92L16 98L38 86C60 98 78 80 78 58L90 53z", "#7da32c"),
    shape("M77 60C76 80 60 94 42 86Q64 80 68 62z", YELLOW),
    inked("M60 58Q62 76 30 84Q42 62 60 58z", LEAF),
    eye(72, 51),
  ],
  curtain: () => [
    moved("translate(0 -4)", cherry(false)),
    inked("M0 84Q50 104 100 80V146Q50 164 0 148z", SCARLET),
    shape("M0 98Q50 118 100 94V106Q50 130 0 110z", PAPER),
    shape("M0 110Q50 130 100 106V126Q50 150 0 130z", VIOLET),
    line("M0 84Q50 104 100 80", INK, 4),
    line("M26 92Q20 120 26 154M74 90Q80 120 74 154", INK, 1),
    strewn(() => wheel(5, () => disc(0, -3.6, 2.4, YELLOW)), "12 124, 50 129 1.2, 88 121"),
    strewn(() => [line("M0 0V20", YELLOW, 1.8), inked("M0 18L4 32H-4z", YELLOW)], "32 93, 68 92"),
  ],
  cuckoo: () => [
    moved("scale(1 .62)", wisteria(true)),
    shape("M38 68A25 25 0 1 0 56 106A21 21 0 0 1 38 68z", SCARLET),
    inked("M42 112Q52 88 84 84L74 94L78 97L68 102L70 106L58 116z", INK),
    inked("M8 118L18 113Q26 104 38 110Q56 110 70 120L92 122L86 128L90 134L66 128C44 134 28 128 18 120z", YELLOW),
    inked("M38 120Q42 142 66 152L62 142H67L60 134L64 132L56 120z", "#8a5a22"),
    eye(24, 114),
  ],
  bridge: () => [
    clouds(),
    shape("M0 112H100V160H0z", "#b9d3ee"),
    moved("translate(0 6)", iris(false)),
    line("M18 124V150M50 112V134M84 132V158", INK, 4),
    inked("M0 114L58 94L70 108L0 134z", OCHRE),
    inked("M40 108L62 98L100 122V146z", YELLOW),
    line("M0 121L42 106M0 128L47 112M48 105L100 138M55 102L100 130", SCARLET, 1.1),
  ],
  butterflies: () => [
    clouds(),
    strewn(broadLeaf, "40 150 1.1 -75, 56 152 1.2 75, 36 126 1.05 -65, 62 126 1.1 60, 60 108 .9 30"),
    strewn(peonyFlower, "50 122 1.15"),
    strewn(butterfly, "68 48 1.05 25, 30 70 .95 -25"),
  ],
  boar: () => [
    ...clover(true),
    line("M32 122L20 134M42 124L42 138M70 122L68 138M80 118L92 130", INK, 4.5),
    inked("M6 112L22 98L24 86L32 92C50 74 90 82 90 108C88 130 50 130 32 124L8 120z", "#b9742a"),
    shape("M32 92C50 74 86 81 90 104Q76 90 62 94L58 90L52 96L46 91L40 98z", "#5c3416"),
    line("M48 106l8 2M60 102l8 3M56 115l8 1M72 108l8 3M40 114l7 2M90 104q6-4 3-10", INK, 0.9),
    inked("M20 120Q13 116 15 106Q18 114 24 116z", PAPER),
    eye(26, 105),
  ],
  moon: () => [shape("M0 0H100V160H0z", SCARLET), disc(56, 48, 30, PAPER), moved("translate(0 6)", pampas(false))],
  geese: () => [shape("M0 0H100V160H0z", "#fbeec4"), moved("translate(0 10)", pampas(true)), strewn(goose, "68 26 1.05 -12, 32 56 1.05 -12, 72 68 1.05 -12")],
  cup: () => [
    clouds(),
    line("M0 140Q26 130 50 142T100 138M0 150Q26 140 50 152T100 148", WATER, 4),
    moved("translate(4 2) scale(1 .95)", chrysanthemum(false)),
    at(44, 116, 1, -12,
      inked("M-12 18V27H12V18zM-33 0C-28 28 28 28 33 0z", "#a81812"),
      shape("M-33 0a33 17 0 0 1 66 0a33 17 0 0 1-66 0z", SCARLET, YELLOW, 2),
      line("M-8-9H8M-6-5H6M-11-1H11M1-13Q-1 2-10 9M-3 3H10M6 0V11L3 10M-1 6l1 2", YELLOW, 1.5),
    ),
  ],
  deer: () => [
    line("M100 8L66 26L44 22M66 26L80 76", INK, 2.4),
    strewn(mapleLeaf, "82 20 1 140, 44 22 .9 250, 64 44 1 190, 86 52 .8 150, 76 78 .9 170, 50 144 .55 20, 88 146 .6 -30"),
    line("M26 118L22 136L24 152M36 120L38 152M62 120L60 136L66 152M72 116L78 134L76 152", "#7a4a1c", 3.2),
    line("M30 66Q20 56 22 42M24 56L15 52M34 66Q38 54 34 42M36 56L44 48", INK, 2),
    inked("M20 62L28 66Q36 62 42 68L54 76Q52 82 40 80Q36 92 44 98C60 96 76 94 80 104L86 102L81 112C78 128 40 126 26 122C14 112 24 92 26 74z", OCHRE),
    strewn(() => disc(0, 0, 1.5, PAPER), "44 105, 53 103, 62 104, 71 104, 49 112, 58 111, 67 112"),
    disc(53, 77, 1.6, INK),
    eye(37, 71),
  ],
  rainman: () => [
    ...willow(false),
    shape("M0 122Q30 116 40 134T100 146V160H0z", WATER),
    line("M6 132q14-4 22 6M42 148q14 7 30 4", PAPER, 1),
    line("M56 130V138M72 130V138", INK, 5),
    inked("M54 80Q38 92 36 112L48 114L44 132H86Q86 96 70 80z", SCARLET),
    inked("M62 84Q78 90 78 116L60 118Q54 100 62 84z", LEAF),
    disc(60, 74, 7, "#fde3c8", INK, 0.8),
    shape("M53 71Q58 58 70 62L67 75Q62 68 53 71z", INK),
    disc(57, 74, 0.9, INK),
    line("M50 126H82M58 84L62 90L68 83", PAPER, 1.6),
    strewn(() => disc(0, 0, 1.8, YELLOW), "67 96, 72 104, 65 106, 70 113"),
    line("M58 44L46 100", INK, 1.5),
    disc(47, 96, 2.8, "#fde3c8", INK, 0.7),
    inked("M26 54Q38 30 62 34Q86 38 92 66Q60 54 26 54z", YELLOW),
    line("M62 34L38 54M62 34L52 55M62 34L66 58M62 34L80 62", INK, 0.7),
    at(20, 140, 1, 15, mirrored(() => [line("M2 4L9 2L6 10h4M3-3L8-5V-9", YELLOW, 2), shape("M0-10Q8-4 0 8z", YELLOW), eye(2.6, -8)])),
  ],
  swallow: () => [
    ...willow(true),
    inked("M42 108Q48 80 82 70Q66 90 60 110zM58 112L94 112L70 119L90 136L56 122z", INK),
    inked("M10 112L18 108Q26 98 38 104Q54 104 66 116C48 130 28 126 18 115z", YELLOW),
    inked("M36 116Q34 140 56 154Q52 134 56 118z", INK),
    shape("M17 113Q26 111 31 122Q22 120 17 113z", SCARLET),
    eye(25, 108),
  ],
  lightning: () => [
    shape("M0 0H100V160H0z", SCARLET),
    shape("M0 0H100V42Q88 54 76 42Q62 56 48 42Q34 60 20 48Q8 58 0 52zM0 160V128Q16 114 28 130Q44 122 52 138Q76 124 100 140V160z", INK),
    line("M12 60L4 110M26 62L16 116M84 56L76 96M96 56L86 110", INK, 2),
    inked("M66 14L34 66H50L28 110L74 54H56L80 14z", YELLOW),
    strewn(() => [disc(0, 0, 14, YELLOW, INK, 1.5), disc(0, 0, 10, PAPER, INK, 0.7), wheel(3, () => shape("M0-1C-7-2-4-10 2-8Q7-6 8-1Q4-6 0-1z", INK))], "68 116 1.2, 30 138 .85"),
  ],
  phoenix: () => [
    strewn(budSpike, "82 126 .6 8, 14 126 .55 -8"),
    strewn(paulowniaLeaf, "36 136 .8 60, 66 134 .8 -60, 52 130 1"),
    strewn((n) => [inked("M0 0C-12-20-8-44 0-58C8-44 10-20 0 0z", n % 2 ? LEAF : SCARLET), disc(0, -42, 3.2, YELLOW, INK, 0.6)], "56 66 1 -22, 56 66 1.05 -2, 56 66 1.05 18, 56 66 .9 38"),
    strewn((n) => inked("M0 0Q-8-18 0-38Q7-18 0 0z", n % 2 ? YELLOW : INK), "48 76 1.1 -60, 48 76 1.1 -76, 48 78 1 -92, 60 78 1 70, 60 78 1 88, 60 80 .95 106, 60 80 .85 124"),
    inked("M56 56C76 66 70 92 52 98Q42 102 42 110Q38 118 28 114L28 104C30 92 42 90 42 76Q42 62 56 56z", SCARLET),
    line("M50 70q4 5 8 0M48 79q4 5 8 0q4 5 8 0M48 88q4 5 8 0", YELLOW, 1.2),
    inked("M29 107L16 118L31 114zM30 101Q18 100 16 90Q24 96 27 92Q30 97 35 95z", YELLOW),
    eye(34, 107),
  ],
  yellow: () => [shape("M0 108Q50 98 100 108V160H0z", YELLOW), moved("translate(0 -12)", paulownia(true))],
};

/** The brush strokes down a poem's ribbon: "akayoroshi", and for the cherry "miyoshino". */
const AKAYOROSHI = "M-4-29h8M0-33q-2 8 1 11M3-27q-9 7-6 1q8-3 7 4M-4-15q7-3 4 4l-3 1M3-16l2 3M0-6v8q-6 2-3-2q4 0 7 3M0-3h4M-3 7h5l-5 5q9-3 6 3l-4 1M-1 20q-3 14 5 9";
const MIYOSHINO = "M-3-31h4q-3 12-5 8q0-4 9 0M3-27q1 6-2 8M0-14v10q-7 2-3-3q4 0 7 4M0-11h4M-1 2q-3 15 6 9M1 20q-2 11-5 6q0-7 6-6q6 4 0 9";

/**
 * @param {string} sort "poem", "red" or "blue".
 * @param {import("./plants.js").Plant} plant The plant that it hangs on.
 */
export function ribbon(sort, plant) {
  const outline = "M-11-44H12C7-16 17 14 11 44H-13C-6 14-16-16-11-44z";
  const [x, y, turn] = plant === peony ? [44, 56, -8] : plant === chrysanthemum ? [56, 104, 14] : [52, 82, 12];
  return at(x, y, 0.92, turn,
    line(outline, PAPER, 3.5),
    inked(outline, sort === "blue" ? INDIGO : SCARLET),
    sort === "poem" && line(plant === cherry ? MIYOSHINO : AKAYOROSHI, INK, 1.7),
  );
}

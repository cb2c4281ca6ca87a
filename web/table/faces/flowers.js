// Flower cards: which picture a card has, and the corner mark of its month and kind.

import { INK, PAPER, at, cropped, disc, group, panel, shape, strewn, wheel, wordsOf } from "./draw.js";
import { index } from "./lettering.js";
import { cherry, chrysanthemum, clover, iris, maple, pampas, paulownia, peony, pine, plum } from "./plants.js";
import { SCARLET, YELLOW, willow, wisteria } from "./plants.js";
import { INDIGO, SCENES, ribbon } from "./scenes.js";

/** @typedef {import("./draw.js").Card} Card */
/** @typedef {import("./draw.js").Design} Design */
/** @typedef {keyof typeof SCENES} Scene */

const HEIGHT = 160;
const MONTHS = "january february march april may june july august september october november december".split(" ");

/**
 * The year in the Japanese order. `scenes` has each month's special cards under their usual kinds.
 * @type {{ name: string, plant: import("./plants.js").Plant, ribbon?: string, scenes: Record<string, Scene> }[]}
 */
const YEAR = [
  { name: "pine", plant: pine, ribbon: "poem", scenes: { bright: "crane" } },
  { name: "plum", plant: plum, ribbon: "poem", scenes: { animal: "warbler" } },
  { name: "cherry", plant: cherry, ribbon: "poem", scenes: { bright: "curtain" } },
  { name: "wisteria", plant: wisteria, scenes: { animal: "cuckoo" } },
  { name: "iris", plant: iris, scenes: { animal: "bridge" } },
  { name: "peony", plant: peony, ribbon: "blue", scenes: { animal: "butterflies" } },
  { name: "clover", plant: clover, scenes: { animal: "boar" } },
  { name: "pampas", plant: pampas, scenes: { bright: "moon", animal: "geese" } },
  { name: "chrysanthemum", plant: chrysanthemum, ribbon: "blue", scenes: { animal: "cup" } },
  { name: "maple", plant: maple, ribbon: "blue", scenes: { animal: "deer" } },
  { name: "willow", plant: willow, scenes: { bright: "rainman", animal: "swallow", plain: "lightning" } },
  { name: "paulownia", plant: paulownia, scenes: { bright: "phoenix", plain: "yellow" } },
];

const KINDS = ["bright", "animal", "ribbon", "plain"];

/**
 * The month's number, over a sun, a paw or a ribbon. A plain card has only its number.
 * @type {(month: number, kind: string, sort?: string) => SVGElement}
 */
const mark = (month, kind, sort) => {
  const ground = kind === "bright" ? YELLOW : kind === "animal" ? "#14707a" : PAPER;
  return group(
    shape(`M4 6q0-2 2-2H25V${kind === "plain" ? 18 : 33}q0 5-5 5H4z`, ground, INK, 1.2),
    at(14.5, 13.5, 0.62, 0, index(String(month + 1), kind === "animal" ? PAPER : INK)),
    at(14.5, 29.5, 0.9, 0,
      kind === "bright" && [disc(0, 0, 3, INK), wheel(8, () => shape("M-1.2-4L0-7L1.2-4z", INK))],
      kind === "animal" && strewn(() => disc(0, 0, 1.7, PAPER), "0 2.5 2, -5 -1, -2 -4.2, 2 -4.2, 5 -1"),
      kind === "ribbon" && shape("M-1.5-6.5H5L2 6.5H-4.5z", sort === "blue" ? INDIGO : SCARLET),
    ),
  );
};

/** @type {(word: string) => number} */
const monthIn = (word) => MONTHS.findIndex((month) => word.length > 2 && month.startsWith(word));

/** @type {(text: unknown) => string[]} */
const termsOf = (text) => wordsOf(text).map((word) => (word === "chaff" ? "plain" : word));

/**
 * What a card says of itself. Its month counts from 0, and is -1 if it has none.
 * @param {Card} card
 */
function read(card) {
  const own = termsOf(card.name);
  const words = [...Object.values({ ...card, name: null }).flatMap(termsOf), ...own];
  const plant = YEAR.findIndex(({ name }) => words.includes(name));
  const month = words.map(monthIn).find((each) => each >= 0) ?? plant;
  const home = YEAR.find(({ scenes }) => Object.values(scenes).some((scene) => own.includes(scene))) ?? YEAR[plant];
  return { card, own, month, home, kind: words.find((word) => KINDS.includes(word)) };
}

/**
 * A month's plant is that of its special cards, so a pack may have November and December either way.
 * @param {ReturnType<typeof read>} facts
 * @param {ReturnType<typeof read>[]} sisters The cards of its month, itself among them.
 * @returns {Design | undefined}
 */
function flowerDesign(facts, sisters) {
  const { card, own, month } = facts;
  const home = facts.home ?? sisters.find((sister) => sister.home)?.home ?? YEAR[month];
  const subject = own.filter((word) => word !== home?.name && monthIn(word) < 0);
  const [word = facts.kind ?? "plain", ...others] = subject;
  if (month < 0 || !home || others.some((other) => !KINDS.includes(other))) return undefined;

  const scenes = Object.entries(home.scenes);
  const [usual, scene] = scenes.find(([kind, name]) => word === name || (word === kind && kind !== "plain")) ?? [];
  const sort = word === "ribbon" ? (home.ribbon ?? "red") : ["poem", "red", "blue"].find((each) => each === word);
  if (!scene && !sort && word !== "plain") return undefined;

  const kind = facts.kind ?? usual ?? (sort ? "ribbon" : "plain");
  const other = sort ? home.plant === willow : sisters.indexOf(facts) % 2 === 1;
  /** @type {(term: string) => boolean} */
  const shown = (term) => term === kind || term === home.name || own.includes(term) || monthIn(term) === month;
  return {
    height: HEIGHT,
    shows: Object.values(card).filter((fact) => termsOf(fact).every(shown)),
    picture: `${month} ${kind} ${scene ?? sort ?? other}`,
    draw: () =>
      group(
        panel(HEIGHT, 0.5, INK, "#8f8a7e"),
        panel(HEIGHT, 4, PAPER),
        cropped(HEIGHT, 4, scene ? SCENES[scene]() : home.plant(other), sort ? ribbon(sort, home.plant) : []),
        panel(HEIGHT, 3.5, "none", INK, 2),
        mark(month, kind, sort),
      ),
  };
}

/**
 * A card named for a month and one of its pictures is a flower card if most of its pack is.
 * @param {Card[]} pack
 * @returns {(card: Card) => Design | undefined}
 */
export function flowerDesigns(pack) {
  const year = pack.map(read).filter(({ month }) => month >= 0);
  const designs = new Map(
    year.map((facts) => [facts.card, flowerDesign(facts, year.filter(({ month }) => month === facts.month))]),
  );
  const most = 2 * [...designs.values()].filter(Boolean).length > pack.length;
  return (card) => (most ? designs.get(card) : undefined);
}

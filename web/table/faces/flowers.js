// Flower cards: which picture a card has, and the corner mark of its month and kind.

import { INK, PAPER, at, cropped, disc, group, panel, shape, strewn, wheel, wordsOf } from "./draw.js";
import { index } from "./lettering.js";
import { SCARLET, WHITE, YELLOW, cherry, chrysanthemum, clover, iris, maple, pampas, paulownia, peony, pine, plum, willow, wisteria } from "./plants.js";
import { SCENES, ribbon } from "./scenes.js";

/** @typedef {import("./draw.js").Card} Card */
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

/** Each kind's corner mark: its ground, its ink and its sign. A plain card has only its number. */
const KINDS = new Map(
  Object.entries({
    bright: { ground: YELLOW, ink: INK, sign: () => group(disc(0, 0, 3, INK), wheel(8, () => shape("M-1.2-4L0-7L1.2-4z", INK))) },
    animal: { ground: "#14707a", ink: WHITE, sign: () => strewn(() => disc(0, 0, 1.7, WHITE), "0 2.5 2, -5 -1, -2 -4.2, 2 -4.2, 5 -1") },
    ribbon: { ground: WHITE, ink: INK, sign: () => shape("M-1-6.5H4.5L1.5 6.5H-4z", SCARLET) },
    plain: { ground: WHITE, ink: INK, sign: undefined },
  }),
);

/** @type {(month: number, kind: string) => SVGElement} */
const mark = (month, kind) => {
  const { ground = WHITE, ink = INK, sign } = KINDS.get(kind) ?? {};
  return group(
    shape(`M4 6q0-2 2-2H25V${sign ? 33 : 18}q0 5-5 5H4z`, ground, INK, 1.2),
    at(14.5, 13.5, 0.62, 0, index(String(month + 1), ink)),
    sign ? at(14.5, 29.5, 0.9, 0, sign()) : false,
  );
};

/**
 * What a card says of itself. Its month counts from 0, and is -1 if it has none.
 * @param {Card} card
 */
function read(card) {
  const { name, ...facts } = card;
  const own = wordsOf(name);
  const words = [...Object.values(facts).flatMap(wordsOf), ...own].map((word) => (word === "chaff" ? "plain" : word));
  const plant = YEAR.findIndex((each) => words.includes(each.name));
  const dated = words
    .map((word) => MONTHS.findIndex((month) => word.length > 2 && month.startsWith(word)))
    .find((month) => month >= 0);
  const home = YEAR.find(({ scenes }) => Object.values(scenes).some((scene) => scene !== "yellow" && own.includes(scene)));
  return { own, month: dated ?? plant, home: home ?? YEAR[plant], kind: words.find((word) => KINDS.has(word)) };
}

/**
 * A card is a flower card if its name holds nothing but a month and one of that month's pictures.
 * A month's plant is that of its special cards, so a pack may have November and December either way.
 * @param {Card[]} pack
 * @returns {(card: Card) => import("./draw.js").Design | undefined}
 */
export function flowerDesigns(pack) {
  const year = pack.map(read).filter(({ month }) => month >= 0);
  const flowery = year.some(({ home, kind }) => home ?? kind === "ribbon");
  const plainsSeen = MONTHS.map(() => 0);
  return (card) => {
    const { own, month, kind: given } = read(card);
    const home = year.find((other) => other.month === month && other.home)?.home ?? YEAR[month];
    const subject = own.filter((word) => word !== home?.name && !MONTHS[month]?.startsWith(word));
    const [word = given ?? "plain", extra] = subject;
    if (!flowery || !home || (extra && !KINDS.has(extra))) return undefined;

    const [usual, scene] =
      Object.entries(home.scenes).find(([kind, name]) => name === word || (kind === word && kind !== "plain")) ?? [];
    const sort = word === "ribbon" ? (home.ribbon ?? "red") : ["poem", "red", "blue"].find((each) => each === word);
    const plain = word === "plain" || word === "chaff";
    if (!scene && !sort && !plain) return undefined;

    const other = plain ? (plainsSeen[month] = (plainsSeen[month] ?? 0) + 1) % 2 === 0 : home.plant === willow;
    const kind = given ?? usual ?? (sort ? "ribbon" : "plain");
    const art = () => (scene ? SCENES[scene]().flat() : [...home.plant(other), ...(sort ? [ribbon(sort)] : [])]);
    return {
      height: HEIGHT,
      shows: Object.values(card).filter((fact) => wordsOf(fact).every((each) => each === kind || own.includes(each) || MONTHS[month]?.startsWith(each))),
      picture: `${month} ${kind} ${scene ?? sort ?? other}`,
      draw: () =>
        group(
          panel(HEIGHT, 0.5, "#221a1a", "#8f8a7e"),
          panel(HEIGHT, 4, PAPER),
          cropped(HEIGHT, 4, art()),
          panel(HEIGHT, 3.5, "none", "#221a1a", 2),
          mark(month, kind),
        ),
    };
  };
}

// Dominoes. A set with ends from one to six is Chinese; one with blanks or higher ends is Western.

import { INK, PAPER, at, disc, group, line, panel } from "./draw.js";
import { index } from "./lettering.js";

const HEIGHT = 184;
const SCARLET = "#f4402f";

/** Where an end's spots lie, as the digits of a telephone keypad. */
const SPOTS = ["", "5", "37", "357", "1379", "13579", "134679", "1345679", "12346789", "123456789"];

/** @type {(card: import("./draw.js").Card) => number[] | undefined} */
export const endsOf = ({ name }) => /^(?:d|domino|tile) ?(\d) ?(\d)$/i.exec(name)?.slice(1).map(Number);

/** @type {(ends: number[], chinese: boolean) => SVGElement} */
const tile = (ends, chinese) => {
  const halves = ends.map((end, half) => {
    const keys = chinese && end === 2 ? (half ? "79" : "13") : (SPOTS[end] ?? "");
    const spots = Array.from(keys, (key) => {
      const [column, row] = [((Number(key) - 1) % 3) - 1, Math.floor((Number(key) - 1) / 3) - 1];
      const halfRed = ends.every((each) => each === 6) && column === (half ? 1 : -1);
      const colour = !chinese ? INK : end === 1 || end === 4 || halfRed ? SCARLET : PAPER;
      const radius = !chinese ? 8.5 : end === 1 ? 17 : 10.5;
      return disc(50 + 19 * column, 49 + 86 * half + 25 * row, radius, colour);
    });
    return group(spots, at(11, 15 + 18 * half, 0.62, 0, index(String(end), chinese ? "#d9c9a0" : INK)));
  });
  return group(
    panel(HEIGHT, 0.5, chinese ? "#17161b" : PAPER, "#8f8a7e"),
    panel(HEIGHT, 3, "none", chinese ? "#34333b" : "#ece6d6", 1.5),
    line(`M14 ${HEIGHT / 2}H86`, chinese ? "#34333b" : INK, 1.5),
    halves,
  );
};

/**
 * A card named for two ends, such as D64, is a tile if most of its pack is named that way.
 * @param {import("./draw.js").Card[]} pack
 * @returns {(card: import("./draw.js").Card) => import("./draw.js").Design | undefined}
 */
export function dominoDesigns(pack) {
  const tiles = pack.map(endsOf).filter((ends) => ends !== undefined);
  const chinese = tiles.flat().every((end) => end >= 1 && end <= 6);
  return (card) => {
    const ends = endsOf(card);
    if (!ends || 2 * tiles.length <= pack.length) return undefined;
    const shows = Object.values(card).filter((fact) => endsOf({ name: String(fact).replaceAll("-", " ") }));
    return { height: HEIGHT, shows, picture: ends.join(":"), draw: () => tile(ends, chinese) };
  };
}

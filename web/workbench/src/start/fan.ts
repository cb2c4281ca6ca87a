/** A hand of cards, for the first screen. */

import { facesOf } from "../../../table/faces/faces.js";
import { el } from "../dom";
import type { Shelf } from "./shelf";

export function fan(showcase: Shelf["showcase"]): HTMLElement[] {
  const hand = showcase.flatMap(({ pack, cards }) => {
    const { face, ratio } = facesOf(pack);
    return cards.map((card) => ({ drawn: face(card), ratio }));
  });
  return hand.map(({ drawn, ratio }, index) =>
    el(
      "div",
      { style: `--fan-turn: ${index - (hand.length - 1) / 2}; aspect-ratio: ${ratio}` },
      drawn,
    ),
  );
}

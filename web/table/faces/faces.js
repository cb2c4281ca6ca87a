// Card faces for any pack. A card is drawn by what it is: its name, rank, suit and attributes.

import { back } from "./back.js";
import { CARD_HEIGHT, INK, blank, element, group } from "./draw.js";
import { suitedDesign } from "./french.js";
import { paragraph } from "./lettering.js";
import { suitsOf } from "./suits.js";

/**
 * @param {Readonly<Record<string, import("./draw.js").Card>>} cards A module's `CARDS`.
 * @returns {{ face: (text: string) => SVGSVGElement, back: () => SVGSVGElement, ratio: number }}
 */
export function facesOf(cards) {
  const suits = suitsOf([...new Set(Object.values(cards).map((card) => String(card.suit)))]);
  /** @type {(art: SVGElement) => SVGSVGElement} */
  const framed = (art) =>
    element("svg", { viewBox: `0 0 100 ${CARD_HEIGHT}`, width: "100%", height: "100%", display: "block", "aria-hidden": "true", "stroke-linecap": "round", "stroke-linejoin": "round" }, art);
  /** @param {string} text */
  const face = (text) => {
    if (text === "??") return framed(back(CARD_HEIGHT));
    const card = cards[text.replace(/#\d+$/, "")];
    const suit = suits.get(String(card?.suit));
    const design = suit && suitedDesign(String(card?.rank), suit);
    return framed(design?.draw(CARD_HEIGHT) ?? group(blank(CARD_HEIGHT), paragraph(card?.name ?? text, 72, 86, 100, INK)));
  };
  return { face, back: () => face("??"), ratio: 100 / CARD_HEIGHT };
}

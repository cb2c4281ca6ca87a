// Card faces for any pack. A card is drawn by what it is: its name, rank, suit and attributes.

import { back } from "./back.js";
import { dominoDesigns } from "./dominoes.js";
import { CARD_HEIGHT, element } from "./draw.js";
import { flowerDesigns } from "./flowers.js";
import { caption } from "./lettering.js";
import { namedDesigns } from "./named.js";
import { suitedDesigns } from "./suited.js";
import { suitsOf } from "./suits.js";

/** @typedef {import("./draw.js").Card} Card */

/** Without the traits that a module's name for it ends in. @type {(card: Card) => string} */
export const shortName = ({ name }) => name.replace(/ \(.*\)$/, "");

/** @type {(height: number, ...parts: import("./draw.js").Art[]) => SVGSVGElement} */
const framed = (height, ...parts) =>
  element(
    "svg",
    {
      viewBox: `0 0 100 ${height}`,
      width: "100%",
      height: "100%",
      display: "block",
      "aria-hidden": "true",
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    },
    ...parts,
  );

/**
 * The faces of a pack. Each call makes a new element that fills its parent's box.
 * `face("??")` is the back, and `7H#2` is drawn as `7H`.
 * @param {Readonly<Record<string, Card>>} cards A module's `CARDS`.
 * @returns {{ face: (text: string) => SVGSVGElement, back: () => SVGSVGElement, ratio: number }}
 */
export function facesOf(cards) {
  const byText = new Map(Object.entries(cards).map(([text, card]) => [text, { ...card, name: shortName(card) }]));
  const pack = [...byText.values()];
  const suits = suitsOf(pack.flatMap(({ suit }) => (typeof suit === "string" ? [suit] : [])));
  const styles = [flowerDesigns(pack), dominoDesigns(pack), suitedDesigns(suits)];
  const named = namedDesigns(pack, suits);
  const designs = new Map(
    pack.map((card) => [card, styles.map((style) => style(card)).find(Boolean) ?? named(card)]),
  );
  const all = [...designs.values()];
  const packHeight = all.find((design) => design.height)?.height ?? CARD_HEIGHT;

  /** @param {string} text */
  function face(text) {
    if (text === "??") return framed(packHeight, back(packHeight));
    const code = text.replace(/#\d+$/, "");
    const card = byText.get(code) ?? { name: code };
    const design = designs.get(card) ?? named(card);
    const height = design.height ?? packHeight;
    const facts = Object.values({ ...card, name: null });
    const untold = new Set(facts.filter((fact) => fact && !design.shows.includes(fact)));
    const hasTwin = all.some((other) => other !== design && other.picture === design.picture);
    const words = hasTwin ? code : [...untold].join(", ");
    return framed(height, design.draw(height), words !== "" && caption(words, height));
  }

  return { face, back: () => face("??"), ratio: 100 / packHeight };
}

// The pen that all the faces are drawn with. Every card is 100 units wide.

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {SVGElement | SVGElement[] | false} Art */
/** @typedef {{ name: string, rank?: unknown, suit?: unknown, [fact: string]: unknown }} Card */

/**
 * How one card is drawn.
 * @typedef {object} Design
 * @property {number} [height] Its height, if it cannot take its pack's.
 * @property {unknown[]} shows The card's facts that the picture tells. The rest go in a caption.
 * @property {string} picture The same for two cards only if they would look alike.
 * @property {(height: number) => SVGElement} draw
 */

export const INK = "#1c1a22";
export const PAPER = "#fffdf7";
export const RED = "#cf1f2e";
export const GOLD = "#efb62c";
export const BLUE = "#27509b";
export const GREEN = "#1f7a45";

/** The height of an ordinary playing card. */
export const CARD_HEIGHT = 144;

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Art[]} parts
 */
export function element(tag, attributes, ...parts) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...parts.flat().filter((part) => part !== false));
  return made;
}

/** @type {(...parts: Art[]) => SVGElement} */
export const group = (...parts) => element("g", {}, ...parts);

/** @type {(transform: string, ...parts: Art[]) => SVGElement} */
export const moved = (transform, ...parts) => element("g", { transform }, ...parts);

/** @type {(x: number, y: number, scale: number, turn: number, ...parts: Art[]) => SVGElement} */
export const at = (x, y, scale, turn, ...parts) =>
  moved(`translate(${x} ${y}) rotate(${turn}) scale(${scale})`, ...parts);

/** @type {(d: string, fill: string, stroke?: string, width?: number) => SVGElement} */
export const shape = (d, fill, stroke = "none", width = 1) =>
  element("path", { d, fill, stroke, "stroke-width": width });

/** @type {(d: string, stroke: string, width?: number) => SVGElement} */
export const line = (d, stroke, width = 1) => shape(d, "none", stroke, width);

/** @type {(x: number, y: number, r: number, fill: string, stroke?: string, width?: number) => SVGElement} */
export const disc = (cx, cy, r, fill, stroke = "none", width = 1) =>
  element("circle", { cx, cy, r, fill, stroke, "stroke-width": width });

/**
 * A rounded rectangle, `inset` from the edges of a card.
 * @type {(height: number, inset: number, fill: string, stroke?: string, width?: number) => SVGElement}
 */
export const panel = (height, inset, fill, stroke = "none", width = 1) =>
  element("rect", {
    x: inset,
    y: inset,
    width: 100 - 2 * inset,
    height: height - 2 * inset,
    rx: Math.max(2, 8 - inset),
    fill,
    stroke,
    "stroke-width": width,
  });

/** @type {(height: number) => SVGElement} */
export const blank = (height) => panel(height, 0.5, PAPER, "#8f8a7e");

/**
 * Parts cut off `inset` from the edges of a card. An inner viewport does it, which needs no id.
 * It is full size and then shrunk, so that a page's `svg { width: 100% }` changes nothing.
 * @type {(height: number, inset: number, ...parts: Art[]) => SVGElement}
 */
export const cropped = (height, inset, ...parts) => {
  const [wide, high] = [100 - 2 * inset, height - 2 * inset];
  const viewBox = `${inset} ${inset} ${wide} ${high}`;
  return moved(
    `translate(${inset} ${inset}) scale(${wide / 100} ${high / height})`,
    element("svg", { viewBox, preserveAspectRatio: "none" }, ...parts),
  );
};

/** @type {<T>(count: number, make: (n: number) => T) => T[]} */
export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/**
 * A part repeated evenly round the origin.
 * @type {(count: number, make: () => Art) => SVGElement}
 */
export const wheel = (count, make) =>
  group(times(count, (n) => moved(`rotate(${(360 * n) / count})`, make())));

/**
 * A part and its reflection in the line x = 0.
 * @type {(make: () => Art) => SVGElement}
 */
export const mirrored = (make) => group(make(), moved("scale(-1 1)", make()));

/**
 * A part, and the same again for someone across the table.
 * @type {(height: number, make: () => Art) => SVGElement}
 */
export const bothEnds = (height, make) =>
  group(make(), moved(`rotate(180 50 ${height / 2})`, make()));

/**
 * A motif at each of several places, given as "x y scale turn, x y scale turn". The turn is optional.
 * @type {(make: (n: number) => Art, places: string) => SVGElement}
 */
export const strewn = (make, places) =>
  group(
    places.split(",").map((place, n) => {
      const [x = 0, y = 0, scale = 1, turn = 0] = place.trim().split(" ").map(Number);
      return at(x, y, scale, turn, make(n));
    }),
  );

/**
 * A card's words in lower case, digits aside: "Jan plain 1" has "jan" and "plain".
 * @type {(text: unknown) => string[]}
 */
export const wordsOf = (text) =>
  typeof text === "string" ? (text.toLowerCase().match(/\p{L}+/gu) ?? []) : [];

/** @import { GameEvent, Score, Spot, View } from "./types.js" */

export const UNSEEN = "??";

/** @type {(text: unknown) => string[]} */
export const cardsIn = (text) => (typeof text === "string" ? text.split(" ").filter(Boolean) : []);

/** @type {(spot: Spot) => string} */
export const spotKey = ({ place, seat }) => `${place}/${seat ?? ""}`;

/** @type {(sheet: Record<string, number>) => number} */
export const total = (sheet) => Object.values(sheet).reduce((sum, points) => sum + points, 0);

/** The points of a view, as if they had just been scored. @type {(view: View) => Score[]} */
export const scoresIn = (view) =>
  view.points.flatMap((sheet, side) =>
    Object.entries(sheet).map(([rule, points]) => ({ kind: "score", rule, side, points })),
  );

/**
 * A move's events, in runs that are each one rule's doing.
 * @param {GameEvent[]} events
 */
export function byRule(events) {
  /** @type {GameEvent[][]} */
  const runs = [];
  for (const event of events) {
    const run = runs.at(-1);
    // A rule's cards are told before its other changes, so cards after those are a fresh start.
    const isFresh = event.kind === "move" && run?.at(-1)?.kind !== "move";
    if (run && run[0].rule === event.rule && !isFresh) run.push(event);
    else runs.push([event]);
  }
  return runs;
}

/** @type {(view: View, events: GameEvent[]) => View} */
export function after(view, events) {
  const next = structuredClone(view);
  for (const event of events) {
    if (event.kind === "set") {
      Reflect.set(next, event.key, event.value ?? undefined);
    } else if (event.kind === "score") {
      const sheet = new Map(Object.entries(next.points[event.side]));
      sheet.set(event.rule, (sheet.get(event.rule) ?? 0) + event.points);
      next.points[event.side] = Object.fromEntries(sheet);
    } else {
      alter(next, event.from, (cards) => without(cards, event.cards));
      alter(next, event.to, (cards) => [...cards, ...event.cards]);
    }
  }
  return next;
}

/** @type {(cards: string[], gone: string[]) => string[]} */
function without(cards, gone) {
  const left = [...cards];
  for (const card of gone) left.splice(left.indexOf(left.includes(card) ? card : UNSEEN), 1);
  return left;
}

/** @type {(view: View, spot: Spot, change: (cards: string[]) => string[]) => void} */
function alter(view, { place, seat }, change) {
  if (place === "builds") return; // a "set" follows
  const holder = view.places && Object.hasOwn(view.places, place) ? view.places : view;
  const [within, key] = seat === null ? [holder, place] : [Reflect.get(holder, place), seat];
  within[key] = change(cardsIn(within[key])).join(" ");
}

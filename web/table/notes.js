// A view's counters, variables, calls and sets, in a few words each. What is empty is not mentioned.
import { UNSEEN, cardsIn } from "./views.js";
import { counted, listed } from "./words.js";

/** @import { View } from "./types.js" */
/** @import { Words } from "./words.js" */

/** @type {(value: unknown, kind: string, words: Words) => string} */
function said(value, kind, words) {
  if (Array.isArray(value)) return value.map((each) => said(each, kind, words)).join(", then ");
  if (!value && !(kind === "seat" && value === 0)) return "";
  if (value === UNSEEN) return "";
  if (kind === "seat") return words.name(Number(value));
  return kind === "cards" ? words.cards(cardsIn(value), 3) : String(value);
}

/** @type {(seat: number | null, view: View, words: Words) => string[]} */
function variables(seat, view, words) {
  return words.parcel.layout.notes.flatMap(({ name, owner, group, kind }) => {
    if ((owner === null) !== (seat === null)) return [];
    const entry = view[group]?.[name];
    const holder = seat !== null && owner === "side" ? words.seating[seat] : seat;
    const value = said(
      holder !== null && Array.isArray(entry) ? entry[holder] : entry,
      kind,
      words,
    );
    return value ? `${name}: ${value}` : [];
  });
}

/** @type {(view: View, words: Words) => string[]} */
export function sharedNotes(view, words) {
  return [...variables(null, view, words), ...(view.reversed ? ["play is reversed"] : [])];
}

/** The cards that the viewer knows to be in the piles of a seat's side. @type {(seat: number, view: View, words: Words) => string[]} */
export function wonBy(seat, view, { seating }) {
  const piles = view.piles.filter((_, each) => seating[each] === seating[seat]);
  return piles.flatMap(cardsIn).filter((card) => card !== UNSEEN);
}

/** @type {(seat: number, view: View, words: Words) => string[]} */
function setsOf(seat, view, words) {
  const won = wonBy(seat, view, words).map((card) => card.replace(/#\d+$/, ""));
  /** @type {(card: string, cards: string[]) => number} */
  const copies = (card, cards) => cards.filter((each) => each === card).length;
  const held = Object.entries(words.parcel.layout.sets)
    .filter(([, cards]) => cards.every((card) => copies(card, won) >= copies(card, cards)))
    .map(([name]) => name);
  return held.length ? [`has ${listed(held)}`] : [];
}

/** @type {(seat: number, view: View, words: Words) => string[]} */
export function notesOf(seat, view, words) {
  const calls = words.parcel.layout.toldCalls.flatMap((call) => {
    const times = view.calls?.[call]?.[seat];
    if (!times || times === UNSEEN) return [];
    return `called ${call}${times > 1 ? ` ×${times}` : ""}`;
  });
  const skips = view.skips?.[seat] ? [`misses ${counted(view.skips[seat], "turn")}`] : [];
  return [...setsOf(seat, view, words), ...calls, ...variables(seat, view, words), ...skips];
}

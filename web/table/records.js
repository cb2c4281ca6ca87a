// A match as a file, in the form that `fishbook replay` reads.
import { download } from "./dom.js";

/** @import { Chair, Log, Parcel } from "./types.js" */

const LARGEST_RECORD = 5_000_000;

/**
 * The log in a record, or null if it has none. Whether its moves are legal is for the referee.
 * @type {(record: any) => Log | null}
 */
export function logIn(record) {
  const deals = record?.deals ?? [record];
  if (!Number.isInteger(record?.players) || !Array.isArray(deals) || !deals.length) return null;
  if (!deals.every((deal) => deal?.deck && Array.isArray(deal.play ?? []))) return null;
  const plain = deals.map(({ deck, play }) => ({
    deck: [deck].flat().join(" "),
    play: (play ?? []).map(String),
  }));
  return { players: record.players, deals: plain };
}

/** @type {(parcel: Parcel, chairs: Chair[], played: object) => void} */
export function saveRecord({ title, name, heading }, chairs, played) {
  const who = chairs.map((chair) => (chair.bot ? `${chair.name} (${chair.bot})` : chair.name));
  const record = { name: `${title}: ${who.join(", ")}`, ...heading, ...played };
  download(`${name}.jsonl`, `${JSON.stringify(record)}\n`);
}

/**
 * A file's first record, and whether it says that it was played by rules other than the parcel's.
 * @type {(file: File, parcel: Parcel) => Promise<{ log: Log, isForeign: boolean }>}
 */
export async function readRecord(file, { heading }) {
  const text = file.size > LARGEST_RECORD ? "" : await file.text();
  const record = parsed(text) ?? parsed(text.trim().split("\n")[0]);
  const log = logIn(record);
  if (!log) throw new Error(`${file.name} is not a record with players, decks and moves`);
  /** @param {Record<string, unknown>} keys */
  const rules = ({ game, fallback, readings, rulebooks, revision = heading.revision }) =>
    JSON.stringify([fallback ?? game, readings ?? {}, rulebooks, revision]);
  return { log, isForeign: "game" in record && rules(record) !== rules(heading) };
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// Keeps a match in the browser's storage, and reads one from a record.

/** @import { Chair, Log } from "./types.js" */
/** @typedef {{ chairs: Chair[], log: Log }} Kept */

const PACE = "fishbook pace";

/** @param {string} key */
function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Whether it could be stored. @type {(key: string, value: unknown) => boolean} */
function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * The log in a record, or null if it has none. Whether its moves are legal is for the referee.
 * @type {(record: any) => Log | null}
 */
export function logIn(record) {
  const deals = record?.deals ?? [record];
  if (!Number.isInteger(record?.players) || !Array.isArray(deals) || !deals.length) return null;
  if (!deals.every((deal) => deal?.deck && Array.isArray(deal.play ?? []))) return null;
  const plain = deals.map(({ deck, play = [] }) => ({
    deck: [deck].flat().join(" "),
    play: play.map(String),
  }));
  return { players: record.players, deals: plain };
}

export class Shelf {
  /** @param {string} id of the rules: each game, and each version of one, keeps its own match */
  constructor(id) {
    this.key = `fishbook match ${id}`;
  }

  /** @returns {Kept | null} */
  load() {
    const kept = read(this.key);
    const log = logIn(kept?.log);
    const isWhole = log && Array.isArray(kept.chairs) && kept.chairs.length === log.players;
    return isWhole ? { chairs: kept.chairs, log } : null;
  }

  /** @param {Kept} kept */
  save(kept) {
    return write(this.key, kept);
  }

  get pace() {
    return Number(read(PACE) ?? 1);
  }

  set pace(pace) {
    write(PACE, pace);
  }
}

// Keeps a match in the browser's storage.
import { logIn } from "./records.js";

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

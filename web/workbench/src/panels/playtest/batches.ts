/** What passes between the page and the workers that play a playtest's deals. */

/** A game's ES modules, as text. Random play needs no `bots`. */
export interface Modules {
  game: string;
  bots: string | null;
}

/** Some numbered deals or matches. `seed` is the first one's, and the others' count on from it. */
export interface Batch {
  game: number;
  players: number;
  /** One for each side. With `rotate` they take turns to lead. */
  bots: string[];
  rotate: boolean;
  matches: boolean;
  seed: string;
  first: number;
  count: number;
}

/** The deals that one bot led, for a `PlayTally` of playtest/simulate. */
export interface Seating {
  results: [scores: number[], winners: number[], times: number][];
  lengths: [moves: number, times: number][];
  stakes: [rule: string, points: number][];
  options: number;
}

export interface Counts {
  seatings: Seating[];
  matches: [deals: number, times: number][];
}

export type Order = { modules: Modules[] } | { batch: Batch };

/** `played` is how much of the batch is done, and a sign of life. */
export type News = { played: number } | { counts: Counts } | { fault: string };

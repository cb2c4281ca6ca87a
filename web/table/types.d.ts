// What passes between the page, its workers and `fishbook export`. A player is numbered by their
// seat in the first deal; a seat, and a side unless it is called a team, by the deal in hand.

export interface Card {
  name: string;
  rank: string;
  suit: string | null;
  [attribute: string]: string | null;
}

export type Owner = "player" | "side" | null;

/** What the rulebook declares, as far as it bears on what is drawn. */
export interface Layout {
  tableIsStack: boolean;
  pilesAreStacks: boolean;
  pilesLaidOut: boolean;
  /** The cards of each named set that a rule looks for in a pile, by words such as "the poems". */
  sets: Record<string, string[]>;
  leaderDeals: boolean;
  /** The highest value that a build could name, or 0 if there are no builds. */
  highestBuild: number;
  places: { name: string; owner: Owner; stacked: boolean }[];
  notes: { name: string; owner: Owner; group: "counters" | "variables"; kind: string }[];
  toldCalls: string[];
  /** For each call that names a rank or a suit, those in words, by how a move writes them. */
  namedByCalls: Record<string, Record<string, string>>;
}

/** A game, ready for the table. `api/_export/parcel.py` makes it. */
export interface Parcel {
  /** Differs if the rules do. */
  id: string;
  title: string;
  name: string;
  cards: Record<string, Card>;
  /** Each seat's side, by the number of players. */
  seatings: Record<string, number[]>;
  usualPlayers: number;
  layout: Layout;
  rules: { preface: string[]; sections: { title: string; points: Point[] }[] };
  /** The keys with which a record names its rules. */
  heading: Record<string, unknown>;
  /** A script with the game, its bots and `referee/`. */
  worker: string;
}

export interface Point {
  name: string;
  text: string;
}

export interface Spot {
  place: string;
  seat: number | null;
}

export interface Transfer {
  kind: "move";
  rule: string;
  cards: string[];
  from: Spot;
  to: Spot;
}

export interface Score {
  kind: "score";
  rule: string;
  side: number;
  points: number;
}

export type GameEvent =
  Transfer | Score | { kind: "set"; rule: string; key: string; value: unknown };

export interface Build {
  cards: string;
  value: number;
  bound: number[];
  single: boolean;
}

export interface View {
  seat: number;
  turn: number;
  over: boolean;
  hands: string[];
  piles: string[];
  table: string;
  stock: string;
  builds: Build[];
  points: Record<string, number>[];
  aside?: string;
  turned?: string | null;
  places?: Record<string, string | string[]>;
  counters?: Record<string, unknown>;
  variables?: Record<string, unknown>;
  calls?: Record<string, (number | "??")[]>;
  wild?: Record<string, string | number>;
  skips?: number[];
  reversed?: boolean;
  asked?: { seat: number; calls: string[]; at_once?: true }[];
}

/** A move as one seat knows it. */
export interface Move {
  text: string;
  kind: "trail" | "capture" | "build" | "call";
  cards: string[];
  taken: string[];
  value: number | string | null;
  call: string | null;
}

/** A match so far. All else is worked out from it. */
export interface Log {
  players: number;
  deals: { deck: string; play: string[] }[];
}

export interface Chair {
  name: string;
  /** Null for a person. */
  bot: string | null;
}

export interface Turn {
  seat: number;
  move: Move;
  events: GameEvent[];
}

/** What all may know of a match. */
export interface Standing {
  /** `seats` has the player at each seat, and `sheet` the points of each side. */
  deals: { seats: number[]; sheet: Record<string, number>[] }[];
  /** The player behind each move of this deal. */
  movers: number[];
  /** The player to move, or null once the deal is over. */
  mover: number | null;
  dealWinners: number[];
  /** By team, before this deal. */
  earlier: number[];
  over: boolean;
  winners: number[];
}

export interface Scene {
  view: View;
  /** The viewer's moves: none out of turn, and null if they are too many to list. */
  offers: Move[] | null;
  /** The turns since the viewer's last, that one included. */
  lately: Turn[];
}

/** The questions that a worker answers. A `viewer` is a player. */
export interface Jobs {
  shuffle(log: Log): string;
  standing(log: Log): Standing;
  scene(log: Log, viewer: number): Scene;
  attempt(log: Log, viewer: number, move: string): Turn | { refusal: string };
  history(log: Log, viewer: number): Turn[][];
  think(log: Log, bot: string): Move;
  record(log: Log): Record<string, unknown>;
}

/** A card or a build that can be picked. `mine` is whether it would be played, and not taken. */
export interface Token {
  key: string;
  cards: string[];
  mine: boolean;
}

// As much of a generated module as the referee uses. `fishbook export` links the real one in.
import type { GameEvent, Move as Told, View } from "../types.js";

export const PACKS: Record<number, string[]>;
export class IllegalMove extends Error {}
export class RulesError extends Error {}

export type Move = Omit<Told, "text">;

export interface Deal {
  turn: number;
  over: boolean;
  winners: number[];
  legalMoves(): Move[];
  visibleMoves(): string[];
  play(move: string): void;
  events(move: string, seat: number): GameEvent[];
  scores(): number[];
  scoreSheet(): Record<string, number>[];
  sideOf(seat: number): number;
  view(seat: number): View & { answers?: unknown[] };
  _meant(text: string): Move;
  _told(move: Move, seat: number): string;
  _is_secret(move: Move): boolean;
}

export class Match {
  constructor(players: number, start: { deck: string });
  deal: Deal;
  seats: number[];
  totals: number[];
  over: boolean;
  winners: number[];
  nextDeal(deck: string): Deal;
}

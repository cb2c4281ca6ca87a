// As much of a game's bots as the referee uses. `fishbook export` links the real ones in.
import type { Deal, Move } from "./game.js";

export function bot(
  name: string,
  options: { seed: string },
): { choose(deal: Deal): Move; _follow(deal: Deal, move: Move): void };

/** Plays batches of deals with a game's JavaScript module, and counts what happens. */

import type { Batch, Counts, Modules, News, Order } from "./batches";

interface Deal {
  turn: number;
  over: boolean;
  winners: number[];
  legalMoves(): unknown[];
  play(move: unknown): void;
  sideOf(seat: number): number;
  scores(): number[];
  scoreSheet(): Record<string, number>[];
}

interface Game {
  Deal: new (players: number, start: { seed: bigint }) => Deal;
  Match: new (
    players: number,
    start: { seed: bigint },
  ) => { deal: Deal; over: boolean; nextDeal(): Deal };
  bot?: (name: string, options: { seed: bigint }) => { choose(deal: Deal): unknown };
}

type Chooser = (deal: Deal, moves: unknown[]) => unknown;

const NEWS_MILLISECONDS = 200;
const tell = (news: News) => postMessage(news);
let games: Promise<Game[]> = Promise.resolve([]);

async function imported(text: string | null): Promise<object> {
  if (text === null) return {};
  const address = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
  return (await import(address)) as object;
}

const load = async ({ game, bots }: Modules) =>
  ({ ...(await imported(game)), ...(await imported(bots)) }) as Game;

/** Seeded for each deal, so that two games that do not differ in it are played alike. */
function chooser(game: Game, name: string, seed: bigint, side: number): Chooser {
  let state = Math.imul(Number(seed % 4294967291n), 0x2c9277b5) + Math.imul(side + 1, 0x632be5ab);
  const chance = () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    const again = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return (again ^ (again >>> 16)) >>> 0;
  };
  if (name === "random" || !game.bot)
    return (_, moves) => moves[Math.floor((chance() / 2 ** 32) * moves.length)];
  const bot = game.bot(name, { seed: BigInt(chance()) });
  return (deal, moves) => (moves.length > 1 ? bot.choose(deal) : moves[0]);
}

function add<K>(counts: Map<K, number>, key: K, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

class Tally {
  readonly results = new Map<string, number>();
  readonly lengths = new Map<number, number>();
  readonly stakes = new Map<string, number>();
  options = 0;

  playOut(deal: Deal, choosers: Chooser[]): void {
    let length = 0;
    for (; !deal.over; length++) {
      const moves = deal.legalMoves();
      this.options += moves.length;
      deal.play(choosers[deal.sideOf(deal.turn)]?.(deal, moves));
    }
    add(this.lengths, length);
    add(this.results, JSON.stringify([deal.scores(), deal.winners]));
    for (const [rule, points] of deal.scoreSheet().flatMap((sheet) => Object.entries(sheet))) {
      add(this.stakes, rule, Math.abs(points));
    }
  }
}

function play(game: Game, { players, bots, rotate, matches, seed, first, count }: Batch): Counts {
  const tallies = bots.map(() => new Tally());
  const lengths = new Map<number, number>();
  let told = performance.now();
  for (let played = 0; played < count; played++) {
    const start = { seed: BigInt(seed) + BigInt(played) };
    const leader = rotate ? (first + played) % bots.length : 0;
    const choosers = [...bots.slice(leader), ...bots.slice(0, leader)].map((name, side) =>
      chooser(game, name, start.seed, side),
    );
    const playOut = (deal: Deal) => {
      tallies[leader]?.playOut(deal, choosers);
      if (performance.now() - told < NEWS_MILLISECONDS) return;
      told = performance.now();
      tell({ played });
    };
    if (matches) {
      const match = new game.Match(players, start);
      let deals = 1;
      for (playOut(match.deal); !match.over; deals++) playOut(match.nextDeal());
      add(lengths, deals);
    } else {
      playOut(new game.Deal(players, start));
    }
  }
  const seatings = tallies.map(({ results, lengths, stakes, options }) => ({
    results: [...results].map(
      ([result, times]) =>
        [...(JSON.parse(result) as [number[], number[]]), times] as [number[], number[], number],
    ),
    lengths: [...lengths],
    stakes: [...stakes],
    options,
  }));
  return { seatings, matches: [...lengths] };
}

onmessage = async ({ data }: MessageEvent<Order>) => {
  if ("modules" in data) return void (games = Promise.all(data.modules.map(load)));
  try {
    tell({ counts: play((await games)[data.batch.game], data.batch) });
  } catch (error) {
    tell({ fault: (error instanceof Error ? error.message : String(error)).split("\n")[0] ?? "" });
  }
};

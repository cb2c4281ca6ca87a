// Runs in a worker, and is the only part of the table that touches the game. It keeps nothing:
// each question brings the log, so a worker can be stopped at any time and another started.
import { bot } from "./bots.js";
import { IllegalMove, Match, PACKS, RulesError } from "./game.js";

/** @import { Jobs, Log, Move, Turn } from "../types.js" */
/** @import { Deal, Move as TrueMove } from "./game.js" */

const UNSEEN = "??";
const MOST_SHUFFLES = 10_000;

/**
 * The match after the log's moves.
 * @param {Log} log
 * @param {object} [watch]
 * @param {(match: Match, move: string, number: number) => void} [watch.before] each move
 * @param {(match: Match) => void} [watch.after] each deal, finished or not
 */
function follow({ players, deals }, { before, after } = {}) {
  const match = new Match(players, { deck: deals[0].deck });
  deals.forEach(({ deck, play }, number) => {
    if (number) match.nextDeal(deck);
    for (const move of play) {
      before?.(match, move, number);
      match.deal.play(move);
    }
    after?.(match);
  });
  return match;
}

/** @type {(deal: Deal, move: TrueMove, seat: number) => Move} */
function told(deal, move, seat) {
  const text = deal._told(move, seat);
  const { kind, cards, taken, value, call } = move;
  if (!text.includes(UNSEEN)) return { text, kind, cards, taken, value, call };
  if (text === `call ${UNSEEN}`) {
    return { text, kind, cards: [], taken: [], value: null, call: UNSEEN };
  }
  const words = text.split(" ");
  const [played, rest] = [words.slice(0, cards.length), words.slice(words.length - taken.length)];
  return { text, kind, cards: played, taken: rest, value, call };
}

/** @type {(deal: Deal, text: string, seat: number, inFull?: boolean) => Turn} */
function turnOf(deal, text, seat, inFull = true) {
  const move = told(deal, deal._meant(text), seat);
  return { seat: deal.turn, move, events: inFull ? deal.events(text, seat) : [] };
}

/**
 * Each deal's turns as a player saw them, without their events unless `inFull`. Answers given at
 * once are told when all are in.
 * @type {(log: Log, viewer: number, inFull: boolean) => { match: Match, turns: Turn[][] }}
 */
function recount(log, viewer, inFull) {
  /** @type {Turn[][]} */
  const turns = log.deals.map(() => []);
  /** @type {[Turn, TrueMove][]} */
  let held = [];
  /** @param {Match} match */
  const disclose = ({ deal }) => {
    if (!held.length || deal.view(0).answers) return;
    for (const [turn, { call, value, taken }] of held) {
      turn.move = { ...turn.move, call, value, taken: taken.map(() => UNSEEN) };
    }
    held = [];
  };
  const match = follow(log, {
    before(match, text, number) {
      disclose(match);
      const turn = turnOf(match.deal, text, match.seats.indexOf(viewer), inFull);
      const move = match.deal._meant(text);
      if (turn.move.call === UNSEEN && !match.deal._is_secret(move)) held.push([turn, move]);
      turns[number].push(turn);
    },
    after: disclose,
  });
  return { match, turns };
}

/** @param {Deal} deal */
function offersIn(deal) {
  try {
    const moves = deal.legalMoves().map((move) => told(deal, move, deal.turn));
    const byText = new Map(moves.map((move) => [move.text, move]));
    return deal.visibleMoves().flatMap((text) => byText.get(text) ?? []);
  } catch (error) {
    if (error instanceof RulesError && !error.message.includes("has no move")) return null;
    throw error;
  }
}

/** @param {string[]} pack */
function shuffled(pack) {
  const lots = crypto.getRandomValues(new Uint32Array(pack.length));
  const order = [...pack.keys()].sort((a, b) => lots[a] - lots[b]);
  return order.map((at) => pack[at]).join(" ");
}

/** @type {Jobs} */
const JOBS = {
  shuffle(log) {
    const match = log.deals.length ? follow(log) : null;
    for (let attempt = 1; ; attempt++) {
      const deck = shuffled(PACKS[log.players]);
      try {
        if (match) match.nextDeal(deck);
        else new Match(log.players, { deck });
        return deck;
      } catch (error) {
        const isThrownIn = error instanceof RangeError;
        if (!isThrownIn || attempt === MOST_SHUFFLES) throw error;
      }
    }
  },

  standing(log) {
    /** @type {ReturnType<Jobs["standing"]>["deals"]} */
    const deals = [];
    /** @type {number[]} */
    const movers = [];
    /** @type {number[][]} */
    const sums = [];
    const { deal, seats, totals, over, winners } = follow(log, {
      before({ deal, seats }, _, number) {
        if (number === log.deals.length - 1) movers.push(seats[deal.turn]);
      },
      after({ deal, seats, totals }) {
        deals.push({ seats, sheet: deal.scoreSheet() });
        sums.push(totals);
      },
    });
    const earlier = sums.at(-2) ?? totals.map(() => 0);
    const mover = deal.over ? null : seats[deal.turn];
    return { deals, movers, mover, dealWinners: deal.winners, earlier, over, winners };
  },

  scene(log, viewer) {
    const last = log.deals.length - 1;
    const { match, turns } = recount(log, viewer, false);
    const [deal, seat] = [match.deal, match.seats.indexOf(viewer)];
    const own = turns[last].findLastIndex((turn) => turn.seat === seat);
    return {
      view: deal.view(seat),
      offers: deal.over || deal.turn !== seat ? [] : offersIn(deal),
      lately: turns[last].slice(Math.max(own, 0)),
    };
  },

  attempt(log, viewer, move) {
    const { deal, seats } = follow(log);
    try {
      return turnOf(deal, move, seats.indexOf(viewer));
    } catch (error) {
      if (error instanceof IllegalMove) return { refusal: error.message };
      throw error;
    }
  },

  history: (log, viewer) => recount(log, viewer, true).turns,

  // The seed is of the place in the match, so that neither undoing nor reloading changes a choice.
  think(log, name) {
    const { deal } = follow(log);
    const { deck, play } = log.deals[log.deals.length - 1];
    const player = bot(name, { seed: `${deck} ${play.length}` });
    follow(log, {
      before({ deal: then }, text, number) {
        const isOwn = number === log.deals.length - 1 && then.turn === deal.turn;
        if (isOwn) player._follow(then, then._meant(text));
      },
    });
    return told(deal, player.choose(deal), deal.turn);
  },

  record(log) {
    /** @type {object[]} */
    const deals = [];
    const { over, totals, winners } = follow(log, {
      after({ deal }) {
        deals.push({ ...log.deals[deals.length], ...(deal.over && { scores: deal.scores() }) });
      },
    });
    return { players: log.players, deals, ...(over && { totals, winners }) };
  },
};

addEventListener("message", ({ data: { job, given } }) => {
  try {
    postMessage({ answer: Reflect.apply(Reflect.get(JOBS, job), null, given) });
  } catch (error) {
    // After its first line, a RulesError gives the whole position, hidden cards and all.
    postMessage({ fault: String(error instanceof Error ? error.message : error).split("\n")[0] });
  }
});

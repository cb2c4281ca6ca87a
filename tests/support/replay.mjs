// Replays what Python did, given as JSON on standard input, and fails at the first difference.
import { deepStrictEqual } from "node:assert";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const plain = (value) => JSON.parse(JSON.stringify(value));

function refusal(deal, text) {
  try {
    deal.copy().play(text);
    return null;
  } catch (error) {
    if (error.name !== "IllegalMove") throw error;
    return error.message.split(" is illegal: ")[1] ?? "";
  }
}

function replay(game, { players, seed, steps }) {
  const match = new game.Match(players, { seed });
  for (const { choice, seat, stale, ...due } of steps) {
    const { deal } = match;
    const move = deal.legalMoves()[choice];
    const resumed = game.Match.fromPosition(due.match);
    const got = {
      match: match.position(),
      resumed: resumed.position(),
      view: match.view(seat),
      moves: deal.legalMoves(),
      visible: deal.visibleMoves(),
      scores: deal.scores(),
      winners: deal.winners,
      refusal: refusal(deal, stale),
    };
    if (move) {
      got.parts = [move.kind, move.cards, move.taken, move.value, move.call];
      got.told = deal._told(move, seat);
      got.events = [deal.events(move), resumed.deal.events(String(move), seat)];
      resumed.deal.play(deal._told(move, deal.turn));
      got.after = resumed.deal.position();
    }
    for (const key in due) deepStrictEqual(plain({ [key]: got[key] }), { [key]: due[key] });
    if (move) deal.play(move);
    else if (!match.over) match.nextDeal();
  }
}

const { module, constants, matches } = JSON.parse(readFileSync(0, "utf-8"));
const game = await import(pathToFileURL(module).href);
for (const [name, due] of Object.entries(constants)) deepStrictEqual(plain(game[name]), due);
for (const match of matches) replay(game, match);
console.log(String(matches.reduce((count, { steps }) => count + steps.length, 0)));

// Random play through a generated ES module's public interface, as `measure.py python` does it.
//
//     node random_play.mjs MODULE SECONDS

import { pathToFileURL } from "node:url";

const { Deal } = await import(pathToFileURL(process.argv[2]));
const began = process.cpuUsage();
let [deals, points, seconds] = [0, 0, 0];
while (seconds < Number(process.argv[3])) {
  for (const last = deals + 500; deals < last; deals++) {
    const deal = new Deal(undefined, { seed: deals });
    while (!deal.over) {
      const moves = deal.legalMoves();
      deal.play(moves[Math.floor(Math.random() * moves.length)]);
    }
    for (const score of deal.scores()) points += score;
  }
  const { user, system } = process.cpuUsage(began);
  seconds = (user + system) / 1e6;
}
console.log(`${Math.round(deals / seconds)} deals/s, ${(points / deals).toFixed(3)} points a deal`);

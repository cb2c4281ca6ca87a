/** The processor time that the compiler's worker takes over each job, in Chromium on Linux. */

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { CHROMIUM, PROJECT } from "./places.js";
import { serve } from "./server.js";

const RUNS = 5;
const SMALL = `game Kitchen extends Scopa
clearing: a King takes the table instead
scopa: when a card except a King makes a sweep, score 2
example a sweep
  hands 7D 2D / 5H 6H
  table 3S 4C
  play 7D takes 3S 4C
  scores are 2, 0
`;
const bundled = (/** @type {string} */ path) =>
  readFileSync(join(PROJECT, "rulebooks", path), "utf8");
const TEXTS = {
  "a variant of Scopa": SMALL,
  "the same, with a slip": SMALL.replace("table", "tabel"),
  "a variant of Go-Stop": "game Mine extends Go-Stop\nextra: score 1 for most cards\n",
  "all of Scopa": bundled("3-scopa/scopa.rules"),
  "all of Go-Stop": bundled("7-flowers/go-stop.rules"),
};

const server = await serve(0);
const browser = await chromium.launch({ executablePath: CHROMIUM });
const page = await browser.newPage();
await page.goto(`${server.url}games/index.json`);
const { processInfo } = await (
  await browser.newBrowserCDPSession()
).send("SystemInfo.getProcessInfo");

function spent() {
  const threads = processInfo
    .filter(({ type }) => type === "renderer")
    .flatMap(({ id }) =>
      readdirSync(`/proc/${id}/task`).map((thread) => `/proc/${id}/task/${thread}`),
    );
  const thread = threads.find((each) =>
    readFileSync(`${each}/comm`, "utf8").startsWith("DedicatedWorker"),
  );
  return parseInt(readFileSync(`${thread}/schedstat`, "utf8")) / 1e6;
}

const worker = await page.evaluateHandle(async () => {
  const started = new Worker("/worker.js", { type: "module" });
  await new Promise((ready) => (started.onmessage = ({ data }) => "ready" in data && ready(null)));
  return started;
});
console.log(`Starting: ${spent().toFixed(0)} ms. Each figure is the median of ${RUNS}, in ms.`);

/** @param {string} job @param {object} given @returns {Promise<[number, unknown]>} */
async function timed(job, given) {
  const before = spent();
  const done = await worker.evaluate(
    (own, request) =>
      /** @type {Promise<string>} */ (
        new Promise((resolve) => {
          own.onmessage = (/** @type {MessageEvent<{ done: string }>} */ { data }) =>
            resolve(data.done);
          own.postMessage(request);
        })
      ),
    { job, arguments: JSON.stringify(given) },
  );
  /** @type {unknown} */
  const reply = JSON.parse(done);
  return [spent() - before, /** @type {{ answer: unknown }} */ (reply).answer];
}

/** @param {string} text @returns {Promise<Record<string, number>>} */
async function check(text) {
  const [colours] = await timed("colours", { text, first: 0, last: 5000 });
  const [errors, found] = await timed("check", { text });
  const { game, examples } = /** @type {{ game: unknown, examples: unknown[] }} */ (found);
  const times = { colours, errors, warnings: 0, examples: 0 };
  if (game) [times.warnings] = await timed("warnings", { text });
  for (const numbers = [...examples.keys()]; numbers.length;) {
    const [time, results] = await timed("examples", { text, numbers, compiled: false });
    numbers.splice(0, /** @type {unknown[]} */ (results).length);
    times.examples += time;
  }
  return times;
}

await timed("warm", {});
/** @type {Record<string, object>} */
const table = {};
for (const [name, text] of Object.entries(TEXTS)) {
  /** @type {Record<string, number>[]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await check(`${text}\n# ${run}\n`));
  const median = (/** @type {string} */ job) =>
    Math.round(runs.map((run) => run[job]).sort((a, b) => a - b)[RUNS >> 1]);
  table[name] = Object.fromEntries(Object.keys(runs[0]).map((job) => [job, median(job)]));
}
console.table(table);
await browser.close();
server.close();

/** Writes games/: the list of games and recipes, and each game compiled ahead. */

import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { CACHE, DIST, HERE, PYTHON, digest, write } from "./places.js";

/** @typedef {import("../src/start/shelf.js").Listing & { text: string, extends: string[] }} Game */

const AHEAD = join(HERE, "scripts", "ahead.py");
const GAME_FILE = /^fishbook\/rulebooks\/(\d.*\.rules|catalogue\.json)$/;

/**
 * Runs ahead.py with no Python in sight but what the page has.
 * @param {string} stage @param {string[]} given @param {() => void} [onLine]
 * @returns {Promise<string>}
 */
function ahead(stage, given, onLine) {
  const env = { ...process.env, PYTHONPATH: stage };
  const child = spawn(PYTHON, ["-S", AHEAD, ...given], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  let output = "";
  child.stdout.setEncoding("utf8").on("data", (/** @type {string} */ part) => {
    output += part;
    for (let ends = part.split("\n").length - 1; ends > 0; ends--) onLine?.();
  });
  return new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (status) =>
      status === 0 ? resolve(output) : reject(new Error("the games could not be compiled")),
    );
  });
}

/**
 * Those that GAMES names, or all.
 * @template {{ name: string }} G @param {G[]} games @param {NodeJS.ProcessEnv} settings
 */
export function wanted(games, settings) {
  const names = settings.GAMES?.split(/[\s,]+/).filter(Boolean);
  const unknown = names?.find((name) => !games.some((game) => game.name === name));
  if (unknown) throw new Error(`GAMES names "${unknown}", which is no bundled game`);
  return games.filter((game) => names?.includes(game.name) ?? true);
}

/** @param {string} stage @param {[string, string][]} missing each game, and where it is to be kept */
async function compile(stage, missing) {
  const processes = Math.min(availableParallelism(), 8, missing.length);
  if (missing.length > 10)
    console.log("The games are compiled ahead, once. GAMES=scopa,zing would take only those.");
  let done = 0;
  const count = () => console.log(`Compiled ${++done} of ${missing.length} games`);
  const given = missing.map((pair) => pair.join("="));
  const shares = Array.from({ length: processes }, (_, own) =>
    given.filter((_, index) => index % processes === own),
  );
  await Promise.all(shares.map((share) => ahead(stage, share, count)));
}

/** @param {string} stage @param {Map<string, Buffer>} python */
async function fill(stage, python) {
  /** @type {unknown} */
  const printed = JSON.parse(await ahead(stage, []));
  const { games, ...rest } = /** @type {{ games: Game[] }} */ (printed);
  const shared = digest([
    readFileSync(AHEAD),
    ...[...python].filter(([name]) => !GAME_FILE.test(name)).flat(),
  ]);
  const textOf = (/** @type {string} */ name) =>
    games.find((game) => game.name === name)?.text ?? "";
  const stems = new Map(
    wanted(games, process.env).map((game) => [
      game.name,
      join(CACHE, "games", digest([shared, game.name, game.text, ...game.extends.map(textOf)])),
    ]),
  );
  mkdirSync(join(CACHE, "games"), { recursive: true });
  await compile(
    stage,
    [...stems].filter(([, stem]) => !existsSync(`${stem}.json`)),
  );

  const put = (/** @type {string} */ name, /** @type {unknown} */ data) =>
    write(join(DIST, "games", `${name}.json`), JSON.stringify(data));
  for (const { name, text } of games) {
    const stem = stems.get(name);
    put(name, { text, ...(stem && JSON.parse(readFileSync(`${stem}.json`, "utf8"))) });
    if (stem)
      write(join(DIST, "games", `${name}.parcel.json`), readFileSync(`${stem}.parcel.json`));
  }
  put("index", { games: games.map((game) => ({ ...game, text: undefined })), ...rest });
}

/** @param {Map<string, Buffer>} python */
export async function shelve(python) {
  const stage = mkdtempSync(join(tmpdir(), "fishbook-"));
  try {
    for (const [name, data] of python) write(join(stage, name), data);
    await fill(stage, python);
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

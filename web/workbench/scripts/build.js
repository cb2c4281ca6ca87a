/** Builds the site into dist/. */

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { NEEDED, library, sources, standardLibrary } from "./library.js";
import { manual } from "./manual.js";
import { notices } from "./notices.js";
import { DIST, HERE, PYODIDE, digest, write } from "./places.js";
import { shelve } from "./shelf.js";

/** The compiler's files, in a folder named for its contents so that no cache mixes two builds. */
async function compiler(/** @type {Map<string, Buffer>} */ python) {
  const copied = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json"];
  const files = new Map(copied.map((name) => [name, readFileSync(join(PYODIDE, name))]));
  files.set("python_stdlib.zip", await standardLibrary());
  files.set("library.bin", await library(python));
  const folder = `compiler-${digest(files.values()).slice(0, 8)}`;
  for (const [name, data] of files) write(join(DIST, folder, name), data);
  return {
    folder,
    sizes: Object.fromEntries([...files].map(([name, data]) => [name, data.length])),
  };
}

async function site() {
  const python = sources();
  rmSync(DIST, { recursive: true, force: true });
  const { metafile } = await build({
    absWorkingDir: HERE,
    entryPoints: {
      main: "src/main.ts",
      worker: "src/compiler/worker.ts",
      playtest: "src/panels/playtest/worker.ts",
    },
    outdir: DIST,
    bundle: true,
    minify: true,
    metafile: true,
    sourcemap: true,
    format: "esm",
    target: "es2022",
    define: { COMPILER: JSON.stringify(await compiler(python)) },
  });
  for (const name of ["index.html", "icon.svg"])
    write(join(DIST, name), readFileSync(join(HERE, "src", name)));
  write(join(DIST, "licences.txt"), notices(Object.keys(metafile.inputs), NEEDED));
  write(join(DIST, "manual.html"), manual());
  await shelve(python);
}

try {
  await site();
  console.log(`Built ${DIST}`);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}

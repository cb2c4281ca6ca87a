/** The Python that the page runs: this checkout's Fishbook, what it needs, and the jobs. */

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { loadPyodide, version } from "pyodide";
import { HERE, PROJECT, PYODIDE, PYTHON, cached, filesIn } from "./places.js";

export const NEEDED = ["click", "jinja2", "markupsafe", "lark", "spellchecker"];
const UNWANTED =
  /\.(so|pyd|c|pyi)$|py\.typed$|^spellchecker\/resources\/(?!en\.)|^lark\/(tools|__pyinstaller)/;
const READ_AS_TEXT = /^fishbook\/compiler\/kernel\//;

/** By their paths in site-packages. @returns {Map<string, Buffer>} */
export function sources() {
  const settings = readFileSync(join(PROJECT, "pyproject.toml"), "utf8");
  const folders = [...settings.matchAll(/^"(fishbook[\w.]*)" = "([\w/]+)"$/gm)].map(
    ([, name = "", folder = ""]) => [name.replaceAll(".", "/"), join(PROJECT, folder)],
  );
  folders.push(["jobs", join(HERE, "jobs")], ...NEEDED.map((name) => [name, installed(name)]));
  /** @type {Map<string, Buffer>} */
  const files = new Map();
  for (const [name, folder = ""] of folders) {
    for (const [path, data] of filesIn(folder)) {
      if (!UNWANTED.test(`${name}/${path}`)) files.set(`${name}/${path}`, data);
    }
  }
  return files;
}

/** @param {string} name */
function installed(name) {
  const program = `import importlib.util as u; print(u.find_spec("${name}").submodule_search_locations[0])`;
  try {
    return execFileSync(PYTHON, ["-c", program], { encoding: "utf8", stdio: "pipe" }).trim();
  } catch {
    throw new Error(
      `${PYTHON} has no ${name}. Activate the environment that Fishbook is installed in, or name its interpreter in PYTHON.`,
    );
  }
}

const BYTECODE = readFileSync(join(HERE, "scripts", "bytecode.py"), "utf8");
/** @type {ReturnType<typeof loadPyodide> | undefined} */
let started;

/**
 * Bytecode suits one version of Python, so Pyodide itself makes it.
 * @param {"module" | "archive"} kind @param {string} name @param {Uint8Array} data
 */
function precompiled(kind, name, data) {
  return cached("bytecode", [version, BYTECODE, name, data], async () => {
    const python = await (started ??= loadPyodide());
    python.FS.writeFile("/tmp/in", data);
    python.runPython(`${BYTECODE}
open("/tmp/out", "wb", 0).write(${kind}(${JSON.stringify(name)}, open("/tmp/in", "rb").read()))`);
    return python.FS.readFile("/tmp/out");
  });
}

export function standardLibrary() {
  return precompiled("archive", "stdlib", readFileSync(join(PYODIDE, "python_stdlib.zip")));
}

/**
 * Gzipped: a line of JSON with each file's path and length, and then the files.
 * @param {Map<string, Buffer>} files
 */
export async function library(files) {
  /** @type {[string, Buffer][]} */
  const packed = [];
  for (const [name, data] of files) {
    if (!name.endsWith(".py") || READ_AS_TEXT.test(name)) packed.push([name, data]);
    else packed.push([`${name}c`, await precompiled("module", name, data)]);
  }
  const index = JSON.stringify(packed.map(([name, data]) => [name, data.length]));
  return gzipSync(Buffer.concat([Buffer.from(`${index}\n`), ...packed.map(([, data]) => data)]));
}

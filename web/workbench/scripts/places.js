/** Where things are, and the cache of what is slow to make. */

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  readdirSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = fileURLToPath(new URL("..", import.meta.url));
export const PROJECT = join(HERE, "..", "..");
export const DIST = join(HERE, "dist");
export const CACHE = process.env.WORKBENCH_CACHE ?? join(HERE, ".cache");
export const PYODIDE = join(HERE, "node_modules", "pyodide");
export const PYTHON = process.env.PYTHON ?? (process.platform === "win32" ? "python" : "python3");
export const CHROMIUM =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    )
    .find(existsSync);

/** @param {Iterable<string | Uint8Array>} parts */
export function digest(parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest("hex").slice(0, 20);
}

/** @param {string} path @param {string | Uint8Array} data */
export function write(path, data) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}`, data);
  renameSync(`${path}.${process.pid}`, path);
}

/**
 * What `make` gives, which must depend on nothing but `inputs`.
 * @param {string} kind @param {(string | Uint8Array)[]} inputs @param {() => Promise<Uint8Array>} make
 */
export async function cached(kind, inputs, make) {
  const path = join(CACHE, kind, digest(inputs));
  if (!existsSync(path)) write(path, await make());
  return readFileSync(path);
}

/**
 * Every file below a folder, by its path from there, with "/" between folders.
 * @param {string} folder @returns {[string, Buffer][]}
 */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, "/"))
    .filter((name) => !/(^|\/)(__pycache__|\.[^/]+)(\/|$)/.test(name))
    .sort()
    .map((name) => [name, readFileSync(join(folder, name))]);
}

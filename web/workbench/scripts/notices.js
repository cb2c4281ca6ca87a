/** The licences of other people's work that the built site hands on to its visitors. */

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { HERE, PYTHON } from "./places.js";

const RULE = `\n${"=".repeat(72)}\n`;
const OF_PYTHON = `
import sys
from importlib.metadata import distribution, packages_distributions
owners = packages_distributions()
found = [distribution(owners[name][0]) for name in sys.argv[1:]]
print("\\0".join([
    "\\n\\n".join([f"{each.name} {each.version}", *(
        file.read_text("utf-8") for file in each.files if file.name.upper().startswith("LICEN")
    )])
    for each in found
]))`;
const INSIDE_PYODIDE =
  "Pyodide holds CPython and its standard library, PSF-2.0\nhttps://docs.python.org/3/license.html";

/** @param {string} name */
function ofPackage(name) {
  const folder = join(HERE, "node_modules", name);
  /** @type {unknown} */
  const read = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const about = /** @type {{ version: string, license: string, homepage: string }} */ (read);
  const texts = readdirSync(folder)
    .filter((file) => /^licen[cs]e/i.test(file))
    .map((file) => readFileSync(join(folder, file), "utf8"));
  const heading = `${name} ${about.version}, ${about.license}`;
  return [heading, ...(texts.length ? texts : [`Source and licence: ${about.homepage}`])].join(
    "\n\n",
  );
}

/**
 * @param {string[]} bundled The paths of the files in the site's scripts.
 * @param {string[]} imported The Python packages beside Fishbook.
 */
export function notices(bundled, imported) {
  const packages = bundled.flatMap(
    (path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? [],
  );
  const python = execFileSync(PYTHON, ["-X", "utf8", "-c", OF_PYTHON, ...imported], {
    encoding: "utf8",
  });
  return [
    "The Fishbook workbench includes this software.",
    ...[...new Set([...packages, "pyodide"])].sort().map(ofPackage),
    INSIDE_PYODIDE,
    ...python.split("\0"),
  ].join(`\n${RULE}`);
}

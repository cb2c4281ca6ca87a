/** A static server of dist/, for this machine alone. */

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";
import { DIST } from "./places.js";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".txt": "text/plain; charset=utf-8",
  ".wasm": "application/wasm",
};

/**
 * Port 0 is any free one. `base` is the path that the site is at.
 * @param {number} port @returns {Promise<{ url: string, close(): void }>}
 */
export function serve(port, base = "/") {
  const server = createServer((request, response) => {
    const path = posix.normalize((request.url ?? "/").replace(/\?.*/, ""));
    const name = path.slice(base.length) || "index.html";
    const missing = () => response.writeHead(404).end("Not found");
    if (!path.startsWith(base) || !/^[\w./-]+$/.test(name)) return void missing();
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    const kept = name.startsWith("compiler-") ? "max-age=31536000, immutable" : "no-cache";
    readFile(join(DIST, name)).then(
      (data) => response.writeHead(200, { "content-type": type, "cache-control": kept }).end(data),
      missing,
    );
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const address = /** @type {import("node:net").AddressInfo} */ (server.address());
      const close = () => server.close().closeAllConnections();
      resolve({ url: `http://127.0.0.1:${address.port}${base}`, close });
    });
  });
}

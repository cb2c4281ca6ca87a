/** Serves dist/ until stopped. */

import { existsSync } from "node:fs";
import { DIST } from "./places.js";
import { serve } from "./server.js";

const port = process.env.PORT ?? "8350";
try {
  if (!existsSync(DIST)) throw new Error("nothing is built yet: run npm run build");
  if (!/^\d+$/.test(port)) throw new Error(`PORT must be a number, not "${port}"`);
  console.log(`The workbench is at ${(await serve(Number(port))).url} (Ctrl-C stops it)`);
} catch (error) {
  const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
  console.error(
    `error: ${code === "EADDRINUSE" ? `port ${port} is taken: set PORT to another` : message}`,
  );
  process.exitCode = 1;
}

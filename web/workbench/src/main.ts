/** Shows the screen that the link asks for. */

import { bar } from "./bar";
import { Compiler } from "./compiler/compiler";
import { Desk, type Workers } from "./desk/desk";
import { opening } from "./desk/opening";
import { loading } from "./desk/status";
import { el, fill, messageOf } from "./dom";
import { acceptDrops } from "./keeping/files";
import { present } from "./routes";
import { start } from "./start/start";
import { toast } from "./toast";
import "./styles/index.css";

const workers: Workers = { quick: new Compiler(8), atLength: new Compiler(1) };
const screen = el("div", { class: "screen" });
let showing: AbortController | undefined;

async function show(): Promise<void> {
  showing?.abort();
  const { signal } = (showing = new AbortController());
  const { kind, which } = present();
  document.querySelector("dialog")?.close();
  if (!kind) return start(screen, workers.quick, signal);
  fill(
    screen,
    bar(
      el("div", { class: "title" }),
      loading(workers.quick, () => void show(), signal),
    ),
  );
  try {
    const opened = await opening(kind, which, workers.quick.ask);
    if (!signal.aborted) new Desk(screen, opened, workers, signal);
  } catch (error) {
    if (!signal.aborted)
      start(screen, workers.quick, signal, messageOf(error).replace(/\.?$/, "."));
  }
}

/** Once the compiler has had a quiet moment, so that it holds up nothing that is wanted now. */
function warmWhenIdle(compiler: Compiler): void {
  const timer = setInterval(() => {
    if (compiler.idleFor() < 1000) return;
    clearInterval(timer);
    compiler.ask("warm", {}).catch(() => undefined);
  }, 500);
}

document.body.append(screen, toast);
addEventListener("hashchange", () => void show());
acceptDrops(workers.quick.ask);
workers.quick.start();
warmWhenIdle(workers.quick);
void show();

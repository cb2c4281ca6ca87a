/** Shares a playtest's batches out among workers, and stops any that hangs. */

import { withoutPlaces } from "../reasons";
import type { Batch, Counts, Modules, News, Order } from "./batches";

export interface Plan {
  titles: string[];
  modules: Modules[];
  batches: Batch[];
}

export interface Listener {
  progress(share: number): void;
  counted(batch: number, counts: Counts): void;
}

const MOST_WORKERS = 4;
const SECONDS_FOR_A_DEAL = 60;
/** For the progress bar alone. */
const DEALS_IN_A_MATCH = 5;

/** Resolves once all are played or the signal is aborted. No worker outlives it. */
export function playBatches(
  { titles, modules, batches }: Plan,
  signal: AbortSignal,
  listener: Listener,
): Promise<void> {
  const weight = ({ matches }: Batch) => (matches ? DEALS_IN_A_MATCH : 1);
  const total = batches.reduce((sum, batch) => sum + batch.count * weight(batch), 0);
  const done = batches.map(() => 0);
  const waiting = batches.entries();
  const endings: (() => void)[] = [];

  const work = () =>
    new Promise<void>((resolve, reject) => {
      const worker = new Worker("playtest.js", { type: "module" });
      const order = (given: Order) => worker.postMessage(given);
      let alarm: ReturnType<typeof setTimeout>;
      endings.push(() => (clearTimeout(alarm), worker.terminate()));
      signal.addEventListener("abort", () => resolve());
      worker.onerror = () => reject(new Error("The worker that plays the deals could not run."));
      order({ modules });

      function next(): void {
        clearTimeout(alarm);
        const entry = waiting.next().value;
        if (!entry) return resolve();
        const [at, batch] = entry;
        const fail = (why: string) =>
          reject(new Error(`${titles[batch.game]} could not be played to the end: ${why}.`));
        const watch = () => {
          clearTimeout(alarm);
          alarm = setTimeout(
            fail,
            SECONDS_FOR_A_DEAL * 1000,
            `one deal was still going after ${SECONDS_FOR_A_DEAL} seconds`,
          );
        };
        worker.onmessage = ({ data }: MessageEvent<News>) => {
          if ("fault" in data) return fail(withoutPlaces(data.fault));
          done[at] = ("played" in data ? data.played : batch.count) * weight(batch);
          listener.progress(done.reduce((sum, each) => sum + each) / total);
          if ("played" in data) return watch();
          listener.counted(at, data.counts);
          next();
        };
        watch();
        order({ batch });
      }
      next();
    });

  const workers = signal.aborted
    ? 0
    : Math.min(MOST_WORKERS, Math.max(1, navigator.hardwareConcurrency - 1));
  return Promise.all(Array.from({ length: workers }, work))
    .then(() => undefined)
    .finally(() => endings.forEach((end) => end()));
}

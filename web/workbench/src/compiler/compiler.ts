/** The page's side of a worker: a queue of jobs, and a watch on the one being done. */

import { Watched } from "../watched";
import type { Job, Jobs, Progress } from "./jobs";
import type { Reply, Request } from "./messages";

export interface Options<J extends Job> {
  /** Aborting rejects at once, with an `AbortError`. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress<J>) => void;
  /** How long the job may go without answering or reporting progress. By default 30. */
  seconds?: number;
}

/** If a job gives no answer, the error's message is for the user. */
export type Ask = <J extends Job>(
  job: J,
  given: Jobs[J]["arguments"],
  options?: Options<J>,
) => Promise<Jobs[J]["answer"]>;

export type Readiness =
  { is: "off" | "ready" } | { is: "loading"; share: number } | { is: "failed"; why: string };

interface Errand extends Request {
  seconds: number;
  report(progress: unknown): void;
  resolve(answer: unknown): void;
  reject(error: unknown): void;
}

export class Compiler {
  readonly readiness = new Watched<Readiness>({ is: "off" });
  private worker?: Worker;
  private waiting: Errand[] = [];
  private lastHeard = 0;
  private current?: Errand;
  private alarm?: ReturnType<typeof setTimeout>;

  /**
   * Python cannot be interrupted, only restarted. `grace` is the seconds that an aborted job has
   * to finish before that is done.
   */
  constructor(private readonly grace = Infinity) {}

  readonly ask: Ask = (job, given, { signal, onProgress, seconds = 30 } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const errand: Errand = {
        job,
        arguments: JSON.stringify(given),
        seconds,
        report: (progress) => onProgress?.(progress as never),
        resolve: (answer) => resolve(answer as never),
        reject,
      };
      signal?.addEventListener("abort", () => this.abandon(errand, signal.reason), { once: true });
      this.waiting.push(errand);
      this.start();
      this.next();
    });

  start(): void {
    if (this.worker) return;
    const worker = (this.worker = new Worker("worker.js", { type: "module" }));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => worker === this.worker && this.hear(data);
    worker.onerror = () =>
      worker === this.worker && this.hear({ broken: "its worker did not start" });
    this.readiness.set({ is: "loading", share: 0 });
  }

  /** The milliseconds since it last had anything to do. */
  idleFor(): number {
    return this.current || this.readiness.value.is !== "ready"
      ? 0
      : performance.now() - this.lastHeard;
  }

  private next(): void {
    if (this.current || this.readiness.value.is !== "ready") return;
    if (!(this.current = this.waiting.shift())) return;
    const request: Request = { job: this.current.job, arguments: this.current.arguments };
    this.worker?.postMessage(request);
    this.watch(this.current.seconds);
  }

  private watch(seconds: number): void {
    clearTimeout(this.alarm);
    const message = `This was stopped after ${seconds} seconds. The rules may go round for ever, or be too large.`;
    this.alarm = setTimeout(() => this.restart(message), seconds * 1000);
  }

  private abandon(errand: Errand, reason: unknown): void {
    errand.reject(reason);
    this.waiting = this.waiting.filter((each) => each !== errand);
    errand.report = () => undefined;
    if (errand === this.current && this.grace < errand.seconds) {
      this.watch(this.grace);
      errand.seconds = 0;
    }
  }

  private hear(reply: Reply): void {
    const errand = this.current;
    this.lastHeard = performance.now();
    if ("loading" in reply) {
      if (this.readiness.value.is === "loading")
        this.readiness.set({ is: "loading", share: reply.loading });
    } else if ("ready" in reply) {
      this.readiness.set({ is: "ready" });
    } else if ("progress" in reply) {
      if (errand?.seconds) this.watch(errand.seconds);
      errand?.report(JSON.parse(reply.progress));
    } else if ("done" in reply) {
      const { answer, refusal } = JSON.parse(reply.done) as { answer?: unknown; refusal?: string };
      clearTimeout(this.alarm);
      this.current = undefined;
      if (refusal === undefined) errand?.resolve(answer);
      else errand?.reject(new Error(refusal));
    } else if (errand) {
      console.error(reply.broken);
      const cause = reply.broken.trim().split("\n").at(-1);
      this.restart(`The compiler failed on this, and was restarted (${cause}).`);
    } else {
      const why = `The compiler could not be loaded: ${reply.broken}.`;
      this.stop();
      this.readiness.set({ is: "failed", why });
      for (const each of this.waiting.splice(0)) each.reject(new Error(why));
    }
    this.next();
  }

  private stop(): void {
    clearTimeout(this.alarm);
    this.worker?.terminate();
    this.worker = this.current = undefined;
  }

  private restart(why: string): void {
    this.current?.reject(new Error(why));
    this.stop();
    this.start();
  }
}

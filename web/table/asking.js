/** @import { Jobs } from "./types.js" */

/** Puts questions to a worker, one at a time, and stops it if it hangs or is no longer wanted. */
export class Line {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #address;
  #patience;

  /**
   * @param {string} script
   * @param {number} patience in seconds
   */
  constructor(script, patience) {
    this.#address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#patience = patience;
  }

  /**
   * @template {keyof Jobs} Job
   * @param {AbortSignal} signal
   * @param {Job} job
   * @param {Parameters<Jobs[Job]>} given
   * @returns {Promise<ReturnType<Jobs[Job]>>}
   */
  async ask(signal, job, ...given) {
    const question = structuredClone({ job, given });
    const answer = this.#queue.then(() => this.#put(signal, question));
    this.#queue = answer.catch(() => {});
    const found = await answer;
    signal.throwIfAborted();
    return found;
  }

  close() {
    this.#stop();
    URL.revokeObjectURL(this.#address);
  }

  /** @type {(signal: AbortSignal, question: object) => Promise<any>} */
  #put = (signal, question) => {
    signal.throwIfAborted();
    const worker = (this.#worker ??= new Worker(this.#address));
    return new Promise((resolve, reject) => {
      const settle = () => {
        clearTimeout(timer);
        signal.removeEventListener("abort", drop);
      };
      /** @param {unknown} reason */
      const giveUp = (reason) => {
        settle();
        this.#stop();
        reject(reason);
      };
      const drop = () => giveUp(signal.reason);
      const late = new Error(`the rules gave no answer in ${this.#patience} seconds`);
      const timer = setTimeout(() => giveUp(late), 1000 * this.#patience);
      signal.addEventListener("abort", drop);
      worker.onerror = (event) => giveUp(new Error(event.message || "the game could not start"));
      worker.onmessage = ({ data }) => {
        settle();
        if ("fault" in data) reject(new Error(data.fault));
        else resolve(data.answer);
      };
      worker.postMessage(question);
    });
  };

  #stop() {
    this.#worker?.terminate();
    this.#worker = null;
  }
}

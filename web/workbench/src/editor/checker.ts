/** Checks the text after each pause in typing: errors, then examples and warnings. */

import type { Ask } from "../compiler/compiler";
import type { Example, Game, Problem } from "../compiler/jobs";
import { messageOf } from "../dom";
import { Watched } from "../watched";

const PAUSE_MS = 200;
/** A check that is done by then is shown all at once, and a longer one as it goes. */
const PATIENCE_MS = 200;
/** Between reports on a long run of examples, so that the page has time for the user. */
const RESPITE_MS = 300;

export interface Result extends Example {
  is: "waiting" | "holding" | "failing" | "too slow";
  problem?: Problem;
}

export interface Findings {
  text: string;
  /** Null if the text has errors. */
  game: Game | null;
  /** Errors, or else warnings. Those of examples are in `examples`. */
  problems: Problem[];
  examples: Result[];
  finished: boolean;
  /** Why the check came to nothing. */
  trouble?: string;
}

export function everyProblem({ problems, examples }: Findings): Problem[] {
  return [...problems, ...examples.flatMap((each) => each.problem ?? [])];
}

export class Checker {
  readonly findings = new Watched<Findings | undefined>(undefined);
  private timer?: ReturnType<typeof setTimeout>;
  private running?: AbortController;

  constructor(private readonly ask: Ask) {}

  /** The examples nearest to `line` are run first. */
  check(text: string, line: number, pause = PAUSE_MS): void {
    this.stop();
    const { signal } = (this.running = new AbortController());
    this.timer = setTimeout(() => {
      this.run(text, line, signal).catch((error: unknown) => {
        if (signal.aborted) return;
        const trouble = messageOf(error);
        this.findings.set({
          text,
          game: null,
          problems: [],
          examples: [],
          finished: true,
          trouble,
        });
      });
    }, pause);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.running?.abort();
  }

  private async run(text: string, line: number, signal: AbortSignal): Promise<void> {
    const started = performance.now();
    const { game, errors, examples: listed } = await this.ask("check", { text }, { signal });
    const examples = listed.map((each): Result => ({ ...each, is: "waiting" }));
    let problems = errors;
    let told = -Infinity;
    const tell = (finished = false) => {
      this.findings.set({ text, game, problems, examples: [...examples], finished });
      told = performance.now();
    };
    const tellIfSlow = () => performance.now() - started >= PATIENCE_MS && tell();
    const isRested = () => performance.now() - told >= RESPITE_MS;
    const runSome = async (numbers: number[], compiled: boolean) => {
      const found = await this.ask("examples", { text, numbers, compiled }, { signal });
      numbers.splice(0, found.length).forEach((number, index) => {
        examples[number] = judged(listed[number], found[index] ?? undefined);
      });
    };
    if (!game) return tell(true);

    const above = listed.findLastIndex((each) => each.line <= line);
    const waiting = [...listed.keys()].sort((a, b) => Math.abs(a - above) - Math.abs(b - above));
    tellIfSlow();
    if (waiting.length) await runSome(waiting, false);
    tellIfSlow();
    problems = await this.ask("warnings", { text }, { signal });
    while (waiting.length) {
      if (isRested()) tellIfSlow();
      await runSome(waiting, false);
    }
    // The interpreter is quick to start, but the module has higher limits and gives reasons.
    const doubtful = [...listed.keys()].filter((number) => examples[number]?.problem);
    if (doubtful.length) tell();
    while (doubtful.length) {
      if (isRested()) tell();
      await runSome(doubtful, true);
    }
    tell(true);
  }
}

function judged(example: Example, problem?: Problem): Result {
  if (!problem) return { ...example, is: "holding" };
  return { ...example, problem, is: problem.severity === "error" ? "failing" : "too slow" };
}

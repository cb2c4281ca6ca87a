/** On request, the search for a deal that breaks a law or cannot go on. */

import type { Problem } from "../compiler/jobs";
import { counted, el, fill, messageOf } from "../dom";
import type { Bench } from "./panel";
import { problemCard } from "./problem-card";

interface Report {
  share: number;
  deals: number;
  laws: number;
  problems: Problem[];
}

declare module "../compiler/jobs" {
  interface Jobs {
    laws: { arguments: { text: string }; answer: Report; progress: Report };
  }
}

/** The first report waits for the game to be compiled. */
const SILENT_SECONDS = 90;
const START = "Try the laws";
const ABOUT =
  "Plays random deals, to find one that cannot go on or breaks a law such as “law the table is empty”.";

function verdict({ deals, laws, problems }: Report): string {
  const played = counted(deals, "deal");
  if (problems.length) return `${counted(problems.length, "fault")} in ${played}.`;
  if (laws) return `${counted(laws, "law")} held in ${played}.`;
  return `There are no laws. ${played} came to an end.`;
}

export class Laws {
  private readonly button = el("button", { onclick: () => void this.toggle() }, START);
  private readonly bar = el("progress", { hidden: true, "aria-label": "The search" });
  private readonly words = el("span", { role: "status" });
  private readonly problems = el("ul", { class: "problems" });
  readonly element = el(
    "section",
    { class: "laws", "aria-label": "Laws", hidden: true },
    el("h3", {}, "Laws"),
    el("p", { class: "faint" }, ABOUT),
    el("div", { class: "row" }, this.button, this.bar, this.words),
    this.problems,
  );
  private text = "";
  private running?: AbortController;

  constructor(
    private readonly bench: Bench,
    until: AbortSignal,
  ) {
    bench.findings.watch((found) => {
      this.element.hidden = !found?.game;
      if (!found || this.text === (this.text = found.text)) return;
      this.end("");
      fill(this.problems);
    }, until);
  }

  private end(words: string): void {
    this.running?.abort();
    this.running = undefined;
    this.button.textContent = START;
    this.bar.hidden = true;
    this.words.textContent = words;
  }

  private async toggle(): Promise<void> {
    if (this.running) return this.end("Stopped before the end.");
    const { bench, text, problems, bar } = this;
    const { signal } = (this.running = new AbortController());
    const onProgress = (report: Report) => {
      bar.value = report.share;
      for (const problem of report.problems.slice(problems.childElementCount))
        problems.append(problemCard(problem, text, bench));
    };
    this.button.textContent = "Stop";
    this.words.textContent = "Playing…";
    bar.hidden = false;
    bar.removeAttribute("value");
    fill(problems);
    try {
      const options = { signal, onProgress, seconds: SILENT_SECONDS };
      const report = await bench.askAtLength("laws", { text }, options);
      onProgress(report);
      this.end(verdict(report));
    } catch (error) {
      if (!signal.aborted) this.end(messageOf(error));
    }
  }
}

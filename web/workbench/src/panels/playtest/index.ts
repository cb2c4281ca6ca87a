/** Playtest: bots play the game and the one it extends, on the same decks. */

import { el, figure, fill, messageOf } from "../../dom";
import { latest } from "../../latest";
import { behindNotice } from "../notices";
import type { Bench, Good, OpenPanel, Panel } from "../panel";
import type { Counts } from "./batches";
import { type Plan, playBatches } from "./players";
import { type Report, drawReport } from "./plots";

interface Setup {
  players: number;
  deals: number;
  bots: string;
  /** The bot that plays against random ones, if any does. */
  skill: string;
  matches: boolean;
  seed: number;
}

declare module "../../compiler/jobs" {
  interface Jobs {
    playtest_plan: { arguments: { text: string; setup: Setup }; answer: Plan; progress: string };
    playtest_report: {
      arguments: { text: string; setup: Setup; counts: (Counts | null)[] };
      answer: Report | null;
    };
  }
}

const DEALS = [100, 500, 2000, 10_000, 50_000];
const THINKERS = { greedy: "Greedy", ismcts: "Searching (slow)", expert: "Expert (slow)" };
const SECONDS_TO_COMPILE = 120;

export const playtest: Panel = {
  id: "playtest",
  title: "Playtest",
  open: (host, bench) => new Playtest(host, bench),
};

const options = (choices: [string | number, string][], chosen: string | number) =>
  choices.map(([value, label]) => el("option", { value, selected: value === chosen }, label));

class Playtest implements OpenPanel {
  private readonly closed = new AbortController();
  private running?: AbortController;
  /** The text that the results are of. */
  private tested?: string;

  private readonly players = el("select");
  private readonly deals = el(
    "select",
    {},
    ...options(
      DEALS.map((count) => [count, figure(count)]),
      2000,
    ),
  );
  private readonly bots = el(
    "select",
    {},
    ...options(Object.entries({ random: "Random", ...THINKERS }), "random"),
  );
  private readonly skill = el(
    "select",
    {},
    ...options(Object.entries({ ...THINKERS, "": "Not tested" }), "greedy"),
  );
  private readonly matches = el("input", { type: "checkbox", checked: true });
  private readonly button = el("button", { class: "primary" }, "Start");
  private readonly bar = el("progress", { "aria-label": "The playtest", hidden: true });
  private readonly status = el("span", { class: "faint", role: "status" });
  private readonly intro = el("p", { class: "faint" });
  private readonly fault = el("p", { class: "notice bad", role: "alert", hidden: true });
  private readonly outdated = el(
    "p",
    { class: "notice warn", hidden: true },
    "The rulebook has changed since this playtest began.",
  );
  private readonly results = el("section", { class: "results", "aria-label": "Results" });

  constructor(
    host: HTMLElement,
    private readonly bench: Bench,
  ) {
    const field = (label: string, control: HTMLElement) =>
      el("label", {}, el("span", {}, label), control);
    const onsubmit = (event: Event) => {
      event.preventDefault();
      if (this.running) this.running.abort();
      else void this.run();
    };
    const form = el(
      "form",
      { onsubmit },
      el(
        "div",
        { class: "settings" },
        field("Players", this.players),
        field("Deals", this.deals),
        field("Bots", this.bots),
        field("Skill, against random", this.skill),
      ),
      el("label", {}, this.matches, " Play whole matches too"),
      el("div", { class: "row going" }, this.button, this.bar, this.status),
    );
    fill(
      host,
      this.intro,
      form,
      this.fault,
      this.outdated,
      this.results,
      behindNotice(bench, this.closed.signal),
    );
  }

  update(good: Good): void {
    this.intro.textContent = `Bots play ${good.game.title} many times. If it extends another game, they play that too, on the same decks.`;
    const { players, usualPlayers } = good.game;
    const chosen = players.find((count) => String(count) === this.players.value) ?? usualPlayers;
    fill(
      this.players,
      ...options(
        players.map((count) => [count, String(count)]),
        chosen,
      ),
    );
    this.outdated.hidden = (this.tested ?? good.text) === good.text;
  }

  close(): void {
    this.closed.abort();
    this.running?.abort();
  }

  private async run(): Promise<void> {
    const text = (this.tested = this.bench.good()?.text ?? "");
    const { signal } = (this.running = new AbortController());
    const setup: Setup = {
      players: Number(this.players.value),
      deals: Number(this.deals.value),
      bots: this.bots.value,
      skill: this.skill.value,
      matches: this.matches.checked,
      seed: Math.floor(Math.random() * 1e6),
    };
    this.fault.hidden = this.outdated.hidden = true;
    fill(this.results);
    this.bar.removeAttribute("value");
    this.show("Getting ready…", true);
    try {
      const onProgress = (title: string) => this.show(`Compiling ${title}…`, true);
      const plan = await this.bench.askAtLength(
        "playtest_plan",
        { text, setup },
        { signal, onProgress, seconds: SECONDS_TO_COMPILE },
      );
      const hasResults = await this.play(text, setup, plan, signal);
      this.show(
        !signal.aborted
          ? "Finished."
          : hasResults
            ? "Stopped early."
            : "Stopped before enough was played to tell anything.",
      );
    } catch (error) {
      this.fault.textContent = messageOf(error);
      this.fault.hidden = !this.fault.textContent;
      if (!this.results.childElementCount) this.tested = undefined;
      this.show("Stopped.");
    } finally {
      this.running = undefined;
    }
  }

  /** Draws the results as they come, and says whether there were any. */
  private async play(
    text: string,
    setup: Setup,
    plan: Plan,
    signal: AbortSignal,
  ): Promise<boolean> {
    const counts = plan.batches.map((): Counts | null => null);
    let isOver = false;
    const draw = async () => {
      const report = await this.bench.askAtLength("playtest_report", { text, setup, counts });
      if (report) fill(this.results, ...drawReport(report, plan.titles));
      return Boolean(report);
    };
    const sketch = latest(async () => {
      if (!isOver) await draw().catch(() => undefined); // the last one reports any fault
      await new Promise((resolve) => setTimeout(resolve, 500));
    });
    this.show("Playing…", true);
    await playBatches(plan, signal, {
      progress: (share) => (this.bar.value = share),
      counted: (batch, counted) => ((counts[batch] = counted), sketch()),
    }).finally(() => (isOver = true));
    this.show("Adding up…", true);
    return draw();
  }

  private show(status: string, isRunning = false): void {
    this.status.textContent = status;
    this.bar.hidden = !isRunning;
    this.button.textContent = isRunning ? "Stop" : "Start";
    this.button.className = isRunning ? "" : "primary";
  }
}

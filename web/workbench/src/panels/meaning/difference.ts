/** The search for a smallest position in which a game differs from its parent, and what it finds. */

import { type Child, el, figure, fill, messageOf } from "../../dom";
import type { Bench } from "../panel";
import { tryPosition } from "../position";
import { type Drawing, drawingOf } from "../position/drawing";
import type { Kit, Layout } from "../position/layout";

/** What happens in one of the two games, and by which rules. */
interface Outcome {
  title: string;
  lines: string[];
  moves?: { move: string; only: boolean }[];
  others?: number;
  rules: { text: string; line: number | null }[];
}

interface Found {
  about: string;
  kit: Kit;
  layout: Layout | null;
  /** How many moves came before the layout. */
  earlier: number;
  games: [Outcome, Outcome];
}

declare module "../../compiler/jobs" {
  interface Jobs {
    difference: {
      arguments: { text: string };
      answer: { positions: number; deals: number; done: boolean; found: Found | null };
    };
  }
}

/** Each is a moment's work in the second worker, so that another text or panel need not wait. */
const SLICES = 25;

export class Difference {
  readonly element = el("section", {
    class: "difference",
    "aria-label": "A position that shows it",
    hidden: true,
  });
  private readonly status = el("div", { class: "row faint" });
  private readonly drawn = el("div");
  private text?: string;
  private searches = 0;
  private found = "";

  constructor(private readonly bench: Bench) {
    fill(this.element, el("h3", {}, "A position that shows it"), this.drawn, this.status);
  }

  /** With no text, there is nothing to look for. */
  follow(text?: string): void {
    this.element.hidden = text === undefined;
    if (this.text !== (this.text = text)) void this.search();
  }

  private async search(): Promise<void> {
    const [text, mine] = [this.text, (this.searches += 1)];
    if (text === undefined) return;
    const bar = el("progress", { max: SLICES, "aria-label": "The search" });
    const words = el("span", {}, "Looking for one…");
    fill(this.status, bar, words);
    this.drawn.className = "outdated";
    try {
      for (let slice = 1; ; slice++) {
        const { positions, deals, done, found } = await this.bench.askAtLength("difference", {
          text,
        });
        if (mine !== this.searches) return;
        this.draw(found);
        bar.value = slice;
        words.textContent = found ? "Looking for a smaller one…" : "Looking for one…";
        if (!done && slice < SLICES) continue;
        if (found) return fill(this.status);
        const searched = `${figure(positions)} positions and ${figure(deals)} deals`;
        return fill(
          this.status,
          el(
            "span",
            { role: "status" },
            `No difference was found in ${searched}. The games may still differ in rarer ones.`,
          ),
          !done && el("button", { onclick: () => void this.search() }, "Search further"),
        );
      }
    } catch (error) {
      if (mine !== this.searches) return;
      this.draw(null);
      fill(
        this.status,
        el("span", { role: "status" }, `The search could not go on. ${messageOf(error)}`),
      );
    }
  }

  private draw(found: Found | null): void {
    this.drawn.className = "";
    if (this.found === (this.found = JSON.stringify(found))) return;
    if (!found) return fill(this.drawn);
    const { about, layout, earlier, games } = found;
    const drawing = drawingOf(found.kit);
    const isAboutMoves = Boolean(games[0].moves);
    const attempt = (start: Layout) =>
      isAboutMoves
        ? tryPosition(this.bench, start)
        : tryPosition(this.bench, { ...start, play: start.play.slice(0, -1) }, start.play.at(-1));
    fill(
      this.drawn,
      el("p", {}, `The games differ in ${about}${earlier ? `, here after ${earlier} moves` : ""}.`),
      layout &&
        drawing.board(
          layout,
          {},
          layout.cards.hands.every((hand) => !hand),
        ),
      layout && drawing.moves("After", layout.play),
      el(
        "div",
        { class: "beside" },
        this.outcome(drawing, games[0], games[1]),
        this.outcome(drawing, games[1], games[0]),
      ),
      layout && el("button", { onclick: () => attempt(layout) }, "Try this position"),
    );
  }

  private outcome(
    drawing: Drawing,
    { title, lines, moves = [], others, rules }: Outcome,
    rival: Outcome,
  ): Child {
    const rule = ({ text, line }: Outcome["rules"][number]) =>
      el(
        "p",
        { class: "blame" },
        "By the rule ",
        el("code", {}, text),
        line !== null &&
          el("button", { class: "quiet", onclick: () => this.bench.reveal(line) }, `line ${line}`),
      );
    return el(
      "div",
      { class: "box", role: "group", "aria-label": `In ${title}` },
      el("h4", {}, `In ${title}`),
      ...lines.map((line, at) => el("p", {}, drawing.line(line, at ? undefined : rival.lines[0]))),
      ...moves.map(({ move, only }) =>
        el(
          "p",
          { class: "row" },
          drawing.move(move),
          only && el("span", { class: "change-mark" }, "Only here"),
        ),
      ),
      Boolean(others) && el("p", { class: "faint" }, `and ${figure(others ?? 0)} more`),
      ...rules.map(rule),
    );
  }
}

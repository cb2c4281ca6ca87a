/** The examples that fail, each drawn: where it stands, and what was expected beside what was got. */

import { type Child, el, fill, messageOf } from "../../dom";
import { latest } from "../../latest";
import type { Bench } from "../panel";
import { type Drawing, drawingOf } from "./drawing";
import type { Kit, Layout } from "./layout";
import { withoutPlaces } from "../reasons";

interface Failure {
  name: string;
  line: number;
  kit: Kit;
  /** With the moves before `move`, which is the one at fault, if any is. */
  start: Layout | null;
  move: string;
  expected: string;
  got: string[];
}

declare module "../../compiler/jobs" {
  interface Jobs {
    failure: { arguments: { text: string; number: number }; answer: Failure | null };
  }
}

const MOST_DRAWN = 20;

export class Failures {
  readonly element = el("section", {
    class: "failures",
    "aria-label": "Failing examples",
    hidden: true,
  });
  private drawn = "";
  private readonly unfolded = new Map<string, boolean>();

  constructor(
    private readonly bench: Bench,
    private readonly open: (layout: Layout, move: string) => void,
    until: AbortSignal,
  ) {
    bench.findings.watch(
      latest((isStale) => this.update(() => isStale() || until.aborted)),
      until,
    );
  }

  private async update(isStale: () => boolean): Promise<void> {
    const { text = "", game, finished, examples = [] } = this.bench.findings.value ?? {};
    if (!game || !finished) return;
    const failing = [...examples.keys()].filter((number) => examples[number].is === "failing");
    const found: Failure[] = [];
    try {
      for (const number of failing.slice(0, MOST_DRAWN)) {
        const failure = await this.bench.askAtLength("failure", { text, number });
        if (isStale()) return;
        if (failure) found.push(failure);
      }
      if (this.drawn === (this.drawn = JSON.stringify([found, failing]))) return;
      const rest = failing.length - MOST_DRAWN;
      fill(
        this.element,
        ...found.map((each, at) => this.failure(each, at === 0)),
        rest > 0 && el("p", { class: "faint" }, `And ${rest} more, under Checks.`),
      );
      this.element.hidden = !found.length;
    } catch (error) {
      if (isStale()) return;
      this.drawn = "";
      fill(
        this.element,
        el(
          "p",
          { class: "notice warn" },
          `A failing example could not be drawn. ${messageOf(error)}`,
        ),
      );
      this.element.hidden = false;
    }
  }

  private failure(
    { name, line, kit, start, move, expected, got }: Failure,
    isFirst: boolean,
  ): HTMLElement {
    const drawing = drawingOf(kit);
    const played = [
      ...(start?.play ?? []),
      ...(move && !expected.startsWith(`${move} is `) ? [move] : []),
    ];
    const details = el(
      "details",
      { class: "box", open: this.unfolded.get(name) ?? isFirst },
      el(
        "summary",
        { onclick: () => this.unfolded.set(name, !details.open) },
        el("b", {}, "Fails: "),
        name,
      ),
      start && drawing.board(start),
      drawing.moves("After", played),
      el("div", { class: "beside" }, ...outcomes(drawing, expected, got)),
      el(
        "div",
        { class: "row" },
        start &&
          el(
            "button",
            { onclick: () => ((details.open = false), this.open(start, move)) },
            "Open as the position",
          ),
        el(
          "button",
          { class: "quiet", onclick: () => this.bench.reveal(line) },
          `Go to line ${line}`,
        ),
      ),
    );
    return details;
  }
}

/** What was expected and what was got, each with a mark on what the other lacks. */
function outcomes(drawing: Drawing, expected: string, got: string[]): HTMLElement[] {
  const box = (title: string, lines: Child[]) =>
    el("div", { class: "box", role: "group", "aria-label": title }, el("h4", {}, title), ...lines);
  const after = (lead: string, lines = got) =>
    lines
      .find((line) => line.startsWith(lead))
      ?.slice(lead.length)
      .split("; ") ?? [];
  const listed = (lead: string, moves: string[], odd: string[] = [], mark = "") => [
    el("p", { class: "faint" }, lead),
    ...[...new Set([...odd, ...moves])].map((move) =>
      el("p", {}, drawing.move(move), odd.includes(move) && el("mark", {}, mark)),
    ),
  ];
  if (expected.startsWith("moves are ") && got[0].startsWith("moves are ")) {
    return [
      box(
        "Expected",
        listed("moves are", after("moves are ", [expected]), after("missing: "), "missing"),
      ),
      box("Got", listed("moves are", after("moves are "), after("extra: "), "extra")),
    ];
  }
  const rival =
    got[0].split(" ")[0] === expected.split(" ")[0] && !/ is (il)?legal$/.test(expected)
      ? got[0]
      : undefined;
  const said = (line: string, at: number) =>
    line.startsWith("the moves are ")
      ? listed("The moves are", after("the moves are "))
      : [
          el(
            "p",
            {},
            drawing.line(
              withoutPlaces(line).replace(/^.*? is illegal: /, ""),
              rival && !at ? expected : undefined,
            ),
          ),
        ];
  return [
    box("Expected", [el("p", {}, drawing.line(expected, rival))]),
    box("Got", got.flatMap(said)),
  ];
}

/** The first panel: faults and their fixes, the examples, the laws, and the rules that are inherited. */

import type { Problem } from "../compiler/jobs";
import { summary } from "../desk/status";
import { type Child, el, figure, fill } from "../dom";
import { type Findings, type Result, everyProblem } from "../editor/checker";
import { verdictOf } from "../editor/marks";
import { inheritance } from "./inheritance";
import { Laws } from "./laws";
import type { Bench, Panel } from "./panel";
import { problemCard } from "./problem-card";

/** A stranger's text may have thousands, and the lists are drawn again as results come. */
const [MOST_PROBLEMS, MOST_EXAMPLES] = [30, 150];

function listed<T>(kind: string, all: T[], most: number, item: (each: T) => Child): Child[] {
  const rest = all.length - most;
  return [
    all.length > 0 && el("ul", { class: kind }, ...all.slice(0, most).map(item)),
    rest > 0 && el("p", { class: "faint" }, `And ${figure(rest)} more, marked in the text.`),
  ];
}

function cardOf(problem: Problem, found: Findings, bench: Bench): HTMLElement {
  const fails = found.examples.some(
    (each) => each.problem === problem && each.is === "failing" && !each.pending,
  );
  return problemCard(
    problem,
    found.text,
    bench,
    fails &&
      el(
        "button",
        { class: "fix", onclick: () => bench.show("position") },
        el("span", {}, "See it as cards"),
      ),
  );
}

function examples(found: Findings, bench: Bench): Child[] {
  const row = (example: Result) =>
    el(
      "li",
      {},
      el(
        "button",
        { class: "quiet", onclick: () => bench.reveal(example.line) },
        el("span", {}, example.name),
        el("span", { class: "verdict", "data-is": verdictOf(example) }),
      ),
    );
  const none =
    "None yet. An example lays out some cards and says what should happen. It is played again whenever you change a rule.";
  return [
    el("h3", {}, "Examples"),
    ...listed("examples", found.examples, MOST_EXAMPLES, row),
    !found.examples.length && el("p", { class: "faint" }, none),
  ];
}

function report(found: Findings | undefined, bench: Bench): Child[] {
  if (!found)
    return [
      el(
        "p",
        { class: "faint" },
        "The text is checked as soon as the compiler has loaded. You can write meanwhile.",
      ),
    ];
  const { tone, words } = summary(found);
  const card = (problem: Problem) => cardOf(problem, found, bench);
  return [
    el("h2", { class: "summary", "data-tone": tone }, words),
    found.trouble &&
      el(
        "p",
        { class: "notice bad", role: "alert" },
        found.trouble,
        " Your text is safe, and is checked again when you change it.",
      ),
    ...listed("problems", everyProblem(found), MOST_PROBLEMS, card),
    ...(found.game ? examples(found, bench) : []),
  ];
}

export const checks: Panel = {
  id: "checks",
  title: "Checks",
  opensWithoutGame: true,
  open(host, bench) {
    const closed = new AbortController();
    const findings = el("div");
    const inherited = inheritance(bench);
    const laws = new Laws(bench, closed.signal);
    host.append(findings, laws.element, inherited.element);
    bench.findings.watch((found) => fill(findings, ...report(found, bench)), closed.signal);
    return { update: ({ text }) => void inherited.update(text), close: () => closed.abort() };
  },
};

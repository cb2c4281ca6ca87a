/** The first panel: faults and their fixes, the examples, and the rules that are inherited. */

import type { Problem } from "../compiler/jobs";
import { summary } from "../desk/status";
import { type Child, el, fill } from "../dom";
import { type Findings, everyProblem } from "../editor/checker";
import { verdictOf } from "../editor/marks";
import { problemParts } from "../editor/problem";
import { inheritance } from "./inheritance";
import type { Bench, Panel } from "./panel";

function problemCard(problem: Problem, found: Findings, bench: Bench): HTMLElement {
  const fails = found.examples.some(
    (each) => each.problem === problem && each.is === "failing" && !each.pending,
  );
  return el(
    "li",
    { class: `box problem ${problem.severity}` },
    el(
      "button",
      { class: "quiet line", onclick: () => bench.reveal(problem.line) },
      `Line ${problem.line}`,
    ),
    ...problemParts(problem, (fix) => bench.mend(fix, found.text)),
    fails &&
      el(
        "button",
        { class: "fix", onclick: () => bench.show("position") },
        el("span", {}, "See it as cards"),
      ),
  );
}

function examples(found: Findings, bench: Bench): Child[] {
  const rows = found.examples.map((example) =>
    el(
      "li",
      {},
      el(
        "button",
        { class: "quiet", onclick: () => bench.reveal(example.line) },
        el("span", {}, example.name),
        el("span", { class: "verdict", "data-is": verdictOf(example) }),
      ),
    ),
  );
  const none =
    "None yet. An example lays out some cards and says what should happen. It is played again whenever you change a rule.";
  return [
    el("h3", {}, "Examples"),
    rows.length ? el("ul", { class: "examples" }, ...rows) : el("p", { class: "faint" }, none),
    found.examples.some(({ is }) => is === "failing") &&
      el("button", { onclick: () => bench.show("position") }, "See the failures as cards"),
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
  const problems = everyProblem(found).map((problem) => problemCard(problem, found, bench));
  return [
    el("h2", { class: "summary", "data-tone": tone }, words),
    found.trouble &&
      el(
        "p",
        { class: "notice bad", role: "alert" },
        found.trouble,
        " Your text is safe, and is checked again when you change it.",
      ),
    problems.length > 0 && el("ul", { class: "problems" }, ...problems),
    ...(found.game ? examples(found, bench) : []),
  ];
}

export const problems: Panel = {
  id: "checks",
  title: "Checks",
  open(host, bench) {
    const closed = new AbortController();
    const findings = el("div");
    const inherited = inheritance(bench);
    host.append(findings, inherited.element);
    bench.findings.watch((found) => fill(findings, ...report(found, bench)), closed.signal);
    return { update: () => void inherited.update(), close: () => closed.abort() };
  },
};

/** Findings in the text: underlines, and a verdict after the name of each example. */

import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Fix } from "../compiler/jobs";
import { el } from "../dom";
import { type Findings, type Result, everyProblem } from "./checker";
import { problemParts } from "./problem";

export function verdictOf({ is, pending }: Result): string {
  return pending && is === "holding" ? "pending" : is;
}

class Verdict extends WidgetType {
  constructor(readonly is: string) {
    super();
  }

  override eq(other: Verdict): boolean {
    return other.is === this.is;
  }

  /** Its words are in the style sheet, so that they are never taken for the rulebook's. */
  toDOM(): HTMLElement {
    return el("span", { class: "verdict", "data-is": this.is, "aria-hidden": "true" });
  }
}

const setVerdicts = StateEffect.define<DecorationSet>();

export const verdicts = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setVerdicts))?.value ?? old.map(changes),
  provide: (own) => EditorView.decorations.from(own),
});

/** The findings must be of the editor's present text. */
export function mark(view: EditorView, findings: Findings, mend: (fix: Fix) => void): void {
  const underlines = everyProblem(findings).map((problem) => ({
    from: problem.from,
    to: problem.to,
    severity: problem.severity,
    message: problem.message,
    renderMessage: () => el("div", { class: "problem" }, ...problemParts(problem, mend)),
  }));
  const widgets = findings.examples.map((example) => {
    const widget = new Verdict(verdictOf(example));
    return Decoration.widget({ widget, side: 1 }).range(view.state.doc.line(example.line).to);
  });
  view.dispatch(setDiagnostics(view.state, underlines), {
    effects: setVerdicts.of(Decoration.set(widgets, true)),
  });
}

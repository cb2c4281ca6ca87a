/** Highlighting, by the compiler. Until it answers, the old colours move with the text. */

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Ask } from "../compiler/compiler";
import type { Colour } from "../compiler/jobs";
import { carried } from "./changes";

const OVERDUE_MS = 2000;
const repaint = StateEffect.define<DecorationSet>();

function painted(colours: Colour[], before = "", after = ""): DecorationSet {
  const words = colours.map(([from, to, kinds]) => ({ from, to, kinds }));
  const marks = carried(words, before, after)
    .filter(({ from, to }) => from < to)
    .map(({ from, to, kinds }) =>
      Decoration.mark({ class: kinds.replace(/\w+/g, "is-$&") }).range(from, to),
    );
  return Decoration.set(marks, true);
}

/** `known` are the colours of the first text, if it was compiled ahead. */
export function colours(ask: Ask, known?: Colour[]): Extension {
  const field = StateField.define<DecorationSet>({
    create: () => painted(known ?? []),
    update: (old, { effects, changes }) =>
      effects.find((effect) => effect.is(repaint))?.value ?? old.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  const asker = ViewPlugin.define((view) => {
    let asking: { since: number; controller: AbortController } | undefined;
    let closed = false;
    const refresh = async () => {
      const { doc } = view.state;
      const text = doc.toString();
      asking = { since: performance.now(), controller: new AbortController() };
      // A failure is the checker's to report.
      const found = await ask("colours", { text }, asking.controller).catch(() => undefined);
      asking = undefined;
      if (closed) return;
      if (found)
        view.dispatch({ effects: repaint.of(painted(found, text, view.state.doc.toString())) });
      if (view.state.doc !== doc) void refresh();
    };
    if (!known) void refresh();
    return {
      update({ docChanged }) {
        if (!docChanged) return;
        if (!asking) void refresh();
        else if (performance.now() - asking.since > OVERDUE_MS) asking.controller.abort();
      },
      destroy() {
        closed = true;
        asking?.controller.abort();
      },
    };
  });
  return [field, asker];
}

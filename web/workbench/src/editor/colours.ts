/**
 * Highlighting, by the compiler. It is asked for the lines in sight.
 * Until it answers the old colours move with the text.
 */

import { type Extension, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Ask } from "../compiler/compiler";
import type { Colour } from "../compiler/jobs";
import { carried } from "./changes";

const OVERDUE_MS = 2000;
const repaint = StateEffect.define<Range<Decoration>[]>();

function marks(colours: Colour[], before = "", after = ""): Range<Decoration>[] {
  const words = colours.map(([from, to, kinds]) => ({ from, to, kinds }));
  return carried(words, before, after)
    .filter(({ from, to }) => from < to)
    .map(({ from, to, kinds }) =>
      Decoration.mark({ class: kinds.replace(/\w+/g, "is-$&") }).range(from, to),
    );
}

/** The new marks take the place of all from the first of them to the last. */
function repainted(old: DecorationSet, add?: Range<Decoration>[]): DecorationSet {
  if (!add) return old;
  const [first, last] = [add[0]?.from ?? 0, add.at(-1)?.to ?? Infinity];
  return old.update({ add, sort: true, filter: (from, to) => to < first || from > last });
}

/** `known` are the colours of the first text, if it was compiled ahead. */
export function colours(ask: Ask, known?: Colour[]): Extension {
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.set(marks(known ?? []), true),
    update: (old, { effects, changes }) =>
      repainted(old.map(changes), effects.find((effect) => effect.is(repaint))?.value),
    provide: (own) => EditorView.decorations.from(own),
  });
  const asker = ViewPlugin.define((view) => {
    let asking: { since: number; controller: AbortController } | undefined;
    let closed = false;
    let isDue = false;
    const refresh = async () => {
      isDue = false;
      const text = view.state.doc.toString();
      const given = { text, first: view.viewport.from, last: view.viewport.to };
      asking = { since: performance.now(), controller: new AbortController() };
      // A failure is the checker's to report.
      const found = await ask("colours", given, asking.controller).catch(() => undefined);
      asking = undefined;
      if (closed) return;
      if (found)
        view.dispatch({ effects: repaint.of(marks(found, text, view.state.doc.toString())) });
      if (isDue) void refresh();
    };
    if (!known) void refresh();
    return {
      update({ docChanged, viewportMoved }) {
        if (!docChanged && !viewportMoved) return;
        isDue = true;
        if (!asking) void refresh();
        else if (docChanged && performance.now() - asking.since > OVERDUE_MS)
          asking.controller.abort();
      },
      destroy() {
        closed = true;
        asking?.controller.abort();
      },
    };
  });
  return [field, asker];
}

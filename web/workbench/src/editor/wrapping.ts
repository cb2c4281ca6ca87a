/** A long line wraps, with its later rows set in from its first. */

import type { Extension } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin } from "@codemirror/view";

const DEEPEST = 12;

function hanging(view: EditorView) {
  const { doc } = view.state;
  const lines = [];
  for (
    let number = doc.lineAt(view.viewport.from).number;
    number <= doc.lineAt(view.viewport.to).number;
    number++
  ) {
    const { from, text } = doc.line(number);
    const margin = Math.min(DEEPEST, text.search(/[^ ]/));
    if (margin > 0)
      lines.push(Decoration.line({ attributes: { style: `--margin: ${margin}ch` } }).range(from));
  }
  return Decoration.set(lines);
}

export const wrapping: Extension = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      lines: hanging(view),
      update({ docChanged, viewportChanged }) {
        if (docChanged || viewportChanged) this.lines = hanging(view);
      },
    }),
    { decorations: (plugin) => plugin.lines },
  ),
];

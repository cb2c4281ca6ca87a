/** What a word means: under the pointer, or at the cursor on F1. */

import type { Extension } from "@codemirror/state";
import {
  type EditorView,
  type Tooltip,
  activateHover,
  closeHoverTooltips,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import type { Ask } from "../compiler/compiler";
import { el } from "../dom";

export function hover(ask: Ask): Extension {
  const remarksAt = async (view: EditorView, at: number, side: number): Promise<Tooltip | null> => {
    const { doc } = view.state;
    const given = { text: doc.toString(), at: Math.max(0, side < 0 ? at - 1 : at) };
    const found = await ask("hover", given).catch(() => null);
    if (!found || view.state.doc !== doc) return null;
    const remarks = found.remarks.map(({ text, quoted }) => el(quoted ? "pre" : "p", {}, text));
    const dom = el("div", { class: "remarks", role: "tooltip" }, ...remarks);
    return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
  };
  let atHand: Tooltip | null = null;
  const tooltip = hoverTooltip((...place) => atHand ?? remarksAt(...place), { hideOnChange: true });
  /** Asks first, for CodeMirror drops an answer that it is waiting for when new colours come. */
  const explain = async (view: EditorView) => {
    const at = view.state.selection.main.head;
    const side = /\S/.test(view.state.sliceDoc(at, at + 1)) ? 1 : -1;
    const found = await remarksAt(view, at, side);
    if (!found || view.state.selection.main.head !== at) return;
    atHand = found;
    activateHover(view, at, side, { until: (change) => change.docChanged || !!change.selection });
    atHand = null;
  };
  return [
    tooltip,
    keymap.of([
      { key: "F1", run: (view) => (void explain(view), true) },
      {
        key: "Escape",
        run(view) {
          if (hasHoverTooltips(view.state)) view.dispatch({ effects: closeHoverTooltips });
          return false;
        },
      },
    ]),
  ];
}

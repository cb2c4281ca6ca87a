/** What a word means: under the pointer, or at the cursor on F1. */

import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import type { Ask } from "../compiler/compiler";
import { el } from "../dom";

export function hover(ask: Ask): Extension {
  const tooltip = hoverTooltip(
    async (view, at, side) => {
      const { doc } = view.state;
      const given = { text: doc.toString(), at: Math.max(0, side < 0 ? at - 1 : at) };
      const found = await ask("hover", given).catch(() => null);
      if (!found || view.state.doc !== doc) return null;
      const remarks = found.remarks.map(({ text, quoted }) => el(quoted ? "pre" : "p", {}, text));
      const dom = el("div", { class: "remarks", role: "tooltip" }, ...remarks);
      return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
  return [
    tooltip,
    keymap.of([
      {
        key: "F1",
        run(view) {
          const at = view.state.selection.main.head;
          const side = /\S/.test(view.state.sliceDoc(at, at + 1)) ? 1 : -1;
          activateHover(view, at, side, {
            until: (change) => change.docChanged || !!change.selection,
          });
          return true;
        },
      },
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

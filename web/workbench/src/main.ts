import { history, defaultKeymap, historyKeymap } from "@codemirror/commands";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { Compiler } from "./compiler/compiler";
import { el } from "./dom";
import { PANELS } from "./panels";
import { Pane } from "./panels/pane";
import type { Good } from "./panels/panel";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";

const compiler = new Compiler();
let good: Good | undefined;
const editor = new EditorView({
  doc: "game My Scopa extends scopa\n",
  extensions: [
    lineNumbers(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    EditorView.contentAttributes.of({ "aria-label": "Rulebook" }),
    EditorView.updateListener.of((update) => update.docChanged && void check()),
  ],
});
const pane: Pane = new Pane(PANELS, {
  text: () => editor.state.doc.toString(),
  good: () => good,
  edit: (from, to, insert) => editor.dispatch({ changes: { from, to, insert } }),
  reveal: (line) => editor.dispatch({ selection: { anchor: editor.state.doc.line(line).from } }),
  show: (id) => pane.show(id),
  ask: compiler.ask,
  askAtLength: new Compiler(1).ask,
});

async function check(): Promise<void> {
  const text = editor.state.doc.toString();
  document.body.dataset.checked = "false";
  const { game } = await compiler.ask("check", { text });
  if (game) good = { text, game };
  document.body.dataset.checked = String(text === editor.state.doc.toString());
  pane.update();
}

document.body.append(el("main", { class: "desk" }, editor.dom, pane.element));
pane.show("checks");
void check();

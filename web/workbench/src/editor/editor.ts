/** The editor of one rulebook. All that it knows of the language, it asks the compiler. */

import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewlineKeepIndent,
  isolateHistory,
  undo,
} from "@codemirror/commands";
import { nextDiagnostic, previousDiagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { type ChangeSpec, EditorState, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import type { Ask } from "../compiler/compiler";
import type { Colour, Fix } from "../compiler/jobs";
import { messageOf } from "../dom";
import { say } from "../toast";
import { carried, changeBetween } from "./changes";
import { Checker, everyProblem } from "./checker";
import { colours } from "./colours";
import { completion } from "./completion";
import { hover } from "./hover";
import { mark, verdicts } from "./marks";
import { wrapping } from "./wrapping";

const MOST_LOOKED_UP = 80;

export class Editor {
  readonly view: EditorView;
  readonly checker: Checker;

  /** `edited` hears of every change but those made by `follow`. */
  constructor(
    text: string,
    private readonly ask: Ask,
    edited: (text: string) => void,
    known?: Colour[],
  ) {
    this.checker = new Checker(ask);
    this.view = new EditorView({
      doc: text,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        highlightActiveLineGutter(),
        highlightSpecialChars(),
        history(),
        search({ top: true }),
        wrapping,
        verdicts,
        colours(ask, known),
        completion(ask),
        hover(ask),
        EditorState.languageData.of(() => [{ commentTokens: { line: "#" } }]),
        keymap.of([
          { key: "Enter", run: newLine },
          { key: "Shift-Alt-f", run: () => (void this.format(), true) },
          { key: "Mod-.", run: () => (this.mendLine(), true) },
          { key: "F8", run: nextDiagnostic, shift: previousDiagnostic },
          ...defaultKeymap,
          ...historyKeymap,
          ...searchKeymap,
        ]),
        EditorView.contentAttributes.of({ "aria-label": "Rulebook" }),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (!docChanged) return;
          this.check();
          if (!transactions.some((each) => each.annotation(Transaction.remote))) edited(this.text);
        }),
      ],
    });
    this.checker.findings.watch((found) => {
      if (found?.text !== this.text) return;
      mark(this.view, found, (fix) => this.mend(fix, found.text));
      this.view.dom.dataset.checked = String(found.finished);
    });
    this.check(0);
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  private get cursorLine() {
    return this.view.state.doc.lineAt(this.view.state.selection.main.head);
  }

  check(pause?: number): void {
    this.view.dom.dataset.checked = "false";
    this.checker.check(this.text, this.cursorLine.number, pause);
  }

  edit(from: number, to: number, insert: string): void {
    this.view.dispatch({
      changes: { from, to, insert },
      selection: { anchor: from + insert.trimEnd().length },
      scrollIntoView: true,
      annotations: isolateHistory.of("full"),
    });
    this.check(0);
  }

  /** Takes on a text that was written elsewhere. */
  follow(text: string): void {
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.view.dispatch({ changes: changeBetween(this.text, text), annotations });
  }

  /** What is selected, or else the word at the cursor. */
  get wordsAtHand(): string {
    const { state } = this.view;
    const { main } = state.selection;
    const { from, to } = (main.empty && state.wordAt(main.head)) || main;
    return state.sliceDoc(from, Math.min(to, from + MOST_LOOKED_UP)).split("\n")[0];
  }

  reveal(line?: number): void {
    if (line === undefined) return this.view.focus();
    const { doc } = this.view.state;
    const { to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    this.view.dispatch({
      selection: { anchor: to },
      effects: EditorView.scrollIntoView(to, { y: "center" }),
    });
    this.view.focus();
  }

  undo(): void {
    undo(this.view);
  }

  mend(fix: Fix, text: string): void {
    const [now] = carried([fix], text, this.text);
    if (!now) return say("Those lines have changed since that fix was offered.");
    this.edit(now.from, now.to, now.insert);
    this.view.focus(); // its button is about to go
  }

  private mendLine(): void {
    const found = this.checker.findings.value;
    const { from, to } = this.cursorLine;
    const here =
      found &&
      carried(everyProblem(found), found.text, this.text).filter(
        (each) => each.from <= to && from <= each.to,
      );
    const fix = here?.flatMap((each) => each.fixes)[0];
    if (found && fix) this.mend(fix, found.text);
    else say("There is no fix for this line.");
  }

  async format(): Promise<void> {
    const { text } = this;
    try {
      const wanted = await this.ask("format", { text });
      if (text !== this.text) return;
      if (wanted === text) return say("It is tidy already.");
      this.view.dispatch({
        changes: lineByLine(text, wanted),
        annotations: isolateHistory.of("full"),
      });
    } catch (error) {
      say(`Not tidied. ${messageOf(error)}`);
    }
  }

  close(): void {
    this.checker.stop();
    this.view.destroy();
  }
}

/** An example's lines are set in, and an empty one ends it. */
function newLine(view: EditorView): boolean {
  const { head, empty } = view.state.selection.main;
  const { from, to, text } = view.state.doc.lineAt(head);
  const isBlank = /^ +$/.test(text);
  if (!empty || head !== to || !(isBlank || /^example /i.test(text)))
    return insertNewlineKeepIndent(view);
  const changes = isBlank ? { from, to, insert: "\n" } : { from: to, insert: "\n  " };
  const selection = { anchor: changes.from + changes.insert.length };
  view.dispatch({ changes, selection, scrollIntoView: true, userEvent: "input" });
  return true;
}

/** Small changes where there can be, so that the cursor keeps its place. */
function lineByLine(before: string, after: string): ChangeSpec {
  const [old, wanted] = [before.split("\n"), after.split("\n")];
  if (old.length !== wanted.length) return changeBetween(before, after);
  let start = 0;
  return old.map((line, index) => {
    const { from, to, insert } = changeBetween(line, wanted[index] ?? "");
    const change = { from: start + from, to: start + to, insert };
    start += line.length + 1;
    return change;
  });
}

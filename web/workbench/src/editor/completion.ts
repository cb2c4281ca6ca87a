/** Completion. A rule is a sentence, so Enter ends the line unless a word has been picked. */

import {
  type CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  insertCompletionText,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { type Command, keymap } from "@codemirror/view";
import type { Ask } from "../compiler/compiler";
import type { Suggestion } from "../compiler/jobs";

const WORD = /[^\s(,;/=:]*$/;

/** Those that start with the letters typed, and then those with a later word that does. */
function narrowed(
  all: Suggestion[],
  from: number,
  typed: string,
  explicit: boolean,
): CompletionResult | null {
  const letters = typed.toLowerCase();
  const start = (label: string) => ` ${label.toLowerCase()}`.indexOf(` ${letters}`);
  const fitting = all
    .filter(({ text }) => start(text) >= 0 && text.toLowerCase() !== letters)
    .sort((a, b) => Math.sign(start(a.text)) - Math.sign(start(b.text)));
  if (!fitting.length) return null;
  return {
    from,
    filter: false,
    options: fitting.map(({ text, kind, from: begins }) => ({
      label: text,
      type: kind,
      detail: kind === "keyword" ? undefined : kind,
      apply: (view, _, wordStart, to) =>
        view.dispatch(insertCompletionText(view.state, text, wordStart - (from - begins), to)),
    })),
    getMatch: ({ label }) => [start(label), start(label) + letters.length],
    update(_, wordStart, __, context) {
      const word = context.matchBefore(WORD);
      const same = word?.from === from && wordStart === from && (explicit || word.text);
      return same ? narrowed(all, from, word.text, explicit) : null;
    },
  };
}

const acceptFirst: Command = (view) => {
  if (!selectedCompletion(view.state) && !moveCompletionSelection(true)(view)) return false;
  return acceptCompletion(view);
};

export function completion(ask: Ask): Extension {
  const source = async (context: CompletionContext) => {
    const word = context.matchBefore(WORD);
    if (!word || (!context.explicit && !/^\p{L}./u.test(word.text))) return null;
    const controller = new AbortController();
    context.addEventListener("abort", () => controller.abort());
    const given = { text: context.state.doc.toString(), at: context.pos };
    const all = await ask("complete", given, controller).catch(() => []);
    return narrowed(all, word.from, word.text, context.explicit);
  };
  return [
    autocompletion({ override: [source], selectOnOpen: false, icons: false, interactionDelay: 0 }),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
  ];
}

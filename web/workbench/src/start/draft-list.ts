/** The user's drafts, on the first screen. */

import { el, fill } from "../dom";
import { type Draft, allDrafts, deleteDraft, writeDraft } from "../keeping/drafts";
import { route } from "../routes";
import { say } from "../toast";

function when(time: number): string {
  const date = new Date(time);
  const today = date.toDateString() === new Date().toDateString();
  return today
    ? `Today, ${date.toLocaleTimeString(undefined, { timeStyle: "short" })}`
    : date.toLocaleDateString(undefined, { dateStyle: "medium" });
}

export function draftList(until: AbortSignal): HTMLElement {
  const section = el("section", { class: "drafts", "aria-label": "Your drafts" });
  const remove = (draft: Draft) => {
    deleteDraft(draft.id);
    show();
    say(`${draft.title} is deleted.`, { title: "Undo", run: () => (writeDraft(draft), show()) });
  };
  const card = (draft: Draft) =>
    el(
      "li",
      { class: "box draft" },
      el(
        "a",
        { href: route("draft", draft.id) },
        el("b", {}, draft.title || "Untitled"),
        el("small", {}, when(draft.edited)),
      ),
      el(
        "button",
        { class: "quiet", "aria-label": `Delete ${draft.title}`, onclick: () => remove(draft) },
        "Delete",
      ),
    );
  const show = () => {
    const drafts = allDrafts();
    section.hidden = drafts.length === 0;
    fill(
      section,
      el("h2", {}, "Your drafts", el("small", {}, "Kept in this browser only")),
      el("ul", { class: "cards" }, ...drafts.map(card)),
    );
  };
  addEventListener("storage", show, { signal: until });
  show();
  return section;
}

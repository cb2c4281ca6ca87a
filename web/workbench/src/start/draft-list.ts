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

/** A deleted draft keeps its place until the screen is left, so that any can be brought back. */
export function draftList(until: AbortSignal): HTMLElement {
  const section = el("section", { class: "drafts", "aria-label": "Your drafts" });
  const deleted = new Map<string, Draft>();
  const turn = (draft: Draft) => {
    if (!deleted.has(draft.id)) {
      deleted.set(draft.id, draft);
      deleteDraft(draft.id);
    } else if (!writeDraft(draft)) {
      say("This browser has no room to keep it.");
    }
    show();
    document.getElementById(`turn-${draft.id}`)?.focus();
  };
  const card = (draft: Draft) => {
    const [isGone, title] = [deleted.has(draft.id), draft.title || "Untitled"];
    const action = isGone ? "Restore" : "Delete";
    return el(
      "li",
      { class: `box draft ${isGone ? "deleted" : ""}` },
      el(
        "a",
        { href: !isGone && route("draft", draft.id) },
        el("b", {}, title),
        el("small", {}, isGone ? "Deleted" : when(draft.edited)),
      ),
      el(
        "button",
        {
          class: "quiet",
          id: `turn-${draft.id}`,
          "aria-label": `${action} ${title}`,
          onclick: () => turn(draft),
        },
        action,
      ),
    );
  };
  const show = () => {
    const kept = allDrafts();
    for (const { id } of kept) deleted.delete(id);
    const drafts = [...kept, ...deleted.values()].sort((a, b) => b.edited - a.edited);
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

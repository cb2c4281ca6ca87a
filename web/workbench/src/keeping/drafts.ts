/**
 * Drafts, in localStorage: one key for each, written at every change.
 *
 * A draft counts each tab's writes to it, so a tab can tell a text that was built on its own from
 * one that was written beside it. It follows the first kind. On meeting the second, it moves its own
 * text to a new draft, and so nothing is overwritten.
 */

import { Watched } from "../watched";

const PREFIX = "fishbook.draft.";

export interface Draft {
  id: string;
  title: string;
  text: string;
  edited: number;
  guided: boolean;
  writes: Record<string, number>;
}

function newId(): string {
  return [...crypto.getRandomValues(new Uint8Array(8))]
    .map((byte) => (byte % 36).toString(36))
    .join("");
}

export function newDraft(title: string, text: string, guided = false): Draft {
  return { id: newId(), title, text, edited: Date.now(), guided, writes: {} };
}

export function readDraft(id: string): Draft | undefined {
  try {
    const kept = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") as Partial<Draft> | null;
    if (typeof kept?.text !== "string") return undefined;
    const { title, text, edited, guided, writes } = kept;
    return {
      id,
      text,
      title: String(title ?? ""),
      edited: Number(edited) || 0,
      guided: !!guided,
      writes: { ...writes },
    };
  } catch {
    return undefined;
  }
}

/** False if the browser has no room, or keeps nothing. */
export function writeDraft({ id, ...draft }: Draft): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(draft));
    return true;
  } catch {
    return false;
  }
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}

export function allDrafts(): Draft[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.flatMap((key) => readDraft(key.slice(PREFIX.length)) ?? []);
  } catch {
    return [];
  }
}

function isBuiltOn(later: Draft, earlier: Draft): boolean {
  return Object.entries(earlier.writes).every(([tab, count]) => (later.writes[tab] ?? 0) >= count);
}

export interface Listener {
  /** Another tab has written this text, on top of ours. */
  follow(text: string): void;
  /** The text now has a draft of its own: it had none, or another tab's writing `clashed` with it. */
  moved(id: string, clashed: boolean): void;
}

/** Keeps the text that is open. One that came from elsewhere is no draft until it is changed. */
export class Keeper {
  readonly state = new Watched<"no draft" | "saved" | "not saved" | "deleted">("no draft");
  private readonly tab = newId();

  constructor(
    public draft: Draft,
    isStored: boolean,
    private readonly listener: Listener,
    until: AbortSignal,
  ) {
    if (isStored) this.state.set("saved");
    const options = { signal: until };
    addEventListener(
      "storage",
      ({ key }) => (key === null || key === PREFIX + this.draft.id) && this.catchUp(),
      options,
    );
    addEventListener("pageshow", () => this.catchUp(), options);
    addEventListener(
      "beforeunload",
      (event) => this.state.value === "not saved" && event.preventDefault(),
      options,
    );
  }

  save(changes: Partial<Pick<Draft, "text" | "title" | "guided">> = {}): void {
    const stored = readDraft(this.draft.id);
    const clashed = !!stored && !isBuiltOn(this.draft, stored);
    const writes = { ...this.draft.writes, [this.tab]: (this.draft.writes[this.tab] ?? 0) + 1 };
    this.draft = {
      ...this.draft,
      ...changes,
      id: clashed ? newId() : this.draft.id,
      edited: Date.now(),
      writes,
    };
    const written = writeDraft(this.draft);
    this.state.set(written ? "saved" : "not saved");
    if (written && (clashed || !stored)) this.listener.moved(this.draft.id, clashed);
  }

  /** A title follows from the text, so this counts as no write, and gives way to any. */
  retitle(title: string): void {
    this.draft.title = title;
    const stored = readDraft(this.draft.id);
    if (stored?.text === this.draft.text && stored.title !== title)
      writeDraft({ ...stored, title });
  }

  private catchUp(): void {
    const stored = readDraft(this.draft.id);
    if (this.state.value === (stored ? "deleted" : "saved"))
      this.state.set(stored ? "saved" : "deleted");
    if (!stored) return;
    if (isBuiltOn(this.draft, stored)) {
      if (!isBuiltOn(stored, this.draft)) this.save();
    } else if (isBuiltOn(stored, this.draft) || stored.text === this.draft.text) {
      this.draft = stored;
      this.listener.follow(stored.text);
    } else {
      this.save();
    }
  }
}

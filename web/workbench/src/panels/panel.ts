/** What a tab of the side pane is, and what it is given. */

import type { Parcel } from "../../../table/types";
import type { Ask } from "../compiler/compiler";
import type { Fix, Game } from "../compiler/jobs";
import type { Findings } from "../editor/checker";
import type { Watched } from "../watched";

/** A text that was found to have no errors. Its examples may fail. */
export interface Good {
  text: string;
  game: Game;
}

export interface Bench {
  /** As it is in the editor now, faults and all. */
  text(): string;
  /** The open rulebook's latest text without errors, if it has had one. */
  good(): Good | undefined;
  /** For the table: the game of a good text, compiled ahead or now. */
  parcel(good: Good): Promise<Parcel>;
  /** What the latest check found, as far as it has got. */
  findings: Watched<Findings | undefined>;
  /** Applies a fix that was proposed for `text`, unless those lines have changed since. */
  mend(fix: Fix, text: string): void;
  /** Replaces a stretch of `text()` and shows it, as one step that can be undone. */
  edit(from: number, to: number, insert: string): void;
  /** Puts the cursor on a line, counted from 1; or with none, goes back to where it is. */
  reveal(line?: number): void;
  /** Brings another panel forward, by its `id`. */
  show(panel: string): void;
  /** For a job of under a second or so: it shares the editor's worker. */
  ask: Ask;
  /** For a search or a playtest. It has a second worker, and aborting it stops the work. */
  askAtLength: Ask;
}

export interface Panel {
  id: string;
  /** On its tab: a word or two. */
  title: string;
  /** Any other is not opened until the text has had a version without errors. */
  opensWithoutGame?: true;
  /** Called when it is first shown. `host` scrolls, and is the container `panel` for `@container`. */
  open(host: HTMLElement, bench: Bench): OpenPanel;
}

export interface OpenPanel {
  /** This text is new to the panel. Only called while it is shown. */
  update(good: Good): void;
  /** Another rulebook is being opened. The host is thrown away, and `open` is called afresh. */
  close?(): void;
}

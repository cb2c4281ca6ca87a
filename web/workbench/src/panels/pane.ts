/**
 * The side pane: a row of tabs, and the panel of the chosen one.
 *
 * On a narrow screen the text is one more tab. On a wide one it stays beside the pane, unless the
 * pane is widened over it.
 */

import { el } from "../dom";
import { noGameNotice } from "./notices";
import type { Bench, Good, OpenPanel, Panel } from "./panel";

export const TEXT = "text";
const narrow = matchMedia("(width < 860px)");

interface Opened {
  host: HTMLElement;
  panel?: OpenPanel;
  seen?: Good;
}

export class Pane {
  readonly tabs: HTMLElement;
  readonly body = el("div", { class: "pane" });
  private readonly buttons = new Map<string, HTMLElement>();
  private readonly widener: HTMLElement;
  private readonly opened = new Map<string, Opened>();
  private chosen: Panel;
  /** Whether the text is the tab in front, were the screen narrow. */
  private onText = true;
  private widened = false;

  constructor(
    private readonly panels: Panel[],
    private readonly bench: Bench,
    private readonly until: AbortSignal,
  ) {
    this.chosen = panels[0];
    for (const { id, title } of [{ id: TEXT, title: "Text" }, ...panels]) {
      this.buttons.set(
        id,
        el("button", { role: "tab", id: `tab-${id}`, onclick: () => this.show(id) }, title),
      );
    }
    const list = el(
      "div",
      { role: "tablist", onkeydown: (event) => this.onKey(event) },
      ...this.buttons.values(),
    );
    this.widener = el("button", {
      class: "quiet widen",
      onclick: () => ((this.widened = !this.widened), this.draw()),
    });
    this.tabs = el("div", { class: "tabs" }, list, this.widener);
    narrow.addEventListener("change", () => this.draw(), { signal: until });
    until.addEventListener("abort", () => this.opened.forEach(({ panel }) => panel?.close?.()));
  }

  start(id = TEXT, widened = false): void {
    this.widened = widened;
    this.show(id);
  }

  show(id: string): void {
    this.onText = id === TEXT;
    if (this.onText) this.widened = false;
    this.chosen = this.panels.find((each) => each.id === id) ?? this.chosen;
    this.draw();
  }

  private get shown(): string {
    return narrow.matches && this.onText ? TEXT : this.chosen.id;
  }

  private draw(): void {
    const { shown } = this;
    this.body.parentElement?.setAttribute(
      "data-shows",
      shown === TEXT ? "text" : narrow.matches || this.widened ? "pane" : "both",
    );
    this.widener.textContent = this.widened ? "Show the text" : "Hide the text";
    for (const [id, button] of this.buttons) {
      button.ariaSelected = String(id === shown);
      button.tabIndex = id === shown ? 0 : -1;
      button.hidden = id === TEXT && !narrow.matches;
    }
    for (const [id, { host }] of this.opened) host.hidden = id !== shown;
    if (shown !== TEXT && !this.opened.has(shown)) {
      const host = el("div", {
        role: "tabpanel",
        class: `panel ${shown}`,
        "aria-labelledby": `tab-${shown}`,
      });
      this.body.append(host);
      this.opened.set(shown, { host });
      if (!this.bench.good()) host.append(noGameNotice(this.bench, this.until));
    }
    this.update();
  }

  /** Tells the panel in front of a new good text. The others hear when they come forward. */
  update(): void {
    const shown = this.opened.get(this.shown);
    const good = this.bench.good();
    if (!shown || !(good || this.chosen.opensWithoutGame)) return;
    if (!shown.panel) {
      shown.host.replaceChildren();
      shown.panel = this.chosen.open(shown.host, this.bench);
    }
    if (good && good !== shown.seen) shown.panel.update((shown.seen = good));
  }

  private onKey(event: KeyboardEvent): void {
    const ids = [...this.buttons.keys()].filter((id) => id !== TEXT || narrow.matches);
    const at = ids.indexOf(this.shown);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % ids.length, Home: 0, End: -1 }[
      event.key
    ];
    const id = to === undefined ? undefined : ids.at(to);
    if (!id) return;
    event.preventDefault();
    this.show(id);
    this.buttons.get(id)?.focus();
  }
}

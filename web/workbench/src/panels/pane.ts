/** The side pane: a row of tabs, and the panel of the chosen one. */

import { el } from "../dom";
import type { Bench, Good, OpenPanel, Panel } from "./panel";

interface Opened {
  host: HTMLElement;
  panel: OpenPanel;
  seen: Good | undefined | null;
}

export class Pane {
  readonly element: HTMLElement;
  private readonly tabs: HTMLElement[];
  private readonly opened = new Map<string, Opened>();
  private chosen = "";

  constructor(
    private readonly panels: Panel[],
    private readonly bench: Bench,
  ) {
    this.tabs = panels.map(({ id, title }) =>
      el("button", { role: "tab", id: `tab-${id}`, onclick: () => this.show(id) }, title),
    );
    this.element = el("section", { class: "pane" }, el("div", { role: "tablist" }, ...this.tabs));
  }

  show(id: string): void {
    const panel = this.panels.find((each) => each.id === id);
    if (!panel) return;
    this.chosen = id;
    for (const tab of this.tabs) tab.ariaSelected = String(tab.id === `tab-${id}`);
    for (const [other, { host }] of this.opened) host.hidden = other !== id;
    if (!this.opened.has(id)) {
      const host = el("div", { role: "tabpanel", class: `panel ${id}`, "aria-labelledby": `tab-${id}` });
      this.element.append(host);
      this.opened.set(id, { host, panel: panel.open(host, this.bench), seen: null });
    }
    this.update();
  }

  update(): void {
    const shown = this.opened.get(this.chosen);
    if (!shown || shown.seen === this.bench.good()) return;
    shown.seen = this.bench.good();
    shown.panel.update();
  }
}

/** The language reference and the recipes, to read and search beside the text. */

import { counted, el, fill } from "../../dom";
import { present, route } from "../../routes";
import type { Bench, OpenPanel, Panel } from "../panel";
import { search } from "./search";

const FRONT = "language";
const MOST_PASSAGES = 4;

let opened: Help | undefined;

export const help: Panel = {
  id: "help",
  title: "Help",
  opensWithoutGame: true,
  open: (host, bench) => (opened = new Help(host, bench)),
};

/** Brings the panel forward, ready for a search: for these words, if there are any. */
export function lookUp(bench: Bench, words: string): void {
  bench.show(help.id);
  opened?.lookUp(words);
}

/** What scripts/manual.js made of the project's own pages. No user's text is ever parsed so. */
async function manual(): Promise<Element[]> {
  const response = await fetch("manual.html");
  if (!response.ok) throw new Error(response.statusText);
  return [...new DOMParser().parseFromString(await response.text(), "text/html").body.children];
}

/** A page, or with a query the results of a search. */
interface Stop {
  place: string;
  query: string;
  scroll: number;
}

class Help implements OpenPanel {
  private pages?: Element[];
  private place = (present().kind === "help" && present().which) || FRONT;
  private readonly trail: Stop[] = [];
  private readonly field = el("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search the language",
    oninput: () => this.draw(),
  });
  private readonly back = el("button", { disabled: true, onclick: () => this.goBack() }, "Back");
  private readonly count = el("p", { class: "faint", role: "status" });
  private readonly page = el("div");
  private readonly scroller = el("div", { class: "reading" }, this.count, this.page);

  constructor(host: HTMLElement, bench: Bench) {
    const link = (place: string, title: string) => el("a", { href: route("help", place) }, title);
    const bar = el(
      "nav",
      { class: "row", "aria-label": "Help" },
      this.back,
      this.field,
      link(FRONT, "Language"),
      link("recipes", "Recipes"),
    );
    host.append(bar, this.scroller);
    host.addEventListener("click", (event) => this.follow(event));
    host.addEventListener("keydown", (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      bench.reveal();
    });
    void this.load();
  }

  update(): void {}

  lookUp(words: string): void {
    if (words) this.visit(this.place, words);
    this.field.focus();
    this.field.select();
  }

  private async load(): Promise<void> {
    fill(this.page, el("p", { class: "faint" }, "Fetching the pages…"));
    this.pages = await manual().catch(() => undefined);
    if (this.pages) return void this.draw();
    fill(
      this.page,
      el("p", { class: "notice bad", role: "alert" }, "The pages could not be fetched."),
      el("button", { onclick: () => void this.load() }, "Try again"),
    );
  }

  /** A plain click stays in the panel, so that the rulebook beside it stays open. */
  private follow(event: MouseEvent): void {
    const link = (event.target as Element).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    this.visit(link.hash.slice(route("help").length + 1), "")?.focus({ preventScroll: true });
  }

  private visit(place: string, query: string): HTMLElement | undefined {
    const scroll = this.scroller.scrollTop;
    this.trail.push({ place: this.place, query: this.field.value, scroll });
    [this.place, this.field.value] = [place, query];
    return this.draw();
  }

  private goBack(): void {
    const stop = this.trail.pop();
    if (!stop) return;
    [this.place, this.field.value] = [stop.place, stop.query];
    const heading = this.draw();
    if (this.back.disabled) (heading ?? this.field).focus({ preventScroll: true });
    this.scroller.scrollTop = stop.scroll;
  }

  /** Gives the heading that it has turned to, unless it shows a search. */
  private draw(): HTMLElement | undefined {
    const { pages, scroller } = this;
    this.back.disabled = !this.trail.length;
    if (!pages) return undefined;
    const query = this.field.value.trim();
    scroller.scrollTop = 0;
    if (query) return void this.list(pages, query);
    const headings = pages.flatMap((page) => [
      ...page.querySelectorAll<HTMLElement>("[data-place]"),
    ]);
    const heading = headings.find(({ dataset }) => dataset.place === this.place) ?? headings[0];
    fill(this.count);
    fill(this.page, heading.parentElement);
    if (heading.previousElementSibling) heading.scrollIntoView();
    return heading;
  }

  private list(pages: Element[], query: string): void {
    const found = search(pages, query);
    this.count.textContent = found.length
      ? `Found in ${counted(found.length, "section")}.`
      : `Nothing has “${query}”. Try fewer words.`;
    const sections = found.map(({ place, title, passages }) =>
      el(
        "section",
        {},
        el("h3", {}, el("a", { href: route("help", place) }, title)),
        ...passages.slice(0, MOST_PASSAGES),
        passages.length > MOST_PASSAGES &&
          el("p", { class: "faint" }, `And ${passages.length - MOST_PASSAGES} more there.`),
      ),
    );
    fill(this.page, ...sections);
  }
}

/** The screen for one rulebook: its text, and the pane beside it. */

import type { Parcel } from "../../../table/types";
import { bar } from "../bar";
import type { Compiler } from "../compiler/compiler";
import type { Ending } from "../compiler/jobs";
import { el, fill, messageOf } from "../dom";
import { Editor } from "../editor/editor";
import { Keeper } from "../keeping/drafts";
import { chooseFiles, download, stemOf } from "../keeping/files";
import { PANELS } from "../panels";
import { lookUp } from "../panels/help";
import { Pane, TEXT } from "../panels/pane";
import type { Bench, Good } from "../panels/panel";
import { route } from "../routes";
import { fetched } from "../start/shelf";
import { say } from "../toast";
import { divider } from "./divider";
import { guide } from "./guide";
import { showKeys } from "./keys";
import { menu } from "./menu";
import type { Opening } from "./opening";
import { share } from "./share";
import { loading, status } from "./status";

export interface Workers {
  quick: Compiler;
  atLength: Compiler;
}

const COMPILING_SECONDS = 90;
const PRODUCTS: [string, Ending][] = [
  ["Download the playable page", ".html"],
  ["Download the Python module", ".py"],
  ["Download the JavaScript module", ".js"],
  ["Download its types", ".d.ts"],
];
const ORIGINS = {
  game: "A bundled game. Change it, and you get a copy of your own.",
  link: "From a link. Change it, and you get a copy of your own.",
};

export class Desk {
  private readonly editor: Editor;
  private readonly keeper: Keeper;
  private readonly pane: Pane;
  private readonly bench: Bench;
  private readonly heading = el("h1");
  private good?: Good;

  constructor(
    host: HTMLElement,
    private readonly opened: Opening,
    private readonly workers: Workers,
    private readonly until: AbortSignal,
  ) {
    const { draft, from, bundled, panel } = opened;
    this.editor = new Editor(
      draft.text,
      workers.quick.ask,
      (text) => this.keeper.save({ text }),
      bundled?.colours,
    );
    this.keeper = new Keeper(
      draft,
      from === "draft",
      { follow: (text) => this.editor.follow(text), moved },
      until,
    );
    if (bundled?.game) this.good = { text: this.editor.text, game: bundled.game };
    this.bench = this.forPanels();
    this.pane = new Pane(PANELS, this.bench, until);

    const desk = el("main", { class: "desk" });
    const line = status(workers.quick, this.editor, () => this.pane.show("checks"), until);
    const text = el(
      "section",
      { class: "text", "aria-label": "Text" },
      this.origin(),
      this.guide(),
      this.editor.view.dom,
      line,
    );
    this.pane.body.append(loading(workers.quick, () => this.editor.check(0), until));
    fill(desk, text, divider(desk), this.pane.tabs, this.pane.body);
    fill(host, this.bar(), desk);
    this.entitle(draft.title);
    this.pane.start(panel, panel === "play" && from === "game");
    if (from === "new" && !panel && matchMedia("(pointer: fine)").matches)
      this.editor.reveal(draft.guided ? Infinity : 1);

    this.editor.checker.findings.watch((found) => {
      if (!found?.game || found.text === this.good?.text) return;
      this.good = { text: found.text, game: found.game };
      this.entitle(found.game.title);
      this.pane.update();
    }, until);
    addEventListener("keydown", (event) => this.onKey(event), { signal: until });
    until.addEventListener("abort", () => this.close());
  }

  private close(): void {
    this.editor.close();
    if (this.keeper.state.value !== "not saved") return;
    const words = `Your last changes to ${this.keeper.draft.title} were not saved.`;
    say(words, { title: "Save as a file", run: () => this.save() });
  }

  private forPanels(): Bench {
    const { editor, workers, until } = this;
    /** No job outlives its rulebook. */
    const bounded =
      (compiler: Compiler): Bench["ask"] =>
      (job, given, options = {}) =>
        compiler.ask(job, given, {
          ...options,
          signal: AbortSignal.any([until, options.signal ?? until]),
        });
    return {
      text: () => editor.text,
      good: () => this.good,
      parcel: (good) => this.parcel(good),
      findings: editor.checker.findings,
      mend: (fix, text) => editor.mend(fix, text),
      edit: (from, to, insert) => (this.pane.show(TEXT), editor.edit(from, to, insert)),
      reveal: (line) => (this.pane.show(TEXT), editor.reveal(line)),
      show: (panel) => this.pane.show(panel),
      ask: bounded(workers.quick),
      askAtLength: bounded(workers.atLength),
    };
  }

  /** The stem of the names of its files. */
  private get name(): string {
    const { bundled } = this.opened;
    return bundled?.text === this.editor.text ? bundled.name : stemOf(this.keeper.draft.title);
  }

  private parcel({ text }: Good): Promise<Parcel> {
    const { bundled } = this.opened;
    if (bundled?.game && bundled.text === text) return fetched(`${bundled.name}.parcel`);
    return this.bench.ask("parcel", { text, name: this.name }, { seconds: COMPILING_SECONDS });
  }

  private async produce(ending: Ending): Promise<void> {
    say("Compiling…");
    try {
      const given = { text: this.editor.text, name: this.name, ending };
      const file = await this.bench.ask("product", given, { seconds: COMPILING_SECONDS });
      download(file.name, file.text);
      say(`${file.name} is in your downloads.`);
    } catch (error) {
      if (!this.until.aborted) say(`Nothing was made. ${messageOf(error)}`);
    }
  }

  private entitle(title: string): void {
    this.heading.textContent = title;
    document.title = `${title} · Fishbook`;
    if (title === this.keeper.draft.title) return;
    if (this.keeper.state.value === "no draft") this.keeper.draft.title = title;
    else this.keeper.retitle(title);
  }

  private bar(): HTMLElement {
    const kept = el("span", { class: "kept" });
    this.keeper.state.watch((state) => (kept.textContent = state === "saved" ? "Draft saved" : ""));
    const files = [
      { title: "Save the rulebook", detail: ".rules", run: () => this.save() },
      { title: "Open a file…", run: () => chooseFiles(this.workers.quick.ask) },
    ];
    const products = PRODUCTS.map(([title, detail]) => ({
      title,
      detail,
      run: () => void this.produce(detail),
    }));
    return bar(
      el("div", { class: "title" }, this.heading, kept),
      menu("File", [files, products, [{ title: "Keys", run: showKeys }]]),
      el("button", { class: "primary", onclick: () => void share(this.editor.text) }, "Share"),
    );
  }

  /** Says why the text is not being kept, while it is not. */
  private origin(): HTMLElement {
    const { from, bundled, about } = this.opened;
    const strip = el("div", { class: "origin" });
    const keep = el("button", { onclick: () => this.keeper.save() }, "Keep as a draft");
    this.keeper.state.watch((state) => {
      strip.classList.toggle("bad", state === "not saved");
      strip.hidden = state === "saved" || (state === "no draft" && from === "new");
      if (state === "not saved") {
        const words = "Not saved: this browser’s storage is full or turned off.";
        fill(
          strip,
          el("span", { role: "alert" }, words),
          el("button", { onclick: () => this.save() }, "Save as a file"),
        );
      } else if (state === "deleted") {
        fill(strip, el("span", { role: "alert" }, "This draft was deleted elsewhere."), keep);
      } else if (from !== "draft" && from !== "new") {
        const action = bundled
          ? el("a", { class: "button", href: route("vary", bundled.name) }, "Make a variant")
          : keep;
        fill(strip, el("span", {}, from === "recipe" ? about : ORIGINS[from]), action);
      }
    });
    return strip;
  }

  private guide(): HTMLElement | undefined {
    if (!this.opened.draft.guided) return undefined;
    const card = guide(
      this.bench,
      () => (card.remove(), this.keeper.save({ guided: false })),
      this.until,
    );
    return card;
  }

  private save(): void {
    download(`${this.name}.rules`, this.editor.text);
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === "F1" && event.shiftKey) {
      event.preventDefault();
      return lookUp(this.bench, this.editor.view.hasFocus ? this.editor.wordsAtHand : "");
    }
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey) return;
    if (event.key === "s") this.save();
    else if (event.key === "o") chooseFiles(this.workers.quick.ask);
    else return;
    event.preventDefault();
  }
}

function moved(id: string, clashed: boolean): void {
  history.replaceState(null, "", route("draft", id));
  if (clashed)
    say(
      "Another tab changed this draft at the same time. Both are kept: this one is now a draft of its own.",
    );
}

// The page's fixed furniture: the bar of tools, the prompt, the sheet laid over the table, and the
// keyboard's way round them.
import { all, button, fill, focusOn, make } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Felt } from "./felt.js" */

/** @typedef {Record<"Hint" | "Undo" | "Score" | "History" | "Rules" | "More", () => void>} Tools */

const STEPS = new Map(Object.entries({ ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }));

export class Room {
  #subtitle = make("small");
  #lately = make("p", { class: "lately" });
  #prompt = make("p", { class: "prompt", role: "status" });
  #choices = make("div", { class: "choices", role: "group", "aria-label": "Moves" });
  #voice = make("div", { class: "unseen", "aria-live": "polite" });
  #warning = make("p", { class: "warning", role: "alert" });
  #cover = make("div", { class: "cover", hidden: true });
  /** @type {(() => void) | null} */
  #dismiss = null;

  /**
   * @param {string} title
   * @param {Felt} felt
   * @param {HTMLElement} air
   * @param {Tools} tools
   * @param {() => void} escape
   */
  constructor(title, felt, air, tools, escape) {
    this.felt = felt;
    this.tools = new Map(
      Object.entries(tools).map(([name, use]) => [name, button(name, use, "tool")]),
    );
    const heading = make("h1", {}, make("span", {}, title), this.#subtitle);
    const bar = make(
      "header",
      {},
      heading,
      make("nav", { "aria-label": "Tools" }, [...this.tools.values()]),
    );
    const dock = make("div", { class: "dock" }, this.#lately, this.#prompt, this.#choices);
    const cloth = make("div", { class: "cloth" }, felt.others, felt.middle, felt.own, dock, air);
    this.floor = make("div", { class: "floor" }, bar, this.#warning, cloth);
    this.root = make("div", { class: "fishbook" }, this.floor, this.#cover, this.#voice);
    this.root.style.setProperty("--ratio", String(felt.faces.ratio));
    this.root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") (this.isCovered ? this.#dismiss : escape)?.();
      else this.#step(event);
    });
    this.#cover.addEventListener(
      "click",
      ({ target }) => target === this.#cover && this.#dismiss?.(),
    );
  }

  get isCovered() {
    return !this.#cover.hidden;
  }

  /** @param {string} text */
  set subtitle(text) {
    this.#subtitle.textContent = text;
  }

  /** @param {string} text */
  set lately(text) {
    this.#lately.textContent = this.#lately.title = text;
  }

  /** Whether the cards are about to change with no help from a person. @param {boolean} isBusy */
  set isBusy(isBusy) {
    this.felt.middle.ariaBusy = String(isBusy);
  }

  /** @param {string} text */
  set warning(text) {
    this.#warning.textContent = text;
  }

  /** For screen readers. @param {string[]} lines */
  say(lines) {
    // Earlier lines are left where they are: to put them back would have them read again.
    if (this.#voice.childElementCount > 4) this.#voice.firstElementChild?.remove();
    this.#voice.append(make("p", {}, lines.join(" ")));
  }

  /** Drops what was said to one person, before another takes over. */
  forget() {
    fill(this.#voice);
    this.lately = "";
  }

  /** @type {(text: string, choices?: HTMLElement[], look?: string) => void} */
  ask = (text, choices = [], look = "") => {
    if (this.#prompt.textContent !== text) this.#prompt.textContent = text;
    this.#prompt.className = `prompt ${look}`;
    fill(this.#choices, choices);
  };

  /** @param {Partial<Record<keyof Tools, boolean>>} usable */
  enable(usable) {
    for (const [name, isUsable] of Object.entries(usable)) {
      this.tools.get(name)?.setAttribute("aria-disabled", String(!isUsable));
    }
  }

  /** Redraws, and leaves the focus on the same card or button, or else on the first thing to do. */
  redraw(/** @type {() => void} */ draw, wantsChoice = false) {
    const { activeElement } = document;
    const key = this.floor.contains(activeElement) && activeElement?.getAttribute("data-key");
    draw();
    const same = all(this.floor, "[data-key]").find((each) => each.dataset.key === key);
    const [choice, card] = [all(this.#choices, "button")[0], all(this.felt.own, ".hand .token")[0]];
    const isFree = this.felt.picture?.picking?.playsCards && !this.felt.picture.picking.isBegun;
    const target = (wantsChoice && choice) || same || (isFree ? card : choice);
    // Tab stops once in each place, and the arrow keys go among its cards.
    for (const place of all(this.floor, ".hand, .table, .fan")) {
      const tokens = all(place, ".token");
      const stop =
        tokens.find((token) => token === target) ?? tokens.find((token) => token.matches(".open"));
      for (const token of tokens) token.tabIndex = token === (stop ?? tokens[0]) ? 0 : -1;
    }
    if (!this.isCovered) focusOn(this.root, target);
  }

  /**
   * Lays a sheet over the table. One with no way out but its own buttons is `fixed`.
   * @type {(title: string, content: Child[], buttons?: HTMLElement[], look?: string) => void}
   */
  open = (title, content, buttons = [], look = "") => {
    const opener = document.activeElement;
    const isFixed = look.includes("fixed");
    const dismiss = () => {
      this.close();
      if (opener instanceof HTMLElement && opener.isConnected) focusOn(this.root, opener);
      else this.redraw(() => {});
    };
    this.#dismiss = isFixed ? null : dismiss;
    const shut = make(
      "button",
      { type: "button", class: "shut", "aria-label": "Close", click: dismiss },
      "×",
    );
    const body = make(
      "div",
      { class: "body", tabindex: 0, role: "region", "aria-label": title },
      content,
    );
    const sheet = make(
      "div",
      { class: "sheet", role: "dialog", "aria-label": title },
      make("header", {}, make("h2", { title }, title), !isFixed && shut),
      body,
      buttons.length > 0 && make("footer", {}, buttons),
    );
    fill(this.#cover, sheet);
    Object.assign(this.#cover, { hidden: false, className: `cover ${look}` });
    const first = all(sheet, ".primary")[0] ?? body;
    focusOn(this.root, first);
    this.floor.inert = true;
  };

  close() {
    fill(this.#cover);
    this.#cover.hidden = true;
    this.floor.inert = false;
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const { target } = event;
    const step = STEPS.get(event.key);
    const place =
      step &&
      target instanceof HTMLButtonElement &&
      target.closest(".hand, .table, .fan, .choices, nav");
    if (!place) return;
    const buttons = all(place, "button");
    const next = buttons[(buttons.indexOf(target) + step + buttons.length) % buttons.length];
    if (target.matches(".token")) [target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
    event.preventDefault();
  }
}

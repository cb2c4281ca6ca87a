/** The pack, from which cards are put in one spot of a layout: by tapping, by arrow keys or by typing. */

import { type Child, el, fill } from "../../dom";
import type { Drawing } from "./drawing";
import { type Build, type Cards, type Spot, spotsOf, wordsOf } from "./layout";

const MOST_SUITS = 6;

export class Arranging {
  readonly element: HTMLElement;
  private readonly heading = el("h3");
  private readonly buttons = new Map<string, HTMLButtonElement>();
  private readonly typed = el("input", {
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
  });
  private readonly complaint = el("p", { class: "notice warn", role: "alert", hidden: true });
  private readonly value = el("input", { type: "number", min: 1, max: 999 });
  private readonly copies: Record<string, number>;

  /** `changed` is called after each change to `cards`. */
  constructor(
    private readonly drawing: Drawing,
    private readonly cards: Cards,
    readonly id: string,
    private readonly changed: () => void,
    done: () => void,
  ) {
    this.copies = drawing.kit.copies[cards.hands.length] ?? {};
    this.typed.onchange = () => this.type();
    const build = this.spot.build;
    const finish = () => this.type() && done();
    this.element = el(
      "section",
      {
        class: "box arranging",
        "aria-label": "The pack",
        onkeydown: ({ key }) => key === "Escape" && done(),
      },
      el(
        "div",
        { class: "row spread" },
        this.heading,
        el("button", { class: "primary", onclick: finish }, "Done"),
      ),
      build && this.buildFields(build),
      this.pack(),
      el("label", { class: "row" }, el("span", { class: "faint" }, "Or type them"), this.typed),
      this.complaint,
    );
    this.refresh();
  }

  focus(): void {
    this.element.querySelector<HTMLElement>(".pack [tabindex='0']")?.focus({ preventScroll: true });
    this.element.scrollIntoView({ block: "nearest" });
  }

  remove(at: number): void {
    this.put(this.spot.cards.toSpliced(at, 1));
  }

  private get spot(): Spot {
    return spotsOf(this.drawing.kit, this.cards).find(({ id }) => id === this.id) as Spot;
  }

  private buildFields(build: Build): Child {
    this.value.onchange = () => {
      build.value = Math.min(999, Math.max(1, Math.round(Number(this.value.value)) || 1));
      this.put(this.spot.cards);
    };
    const seats = this.cards.hands.map((_, seat) => {
      const onchange = () => {
        build.bound = build.bound.includes(seat)
          ? build.bound.filter((each) => each !== seat)
          : [...build.bound, seat];
        this.put(this.spot.cards);
      };
      return el(
        "label",
        {},
        el("input", { type: "checkbox", checked: build.bound.includes(seat), onchange }),
        ` binds seat ${seat}`,
      );
    });
    return el("div", { class: "row" }, el("label", {}, "Value ", this.value), ...seats);
  }

  private pack(): HTMLElement {
    const { kit } = this.drawing;
    const pack = Object.keys(this.copies).filter((card) => this.copies[card]);
    const suits = [...new Set(pack.map((card) => kit.cards[card]?.suit))];
    const bySuit = suits.map((suit) => pack.filter((card) => kit.cards[card]?.suit === suit));
    const sizes = bySuit.filter((_, at) => suits[at]).map((row) => row.length);
    const isEven = suits.length <= MOST_SUITS && Math.max(...sizes) - Math.min(...sizes) <= 1;
    const rows = isEven ? bySuit : [pack];
    const button = (card: string) => {
      const made = el(
        "button",
        { class: "card-button", tabindex: this.buttons.size ? -1 : 0 },
        this.drawing.card(card),
      );
      made.onclick = () => this.tap(card);
      made.onfocus = () => this.buttons.forEach((each) => (each.tabIndex = each === made ? 0 : -1));
      this.buttons.set(card, made);
      return made;
    };
    const drawn = rows.map((row) => el("div", {}, ...row.map(button)));
    return el(
      "div",
      {
        class: "pack",
        role: "toolbar",
        "aria-label": "Cards",
        onkeydown: (event) => this.steer(event),
      },
      ...drawn,
    );
  }

  private steer(event: KeyboardEvent): void {
    const all = [...this.buttons.values()];
    const at = all.indexOf(event.target as HTMLButtonElement);
    const [from, boxes] = [
      all[at]?.getBoundingClientRect(),
      all.map((each) => each.getBoundingClientRect()),
    ];
    if (!from) return;
    const nearest = (way: number) => {
      const distances = boxes.map(({ x, y }) =>
        (y - from.y) * way > 9 ? 99 * Math.abs(y - from.y) + Math.abs(x - from.x) : Infinity,
      );
      return Math.min(...distances) < Infinity ? distances.indexOf(Math.min(...distances)) : at;
    };
    const ways = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: nearest(-1),
      ArrowDown: nearest(1),
      Home: 0,
      End: all.length - 1,
    };
    if (!Object.hasOwn(ways, event.key)) return;
    event.preventDefault();
    all[ways[event.key as keyof typeof ways]]?.focus();
  }

  /** Adds a copy, until this spot has them all; and then takes them away. */
  private tap(card: string): void {
    const { cards } = this.spot;
    const hasAll = cards.filter((each) => each === card).length >= (this.copies[card] ?? 0);
    if (hasAll) this.put(cards.filter((each) => each !== card));
    else this.put(this.id === "turned" ? [card] : [...cards, card]);
  }

  private type(): boolean {
    const words = wordsOf(this.typed.value.replaceAll(",", " ")).filter((word) => word !== "-");
    const known = new Map([...this.buttons.keys()].map((card) => [card.toUpperCase(), card]));
    const cards = words.map(
      (word) =>
        known.get(word.toUpperCase()) ?? known.get(word.toUpperCase().replace(/^10/, "T")) ?? "",
    );
    const surplus = cards.find(
      (card) => cards.filter((each) => each === card).length > (this.copies[card] ?? 0),
    );
    if (surplus === undefined) {
      if (cards.join() !== this.spot.cards.join()) this.put(cards);
      else this.refresh();
      return true;
    }
    const unknown = words[cards.indexOf("")];
    this.complaint.textContent = unknown
      ? `“${unknown}” is not a card of this pack.`
      : `The pack has only ${this.copies[surplus]} of ${surplus}.`;
    return (this.complaint.hidden = false);
  }

  /** A card of which no copy is left comes from wherever else it lies. */
  private put(cards: string[]): void {
    const { kit } = this.drawing;
    const { build, cards: before } = this.spot;
    const total = (laid: string[]) =>
      Math.max(
        1,
        laid.reduce((sum, card) => sum + (kit.values[card] ?? 0), 0),
      );
    if (build?.value === total(before)) build.value = total(cards);
    this.spot.put(cards);
    const left = new Map(Object.entries(this.copies));
    const fits = (card: string) =>
      left.set(card, (left.get(card) ?? 0) - 1) && (left.get(card) ?? 0) >= 0;
    cards.forEach(fits);
    for (const other of spotsOf(kit, this.cards)) {
      const kept = other.id === this.id ? cards : other.cards.filter(fits);
      if (kept.length < other.cards.length) other.put(kept);
    }
    this.refresh();
    this.changed();
  }

  private refresh(): void {
    const { title, cards, build } = this.spot;
    const laid = spotsOf(this.drawing.kit, this.cards).flatMap((spot) => spot.cards);
    fill(this.heading, title, el("span", { class: "faint" }, " · tap cards to add or remove"));
    for (const [card, button] of this.buttons) {
      button.ariaPressed = String(cards.includes(card));
      const isSpent = laid.filter((each) => each === card).length >= (this.copies[card] ?? 0);
      button.classList.toggle("elsewhere", isSpent && !cards.includes(card));
    }
    this.typed.value = cards.join(" ");
    this.typed.placeholder = [...this.buttons.keys()]
      .filter((_, at) => at % 13 === 6)
      .slice(0, 2)
      .join(" ");
    this.value.value = String(build?.value);
    this.complaint.hidden = true;
  }
}

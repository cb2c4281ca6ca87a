// Shows a move's events one rule at a time: cards fly, and points are announced.
import { all, make } from "./dom.js";
import { UNSEEN, after, byRule, spotKey } from "./views.js";
import { signed } from "./words.js";

/** @import { Felt, Picture } from "./felt.js" */
/** @import { GameEvent, Score, Spot, Transfer, Turn } from "./types.js" */

const [FLIGHT, LOOK, READ] = [380, 600, 900]; // in milliseconds, at the usual pace
const EASING = "cubic-bezier(.3, .7, .3, 1)";

export class Motion {
  /** How many times longer than usual everything takes. */
  pace = 1;
  layer = make("div", { class: "air", "aria-hidden": "true" });

  /** @param {Felt} felt */
  constructor(felt) {
    this.felt = felt;
  }

  get #isStill() {
    return document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** @type {(signal: AbortSignal, time: number) => Promise<void>} */
  pause = async (signal, time) => {
    await new Promise((wake) => setTimeout(wake, time * this.pace));
    signal.throwIfAborted();
  };

  clear() {
    this.layer.replaceChildren();
  }

  /**
   * The cards of a new deal come from the stock.
   * @type {(signal: AbortSignal, scores: Score[]) => Promise<void>}
   */
  deal = async (signal, scores) => {
    if (!this.#isStill) {
      const from = this.#box(this.#find({ place: "stock", seat: null }, null));
      const cards = this.#everyCard().filter((card) => spotOf(card) !== "stock/");
      cards.forEach((card, at) => this.#slide(card, from, (at * LOOK) / cards.length));
      await this.pause(signal, FLIGHT + LOOK);
    }
    await this.#announceScores(signal, scores);
  };

  /** @type {(signal: AbortSignal, turn: Turn) => Promise<void>} */
  show = async (signal, { seat, move, events }) => {
    if (!this.pace) return;
    const { words, view } = /** @type {Picture} */ (this.felt.picture);
    if (move.call) {
      const call = move.call === UNSEEN ? "…" : words.label(move);
      await this.#announce(signal, words.name(seat), call, seat === view.seat ? FLIGHT : READ);
    }
    for (const run of byRule(events)) {
      await this.#carryOut(signal, run);
      await this.#announceScores(signal, run);
    }
  };

  /** @type {(signal: AbortSignal, events: GameEvent[]) => Promise<void>} */
  #announceScores = async (signal, events) => {
    const { words } = /** @type {Picture} */ (this.felt.picture);
    for (const { side, points, rule } of events.filter((event) => event.kind === "score")) {
      await this.#announce(signal, words.side(side), `${signed(points)} ${rule}`, READ);
    }
  };

  /** @type {(signal: AbortSignal, run: GameEvent[]) => Promise<void>} */
  #carryOut = async (signal, run) => {
    const picture = /** @type {Picture} */ (this.felt.picture);
    const transfers = run.filter((event) => event.kind === "move");
    /** @type {Set<HTMLElement>} */
    const used = new Set();
    const flights = transfers.flatMap((transfer) =>
      transfer.cards.map((card) => {
        const element = this.#find(transfer.from, card, used);
        return { transfer, card, element, from: this.#box(element) };
      }),
    );
    await this.#meet(signal, flights);
    const lying = new Map(this.#everyCard().map((card) => [identity(card), this.#box(card)]));
    this.clear();
    this.felt.draw({ ...picture, view: after(picture.view, run), picking: null });
    if (!flights.length) return;
    if (!this.#isStill) {
      used.clear();
      flights.forEach(({ transfer, card, from }, at) => {
        const target = this.#find(transfer.to, card, used);
        const delay = (at * Math.min(FLIGHT, 45 * flights.length)) / flights.length;
        if (target?.dataset.card === card) this.#slide(target, from, delay);
        else this.#slide(this.#ghost(card, this.#box(target)), from, delay);
      });
      for (const card of this.#everyCard()) {
        const was = lying.get(identity(card));
        if (was && !used.has(card) && card.dataset.card !== UNSEEN) this.#slide(card, was, 0);
      }
    }
    const isTurned = transfers.some(({ to }) => to.place === "turned");
    await this.pause(
      signal,
      FLIGHT + Math.min(FLIGHT, 45 * flights.length) + (isTurned ? FLIGHT : 0),
    );
    this.clear();
  };

  /**
   * A card that captures is first laid on what it takes, for all to see.
   * @param {AbortSignal} signal
   * @param {{ transfer: Transfer, card: string, element?: HTMLElement, from: DOMRect }[]} flights
   */
  async #meet(signal, flights) {
    const taking = flights.filter(({ transfer }) => transfer.to.place === "piles");
    const played = taking.filter(({ transfer }) =>
      /^(hands|turned|stock)$/.test(transfer.from.place),
    );
    const taken = taking.filter((flight) => !played.includes(flight));
    if (!played.length || !taken.length) return;
    for (const { element } of taken) element?.classList.add("caught");
    const { x, y } = taken[0].from;
    const width = this.felt.cardWidth;
    const height = width / this.felt.faces.ratio;
    played.forEach((flight, at) => {
      const landing = new DOMRect(x + (0.3 + at * 0.3) * width, y + 0.3 * height, width, height);
      if (flight.element?.dataset.card) flight.element.style.visibility = "hidden";
      const ghost = this.#ghost(flight.card, landing);
      if (!this.#isStill) this.#slide(ghost, flight.from, 0);
      flight.from = landing;
    });
    await this.pause(signal, FLIGHT + LOOK);
  }

  /** @type {(signal: AbortSignal, who: string, what: string, time: number) => Promise<void>} */
  #announce = async (signal, who, what, time) => {
    this.layer.append(make("p", { class: "announcement" }, make("small", {}, who), what));
    await this.pause(signal, time);
    this.clear();
  };

  #everyCard() {
    const { others, middle, own } = this.felt;
    return [others, middle, own].flatMap((part) => all(part, ".card"));
  }

  /**
   * A card in a place that is not among those used; or failing that a back, or the place itself.
   * @type {(spot: Spot, card: string | null, used?: Set<HTMLElement>) => HTMLElement | undefined}
   */
  #find = (spot, card, used = new Set()) => {
    const { others, middle, own } = this.felt;
    const isThere = (/** @type {HTMLElement} */ element) => spotOf(element) === spotKey(spot);
    const there = card ? this.#everyCard().filter((each) => isThere(each) && !used.has(each)) : [];
    const loose = there.filter((each) => !each.matches(".heap > .card"));
    const found = [card, UNSEEN].flatMap(
      (text) => loose.findLast((each) => each.dataset.card === text) ?? [],
    );
    if (found.length) used.add(found[0]);
    return (
      found[0] ?? [others, middle, own].flatMap((part) => all(part, "[data-spot]")).find(isThere)
    );
  };

  /** Where an element is, as a card's shape, measured from the layer's corner. */
  #box(/** @type {HTMLElement | undefined} */ element) {
    const origin = this.layer.getBoundingClientRect();
    const box = (element ?? this.felt.middle).getBoundingClientRect();
    const { ratio } = this.felt.faces;
    const width = element?.matches(".card, .heap") ? box.width : Math.min(box.height * ratio, 44);
    const [x, y] = [box.x + (box.width - width) / 2, box.y + (box.height - width / ratio) / 2];
    return new DOMRect(x - origin.x, y - origin.y, width, width / ratio);
  }

  /** @type {(card: string, at: DOMRect) => HTMLElement} */
  #ghost = (card, { x, y, width }) => {
    const ghost = this.felt.card(card);
    Object.assign(ghost.style, { left: `${x}px`, top: `${y}px`, width: `${width}px` });
    return this.layer.appendChild(ghost);
  };

  /** Brings a card to where it lies. @type {(card: HTMLElement, from: DOMRect, delay: number) => void} */
  #slide = (card, from, delay) => {
    const to = this.#box(card);
    const [across, down] = [from.x - to.x, from.y - to.y];
    if (!to.width || Math.abs(across) + Math.abs(down) < 2) return;
    const start = `translate(${across}px, ${down}px) scale(${from.width / to.width})`;
    const timing = { duration: FLIGHT * this.pace, delay: delay * this.pace, easing: EASING };
    card.animate({ transform: [start, "none"] }, { ...timing, fill: "backwards" });
  };
}

/** @param {HTMLElement} element */
function spotOf(element) {
  return element.closest("[data-spot]")?.getAttribute("data-spot");
}

/** @param {HTMLElement} card */
function identity(card) {
  return `${spotOf(card)} ${card.dataset.card}`;
}

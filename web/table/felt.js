// Draws a view: the seats, the middle of the table and the viewer's hand. It knows no game.
import { all, fill, make } from "./dom.js";
import { facesOf } from "./faces/faces.js";
import { notesOf, sharedNotes } from "./notes.js";
import { UNSEEN, cardsIn, spotKey, total } from "./views.js";
import { capital, counted, minus, signed } from "./words.js";

/** @import { Build, Parcel, Spot, Token, View } from "./types.js" */
/** @import { Picking } from "./picking.js" */
/** @import { Words } from "./words.js" */

/**
 * @typedef {object} Picture
 * @property {View} view
 * @property {Words} words
 * @property {number[]} earlier each team's points from earlier deals
 * @property {Picking | null} picking null unless the viewer is choosing a move
 */

const SMALLEST_CARD = 34;
const NARROWEST_GRIP = 30; // of a card in a hand, in pixels: a finger must fit

export class Felt {
  /** What can be picked, and the element of each. @type {Map<HTMLElement, Token>} */
  tokens = new Map();
  others = make("div", { class: "others" });
  middle = make("div", { class: "middle" });
  own = make("div", { class: "own" });
  /** @type {Picture | null} */
  picture = null;
  /** @type {Map<string, string>} */
  #drawn = new Map();

  /**
   * @param {Parcel} parcel
   * @param {(token: Token, event: MouseEvent) => void} pick
   * @param {(title: string, cards: string[], isStack: boolean) => void} inspect
   */
  constructor(parcel, pick, inspect) {
    this.parcel = parcel;
    this.faces = facesOf(parcel.cards);
    this.pick = pick;
    this.inspect = inspect;
    this.order = new Map(Object.keys(parcel.cards).map((text, at) => [text, at]));
  }

  get #picture() {
    return /** @type {Picture} */ (this.picture);
  }

  /** Of a card on the table, in pixels. The table is at least a card high. */
  get cardWidth() {
    const [table] = all(this.middle, ".table");
    return table ? parseFloat(getComputedStyle(table).minHeight) * this.faces.ratio : 0;
  }

  /**
   * A card that is only looked at. Its face is an image, which the browser lays out once and for all.
   * @param {string} text
   */
  card(text) {
    const src = this.#drawn.get(text) ?? asImage(this.faces.face(text));
    this.#drawn.set(text, src);
    const face = make("img", { src, alt: true, draggable: "false", decoding: "sync" });
    return make("span", { class: "card", "data-card": text }, face);
  }

  /**
   * In the pack's order, as a view has them, so that a card in flight lands where it will stay.
   * @param {string[]} cards
   */
  #sorted(cards) {
    const placeOf = (/** @type {string} */ card) => this.order.get(card) ?? this.order.size;
    return cards.toSorted((a, b) => placeOf(a) - placeOf(b));
  }

  /** @param {Picture | null} picture null clears every card away */
  draw(picture) {
    this.picture = picture;
    this.tokens.clear();
    if (!picture) return [this.others, this.middle, this.own].forEach((part) => fill(part));
    const { seat, hands } = picture.view;
    const round = hands.map((_, at) => (seat + at) % hands.length);
    fill(
      this.others,
      round.slice(1).map((other) => this.#seat(other)),
    );
    fill(this.middle, this.#side(), this.#table());
    fill(this.own, this.#hand(seat), this.#seat(seat));
    this.fit();
  }

  /** Makes the cards of the table as large as will fit, and folds a hand that is too long. */
  fit() {
    for (const hand of all(this.own, ".hand")) {
      const count = hand.children.length;
      const across = Math.max(1, Math.floor((this.own.clientWidth - 70) / NARROWEST_GRIP));
      hand.style.setProperty("--across", String(Math.ceil(count / Math.ceil(count / across)) || 1));
    }
    const { middle } = this;
    middle.style.removeProperty("--fitted");
    let width = this.cardWidth;
    while (middle.scrollHeight > middle.clientHeight + 1 && width > SMALLEST_CARD) {
      width = Math.max(SMALLEST_CARD, Math.floor(width * 0.9));
      middle.style.setProperty("--fitted", `${width}px`);
    }
  }

  /** @type {(token: Token, label: string, content: Node[], look?: string) => HTMLElement} */
  #token = (token, label, content, look = "") => {
    const { picking } = this.#picture;
    const [isPicked, isOpen] = [picking?.has(token), picking?.isOpen(token)];
    const isBarred =
      token.mine && picking?.playsCards && !picking.call && !picking.isPlayable(token);
    const states = Object.entries({ picked: isPicked, open: isOpen, barred: isBarred });
    const state = states.find(([, holds]) => holds)?.[0];
    const remark = isOpen ? ", can be picked next" : isBarred ? ", cannot be played" : "";
    const element = make("button", {
      type: "button",
      class: `token ${look} ${state ?? ""}`,
      "data-key": token.key,
      "aria-label": label + remark,
      "aria-pressed": String(Boolean(isPicked)),
      "aria-disabled": !picking?.wantsCards && "true",
      title: label,
      click: (event) => this.pick(token, event),
    });
    fill(element, content);
    this.tokens.set(element, token);
    return element;
  };

  /** @type {(spot: Spot, text: string, at: number) => Token} */
  #tokenOf = (spot, text, at) => {
    const { view } = this.#picture;
    const mine = spot.place === "turned" || (spot.place === "hands" && spot.seat === view.seat);
    return { key: `${spotKey(spot)}:${at}`, cards: [text], mine };
  };

  /** @type {(spot: Spot, text: string, at: number) => HTMLElement} */
  #loose = (spot, text, at) => {
    const { view, words } = this.#picture;
    const meaning = view.wild && Object.hasOwn(view.wild, text) ? view.wild[text] : null;
    const wild = typeof meaning === "string" ? words.card(meaning) : meaning;
    const label = words.aloud.card(text) + (wild === null ? "" : `, standing for ${wild}`);
    const badge = wild === null ? [] : [make("span", { class: "badge" }, `= ${wild}`)];
    return this.#token(this.#tokenOf(spot, text, at), label, [this.card(text), ...badge]);
  };

  /** @type {(spot: Spot, look: string, ...content: (Node | Node[] | false)[]) => HTMLElement} */
  #place = (spot, look, ...content) => {
    const label = capital(this.#picture.words.place(spot));
    const attributes = {
      class: look,
      role: "group",
      "aria-label": label,
      "data-spot": spotKey(spot),
    };
    return make("div", attributes, ...content);
  };

  /** Cards side by side, overlapping if need be. @type {(spot: Spot, cards: string[]) => HTMLElement[]} */
  #spread = (spot, cards) => cards.map((text, at) => this.#loose(spot, text, at));

  /**
   * A heap that shows at most its top card, and opens out while cards are picked from within it.
   * @type {(spot: Spot, cards: string[], top: "up" | "down", caption?: string) => HTMLElement}
   */
  #heap = (spot, cards, top, caption) => {
    const { picking, words } = this.#picture;
    const covered = cards.map((text, at) => this.#tokenOf(spot, text, at));
    const uppermost = top === "up" ? covered.pop() : undefined;
    const canDig = picking?.isCrowded && !(uppermost && picking.isOpen(uppermost));
    const isWanted = (/** @type {Token} */ token) =>
      picking?.has(token) || (canDig && picking.isOpen(token) && token.cards[0] !== UNSEEN);
    if (!picking?.hinted && covered.some(isWanted)) {
      return this.#place(spot, "fan", this.#spread(spot, cards));
    }
    const title = capital(words.place(spot));
    const face = uppermost
      ? this.#loose(spot, uppermost.cards[0], covered.length)
      : this.card(UNSEEN);
    const count = make("button", {
      type: "button",
      class: `count ${uppermost ? "" : "whole"}`,
      "data-key": spotKey(spot),
      "aria-label": `${title}: ${counted(cards.length, "card")}`,
      click: () => this.inspect(title, cards, top === "up" || spot.place === "stock"),
    });
    fill(count, make("span", { class: "badge" }, String(cards.length)));
    const look = `heap ${cards.length > 2 ? "thick" : ""} ${cards.length ? "" : "empty"}`;
    const heap = this.#place(spot, look, cards.length > 0 && [face, count]);
    return caption ? captioned(caption, heap) : heap;
  };

  /** The stock, the card turned up, and the places that all share. */
  #side() {
    const { view, words } = this.#picture;
    /** @type {(place: string) => Spot} */
    const shared = (place) => ({ place, seat: null });
    const stock = cardsIn(view.stock);
    const shown = stock.filter((card) => card !== UNSEEN);
    const known = make("div", {
      class: "fan",
      role: "img",
      "aria-label": words.aloud.cards(shown),
    });
    fill(
      known,
      shown.slice(0, 4).map((card) => this.card(card)),
    );
    const turned = this.#spread(shared("turned"), cardsIn(view.turned));
    const aside = cardsIn(view.aside);
    return make(
      "div",
      { class: "beside" },
      stock.length > 0 && this.#heap(shared("stock"), stock, "down", "Stock"),
      shown.length > 0 && captioned("In the stock", known),
      "turned" in view && captioned("Turned", this.#place(shared("turned"), "heap empty", turned)),
      aside.length > 0 && this.#heap(shared("aside"), aside, "up", "Aside"),
      this.#places(null),
    );
  }

  /** The rulebook's own places that are this seat's or its side's, or for null everyone's. */
  #places(/** @type {number | null} */ seat) {
    const { view, words } = this.#picture;
    return this.parcel.layout.places.flatMap(({ name, owner, stacked }) => {
      if ((owner === null) !== (seat === null)) return [];
      const holder = seat !== null && owner === "side" ? words.seating[seat] : seat;
      if (owner === "side" && words.seating.indexOf(Number(holder)) !== seat) return [];
      const entry = view.places?.[name];
      const cards = cardsIn(holder === null ? entry : entry?.[holder]);
      const spot = { place: name, seat: holder };
      if (stacked || !cards.length) return this.#heap(spot, cards, "up", capital(name));
      return captioned(capital(name), this.#place(spot, "fan", this.#spread(spot, cards)));
    });
  }

  #table() {
    const { view, words } = this.#picture;
    const [spot, cards] = [{ place: "table", seat: null }, cardsIn(view.table)];
    const builds = view.builds.map((build, at) => this.#build(build, at));
    const table = this.parcel.layout.tableIsStack
      ? make("div", { class: "table" }, this.#heap(spot, cards, "up"), builds)
      : this.#place(spot, "table", this.#spread(spot, this.#sorted(cards)), builds);
    return make("div", { class: "centre" }, table, notes(sharedNotes(view, words)));
  }

  /** @type {(build: Build, at: number) => HTMLElement} */
  #build = ({ cards: text, value, bound, single }, at) => {
    const { words } = this.#picture;
    const cards = cardsIn(text);
    const owners = bound.map((seat) => words.name(seat)).join(" & ");
    const what = `${single ? "Build" : "Multiple build"} of ${value}${owners && `, binding ${owners}`}`;
    const badge = make("span", { class: "badge" }, `${value}${single ? "" : "s"}`);
    if (owners) badge.append(make("small", {}, owners));
    const content = [...cards.map((card) => this.card(card)), badge];
    const token = { key: `builds/:${at}`, cards, mine: false };
    const element = this.#token(token, `${what}: ${words.aloud.cards(cards)}`, content, "build");
    element.dataset.spot = "builds/";
    return element;
  };

  /** @param {number} seat */
  #hand(seat) {
    const { view, words } = this.#picture;
    const [spot, cards] = [{ place: "hands", seat }, this.#sorted(cardsIn(view.hands[seat]))];
    if (seat === view.seat) return this.#place(spot, "hand", this.#spread(spot, cards));
    const shown = cards.map((text, at) =>
      text === UNSEEN ? this.card(text) : this.#loose(spot, text, at),
    );
    const fan = this.#place(
      spot,
      `fan held ${cards.every((card) => card === UNSEEN) ? "backs" : ""}`,
      shown,
    );
    fan.ariaLabel = `${capital(words.place(spot))}: ${counted(cards.length, "card")}`;
    return fan;
  }

  /** @param {number} seat */
  #pile(seat) {
    const { view, words, picking } = this.#picture;
    const { pilesAreStacks, pilesLaidOut } = this.parcel.layout;
    const [spot, cards] = [{ place: "piles", seat }, cardsIn(view.piles[seat])];
    const isWanted = cards.some((text, at) => {
      const token = this.#tokenOf(spot, text, at);
      return picking?.has(token) || picking?.isOpen(token);
    });
    if (pilesAreStacks || !pilesLaidOut || !cards.length || isWanted) {
      return this.#heap(spot, cards, pilesAreStacks ? "up" : "down");
    }
    const title = capital(words.place(spot));
    const suits = this.bySuit(cards).map((suit) =>
      make(
        "span",
        { class: "fan" },
        suit.map((card) => this.card(card)),
      ),
    );
    const attributes = {
      type: "button",
      class: "laid-out",
      "data-spot": spotKey(spot),
      "data-key": spotKey(spot),
      "aria-label": `${title}: ${counted(cards.length, "card")}`,
      click: () => this.inspect(title, cards, false),
    };
    return make("button", attributes, suits);
  }

  /** The rarest suit of the pack comes first. @param {string[]} cards */
  bySuit(cards) {
    const pack = this.parcel.cards;
    /** @type {Map<string | null | undefined, string[]>} */
    const suits = new Map(Object.values(pack).map(({ suit }) => [suit, []]));
    const size = (/** @type {unknown} */ suit) =>
      Object.values(pack).filter((card) => card.suit === suit).length || Infinity;
    for (const card of this.#sorted(cards)) {
      const suit = this.order.has(card) ? pack[card].suit : undefined;
      suits.set(suit, [...(suits.get(suit) ?? []), card]);
    }
    const held = [...suits].filter(([, some]) => some.length);
    return held.sort(([a], [b]) => size(a) - size(b)).map(([, some]) => some);
  }

  /** @param {number} seat */
  #seat(seat) {
    const { view, words, earlier } = this.#picture;
    const side = words.seating[seat];
    const [before, now] = [earlier[words.team(side)], total(view.points[side])];
    const isDealer = seat === (this.parcel.layout.leaderDeals ? 0 : view.hands.length - 1);
    const isPartner = seat !== view.seat && side === words.seating[view.seat];
    const score = make("span", { class: "score", "data-side": side }, minus(before + now));
    score.append(make("span", { class: "unseen" }, " points"));
    if (before && now) score.title = `${before} before this deal, and ${signed(now)} in it`;
    const plate = make(
      "div",
      { class: "plate" },
      make("b", {}, words.name(seat)),
      score,
      isDealer && make("span", { class: "tag" }, "dealer"),
      isPartner && make("span", { class: "tag" }, "partner"),
    );
    const look = `seat ${seat === view.turn && !view.over ? "to-move" : ""}`;
    return make(
      "section",
      { class: look, "aria-label": words.name(seat) },
      plate,
      seat !== view.seat && this.#hand(seat),
      this.#pile(seat),
      this.#places(seat),
      notes(notesOf(seat, view, words)),
    );
  }
}

/** @param {SVGSVGElement} face */
function asImage(face) {
  return `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(face))}`;
}

/** @type {(caption: string, place: HTMLElement) => HTMLElement} */
function captioned(caption, place) {
  return make(
    "div",
    { class: "captioned" },
    place,
    make("small", { "aria-hidden": "true" }, caption),
  );
}

/** @param {string[]} lines */
function notes(lines) {
  return (
    lines.length > 0 &&
    make(
      "ul",
      { class: "notes" },
      lines.map((line) => make("li", {}, line)),
    )
  );
}

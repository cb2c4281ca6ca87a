/** @import { Move, Token } from "./types.js" */

/** Beyond so many ways to finish a move, they are not listed: the cards are picked one by one. */
const MOST_LISTED = 4;
const KINDS = ["capture", "build", "call", "trail"];

/** @type {(tokens: Token[]) => string[]} */
const cardsOf = (tokens) => tokens.flatMap((token) => token.cards);

/** @type {(cards: string[], card: string) => number} */
const countOf = (cards, card) => cards.filter((each) => each === card).length;

/** @type {(some: string[], all: string[]) => boolean} */
const isAmong = (some, all) => some.every((card) => countOf(some, card) <= countOf(all, card));

/** A move in the making: the cards picked so far, and the moves on offer that they could become. */
export class Picking {
  /** @type {Token[]} */
  played = [];
  /** @type {Token[]} */
  taken = [];
  /** The call whose cards are being picked. @type {string | null} */
  call = null;
  /** A move to offer whatever else is listed. @type {Move | null} */
  hinted = null;
  /** @type {Move[]} */
  #fitting = [];
  /** The most copies of each card that a fitting move plays, and takes. */
  #reach = { cards: new Map(), taken: new Map() };
  /** @type {Token | null} */
  turned;

  /**
   * @param {Move[] | null} offers null if they are too many to list
   * @param {Token | null} turned the card that must be played, if there is one
   */
  constructor(offers, turned) {
    this.isUnlisted = offers === null;
    this.offers = offers ?? [];
    this.playsCards = this.isUnlisted || this.offers.some((move) => !move.call);
    this.turned = this.playsCards ? turned : null;
    this.clear();
  }

  /** Whether a tap on a card means anything just now. */
  get wantsCards() {
    return this.playsCards || this.call !== null;
  }

  get isBegun() {
    return this.call !== null || this.played.length + this.taken.length > 0;
  }

  /** Whether there are too many ways to go on for each to have a button. */
  get isCrowded() {
    return this.isUnlisted || this.#fitting.length - this.exact().length > MOST_LISTED;
  }

  clear() {
    const naming = this.playsCards ? [] : this.offers.map((move) => move.taken.length && move.call);
    this.begin(naming[0] && naming.every((call) => call === naming[0]) ? naming[0] : null);
  }

  /** @param {string | null} call */
  begin(call) {
    this.call = call;
    this.played = this.turned && !call ? [this.turned] : [];
    this.taken = [];
    this.#refit();
  }

  /** @param {Token} token */
  toggle(token) {
    /** @param {Token[]} tokens */
    const others = (tokens) => tokens.filter(({ key }) => key !== token.key);
    if (!token.mine || this.call) {
      this.taken = this.has(token) ? others(this.taken) : [...this.taken, token];
    } else if (this.has(token)) {
      if (token.key !== this.turned?.key) this.played = others(this.played);
      this.taken = [];
    } else if (!this.played.length || this.#canAdd(token, this.played, "cards")) {
      this.played = [...this.played, token];
    } else {
      [this.played, this.taken] = [[token], []];
    }
    this.#refit();
  }

  /**
   * Picks a move's cards, as far as they lie in sight.
   * @param {Move} move
   * @param {Token[]} tokens
   */
  suggest(move, tokens) {
    this.begin(move.taken.length ? move.call : null);
    this.played = tokensFor(
      move.cards,
      tokens.filter(({ mine }) => mine),
    );
    this.taken = tokensFor(
      move.taken,
      tokens.filter(({ mine }) => move.call || !mine),
    );
    this.#refit();
    this.hinted = move;
  }

  /** @param {Token} token */
  has({ key }) {
    return [...this.played, ...this.taken].some((token) => token.key === key);
  }

  /** Whether picking this too would still lead to a move. @param {Token} token */
  isOpen(token) {
    if (!this.isBegun || this.has(token)) return false;
    if (token.mine && !this.call) return this.#canAdd(token, this.played, "cards");
    return this.#canAdd(token, this.taken, "taken");
  }

  /** Whether any move plays this card. @param {Token} token */
  isPlayable({ cards: [card] }) {
    return this.isUnlisted || this.offers.some((move) => move.cards.includes(card));
  }

  /** The moves of just the cards picked. */
  exact() {
    const size = cardsOf(this.played).length + cardsOf(this.taken).length;
    return this.#fitting.filter(({ cards, taken }) => cards.length + taken.length === size);
  }

  /** The moves to give a button, likeliest first. */
  listed() {
    const exact = this.exact();
    const isReady = this.played.length || this.call;
    const fuller = isReady ? this.#fitting.filter((move) => !exact.includes(move)) : [];
    /** @type {(a: Move, b: Move) => number} */
    const likelier = (a, b) =>
      KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) || b.taken.length - a.taken.length;
    fuller.sort(likelier);
    const more = this.isCrowded
      ? fuller.slice(0, 1).filter(({ kind }) => kind === "capture")
      : fuller;
    const moves = this.taken.length ? [...exact, ...more] : [...exact, ...more].sort(likelier);
    const { hinted } = this;
    return hinted ? [hinted, ...moves.filter(({ text }) => text !== hinted.text)] : moves;
  }

  /**
   * The unlisted moves to which no tap would lead, as one that names a card out of sight.
   * @param {Token[]} tokens all that can be tapped
   */
  stranded(tokens) {
    if (!this.isCrowded || !(this.played.length || this.call)) return [];
    const [open, listed] = [tokens.filter((token) => this.isOpen(token)), this.listed()];
    /** @type {(token: Token, move: Move) => boolean} */
    const leadsTo = (token, move) =>
      token.mine && !this.call
        ? isAmong(cardsOf([...this.played, token]), move.cards)
        : isAmong(cardsOf([...this.taken, token]), move.taken);
    return this.#fitting.filter(
      (move) => !open.some((token) => leadsTo(token, move)) && !listed.includes(move),
    );
  }

  /**
   * The text of the move of the cards picked, legal or not.
   * @param {number | null} value of the build, if it is one
   */
  tried(value = null) {
    const [played, taken] = [cardsOf(this.played).join(" "), cardsOf(this.taken).join(" ")];
    if (this.call) return ["call", this.call, value, taken].filter(Boolean).join(" ");
    if (value) return `${played} builds ${value}${taken && ` on ${taken}`}`;
    return taken ? `${played} takes ${taken}` : played;
  }

  /** @type {(token: Token, picked: Token[], part: "cards" | "taken") => boolean} */
  #canAdd = (token, picked, part) => {
    const cards = cardsOf([...picked, token]);
    return token.cards.every((card) => countOf(cards, card) <= (this.#reach[part].get(card) ?? 0));
  };

  #refit() {
    const [played, taken] = [cardsOf(this.played), cardsOf(this.taken)];
    this.hinted = null;
    this.#fitting = this.offers.filter(
      (move) =>
        move.call === this.call && isAmong(played, move.cards) && isAmong(taken, move.taken),
    );
    for (const part of /** @type {const} */ (["cards", "taken"])) {
      const most = (this.#reach[part] = new Map());
      for (const { [part]: cards } of this.#fitting) {
        for (const card of cards)
          most.set(card, Math.max(most.get(card) ?? 0, countOf(cards, card)));
      }
    }
  }
}

/**
 * Those of the tokens that hold these cards, builds before loose cards as the rules have it.
 * @type {(cards: string[], tokens: Token[]) => Token[]}
 */
export function tokensFor(cards, tokens) {
  /** @type {Token[]} */
  const found = [];
  for (const token of tokens.toSorted((a, b) => b.cards.length - a.cards.length)) {
    if (isAmong(cardsOf([...found, token]), cards)) found.push(token);
  }
  return found;
}

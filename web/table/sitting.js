// A match at the table: whose turn it is, who is looking, and what happens next.
import { choicesFor, instruction } from "./choices.js";
import { button, make } from "./dom.js";
import { Picking, tokensFor } from "./picking.js";
import { named } from "./seating.js";
import { scoreSheet, setsSheet } from "./sheets.js";
import { cardsIn, scoresIn } from "./views.js";
import { Words, reasonIn } from "./words.js";

/** @import { Line } from "./asking.js" */
/** @import { Felt } from "./felt.js" */
/** @import { Motion } from "./motion.js" */
/** @import { Room } from "./room.js" */
/** @import { Kept } from "./shelf.js" */
/** @import { Move, Parcel, Standing, Token, View } from "./types.js" */

/**
 * @typedef {object} House what every match at one table shares
 * @property {Parcel} parcel
 * @property {Room} room
 * @property {Felt} felt
 * @property {Motion} motion
 * @property {Line} referee
 * @property {Line} thinker
 * @property {(kept: Kept) => void} keep
 * @property {() => void} newMatch
 */

const ADVISER = "expert:200000";
const BOT_PAUSE = 450;

export class Sitting {
  /** The player whose cards are on show; null while the device changes hands. @type {number | null} */
  viewer = null;
  /** @type {Standing | null} */
  standing = null;
  /** @type {Picking | null} */
  picking = null;
  #running = new AbortController();

  /**
   * @param {House} house
   * @param {Kept} kept
   */
  constructor(house, kept) {
    this.house = house;
    this.kept = kept;
    this.log = kept.log;
    this.chairs = named(kept.chairs);
    this.people = [...this.chairs.keys()].filter((player) => !this.chairs[player].bot);
  }

  get words() {
    const seats = this.standing?.deals.at(-1)?.seats ?? [...this.chairs.keys()];
    return new Words(this.house.parcel, this.chairs, seats);
  }

  get #play() {
    return this.log.deals[this.log.deals.length - 1].play;
  }

  /** Where the last move of a person stands in this deal, or -1. */
  get #lastOwnMove() {
    return this.standing?.movers.findLastIndex((player) => this.people.includes(player)) ?? -1;
  }

  /** Drops whatever was being thought about or shown. */
  stop() {
    this.#running.abort();
    this.#running = new AbortController();
    this.picking = null;
    this.house.motion.clear();
  }

  resume() {
    this.#run((signal) => this.#goOn(signal));
  }

  deal() {
    this.#run(async (signal) => {
      const deck = await this.house.referee.ask(signal, "shuffle", this.log);
      this.log.deals.push({ deck, play: [] });
      this.house.keep(this.kept);
      this.viewer = this.standing = null;
      await this.#goOn(signal, true);
    });
  }

  undo() {
    const at = this.#lastOwnMove;
    if (at < 0 || !this.standing) return;
    this.#play.length = this.standing.movers.length = at;
    this.house.keep(this.kept);
    this.house.room.say(["The move is taken back."]);
    this.resume();
  }

  /**
   * Picking the last card of a capture makes it, if those cards could mean nothing else.
   * @type {(token: Token, event: MouseEvent) => void}
   */
  pick(token, event) {
    if (!this.picking?.wantsCards) return;
    this.picking.toggle(token);
    const isByKey = event.detail === 0;
    const [move, ...rivals] = this.picking.listed();
    const isLast = ![...this.house.felt.tokens.values()].some((each) => this.picking?.isOpen(each));
    const isSettled = isLast && !rivals.length && move?.kind === "capture";
    if (isSettled && !token.mine && this.picking.has(token) && !this.picking.isCrowded) {
      return this.#choose(move.text);
    }
    this.#offer(isByKey && !this.picking.isCrowded && Boolean(move));
  }

  unpick() {
    this.picking?.clear();
    this.#offer();
  }

  hint() {
    const { picking } = this;
    const { room, felt, thinker } = this.house;
    if (!picking) return;
    room.ask("Thinking…");
    thinker.ask(this.#running.signal, "think", this.log, ADVISER).then(
      (move) => {
        picking.suggest(move, [...felt.tokens.values()]);
        this.#offer(true, "A strong player might do this.");
      },
      (error) => picking === this.picking && this.#offer(false, `No hint: ${error.message}.`),
    );
  }

  showScore() {
    const { standing, words } = this;
    if (!standing) return;
    const isOver = standing.mover === null;
    const title = isOver ? this.#result(standing) : "Score";
    this.house.room.open(
      title,
      [...scoreSheet(standing, words), ...setsSheet(this.house.felt)],
      isOver ? [this.#onward(standing)] : [],
    );
  }

  /** Starts on something new. If the rules break down, says so. */
  async #run(/** @type {(signal: AbortSignal) => Promise<void>} */ task) {
    this.stop();
    const { signal } = this.#running;
    const { room, newMatch } = this.house;
    room.close();
    room.enable({ Hint: false });
    room.ask("");
    room.isBusy = true;
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      const again = button("Try again", () =>
        this.log.deals.length ? this.resume() : this.deal(),
      );
      const news = `Play cannot go on: ${error instanceof Error ? error.message : error}.`;
      room.redraw(() => room.ask(news, [again, button("New match", newMatch)], "refusal"));
    }
    if (!signal.aborted) room.isBusy = false;
  }

  /** Lets the bots play until a person is needed. */
  async #goOn(/** @type {AbortSignal} */ signal, isFresh = false) {
    const { room, felt, motion, referee, thinker } = this.house;
    for (; ; isFresh = false) {
      const standing = (this.standing = await referee.ask(signal, "standing", this.log));
      const { words } = this;
      const { mover, earlier } = standing;
      room.subtitle = `Deal ${standing.deals.length}`;
      room.enable({ Undo: this.#lastOwnMove >= 0 });
      const viewer = this.#wanted(mover);
      if (viewer !== this.viewer && this.people.length > 1) return this.#curtain(viewer, isFresh);
      this.viewer = viewer;
      const { view, offers, lately } = await referee.ask(signal, "scene", this.log, viewer);
      const news = lately.filter(({ seat }) => seat !== view.seat);
      room.lately = news.map((turn) => words.move(turn)).join(" ");
      if (!felt.picture && news.length) room.say(news.map((turn) => words.aloud.move(turn)));
      room.redraw(() => felt.draw({ view, words, earlier, picking: null }));
      if (isFresh) await this.#showDealing(signal, view);
      if (mover === null) {
        room.ask(`${this.#result(standing)}.`, [this.#onward(standing)]);
        return room.isCovered ? undefined : this.showScore();
      }
      const { bot, name } = this.chairs[mover];
      if (!bot) {
        const turned = cardsIn(view.turned).length
          ? [...felt.tokens.values()].find(isTurned)
          : null;
        this.picking = new Picking(offers, turned ?? null);
        room.enable({ Hint: true });
        return this.#offer();
      }
      room.ask(`${name} is thinking…`);
      const thinking = thinker.ask(signal, "think", this.log, bot);
      const [move] = await Promise.all([thinking, motion.pause(signal, BOT_PAUSE)]);
      const refusal = await this.#attempt(signal, move.text);
      if (refusal) throw new Error(`${name}’s move was refused`);
    }
  }

  /** The cards go round, and any points that they make at once are told. */
  async #showDealing(/** @type {AbortSignal} */ signal, /** @type {View} */ view) {
    const { room, motion } = this.house;
    const scores = scoresIn(view);
    room.say(["Cards are dealt.", ...scores.map((score) => this.words.score(score))]);
    await motion.deal(signal, scores);
  }

  /** Makes a move and shows it, or gives the reason why not. */
  async #attempt(/** @type {AbortSignal} */ signal, /** @type {string} */ text) {
    const { room, motion, referee, keep } = this.house;
    const turn = await referee.ask(signal, "attempt", this.log, Number(this.viewer), text);
    if ("refusal" in turn) return turn.refusal;
    const { words } = this;
    this.#play.push(text);
    this.standing?.movers.push(words.seats[turn.seat]);
    keep(this.kept);
    room.ask("");
    room.lately = words.move(turn);
    room.say([words.aloud.move(turn), ...words.aloud.sequel(turn)]);
    await motion.show(signal, turn);
    return null;
  }

  /** @param {string} text */
  #choose(text) {
    const { picking } = this;
    this.#run(async (signal) => {
      const refusal = await this.#attempt(signal, text);
      if (!refusal) return this.#goOn(signal);
      this.picking = picking;
      this.house.room.enable({ Hint: true });
      this.#offer(false, reasonIn(refusal), "refusal");
    });
  }

  /** Draws the move in the making. */
  #offer(wantsChoice = false, remark = "", look = "") {
    const { picking, words } = this;
    const { room, felt } = this.house;
    const { picture } = felt;
    if (!picking || !picture) return;
    const hands = {
      play: (/** @type {string} */ text) => this.#choose(text),
      preview: (/** @type {Move | null} */ move) => {
        const lying = [...felt.tokens.values()].filter(({ mine }) => move?.call || !mine);
        const meant = tokensFor(move?.taken ?? [], lying);
        felt.tokens.forEach((token, element) =>
          element.classList.toggle("meant", meant.includes(token)),
        );
      },
      redraw: () => this.#offer(),
    };
    room.redraw(() => {
      felt.draw({ ...picture, picking });
      const choices = choicesFor(picking, [...felt.tokens.values()], words, hands);
      room.ask(remark || instruction(picking), choices, look);
    }, wantsChoice);
  }

  /** Who should be looking: the person to move, or else whoever is, or else the next to play. */
  #wanted(/** @type {number | null} */ mover) {
    if (mover !== null && this.people.includes(mover)) return mover;
    const next = this.people.find((player) => player > (mover ?? -1));
    return this.viewer ?? next ?? this.people[0] ?? 0;
  }

  /** Clears every card away until the right person says that they have the device. */
  #curtain(/** @type {number} */ player, isFresh = false) {
    const { room, felt } = this.house;
    const { name } = this.chairs[player];
    this.viewer = null;
    felt.draw(null);
    room.forget();
    const look = () => {
      this.viewer = player;
      this.#run((signal) => this.#goOn(signal, isFresh));
    };
    const advice = make("p", {}, `The cards stay hidden until ${name} is the only one looking.`);
    room.open(`Pass to ${name}`, [advice], [button(`I am ${name}`, look, "primary")], "fixed");
  }

  /** @param {Standing} standing */
  #result({ over, winners, dealWinners }) {
    const { words } = this;
    if (over) return words.result(winners, "match");
    return words.result(
      dealWinners.map((side) => words.team(side)),
      "deal",
    );
  }

  /** @param {Standing} standing */
  #onward({ over }) {
    if (over) return button("New match", this.house.newMatch, "primary");
    return button("Next deal", () => this.deal(), "primary");
  }
}

/** @param {Token} token */
function isTurned({ key }) {
  return key.startsWith("turned/");
}

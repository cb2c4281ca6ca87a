// The way in: sets a table up in an element, and wires its tools to the match in play.
import { Line } from "./asking.js";
import { button, make } from "./dom.js";
import { Felt } from "./felt.js";
import { Motion } from "./motion.js";
import { readRecord, saveRecord } from "./records.js";
import { Room } from "./room.js";
import { seatingForm } from "./seating.js";
import { cardsSheet, historySheet, rulesSheet } from "./sheets.js";
import { Shelf } from "./shelf.js";
import { Sitting } from "./sitting.js";

/** @import { Kept } from "./shelf.js" */
/** @import { House } from "./sitting.js" */
/** @import { Parcel } from "./types.js" */

const PACES = Object.entries({ Slow: 1.6, Usual: 1, Quick: 0.45, Instant: 0 });

/** @type {(host: HTMLElement, parcel: Parcel) => { close(): void }} */
export function openTable(host, parcel) {
  return new Table(host, parcel);
}

class Table {
  /** @type {Sitting | null} */
  #sitting = null;
  #open = new AbortController();

  /**
   * @param {HTMLElement} host
   * @param {Parcel} parcel
   */
  constructor(host, parcel) {
    this.parcel = parcel;
    this.shelf = new Shelf(parcel.id);
    const felt = new Felt(
      parcel,
      (token, event) => this.#sitting?.pick(token, event),
      (title, cards, isStack) => this.#inspect(title, cards, isStack),
    );
    const motion = Object.assign(new Motion(felt), { pace: this.shelf.pace });
    const tools = {
      Hint: () => this.#sitting?.hint(),
      Undo: () => this.#sitting?.undo(),
      Score: () => this.#sitting?.showScore(),
      History: () => this.#try(this.#showHistory()),
      Rules: () => room.open(`The rules of ${parcel.title}`, rulesSheet(parcel), [], "long"),
      More: () => this.#showMenu(),
    };
    const room = new Room(parcel.title, felt, motion.layer, tools, () => this.#sitting?.unpick());
    /** @type {House} */
    this.house = {
      parcel,
      room,
      felt,
      motion,
      referee: new Line(parcel.worker, 30),
      thinker: new Line(parcel.worker, 90),
      keep: (kept) => this.#keep(kept),
      newMatch: () => this.#askWhoPlays(),
    };
    host.replaceChildren(room.root);
    this.sizes = new ResizeObserver(() => felt.fit());
    this.sizes.observe(felt.middle);
    addEventListener("storage", ({ key }) => key === this.shelf.key && this.#giveWay(), this.#open);
    this.#takeUp();
  }

  close() {
    this.#open.abort();
    this.#sitting?.stop();
    this.sizes.disconnect();
    this.house.referee.close();
    this.house.thinker.close();
    this.house.room.root.remove();
  }

  #takeUp() {
    const kept = this.shelf.load();
    if (kept) this.#sit(kept).resume();
    else this.#askWhoPlays();
  }

  /** @param {Kept} kept */
  #sit(kept) {
    this.#sitting?.stop();
    this.house.felt.draw(null);
    return (this.#sitting = new Sitting(this.house, kept));
  }

  /** @param {Kept} kept */
  #keep(kept) {
    const warning = "This browser is not keeping the match. Use More, then Save the record.";
    this.house.room.warning = this.shelf.save(kept) ? "" : warning;
  }

  /** Another tab has moved, and this one must not write its older match over that. */
  #giveWay() {
    this.#sitting?.stop();
    const here = button("Play here", () => this.#takeUp(), "primary");
    const news = make("p", {}, "This game has gone on in another tab or window.");
    this.house.room.open("Open elsewhere", [news], [here], "fixed");
  }

  /** A warning, if there is a match for another to replace. */
  get #ending() {
    const standing = this.#sitting?.standing;
    return standing && !standing.over && make("p", {}, "This ends the match in play.");
  }

  #askWhoPlays() {
    const { parcel, house } = this;
    const sitting = this.#sitting;
    const form = seatingForm(parcel, sitting?.kept.chairs ?? [], null, (chairs) =>
      this.#sit({ chairs, log: { players: chairs.length, deals: [] } }).deal(),
    );
    const rules = make("details", {}, make("summary", {}, "How to play"), rulesSheet(parcel));
    const cards = Object.keys(parcel.cards);
    const some = [0, 0.3, 0.55, 0.8, 1].map((part) => cards[Math.round(part * (cards.length - 1))]);
    const fan = make(
      "div",
      { class: "welcome" },
      some.map((card) => house.felt.card(card)),
    );
    const opening = button("Open a record…", () => this.#chooseRecord());
    const content = sitting ? [form, this.#ending] : [fan, form, rules];
    house.room.open(
      sitting ? "New match" : parcel.title,
      content,
      sitting ? [] : [opening],
      sitting ? "" : "fixed",
    );
  }

  #showMenu() {
    const { room, motion, newMatch } = this.house;
    const paces = PACES.map(([name, pace]) => {
      const change = () => (this.shelf.pace = motion.pace = pace);
      const checked = pace === motion.pace;
      return make(
        "label",
        {},
        make("input", { type: "radio", name: "pace", checked, change }),
        name,
      );
    });
    const keys =
      "By keyboard: Tab and the arrows move, Enter picks a card, and Escape puts it back.";
    room.open("More", [
      make("fieldset", { class: "options" }, make("legend", {}, "Pace"), paces),
      button("New match", newMatch, "wide"),
      button("Save the record", () => this.#try(this.#saveRecord()), "wide"),
      button("Open a record…", () => this.#chooseRecord(), "wide"),
      make("p", { class: "aside" }, keys),
    ]);
  }

  /** @type {(title: string, cards: string[], isStack: boolean) => void} */
  #inspect(title, cards, isStack) {
    const { room, felt } = this.house;
    if (this.#sitting) room.open(title, cardsSheet(cards, felt, this.#sitting.words, isStack));
  }

  async #showHistory() {
    const sitting = this.#sitting;
    if (!sitting?.standing || sitting.viewer === null) return;
    const { log, viewer, standing, words } = sitting;
    const shown = { ...log, deals: log.deals.slice(0, standing.deals.length) };
    const turns = await this.house.referee.ask(this.#open.signal, "history", shown, viewer);
    if (sitting.viewer !== viewer) return;
    this.house.room.open("History", historySheet(turns, standing, words), [], "long");
  }

  async #saveRecord() {
    if (!this.#sitting?.log.deals.length) return;
    const { log, chairs } = this.#sitting;
    const played = await this.house.referee.ask(this.#open.signal, "record", log);
    saveRecord(this.parcel, chairs, played);
  }

  #chooseRecord() {
    const input = make("input", { type: "file", accept: ".jsonl,.json" });
    input.addEventListener(
      "change",
      () => input.files?.[0] && this.#try(this.#openRecord(input.files[0])),
    );
    input.click();
  }

  /** @param {File} file */
  async #openRecord(file) {
    const { log, isForeign } = await readRecord(file, this.parcel);
    await this.house.referee.ask(this.#open.signal, "standing", log).catch((error) => {
      throw new Error(`${file.name} does not fit these rules: ${error.message}`);
    });
    const had = this.#sitting?.kept.chairs ?? [];
    const form = seatingForm(this.parcel, had, log.players, (chairs) => {
      this.#keep({ chairs, log });
      this.#sit({ chairs, log }).resume();
    });
    const doubt = "This record names other rules. Its moves fit these, but the scores may differ.";
    const content = [isForeign && make("p", {}, doubt), form, this.#ending];
    this.house.room.open("Who plays on?", content, [this.#back()], "fixed");
  }

  #back(look = "") {
    const back = () => (this.#sitting ? this.#sitting.resume() : this.#askWhoPlays());
    return button("Back", back, look);
  }

  /** @param {Promise<void>} work */
  #try(work) {
    work.catch((error) => {
      const news = make("p", {}, `${error.message}.`);
      this.house.room.open("That did not work", [news], [this.#back("primary")], "fixed");
    });
  }
}

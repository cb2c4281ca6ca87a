/** Cards, lines of an example, scores and whole positions, drawn with a game's own pack. */

import { facesOf } from "../../../../table/faces/faces.js";
import { type Child, el } from "../../dom";
import { type Kit, type Layout, type Spot, sideNames, spotsOf, wordsOf } from "./layout";

/** What a board that can be changed draws in place of the plain parts. */
export interface Handles {
  card?(spot: Spot, card: string, at: number): Child;
  /** After a spot's cards. */
  tail?(spot: Spot): Child;
  /** The spot being changed, which is drawn even if it is empty. */
  open?: string;
}

export interface Standing {
  now: Layout;
  over: boolean;
  scores: number[];
  sheet: [string, number[]][];
}

const FANNED_FROM = 9;

export class Drawing {
  private readonly faces: ReturnType<typeof facesOf>;

  constructor(readonly kit: Kit) {
    this.faces = facesOf(kit.cards);
  }

  isCard(word: string): boolean {
    return Object.hasOwn(this.kit.cards, word);
  }

  name(card: string): string {
    return this.kit.cards[card]?.name ?? card;
  }

  card(card: string, mark = ""): HTMLElement {
    const name = this.name(card);
    const drawn = el("span", {
      class: `drawn-card ${mark}`,
      role: "img",
      "aria-label": name,
      title: `${name} (${card})`,
    });
    drawn.style.aspectRatio = String(this.faces.ratio);
    drawn.append(this.faces.face(card));
    return drawn;
  }

  /** Words with their cards drawn. Given a `rival` line, the words that it lacks are marked. */
  line(text: string, rival?: string): HTMLElement {
    const tokens = (line: string) => line.match(/[^\s;,]+|[;,]/g) ?? [];
    const others = new Set(tokens(rival ?? text));
    const parts = tokens(text).flatMap((word) => {
      const mark = others.has(word) ? "" : "differs";
      if (this.isCard(word)) return [" ", this.card(word, mark)];
      return [/[;,]/.test(word) ? "" : " ", mark ? el("mark", {}, word) : word];
    });
    return el("span", { class: "drawn-line" }, ...parts);
  }

  move(text: string): HTMLElement {
    const isTrail = wordsOf(text).every((word) => this.isCard(word));
    return this.line(isTrail ? `${text} trails` : text);
  }

  moves(label: string, moves: string[]): Child {
    return (
      moves.length > 0 &&
      el("p", { class: "drawn-moves" }, label, ...moves.map((move) => this.move(move)))
    );
  }

  board({ cards, more }: Layout, handles: Handles = {}, over = false): HTMLElement {
    const spots = spotsOf(this.kit, cards).filter(({ id, minor, seat, cards }) => {
      const isIdle = minor || (seat !== undefined && over && !handles.tail);
      return cards.length || !isIdle || id === handles.open;
    });
    const drawn = spots.map((spot) => {
      const isOpen = spot.id === handles.open;
      const laid = spot.cards.map((card, at) => handles.card?.(spot, card, at) ?? this.card(card));
      const isFanned = spot.minor && !spot.build && laid.length >= FANNED_FROM && !isOpen;
      const tail = handles.tail?.(spot);
      const title = el(
        "div",
        { class: "spot-title" },
        spot.title,
        spot.note && laid.length + Number(Boolean(spot.build)) > 1 && el("span", {}, spot.note),
        !over &&
          spot.seat === cards.turn &&
          (laid.length > 0 || Boolean(cards.turned)) &&
          el("b", {}, "to play"),
      );
      return el(
        "div",
        { class: `spot ${isOpen ? "open" : ""}`, role: "group", "aria-label": spot.title },
        title,
        el(
          "div",
          { class: `spot-cards ${isFanned ? "fanned" : ""}` },
          ...laid,
          tail || (!laid.length && el("i", {}, "none")),
        ),
      );
    });
    const facts =
      more.trim() && el("p", { class: "board-facts" }, more.trim().split(/\n+/).join(" · "));
    return el("div", { class: "board" }, ...drawn, facts);
  }

  scores({ now, scores, sheet, over }: Standing): Child {
    if (!over && !sheet.length) return false;
    const row = (name: string, points: number[]) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, name),
        ...points.map((each) => el("td", {}, String(each))),
      );
    const sides = sideNames(this.kit, now.cards.hands.length).map((side) =>
      el("th", { scope: "col" }, side),
    );
    return el(
      "table",
      { class: "score-sheet" },
      el(
        "thead",
        {},
        el("tr", {}, el("th", {}, over ? "The deal is over" : "Points so far"), ...sides),
      ),
      el("tbody", {}, ...sheet.map(([rule, points]) => row(rule, points))),
      sheet.length !== 1 && el("tfoot", {}, row("In all", scores)),
    );
  }
}

let last: { kit: string; drawing: Drawing } | undefined;

/** The same one for as long as the kit is the same. */
export function drawingOf(kit: Kit): Drawing {
  const written = JSON.stringify(kit);
  if (last?.kit !== written) last = { kit: written, drawing: new Drawing(kit) };
  return last.drawing;
}

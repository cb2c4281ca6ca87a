// What is laid over the table to be read: the score, the history, the rules, a heap's cards.
import { make } from "./dom.js";
import { notesOf, wonBy } from "./notes.js";
import { total } from "./views.js";
import { Words, capital, minus } from "./words.js";

/** @import { Felt } from "./felt.js" */
/** @import { Parcel, Standing, Turn } from "./types.js" */

/** @type {(label: string, cells: (string | number)[], look?: string) => HTMLElement} */
function row(label, cells, look) {
  const numbers = cells.map((cell) => make("td", {}, minus(cell)));
  return make("tr", { class: look }, make("th", { scope: "row" }, label), numbers);
}

/** This deal by rule, and the match by deal. @type {(standing: Standing, words: Words) => Node[]} */
export function scoreSheet({ deals, mover, earlier }, { parcel, chairs }) {
  const byTeam = deals.map(({ seats, sheet }) => {
    const words = new Words(parcel, chairs, seats);
    const sides = [...sheet.keys()].sort((a, b) => words.team(a) - words.team(b));
    return sides.map((side) => sheet[side]);
  });
  const words = new Words(parcel, chairs, deals[0].seats);
  const sheets = byTeam[byTeam.length - 1].map((sheet) => new Map(Object.entries(sheet)));
  const rules = [...new Set(sheets.flatMap((sheet) => [...sheet.keys()]))];
  const sums = byTeam[byTeam.length - 1].map(total);
  const names = sheets.map((_, team) => make("th", { scope: "col" }, words.teamName(team)));
  const lines = [
    ...byTeam.slice(0, -1).map((past, at) => row(`Deal ${at + 1}`, past.map(total), "past")),
    ...rules.map((rule) =>
      row(
        capital(rule),
        sheets.map((sheet) => sheet.get(rule) ?? "·"),
      ),
    ),
    row(`Deal ${deals.length}${mover === null ? "" : " so far"}`, sums, "sum"),
    row(
      "Match",
      sums.map((points, team) => points + earlier[team]),
      "sum grand",
    ),
  ];
  const heading = make("thead", {}, make("tr", {}, make("td"), names));
  const goal = parcel.rules.sections.find(({ title }) => title === "Winning")?.points[0]?.text;
  const table = make("table", {}, heading, make("tbody", {}, lines));
  table.style.setProperty("--teams", String(names.length));
  return [table, make("p", { class: "aside" }, goal)];
}

/**
 * In a game of sets, what lies behind the points: each side's cards by suit, its sets and its calls.
 * @type {(felt: Felt) => Node[]}
 */
export function setsSheet(felt) {
  if (!felt.picture || !felt.parcel.layout.pilesLaidOut) return [];
  const { view, words } = felt.picture;
  return [...new Set(words.seating)]
    .sort((a, b) => words.team(a) - words.team(b))
    .flatMap((side) => {
      const seats = [...words.seating.keys()].filter((seat) => words.seating[seat] === side);
      const notes = [...new Set(seats.flatMap((seat) => notesOf(seat, view, words)))];
      const suits = felt.bySuit(wonBy(seats[0], view, words)).map((cards) => {
        const suit = felt.parcel.cards[cards[0]]?.suit ?? "other";
        const faces = cards.map((card) => felt.card(card));
        const fan = { class: "fan", role: "img", "aria-label": words.aloud.cards(cards) };
        return make(
          "div",
          {},
          make("small", {}, `${suit} ×${cards.length}`),
          make("div", fan, faces),
        );
      });
      if (!suits.length) return [];
      const remark = notes.length > 0 && make("p", {}, `${capital(notes.join("; "))}.`);
      const heading = make("h3", {}, words.side(side));
      return make(
        "section",
        { class: "won", "aria-label": words.side(side) },
        heading,
        remark,
        suits,
      );
    });
}

/** The latest move comes first. @type {(turns: Turn[][], standing: Standing, words: Words) => Node[]} */
export function historySheet(turns, { deals }, { parcel, chairs }) {
  const parts = turns.map((played, at) => {
    const words = new Words(parcel, chairs, deals[at].seats);
    const lines = played.map((turn) =>
      make(
        "li",
        {},
        words.move(turn),
        words.sequel(turn).map((line) => make("small", {}, line)),
      ),
    );
    const list = make("ol", { reversed: true }, lines.reverse());
    return [make("h3", {}, `Deal ${at + 1}`), lines.length ? list : make("p", {}, "No moves yet.")];
  });
  return parts.reverse().flat();
}

/** @type {(parcel: Parcel) => Node[]} */
export function rulesSheet({ rules }) {
  const sections = rules.sections.flatMap(({ title, points }) => {
    const lines = points.map(({ name, text }) =>
      make("li", {}, name && make("b", {}, `${name} `), text),
    );
    return [make("h3", {}, title), make("ul", {}, lines)];
  });
  return [make("p", { class: "aside" }, rules.preface.join(" ")), ...sections];
}

/** @type {(cards: string[], felt: Felt, words: Words, isStack: boolean) => Node[]} */
export function cardsSheet(cards, felt, words, isStack) {
  const rows = isStack ? [cards] : felt.bySuit(cards);
  return rows.map((some) => {
    const label = words.aloud.cards(some);
    const faces = some.map((card) =>
      Object.assign(felt.card(card), { title: words.aloud.card(card) }),
    );
    return make("div", { class: "gallery", role: "img", "aria-label": label }, faces);
  });
}

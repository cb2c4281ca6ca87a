import { endsOf } from "./faces/dominoes.js";
import { shortName } from "./faces/faces.js";
import { UNSEEN, byRule, spotKey } from "./views.js";

/** @import { Chair, Move, Parcel, Score, Spot, Turn } from "./types.js" */

const SYMBOLS = new Map(Object.entries({ clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" }));
const MOST_NAMED = 5;

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** With a true minus sign, if any. @type {(points: number | string) => string} */
export const minus = (points) => String(points).replace("-", "−");

/** @type {(points: number) => string} */
export const signed = (points) => (points < 0 ? minus(points) : `+${points}`);

/** @type {(items: string[]) => string} */
export function listed(items) {
  return [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");
}

/** An `IllegalMove`'s reason, without the move's notation or the rulebook's line numbers. */
export function reasonIn(/** @type {string} */ refusal) {
  const reason = refusal.replace(/^.*? is (?:illegal|not a move): /, "");
  return `${capital(reason.replace(/\([^()]*?:\d+: /g, "("))}.`;
}

/** Says things about one deal. Cards are short for the eye, and in full if `aloud`. */
export class Words {
  /**
   * @param {Parcel} parcel
   * @param {Chair[]} chairs by player
   * @param {number[]} seats the player at each seat
   */
  constructor(parcel, chairs, seats, aloud = false) {
    this.parcel = parcel;
    this.chairs = chairs;
    this.seats = seats;
    this.isAloud = aloud;
    this.seating = parcel.seatings[seats.length];
  }

  /** @returns {Words} */
  get aloud() {
    return new Words(this.parcel, this.chairs, this.seats, true);
  }

  /** @param {number} seat */
  name(seat) {
    return this.chairs[this.seats[seat]].name;
  }

  /** A side, as it was numbered in the first deal. @param {number} side */
  team(side) {
    return this.seating[this.seats[this.seating.indexOf(side)]];
  }

  /** @param {number} team */
  teamName(team) {
    const names = this.chairs.filter((_, player) => this.seating[player] === team);
    return names.map(({ name }) => name).join(" & ");
  }

  /** @param {number} side */
  side(side) {
    return this.teamName(this.team(side));
  }

  /** "Ann takes", but "You take" and "Ann & Bo take". @type {(who: string, verb: string) => string} */
  does = (who, verb) => `${who} ${verb}${who === "You" || who.includes(" & ") ? "" : "s"}`;

  /** @param {string} text */
  card(text) {
    const plain = text.replace(/#\d+$/, "");
    if (!Object.hasOwn(this.parcel.cards, plain)) return "a face-down card";
    const card = this.parcel.cards[plain];
    const short = shortName(card);
    const ends = endsOf({ name: short });
    if (ends) return ends.join("-");
    if (this.isAloud) return card.name;
    const symbol = /^[A2-9TJQK][CDHS]$/.test(plain) && SYMBOLS.get(card.suit ?? "");
    return symbol
      ? `${plain[0].replace("T", "10")}${symbol}`
      : short.replace(/ (?=\d+$)/, "\u00a0");
  }

  /** @type {(cards: string[], most?: number) => string} */
  cards = (cards, most = this.isAloud ? Infinity : MOST_NAMED) => {
    const seen = cards.filter((card) => card !== UNSEEN).map((card) => this.card(card));
    const named = seen.length > most ? seen.slice(0, most - 1) : seen;
    const rest = cards.length - named.length;
    if (!rest) return named.every((name) => /^\w+\W$/.test(name)) ? named.join(" ") : listed(named);
    return named.length ? listed([...named, `${rest} more`]) : counted(rest, "face-down card");
  };

  /** What a move's button says. @param {Move} move */
  label({ kind, cards, taken, value, call }) {
    const played = cards.length > 1 ? ` with ${this.cards(cards)}` : "";
    if (kind === "trail") return `Trail ${this.cards(cards)}`;
    if (kind === "capture") return `Take ${this.cards(taken)}${played}`;
    if (kind === "build") return `Build ${value}${taken.length ? ` on ${this.cards(taken)}` : ""}`;
    const parts = [call, this.named({ call, value }), taken.length && this.cards(taken)];
    return capital(parts.filter(Boolean).join(" "));
  }

  /** The number, rank or suit that a call names. @param {Pick<Move, "call" | "value">} move */
  named({ call, value }) {
    const written = String(value ?? "");
    const names = this.parcel.layout.namedByCalls[String(call)] ?? {};
    return Object.hasOwn(names, written) ? names[written] : written;
  }

  /** @param {Turn} turn */
  move({ seat, move }) {
    const who = this.name(seat);
    const [played, taken] = [this.cards(move.cards), this.cards(move.taken)];
    if (move.call === UNSEEN) return `${this.does(who, "answer")} in secret.`;
    if (move.call) return `${this.does(who, "call")} “${this.label(move)}”.`;
    if (move.kind === "trail") return `${this.does(who, "trail")} ${played}.`;
    if (move.kind === "capture") return `${this.does(who, "take")} ${taken} with ${played}.`;
    const base = move.taken.length ? ` on ${taken}` : "";
    return `${this.does(who, "build")} ${move.value}${base} with ${played}.`;
  }

  /** @param {Score} score */
  score({ points, side, rule }) {
    return `${signed(points)} to ${this.side(side)}: ${rule}.`;
  }

  /** What the rules made of a move: other cards that moved, and points. @param {Turn} turn */
  sequel({ move, events }) {
    return byRule(events).flatMap((run, at) => {
      /** @type {Map<string, { to: Spot, cards: string[] }>} */
      const arrivals = new Map();
      const lines = [];
      for (const event of run) {
        if (event.kind === "score") {
          lines.push(this.score(event));
        } else if (event.kind === "move" && (at || move.call)) {
          if (event.from.place === "stock" && event.to.place === "hands")
            lines.push("Cards are dealt.");
          else if (!arrivals.get(spotKey(event.to))?.cards.push(...event.cards)) {
            arrivals.set(spotKey(event.to), { to: event.to, cards: [...event.cards] });
          }
        }
      }
      const moved = [...arrivals.values()].map(({ to, cards }) => {
        const where = to.place === "turned" ? "is turned up" : `to ${this.place(to)}`;
        return `${capital(this.cards(cards))} ${where}.`;
      });
      return [...moved, ...new Set(lines)];
    });
  }

  /** "the table", "Ann's pile". @param {Spot} spot */
  place({ place, seat }) {
    const own = this.parcel.layout.places.find(({ name }) => name === place);
    const built = new Map([
      ["hands", "hand"],
      ["piles", "pile"],
      ["aside", "cards set aside"],
    ]);
    const noun = (own ? null : built.get(place)) ?? place;
    if (seat === null) return `the ${noun}`;
    const owner = own?.owner === "side" ? this.side(seat) : this.name(seat);
    return `${owner === "You" ? "your" : `${owner}’s`} ${noun}`;
  }

  /** @type {(teams: number[], what: string) => string} */
  result = (teams, what) => {
    const names = teams.map((team) => this.teamName(team));
    if (names.length > 1) return `${listed(names)} tie for the ${what}`;
    if (names.length) return `${this.does(names[0], "win")} the ${what}`;
    if (Math.max(...this.seating)) return `Nobody wins the ${what}`;
    return `${this.does(this.teamName(0), "lose")} the ${what}`;
  };
}

// The form that asks who is playing.
import { fill, make } from "./dom.js";

/** @import { Chair, Parcel } from "./types.js" */

const PERSON = "person";
const KINDS = [
  [PERSON, "Person"],
  ["random", "Beginner bot"],
  ["greedy", "Casual bot"],
  ["ismcts", "Strong bot"],
  ["expert", "Expert bot"],
];
const BOT_NAMES = [
  "Cod",
  "Pike",
  "Perch",
  "Carp",
  "Ling",
  "Dace",
  "Bream",
  "Tench",
  "Rudd",
  "Hake",
];

/** So many chairs: these first, and then a person's and bots'. @type {(count: number, had: Chair[]) => Chair[]} */
function chairsFor(count, had) {
  /** @type {(player: number) => Chair} */
  const usual = (player) => ({ name: "", bot: player ? "greedy" : null });
  return Array.from({ length: count }, (_, player) => had[player] ?? usual(player));
}

/** Every chair with a name. @type {(chairs: Chair[]) => Chair[]} */
export function named(chairs) {
  const isAlone = chairs.filter(({ bot }) => !bot).length === 1;
  return chairs.map(({ name, bot }, player) => {
    const person = isAlone ? "You" : `Player ${player + 1}`;
    return {
      name: name.trim() || (bot ? (BOT_NAMES.at(player - 1) ?? `Bot ${player}`) : person),
      bot,
    };
  });
}

/**
 * `players` is their number in a match that goes on, or null for a new one.
 * @type {(parcel: Parcel, had: Chair[], players: number | null, start: (chairs: Chair[]) => void) => HTMLFormElement}
 */
export function seatingForm(parcel, had, players, start) {
  let chairs = chairsFor(players ?? (had.length || parcel.usualPlayers), structuredClone(had));
  const rows = make("div", { class: "chairs" });
  const suggestNames = () => {
    const names = named(chairs.map(({ bot }) => ({ name: "", bot })));
    rows
      .querySelectorAll("input")
      .forEach((input, player) => (input.placeholder = names[player].name));
  };
  const drawRows = () => {
    const seating = parcel.seatings[chairs.length];
    const hasTeams = new Set(seating).size < seating.length;
    const cells = chairs.flatMap((chair, player) => {
      const name = make("input", {
        value: chair.name,
        maxlength: 16,
        "aria-label": `Name ${player + 1}`,
      });
      name.addEventListener("input", () => (chair.name = name.value));
      const kinds = KINDS.map(([bot, label]) =>
        make("option", { value: bot, selected: bot === (chair.bot ?? PERSON) }, label),
      );
      const kind = make("select", { "aria-label": `Player ${player + 1}` }, kinds);
      kind.addEventListener("change", () => {
        chair.bot = kind.value === PERSON ? null : kind.value;
        suggestNames();
      });
      const team = make("span", {}, hasTeams ? `Team ${seating[player] + 1}` : `${player + 1}`);
      return [team, name, kind];
    });
    fill(rows, cells);
    suggestNames();
  };
  const counts = Object.keys(parcel.seatings).map((count) => {
    const change = () => ((chairs = chairsFor(Number(count), chairs)), drawRows());
    const checked = Number(count) === chairs.length;
    return make(
      "label",
      {},
      make("input", { type: "radio", name: "players", checked, change }),
      count,
    );
  });
  drawRows();
  const submit = (/** @type {SubmitEvent} */ event) => (event.preventDefault(), start(chairs));
  return make(
    "form",
    { submit },
    !players &&
      counts.length > 1 &&
      make("fieldset", { class: "options" }, make("legend", {}, "Players"), counts),
    rows,
    make("p", { class: "aside" }, "People share this device, and hands are hidden in between."),
    make("button", { class: "button primary wide" }, players ? "Play on" : "Deal"),
  );
}

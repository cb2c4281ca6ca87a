/** The controls above and below the position being laid out. */

import { type Child, el } from "../../dom";
import { type Cards, type Kit, type Layout, emptyLayout, spotsOf } from "./layout";

export interface Starts {
  /** As many as sit at the present position. */
  players: () => number;
  open: (layout: Layout) => void;
  deal: (players: number) => void;
}

/** Ways to another position: a new deal, a bare table, or the start of an example. */
export function startingTools(
  counts: number[],
  examples: { name: string; layout: Layout }[],
  { players, open, deal }: Starts,
): Child[] {
  const seats = el(
    "select",
    { "aria-label": "Players", "data-key": "players" },
    ...counts.map((count) =>
      el("option", { value: count }, `${count} player${count > 1 ? "s" : ""}`),
    ),
  );
  seats.onchange = () => deal(Number(seats.value));
  const chosen = el(
    "select",
    { "aria-label": "Start from an example" },
    el("option", {}, "From an example…"),
    ...examples.map(({ name }) => el("option", {}, name)),
  );
  chosen.onchange = () => chosen.selectedIndex && open(examples[chosen.selectedIndex - 1].layout);
  const allowed = () => (counts.includes(players()) ? players() : counts[0]);
  return [
    el("button", { onclick: () => deal(allowed()) }, "Deal again"),
    el("button", { onclick: () => open(emptyLayout(allowed())) }, "Clear"),
    counts.length > 1 && seats,
    examples.length > 0 && chosen,
  ];
}

/** Whose turn it is, and the spots that have no cards yet, but for the one that is `open`. */
export function layingTools(
  kit: Kit,
  cards: Cards,
  open: string | undefined,
  changed: () => void,
  arrange: (id: string) => void,
): HTMLElement {
  const turn = el(
    "select",
    { "aria-label": "Whose turn", "data-key": "turn" },
    ...cards.hands.map((_, seat) =>
      el("option", { selected: seat === cards.turn }, `Seat ${seat} to play`),
    ),
  );
  turn.onchange = () => {
    cards.turn = turn.selectedIndex;
    changed();
  };
  const add = (title: string, onclick: () => void) =>
    el("button", { class: "quiet", "aria-label": `Add: ${title}`, onclick }, `+ ${title}`);
  const build = () => {
    const laid = (cards.builds ?? []).filter((each) => each.cards);
    cards.builds = [...laid, { cards: "", value: 1, bound: [] }];
    arrange(`build ${laid.length}`);
  };
  const empty = spotsOf(kit, cards).filter(
    (spot) => spot.minor && !spot.cards.length && !spot.build && spot.id !== open,
  );
  return el(
    "div",
    { class: "row extras" },
    cards.hands.length > 1 && turn,
    kit.has.includes("builds") && add("Build", build),
    ...empty.map(({ id, title }) => add(title, () => arrange(id))),
  );
}

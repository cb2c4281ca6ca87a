/** Positions as the panels hold them. `jobs/_layouts.py` makes and reads them. */

/** A game's cards and places. */
export interface Kit {
  cards: Record<string, { name: string; suit: string | null }>;
  values: Record<string, number>;
  /** By the number of players, as `seatings` is. */
  copies: Record<number, Record<string, number>>;
  /** Each seat's side. */
  seatings: Record<number, number[]>;
  places: { name: string; owner: "player" | "side" | null }[];
  /** Which of a position's optional keys the game uses. */
  has: string[];
  stacks: string[];
}

export interface Build {
  cards: string;
  value: number;
  bound: number[];
}

export interface Cards {
  hands: string[];
  turn: number;
  table?: string;
  builds?: Build[];
  stock?: string;
  piles?: string[];
  aside?: string;
  turned?: string;
  places?: Record<string, string | string[]>;
}

export interface Layout {
  cards: Cards;
  /** All else that the start of an example says, in its lines. */
  more: string;
  /** The moves made from there. */
  play: string[];
}

/** Somewhere that cards can lie. One that is `minor` is drawn only if any do. */
export interface Spot {
  id: string;
  title: string;
  note?: string;
  minor: boolean;
  /** Whose hand it is. */
  seat?: number;
  build?: Build;
  cards: string[];
  put(cards: string[]): void;
}

export const wordsOf = (text = ""): string[] => text.split(/\s+/).filter(Boolean);

export const emptyLayout = (players: number): Layout => ({
  cards: { hands: Array<string>(players).fill(""), turn: 0 },
  more: "",
  play: [],
});

/** "Seat 0", or "Seats 0 and 2", for each side. */
export function sideNames(kit: Kit, players: number): string[] {
  const seating = kit.seatings[players] ?? Array.from({ length: players }, (_, seat) => seat);
  return [...new Set(seating)].map((side) => {
    const seats = seating.flatMap((each, seat) => (each === side ? [String(seat)] : []));
    return `Seat${seats.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(seats)}`;
  });
}

export function spotsOf(kit: Kit, cards: Cards): Spot[] {
  const players = cards.hands.length;
  const seats = cards.hands.map((_, seat) => `Seat ${seat}`);
  const spot = (
    id: string,
    title: string,
    text: string | undefined,
    write: (text: string) => void,
  ): Spot => ({
    id,
    title,
    minor: true,
    cards: wordsOf(text),
    put: (laid) => write(laid.join(" ")),
  });
  const single = (key: "table" | "stock" | "aside" | "turned", title: string) =>
    spot(key, title, cards[key], (text) => (cards[key] = text));
  const owned = (
    id: string,
    noun: string,
    owners: string[],
    read: () => unknown,
    write: (all: string[]) => void,
  ) => {
    const all = () => owners.map((_, at) => (read() as string[] | undefined)?.[at] ?? "");
    return owners.map((owner, at) =>
      spot(`${id} ${at}`, `${owner}’s ${noun}`, all()[at], (text) => write(all().with(at, text))),
    );
  };
  const order = (key: string) => (kit.stacks.includes(key) ? "bottom first" : undefined);
  const uses = (key: "aside" | "turned") => kit.has.includes(key) || cards[key];
  return [
    { ...single("table", "Table"), minor: false, note: order("table") },
    ...(cards.builds ?? []).map((build, at) => ({
      ...spot(
        `build ${at}`,
        `Build of ${build.value}`,
        build.cards,
        (text) => (build.cards = text),
      ),
      note: build.bound.length ? `binds seat ${build.bound.join(", ")}` : undefined,
      build,
    })),
    ...(uses("turned") ? [single("turned", "Turned card")] : []),
    ...owned(
      "hand",
      "hand",
      seats,
      () => cards.hands,
      (all) => (cards.hands = all),
    ).map((each, seat) => ({
      ...each,
      minor: false,
      seat,
    })),
    { ...single("stock", "Stock"), note: "top first" },
    ...owned(
      "pile",
      "pile",
      seats,
      () => cards.piles,
      (all) => (cards.piles = all),
    ).map((each) => ({
      ...each,
      note: order("piles"),
    })),
    ...kit.places.flatMap(({ name, owner }) => {
      const read = () => cards.places?.[name];
      const write = (held: string | string[]) => (cards.places = { ...cards.places, [name]: held });
      if (owner)
        return owned(
          `place ${name}`,
          name,
          owner === "side" ? sideNames(kit, players) : seats,
          read,
          write,
        );
      return [
        spot(
          `place ${name}`,
          name.charAt(0).toUpperCase() + name.slice(1),
          read() as string,
          write,
        ),
      ];
    }),
    ...(uses("aside") ? [single("aside", "Set aside")] : []),
  ];
}

/** Takes away the cards that the pack has lost, and says whether the layout is still of any use. */
export function fitTo(kit: Kit, { cards }: Layout): boolean {
  const wasHeld = cards.hands.some(Boolean);
  for (const spot of spotsOf(kit, cards)) {
    const kept = spot.cards.filter((card) => Object.hasOwn(kit.cards, card));
    if (kept.length < spot.cards.length) spot.put(kept);
  }
  return cards.hands.length in kit.seatings && cards.hands.some(Boolean) === wasHeld;
}

"""Where the cards lie in the reference interpreter, and the positions that say so."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from fishbook.dsl.model import Rulebook
from fishbook.harness.reference.pack import NO_CARDS, UNSEEN, Card, CardSet, Pack

Position = dict[str, Any]


class RulesError(ValueError):
    """The rules leave a seat with no move, never end, or pass a limit."""

    position: Position | None = None


class Endless(RulesError):
    """Forced steps follow one another for ever."""


class NoMove(RulesError):
    """The seat to move has no move."""


@dataclass(frozen=True)
class Heap:
    """A build on the table."""

    cards: CardSet
    value: int
    bound: frozenset[int]
    single: bool


class Move(NamedTuple):
    card: Card
    kind: Literal["capture", "trail", "build"]
    taken: CardSet = NO_CARDS
    value: int = 0


class Firing(NamedTuple):
    """Something that a rule did. `move` is the move it was done to, if any.

    A term is "used" whenever it is worked out. An event "ran" if its condition held, whether or
    not its effects then changed anything.
    """

    rule: str
    did: Literal[
        "offered", "added to", "banned", "outranked", "buried", "dealt", "used", "ran", "scored",
        "counted", "moved", "revealed", "signalled",
    ]  # fmt: skip
    move: str = ""


class State:
    """Everything about a deal. `loose`, each pile and `stock` keep the order they were laid in."""

    def __init__(self, rulebook: Rulebook, pack: Pack, players: int) -> None:
        if players not in rulebook.players:
            raise ValueError(f"{rulebook.title} is not for {players} players")
        self.rulebook = rulebook
        self.pack = pack
        self.players = players
        self.sides = 2 if rulebook.partnerships and players == 4 else players
        self.hands: list[list[Card]] = [[] for _ in range(players)]
        self.piles: list[list[Card]] = [[] for _ in range(self.sides)]
        self.takers: dict[Card, int] = {}
        self.loose: list[Card] = []
        self.builds: list[Heap] = []
        self.stock: list[Card] = []
        self.aside = self.hidden = self.shown = self.left = NO_CARDS
        self.turned: Card | None = None
        self.previous: Card | None = None
        self.turn = 0
        self.last_taker: int | None = None
        self.round = 1
        self.points: list[dict[str, int]] = [{} for _ in range(self.sides)]
        self.totals = [0] * self.sides
        self.winner: int | None = None
        slots = {None: 1, "player": players, "side": self.sides}
        self.counters = {each.name: [0] * slots[each.owner] for each in rulebook.counters}
        self.next: int | None = None
        self.ready = self.over = False
        self.trace: list[Firing] | None = None

    def copy(self) -> State:
        twin = copy.copy(self)
        for name in ("hands", "piles", "points"):
            setattr(twin, name, [each.copy() for each in getattr(self, name)])
        for name in ("loose", "builds", "stock", "totals", "takers"):
            setattr(twin, name, getattr(self, name).copy())
        twin.counters = {name: slots.copy() for name, slots in self.counters.items()}
        return twin

    def side(self, seat: int) -> int:
        return seat % self.sides

    def add_to_pile(self, seat: int, cards: list[Card]) -> None:
        self.piles[self.side(seat)] += cards
        self.takers.update(dict.fromkeys(cards, seat))

    def share(self, seat: int) -> list[Card]:
        """The cards of a side's pile that lie before this seat. A stack lies before the first."""
        pile = self.piles[self.side(seat)]
        if self.rulebook.piles_are_stacks:
            return pile if seat < self.sides else []
        return [card for card in pile if self.takers[card] == seat]

    def is_shared(self, counter: str) -> bool:
        return any(each.name == counter and not each.owner for each in self.rulebook.counters)

    def slot(self, counter: str, seat: int | None) -> int | None:
        """Which of a counter's numbers is this seat's."""
        if self.is_shared(counter):
            return 0
        return None if seat is None else seat % len(self.counters[counter])

    def table(self) -> CardSet:
        return frozenset(self.loose).union(*[build.cards for build in self.builds])

    def dealt_out(self) -> CardSet:
        """The cards in a hand, on the table or in a pile."""
        return self.table().union(*self.hands, *self.piles)

    def in_play(self) -> CardSet:
        turned = [] if self.turned is None else [self.turned]
        return self.dealt_out().union(self.stock, self.aside, turned)

    def lift(self, cards: CardSet) -> None:
        """Takes cards up from wherever they are. A build that loses one falls apart."""
        for place in (*self.hands, *self.piles, self.loose, self.stock):
            if not cards.isdisjoint(place):
                place[:] = [card for card in place if card not in cards]
        for build in [build for build in self.builds if build.cards & cards]:
            self.builds.remove(build)
            self.loose += sorted(build.cards - cards)
        self.aside -= cards
        if self.turned in cards:
            self.turned = None

    def text(self, move: Move) -> str:
        card, taken = self.pack.texts[move.card], self.pack.write(sorted(move.taken))
        if move.kind == "trail":
            return card
        if move.kind == "capture":
            return f"{card} takes {taken}"
        return f"{card} builds {move.value} on {taken}"

    def unseen_by(self, seat: int) -> CardSet:
        others = NO_CARDS.union(*self.hands[:seat], *self.hands[seat + 1 :])
        pile = self.share(self.side(seat) if self.rulebook.piles_are_stacks else seat)
        own = NO_CARDS.union(self.hands[seat], pile)
        return (others - self.shown) | (self.hidden - own) | frozenset(self.stock)


def write_position(state: State, unseen: CardSet = NO_CARDS) -> Position:
    """Every key of a position, needed or not."""
    rulebook, texts = state.rulebook, state.pack.texts

    def write(cards: Iterable[Card | None], stacked: bool = False) -> str:
        laid = [card for card in cards if card is not None]
        if not stacked:
            laid.sort(key=lambda card: (card in unseen, card))
        return " ".join([UNSEEN if card in unseen else texts[card] for card in laid])

    return {
        "hands": [write(hand) for hand in state.hands],
        "turn": state.turn,
        "table": write(state.loose, rulebook.table_is_stack),
        "builds": [
            {
                "cards": write(b.cards),
                "value": b.value,
                "bound": sorted(b.bound),
                "single": b.single,
            }
            for b in state.builds
        ],
        "stock": write(state.stock, stacked=True),
        "piles": [write(state.share(s), rulebook.piles_are_stacks) for s in range(state.players)],
        "last_taker": state.last_taker,
        "points": [{name: n for name, n in sheet.items() if n} for sheet in state.points],
        "over": state.over,
        "left": write(state.left),
        "totals": list(state.totals),
        "winner": state.winner,
        "round": state.round,
        "counters": {
            name: slots[0] if state.is_shared(name) else list(slots)
            for name, slots in state.counters.items()
        },
        "turned": write([state.turned]) or None,
        "previous": None if state.previous is None else texts[state.previous],
        "next": state.next,
        "aside": write(state.aside),
        "hidden": write(state.hidden),
        "shown": write(state.shown),
        "ready": state.ready,
    }


def read_position(rulebook: Rulebook, pack: Pack, position: Mapping[str, Any]) -> State:
    """Trusts the position's shape; only its cards, counters and number of seats are checked."""
    state = State(rulebook, pack, len(position["hands"]))
    used: set[Card] = set()

    def lay(text: str | Iterable[str] | None) -> list[Card]:
        cards = []
        for face in pack.read(text or ""):
            if not (free := pack.copies[face] - used):
                raise ValueError(f"the position holds {face} more often than the pack does")
            cards.append(min(free))
            used.add(min(free))
        return cards

    def mention(key: str, first: CardSet = NO_CARDS) -> CardSet:
        cards: set[Card] = set()
        for face in pack.read(position.get(key) or ""):
            cards.update(sorted(pack.copies[face] - cards, key=lambda c: (c not in first, c))[:1])
        return frozenset(cards)

    state.hands = [lay(hand) for hand in position["hands"]]
    state.loose = lay(position.get("table"))
    for build in position.get("builds") or ():
        cards = frozenset(lay(build["cards"]))
        single = build.get("single", pack.can_total(cards, build["value"]))
        state.builds.append(Heap(cards, build["value"], frozenset(build.get("bound", ())), single))
    state.stock = lay(position.get("stock"))
    for seat, pile in enumerate(position.get("piles") or ()):
        state.add_to_pile(seat, lay(pile))
    state.aside = frozenset(lay(position.get("aside")))
    state.turned = min(lay(position.get("turned")), default=None)
    state.previous = min(mention("previous"), default=None)
    state.hidden, state.shown = mention("hidden"), mention("shown")
    state.left = mention("left", state.table())
    for key in ("turn", "last_taker", "round", "winner", "next", "ready", "over"):
        if position.get(key) is not None:
            setattr(state, key, position[key])
    for side, sheet in enumerate(position.get("points") or ()):
        state.points[side] = dict(sheet)
    state.totals = list(position.get("totals") or state.totals)
    for name, number in (position.get("counters") or {}).items():
        if name not in state.counters:
            raise ValueError(f"{rulebook.title} has no counter called {name!r}")
        state.counters[name] = [number] if isinstance(number, int) else list(number)
    return state

"""Where the cards lie in the reference interpreter, and all else that a deal remembers."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from fishbook.dsl.model import Counter, Rulebook, Variable, Zone
from fishbook.dsl.model.rules import Moment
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
    """A build on the table. Its cards were `laid` in this order."""

    laid: tuple[Card, ...]
    value: int
    bound: frozenset[int]
    single: bool

    @cached_property
    def cards(self) -> CardSet:
        return frozenset(self.laid)


class Move(NamedTuple):
    """`cards` are those played, which a `call` has none of. A call that builds is a "build".

    A call names a number as its `value`, cards as `named`, or a rank or suit as its `word`.
    """

    cards: CardSet
    kind: Literal["capture", "trail", "build", "call"]
    taken: CardSet = NO_CARDS
    value: int = 0
    call: str = ""
    named: CardSet = NO_CARDS
    word: str = ""


class Question(NamedTuple):
    seat: int
    calls: tuple[str, ...]
    at_once: bool


class Firing(NamedTuple):
    """Something that a rule did. `move` is the move it was done to, if any.

    A term is "used" whenever it is worked out. An event "ran" if its condition held, whether or
    not its effects then changed anything.
    """

    rule: str
    did: Literal[
        "offered", "added to", "banned", "outranked", "buried", "dealt", "used", "ran", "scored",
        "counted", "moved", "revealed", "signalled", "asked",
    ]  # fmt: skip
    move: str = ""


class State:
    """Everything about a deal. Every list of cards keeps the order they were laid in.

    `piles` are by seat, but partners who share a stack keep it at the side's first seat.
    `counters`, `variables` and `places` have one entry for each owner, or one if shared.
    `mover` has the turn, though another seat may be asked a question in the course of it.
    `ending` is "won" once a goal has been reached at once, after which no rule runs.
    The `trace` writes `??` for the cards that are `masked`.
    """

    def __init__(self, rulebook: Rulebook, pack: Pack, players: int, patience: int) -> None:
        self.patience = patience
        self.rulebook = rulebook
        self.pack = pack
        self.players = players
        self.seating = rulebook.seating(players)
        self.sides = len(set(self.seating))
        self.dealer = 0 if rulebook.leader_deals else players - 1
        self.declared: dict[str, Counter | Variable] = {c.name: c for c in rulebook.counters}
        self.declared |= {each.name: each for each in rulebook.variables}
        self.zones = {zone.name: zone for zone in rulebook.zones}
        self.calls = {call.name: call for call in rulebook.calls}

        self.hands: list[list[Card]] = [[] for _ in range(players)]
        self.piles: list[list[Card]] = [[] for _ in range(players)]
        self.places: dict[str, list[list[Card]]] = {
            zone.name: [[] for _ in self.owners(zone)] for zone in rulebook.zones
        }
        self.loose: list[Card] = []
        self.builds: list[Heap] = []
        self.stock: list[Card] = []
        self.turned: Card | None = None
        self.aside = self.hidden = self.shown = self.left = self.previous = NO_CARDS
        self.seen = [NO_CARDS] * players

        self.counters = {each.name: [0 for _ in self.owners(each)] for each in rulebook.counters}
        self.variables: dict[str, list[Any]] = {
            each.name: [_at_first(each) for _ in self.owners(each)] for each in rulebook.variables
        }
        self.called = {name: [0] * players for name in self.calls}
        self.last_taker: int | None = None
        self.round = self.deal = 1
        self.first_move: str | None = None

        self.stage: Moment = "before deal"
        self.mover = self.steps = 0
        self.next: int | None = None
        self.skips = [0] * players
        self.asked: list[Question] = []
        self.answers: list[tuple[int, Move]] = []
        self.reversed = self.ready = self.over = self.thrown_in = False
        self.ending: Literal["", "end", "halt", "won"] = ""

        self.points: list[dict[str, int]] = [{} for _ in range(self.sides)]
        self.totals = [0] * self.sides
        self.winner: int | None = None
        self.won: int | None = None
        self.next_dealer: int | None = None
        self.lost = self.losers = frozenset[int]()
        self.drawn = self.last_deal = False
        self.trace: list[Firing] | None = None
        self.masked = NO_CARDS

    def copy(self) -> State:
        twin = copy.copy(self)
        for name in ("hands", "piles", "points"):
            setattr(twin, name, [each.copy() for each in getattr(self, name)])
        for name in ("loose", "builds", "stock", "totals", "seen", "skips", "asked", "answers"):
            setattr(twin, name, getattr(self, name).copy())
        for name in ("counters", "variables", "called"):
            setattr(twin, name, {key: each.copy() for key, each in getattr(self, name).items()})
        twin.places = {name: [one.copy() for one in each] for name, each in self.places.items()}
        return twin

    @property
    def turn(self) -> int:
        return self.asked[0].seat if self.asked else self.mover

    def side(self, seat: int) -> int:
        return self.seating[seat]

    def after(self, seat: int, steps: int = 1) -> int:
        """In the direction of play."""
        return (seat - steps if self.reversed else seat + steps) % self.players

    def owners(self, thing: Counter | Variable | Zone) -> range:
        return range({None: 1, "player": self.players, "side": self.sides}[thing.owner])

    def slot(self, thing: Counter | Variable | Zone, seat: int | None) -> int | None:
        """Which of a thing's entries is this seat's."""
        if thing.owner is None:
            return 0
        return seat if seat is None or thing.owner == "player" else self.side(seat)

    def may_see(self, thing: Counter | Variable | Zone, slot: int, seat: int) -> bool:
        return not thing.secret or (thing.owner is not None and self.slot(thing, seat) == slot)

    def pile(self, seat: int) -> list[Card]:
        """The heap that this seat's captures go on."""
        shared = self.rulebook.piles_are_stacks and not self.rulebook.own_piles
        return self.piles[self.side(seat) if shared else seat]

    def won_by(self, side: int) -> CardSet:
        return NO_CARDS.union(*[p for s, p in enumerate(self.piles) if self.side(s) == side])

    def table(self) -> CardSet:
        return frozenset(self.loose).union(*[build.cards for build in self.builds])

    def in_places(self) -> CardSet:
        return NO_CARDS.union(*[cards for each in self.places.values() for cards in each])

    def dealt_out(self) -> CardSet:
        """The cards in a hand, on the table, in a pile or in a place of the rulebook's own."""
        return self.table().union(*self.hands, *self.piles, self.in_places())

    def turned_up(self) -> list[Card]:
        return [] if self.turned is None else [self.turned]

    def in_play(self) -> CardSet:
        return self.dealt_out().union(self.stock, self.aside, self.turned_up())

    def heaps(self) -> Iterator[tuple[list[Card], bool]]:
        """The loose table, the piles and the rulebook's places, and whether each is a stack."""
        yield self.loose, self.rulebook.table_is_stack
        yield from ((pile, self.rulebook.piles_are_stacks) for pile in self.piles)
        for name, each in self.places.items():
            yield from ((cards, self.zones[name].stacked) for cards in each)

    def in_stack(self, cards: CardSet) -> list[Card]:
        """Those of these cards in the first stack that has any, bottom first."""
        for stack, stacked in (*self.heaps(), (self.stock[::-1], True)):
            if stacked and (found := [card for card in stack if card in cards]):
                return found
        return []

    def as_they_lie(self, cards: CardSet) -> list[Card]:
        heaps = [heap if stacked else sorted(heap) for heap, stacked in self.heaps()]
        order: list[Iterable[Card]] = [
            *[b.laid if self.rulebook.as_they_lie else sorted(b.laid) for b in self.builds],
            *heaps[: 1 + self.players],
            sorted(self.aside),
            self.turned_up(),
            *heaps[1 + self.players :],
            *map(sorted, self.hands),
            reversed(self.stock),
        ]
        return [card for place in order for card in place if card in cards]

    def lift(self, cards: CardSet) -> None:
        """Takes cards up from wherever they are. A build that loses one falls apart."""
        for place in (*self.hands, *[heap for heap, _ in self.heaps()], self.stock):
            if not cards.isdisjoint(place):
                place[:] = [card for card in place if card not in cards]
        for build in [build for build in self.builds if build.cards & cards]:
            self.builds.remove(build)
            self.loose += sorted(build.cards - cards)
        self.aside -= cards
        if self.turned in cards:
            self.turned = None

    def draw(self, count: int) -> list[Card]:
        drawn = self.stock[: max(count, 0)]
        del self.stock[: len(drawn)]
        return drawn

    def built_on(self, move: Move) -> list[Heap]:
        """The builds that a build move takes in, oldest first."""
        return [b for b in self.builds if move.kind == "build" and b.cards <= move.taken]

    def hide(self, cards: CardSet) -> None:
        self.hidden, self.shown = self.hidden | cards, self.shown - cards
        self.seen = [seen - cards for seen in self.seen]

    def unseen_by(self, seat: int) -> CardSet:
        own = NO_CARDS.union(self.hands[seat], self.pile(seat))
        closed = NO_CARDS.union(self.stock, *self.hands[:seat], *self.hands[seat + 1 :])
        for zone in self.zones.values():
            for slot, cards in enumerate(self.places[zone.name]):
                if zone.owner and self.slot(zone, seat) == slot:
                    own = own.union(cards)
                elif zone.secret:
                    closed = closed.union(cards)
        return (closed | (self.hidden - own)) - self.shown - self.seen[seat]

    def scores(self) -> list[int]:
        return [sum(sheet.values()) for sheet in self.points]

    def match_scores(self) -> list[int]:
        return [sum(pair) for pair in zip(self.totals, self.scores(), strict=True)]

    def leaders(self, scores: Sequence[int], out: Iterable[int] = ()) -> list[int]:
        rest = {side: score for side, score in enumerate(scores) if side not in out}
        best = (min if self.rulebook.lowest_wins else max)(rest.values(), default=0)
        return [side for side, score in rest.items() if score == best]

    def winners(self) -> list[int]:
        """The sides that win the deal as it stands."""
        for side in (self.winner, self.won):
            if side is not None:
                return [side]
        return [] if self.drawn else self.leaders(self.scores(), self.lost | self.losers)

    def text(self, move: Move, unseen: CardSet = NO_CARDS) -> str:
        def write(cards: CardSet) -> list[str]:
            known = [self.pack.texts[card] for card in sorted(cards - unseen)]
            return known + [UNSEEN] * len(cards & unseen)

        played, taken, value = write(move.cards), write(move.taken), str(move.value)
        if move.call:
            names = self.calls[move.call].names
            codes = self.rulebook.rank_codes if names == "rank" else self.rulebook.suit_codes
            words = [value] if names in ("number", "build") else []
            words += [codes[move.word]] if move.word else write(move.named)
            return " ".join(["call", move.call, *words])
        if move.kind == "build":
            return " ".join([*played, "builds", value, *(["on", *taken] if taken else [])])
        return " ".join([*played, "takes", *taken] if taken else played)

    def note(self, firing: Firing) -> None:
        if self.trace is not None:
            self.trace.append(firing)


def _at_first(variable: Variable) -> object:
    if variable.queue:
        return ()
    return {"cards": NO_CARDS, "seat": None, "number": 0}[variable.kind]

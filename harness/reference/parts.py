"""What each phrase of the language means, worked out afresh on plain sets."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, assert_never

from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Scoring
from fishbook.harness.reference.pack import NO_CARDS, CardSet
from fishbook.harness.reference.state import Firing, Heap, Move, State

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": operator.mul,
    "divided by": lambda left, right: left // right if right else 0,
    "modulo": lambda left, right: left % right if right else 0,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


@dataclass(slots=True)
class Scope:
    """A deal as one rule sees it: who `the player` is, what `it` is, and what `that` points to.

    `played_as` is the one value that a total is trying for the card played.
    """

    state: State
    player: int
    can_capture: Callable[[State, int], bool]
    move: Move | None = None
    turned: bool = False
    build: Heap | None = None
    played_as: int | None = None
    opponent: int | None = None
    rank: CardSet = NO_CARDS
    suit: CardSet = NO_CARDS

    def but(self, **changes: Any) -> Scope:
        scope = Scope(
            self.state, self.player, self.can_capture, self.move, self.turned, self.build,
            self.played_as, self.opponent, self.rank, self.suit,
        )  # fmt: skip
        for name, value in changes.items():
            setattr(scope, name, value)
        return scope

    def about(self, move: Move, build: Heap | None = None) -> Scope:
        return Scope(
            self.state, self.player, self.can_capture, move, self.turned, build, None, self.opponent
        )

    def each(self, what: p.Range) -> list[Scope]:
        state = self.state
        match what:
            case "player" | "side":
                seats = range(state.players if what == "player" else state.sides)
                return [self.but(player=seat) for seat in seats]
            case "opponent" | "other side":
                seats = range(state.players if what == "opponent" else state.sides)
                own = state.side(self.player)
                return [self.but(opponent=seat) for seat in seats if state.side(seat) != own]
            case "rank":
                return [self.but(rank=cards) for cards in state.pack.ranks.values()]
            case "suit":
                return [self.but(suit=cards) for cards in state.pack.suits.values()]
            case "build":
                return [self.but(build=build) for build in state.builds]

    def seat(self, who: p.Seat) -> int | None:
        state = self.state
        match who:
            case "player":
                return self.player
            case "dealer":
                return state.players - 1
            case "leader":
                return 0
            case "next player":
                return (self.player + 1) % state.players
            case "previous player":
                return (self.player - 1) % state.players
            case "partner":
                return (self.player + 2) % 4 if state.sides < state.players else None
            case "last taker":
                return state.last_taker
            case "that opponent":
                return self.opponent

    def cards(self, phrase: p.Cards) -> CardSet:
        state, pack = self.state, self.state.pack
        match phrase:
            case p.Fixed():
                return pack.named(phrase.faces)
            case p.Combine():
                left, right = self.cards(phrase.left), self.cards(phrase.right)
                if phrase.how == "both":
                    return left & right
                return left | right if phrase.how == "either" else left - right
            case p.Place():
                return self._place(phrase)
            case p.Held():
                if (seat := self.seat(phrase.seat)) is None:
                    return NO_CARDS
                if phrase.place == "hand":
                    return frozenset(state.hands[seat])
                return frozenset(state.piles[state.side(seat)])
            case p.CardsTerm():
                self._use(phrase.name)
                return self.cards(phrase.meaning)
            case p.Alike():
                return self._alike(phrase.by)
            case p.OfItsValue():
                own = set(pack.values(self.move.card, p.PLAYING_VALUE) if self.move else ())
                return frozenset(card for card in pack.cards if own.intersection(pack.values(card)))
            case p.Worth():
                number = self.number(phrase.number)
                return frozenset(c for c in pack.cards if number in pack.values(c, phrase.table))
            case p.Top():
                cards = self.cards(phrase.cards)
                for stack in (state.loose, *state.piles):
                    if found := [card for card in stack if card in cards]:
                        return frozenset(found[-1:])
                return NO_CARDS
            case p.First():
                count = max(self.number(phrase.count), 0)
                return frozenset(sorted(self.cards(phrase.cards))[:count])
            case p.Run():
                return self._run(phrase)
        assert_never(phrase)

    def _place(self, place: p.Place) -> CardSet:
        state = self.state
        match place.name:
            case "table":
                return state.table()
            case "loose":
                return frozenset(state.loose)
            case "played":
                return frozenset([self.move.card]) if self.move else NO_CARDS
            case "taken":
                return self.move.taken if self.move else NO_CARDS
            case "stock":
                return frozenset(state.stock)
            case "hands":
                return NO_CARDS.union(*state.hands)
            case "piles":
                return NO_CARDS.union(*state.piles)
            case "aside":
                return state.aside
            case "previous":
                if state.previous is None:
                    return NO_CARDS
                return state.pack.copies[state.pack.texts[state.previous]]
            case "left":
                return state.left
            case "that rank":
                return self.rank
            case "that suit":
                return self.suit
            case "that build":
                return self.build.cards if self.build else NO_CARDS

    def _alike(self, by: str) -> CardSet:
        pack = self.state.pack
        if self.move is None:
            return NO_CARDS
        face = pack.faces[self.move.card]
        if by == "rank":
            return pack.ranks[face.rank]
        if by == "suit":
            return pack.suits[face.suit] if face.suit else NO_CARDS
        own = set(pack.values(self.move.card, by))
        return frozenset(card for card in pack.cards if not own.isdisjoint(pack.values(card, by)))

    def _run(self, run: p.Run) -> CardSet:
        values = self.state.pack.values
        cards, value, found = self.cards(run.cards), self.number(run.start), NO_CARDS
        while fitting := [card for card in cards - found if value in values(card, run.table)]:
            found |= {min(fitting)}
            value += 1
        return found

    def number(self, phrase: p.Number) -> int:
        state, pack = self.state, self.state.pack
        match phrase:
            case p.Constant():
                return phrase.number
            case p.Count():
                return len(self.cards(phrase.cards))
            case p.Its():
                if phrase.table == p.PLAYING_VALUE and self.played_as is not None:
                    return self.played_as
                return max(pack.values(self.move.card, phrase.table), default=0) if self.move else 0
            case p.Arithmetic():
                return _ARITHMETIC[phrase.how](self.number(phrase.left), self.number(phrase.right))
            case p.Tally():
                each = [pack.values(card, phrase.table) for card in self.cards(phrase.cards)]
                counts = [max(values) for values in each if values] or [0]
                if phrase.how == "total":
                    return sum(counts)
                return max(counts) if phrase.how == "highest" else min(counts)
            case p.Fact():
                return {
                    "players": state.players,
                    "round": state.round,
                    "value named": self.move.value if self.move else 0,
                    "that build's value": self.build.value if self.build else 0,
                }[phrase.name]
            case p.Points():
                return self._points(phrase)
            case p.Counted():
                slot = state.slot(phrase.counter, self.seat(phrase.seat))
                return 0 if slot is None else state.counters[phrase.counter][slot]
            case p.Choice():
                return self.number(
                    phrase.then if self.holds(phrase.condition) else phrase.otherwise
                )
            case p.Fold():
                numbers = [scope.number(phrase.number) for scope in self.each(phrase.range)]
                return sum(numbers) if phrase.how == "sum" else max(numbers, default=0)
            case p.HowMany():
                return sum(scope.holds(phrase.condition) for scope in self.each(phrase.range))
            case p.WithIt():
                return self.number(phrase.number) - (self.played_as or 0)
            case p.NumberTerm():
                self._use(phrase.name)
                return self.number(phrase.meaning)
        assert_never(phrase)

    def _points(self, points: p.Points) -> int:
        state = self.state
        if (seat := self.seat(points.seat)) is None:
            return 0
        sheet = state.points[state.side(seat)]
        if points.span == "closing":
            return sum(sheet.get(rule.origin.name, 0) for rule in state.rulebook.rules_of(Scoring))
        earlier = state.totals[state.side(seat)] if points.span == "match" else 0
        return earlier + sum(sheet.values())

    def holds(self, phrase: p.Condition | None) -> bool:
        match phrase:
            case None:
                return True
            case p.Logic():
                if phrase.how == "and":
                    return self.holds(phrase.left) and self.holds(phrase.right)
                return self.holds(phrase.left) or self.holds(phrase.right)
            case p.Compare():
                return _COMPARISONS[phrase.how](self.number(phrase.left), self.number(phrase.right))
            case p.Among():
                cards = self.cards(phrase.cards)
                return bool(cards) and cards <= self.cards(phrase.others)
            case p.Not():
                return not self.holds(phrase.condition)
            case p.Flag():
                return self._flag(phrase)
            case p.ConditionTerm():
                self._use(phrase.name)
                return self.holds(phrase.meaning)
            case p.Bound():
                return self.build is not None and self.seat(phrase.seat) in self.build.bound
            case p.SameSeat():
                seat = self.seat(phrase.left)
                return seat is not None and seat == self.seat(phrase.right)
            case p.Leads():
                numbers = [scope.number(phrase.number) for scope in self.each("side")]
                own = numbers.pop(self.state.side(self.player))
                return all(own > other or (phrase.ties and own == other) for other in numbers)
            case p.Exists():
                return any(scope.holds(phrase.condition) for scope in self.each(phrase.range))
            case p.When():
                played = self.move is not None and self.move.card in self.cards(phrase.subject)
                return played and self.holds(phrase.doing) and all(map(self.holds, phrase.provisos))
            case p.Empty():
                return bool(self.cards(phrase.cards)) == phrase.denied
            case p.Holds():
                held = self.cards(phrase.holder) & self.cards(phrase.cards)
                if phrase.amount is None:
                    return bool(held)
                return _COMPARISONS[phrase.amount[0]](len(held), phrase.amount[1])
            case p.OneOf():
                return self.number(phrase.number) in phrase.options
            case p.Won():
                cards = self.cards(phrase.cards)
                return bool(cards) and self.won(phrase.cards) == cards
            case p.Most():
                return self._has_most(phrase)
        assert_never(phrase)

    def won(self, cards: p.Cards) -> CardSet:
        """Those of these cards that the player's side has in its pile."""
        return self.cards(cards).intersection(self.state.piles[self.state.side(self.player)])

    def _has_most(self, most: p.Most) -> bool:
        """Each kind of card in turn knocks out the sides that do not lead in it."""
        standing = dict(enumerate(self.each("side")))
        for cards in most.rivals:
            counts = {side: len(scope.won(cards)) for side, scope in standing.items()}
            best = min(counts.values()) if most.fewest else max(counts.values())
            standing = {side: standing[side] for side in standing if counts[side] == best}
        return self.state.side(self.player) in standing and (most.ties or len(standing) == 1)

    def _flag(self, flag: p.Flag) -> bool:
        match flag.name:
            case "captures" | "trails" | "builds":
                return self.move is not None and f"{self.move.kind}s" == flag.name
            case "turned":
                return self.turned
            case "single":
                return self.build is not None and self.build.single
            case "can capture":
                return self.can_capture(self.state, self.player)

    def _use(self, term: str) -> None:
        if self.state.trace is not None:
            self.state.trace.append(Firing(term, "used"))

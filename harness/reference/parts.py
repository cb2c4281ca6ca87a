"""What each phrase of the language means, worked out afresh on plain sets."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count, takewhile
from typing import Any, Protocol, assert_never

from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Scoring
from fishbook.harness.reference.groups import divides, within_limit
from fishbook.harness.reference.pack import NO_CARDS, CardSet
from fishbook.harness.reference.state import Firing, Heap, Move, State


def _power(base: int, exponent: int) -> int:
    enough = limits.AMOUNT.bit_length() * 2 + exponent % 2
    power: int = base ** min(max(exponent, 0), enough)
    return max(-limits.AMOUNT, min(power, limits.AMOUNT))


_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "plus": operator.add,
    "minus": operator.sub,
    "times": operator.mul,
    "divided by": lambda left, right: left // right if right else 0,
    "modulo": lambda left, right: left % right if right else 0,
    "lesser": min,
    "greater": max,
    "past": lambda left, right: max(left - right, 0),
    "power": _power,
}
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip


class Lister(Protocol):
    """What a phrase may ask about the player's moves."""

    def can_capture(self, scope: Scope, played: CardSet | None) -> bool: ...

    def on_offer(self, scope: Scope) -> Iterable[Move]: ...


@dataclass(slots=True)
class Scope:
    """A deal as one rule sees it: who `the player` is, what `it` is, and what `that` points to.

    `played_as` is the one value that a total is trying for the card played. While `answering`,
    the first question is being put. With `whole_piles`, a pile is always the side's.
    """

    state: State
    player: int
    offers: Lister
    move: Move | None = None
    turned: bool = False
    build: Heap | None = None
    played_as: int | None = None
    opponent: int | None = None
    rank: str = ""
    suit: str = ""
    answering: bool = False
    whole_piles: bool = False

    def but(self, **changes: Any) -> Scope:
        scope = Scope(
            self.state, self.player, self.offers, self.move, self.turned, self.build,
            self.played_as, self.opponent, self.rank, self.suit, self.answering, self.whole_piles,
        )  # fmt: skip
        for name, value in changes.items():
            setattr(scope, name, value)
        return scope

    def about(self, move: Move) -> Scope:
        """For a move not yet made. `that build` is the oldest that it builds on, if any."""
        builds = self.state.built_on(move) if move.kind == "build" else None
        return self.but(move=move, build=builds[0] if builds else self.build, played_as=None)

    @property
    def played(self) -> CardSet:
        return self.move.cards if self.move else NO_CARDS

    def plays(self, subject: p.Cards) -> bool:
        return bool(self.played) and self.played <= self.cards(subject)

    def each(self, what: p.Range) -> list[Scope]:
        state = self.state
        match what:
            case "player" | "side":
                seats = range(state.players if what == "player" else state.sides)
                return [self.but(player=seat) for seat in seats]
            case "opponent":
                return [self.but(opponent=seat) for seat in self.party("each opponent")]
            case "other side":
                return [self.but(opponent=seat) for seat in self.party("each other side")]
            case "player in turn":
                return [self.but(player=state.after(self.player, n)) for n in range(state.players)]
            case "opponent in turn":
                in_turn = [scope.player for scope in self.each("player in turn")]
                return [self.but(opponent=s) for s in in_turn if s in self.party("each opponent")]
            case "rank":
                return [self.but(rank=rank) for rank in state.pack.ranks]
            case "suit":
                return [self.but(suit=suit) for suit in state.pack.suits]
            case "build":
                return [self.but(build=build) for build in state.builds]

    def party(self, party: p.Party) -> list[int]:
        state, seats = self.state, range(self.state.players)
        own = state.side(self.player)
        match party:
            case "each player":
                return list(seats)
            case "each other player":
                return [seat for seat in seats if seat != self.player]
            case "each partner":
                return [seat for seat in seats if seat != self.player and state.side(seat) == own]
            case "each opponent":
                return [seat for seat in seats if state.side(seat) != own]
            case "each other side":
                return [side for side in range(state.sides) if side != own]
        return [] if (seat := self.seat(party)) is None else [seat]

    def seat(self, who: p.Seat) -> int | None:
        state = self.state
        match who:
            case "player":
                return self.player
            case "dealer":
                return state.dealer
            case "leader":
                return 0
            case "next player":
                return state.after(self.player)
            case "previous player":
                return state.after(self.player, -1)
            case "partner":
                partners = self.party("each partner")
                return min(partners, key=lambda s: (s - self.player) % state.players, default=None)
            case "last taker":
                return state.last_taker
            case "that opponent":
                return self.opponent
            case "winner":
                winners = state.winners()
                return winners[0] if len(winners) == 1 else None
            case "nobody":
                return None
            case p.Remembered():
                remembered: int | None = self._recall(who.variable, who.seat)
                return remembered
            case p.Beside():
                seat = self.seat(who.seat)
                return None if seat is None else state.after(seat, 1 if who.after else -1)
        assert_never(who)

    def _recall(self, name: str, owner: p.Seat) -> Any:
        """What a counter or a variable holds, or the first of a queue; None if there is nothing."""
        state = self.state
        if (slot := state.slot(state.declared[name], self.seat(owner))) is None:
            return None
        entry = (state.counters[name] if name in state.counters else state.variables[name])[slot]
        return next(iter(entry), None) if isinstance(entry, tuple) else entry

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
                if state.rulebook.own_piles and not self.whole_piles:
                    return frozenset(state.piles[seat])
                return state.won_by(state.side(seat))
            case p.CardsTerm():
                self._use(phrase.name)
                return self.cards(phrase.meaning)
            case p.Alike():
                return pack.like(self.played, phrase.by)
            case p.Like():
                return pack.like(self.cards(phrase.cards), phrase.by)
            case p.OfItsValue():
                return pack.worth(pack.totals(self.played, p.PLAYING_VALUE))
            case p.Worth():
                return pack.worth({self.number(phrase.number)}, phrase.table)
            case p.Top():
                return frozenset(state.in_stack(self.cards(phrase.cards))[-1:])
            case p.End():
                stack = state.in_stack(self.cards(phrase.cards))
                wanted = max(self.number(phrase.count), 0) if phrase.count else 1
                return frozenset((stack if phrase.bottom else stack[::-1])[:wanted])
            case p.Streak():
                stack, among = state.in_stack(self.cards(phrase.cards)), self.cards(phrase.among)
                return frozenset(takewhile(among.__contains__, reversed(stack)))
            case p.First():
                wanted = max(self.number(phrase.count), 0)
                return frozenset(sorted(self.cards(phrase.cards))[:wanted])
            case p.Run():
                (run,) = self._runs(phrase, choosing=False)
                return run
            case p.InZone():
                slot = state.slot(state.zones[phrase.zone], self.seat(phrase.seat))
                return NO_CARDS if slot is None else frozenset(state.places[phrase.zone][slot])
            case p.Marked():
                return self._recall(phrase.variable, phrase.seat) or NO_CARDS
            case p.Gathered():
                scopes = [self.but(opponent=seat) for seat in self.party(phrase.party)]
                return NO_CARDS.union(*[scope.cards(phrase.cards) for scope in scopes])
            case p.CardsFor():
                seat = self.seat(phrase.seat)
                return NO_CARDS if seat is None else self.but(player=seat).cards(phrase.cards)
            case p.CardsChoice():
                return self.cards(phrase.then if self.holds(phrase.condition) else phrase.otherwise)
        assert_never(phrase)

    def alternatives(self, phrase: p.Cards) -> set[CardSet]:
        """Each set that the player may take the phrase for."""
        if isinstance(phrase, p.CardsTerm):
            self._use(phrase.name)
            return self.alternatives(phrase.meaning)
        if isinstance(phrase, p.Run):
            return self._runs(phrase, phrase.choice)
        return {self.cards(phrase)}

    def _place(self, place: p.Place) -> CardSet:
        state, pack = self.state, self.state.pack
        match place.name:
            case "table":
                return state.table()
            case "loose":
                return frozenset(state.loose)
            case "played":
                return self.played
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
                return NO_CARDS.union(*[pack.copies[pack.texts[card]] for card in state.previous])
            case "left":
                return state.left
            case "that rank":
                return pack.ranks.get(self.rank, NO_CARDS)
            case "that suit":
                return pack.suits.get(self.suit, NO_CARDS)
            case "that build":
                return self.build.cards if self.build else NO_CARDS
            case "named":
                if self.move is None or not self.move.word:
                    return self.move.named if self.move else NO_CARDS
                is_rank = state.calls[self.move.call].names == "rank"
                return (pack.ranks if is_rank else pack.suits)[self.move.word]

    def _runs(self, run: p.Run, choosing: bool) -> set[CardSet]:
        pack, cards, start = self.state.pack, self.cards(run.cards), self.number(run.start)
        values: Iterable[int] = count(start)
        if run.wraps:
            scale = pack.scale(run.table)
            lap = range(len(scale) if start >= scale.start else 0)
            values = [scale[(start - scale.start + step) % len(scale)] for step in lap]
        growing, ended = {NO_CARDS}, set[CardSet]()
        for value in values:
            fitting = [card for card in sorted(cards) if value in pack.values(card, run.table)]
            longer: set[CardSet] = set()
            for so_far in growing:
                free = [card for card in fitting if card not in so_far]
                longer.update(so_far | {card} for card in (free if choosing else free[:1]))
                ended.update([] if free else [so_far])
            within_limit(growing := longer)
            if not growing:
                break
        return ended | growing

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
                return sum(max(pack.values(card, phrase.table), default=0) for card in self.played)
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
                    "deal": state.deal,
                    "value named": self.move.value if self.move else 0,
                    "that build's value": self.build.value if self.build else 0,
                }[phrase.name]
            case p.Points():
                return self._points(phrase)
            case p.Counted():
                return self._recall(phrase.counter, phrase.seat) or 0
            case p.Called():
                seat = self.seat(phrase.seat)
                return 0 if seat is None else state.called[phrase.call][seat]
            case p.NumberFor():
                seat = self.seat(phrase.seat)
                return 0 if seat is None else self.but(player=seat).number(phrase.number)
            case p.Doubled():
                return self.number(phrase.number) * (2 if self.holds(phrase.condition) else 1)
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
                if seat is None:
                    return phrase.right == "nobody"
                return seat == self.seat(phrase.right)
            case p.Leads():
                sign = -1 if phrase.lowest else 1
                numbers = [sign * scope.number(phrase.number) for scope in self.each("side")]
                own = numbers.pop(self.state.side(self.player))
                return all(own > other or (phrase.ties and own == other) for other in numbers)
            case p.Exists():
                return any(scope.holds(phrase.condition) for scope in self.each(phrase.range))
            case p.When():
                played = self.plays(phrase.subject)
                return played and self.holds(phrase.doing) and all(map(self.holds, phrase.provisos))
            case p.Empty():
                return bool(self.cards(phrase.cards)) == phrase.denied
            case p.Holds():
                held = self.cards(phrase.holder) & self.cards(phrase.cards)
                if phrase.amount is None:
                    return bool(held)
                return _COMPARISONS[phrase.amount[0]](len(held), phrase.amount[1])
            case p.HoldsAll():
                cards = self.cards(phrase.cards)
                return bool(cards) and cards <= self.cards(phrase.holder)
            case p.Divides():
                cards = self.cards(phrase.cards)
                return bool(cards) and divides(self.state.pack, cards, self.number(phrase.number))
            case p.Queued(variable=name):
                slot = self.state.slot(self.state.declared[name], self.seat(phrase.seat))
                entries: Any = () if slot is None else self.state.variables[name][slot]
                return self.number(phrase.entry) in entries
            case p.Offered():
                turned = self.state.turned is not None and not self.answering
                scope, moves = self.but(turned=turned), self.offers.on_offer(self)
                return any(scope.about(move).holds(phrase.condition) for move in moves)
            case p.OneOf():
                return self.number(phrase.number) in phrase.options
            case p.Won():
                cards = self.but(whole_piles=True).cards(phrase.cards)
                return bool(cards) and self.won(phrase.cards) == cards
            case p.Most():
                return self._has_most(phrase)
        assert_never(phrase)

    def won(self, cards: p.Cards) -> CardSet:
        """Those of these cards that the player's side has in its pile."""
        pile = self.state.won_by(self.state.side(self.player))
        return self.but(whole_piles=True).cards(cards) & pile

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
                return self.offers.can_capture(self, None)
            case "it can capture":
                return self.offers.can_capture(self, self.played)
            case "first of round":
                return self.state.first_move is not None
            case "first of deal":
                return self.state.first_move == "deal"
            case "has played":
                state = self.state
                is_late = state.stage in ("move", "after turn") and state.turned is None
                return is_late and self.player == state.mover
            case "declared":
                return self.state.won is not None or self.state.winner is not None

    def _use(self, term: str) -> None:
        self.state.note(Firing(term, "used"))

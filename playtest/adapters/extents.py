"""How far the numbers in a view can go in one deal, found from the rules without playing."""

from collections.abc import Callable
from math import inf, prod

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Bounds, DeclaredPack, Estimates

_NOTHING, _ANYTHING = Bounds(0, 0), Bounds(-inf, inf)


class Extents:
    """No deal passes these bounds, though it may be that none reaches them."""

    def __init__(self, rulebook: Rulebook, players: int) -> None:
        seating, parts = rulebook.seating(players), list(p.parts(rulebook.rules))
        self.rulebook, self.players, self.sides = rulebook, players, rulebook.sides(players)
        self.team = max(map(seating.count, seating))
        self.events = rulebook.rules_of(r.Event)
        values = {table: dict(faces) for table, faces in rulebook.values.items()}
        self.pack = DeclaredPack(rulebook.pack, rulebook.pack, values)
        self._estimates = Estimates(self.pack, players)
        self._values_hold = not any(isinstance(part, r.Let | r.Together) for part in parts)
        self.cards_return = any(
            isinstance(part, r.MoveCards) and part.place in ("hand", "stock") for part in parts
        )

    def estimate(self, number: p.Number) -> Bounds:
        bounds = self._estimates.number(number)
        return bounds if self._values_hold or bounds.exact is not None else _ANYTHING

    def rounds(self) -> int:
        if self.cards_return:
            return limits.STEPS + 1
        hand = self.estimate((self.rulebook.refill or self.rulebook.dealing).hand)
        return self.pack.size // (self.players if hand.low >= 1 else 1) + 1

    def points(self) -> Bounds:
        """Of one side."""

        def change(effect: r.Effect) -> Bounds:
            match effect:
                case r.Score() | r.Deduct():
                    low, high = self.estimate(effect.points)
                    gain = Bounds(low, high) if isinstance(effect, r.Score) else Bounds(-high, -low)
                    return _repeated(gain, self.team if str(effect.party).startswith("each") else 1)
                case r.Collect() | r.Pay() | r.PayInto():
                    most = max(map(abs, self.estimate(effect.points))) * self.players
                    return Bounds(-most, most)
                case r.Multiply():
                    return _ANYTHING
            return _NOTHING

        scorings = [self._scored(rule) for rule in self.rulebook.rules_of(r.Scoring)]
        return _sum([self._total(change), *scorings])

    def _scored(self, rule: r.Scoring) -> Bounds:
        times = 1.0
        if rule.each is not None:
            times = min(self.estimate(p.Count(rule.each)).high, self.pack.size)
        amounts = [rule.points] if rule.if_tied is None else [rule.points, rule.if_tied]
        return _sum([_repeated(self.estimate(amount), times) for amount in amounts])

    def counter(self, name: str) -> Bounds:
        """To set a counter moves it no further from 0 than to add the same number."""

        def change(effect: r.Effect) -> Bounds:
            if isinstance(effect, r.SetCounter) and effect.counter == name:
                return self.estimate(effect.number)
            if isinstance(effect, r.PayInto) and effect.counter == name:
                return self.estimate(effect.points)
            return _NOTHING

        return self._total(change)

    def _total(self, change: Callable[[r.Effect], Bounds]) -> Bounds:
        return _sum(
            [
                _repeated(change(effect), self._times(event))
                for event in self.events
                for effect in event.every_effect
            ]
        )

    def _times(self, event: r.Event) -> float:
        """The most that an event can happen to the same side or counter."""
        cards = inf if self.cards_return else self.pack.size
        passes = bool(self.rulebook.calls) or any(
            each.moment == "turn" and isinstance(effect, r.GiveTurn | r.PlayAgain | r.MoveCards)
            for each in self.events
            for effect in each.every_effect
        )
        moments: dict[str, float] = {"move": cards}
        moments |= dict.fromkeys(("before deal", "opening", "end", "after scoring"), 1)
        moments |= dict.fromkeys(("before hands", "dealt"), self.rounds())
        moments |= dict.fromkeys(("turn", "after turn"), inf if passes else cards + 1)
        steps = {each: self.players for each in event.ranges if each.startswith(("play", "opp"))}
        steps |= {"side": self.sides, "other side": self.sides}
        steps["rank"] = len({face.rank for face in self.pack.faces})
        steps["suit"] = len({face.suit for face in self.pack.faces})
        own = all(
            isinstance(each, r.Score | r.Deduct) and each.party == "player"
            for each in event.every_effect
        )
        if own and len(event.ranges) == 1:
            steps |= {"side": 1, "player": self.team}  # each scores for itself
        ranges = prod(steps.get(each, self.pack.size) for each in event.ranges)
        return inf if event.repeats else moments.get(event.moment, inf) * ranges


def _repeated(change: Bounds, times: float) -> Bounds:
    """The sum of up to so many changes."""
    low, high = change if times else _NOTHING
    return Bounds(low * times if low < 0 else 0, high * times if high > 0 else 0)


def _sum(changes: list[Bounds]) -> Bounds:
    return Bounds(sum(each.low for each in changes), sum(each.high for each in changes))

"""The least and the most that a number can be, found without playing."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from fishbook.dsl.model import both, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.read_pack import DeclaredPack


class Bounds(NamedTuple):
    low: float
    high: float

    @property
    def exact(self) -> int | None:
        return int(self.low) if self.low == self.high and abs(self.low) < math.inf else None


UNKNOWN = Bounds(-math.inf, math.inf)
_HUGE = 1e18


@dataclass(frozen=True)
class Estimates:
    """With `first_deal`, the round is 1 and the stock is the whole pack."""

    pack: DeclaredPack
    players: int
    first_deal: bool = False

    def number(self, number: p.Number) -> Bounds:
        match number:
            case p.Constant():
                return Bounds(number.number, number.number)
            case p.Fact("players"):
                return Bounds(self.players, self.players)
            case p.Fact("round") if self.first_deal:
                return Bounds(1, 1)
            case p.NumberTerm():
                return self.number(number.meaning)
            case p.Count(p.Place("stock")) if self.first_deal:
                size = sum(self.pack.copies(self.players).values())
                return Bounds(size, size)
            case p.Count():
                return Bounds(0, self._most(number.cards))
            case p.Its() | p.Tally():
                values = [v for each in self.pack.values[number.table].values() for v in each]
                many = isinstance(number, p.Tally) and number.how == "total"
                times = self._most(number.cards) if isinstance(number, p.Tally) and many else 1
                return Bounds(min([0, *values]) * times, max([0, *values]) * times)
            case p.Choice():
                holds = self.holds(number.condition)
                if holds is not None:
                    return self.number(number.then if holds else number.otherwise)
                one, other = self.number(number.then), self.number(number.otherwise)
                return Bounds(min(one.low, other.low), max(one.high, other.high))
            case p.Doubled():
                twice = p.Choice(number.condition, p.Constant(2), p.Constant(1))
                return self.number(p.Arithmetic("times", number.number, twice))
            case p.Arithmetic():
                low, high = _combine(
                    number.how, self.number(number.left), self.number(number.right)
                )
                return Bounds(low, high) if max(-low, high) < _HUGE else _widened(low, high)
        return UNKNOWN

    def holds(self, condition: p.Condition) -> bool | None:
        """None if that depends on play."""
        match condition:
            case p.ConditionTerm():
                return self.holds(condition.meaning)
            case p.Not():
                inner = self.holds(condition.condition)
                return None if inner is None else not inner
            case p.Logic():
                sides = (self.holds(condition.left), self.holds(condition.right))
                decisive = condition.how == "or"
                return decisive if decisive in sides else None if None in sides else not decisive
            case p.When():
                tests = [test for test in (condition.doing, *condition.provisos) if test]
                return False if False in map(self.holds, tests) else None
            case p.OneOf():
                exact = self.number(condition.number).exact
                return None if exact is None else exact in condition.options
            case p.Empty():
                exact = self.number(p.Count(condition.cards)).exact
                return None if exact is None else (exact == 0) != condition.denied
            case p.Holds():
                how, amount = condition.amount or (">", 0)
                count = p.Count(both(condition.holder, condition.cards))
                return self.holds(p.Compare(how, count, p.Constant(amount)))
            case p.Compare():
                left, right = self.number(condition.left).exact, self.number(condition.right).exact
                if left is not None and right is not None:
                    sign = "<" if left < right else ">" if left > right else "="
                    return left != right if condition.how == "!=" else sign in condition.how
        return None

    def _most(self, cards: p.Cards) -> int:
        if (faces := fixed_faces(cards)) is not None:
            return sum(face.copies for face in self.pack.faces if face.text in faces)
        if isinstance(cards, p.Combine) and cards.how == "both":
            return min(self._most(cards.left), self._most(cards.right))
        return self.pack.size


def _widened(low: float, high: float) -> Bounds:
    return Bounds(
        -math.inf if low < -_HUGE else min(low, _HUGE / 2),
        math.inf if high > _HUGE else max(high, -_HUGE / 2),
    )


def _combine(how: str, left: Bounds, right: Bounds) -> tuple[float, float]:
    if how == "plus":
        return left.low + right.low, left.high + right.high
    if how == "minus":
        return left.low - right.high, left.high - right.low
    if how == "times":
        products = [one * other if one and other else 0 for one in left for other in right]
        return min(products), max(products)
    if how in ("lesser", "greater"):
        pick = min if how == "lesser" else max
        return pick(left.low, right.low), pick(left.high, right.high)
    if how == "past":
        return max(0, left.low - right.high), max(0, left.high - right.low)
    if how == "power" or left.exact is None or right.exact is None:
        return UNKNOWN
    whole, rest = divmod(left.exact, right.exact) if right.exact else (0, 0)
    return (rest, rest) if how == "modulo" else (whole, whole)

"""How far the numbers in a view can go in one deal, found from the rules without playing."""

from collections.abc import Callable
from math import inf, prod

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Collect, Effect, Event, GiveTurn, MoveCards, Score, SetCounter
from fishbook.dsl.resolve import Bounds, DeclaredPack, Estimates

_NOTHING = Bounds(0, 0)


class Extents:
    """No deal passes these bounds, though it may be that none reaches them."""

    def __init__(self, rulebook: Rulebook, players: int) -> None:
        self.players, self.sides = players, rulebook.sides(players)
        self.events = rulebook.rules_of(Event)
        values = {table: dict(faces) for table, faces in rulebook.values.items()}
        self.pack = DeclaredPack(rulebook.pack, rulebook.pack, values)
        self.estimate = Estimates(self.pack, players).number
        self.cards_return = any(
            isinstance(effect, MoveCards) and effect.place in ("hand", "stock")
            for event in self.events
            for effect in event.effects
        )

    def rounds(self) -> int:
        return limits.STEPS + 1 if self.cards_return else self.pack.size // self.players + 1

    def points(self) -> Bounds:
        """Of one side."""

        def change(effect: Effect) -> Bounds:
            if isinstance(effect, Score):
                seats = self.players // self.sides if effect.party.startswith("each") else 1
                return _repeated(self.estimate(effect.points), seats)
            if isinstance(effect, Collect):
                most = max(map(abs, self.estimate(effect.points))) * self.players
                return Bounds(-most, most)
            return _NOTHING

        return self._total(change)

    def counter(self, name: str) -> Bounds:
        """To set a counter moves it no further from 0 than to add the same number."""

        def change(effect: Effect) -> Bounds:
            if isinstance(effect, SetCounter) and effect.counter == name:
                return self.estimate(effect.number)
            return _NOTHING

        return self._total(change)

    def _total(self, change: Callable[[Effect], Bounds]) -> Bounds:
        changes = [
            _repeated(change(effect), self._times(event))
            for event in self.events
            for effect in event.effects
        ]
        return Bounds(sum(each.low for each in changes), sum(each.high for each in changes))

    def _times(self, event: Event) -> float:
        """The most that an event can happen to the same side or counter."""
        cards = inf if self.cards_return else self.pack.size
        passes = any(
            each.moment == "turn" and isinstance(effect, GiveTurn)
            for each in self.events
            for effect in each.effects
        )
        moments: dict[str, float] = {"opening": 1, "end": 1, "closing": 1, "move": cards}
        moments |= {"dealt": self.rounds(), "turn": inf if passes else cards + 1}
        steps = dict.fromkeys(("player", "opponent"), self.players)
        steps |= dict.fromkeys(("side", "other side"), self.sides)
        steps["rank"] = len({face.rank for face in self.pack.faces})
        steps["suit"] = len({face.suit for face in self.pack.faces})
        own = all(isinstance(each, Score) and each.party == "player" for each in event.effects)
        if own and len(event.ranges) == 1:
            steps |= {"side": 1, "player": self.players // self.sides}  # each scores for itself
        ranges = prod(steps.get(each, self.pack.size) for each in event.ranges)
        return moments.get(event.moment, inf) * ranges


def _repeated(change: Bounds, times: float) -> Bounds:
    """The sum of up to so many changes."""
    low, high = change
    return Bounds(low * times if low < 0 else 0, high * times if high > 0 else 0)

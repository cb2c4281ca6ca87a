"""How a match stands, as one of its deals is played."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from fishbook.playtest.adapters.actions import Stage, rewards
from fishbook.playtest.engine import History, Match, Snapshot


@dataclass(frozen=True, eq=False)
class Standing:
    """`seats` has the player at each seat. An episode of one deal keeps its first standing."""

    seats: tuple[int, ...]
    number: int = 1
    earlier: tuple[tuple[Standing, Stage], ...] = ()
    """The episode's finished deals. Their standings have no `earlier` of their own."""

    def match(self, history: History) -> Match:
        """The match of which this is the current deal."""
        position = {"deal": history.deal.position(), "number": self.number, "seats": [*self.seats]}
        return history.game.module.Match.from_position(position)

    def next_deal(self, ended: Stage, deck: Sequence[str]) -> tuple[Standing, Stage]:
        """Raises `ValueError` if the deck is thrown in."""
        match = self.match(ended.history)
        before = match.position()
        history = History(ended.history.game, deck, (Snapshot(match.next_deal(deck)),), before)
        earlier = (*self.earlier, (Standing(self.seats, self.number), ended))
        return Standing(tuple(match.seats), self.number + 1, earlier), Stage(ended.actions, history)

    def deals(self, stage: Stage) -> Iterator[tuple[Standing, Stage]]:
        """All of the episode's, ending with this one."""
        yield from self.earlier
        yield self, stage

    def rewards(self, history: History) -> list[float]:
        """By player, for a match that is over."""
        return rewards(history.game.rulebook.seating(len(self.seats)), self.match(history).winners)

    def __deepcopy__(self, memo: object) -> Standing:
        return self

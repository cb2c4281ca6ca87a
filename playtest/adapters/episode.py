"""What both adapters offer beyond their libraries' own interfaces."""

from fishbook.playtest.adapters.actions import Stage
from fishbook.playtest.adapters.standing import Standing
from fishbook.playtest.engine import Deal, Match, Move, Record


class Episode:
    _standing: Standing

    @property
    def deal(self) -> Deal:
        """A copy of the deal, with every card in it."""
        return self._current().history.deal.copy()

    @property
    def match(self) -> Match:
        """A copy of the match that the deal is part of. It does not tell the shuffles to come."""
        history = self._current().history
        return self._standing.match(history)

    def actions_for(self, move: Move | str) -> list[int]:
        """The actions that make a move."""
        return self._current().actions_for(move)

    def record(self) -> Record:
        """The deal so far, as a case."""
        return self._current().history.record()

    def _current(self) -> Stage:
        """Raises `ValueError` if no cards have been dealt yet."""
        raise NotImplementedError

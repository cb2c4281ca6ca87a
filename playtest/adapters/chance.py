"""A deck whose cards chance names from the top, each no sooner than the rules look at it.

Play is tried on a stock in which the cards not yet named object to being looked at. The deal that
is kept has the rest of the pack in their places, in order, which nothing has depended on.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NoReturn

from fishbook.playtest.engine import Deal, Game, History, Move, Snapshot


class _NeededError(Exception):
    pass


class _Unnamed:
    """Stands for a card's number, and can be used in none of a number's ways."""

    def _needed(self, *others: object) -> NoReturn:
        raise _NeededError

    __index__ = __bool__ = __hash__ = __eq__ = __lt__ = __le__ = __gt__ = __ge__ = _needed
    __rlshift__ = __rrshift__ = __add__ = __radd__ = __sub__ = __rsub__ = _needed


_UNNAMED = _Unnamed()


class PartDeck:
    def __init__(self, game: Game, players: int, named: Sequence[str]) -> None:
        self.game, self.players, self.named = game, players, len(named)
        self.cards = [*named, *(Counter(game.pack(players)) - Counter(named)).elements()]

    def is_enough_to_open(self, earlier: Deal | None) -> bool:
        """Whether the deal can begin, or be thrown in, after this earlier deal of the match."""
        deal = object.__new__(self.game.module.Deal)
        stock = self._masked(_numbers(self.game, self.cards)[::-1])
        return self._is_enough(lambda: deal._open(self.players, stock, earlier) and _listed(deal))

    def is_enough_for(self, deal: Deal, move: Move) -> bool:
        """Whether the move can be made, and the next ones listed."""
        trial: Any = deal.copy()
        trial._stock = self._masked(trial._stock)
        return self._is_enough(lambda: trial.play(move) or _listed(trial))

    def under(self, history: History) -> History:
        """The history with this deck, which differs from its own only in cards not looked at."""
        old, new = _numbers(self.game, history.start), _numbers(self.game, self.cards)
        exchanged, last = dict(zip(old, new, strict=True)), history.moments[-1]
        deal: Any = last.deal.copy()
        deal._stock = [exchanged[card] for card in deal._stock]
        moments = (*history.moments[:-1], Snapshot(deal, last.move))
        return replace(history, start=self.cards, moments=moments)

    def _masked(self, stock: list[int]) -> list[Any]:
        unnamed = set(_numbers(self.game, self.cards)[self.named :])
        return [_UNNAMED if card in unnamed else card for card in stock]

    def _is_enough(self, trial: Callable[[], object]) -> bool:
        try:
            with suppress(self.game.module.RulesError):  # for the real deal to raise
                trial()
        except _NeededError:
            return False
        return True


def _listed(deal: Deal) -> object:
    return deal.legal_moves()


def _numbers(game: Game, deck: Any) -> list[int]:
    """As a module numbers a deck's cards: copies in the order in which they come."""
    return game.module._read_cards(deck, set())

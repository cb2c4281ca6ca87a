"""Sentences that compile, but that a card player could take to mean something else.

Each warning says what the sentence means now. Its fixes say each meaning outright: first the one
that the writer more likely had in mind, and last the one that keeps the game as it is.
"""

from fishbook.dsl.check.doubts import (
    aftermath,
    amounts,
    clauses,
    lists,
    moves,
    numbers,
    pack,
    places,
    rewards,
    rivals,
    seats,
    sets,
    timing,
)
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.resolve import ResolvedGame

__all__ = ["find_doubts"]

_SUBJECTS = (
    amounts, sets, lists, places, seats, timing, aftermath, clauses, numbers, moves, rivals,
    rewards, pack,
)  # fmt: skip
_CHECKS = [check for subject in _SUBJECTS for check in subject.CHECKS]


def find_doubts(game: ResolvedGame, faults: Faults) -> None:
    """In the rules of the game's own file."""
    for entry in game.names.rules.entries:
        if entry.tree and entry.source is game.names.layers.sources[-1]:
            wording = Wording(game, entry, faults)
            for check in _CHECKS:
                check(wording)

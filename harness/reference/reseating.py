"""The same deal with everyone some seats further round, for the law that seats are alike."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from fishbook.harness.reference.deal import ReferenceDeal
from fishbook.harness.reference.state import Move

T = TypeVar("T")


def moved_on(entries: list[T], places: int) -> list[T]:
    """By seat, by side, or one for all."""
    return [entries[(at - places) % len(entries)] for at in range(len(entries))]


class Reseated(ReferenceDeal):
    """Each player gets the same hands and the same player leads, from `places` seats further on.

    To the rules, the dealer and the leader are now other people, and going round starts elsewhere.
    It takes over a deal that has been read but not resumed, whose sides sit alternately.
    """

    def __init__(self, deal: ReferenceDeal, places: int) -> None:
        super().__init__(deal.game, deal.state)
        self.places = places % self.players
        state = self.state

        def seat(who: Any) -> Any:
            if isinstance(who, tuple):
                return tuple(map(seat, who))
            return None if who is None else (who + places) % state.players

        def side(which: Any) -> Any:
            return None if which is None else (which + places) % state.sides

        for name in ("hands", "seen", "skips", "points", "totals"):
            setattr(state, name, moved_on(getattr(state, name), places))
        is_shared = state.rulebook.piles_are_stacks and not state.rulebook.own_piles
        piles = state.sides if is_shared else state.players
        state.piles[:piles] = moved_on(state.piles[:piles], places)
        for name in ("places", "counters", "variables", "called"):
            setattr(state, name, {k: moved_on(v, places) for k, v in getattr(state, name).items()})
        for each in state.rulebook.variables:
            if each.kind == "seat":
                state.variables[each.name] = list(map(seat, state.variables[each.name]))
        for name in ("last_taker", "mover", "next", "next_dealer"):
            setattr(state, name, seat(getattr(state, name)))
        state.winner, state.won = side(state.winner), side(state.won)
        state.lost, state.losers = (frozenset(map(side, s)) for s in (state.lost, state.losers))
        state.builds = [replace(b, bound=frozenset(map(seat, b.bound))) for b in state.builds]
        state.asked = [each._replace(seat=seat(each.seat)) for each in state.asked]
        state.answers = [(seat(who), move) for who, move in state.answers]

    def _take_forced_step(self) -> bool:
        """Answers given at once are in no order, so they are asked for in the other deal's."""
        asked = self.state.asked
        count = next((at for at, each in enumerate(asked) if not each.at_once), len(asked))
        if len({each.seat for each in asked[:count]}) == count:
            asked[:count] = sorted(
                asked[:count], key=lambda q: (q.seat - self.places) % self.players
            )
        return super()._take_forced_step()

    def _make_calls(self, calls: list[tuple[int, Move]]) -> None:
        """But they are made from seat 0 on, as ever."""
        super()._make_calls(sorted(calls, key=lambda call: call[0]))

    def _end_stage(self) -> None:
        if self.state.stage == "dealt" and self.state.next is None:
            self.state.next = self.places
        super()._end_stage()

    @contextmanager
    def _in_the_old_seats(self) -> Iterator[None]:
        self.state.hands = moved_on(self.state.hands, -self.places)
        yield
        self.state.hands = moved_on(self.state.hands, self.places)

    def _deal_first_cards(self) -> None:
        with self._in_the_old_seats():
            super()._deal_first_cards()

    def _refill(self) -> bool:
        with self._in_the_old_seats():
            return super()._refill()

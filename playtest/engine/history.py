"""A deal with everything that led up to it, for undoing, replaying and remembering."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from fishbook.playtest.engine.game import Deal, Game, Move, Record
from fishbook.playtest.engine.sight import UNSEEN, Sight, View

Start: TypeAlias = Sequence[str] | Mapping[str, Any]
"""A deck, or a position."""


@dataclass(eq=False)  # not frozen, which would double the cost of making one
class Snapshot:
    """The deal between two moves, which nothing may play on, and the move that led to it."""

    deal: Deal
    move: Move | None = None
    _views: dict[int, View] = field(default_factory=dict, repr=False)

    def view(self, seat: int | None) -> View:
        """What a seat sees; everything, for None."""
        if seat is None:
            return self.deal.position()
        if seat not in self._views:
            self._views[seat] = self.deal.view(seat)
        return self._views[seat]


@dataclass(eq=False)
class History:
    """`moments[n]` is the deal after n moves. A move makes a new history and leaves this one."""

    game: Game
    start: Start
    moments: tuple[Snapshot, ...]
    follows: Mapping[str, Any] | None = None
    """In a later deal of a match, the match's position as the one before ended."""

    @classmethod
    def of(
        cls,
        game: Game,
        players: int | None,
        start: Start,
        moves: Iterable[Move | str] = (),
        follows: Mapping[str, Any] | None = None,
    ) -> History:
        if isinstance(start, Mapping):
            deal = game.module.Deal.from_position(start)
        elif follows:
            deal = game.module.Match.from_position(follows).next_deal(start)
        else:
            deal = game.module.Deal(players, deck=start)
        history = cls(game, start, (Snapshot(deal),), follows)
        for move in moves:
            history = history.after(move)
        return history

    @property
    def deal(self) -> Deal:
        return self.moments[-1].deal

    @property
    def moves(self) -> list[str]:
        return [str(moment.move) for moment in self.moments[1:]]

    def after(self, move: Move | str) -> History:
        deal = self.deal.copy()
        deal.play(move)
        if isinstance(move, str):
            move = self._leading_to(deal) if UNSEEN in move else self.game.module._read_move(move)
        return History(self.game, self.start, (*self.moments, Snapshot(deal, move)), self.follows)

    def _leading_to(self, deal: Deal) -> Move:
        position, moves = deal.position(), self.deal.legal_moves()
        return next(move for move in moves if self.after(move).deal.position() == position)

    def until(self, moves: int) -> History:
        """The history of the first so many moves."""
        return History(self.game, self.start, self.moments[: moves + 1], self.follows)

    def offer(self) -> dict[str, Move]:
        """The legal moves, by their text as the seat to move sees it."""
        deal = self.deal
        sight = Sight(self.game, self.moments[-1].view(deal.turn))
        return {str(name): move for name, move in sight.offer(deal, deal.legal_moves()).items()}

    def move(self, number: int) -> Move:
        """The first is number 1."""
        move = self.moments[number].move
        assert move is not None
        return move

    def mover(self, number: int) -> int:
        return self.moments[number - 1].deal.turn

    def told(self, number: int, seat: int | None) -> str:
        """A move as a seat saw it being made, with `??` for what it could not see."""
        move = self.move(number)
        return str(move) if seat is None else self.moments[number - 1].deal._told(move, seat)

    def disclosed(self, number: int, seat: int) -> dict[int, str]:
        """The answers given at once that a move let be made, by number, as a seat then saw them."""
        if not self._was_held(number) or self._is_waiting(number):
            return {}
        first = number
        while self._was_held(first - 1) and self._is_waiting(first - 1):
            first -= 1
        return {each: self._told_openly(each, seat) for each in range(first, number + 1)}

    def _was_held(self, number: int) -> bool:
        if number < 1 or not self.game.rulebook.calls:
            return False
        asked = self.moments[number - 1].view(0).get("asked")
        return bool(asked and asked[0].get("at_once"))

    def _is_waiting(self, number: int) -> bool:
        """Whether an answer is still held just after it was given."""
        before, after = (
            self.moments[n].view(None).get("answers", []) for n in (number - 1, number)
        )
        answer = {"seat": self.mover(number), "call": str(self.move(number))}
        return bool(after[: len(before) + 1] == [*before, answer])

    def _told_openly(self, number: int, seat: int) -> str:
        """As if its question had not been one of several at once."""
        position, move = self.moments[number - 1].deal.position(), self.move(number)
        position["asked"] = [{"seat": position["turn"], "calls": position["asked"][0]["calls"]}]
        position.pop("answers", None)
        return self.game.module.Deal.from_position(position)._told(move, seat)

    def record(self) -> Record:
        """The case that repeats this history, with the scores if the deal is over."""
        start, players = self.start, self.deal.players
        if self.follows:  # a deck would not tell what was carried over
            start = History.of(self.game, players, start, (), self.follows).deal.position()
        record = self.game.record(players, start, self.moves)
        return record | {"scores": self.deal.scores(), "over": True} if self.deal.over else record

    def __reduce__(self) -> tuple[Any, ...]:
        return History.of, (self.game, self.deal.players, self.start, self.moves, self.follows)

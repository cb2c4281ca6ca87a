"""A deal with everything that led up to it, for undoing, replaying and remembering."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from fishbook.playtest.engine.game import Deal, Game, Move, Record
from fishbook.playtest.engine.sight import Sight

Start: TypeAlias = Sequence[str] | Mapping[str, Any]
"""A deck, or a position."""

View: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The deal between two moves, which nothing may play on, and the move that led to it."""

    deal: Deal
    move: Move | None = None
    _views: dict[int, View] = field(default_factory=dict, repr=False)

    def view(self, seat: int | None) -> View:
        """What a seat sees; everything, for None."""
        if seat is None:
            position: View = self.deal.position()
            return position
        if seat not in self._views:
            self._views[seat] = self.deal.view(seat)
        return self._views[seat]


@dataclass(frozen=True, eq=False)
class History:
    """`moments[n]` is the deal after n moves. A move makes a new history and leaves this one."""

    game: Game
    start: Start
    moments: tuple[Snapshot, ...]

    @classmethod
    def of(
        cls, game: Game, players: int | None, start: Start, moves: Iterable[Move] = ()
    ) -> History:
        if isinstance(start, Mapping):
            deal = game.module.Deal.from_position(start)
        else:
            deal = game.module.Deal(players, deck=start)
        history = cls(game, start, (Snapshot(deal),))
        for move in moves:
            history = history.after(move)
        return history

    @property
    def deal(self) -> Deal:
        return self.moments[-1].deal

    @property
    def moves(self) -> list[str]:
        return [str(moment.move) for moment in self.moments[1:]]

    @property
    def _hides_cards(self) -> bool:
        return "hidden" in self.moments[0].view(0)

    def after(self, move: Move) -> History:
        deal = self.deal.copy()
        deal.play(move)
        return History(self.game, self.start, (*self.moments, Snapshot(deal, move)))

    def until(self, moves: int) -> History:
        """The history of the first so many moves."""
        return History(self.game, self.start, self.moments[: moves + 1])

    def offer(self) -> dict[str, Move]:
        """The legal moves, by their text as the seat to move sees it."""
        moves = self.deal.legal_moves()
        if not self._hides_cards:
            return {str(move): move for move in moves}
        sight = Sight(self.game.module, self.moments[-1].view(self.deal.turn))
        return {str(name): move for name, move in sight.offer(moves).items()}

    def mover(self, number: int) -> int:
        """The seat that made a move. The first move is number 1."""
        seat: int = self.moments[number - 1].deal.turn
        return seat

    def told(self, number: int, seat: int | None) -> str:
        """A move as a seat saw it, with `??` for the cards that lay face down."""
        move = self.moments[number].move
        if not self._hides_cards:
            return str(move)
        (name,) = Sight(self.game.module, self.moments[number - 1].view(seat)).offer([move])
        return str(name)

    def record(self) -> Record:
        """The case that repeats this history, with the scores if the deal is over."""
        record = self.game.record(self.deal.players, self.start, self.moves)
        return record | {"scores": self.deal.scores(), "over": True} if self.deal.over else record

    def __reduce__(self) -> tuple[Any, ...]:
        return History.of, (self.game, self.deal.players, self.start, self.moves)

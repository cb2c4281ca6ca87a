"""All that other packages may ask of a generated module.

docs/modules.md describes the public names. Those with an underscore are for Fishbook's own use,
and a module has no others that anything outside it may touch, but for the plan's fields.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, Self


class Move(Protocol):
    @property
    def kind(self) -> str: ...
    @property
    def cards(self) -> tuple[str, ...]: ...
    @property
    def taken(self) -> tuple[str, ...]: ...
    @property
    def value(self) -> Any: ...
    @property
    def call(self) -> str | None: ...


class Deal(Protocol):
    players: int
    turn: int
    over: bool
    _moves: tuple[Any, ...]
    """Those last listed. Whoever changes the fields must empty it."""

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        deck: str | Sequence[str] | None = None,
    ) -> None: ...
    @classmethod
    def from_position(cls, position: Mapping[str, Any]) -> Self: ...
    def legal_moves(self) -> Sequence[Move]: ...
    def visible_moves(self) -> list[str]: ...
    def play(self, move: Any) -> None: ...
    def events(self, move: Any, seat: int | None = None) -> list[dict[str, Any]]: ...
    def scores(self) -> list[int]: ...
    def score_sheet(self) -> list[dict[str, int]]: ...
    @property
    def winners(self) -> list[int]: ...
    def side_of(self, seat: int) -> int: ...
    def position(self) -> dict[str, Any]: ...
    def view(self, seat: int) -> dict[str, Any]: ...
    def copy(self) -> Self: ...

    def _deal_winners(self, scores: list[int]) -> list[int]:
        """The sides that would have won a deal that is over, with these scores."""

    def _told(self, move: Any, seat: int) -> str:
        """The text of a legal move not yet made, as this seat may know it."""

    def _open(self, players: int, stock: list[int], earlier: Self | None) -> bool:
        """Deals from this stock, after an earlier deal of the match if any. False if thrown in."""

    def _unseen_by(self, seat: int) -> int:
        """The cards that this seat's view does not name, as bits by their places in `PACK`."""

    def _gain(self, move: Any) -> int:
        """How good a legal move looks to the mover."""

    def _breakdown(self, reason: str) -> ValueError:
        """The `RulesError` that gives this reason and the position."""

    def _match_scores(self) -> list[int]:
        """By side, with the earlier deals' points."""

    def _match_winners(self, totals: list[int], deals: int) -> list[int]:
        """With these totals after so many deals, of which this is the last."""

    def _match_over(self, totals: list[int], deals: int) -> bool:
        """Likewise. A match may be over with no winners."""


class Match(Protocol):
    deal: Deal

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        deck: str | Sequence[str] | None = None,
    ) -> None: ...
    @property
    def seats(self) -> list[int]: ...
    @property
    def totals(self) -> list[int]: ...
    @property
    def winners(self) -> list[int]: ...
    @property
    def over(self) -> bool: ...
    def next_deal(self, deck: str | Sequence[str] | None = None) -> Deal: ...
    def position(self) -> dict[str, Any]: ...
    def view(self, seat: int) -> dict[str, Any]: ...
    @classmethod
    def from_position(cls, position: Mapping[str, Any]) -> Self: ...


class Module(Protocol):
    PLAYERS: tuple[int, ...]
    PACK: tuple[str, ...]
    PACKS: Mapping[int, tuple[str, ...]]
    TITLE: str
    CARDS: Mapping[str, Mapping[str, str | None]]
    CALLS: tuple[str, ...]
    Deal: type[Deal]
    Match: type[Match]
    Move: Any
    IllegalMove: type[ValueError]
    RulesError: type[ValueError]

    def _read_move(self, text: str) -> Move:
        """Raises `ValueError` if the text is no move's."""

    def _read_cards(self, words: object, used: set[int]) -> list[int]:
        """Their places in `PACK`, none of which may be among those used so far."""

    def _shuffled(self, seed: str, attempt: int, players: int) -> list[int]:
        """The stock of a seeded deal that has been thrown in so often, top card last."""


class Bot(Protocol):
    name: str

    def choose(self, deal: Any) -> Any:
        """One of `deal.legal_moves()`, from what the seat to move may know."""


class Bots(Protocol):
    """A game's second module."""

    def bot(self, name: str, *, seed: int | str | None = None) -> Bot: ...
    def _choose(
        self,
        deal: Deal,
        moves: Sequence[Move],
        kind: int,
        budget: int,
        seed: int,
        memory: list[int],
    ) -> tuple[int, int]:
        """Which of the legal moves, and the next seed. The seat's memory is brought up to date."""

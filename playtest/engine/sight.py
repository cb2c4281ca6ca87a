"""What one seat knows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from fishbook.playtest.engine.game import Deal, Game, Move

UNSEEN = "??"

View: TypeAlias = Mapping[str, Any]

_PLACES = ("hands", "table", "builds", "stock", "piles", "aside", "turned", "places")
"""In the order by which a position numbers the copies of a card."""


class Spot(NamedTuple):
    """Where some cards lie: a position's key, and any names and numbers below it."""

    path: tuple[Any, ...]
    cards: str


def spots(view: View, keys: Iterable[str] = _PLACES) -> Iterator[Spot]:
    for key in keys:
        entry = view.get(key)
        if not entry:
            continue
        if key == "builds":
            yield from (Spot((key, n, "cards"), build["cards"]) for n, build in enumerate(entry))
        else:
            yield from (Spot(*found) for found in _leaves(entry, (key,)))


def _leaves(entry: Any, path: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    if isinstance(entry, dict | list):
        for key, inner in entry.items() if isinstance(entry, dict) else enumerate(entry):
            yield from _leaves(inner, (*path, key))
    else:
        yield path, entry


class Sight:
    """Made from `deal.view(seat)` alone, so nothing that uses it can peek."""

    def __init__(self, game: Game, view: View) -> None:
        self.game, self.view = game, view

    @cached_property
    def _spots(self) -> list[Spot]:
        """First those where a card is unseen only if it lies face down."""
        keys = ("table", "aside", "builds", "piles", "places", "hands", "stock", "turned")
        return sorted(spots(self.view, keys), key=self._is_closed)

    def _is_closed(self, spot: Spot) -> bool:
        key, *below = spot.path
        if key == "places":
            return any(zone.secret and zone.name == below[0] for zone in self.game.rulebook.zones)
        return key in ("hands", "stock")

    @cached_property
    def veiled(self) -> bool:
        """Whether a move might name a card that the seat cannot see."""
        if self.game.reaches_unseen:
            return True
        return "hidden" in self.view and any(
            UNSEEN in spot.cards and not self._is_closed(spot) for spot in self._spots
        )

    @cached_property
    def seen(self) -> list[str]:
        return " ".join([spot.cards for spot in spots(self.view)]).replace(UNSEEN, "").split()

    @cached_property
    def unseen(self) -> list[str]:
        """The rest of the pack, in its order."""
        pack, seen = self.game.pack(len(self.view["hands"])), set(self.seen)
        if len(set(pack)) == len(pack):
            return [card for card in pack if card not in seen]
        return list((Counter(pack) - Counter(self.seen)).elements())

    def offer(self, deal: Deal, moves: Iterable[Move]) -> dict[Any, Move]:
        """Moves of a deal that looks like this, by what the seat to move may call them.

        That is the move itself, unless `veiled`: then it is the move's text with `??` for each
        card unseen. Moves that the seat cannot tell apart are offered once.
        """
        if not self.veiled:
            return {move: move for move in moves}
        return dict(sorted({deal._told(move, deal.turn): move for move in moves}.items()))

"""One seat's view as an array of fixed size."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import accumulate
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Build
from fishbook.playtest.adapters.actions import Actions
from fishbook.playtest.adapters.declared import (
    BOUND,
    DeclaredParts,
    clipped,
    is_original,
    turned_to,
)
from fishbook.playtest.adapters.extents import Extents
from fishbook.playtest.engine import UNSEEN, Game, Snapshot, View

Array: TypeAlias = NDArray[np.float32]

_FLOAT = np.dtype(np.float32)
_ROWS = ("table", "stock", "aside", "turned", "previous", "hidden", "shown")
_RARER_FIELDS = ("aside", "turned", "previous", "hidden", "shown", "seen", "round", "given")
_RARER_PARTS = ("table_depth", "pile_depth", "built", "counters")


class ObservationLayout:
    """The named parts of an observation. docs/adapters.md says what each holds.

    A row of cards has a column for each face and a last one for cards unseen. Seats and sides
    are counted from the observer's own.
    """

    def __init__(self, game: Game, players: int, actions: Actions, match: bool = False) -> None:
        rulebook = game.rulebook
        self.players, self.sides = players, game.sides(players)
        self.seating = rulebook.seating(players)
        faces = [*(face.text for face in rulebook.pack), UNSEEN]
        self.columns = {face: column for column, face in enumerate(faces)}
        row, rows = (len(faces),), (players, len(faces))
        shapes: dict[str, tuple[int, ...]] = {"hands": rows, "piles": rows}
        shapes |= dict.fromkeys(_ROWS, row)
        if rulebook.table_is_stack:
            shapes["table_depth"] = row
        if rulebook.piles_are_stacks:
            shapes["pile_depth"] = rows
        if rulebook.rules_of(Build):
            shapes |= dict.fromkeys(("built", "build_number", "build_value", "build_single"), row)
            shapes["build_bound"] = rows
        shapes |= dict.fromkeys(("seat", "turn", "next", "last_taker"), (players,))
        shapes |= {"points": (self.sides,), "round": (1,), "steps": (len(actions.names),)}
        self.counters = [each.name for each in rulebook.counters if is_original(each.origin)]
        if self.counters:
            shapes["counters"] = (len(self.counters), players)
        declared = DeclaredParts(rulebook, players, self.columns)
        self.declared, self.calls = declared.parts, declared.calls
        self.shapes = shapes | {name: part.shape for name, part in self.declared.items()}
        if match:
            self.shapes |= {"totals": (self.sides,), "deal_number": (1,)}
        self.size = sum(map(prod, self.shapes.values()))
        self._made_from = game, players, actions, match
        starts = accumulate(map(prod, self.shapes.values()), initial=0)
        self.starts = dict(zip(self.shapes, starts, strict=False))
        self._needs_view = bool(
            self.declared or shapes.keys() & _RARER_PARTS or any(map(game.has_field, _RARER_FIELDS))
        )
        # The hands, the piles and the table are the first rows, and are laid end to end as bits.
        # If a card has copies, `_cells` gives each bit's place in the array.
        columns = [self.columns[card] for card in game.module.PACK]
        self._bits, self._cells = len(faces), None
        if columns != list(range(len(faces) - 1)):
            self._bits = len(columns)
            self._cells = np.add.outer(np.arange(2 * players + 1) * len(faces), columns).ravel()

    def __reduce__(self) -> tuple[Any, ...]:
        return ObservationLayout, self._made_from

    def blank(self) -> Array:
        return np.zeros(self.size, np.float32)

    def parts(self, array: Array) -> dict[str, Array]:
        """Views of a flat array, or of rows of them, by name."""
        if (size := (np.shape(array) or (0,))[-1]) != self.size:
            raise ValueError(f"an observation has {self.size} numbers, not {size}")
        return {name: self._part(array, name) for name in self.shapes}

    def _part(self, array: Array, name: str) -> Array:
        start, shape = self.starts[name], self.shapes[name]
        return array[..., start : start + prod(shape)].reshape(array.shape[:-1] + shape)

    def bounds(self, rulebook: Rulebook, actions: Actions) -> tuple[Array, Array]:
        """The least and the most that each number can be. They differ, so that one can scale by
        them, even where the number is always 0."""
        low, high = self.blank(), self.blank()
        least, most, extents = self.parts(low), self.parts(high), Extents(rulebook, self.players)
        cards = extents.pack.size
        copies = [*(face.copies for face in rulebook.pack), cards]
        ceilings: dict[str, Any] = {
            **dict.fromkeys(("hands", "piles", "built", *_ROWS), copies),
            **dict.fromkeys(("turned", "build_single", "build_bound"), 1),
            **dict.fromkeys(("seat", "turn", "next", "last_taker", "steps"), 1),
            **dict.fromkeys(("table_depth", "pile_depth", "build_number"), cards),
            "build_value": max(_numbers_in(actions.names, "build "), default=1),
            "round": extents.rounds(),
            "totals": BOUND,
            "deal_number": limits.MATCH_DEALS,
        }
        if "totals" in least:
            least["totals"][:] = -BOUND
        for name, part in self.declared.items():
            least[name][:], ceilings[name] = part.least, part.most
        for name in most.keys() - {"points", "counters"}:
            most[name][:] = ceilings[name]
        for face, count in zip(self.columns, copies, strict=True):
            for step in {f"with {face}", f"play {face}"} & actions.numbers.keys():
                most["steps"][actions.numbers[step]] = count
        least["points"][:], most["points"][:] = np.clip(extents.points(), -BOUND, BOUND)
        for row, name in enumerate(self.counters):
            extent = np.clip(extents.counter(name), -BOUND, BOUND)
            least["counters"][row], most["counters"][row] = extent
        return low, np.maximum(high, 1)

    def observe(self, moment: Snapshot, seat: int, steps: Iterable[int], number: int) -> Array:
        """What a seat sees, with its steps of the move under way, in this deal of the match.

        The parts that every game has are read from the deal's fields, since writing them out as a
        view and reading that back would take longer than all the rest of a step.
        """
        deal: Any = moment.deal
        players, starts, unseen = self.players, self.starts, deal._unseen_by(seat)
        hands, piles = deal._hands, deal._piles
        table = deal._table & ~deal._built if "built" in starts else deal._table
        rows = [*hands[seat:], *hands[:seat], *piles[seat:], *piles[:seat], table]
        seen, cells, bits, width = 0, self._cells, self._bits, len(self.columns)
        for cards in reversed(rows):
            seen = seen << bits | cards & ~unseen
        count = self.size if cells is None else len(cells)
        packed = np.frombuffer(seen.to_bytes(count // 8 + 1, "little"), np.uint8)
        flags = np.unpackbits(packed, None, count, "little")
        array = (flags if cells is None else np.bincount(cells, flags, self.size)).astype(_FLOAT)
        out: Any = array.data  # quicker than the array, for one number at a time
        for row, cards in enumerate(rows, start=1):
            if cards & unseen:
                out[row * width - 1] = (cards & unseen).bit_count()
        out[starts["seat"] + seat] = out[starts["turn"] + (deal.turn - seat) % players] = 1
        if deal._last_taker >= 0:
            out[starts["last_taker"] + (deal._last_taker - seat) % players] = 1
        if any(deal._points):
            self._by_side(out, "points", deal.scores(), seat)
        if "totals" in starts:
            self._by_side(out, "totals", deal._totals, seat)
            out[starts["deal_number"]] = number
        for step in steps:
            out[starts["steps"] + step] += 1
        if self._needs_view:
            self._add_view(array, moment.view(seat))
        else:
            out[starts["stock"] + width - 1] = len(deal._stock)
        return array

    def _by_side(self, out: Any, name: str, numbers: list[int], seat: int) -> None:
        start, own = self.starts[name], self.seating[seat]
        for side, number in enumerate(numbers):
            if number:
                out[start + (side - own) % self.sides] = clipped(number)

    def _add_view(self, array: Array, view: View) -> None:
        """The parts that only some games fill."""
        seat, players, starts, out = view["seat"], self.players, self.starts, array.data
        part = partial(self._part, array)
        for name in _ROWS[1:]:
            self._count(out, starts[name], view.get(name))
        if "table_depth" in starts:
            self._depths(part("table_depth"), view["table"])
        if "pile_depth" in starts:
            for row, pile in zip(part("pile_depth"), turned_to(view["piles"], seat), strict=True):
                self._depths(row, pile)
        for number, build in enumerate(view["builds"], start=1):
            self._count(out, starts["built"], build["cards"])
            columns = [self.columns[card] for card in build["cards"].split()]
            part("build_number")[columns] = number
            part("build_value")[columns] = build["value"]
            part("build_single")[columns] = build["single"]
            for bound in build["bound"]:
                part("build_bound")[(bound - seat) % players, columns] = 1
        if view.get("next") is not None:
            array[starts["next"] + (view["next"] - seat) % players] = 1
        array[starts["round"]] = view.get("round", 0)
        for row, name in enumerate(self.counters):
            counter = view["counters"][name]
            if not isinstance(counter, list):
                counter = [counter] * players
            elif len(counter) < players:
                counter = [counter[side] for side in self.seating]
            part("counters")[row] = list(map(clipped, turned_to(counter, seat)))
        for name, declared in self.declared.items():
            part(name)[:] = declared.read(view)

    def _count(self, out: Any, start: int, cards: str | None) -> None:
        for card in (cards or "").split():
            out[start + self.columns[card]] += 1

    def _depths(self, row: Array, stack: str) -> None:
        cards = stack.split()
        for height, card in enumerate(cards):
            row[self.columns[card]] = len(cards) - height


def _numbers_in(names: Iterable[str], opening: str) -> list[int]:
    return [int(name.removeprefix(opening)) for name in names if name.startswith(opening)]

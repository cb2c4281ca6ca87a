"""One seat's view as an array of fixed size."""

from __future__ import annotations

from collections.abc import Iterable
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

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
from fishbook.playtest.engine import UNSEEN, Game, View

Array: TypeAlias = NDArray[np.float32]

_ROWS = ("table", "stock", "aside", "turned", "previous", "hidden", "shown")


class ObservationLayout:
    """The named parts of an observation. docs/adapters.md says what each holds.

    A row of cards has a column for each face and a last one for cards unseen. Seats and sides
    are counted from the observer's own.
    """

    def __init__(self, game: Game, players: int, actions: Actions) -> None:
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
        self.size = sum(map(prod, self.shapes.values()))

    def blank(self) -> Array:
        return np.zeros(self.size, np.float32)

    def parts(self, array: Array) -> dict[str, Array]:
        """Views of a flat array, by name."""
        parts, start = {}, 0
        for name, shape in self.shapes.items():
            parts[name] = array[start : start + prod(shape)].reshape(shape)
            start += prod(shape)
        return parts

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
        }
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

    def fill(self, parts: dict[str, Array], view: View, steps: Iterable[int]) -> None:
        """Writes a view, and the steps of the move under way, into parts that are all 0."""
        seat, players = view["seat"], self.players
        for name in _ROWS:
            self._count(parts[name], view.get(name))
        if "table_depth" in parts:
            self._depths(parts["table_depth"], view["table"])
        for row in range(players):
            other = (seat + row) % players
            self._count(parts["hands"][row], view["hands"][other])
            self._count(parts["piles"][row], view["piles"][other])
            if "pile_depth" in parts:
                self._depths(parts["pile_depth"][row], view["piles"][other])
        for number, build in enumerate(view["builds"], start=1):
            self._count(parts["built"], build["cards"])
            columns = [self.columns[card] for card in build["cards"].split()]
            parts["build_number"][columns] = number
            parts["build_value"][columns] = build["value"]
            parts["build_single"][columns] = build["single"]
            for bound in build["bound"]:
                parts["build_bound"][(bound - seat) % players, columns] = 1
        parts["seat"][seat] = 1
        for name in ("turn", "next", "last_taker"):
            if view.get(name) is not None:
                parts[name][(view[name] - seat) % players] = 1
        points = [sum(sheet.values()) for sheet in view["points"]]
        parts["points"][:] = _clipped(turned_to(points, self.seating[seat]))
        parts["round"][0] = view.get("round", 0)
        for row, name in enumerate(self.counters):
            counter = view["counters"][name]
            if not isinstance(counter, list):
                counter = [counter] * players
            elif len(counter) < players:
                counter = [counter[side] for side in self.seating]
            parts["counters"][row] = _clipped(turned_to(counter, seat))
        for name, part in self.declared.items():
            parts[name][:] = part.read(view)
        for step in steps:
            parts["steps"][step] += 1

    def _count(self, row: Array, cards: str | None) -> None:
        for card in (cards or "").split():
            row[self.columns[card]] += 1

    def _depths(self, row: Array, stack: str) -> None:
        cards = stack.split()
        for height, card in enumerate(cards):
            row[self.columns[card]] = len(cards) - height


def _numbers_in(names: Iterable[str], opening: str) -> list[int]:
    return [int(name.removeprefix(opening)) for name in names if name.startswith(opening)]


def _clipped(numbers: Iterable[int | str]) -> list[float]:
    return list(map(clipped, numbers))

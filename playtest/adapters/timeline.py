"""All that a player has seen of an episode, as an array of fixed size."""

from collections.abc import Iterator
from itertools import islice
from math import prod

import numpy as np

from fishbook.playtest.adapters.actions import ActionPath, Stage
from fishbook.playtest.adapters.observations import Array
from fishbook.playtest.adapters.seating import Seating
from fishbook.playtest.adapters.standing import Standing
from fishbook.playtest.engine import UNSEEN, History


class Timeline:
    """A row for each opening and each move, oldest first. docs/adapters.md has the parts."""

    def __init__(self, seating: Seating, rows: int) -> None:
        self._seating, self._rows = seating, rows
        actions, size = seating.actions.names, seating.layout.size
        names = (*actions, f"play {UNSEEN}", f"call {UNSEEN}")
        self._columns = {name: column for column, name in enumerate(names)}
        shapes = {
            "now": (size,),
            "offered": (len(actions),),
            "forgotten": (1,),
            "views": (rows, size),
            "movers": (rows, seating.players),
            "moves": (rows, len(names)),
        }
        if seating.offers_tell:
            shapes["offers"] = (rows, len(actions))
        self.tensor = np.zeros(sum(map(prod, shapes.values())), np.float32)
        self.parts: dict[str, Array] = {}
        start = 0
        for name, shape in shapes.items():
            self.parts[name] = self.tensor[start : start + prod(shape)].reshape(shape)
            start += prod(shape)

    def fill(self, standing: Standing, stage: Stage, player: int, is_asked: bool) -> None:
        """Writes into a tensor that is all 0. `is_asked` if the player is to act."""
        parts, layout, seat = self.parts, self._seating.layout, standing.seats.index(player)
        moment, steps = stage.history.moments[-1], stage.steps_seen_by(seat)
        parts["now"][:] = layout.observe(moment, seat, steps, standing.number)
        if is_asked:
            self._add_offers(parts["offered"], stage.history, steps)
        deals = list(standing.deals(stage))
        forgotten = max(0, sum(len(each.history.moments) for _, each in deals) - self._rows)
        parts["forgotten"][0] = forgotten
        for row, (then, history, number) in enumerate(islice(_moments(deals), forgotten, None)):
            seat = then.seats.index(player)
            parts["views"][row] = layout.observe(history.moments[number], seat, (), then.number)
            if number:
                self._add_move(row, history, number, seat)

    def _add_move(self, row: int, history: History, number: int, seat: int) -> None:
        parts, actions, mover = self.parts, self._seating.actions, history.mover(number)
        parts["movers"][row, (mover - seat) % self._seating.players] = 1
        told = history.told(number, seat)
        if mover == seat and "offers" in parts:
            self._add_offers(parts["offers"][row], history.until(number - 1), actions.steps(told))
        for earlier, text in ({number: told} | history.disclosed(number, seat)).items():
            if (at := row - (number - earlier)) >= 0:
                parts["moves"][at] = 0
                for name in actions.spelt(text):
                    parts["moves"][at, self._columns[name]] += 1

    def _add_offers(self, row: Array, history: History, steps: ActionPath) -> None:
        """Each action has a 1 if offered at the first choice, a 2 if at the second, a 4…"""
        for choice, stage in enumerate(Stage(self._seating.actions, history).leading_to(steps)):
            row[stage.legal] += 2.0**choice


def _moments(deals: list[tuple[Standing, Stage]]) -> Iterator[tuple[Standing, History, int]]:
    for standing, stage in deals:
        for number in range(len(stage.history.moments)):
            yield standing, stage.history, number

"""Moves as short sequences of numbered steps, each number with one meaning in every position."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, TypeAlias

from fishbook.dsl.model import Notation, Rulebook
from fishbook.dsl.model.parts import PLAYING_VALUE
from fishbook.dsl.model.rules import Build
from fishbook.playtest.engine import UNSEEN, History, Move

ActionPath: TypeAlias = tuple[int, ...]


class Actions:
    """A move is `play CARD`, then `build VALUE` if it builds, `with CARD` for each card, `done`."""

    def __init__(self, rulebook: Rulebook) -> None:
        faces = [face.text for face in rulebook.pack]
        values = {value for each in rulebook.values[PLAYING_VALUE].values() for value in each}
        self.names = (
            *(f"play {face}" for face in faces),
            *(f"with {face}" for face in [*faces, UNSEEN]),
            "done",
            *(f"build {value}" for value in sorted(values) if rulebook.rules_of(Build)),
        )
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.notation = Notation(rulebook.pack)

    def steps(self, move: str) -> ActionPath:
        """Every step of a move, given in output form."""
        card, *rest = move.split()
        names = [f"play {card}"]
        if rest[:1] == ["builds"]:
            names.append(f"build {rest[1]}")
            rest = rest[2:]
        names += [f"with {taken}" for taken in rest[1:]]
        return tuple([self.numbers[name] for name in (*names, "done")])


class Stage:
    """A history, and the steps taken so far of the next move. A step makes a new stage.

    After the first step of a move, any that leaves no choice is taken at once.
    """

    def __init__(self, actions: Actions, history: History, steps: ActionPath = ()) -> None:
        self.actions, self.history, self.steps = actions, history, steps

    @cached_property
    def moves(self) -> Mapping[ActionPath, Move]:
        """The legal moves that start with the steps taken."""
        offer = {self.actions.steps(text): move for text, move in self.history.offer().items()}
        return _starting(offer, self.steps)

    @cached_property
    def legal(self) -> list[int]:
        return sorted({steps[len(self.steps)] for steps in self.moves})

    @property
    def question(self) -> list[str]:
        """What the seat to move is told: its steps so far, and then those on offer."""
        names = self.actions.names
        offer = " or ".join(names[action] for action in self.legal)
        return [*(names[step] for step in self.steps), f"{offer}?"]

    def leading_to(self, steps: ActionPath) -> Iterator[Stage]:
        """This stage and each later one, as far as these steps of one move lead and are legal."""
        stage = self
        while True:
            yield stage
            moves = _starting(stage.moves, steps[: len(stage.steps) + 1])
            if len(moves) < 2 or len(stage.steps) >= len(steps):
                return
            stage = stage.after(steps[len(stage.steps)])

    def after(self, action: int) -> Stage:
        moves = _starting(self.moves, (*self.steps, action))
        if not moves:
            names = self.actions.names
            name = f" ({names[action]})" if 0 <= action < len(names) else ""
            legal = ", ".join(f"{each} ({names[each]})" for each in self.legal) or "none"
            raise ValueError(f"action {action}{name} is not legal here; the legal ones: {legal}")
        if len(moves) == 1:
            return Stage(self.actions, self.history.after(*moves.values()))
        stage = Stage(self.actions, self.history, _shared_steps(moves))
        stage.moves = moves
        return stage

    def actions_for(self, move: Move | str) -> list[int]:
        """The actions that make a move from here. An illegal one raises `ValueError`."""
        text = self._as_offered(str(move))
        steps, moves = self.actions.steps(text), self.moves
        if steps not in moves:
            raise ValueError(f"{text} does not start with the steps already taken")
        actions, at = [], len(self.steps)
        while True:
            actions.append(steps[at])
            moves = _starting(moves, steps[: at + 1])
            if len(moves) == 1:
                return actions
            at = len(_shared_steps(moves))

    def _as_offered(self, text: str) -> str:
        history = self.history
        if text in history.offer():
            return text
        history.after(text)  # raises IllegalMove, which names the rule
        played = history.after(self.actions.notation.move(text))
        return played.told(len(history.moments), history.deal.turn)

    def steps_seen_by(self, seat: int) -> ActionPath:
        """A move is its maker's secret until it is whole."""
        return self.steps if seat == self.history.deal.turn else ()

    def rewards(self) -> list[float]:
        """By seat, summing to 0: 1 for winning the deal alone, and 0 if all tie or play goes on."""
        deal = self.history.deal
        if not deal.over:
            return [0.0] * deal.players
        sides, winners = self.history.game.sides(deal.players), deal.winners
        shares = [(seat % sides in winners) / len(winners) for seat in range(deal.players)]
        return [(share * sides - 1) / max(1, sides - 1) for share in shares]

    def __deepcopy__(self, memo: object) -> Stage:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Stage, (self.actions, self.history, self.steps)


def _shared_steps(moves: Mapping[ActionPath, Move]) -> ActionPath:
    """The steps with which all of several moves start."""
    first, last = min(moves), max(moves)
    return first[: next(at for at in range(len(first)) if first[at] != last[at])]


def _starting(moves: Mapping[ActionPath, Move], first: ActionPath) -> Mapping[ActionPath, Move]:
    if not first:
        return moves
    return {steps: move for steps, move in moves.items() if steps[: len(first)] == first}

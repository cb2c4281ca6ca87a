"""Moves as short sequences of numbered steps, each number with one meaning in every position."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from fishbook.dsl import limits
from fishbook.dsl.model import Notation, Rulebook
from fishbook.dsl.model.parts import PLAYING_VALUE, parts
from fishbook.dsl.model.rules import Build, Let
from fishbook.playtest.adapters.extents import Extents
from fishbook.playtest.engine import UNSEEN, History, Move

ActionPath: TypeAlias = tuple[int, ...]

_PATHS_KEPT = 20_000


class Actions:
    """A move is `play CARD` for each card played, or `call NAME`; then any value that it names,
    `with CARD` for each card taken or named, and `done`."""

    def __init__(self, rulebook: Rulebook) -> None:
        faces, calls = [face.text for face in rulebook.pack], rulebook.calls
        self._named = {call.name: call.names for call in calls}
        values = {value for each in rulebook.values[PLAYING_VALUE].values() for value in each}
        builds = sorted(values) + sorted(_wild_values(rulebook) - values)
        numbers = {n for c in calls if c.names == "number" for n in range(c.low, c.high + 1)}
        codes = {"rank": rulebook.rank_codes.values(), "suit": rulebook.suit_codes.values()}
        self.names = (
            *(f"play {face}" for face in faces),
            *(f"with {face}" for face in [*faces, UNSEEN]),
            "done",
            *(f"build {value}" for value in builds if rulebook.rules_of(Build)),
            *(f"call {call.name}" for call in calls),
            *(f"number {number}" for number in sorted(numbers)),
            *(f"{sort} {x}" for sort in codes if sort in self._named.values() for x in codes[sort]),
        )
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.notation = Notation.of(rulebook)
        self._paths: dict[Move | str, ActionPath] = {}

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_paths": {}}

    def steps(self, move: Move | str) -> ActionPath:
        """Every step of a move, given as such or in output form."""
        path = self._paths.get(move)
        if path is None:
            if len(self._paths) >= _PATHS_KEPT:
                self._paths.clear()
            names = self.spelt(str(move))
            path = self._paths[move] = tuple([self.numbers[name] for name in names])
        return path

    def spelt(self, move: str) -> list[str]:
        """The names of a move's steps. Another seat's may have `play ??` or `call ??`."""
        words, verb = iter(move.split()), "play"
        names: list[str] = []
        for word in words:
            if word == "call" and self._named and not names:
                call, verb = next(words), "with"
                names.append(f"call {call}")
                if (sort := self._named.get(call)) not in (None, "cards"):
                    names.append(f"{sort} {next(words)}")
            elif word == "takes":
                verb = "with"
            elif word == "builds":
                names.append(f"build {next(words)}")
                verb, _ = "with", next(words, "on")
            else:
                names.append(f"{verb} {word}")
        return [*names, "done"]


def _wild_values(rulebook: Rulebook) -> set[int]:
    """All that a wild card might be given."""
    values: set[int] = set()
    for part in parts(rulebook.rules if rulebook.wild else ()):
        if isinstance(part, Let) and part.number is not None:
            for players in rulebook.players:
                low, high = Extents(rulebook, players).estimate(part.number)
                values.update(range(int(max(low, 1)), int(min(high, limits.CARD_VALUE)) + 1))
    return values


class Stage:
    """A history, and the steps taken so far of the next move. A step makes a new stage.

    After the first step of a move, any that leaves no choice is taken at once.
    """

    def __init__(self, actions: Actions, history: History, steps: ActionPath = ()) -> None:
        self.actions, self.history, self.steps = actions, history, steps
        self._branches: dict[int, dict[ActionPath, Move]] | None = None

    @property
    def branches(self) -> Mapping[int, Mapping[ActionPath, Move]]:
        """The legal moves that start with the steps taken, by their next step."""
        if self._branches is None:
            steps, history = self.actions.steps, self.history
            if history.game.may_veil:
                offer = {steps(text): move for text, move in history.offer().items()}
            else:
                offer = {steps(move): move for move in history.deal.legal_moves()}
            self._branches = _branching(_starting(offer, self.steps), len(self.steps))
        return self._branches

    @property
    def moves(self) -> Mapping[ActionPath, Move]:
        return {steps: move for each in self.branches.values() for steps, move in each.items()}

    @property
    def legal(self) -> list[int]:
        return sorted(self.branches)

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
        moves = self.branches.get(action)
        if not moves:
            names = self.actions.names
            name = f" ({names[action]})" if 0 <= action < len(names) else ""
            legal = ", ".join(f"{each} ({names[each]})" for each in self.legal) or "none"
            raise ValueError(f"action {action}{name} is not legal here; the legal ones: {legal}")
        if len(moves) == 1:
            return Stage(self.actions, self.history.after(*moves.values()))
        stage = Stage(self.actions, self.history, _shared_steps(moves))
        stage._branches = _branching(moves, len(stage.steps))
        return stage

    def move_made_by(self, action: int) -> Move | None:
        """None if the action is not legal, or more must follow it."""
        moves = self.branches.get(action, {})
        return next(iter(moves.values())) if len(moves) == 1 else None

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
        """By seat, for the deal; 0 while play goes on."""
        deal = self.history.deal
        if not deal.over:
            return [0.0] * deal.players
        return rewards(self.history.game.rulebook.seating(deal.players), deal.winners)

    def __deepcopy__(self, memo: object) -> Stage:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Stage, (self.actions, self.history, self.steps)


def rewards(seating: Sequence[int], winners: Sequence[int]) -> list[float]:
    """For players of these sides: 1 for winning alone, and 0 if all tie.

    They sum to 0 over the sides, but that a side which plays alone gets 1 or -1.
    """
    sides = len(set(seating))
    if sides == 1:
        return [1.0 if winners else -1.0] * len(seating)
    if not winners:
        return [0.0] * len(seating)
    return [((side in winners) / len(winners) * sides - 1) / (sides - 1) for side in seating]


def _shared_steps(moves: Mapping[ActionPath, Move]) -> ActionPath:
    """The steps with which all of several moves start."""
    first, last = min(moves), max(moves)
    return first[: next(at for at in range(len(first)) if first[at] != last[at])]


def _branching(moves: Mapping[ActionPath, Move], at: int) -> dict[int, dict[ActionPath, Move]]:
    branches: dict[int, dict[ActionPath, Move]] = {}
    for steps, move in moves.items():
        branches.setdefault(steps[at], {})[steps] = move
    return branches


def _starting(moves: Mapping[ActionPath, Move], first: ActionPath) -> Mapping[ActionPath, Move]:
    if not first:
        return moves
    return {steps: move for steps, move in moves.items() if steps[: len(first)] == first}

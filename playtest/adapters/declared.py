"""The parts of an observation that a game has only if its rulebook calls for them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np

from fishbook.dsl import limits
from fishbook.dsl.model import Owner, Rulebook, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.playtest.engine import UNSEEN, View

BOUND = 1e9
"""Points and counters are clipped to this size."""

_STAGES = ("before deal", "before hands", "opening", "dealt", "turn", "move", "after turn", "end")

T = TypeVar("T")


def is_original(origin: r.Origin | None) -> bool:
    """Correcting a game's rules must not change the shape that a trained network expects."""
    return not (origin and (origin.reading or "").startswith("revision="))


def turned_to(entries: Sequence[T], first: int) -> list[T]:
    return [*entries[first:], *entries[:first]]


def clipped(number: int | str) -> float:
    """A secret number is 0."""
    return 0 if isinstance(number, str) else max(-BOUND, min(BOUND, number))


class Part(NamedTuple):
    shape: tuple[int, ...]
    read: Callable[[View], Any]
    most: Any = 1
    least: float = 0


class DeclaredParts:
    """`columns` gives each face's place in a row of cards."""

    def __init__(self, rulebook: Rulebook, players: int, columns: Mapping[str, int]) -> None:
        self.players, self.sides, self.columns = players, rulebook.sides(players), columns
        self.seating = rulebook.seating(players)
        self.size = sum(face.copies for face in rulebook.pack)
        self.copies = [*(face.copies for face in rulebook.pack), self.size]
        self.parts: dict[str, Part] = {}

        def is_shown(origin: r.Origin | None) -> bool:
            """What rewording a game brought in is left out, like what correcting it did."""
            reworded = origin and origin.span.file == rulebook.reworded and not origin.reading
            return is_original(origin) and not reworded

        rules = tuple(rule for rule in rulebook.rules if is_shown(rule.origin))
        used = list(p.parts(rules))
        for zone in rulebook.zones:
            if is_shown(zone.origin):
                self._add_place(zone)
        for variable in rulebook.variables:
            if is_shown(variable.origin):
                self._add_variable(variable)
        self.calls = [call.name for call in rulebook.calls if is_shown(call.origin)]
        if self.calls:
            self._add_calls(self.calls)
        if any(isinstance(part, r.Let) for part in used):
            wild = [face for face in rulebook.pack if face.text in rulebook.wild]
            self._add_wild(
                [f"{f.text}#{n + 1}" if n else f.text for f in wild for n in range(f.copies)]
            )
        self._add_course(used)

    def _owners(self, owner: Owner) -> int:
        return {None: 1, "player": self.players, "side": self.sides}[owner]

    def _by_owner(self, entry: Any, owner: Owner, view: View) -> list[Any]:
        if owner is None:
            return [entry]
        return turned_to(entry, view["seat"] if owner == "player" else self.seating[view["seat"]])

    def _row(self, cards: str) -> Any:
        row = np.zeros(len(self.columns))
        for card in cards.split():
            row[self.columns[card]] += 1
        return row

    def _depths(self, stack: str) -> Any:
        row, cards = np.zeros(len(self.columns)), stack.split()
        for height, card in enumerate(cards):
            row[self.columns[card]] = len(cards) - height
        return row

    def _seat(self, seat: object, view: View) -> list[bool]:
        return turned_to([each == seat for each in range(self.players)], view["seat"])

    def _add_place(self, zone: Zone) -> None:
        def read(row: Callable[[str], Any], view: View) -> Any:
            return list(map(row, self._by_owner(view["places"][zone.name], zone.owner, view)))

        shape = self._owners(zone.owner), len(self.columns)
        self.parts[f"place {zone.name}"] = Part(shape, partial(read, self._row), self.copies)
        if zone.stacked:
            self.parts[f"depth {zone.name}"] = Part(shape, partial(read, self._depths), self.size)

    def _add_variable(self, variable: Variable) -> None:
        def entry(value: Any, view: View) -> Any:
            if variable.kind == "cards":
                return self._row(value or "")
            if variable.kind == "seat":
                return self._seat(value, view)
            return [0, 0] if value in (None, UNSEEN) else [1, clipped(value)]

        def queue(entries: Any, view: View) -> Any:
            known = entries if isinstance(entries, list) else []
            return [entry(each, view) for each in known + [None] * (limits.QUEUE - len(known))]

        def read(view: View) -> Any:
            values = self._by_owner(view["variables"][variable.name], variable.owner, view)
            return [(queue if variable.queue else entry)(value, view) for value in values]

        width, most, least = {
            "cards": (len(self.columns), self.copies, 0.0),
            "seat": (self.players, 1, 0.0),
            "number": (2, BOUND, -BOUND),
        }[variable.kind]
        shape = (self._owners(variable.owner), *[limits.QUEUE] * variable.queue, width)
        self.parts[f"variable {variable.name}"] = Part(shape, read, most, least)

    def _add_calls(self, calls: list[str]) -> None:
        def made(view: View) -> Any:
            return [list(map(clipped, turned_to(view["calls"][x], view["seat"]))) for x in calls]

        def asked(view: View) -> Any:
            waiting = np.zeros((len(calls), self.players))
            for question in view.get("asked", ()):
                rows = [row for row, call in enumerate(calls) if call in question["calls"]]
                waiting[rows, (question["seat"] - view["seat"]) % self.players] = 1
            return waiting

        def answered(view: View) -> Any:
            seats = {answer["seat"] for answer in view.get("answers", ())}
            return turned_to([seat in seats for seat in range(self.players)], view["seat"])

        def stage(view: View) -> Any:
            return [view.get("stage") == each for each in _STAGES]

        seats = (self.players,)
        self.parts |= {
            "calls": Part((len(calls), *seats), made, limits.STEPS + 1),
            "asked": Part((len(calls), *seats), asked),
            "answered": Part(seats, answered),
            "mover": Part(seats, lambda view: self._seat(view.get("mover"), view)),
            "stage": Part((len(_STAGES),), stage),
        }

    def _add_wild(self, faces: Sequence[str]) -> None:
        """`faces` has each copy, named as in a view."""

        def values(view: View) -> Any:
            given = (view["wild"].get(face) for face in faces)
            return [value if isinstance(value, int) else 0 for value in given]

        def models(view: View) -> Any:
            given = (view["wild"].get(face) for face in faces)
            return [self._row(model if isinstance(model, str) else "") for model in given]

        self.parts["wild_value"] = Part((len(faces),), values, limits.CARD_VALUE)
        self.parts["wild_card"] = Part((len(faces), len(self.columns)), models)

    def _add_course(self, used: Sequence[object]) -> None:
        def seen(view: View) -> Any:
            return list(map(self._row, turned_to(view["seen"], view["seat"])))

        def skips(view: View) -> Any:
            return list(map(clipped, turned_to(view["skips"], view["seat"])))

        def first_move(view: View) -> Any:
            return [view.get("first_move") == each for each in ("deal", "round")]

        def outcome(view: View) -> Any:
            out = [*view.get("lost", ()), *view.get("losers", ())]
            sides = turned_to(range(self.sides), self.seating[view["seat"]])
            return [[side == view.get("won"), side in out, "drawn" in view] for side in sides]

        if any(isinstance(part, r.Reveal) and part.to for part in used):
            self.parts["seen"] = Part((self.players, len(self.columns)), seen, self.copies)
        if any(isinstance(part, r.Skip) for part in used):
            self.parts["skips"] = Part((self.players,), skips, BOUND)
        if r.Signal("reverse") in used:
            self.parts["reversed"] = Part((1,), lambda view: view["reversed"])
        if p.Flag("first of deal") in used or p.Flag("first of round") in used:
            self.parts["first_move"] = Part((2,), first_move)
        signals = {part.name for part in used if isinstance(part, r.Signal)}
        if signals & {"win deal", "lose deal", "lose", "draw"}:
            self.parts["outcome"] = Part((self.sides, 3), outcome)

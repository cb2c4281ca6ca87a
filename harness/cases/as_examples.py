"""Positions and results in the words of an example."""

from collections.abc import Iterable, Mapping
from typing import Any

from fishbook.dsl.model import Rulebook
from fishbook.harness.cases.files import Case

START_KEYS = (
    "hands", "turn", "table", "builds", "stock", "piles", "aside", "hidden", "shown", "turned",
    "previous", "last_taker", "round", "totals", "counters",
)  # fmt: skip
"""The keys of a position that an example can set."""

OUR_FAULT = "The fault is Fishbook's, not the rulebook's. Please report it."

_LINE_NAMES = {"previous": "previous card", "last_taker": "last taker", "totals": "match scores"}
_LISTED_MOVES = 12


def line_name(key: str) -> str:
    return _LINE_NAMES.get(key, key)


def in_words(value: Any) -> str:
    """Cards, cards by seat, a number, or numbers by side."""
    if isinstance(value, list | tuple):
        separator = " / " if any(isinstance(item, str) for item in value) else ", "
        return separator.join(map(in_words, value)) or "-"
    return "-" if value is None or value == "" else str(value)


def place_line(key: str, value: Any) -> str:
    """The line of an example that expects this value under a position's key."""
    verb = "are" if key in ("hands", "piles", "totals") else "is"
    return f"{line_name(key)} {verb} {in_words(value)}"


def list_moves(moves: Iterable[str]) -> str:
    listed = list(moves)
    more = f"; and {len(listed) - _LISTED_MOVES:,} more" if len(listed) > _LISTED_MOVES else ""
    return ("; ".join(listed[:_LISTED_MOVES]) or "none") + more


def is_usual(key: str, value: Any) -> bool:
    """Whether a position means the same without this key."""
    if key == "hands":
        return False
    if key in ("last_taker", "winner", "next"):
        return value is None
    if key == "round":
        return value in (None, 1)
    if isinstance(value, dict):
        return all(is_usual("", each) for each in value.values())
    return not (any(value) if isinstance(value, list) else value)


def as_start(position: Mapping[str, Any]) -> dict[str, Any]:
    """As much of a position as an example can say."""
    start = {k: position[k] for k in START_KEYS if k in position and not is_usual(k, position[k])}
    if "builds" in start:
        start["builds"] = [{k: v for k, v in b.items() if k != "single"} for b in start["builds"]]
    return start


def start_lines(position: Mapping[str, Any]) -> list[str]:
    """The lines that start an example from this position, as far as an example can say it."""
    lines = []
    for key in START_KEYS:
        if is_usual(key, value := position.get(key)):
            continue
        if key == "builds":
            for build in position[key]:
                seats = " ".join(map(str, build.get("bound", ())))
                bound = f" bound to {seats}" if seats else ""
                lines.append(f"build {build['cards']} for {build['value']}{bound}")
        elif key == "counters":
            lines += [f"counter {name} {in_words(each)}" for name, each in position[key].items()]
        else:
            lines.append(f"{line_name(key)} {in_words(value)}")
    return lines


def describe(position: Mapping[str, Any]) -> list[str]:
    """`start_lines`, and the points made so far."""
    lines = start_lines(position)
    if not is_usual("points", sheets := position.get("points") or []):
        sides = [", ".join(f"{name} {n}" for name, n in sheet.items()) for sheet in sheets]
        lines.append(f"# points so far: {in_words(sides)}")
    return lines


def departures(rulebook: Rulebook) -> dict[str, str]:
    """The readings in force that are not the defaults."""
    chosen = rulebook.chosen.items()
    return {name: choice for name, choice in chosen if choice != rulebook.readings[name][0]}


def case_steps(case: Case) -> list[str]:
    """Where a case starts and the moves it makes, as lines of an example."""
    if case.position is None:
        lines = [f"players {case.players}", f"deck {case.deck}"]
    else:
        lines = describe(case.position)
    return lines + [f"play {move}" for move in case.play or ()]


def example_lines(title: str, rulebook: Rulebook, case: Case, steps: Iterable[str]) -> list[str]:
    """An example to paste into the rulebook: the case, and then the steps."""
    readings = [f"reading {name}={choice}" for name, choice in departures(rulebook).items()]
    return [f"example {title}", *indented([*readings, *case_steps(case), *steps])]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]

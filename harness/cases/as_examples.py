"""Positions and results in the words of an example."""

from collections.abc import Iterable, Mapping
from typing import Any

from fishbook.dsl.model import Rulebook
from fishbook.harness.cases.files import Case

START_KEYS = (
    "hands", "turn", "table", "builds", "stock", "piles", "aside", "places", "hidden", "shown",
    "seen", "wild", "turned", "previous", "last_taker", "round", "deal", "first_move", "totals",
    "counters", "variables", "calls", "skips", "reversed", "next", "asked", "stage", "mover",
    "answers", "won", "drawn", "lost", "losers", "last_deal", "next_dealer",
)  # fmt: skip
"""The keys of a position that an example can set."""
BY_NAME = ("places", "counters", "variables", "calls")
"""The keys that hold an entry for each of the rulebook's own names."""

OUR_FAULT = "The fault is Fishbook's, not the rulebook's. Please report it."

_LINE_NAMES = {
    "previous": "previous card", "last_taker": "last taker", "totals": "match scores",
    "wild": "wild cards", "deal": "deal number", "first_move": "first move",
    "skips": "turns to miss", "next": "next turn", "won": "declared winner", "lost": "deal losers",
    "losers": "match losers", "next_dealer": "next dealer",
}  # fmt: skip
_PLURAL = ("hands", "piles", "totals", "wild", "skips", "answers", "lost", "losers", "calls")
_FLAGS = {
    "reversed": ("order reversed", "the order is {}reversed"),
    "drawn": ("deal drawn", "the deal is {}drawn"),
    "last_deal": ("last deal", "the deal is {}the last"),
}
_SEATS = ("last_taker", "winner", "next", "won", "next_dealer", "mover")
_LISTED_MOVES = 12

Key = str | tuple[str, str]
"""A key of a position, or one of those `BY_NAME` with a name."""


def in_words(value: Any) -> str:
    """Cards, cards by seat, a number, or numbers by side."""
    if isinstance(value, list | tuple):
        separator = " / " if any(not isinstance(item, int) for item in value) else ", "
        return separator.join(map(in_words, value)) or "-"
    return "-" if value is None or value == "" else str(value)


def _line(rulebook: Rulebook, key: Key, value: Any) -> tuple[str, str]:
    """What a line of an example is about, and what it says of that."""
    match key:
        case "variables", name:
            variable = next(each for each in rulebook.variables if each.name == name)
            sort = "queue" if variable.queue else "list" if variable.kind == "cards" else "seat"
            rows = value if variable.owner and isinstance(value, list | tuple) else [value]
            return f"{sort} {name}", " / ".join(map(in_words, rows))
        case kind, name:
            word = {"places": "place", "counters": "counter", "calls": "calls of"}[kind]
            return f"{word} {name}", in_words(value)
        case _ if value == "?":
            words = value
        case "wild":
            words = ", ".join(f"{card} as {taken}" for card, taken in value.items())
        case "asked":
            words = "; ".join(
                f"seat {each['seat']} to call {' or '.join(each['calls'])}"
                + " at once" * each.get("at_once", False)
                for each in value
            )
        case "answers":
            words = "; ".join(f"seat {each['seat']} {each['call']}" for each in value)
        case "first_move":
            words = f"of the {value}" if value else "past"
        case _:
            words = in_words(value)
    assert isinstance(key, str)
    return _LINE_NAMES.get(key, key), words or "-"


def place_line(rulebook: Rulebook, key: Key, value: Any) -> str:
    """The line of an example that expects this value under a position's key."""
    if isinstance(key, str) and key in _FLAGS:
        return _FLAGS[key][1].format("? " if value == "?" else "" if value else "not ")
    verb = "are" if (key if isinstance(key, str) else key[0]) in _PLURAL else "is"
    return f" {verb} ".join(_line(rulebook, key, value))


def list_moves(moves: Iterable[str]) -> str:
    listed = list(moves)
    more = f"; and {len(listed) - _LISTED_MOVES:,} more" if len(listed) > _LISTED_MOVES else ""
    return ("; ".join(listed[:_LISTED_MOVES]) or "none") + more


def is_usual(key: str, value: Any) -> bool:
    """Whether a position means the same without this key."""
    if key == "hands":
        return False
    if key in _SEATS:
        return value is None
    if key in ("round", "deal"):
        return value in (None, 1)
    if key in ("lost", "losers"):
        return not value
    if isinstance(value, dict):
        return all(is_usual(key, each) for each in value.values())
    if key == "variables" and isinstance(value, list):
        return all(is_usual(key, each) for each in value)
    if key == "variables":  # where 0 is a seat, or an entry of a queue
        return value in (None, "")
    return not (any(value) if isinstance(value, list) else value)


def as_start(position: Mapping[str, Any]) -> dict[str, Any]:
    """As much of a position as an example can say."""
    start = {k: position[k] for k in START_KEYS if k in position and not is_usual(k, position[k])}
    if "builds" in start:
        start["builds"] = [{k: v for k, v in b.items() if k != "single"} for b in start["builds"]]
    if "asked" in start:
        start.pop("turn", None)
    elif "turned" not in start:
        start.pop("next", None)
    return start


def start_lines(rulebook: Rulebook, position: Mapping[str, Any]) -> list[str]:
    """The lines that start an example from this position, as far as an example can say it."""
    lines = []
    for key, value in as_start(position).items():
        if key == "builds":
            for build in value:
                seats = " ".join(map(str, build.get("bound", ())))
                bound = f" bound to {seats}" if seats else ""
                lines.append(f"build {build['cards']} for {build['value']}{bound}")
        elif key in BY_NAME:
            names = [name for name in value if key == "counters" or not is_usual(key, value[name])]
            lines += [" ".join(_line(rulebook, (key, name), value[name])) for name in names]
        else:
            lines.append(_FLAGS[key][0] if key in _FLAGS else " ".join(_line(rulebook, key, value)))
    return lines


def describe(rulebook: Rulebook, position: Mapping[str, Any]) -> list[str]:
    """`start_lines`, and the points made so far."""
    lines = start_lines(rulebook, position)
    if not is_usual("points", sheets := position.get("points") or []):
        sides = [", ".join(f"{name} {n}" for name, n in sheet.items()) for sheet in sheets]
        lines.append(f"# points so far: {in_words(sides)}")
    return lines


def departures(rulebook: Rulebook) -> dict[str, str]:
    """The readings in force that are not the defaults."""
    chosen = rulebook.chosen.items()
    return {name: choice for name, choice in chosen if choice != rulebook.readings[name][0]}


def case_steps(rulebook: Rulebook, case: Case) -> list[str]:
    """Where a case starts and the moves it makes, as lines of an example."""
    if case.position is None:
        lines = [f"players {case.players}", f"deck {case.deck}"]
    else:
        lines = describe(rulebook, case.position)
    return lines + [f"play {move}" for move in case.play or ()]


def example_lines(title: str, rulebook: Rulebook, case: Case, steps: Iterable[str]) -> list[str]:
    """An example to paste into the rulebook: the case, and then the steps."""
    readings = [f"reading {name}={choice}" for name, choice in departures(rulebook).items()]
    return [f"example {title}", *indented([*readings, *case_steps(rulebook, case), *steps])]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"  {line}" for line in lines]

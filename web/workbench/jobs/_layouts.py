"""Positions as the page draws and changes them. `src/panels/position/layout.ts` has their types.

A layout has the `cards`, as in a position; all else that an example's start can say, as `more` of
its lines; and the moves to `play` from there.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from fishbook.compiler.lower import described
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.model import Example, Rulebook
from fishbook.dsl.model.parts import VALUE
from fishbook.dsl.tools.showing import jottings
from fishbook.harness.cases import Case, as_start, departures, indented, start_lines
from fishbook.harness.reference import Reference, optional_keys
from jobs import Refusal

Layout = dict[str, Any]

_DRAWN = ("hands", "turn", "table", "builds", "stock", "piles", "aside", "turned", "places")


def kit(rulebook: Rulebook, *others: Rulebook) -> dict[str, object]:
    """The game's cards and places. The cards and places of `others` can be drawn with it too."""
    books = (*others, rulebook)
    zones = {zone.name: zone.owner for book in books for zone in book.zones}
    return {
        "cards": {it.text: dict(described(it, book.pack)) for book in books for it in book.pack},
        "values": {card: values[0] for card, values in rulebook.values[VALUE].items()},
        "copies": {players: dict(rulebook.copies(players)) for players in rulebook.players},
        "seatings": {players: rulebook.seating(players) for players in rulebook.players},
        "places": [{"name": name, "owner": owner} for name, owner in zones.items()],
        "has": sorted(optional_keys(rulebook)),
        "stacks": ["table"] * rulebook.table_is_stack + ["piles"] * rulebook.piles_are_stacks,
    }


def worth_telling(rulebook: Rulebook, position: Mapping[str, Any]) -> dict[str, Any]:
    """Without the counters that no rule names now, or the lists that each turn writes afresh."""
    idle = {each.name for each in rulebook.counters if each.retired}
    idle |= set() if position.get("asked") or position.get("turned") else jottings(rulebook)
    return dict(position) | {
        key: {name: value for name, value in position.get(key, {}).items() if name not in idle}
        for key in ("counters", "variables")
    }


def layout_of(rulebook: Rulebook, position: Mapping[str, Any], play: Iterable[str] = ()) -> Layout:
    start = as_start(worth_telling(rulebook, position))
    readings = [f"reading {name}={choice}" for name, choice in departures(rulebook).items()]
    cards = {key: value for key, value in start.items() if key in _DRAWN}
    drawn = start_lines(rulebook, cards)
    more = [line for line in start_lines(rulebook, start) if line not in drawn]
    return {
        "cards": cards | {"turn": position.get("turn", 0)},
        "more": "\n".join([*readings, *more]),
        "play": list(play),
    }


def layout_of_case(rulebook: Rulebook, case: Case) -> Layout | None:
    """A deck is dealt first. None if that cannot be done."""
    try:
        position = case.position or Reference(rulebook).start(case).position()
    except ValueError:
        return None
    return layout_of(rulebook, position, case.play or ())


def lines_of(rulebook: Rulebook, layout: Layout) -> list[str]:
    """The lines that start an example. Readings come first, and the moves are left out."""
    more = [line.strip() for line in layout["more"].splitlines() if line.strip()]
    readings = [line for line in more if line.startswith("reading ")]
    cards = dict(layout["cards"])
    cards["builds"] = [build for build in cards.get("builds", ()) if build["cards"]]
    zones = {zone.name for zone in rulebook.zones}
    cards["places"] = {
        name: held for name, held in cards.get("places", {}).items() if name in zones
    }
    if any(line.startswith("asked ") for line in more):
        del cards["turn"]
    others = [line for line in more if line not in readings]
    return [*readings, *start_lines(rulebook, cards), *others]


def read(game: Checked, lines: list[str]) -> Example:
    """These lines as an example, or else a refusal that quotes the first faulty one."""
    try:
        return game.example("\n".join(["example", *indented(lines)]))
    except RulebookError as error:
        fault = error.diagnostics[0]
        raise Refusal(f"“{fault.source.strip()}”: {fault.message}. {fault.hint}".strip()) from None


def reason(error: Exception) -> str:
    """Without the position that follows it, which the page draws."""
    return str(error).partition("\n")[0]

"""Rules that leave out half of what they replace, or look for what a move has just removed."""

import re

from fishbook.dsl.check.reach import tests_of
from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.model import is_any_card, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.syntax import Edit, edited

_TABLE = p.Place("table")


def find_surprises(game: ResolvedGame, faults: Faults) -> None:
    own = game.names.layers.sources[-1]
    _no_table(game, faults)
    moves_cards = False
    for entry, rule in game.rules.items():
        if isinstance(rule, r.Scoring) and entry.source is own:
            _for_nothing(game, entry, rule, faults)
        elif isinstance(rule, r.Event) and rule.moment == "move":
            if entry.source is own and not moves_cards:
                _after_the_move(entry, rule, faults)
            moves_cards |= any(isinstance(e, r.MoveCards | r.CaptureCards) for e in rule.effects)


def _replaced(game: ResolvedGame, entry: Entry) -> Entry | None:
    """The inherited rule whose name this one has."""
    older = [e for e in game.names.layers.entries if e.level < entry.level and not e.reading]
    return next((e for e in reversed(older) if e.handles.keys() & entry.handles.keys()), None)


def _no_table(game: ResolvedGame, faults: Faults) -> None:
    deal = game.names.first("dealing")
    if not (deal and deal.tree and deal.source is game.names.layers.sources[-1]):
        return
    old = _replaced(game, deal)
    table = old.tree.find("opening_table") if old and old.tree else None
    if old and table and not deal.tree.find("opening_table"):
        each = re.search(r"\beach\b|$", deal.statement.text, re.IGNORECASE)
        assert each
        before, none = (
            Edit(each.end(), each.end(), f" {words}")
            for words in (old.text(table), "and 0 to the table")
        )
        fixes = [
            edited(deal.statement, "the table as before", [before]),
            edited(deal.statement, "none, as now", [none], keeps_meaning=True),
        ]
        faults.add("no-table", deal.spot, [old.note("it replaces all of this")], fixes=fixes)


def _for_nothing(game: ResolvedGame, entry: Entry, rule: r.Scoring, faults: Faults) -> None:
    match rule:
        case r.Scoring(points=p.Constant(points), each=None, earned=None, condition=None):
            old = _replaced(game, entry)
            if points and old and old.tree and old.tree.children[1:]:
                rest = old.statement.text[old.tree.children[0].end :]
                end = len(entry.statement.text.rstrip(". "))
                fix = edited(entry.statement, "for the same as before", [Edit(end, end, rest)])
                note = old.note("it replaces all of this")
                faults.add("unearned-score", entry.spot, [note], fixes=[fix])


def _after_the_move(entry: Entry, event: r.Event, faults: Faults) -> None:
    """Conditions that only make sense of the table as it was before the move."""
    tests = tests_of(event.condition)
    kinds = [test.name for test in tests if isinstance(test, p.Flag)]
    if any(map(_is_bare_table, tests)) and "captures" not in kinds:
        hint = 'Only a sweep leaves it empty. For that, write "makes a sweep". For a card laid on\n'
        hint += 'an empty table, write "trails, if the table holds 1 card".'
        faults.add("after-the-move", entry.spot, hint=hint)
    elif "captures" in kinds and any(map(_taken_from_the_table, p.parts(event))):
        hint = "The cards taken are in the pile by then, and a build that was taken is gone.\n"
        hint += 'Keep what you need in a counter "before each turn".'
        faults.add("after-the-move", entry.spot, hint=hint)


def _is_bare_table(test: p.Condition) -> bool:
    match test:
        case p.Empty(cards, False) | p.Compare("==", p.Count(cards), p.Constant(0)):
            return cards == _TABLE
        case p.Holds(holder, cards, ("==", 0)):
            return holder == _TABLE and is_any_card(cards)
    return False


def _taken_from_the_table(part: object) -> bool:
    match part:
        case p.Combine("both", one, other) | p.Among(one, other) | p.Holds(one, other):
            pairs = ((one, other), (other, one))
            return any(a == p.Place("taken") and zones(b) == {"table"} for a, b in pairs)
    return False

"""Rules that read as one thing to a card player, and do another."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from typing import TypeAlias

from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces, is_any_card, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame

_TABLE = p.Place("table")
_SEATS = ("player", "side", "player in turn")
_Giving: TypeAlias = r.Event | r.Scoring


def find_surprises(game: ResolvedGame, faults: Faults) -> None:
    own = game.names.layers.sources[-1]
    events = {entry: rule for entry, rule in game.rules.items() if isinstance(rule, _Giving)}
    _no_table(game, faults)
    for entry, rule in game.rules.items():
        if entry.source is own and isinstance(rule, r.Take):
            _narrower(game, entry, rule, faults)
    inherited = {entry: event for entry, event in events.items() if entry.source is not own}
    clearer: Entry | None = None
    moves_cards = False
    for entry, event in events.items():
        if entry.source is own:
            _scored_twice(game, entry, event, inherited, faults)
        if isinstance(event, r.Scoring):
            if entry.source is own:
                _for_nothing(game, entry, event, faults)
            continue
        if entry.source is own:
            _dealer_only(entry, event, faults)
            if event.moment == "move" and not moves_cards:
                _after_the_move(entry, event, faults)
            if clearer and event.moment == "end" and _TABLE in p.parts(event):
                note, name = clearer.note("the table is cleared here"), quoted(clearer.name)
                faults.add("table-cleared", entry.spot, [note], name=name)
        moved = [e.cards for e in event.effects if isinstance(e, r.MoveCards | r.CaptureCards)]
        moves_cards |= event.moment == "move" and bool(moved)
        if event.moment == "end" and moved:
            clearer = entry if moved == [_TABLE] and event.condition is None else None


def _replaced(game: ResolvedGame, entry: Entry) -> Entry | None:
    """The inherited rule whose name this one has."""
    older = [e for e in game.names.layers.entries if e.level < entry.level and not e.reading]
    return next((e for e in reversed(older) if e.handles.keys() & entry.handles.keys()), None)


def _no_table(game: ResolvedGame, faults: Faults) -> None:
    deal = game.names.first("dealing")
    if not (deal and deal.tree and deal.source is game.names.layers.sources[-1]):
        return
    old = _replaced(game, deal)
    if old and old.tree and old.tree.find("opening_table") and not deal.tree.find("opening_table"):
        faults.add("no-table", deal.spot, [old.note("it replaces all of this")])


def _narrower(game: ResolvedGame, entry: Entry, take: r.Take, faults: Faults) -> None:
    """A variant's rule that is meant to limit an inherited one, which still stands beside it."""
    cards = fixed_faces(take.subject)
    for other, old in game.rules.items() if cards and not take.instead else ():
        if (
            isinstance(old, r.Take)
            and other.source is not entry.source
            and (old.condition, old.each, old.together) == (None, take.each, take.together)
            and (old.groups, old.pool, old.total) == (take.groups, take.pool, take.total)
            and (old.quantity == "any" or _sizes(take) <= _sizes(old))
            and (fixed_faces(old.subject) or frozenset()).issuperset(cards or ())
        ):
            hint = f"A new rule only adds captures. To replace {quoted(other.name)}, give this one"
            hint += " its name."
            faults.add("shadowed-rule", entry.spot, [other.note("this allows them all")], hint=hint)
            return


def _sizes(take: r.Take) -> set[int | str]:
    return {take.quantity} if isinstance(take.quantity, str) else set(take.quantity)


def _tests(condition: p.Condition | None) -> list[p.Condition]:
    """The things that must all hold."""
    match condition:
        case p.Logic("and", left, right):
            return _tests(left) + _tests(right)
        case p.When(subject, doing, provisos):
            card = [] if is_any_card(subject) else [p.Among(p.Place("played"), subject)]
            return [*card, *(test for each in (doing, *provisos) for test in _tests(each))]
    return [condition] if condition else []


def _feat(rule: _Giving) -> set[object]:
    """What a rule gives points for, whatever their number. Empty if it does anything else."""
    tests = _tests(rule.condition)
    match rule:
        case r.Scoring(points=p.Constant()):
            return {part for part in (*tests, rule.each, rule.earned) if part}
        case (
            r.Scoring(points=points)
            | r.Event(effects=[r.Score(points, "player") | r.Deduct(points, "player")])
        ):
            match points:
                case p.Arithmetic("times", p.Constant(), p.Count() as count):
                    return {count, *tests}
                case p.Constant():
                    return set(tests)
    return set()


def _occasion(rule: _Giving) -> object:
    return (rule.moment, rule.ranges, rule.calls) if isinstance(rule, r.Event) else None


def _scored_twice(
    game: ResolvedGame, entry: Entry, rule: _Giving, inherited: dict[Entry, _Giving], faults: Faults
) -> None:
    feat = _feat(rule)
    is_named = any(isinstance(part, p.ConditionTerm) for part in feat)
    for other, old in inherited.items() if feat else ():
        if _occasion(old) != _occasion(rule):
            continue
        if replace(old, origin=rule.origin) == rule:
            return  # a repeated rule, which has a warning of its own
        if (feat == _feat(old) or (is_named and feat < _feat(old))) and not _replaced(game, entry):
            note = other.note("this rule still stands")
            faults.add("scored-twice", entry.spot, [note], name=quoted(other.name))
            return


def _for_nothing(game: ResolvedGame, entry: Entry, rule: r.Scoring, faults: Faults) -> None:
    match rule:
        case r.Scoring(points=p.Constant(points), each=None, earned=None, condition=None):
            old = _replaced(game, entry)
            if points and old and old.tree and old.tree.children[1:]:
                faults.add("unearned-score", entry.spot, [old.note("it replaces all of this")])


def _own_places(part: object) -> Iterator[p.Held]:
    """The player's hand and pile, where no range inside the phrase says who the player is."""
    if isinstance(part, p.Held) and part.seat == "player":
        yield part
    elif isinstance(part, p.Most):
        yield p.Held("pile", "player")
    elif isinstance(part, tuple):
        for each in part:
            yield from _own_places(each)
    elif isinstance(part, p.CardsFor | p.NumberFor):
        return
    elif is_dataclass(part) and getattr(part, "range", None) not in _SEATS:
        for field in fields(part):
            yield from _own_places(getattr(part, field.name))


def _dealer_only(entry: Entry, event: r.Event, faults: Faults) -> None:
    if event.moment in ("turn", "move", "call", "after turn") or {*_SEATS} & {*event.ranges}:
        return
    if held := next(_own_places((event.condition, event.effects)), None):
        whom = "player" if held.place == "hand" else "side"
        faults.add("dealer-only", entry.spot, place=held.place, whom=whom)


def _after_the_move(entry: Entry, event: r.Event, faults: Faults) -> None:
    """Conditions that only make sense of the table as it was before the move."""
    tests = _tests(event.condition)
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

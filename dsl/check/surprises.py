"""Rules that read as one thing to a card player, and do another."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, Game

_TABLE = p.Place("table")
_BARE_TABLE = p.Compare("==", p.Count(_TABLE), p.Constant(0))


def find_surprises(game: Game, faults: Faults) -> None:
    own = game.names.layers.sources[-1]
    events = {entry: rule for entry, rule in game.rules.items() if isinstance(rule, r.Event)}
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
            _for_nothing(game, entry, event, faults)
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


def _replaced(game: Game, entry: Entry) -> Entry | None:
    """The inherited rule whose name this one has."""
    older = [e for e in game.names.layers.entries if e.level < entry.level and not e.reading]
    return next((e for e in reversed(older) if e.handles.keys() & entry.handles.keys()), None)


def _no_table(game: Game, faults: Faults) -> None:
    deal = game.names.first("dealing")
    if not (deal and deal.tree and deal.source is game.names.layers.sources[-1]):
        return
    old = _replaced(game, deal)
    if old and old.tree and old.tree.find("opening_table") and not deal.tree.find("opening_table"):
        faults.add("no-table", deal.spot, [old.note("it replaces all of this")])


def _narrower(game: Game, entry: Entry, take: r.Take, faults: Faults) -> None:
    """A variant's rule that is meant to limit an inherited one, which still stands beside it."""
    cards = fixed_faces(take.subject)
    for other, old in game.rules.items() if cards and not take.instead else ():
        if (
            isinstance(old, r.Take)
            and other.source is not entry.source
            and (old.condition, old.each) == (None, take.each)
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
    """The parts that "and" joins."""
    if isinstance(condition, p.Logic) and condition.how == "and":
        return _tests(condition.left) + _tests(condition.right)
    return [condition] if condition else []


def _feat(event: r.Event) -> set[object]:
    """What an event gives points for, whatever their number. Empty if it does anything else."""
    match event.effects:
        case [r.Score(p.Arithmetic("times", p.Constant(), p.Count() as count), "player")]:
            return {count, *_tests(event.condition)}
        case [r.Score(p.Constant(), "player")]:
            return set(_tests(event.condition))
    return set()


def _scored_twice(
    game: Game, entry: Entry, event: r.Event, inherited: dict[Entry, r.Event], faults: Faults
) -> None:
    feat = _feat(event)
    is_named = any(isinstance(part, p.ConditionTerm) for part in feat)
    for other, old in inherited.items() if feat else ():
        if (old.moment, old.ranges) != (event.moment, event.ranges):
            continue
        if (old.condition, old.effects) == (event.condition, event.effects):
            return  # a repeated rule, which has a warning of its own
        if (feat == _feat(old) or (is_named and feat < _feat(old))) and not _replaced(game, entry):
            note = other.note("this rule still stands")
            faults.add("scored-twice", entry.spot, [note], name=quoted(other.name))
            return


def _for_nothing(game: Game, entry: Entry, event: r.Event, faults: Faults) -> None:
    match event:
        case r.Event(moment="closing", condition=None, effects=[r.Score(p.Constant(points))]):
            old = _replaced(game, entry)
            if points and old and old.tree and old.tree.children[1:]:
                faults.add("unearned-score", entry.spot, [old.note("it replaces all of this")])


def _own_places(part: object) -> Iterator[p.Held]:
    """The player's hand and pile, where no range inside the phrase says who the player is."""
    if isinstance(part, p.Held) and part.seat == "player":
        yield part
    elif isinstance(part, tuple):
        for each in part:
            yield from _own_places(each)
    elif is_dataclass(part) and getattr(part, "range", None) not in ("player", "side"):
        for field in fields(part):
            yield from _own_places(getattr(part, field.name))


def _dealer_only(entry: Entry, event: r.Event, faults: Faults) -> None:
    if event.moment not in ("opening", "dealt", "end") or {"player", "side"} & {*event.ranges}:
        return
    if held := next(_own_places((event.condition, event.effects)), None):
        whom = "player" if held.place == "hand" else "side"
        faults.add("dealer-only", entry.spot, place=held.place, whom=whom)


def _after_the_move(entry: Entry, event: r.Event, faults: Faults) -> None:
    """Conditions that only make sense of the table as it was before the move."""
    tests = _tests(event.condition)
    kinds = [test.name for test in tests if isinstance(test, p.Flag)]
    if _BARE_TABLE in tests and "captures" not in kinds:
        hint = 'Only a sweep leaves it empty. For that, write "makes a sweep". For a card laid on\n'
        hint += 'an empty table, write "trails, if the table holds 1 card".'
        faults.add("after-the-move", entry.spot, hint=hint)
    elif "captures" in kinds and any(map(_taken_from_the_table, p.parts(event))):
        hint = "The cards taken are in the pile by then, and a build that was taken is gone.\n"
        hint += 'Keep what you need in a counter "before each turn".'
        faults.add("after-the-move", entry.spot, hint=hint)


def _taken_from_the_table(part: object) -> bool:
    match part:
        case p.Combine("both", one, other) | p.Among(one, other):
            pairs = ((one, other), (other, one))
            return any(a == p.Place("taken") and zones(b) == {"table"} for a, b in pairs)
    return False

"""Words defined with `means`, and the size of a rule once they are written out."""

from collections.abc import Iterator

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import is_any_card
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Event, Origin, PayInto
from fishbook.dsl.resolve.context import SEATS
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Size, Term
from fishbook.dsl.resolve.read_parts import Phrasing
from fishbook.dsl.syntax import NESTED, Key, Node

_TERMS = (p.CardsTerm, p.NumberTerm, p.ConditionTerm)
_RANGING = (p.Fold, p.Exists, p.Leads, p.HowMany, p.Most, p.Gathered, p.Offered)
_LEVELS: dict[type, int] = {p.Holds: 2, p.Empty: 2, p.HowMany: 2, p.Most: 2, p.When: 0}
"""Shorthand is as deep, and as large, as the least that it stands for. Any other part counts 1."""
_PLAIN = (str, int, frozenset, type(None), Origin)


def define_terms(names: Names, entry: Entry) -> None:
    """Checks the terms that a rule uses or defines, each after those that it uses itself."""
    is_term = entry.word is not None and entry.kind == "term"
    if entry.word and is_term and entry.word.key in names.terms:
        return
    path = [(entry, _uses(names, entry))]
    begun = {entry}
    while path:
        user, uses = path[-1]
        key = next(uses, None)
        if key is None:
            path.pop()
            if user.word and (path or is_term) and user.word.key not in names.terms:
                names.terms[user.word.key] = None
                with names.faults:
                    names.terms[user.word.key] = _term(names, user)
        elif key not in names.terms:
            used = names.words[key]
            if used in begun:
                users = [each for each, _ in path]
                _report_circle(names, users[users.index(used) :])
            else:
                begun.add(used)
                path.append((used, _uses(names, used)))


def _uses(names: Names, entry: Entry) -> Iterator[Key]:
    for node in entry.tokens:
        if node.kind == "NAME" and (used := names.words.get(node.value)) and used.kind == "term":
            yield node.value


def _report_circle(names: Names, circle: list[Entry]) -> None:
    start = circle.index(max(circle, key=lambda entry: entry.recency))
    first, *others = circle[start:] + circle[:start]
    shown = [each.name for each in others[:4]] + ["..."] * (len(others) > 4)
    cycle = " uses ".join([first.name, *shown, first.name])
    notes = [each.note(f"{quoted(each.name)} is defined here") for each in others[:4]]
    names.faults.add("circular-term", first.spot, notes, word=quoted(first.name), cycle=cycle)
    names.terms.update({each.word.key: None for each in circle if each.word})


def _term(names: Names, entry: Entry) -> Term:
    assert entry.tree
    body: Node = entry.tree.children[1]
    phrasing, name = Phrasing(names, entry), names.origins[entry].name
    meaning = phrasing.value(body)
    phrase: p.CardsTerm | p.NumberTerm | p.ConditionTerm
    if isinstance(meaning, SEATS):
        raise phrasing.mismatch(body, meaning, "a set of cards, a number or a condition")
    if isinstance(meaning, p.Cards):
        phrase = p.CardsTerm(name, meaning)
    elif isinstance(meaning, p.Number):
        phrase = p.NumberTerm(name, meaning)
    else:
        phrase = p.ConditionTerm(name, meaning)
    size = check_size(names, entry, meaning)
    names.sizes[name] = Size(size.parts + 1, size.height + 1, size.terms + 1, size.ranges)
    needs = {need: inner or entry.at(node) for need, (node, inner) in phrasing.needs.items()}
    return Term(phrase, needs)


def check_size(names: Names, entry: Entry, whole: object) -> Size:
    """Raises `Fault` if a rule or phrase is past a limit."""
    parts = height = terms = ranges = 0
    # A `score` rule goes through the sides unasked, which is no range of its writer's.
    written = whole.ranges if isinstance(whole, Event) and whole.moment != "closing" else ()
    waiting = [(whole, 1, len(written))]
    while waiting:
        part, level, inside = waiting.pop()
        if isinstance(part, tuple):
            waiting += [(each, level, inside) for each in part]
        elif isinstance(part, _TERMS):
            size = names.sizes[part.name]
            parts, height = parts + size.parts, max(height, level + size.height - 1)
            terms, ranges = max(terms, size.terms), max(ranges, inside + size.ranges)
        elif not isinstance(part, _PLAIN) and parts <= limits.PHRASE_PARTS:
            inside += isinstance(part, _RANGING)
            levels = _LEVELS.get(type(part), 1)
            parts += levels + _further_parts(names, part)
            height, ranges = max(height, level + levels - 1), max(ranges, inside)
            waiting += [(each, level + levels, inside) for each in _inner(part)]
    for found, limit, what in (
        (terms + (entry.kind == "term"), limits.DEPTH, "terms inside one another"),
        (parts, limits.PHRASE_PARTS, "parts, with its terms written out"),
        (height, limits.NESTING, NESTED),
        (ranges, limits.RANGES, "ranges inside one another"),
    ):
        if found > limit:
            raise Fault("rule-too-large", entry.spot, limit=limit, what=what)
    return Size(parts, height, terms, ranges)


def _inner(part: object) -> list[object]:
    """What a part holds, each as often as it has to be worked out."""
    match part:
        case p.OneOf():
            return [part.number] * len(part.options)
        case PayInto():
            return [part.points] * 2
        case p.Holds():
            return [cards for cards in (part.holder, part.cards) if not is_any_card(cards)]
        case p.When() if is_any_card(part.subject):
            return [part.doing, part.provisos]
    return list(vars(part).values())


def _further_parts(names: Names, part: object) -> int:
    """For shorthand that stands for a test of each of several numbers."""
    if isinstance(part, p.OneOf):
        return 3 * len(part.options) - 2
    if isinstance(part, p.OfItsValue) and names.values[p.VALUE] != names.values[p.PLAYING_VALUE]:
        return 8 * len({v for each in names.values[p.PLAYING_VALUE].values() for v in each[:-1]})
    return 0

"""What two spellings of one rule share: the checked rule, without its words."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import fields, is_dataclass

from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.syntax import key_of, split_words
from fishbook.dsl.tools.explain.sayings import checked_part


def meaning(game: ResolvedGame, entry: Entry) -> Hashable:
    """Terms and cards stand by their names, so that a change in one is told once, where it is."""
    part = checked_part(game, entry)
    if isinstance(part, p.CardsTerm | p.NumberTerm | p.ConditionTerm):
        return _essence((part, part.meaning))
    return _essence(part)


def _essence(part: object) -> Hashable:
    match part := _usual_spelling(part):
        case p.Fixed():
            return "cards", part.label
        case p.CardsTerm() | p.NumberTerm() | p.ConditionTerm():
            return "term", key_of(split_words(part.name.removesuffix(" word")))
        case p.Combine(how="both" | "either") | p.Logic() | p.Arithmetic(how="plus" | "times"):
            return part.how, frozenset(Counter(map(_essence, _operands(part, part.how))).items())
        case p.When():
            tests = [
                test for each in (part.doing, *part.provisos) for test in _operands(each, "and")
            ]
            return "when", _essence(part.subject), frozenset(map(_essence, tests))
        case p.OneOf():
            return "one of", _essence(part.number), frozenset(part.options)
        case tuple():
            return tuple(map(_essence, part))
    if not is_dataclass(part):
        return part
    said = (getattr(part, field.name) for field in fields(part) if field.name != "origin")
    return type(part).__name__, *map(_essence, said)


def _usual_spelling(part: object) -> object:
    """Where the manual gives two wordings as one."""
    match part:
        case r.Deduct(p.Constant(points), party):
            return r.Score(p.Constant(-points), party)
        case r.Pay(p.Constant(points), party):
            return r.Collect(p.Constant(-points), party)
        case r.PlayAgain():
            return r.GiveTurn("player")
        case p.WithIt(number):
            return p.Arithmetic("minus", number, p.Its(p.PLAYING_VALUE))
        case p.Holds(holder, cards, None):
            return p.Holds(holder, cards, (">=", 1))
    return part


def _operands(part: object, how: str) -> Iterator[object]:
    """The members of a list, a sum or the like, whose order says nothing."""
    if isinstance(part, p.Combine | p.Logic | p.Arithmetic) and part.how == how:
        yield from _operands(part.left, how)
        yield from _operands(part.right, how)
    else:
        yield part

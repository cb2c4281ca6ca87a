"""A game without its wording, to tell whether a rewording has left it the same."""

from dataclasses import fields, is_dataclass

from fishbook.dsl.check.reach import names_no_value, tests_of
from fishbook.dsl.model import fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Origin
from fishbook.dsl.resolve import ResolvedGame


def essence(game: ResolvedGame) -> object:
    """Equal for two games only if they play alike. The rules' names are no part of it."""
    names, pack = game.names, game.pack
    settings = (
        game.dealing, game.refill, game.sums_condition, game.length, *game.laws,
        *names.counters.values(), *names.variables.values(), *names.zones.values(),
        *names.calls.values(), *(term and term.phrase for _, term in sorted(names.terms.items())),
    )  # fmt: skip
    rules = [plain(rule, game, names_no_value(game, rule)) for rule in game.rules.values()]
    cards = pack.faces, pack.values, pack.packs, names.wild
    return dict(game.chosen), game.seating, cards, rules, plain(settings, game)


def plain(part: object, game: ResolvedGame, no_value: bool = False) -> object:
    """A rule or a phrase with its terms written out, and one form for each way of saying it."""
    if isinstance(part, p.Cards) and (faces := fixed_faces(part)) is not None:
        return faces
    match part:
        case tuple():
            return tuple(plain(each, game, no_value) for each in part)
        case Origin():
            return None
        case p.CardsTerm() | p.NumberTerm() | p.ConditionTerm():
            return plain(part.meaning, game, no_value)
        case p.Fact("value named") if no_value:
            return plain(p.Constant(0), game)
        case p.Holds(holder, cards, None):
            return plain(p.Holds(holder, cards, (">=", 1)), game, no_value)
        case p.When(subject, doing, provisos):
            tests = tuple(test for each in provisos for test in tests_of(each, terms=True))
            return p.When, plain((subject, doing, tests), game, no_value)
        case p.Combine("both", left, right) if game.all_faces in map(fixed_faces, (left, right)):
            return plain(right if fixed_faces(left) == game.all_faces else left, game, no_value)
    if not is_dataclass(part):
        return part
    return type(part), *(plain(getattr(part, each.name), game, no_value) for each in fields(part))

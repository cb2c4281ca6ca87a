"""What can be known before play of the cards that a phrase names, and that a rule can take."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from fishbook.dsl.model import ANYWHERE, Call, Face, fixed_faces, is_any_card, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Estimates, ResolvedGame


def may_hold(game: ResolvedGame, cards: p.Cards, played: Face | None = None) -> frozenset[str]:
    """The faces that could ever be among these cards, when that card is played."""
    pack = game.pack
    match cards:
        case p.Fixed():
            return cards.faces
        case p.CardsTerm():
            return may_hold(game, cards.meaning, played)
        case p.Top() | p.First() | p.Run():
            return may_hold(game, cards.cards, played)
        case p.Combine(how="except"):
            return may_hold(game, cards.left, played) - (fixed_faces(cards.right) or frozenset())
        case p.Combine():
            left, right = may_hold(game, cards.left, played), may_hold(game, cards.right, played)
            return left & right if cards.how == "both" else left | right
        case p.Alike("rank" | "suit") if played:
            return game.names.faces_where(cards.by, getattr(played, cards.by) or "")
        case p.Alike() | p.OfItsValue() if played:
            by = cards.by if isinstance(cards, p.Alike) else None
            own = set(pack.values[by or p.PLAYING_VALUE].get(played.text, ()))
            table = pack.values[by or p.VALUE]
            return frozenset([face for face, values in table.items() if own.intersection(values)])
    return game.all_faces


def may_take(game: ResolvedGame, rule: r.Take, played: Face, alone: bool = False) -> frozenset[str]:
    """The faces that a rule could let this card take: in some capture, or with `alone` singly."""
    if played.text not in may_hold(game, rule.subject):
        return frozenset()
    taken = may_hold(game, rule.pool, played) - ({played.text} if played.copies == 1 else set())
    if rule.total is None:
        return taken
    values, totals = game.pack.values[p.VALUE], _totals(game, rule.total, played)
    in_groups = rule.groups and not alone
    return frozenset([f for f in taken & values.keys() if _fits(values[f], totals, in_groups)])


def _totals(game: ResolvedGame, total: p.Number, played: Face) -> list[float]:
    """What the total can be for this card. Infinity stands for any number."""
    values = game.pack.values[p.PLAYING_VALUE].get(played.text, ())
    match total:
        case p.Its(p.PLAYING_VALUE):
            return list(values)
        case p.WithIt(p.Constant(number)) | p.Arithmetic(
            "minus", p.Constant(number), p.Its(p.PLAYING_VALUE)
        ):
            return [number - value for value in values]
        case p.Constant(number):
            return [number]
    return [math.inf]


def _fits(values: tuple[int, ...], totals: list[float], in_groups: bool) -> bool:
    if in_groups or math.inf in totals:
        return values[0] <= max(totals, default=0)
    return not set(values).isdisjoint(totals)


def factors(cards: p.Cards) -> Iterator[p.Cards]:
    """Sets that each hold all of these cards."""
    match cards:
        case p.CardsTerm(_, inner) | p.Combine("except", inner, _):
            yield from factors(inner)
        case p.Combine("both", left, right):
            yield from factors(left)
            yield from factors(right)
        case _:
            yield cards


def at_most(game: ResolvedGame, cards: p.Cards) -> float:
    """How many of these cards there can be."""
    sets, faces = list(factors(cards)), may_hold(game, cards)
    aspects = [
        by
        for by in ("rank", "suit")
        if p.Alike(by) in sets
        or any(isinstance(s, p.Place) and s.name == f"that {by}" for s in sets)
    ]
    sizes: Counter[object] = Counter()
    for face in game.pack.faces:
        sizes[tuple(getattr(face, by) for by in aspects)] += face.copies * (face.text in faces)
    has_the_played = p.Place("taken") in sets and any(isinstance(s, p.Alike) for s in sets)
    return min(max(sizes.values()) - has_the_played, *(_room(game, each) for each in sets))


def _room(game: ResolvedGame, cards: p.Cards) -> float:
    match cards:
        case p.Top() | p.End(count=None) | p.Place("previous"):
            return 1
        case p.End(count=p.Constant(number)) | p.First(p.Constant(number)):
            return number
        case p.Place("played"):
            return _most_played(game)
        case p.Place("named") if _naming(game):
            return max((call.high or math.inf for call in _naming(game)), default=1)
        case p.Held("hand", _):
            return _hand_size(game)
        case p.CardsFor():
            return at_most(game, cards.cards)
    return math.inf


@lru_cache(maxsize=1)
def _most_played(game: ResolvedGame) -> int:
    together = (getattr(rule, "together", None) for rule in game.rules.values())
    return max((each.counts[-1] for each in together if each), default=1)


def _naming(game: ResolvedGame) -> list[Call]:
    return [call for call in game.names.calls.values() if call.names in ("cards", "build")]


@lru_cache(maxsize=1)
def _hand_size(game: ResolvedGame) -> float:
    effects = [e for rule in game.rules.values() for e in getattr(rule, "every_effect", ())]
    if not (game.dealing and game.seating) or any(
        getattr(e, "place", "") == "hand" for e in effects
    ):
        return math.inf
    sizes = [each.hand for each in (game.dealing, game.refill) if each]
    return max(Estimates(game.pack, n).number(s).high for n in game.seating.counts for s in sizes)


def is_placed(game: ResolvedGame, cards: p.Cards) -> bool:
    """Whether a phrase says where its cards are, or which they are in the course of play."""
    match cards:
        case p.Fixed():
            return cards.label == p.WHOLE_PACK or not cards.faces
        case p.Alike() | p.OfItsValue() | p.Worth() | p.Like() | p.Place("that rank" | "that suit"):
            return False
        case p.Place("named"):
            return bool(_naming(game))
        case p.CardsTerm(_, inner):
            return is_placed(game, inner)
        case p.Combine("except", left, right):
            return is_placed(game, left) or zones(right) != ANYWHERE
        case p.Combine("both", left, right):
            return is_placed(game, left) or is_placed(game, right)
        case p.Combine(_, left, right) | p.CardsChoice(_, left, right):
            return is_placed(game, left) and is_placed(game, right)
        case p.First() | p.Run() | p.CardsFor():
            return is_placed(game, cards.cards)
    return True


def tests_of(condition: p.Condition | None, terms: bool = False) -> list[p.Condition]:
    """The things that must all hold. With `terms`, those inside a term stand in its place."""
    match condition:
        case p.Logic("and", left, right):
            return tests_of(left, terms) + tests_of(right, terms)
        case p.When(subject, doing, provisos):
            card = [] if is_any_card(subject) else [p.Among(p.Place("played"), subject)]
            return [*card, *(test for each in (doing, *provisos) for test in tests_of(each, terms))]
        case p.ConditionTerm(_, meaning) if terms:
            return tests_of(meaning, terms)
    return [condition] if condition else []


@lru_cache(maxsize=1)
def _has_builds(game: ResolvedGame) -> bool:
    return any(isinstance(each, r.Build) for each in game.rules.values())


def names_no_value(game: ResolvedGame, rule: r.Rule | None) -> bool:
    """Whether the rule is only about moves that do not build, so that `the value named` is 0."""
    if any(isinstance(part, p.Offered) for part in p.parts(rule)):
        return False
    builds = _has_builds(game)
    match rule:
        case r.Take() | r.AlsoTake() | r.Trail() | r.Preference() | r.Ban(kind="capture" | "trail"):
            return True
        case r.Event(condition=p.When() as when):
            tests = tests_of(when.doing if rule.otherwise else when, terms=True)
            return p.Flag("captures") in tests or p.Flag("trails") in tests or not builds
        case r.Ban() | r.Duty() | r.FaceDown():
            return not builds
    return False

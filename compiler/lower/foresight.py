"""What a rule's words give away before play, so that searches can be kept small or skipped."""

from dataclasses import fields, is_dataclass

from fishbook.compiler.lower.phrases import EMPTINESS, Scope
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Ban

VALUE_NAMED = p.Fact("value named")
OF_A_BUILD = (p.Fact("that build's value"), p.Place("that build"), p.Flag("single"))
VARYING = (VALUE_NAMED, *OF_A_BUILD, p.Place("taken"))


def is_steady(phrase: p.Phrase) -> bool:
    """Whether it surely comes out the same for every capture, or every build, of one card."""
    return not any(
        part in VARYING or isinstance(part, p.Flag | p.Bound) for part in p.parts(phrase)
    )


def looks_at_taken(condition: p.Condition | None) -> bool:
    return p.Place("taken") in p.parts(condition)


def asks_of_a_build(phrase: object) -> bool:
    """Whether it speaks of `that build` outside any range of builds."""
    if phrase in OF_A_BUILD or isinstance(phrase, p.Bound):
        return True
    return getattr(phrase, "range", "") != "build" and any(map(asks_of_a_build, inside(phrase)))


def inside(phrase: object) -> list[object]:
    return [getattr(phrase, it.name) for it in fields(phrase)] if is_dataclass(phrase) else []


def needs_the_cards(ban: Ban) -> bool:
    return looks_at_taken(ban.condition) or asks_of_a_build(ban.condition)


def takes_one_card(condition: p.Condition | None) -> bool:
    """Whether the condition holds only of a move that takes no more than one card."""
    match condition:
        case p.ConditionTerm(_, meaning):
            return takes_one_card(meaning)
        case p.Logic("and", left, right):
            return takes_one_card(left) or takes_one_card(right)
        case p.Compare(how, p.Count(p.Place("taken")), p.Constant(number)):
            return (how, number) in (("==", 1), ("<=", 1), ("<", 2))
    return False


def values_that_make(scope: Scope, condition: p.Condition | None, truth: bool) -> list[str] | None:
    """Lists that hold every value named for which the condition could come out so, if known."""
    match condition:
        case p.ConditionTerm(_, meaning):
            return values_that_make(scope, meaning, truth)
        case p.Not(inner):
            return values_that_make(scope, inner, not truth)
        case p.Logic(joint, left, right):
            first, second = (values_that_make(scope, side, truth) for side in (left, right))
            if (joint == "and") == truth:
                return first or second
            return first + second if first and second else None
        case p.Compare(
            how,
            p.Count(p.Combine("both", cards, p.Worth(p.PLAYING_VALUE, p.Fact("value named")))),
            p.Constant(number),
        ) if EMPTINESS.get((how, number)) == (not truth):
            if is_steady(cards):
                return [f"playing_values({scope.cards(cards)})"]
        case p.Compare("==", one, other) if truth and VALUE_NAMED in (one, other):
            equal = other if one == VALUE_NAMED else one
            if equal == p.Fact("that build's value"):
                return ["deal.build_values"]
            if is_steady(equal):
                return [f"[{scope.number(equal)}]"]
        case p.Exists("build", inner) if truth:
            return values_that_make(scope, inner, truth)
    return None


def names_a_pile(cards: object) -> bool:
    if cards == p.Place("piles") or (isinstance(cards, p.Held) and cards.place == "pile"):
        return True
    return not isinstance(cards, p.Like) and any(map(names_a_pile, inside(cards)))


def names_a_zone(cards: p.Cards) -> bool:
    """As where the cards are, and not just as something to compare them with."""
    match cards:
        case p.Combine("except", inner, _) | p.CardsTerm(_, inner):
            return names_a_zone(inner)
        case p.Combine(_, left, right) | p.CardsChoice(_, left, right):
            return names_a_zone(left) or names_a_zone(right)
        case p.Top() | p.First() | p.Run() | p.End() | p.Streak() | p.Gathered() | p.CardsFor():
            return names_a_zone(cards.cards)
    return isinstance(cards, p.InZone)


def beyond_the_table(cards: p.Cards) -> str:
    """The other cards that a move can reach, if its rule takes these."""
    piles = "all_piles()" if names_a_pile(cards) else 0
    return f"({piles} | {'places.zoned' if names_a_zone(cards) else 0})"

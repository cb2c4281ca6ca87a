"""What a rule's words give away before play, so that searches can be kept small or skipped."""

from dataclasses import fields, is_dataclass
from typing import NamedTuple

from fishbook.compiler.lower.phrases import EMPTINESS, Scope
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Ban

VALUE_NAMED = p.Fact("value named")
OF_A_BUILD = (p.Fact("that build's value"), p.Place("that build"), p.Flag("single"))
VARYING = (VALUE_NAMED, *OF_A_BUILD, p.Place("taken"))
LOOSE_TAKEN = p.Combine("both", p.Place("taken"), p.Place("loose"))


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


def takes_no_loose_card(condition: p.Condition | None) -> bool:
    match condition:
        case p.ConditionTerm(_, meaning):
            return takes_no_loose_card(meaning)
        case p.Logic("and", left, right):
            return takes_no_loose_card(left) or takes_no_loose_card(right)
        case p.Not(p.Compare(how, p.Count(cards), p.Constant(number))):
            return cards == LOOSE_TAKEN and EMPTINESS.get((how, number)) is False
        case p.Compare(how, p.Count(cards), p.Constant(number)):
            return cards == LOOSE_TAKEN and EMPTINESS.get((how, number)) is True
    return False


def possibly(
    condition: p.Condition | None, truth: bool, ranged: bool = False
) -> p.Condition | None:
    """A test of the card and position that is passed if any of the card's moves makes this so.

    None stands for a test that is always passed. If `ranged`, `that build` is one of a range.
    """
    match condition:
        case None:
            return None
        case p.ConditionTerm(_, meaning):
            return possibly(meaning, truth, ranged)
        case p.Not(inner):
            return possibly(inner, not truth, ranged)
        case p.Logic(joint, left, right):
            first, second = (possibly(side, truth, ranged) for side in (left, right))
            if (joint == "and") == truth:
                return p.Logic("and", first, second) if first and second else first or second
            return p.Logic("or", first, second) if first and second else None
        case p.Exists("build", inner) if truth:
            found = possibly(inner, truth, ranged=True)
            return p.Exists("build", found) if found else None
    varies = (asks_of_a_build(condition) and not ranged) or any(
        part in (VALUE_NAMED, p.Place("taken"))
        or (isinstance(part, p.Flag | p.Offered) and part not in OF_A_BUILD)
        for part in p.parts(condition)
    )
    return None if varies else condition if truth else p.Not(condition)


class Values(NamedTuple):
    """Some values, as text for a list and for a number with those bits."""

    listed: str
    bits: str


def playing_values_of(cards: str) -> Values:
    return Values(f"playing_values({cards})", f"value_bits(one_of_each({cards}), playing=True)")


def values_that_make(
    scope: Scope, condition: p.Condition | None, truth: bool
) -> list[Values] | None:
    """Every value named for which the condition could come out so, if that is known."""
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
                return [playing_values_of(scope.cards(cards))]
        case p.Compare("==", one, other) if truth and VALUE_NAMED in (one, other):
            equal = other if one == VALUE_NAMED else one
            if equal == p.Fact("that build's value"):
                return [Values("deal.build_values", "builds")]
            if is_steady(equal):
                return [Values(f"[{scope.number(equal)}]", f"value_bit({scope.number(equal)})")]
        case p.Compare(
            ">", p.NumberFor(who, p.Choice(inner, p.Constant(1), p.Constant(0))), p.Constant(0)
        ) if truth:
            theirs = values_that_make(scope.given(seat=scope.seat(who)), inner, truth)
            there = scope.is_somebody(who)
            return theirs and [
                Values(f"({listed} if {there} else [])", f"({bits} if {there} else 0)")
                for listed, bits in theirs
            ]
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

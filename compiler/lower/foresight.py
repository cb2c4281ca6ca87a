"""What a rule's words give away before play, so that searches can be kept small or skipped."""

from fishbook.compiler.lower.phrases import EMPTINESS, Scope
from fishbook.dsl.model import parts as p

VALUE_NAMED = p.Fact("value named")
VARYING = (VALUE_NAMED, p.Fact("that build's value"), p.Place("that build"), p.Place("taken"))


def is_steady(phrase: p.Phrase) -> bool:
    """Whether it surely comes out the same for every capture, or every build, of one card."""
    return not any(
        part in VARYING or isinstance(part, p.Flag | p.Bound) for part in p.parts(phrase)
    )


def looks_at_taken(condition: p.Condition | None) -> bool:
    return p.Place("taken") in p.parts(condition)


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


def names_a_pile(cards: p.Cards) -> bool:
    return any(
        part == p.Place("piles") or (isinstance(part, p.Held) and part.place == "pile")
        for part in p.parts(cards)
    )

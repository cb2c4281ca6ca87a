"""Finds the refusals that only grow surer as a move takes more, so that a search can stop there.

Without this, the limit on moves would count those that a ban removes.
"""

from collections.abc import Iterable

from fishbook.compiler.lower.draft import Draft, Given, identifier
from fishbook.compiler.lower.foresight import is_steady, looks_at_taken
from fishbook.compiler.lower.phrases import move_scope
from fishbook.compiler.optimise.folding import OPPOSITE
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Ban, Build, Take

MIRRORED = {"<": ">", "<=": ">=", "!=": "!="}


def bound_on(draft: Draft, rule: Take | Build, bans: Iterable[Ban]) -> Given | None:
    tests = []
    refusals: list[tuple[Ban | Take | Build, bool]] = [(ban, True) for ban in bans]
    for source, truth in [*refusals, (rule, False)]:
        sure = surely(source.condition, truth)
        if sure and looks_at_taken(sure) and not getattr(source, "each", None):
            scope = move_scope(draft, source.origin)
            tests.append(f"{scope.is_played(source.subject)} and {scope.condition(sure)}")
    if not tests:
        return None
    return Given("Bound", identifier(rule.origin.name)).give(passed=" or ".join(tests))


def surely(condition: p.Condition | None, truth: bool) -> p.Condition | None:
    """A test of the cards taken which, once passed, makes the condition so whatever is added."""
    match condition:
        case None:
            return None
        case _ if is_steady(condition):
            return condition if truth else p.Not(condition)
        case p.ConditionTerm(_, meaning):
            return surely(meaning, truth)
        case p.Not(inner):
            return surely(inner, not truth)
        case p.Logic(joint, left, right):
            first, second = surely(left, truth), surely(right, truth)
            if (joint == "and") == truth:
                return p.Logic("and", first, second) if first and second else None
            return p.Logic("or", first, second) if first and second else first or second
        case p.Among(cards, others) if not truth and grows(cards) and is_steady(others):
            return p.Compare(">", p.Count(p.Combine("except", cards, others)), p.Constant(0))
        case p.Compare(how, left, right):
            sign = how if truth else OPPOSITE[how]
            if is_steady(left):
                sign, left, right = MIRRORED.get(sign, ""), right, left
            if sign in (">", ">=", "!=") and grows(left) and is_steady(right):
                return p.Compare(">=" if sign == ">=" else ">", left, right)
    return None


def grows(phrase: p.Cards | p.Number) -> bool:
    """Whether it is never less for more cards taken."""
    match phrase:
        case p.Place("taken"):
            return True
        case p.CardsTerm(_, inner) | p.NumberTerm(_, inner) | p.Count(inner):
            return grows(inner)
        case p.Tally("total" | "highest", p.VALUE | p.PLAYING_VALUE, cards):
            return grows(cards)
        case p.Combine("except", left, right) | p.Arithmetic("minus", left, right):
            return grows(left) and is_steady(right)
        case p.Combine(_, left, right) | p.Arithmetic("plus", left, right):
            return grows(left) and grows(right)
    return is_steady(phrase)

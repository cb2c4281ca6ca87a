"""Which rules are responsible for a difference between two games."""

from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Origin
from fishbook.harness.search.diff import Difference, Pair
from fishbook.harness.search.rule_changes import (
    SETTINGS,
    RuleChange,
    borrow,
    can_borrow,
    changes,
    rules_by_name,
)


def responsible(
    first: Rulebook, second: Rulebook, difference: Difference
) -> tuple[list[Origin], list[Origin]]:
    """For each game, its rules that make the difference.

    A rule counts if the difference goes when one game takes the other's version of that rule alone.
    If no one rule does so much, those count that change the outcome at all; failing that, all that
    are written differently.
    """
    every = list(changes(first, second))
    if setting := {"the pack": "pack", "the number of players": "players"}.get(difference.about):
        every = [RuleChange(setting=setting)]
    swaps = [
        (change, one, borrow(one, other, change), other)
        for change in every
        if change.setting not in ("pack", "packs", "players")
        for one, other in ((first, second), (second, first))
        if can_borrow(one, other, change)
    ]

    def differ(one: Rulebook, other: Rulebook) -> bool:
        found = Pair(one, other).replay(difference.case)
        return found is not None and found.plain >= difference.plain

    telling = (
        [change for change, _, mixed, other in swaps if not differ(mixed, other)]
        or [change for change, one, mixed, _ in swaps if differ(one, mixed)]
        or every
    )
    return _origins(first, second, telling), _origins(second, first, telling)


def _origins(rulebook: Rulebook, other: Rulebook, telling: list[RuleChange]) -> list[Origin]:
    """The rules as written that lie behind these changes: a term, if only the term differs."""
    theirs = {(origin.name, origin.text) for origin in other.origins}
    reworded = [origin for origin in rulebook.origins if (origin.name, origin.text) not in theirs]
    rules = rules_by_name(rulebook)
    names = set()
    for change in telling:
        if change.setting:
            kinds = SETTINGS[change.setting].split()
            names |= {origin.name for origin in reworded if origin.kind in kinds}
            names |= _terms_in(getattr(rulebook, change.setting)) & {o.name for o in reworded}
        elif rule := rules.get(change.rule):
            used = _terms_in(rule) | {change.rule}
            names |= {origin.name for origin in reworded if origin.name in used} or {change.rule}
    return [origin for origin in rulebook.origins if origin.name in names]


def _terms_in(whole: object) -> set[str]:
    terms = p.CardsTerm | p.NumberTerm | p.ConditionTerm
    return {part.name for part in p.parts(whole) if isinstance(part, terms)}

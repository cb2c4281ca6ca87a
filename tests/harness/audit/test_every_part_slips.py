"""Every part of the model that the made-up games use is reached by some slip."""

from dataclasses import fields, is_dataclass

import pytest
from made_up import MADE_UP

from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.harness.audit.mutants import Original


def rules_of(book):
    declared = (*book.calls, *book.counters, *book.variables, *book.zones)
    every = (*book.rules, *declared, book.dealing, book.refill, book.goal)
    return tuple(each for each in every if each)


def altered(old, new):
    """The kinds of part that a slip replaces or alters, as deep inside as they can be placed."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        if len(old) == len(new):
            return {kind for pair in zip(old, new, strict=True) for kind in altered(*pair)}
        return {type(each) for each in old if each not in new}
    if old == new or isinstance(old, r.Origin):
        return set()
    if type(old) is not type(new) or not is_dataclass(old):
        return {type(old)}
    inner = [altered(getattr(old, f.name), getattr(new, f.name)) for f in fields(old)]
    return {type(old)}.union(*inner) if any(inner) else set()


@pytest.mark.slow
def test_every_kind_of_part_has_a_slip():
    used, reached = set(), set()
    for file in MADE_UP.values():
        original = Original(file)
        ours = rules_of(original.default)
        used |= {type(part) for part in p.parts(ours) if is_dataclass(part)}
        for slip in original.slips():
            if slip.text is not None and (mutant := original.mutant(slip)):
                reached |= altered(ours, rules_of(mutant.default))
    without = ["Its", "Origin", "Span"]  # no other words are mistaken for "its value"
    assert sorted(kind.__name__ for kind in used - reached) == without

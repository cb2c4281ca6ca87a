"""Sorts that stand for a rule already in force, so that "a sweep is worth 2" can amend it."""

from fishbook.dsl.spellings.inherited import moves, scores, setup
from fishbook.dsl.spellings.inherited.finding import Found

__all__ = ["INHERITED", "Found"]

INHERITED = scores.SORTS | moves.SORTS | setup.SORTS

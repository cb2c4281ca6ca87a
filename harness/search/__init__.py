"""Seeded hunts for a small case: a broken law, a disagreement, a difference between games."""

from fishbook.harness.search import chance
from fishbook.harness.search.against_reference import Disagreement, diagnose, lockstep
from fishbook.harness.search.blame import responsible
from fishbook.harness.search.diff import Difference, Pair, Search, find_difference, searching
from fishbook.harness.search.laws import BROKEN_LAW, hunt
from fishbook.harness.search.matches import check_match
from fishbook.harness.search.rule_changes import changes
from fishbook.harness.search.secrecy import Leak, diagnose_leak, probe_secrecy
from fishbook.harness.search.starter import Advice, first_variant
from fishbook.harness.search.symmetry import breach_of

__all__ = [
    "BROKEN_LAW",
    "Advice",
    "Difference",
    "Disagreement",
    "Leak",
    "Pair",
    "Search",
    "breach_of",
    "chance",
    "changes",
    "check_match",
    "diagnose",
    "diagnose_leak",
    "find_difference",
    "first_variant",
    "hunt",
    "lockstep",
    "probe_secrecy",
    "responsible",
    "searching",
]

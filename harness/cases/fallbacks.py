"""Records that name a file, and carry its rules in case it is gone."""

from dataclasses import replace

from fishbook.dsl.model import Rulebook
from fishbook.harness.cases.files import Case


def as_played(case: Case) -> Case:
    """The case under the rules that it carries, whatever has become of the file."""
    return replace(case, game=case.fallback, fallback=None) if case.fallback else case


def has_changed(case: Case, rulebook: Rulebook) -> bool:
    """Whether the rules of a case that has a `fallback` are no longer the ones it carries."""
    return bool(case.fallback) and not case.carried and dict(rulebook.texts) != case.rulebooks

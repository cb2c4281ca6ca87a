"""The keys with which a record says what rules it was played by."""

from dataclasses import replace
from typing import Any

from fishbook.dsl.model import Rulebook
from fishbook.dsl.resolve import is_bundled
from fishbook.harness.cases.files import Case


def heading_of(rulebook: Rulebook) -> dict[str, Any]:
    """`game`, and any `readings`, `revision` and `rulebooks`, to open a record on any machine."""
    heading: dict[str, Any] = {"game": rulebook.texts[0][0] if rulebook.texts else rulebook.name}
    offered = rulebook.readings
    chosen = {k: v for k, v in rulebook.chosen.items() if k in offered and v != offered[k][0]}
    if chosen:
        heading["readings"] = chosen
    is_edited = bool(rulebook.texts) and is_bundled(rulebook.span.file)  # so no revision of ours
    if rulebook.revision is not None and not is_edited:
        heading["revision"] = rulebook.revision
    if rulebook.texts:
        heading["rulebooks"] = dict(rulebook.texts)
    return heading


def as_played(case: Case) -> Case:
    """The case under the rules that it carries, whatever has become of the file."""
    return replace(case, game=case.fallback, fallback=None) if case.fallback else case


def has_changed(case: Case, rulebook: Rulebook) -> bool:
    """Whether the rules of a case that has a `fallback` are no longer the ones it carries."""
    return bool(case.fallback) and not case.carried and dict(rulebook.texts) != case.rulebooks

"""Which revision of a bundled game's rules a case or a record is judged by."""

from collections.abc import Mapping

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.english import listed
from fishbook.dsl.model import Rulebook
from fishbook.harness.cases.files import Case


def named_revision(case: Case, rulebook: Rulebook) -> dict[str, str]:
    """The reading, if any is needed, that gives the case its `revision`. Raises `RulebookError`."""
    name, known = rulebook.revision_reading, rulebook.revisions or (1,)
    if case.revision is None:
        return {}
    if case.revision not in known:
        hint = f"It has revision {listed(known, 'and')}."
        if case.revision > max(known):
            hint += " A later version of Fishbook may have more."
        message = f"{rulebook.title} has no revision {case.revision}"
        raise RulebookError([case.fault(message, "revision", hint=hint)])
    if name is None:
        return {}
    if (chosen := _tidied(case.readings).get(name)) not in (None, str(case.revision)):
        message = f'"revision" is {case.revision}, but "readings" has {name}={chosen}'
        raise RulebookError([case.fault(message, "revision")])
    return {name: str(case.revision)}


def earlier_revisions(
    rulebook: Rulebook, readings: Mapping[str, str] | None
) -> list[dict[str, str]]:
    """A reading for each earlier revision, latest first; or none, if `readings` settle that."""
    name = rulebook.revision_reading
    if name is None or name in _tidied(readings):
        return []
    return [{name: str(revision)} for revision in rulebook.revisions[1:]]


def _tidied(readings: Mapping[str, str] | None) -> dict[str, str]:
    return {name.strip().lower(): choice.strip() for name, choice in (readings or {}).items()}

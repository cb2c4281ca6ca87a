"""From a name or a path to a checked rulebook, or to all that is wrong with it."""

import os
from collections.abc import Mapping

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.model import Rulebook
from fishbook.dsl.resolve import bundled_names, locate

__all__ = ["bundled_names", "check_rulebook", "load_for_program", "load_rulebook"]


def load_rulebook(
    rulebook: str | os.PathLike[str],
    readings: Mapping[str, str] | None = None,
    *,
    text: str | None = None,
    carried: Mapping[str, str] | None = None,
) -> Rulebook:
    """A bundled game or a file, under these readings. Raises `RulebookError`.

    `text` stands in for the file, which then need not exist. `carried` texts, by path, stand in for
    it and for every other file that is not bundled.
    """
    return Checked(locate(rulebook), text, carried=carried).rulebook(readings)


def load_for_program(rulebook: object, readings: object) -> Rulebook:
    """As `load_rulebook`, of what a user's program passed. Raises `TypeError` too."""
    if not isinstance(rulebook, str | bytes | os.PathLike):
        raise TypeError(f"rulebook must be a bundled game's name or a path, not {rulebook!r}")
    if not isinstance(readings, Mapping | None):
        raise TypeError(f'readings must be a dict such as {{"name": "choice"}}, not {readings!r}')
    return load_rulebook(os.fsdecode(rulebook), readings)


def check_rulebook(
    rulebook: str | os.PathLike[str],
    readings: Mapping[str, str] | None = None,
    *,
    text: str | None = None,
) -> tuple[Diagnostic, ...]:
    """Every error and warning: under the defaults, each other choice alone, and these readings."""
    checked, readings = Checked(locate(rulebook), text).worded_for(readings)
    if readings:
        checked.choose(readings)
    checked.warn()
    return checked.diagnostics()

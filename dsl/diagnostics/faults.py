"""Raising and collecting faults, so that one run finds all that are independent."""

from collections.abc import Iterable
from types import TracebackType
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics.messages import ERRORS, WARNINGS
from fishbook.dsl.diagnostics.report import Diagnostic, Fix, Note, Spot


def diagnostic(
    code: str,
    spot: Spot,
    notes: Iterable[Note] = (),
    hint: str = "",
    fixes: Iterable[Fix] = (),
    **fields: object,
) -> Diagnostic:
    """The message of this code, filled in. A `hint` replaces the usual one.

    `fixes` may be guesses, the likeliest first: `Checked` passes on only those that compile.
    """
    message, usual = ERRORS.get(code) or WARNINGS[code]
    return Diagnostic(
        spot.span,
        message.format(**fields),
        hint or usual.format(**fields),
        code,
        "error" if code in ERRORS else "warning",
        spot.source,
        tuple(notes),
        tuple(fixes),
    )


class Fault(Exception):
    """Ends the checking of one statement."""

    def __init__(self, code: str, spot: Spot, notes: Iterable[Note] = (), **fields: Any) -> None:
        self.diagnostic = diagnostic(code, spot, notes, **fields)


class AlreadyReported(Exception):
    """Ends the checking of a statement that leans on a faulty one."""


class TooManyFaults(Exception):
    """Ends the run."""


class Faults:
    """What has been found so far. `with faults:` records a `Fault` and carries on after it."""

    def __init__(self) -> None:
        self.found: dict[object, Diagnostic] = {}
        self.errors = 0
        """How many have been met, a repeated one each time."""
        self._distinct_errors = 0

    def add(self, code: str, spot: Spot, notes: Iterable[Note] = (), **fields: Any) -> None:
        self.record(diagnostic(code, spot, notes, **fields))

    def record(self, found: Diagnostic) -> None:
        is_error = found.severity == "error"
        self.errors += is_error
        if self.found.setdefault((found.span, found.code), found) is found and is_error:
            self._distinct_errors += 1
            if self._distinct_errors >= limits.FAULTS:
                raise TooManyFaults

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> bool:
        if isinstance(error, Fault):
            self.record(error.diagnostic)
        elif isinstance(error, AlreadyReported):
            self.errors += 1
        return isinstance(error, Fault | AlreadyReported)

"""Trying a fix before it is offered."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from fishbook.dsl.diagnostics import Diagnostic, Fix

_OFFERED = 4
"""The most fixes that one diagnostic keeps."""
_TRIALS = 200
"""The most fixes that are tried in one file, since each takes a check of the whole rulebook."""


class Trials:
    """`errors_in` checks another text in the place of this file, which has these `errors`."""

    def __init__(
        self,
        file: str,
        text: str,
        errors: Sequence[Diagnostic],
        errors_in: Callable[[str], Sequence[Diagnostic]],
    ) -> None:
        self._file, self._text, self._errors_in = file, text, errors_in
        self._errors = errors
        self._verdicts: dict[tuple[int, str], bool] = {}

    def compiles(self, fix: Fix) -> bool:
        """Whether the rewritten rule has no error, and brings none about in another rule."""
        key = (fix.line, fix.text)
        if key not in self._verdicts and len(self._verdicts) < _TRIALS:
            left = self._errors_in(fix.applied(self._text))
            last = fix.line + fix.text.count("\n")
            others = sum(not self._touches(e, fix.line, fix.last_line) for e in self._errors)
            self._verdicts[key] = len(left) <= others and not any(
                self._touches(error, fix.line, last) for error in left
            )
        return self._verdicts.get(key, False)

    def _touches(self, error: Diagnostic, first: int, last: int) -> bool:
        return error.span.file == self._file and first <= error.span.line <= last

    def vetted(self, found: Diagnostic) -> Diagnostic:
        """With only the fixes that compile. An inherited file is mended where it is checked."""
        kept: dict[tuple[int, str], Fix] = {}
        for fix in found.fixes if found.span.file == self._file else ():
            if len(kept) < _OFFERED and self.compiles(fix):
                kept.setdefault((fix.line, fix.text), fix)
        return replace(found, fixes=tuple(kept.values())) if found.fixes else found

"""Trying a fix before it is offered."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice

from fishbook.dsl.diagnostics import Diagnostic, Fix

_OFFERED = 4
"""The most fixes that one diagnostic keeps."""
_TRIALS, _LEAST_TRIALS, _CHARACTERS = 200, 8, 1_000_000
"""Each trial checks the whole rulebook, so a long one has fewer: so many characters' worth."""


class Trials:
    """`errors_in` checks another text in the place of this file, which has these `errors`.

    It is told whether the game must stay the same, and gives None if it then does not.
    """

    def __init__(
        self,
        file: str,
        text: str,
        errors: Sequence[Diagnostic],
        errors_in: Callable[[str, bool], Sequence[Diagnostic] | None],
    ) -> None:
        self._file, self._text, self._errors_in = file, text, errors_in
        self._errors = errors
        self._most = max(_LEAST_TRIALS, min(_TRIALS, _CHARACTERS // (len(text) + 1)))
        self._verdicts: dict[tuple[int, str], bool] = {}

    def compiles(self, fix: Fix) -> bool:
        """Whether the rewritten rule has no error, and brings none about in another rule."""
        key = (fix.line, fix.text)
        if key not in self._verdicts and len(self._verdicts) < self._most:
            left = self._errors_in(fix.applied(self._text), fix.keeps_meaning)
            last = fix.line + fix.text.count("\n")
            others = sum(not self._touches(e, fix.line, fix.last_line) for e in self._errors)
            self._verdicts[key] = (
                left is not None
                and len(left) <= others
                and not any(self._touches(error, fix.line, last) for error in left)
            )
        return self._verdicts.get(key, False)

    def _touches(self, error: Diagnostic, first: int, last: int) -> bool:
        return error.span.file == self._file and first <= error.span.line <= last

    def vetted(self, found: Diagnostic) -> Diagnostic:
        """With only the fixes that compile. An inherited file is mended where it is checked."""
        if not found.fixes:
            return found
        fixes = dict.fromkeys(found.fixes if found.span.file == self._file else ())
        same = list(islice(filter(self.compiles, (f for f in fixes if f.keeps_meaning)), 1))
        others = {fix.text: fix for fix in reversed(fixes) if not fix.keeps_meaning}
        sound = filter(self.compiles, (f for f in fixes if others.get(f.text) is f))
        return replace(found, fixes=(*islice(sound, _OFFERED - len(same)), *same))

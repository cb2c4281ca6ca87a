"""What is wrong with a text: where its faults are shown, and which of its examples fail."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from fishbook._editing.text import Cell, Text
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic, Note
from fishbook.dsl.model import Example
from fishbook.dsl.span import Span
from fishbook.harness.verify import GameUnderTest, Interpreted, run_example

EXAMPLE_SECONDS = 3.0
"""The processor time that one example is given, since it is run again at every change."""

SLOW = "slow-example"
_clock: Callable[[], float] = getattr(time, "thread_time", time.monotonic)  # none in a browser


class _GivenUp(BaseException):
    """Raised from inside a game, which must not take it for a fault of its own."""


def has_errors(found: Iterable[Diagnostic]) -> bool:
    return any(each.severity == "error" for each in found)


class Examiner:
    """Runs the examples of a text, each until its time is up or the text is `outdated`.

    The interpreter needs no compiling, but has lower limits: the module confirms a failure.
    """

    def __init__(self, checked: Checked, outdated: Callable[[], bool] = lambda: False) -> None:
        self._checked, self._outdated = checked, outdated
        self._games: dict[object, GameUnderTest] = {}

    def game(self, example: Example, compiled: bool) -> GameUnderTest:
        """Under the example's readings. Raises `RulebookError`."""
        key = compiled, *example.readings.items()
        if key not in self._games:
            kind = GameUnderTest if compiled else Interpreted
            self._games[key] = kind(self._checked.rulebook(example.readings))
            assert self._games[key].module  # compiled here, outside an example's time
        return self._games[key]

    def run(self, example: Example, compiled: bool) -> Diagnostic | None:
        """Raises `RulebookError`."""
        game = self.game(example, compiled)
        try:
            with _limited(self._outdated):
                return run_example(game, example)
        except _GivenUp:
            message, hint = "this example is too slow to run as you type", "Run fishbook verify."
            return Diagnostic(example.span, message, hint, SLOW, "warning")


@contextmanager
def _limited(outdated: Callable[[], bool]) -> Iterator[None]:
    """Raises `_GivenUp` at the first call made once time is up or the text has changed."""
    deadline, calls = _clock() + EXAMPLE_SECONDS, 0

    def watch(*event: object) -> None:
        nonlocal calls
        calls += 1
        if calls % 1024 == 0 and (outdated() or _clock() > deadline):
            raise _GivenUp

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)


def marked(text: Text, span: Span) -> tuple[Cell, Cell]:
    """What to underline for a fault."""
    start, end = text.cell(span.line, span.column), text.cell(span.end_line, span.end_column)
    if start == end and start.character:  # past a line's end, nothing shows
        line, column = text.place(start)
        start = text.cell(line, column - 1)
    return start, end


def brought_home(found: Diagnostic, file: str) -> Diagnostic:
    """A fault in an inherited file is shown on the line of this one that has a part in it."""
    if found.span.file == file:
        return found
    here = next((note for note in found.notes if note.span.file == file), None)
    others = [note for note in found.notes if note is not here]
    return replace(
        found,
        span=here.span if here else Span(file, 1, 1, 1, sys.maxsize),
        message=f"{os.path.basename(found.span.file)}:{found.span.line}: {found.message}",
        notes=(Note(found.span, found.message), *others),
    )

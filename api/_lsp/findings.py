"""What is wrong with a text: its faults and warnings, and the examples that fail."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache

from lsprotocol import types

from fishbook._lsp.text import Text
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic, Note, RulebookError
from fishbook.dsl.model import Example
from fishbook.dsl.span import Span
from fishbook.harness.verify import GameUnderTest, Interpreted, run_example

EXAMPLE_SECONDS = 3.0
"""The processor time that one example is given, since it is run again at every change."""

_SLOW = "slow-example"
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class _GivenUp(BaseException):
    """Raised from inside a game, which must not take it for a fault of its own."""


@lru_cache(maxsize=8)
def _checked(text: Text) -> tuple[Checked, tuple[Diagnostic, ...]]:
    """Kept, since an editor asks for quick fixes whenever the cursor moves."""
    checked = Checked(text.file, text.source)
    checked.warn()
    return checked, checked.diagnostics()


def findings(text: Text, outdated: Callable[[], bool]) -> list[types.Diagnostic]:
    """Examples are run only if there is no error, and only until the text is outdated."""
    checked, faults = _checked(text)
    found = list(faults)
    if not any(each.severity == "error" for each in found):
        found += _failures(checked, outdated)
    return [_shown(text, each) for each in found]


def _failures(checked: Checked, outdated: Callable[[], bool]) -> Iterator[Diagnostic]:
    """The interpreter needs no compiling, but has lower limits: the module confirms a failure."""

    @cache
    def game(compiled: bool, readings: tuple[tuple[str, str], ...]) -> GameUnderTest:
        made = (GameUnderTest if compiled else Interpreted)(checked.rulebook(dict(readings)))
        assert made.module  # compiled here, outside an example's time
        return made

    def run(example: Example, compiled: bool) -> Diagnostic | None:
        played = game(compiled, tuple(example.readings.items()))
        try:
            with _limited(outdated):
                return run_example(played, example)
        except _GivenUp:
            message, hint = "this example is too slow to run as you type", "Run fishbook verify."
            return Diagnostic(example.span, message, hint, _SLOW, "warning")

    if not checked.layers or len(checked.layers.sources) == 1:  # the prelude is no game
        return
    try:
        for example in checked.rulebook().examples:
            if not outdated() and run(example, compiled=False) and not outdated():
                yield from filter(None, [run(example, compiled=True)])
    except RulebookError as error:
        yield from error.diagnostics


@contextmanager
def _limited(outdated: Callable[[], bool]) -> Iterator[None]:
    """Raises `_GivenUp` at the first call made once time is up or the text has changed."""
    deadline, calls = time.thread_time() + EXAMPLE_SECONDS, 0

    def watch(*event: object) -> None:
        nonlocal calls
        calls += 1
        if calls % 1024 == 0 and (outdated() or time.thread_time() > deadline):
            raise _GivenUp

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)


def _shown(text: Text, found: Diagnostic) -> types.Diagnostic:
    found = _brought_home(found, text.file)
    where = text.range(found.span)
    if where.start == where.end and where.start.character:  # past a line's end, nothing shows
        line, column = text.place(where.start)
        where.start = text.position(line, column - 1)
    related = [
        types.DiagnosticRelatedInformation(text.location(note.span), note.message)
        for note in found.notes
    ]
    return types.Diagnostic(
        where,
        f"{found.message}\n{found.hint}".strip(),
        types.DiagnosticSeverity.Information
        if found.code == _SLOW
        else _SEVERITIES[found.severity],
        code=found.code or None,
        source="fishbook",
        related_information=related or None,
    )


def quick_fixes(text: Text, where: types.Range) -> list[types.CodeAction]:
    """The fixes of every diagnostic that has a line in this range."""
    actions = []
    for found in _checked(text)[1]:
        shown = _shown(text, found)
        if shown.range.start.line <= where.end.line and where.start.line <= shown.range.end.line:
            for fix in found.fixes:
                rule = text.range(Span(text.file, fix.line, 1, fix.last_line, sys.maxsize))
                edit = types.TextEdit(rule, fix.text.replace("\n", text.line_end))
                change = types.WorkspaceEdit({text.uri: [edit]})
                kind = types.CodeActionKind.QuickFix
                actions.append(types.CodeAction(fix.title, kind, [shown], edit=change))
    return actions


def _brought_home(found: Diagnostic, file: str) -> Diagnostic:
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

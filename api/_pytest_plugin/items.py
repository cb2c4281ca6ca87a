"""The tests that the pytest plugin makes of a rulebook or a case file."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from fishbook.dsl.diagnostics import Diagnostic, RulebookError, printable
from fishbook.dsl.model import Example
from fishbook.harness.cases import case_entries
from fishbook.harness.verdict import Verdict, check_play
from fishbook.harness.verify import Shelf, run_case, run_example, with_source

Check = Callable[[], Iterable[Diagnostic]]


class CheckItem(pytest.Item):
    """Passes if its check finds no fault."""

    def __init__(self, *, line: int, check: Check, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.line, self.check = line, check
        self.funcargs: dict[str, object] = {}  # some plugins expect every test to have these

    def runtest(self) -> None:
        try:
            faults = list(self.check())
        except RulebookError as error:
            faults = list(error.diagnostics)
        if faults:
            pytest.fail("\n\n".join(str(with_source(fault)) for fault in faults), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line - 1, self.name


class _Checks(pytest.File):
    def checks(self, file: str) -> Iterator[tuple[str, int, Check]]:
        """Each test's name, line and check."""
        raise NotImplementedError

    def collect(self) -> Iterator[pytest.Item]:
        named: Counter[str] = Counter()
        for name, line, check in self.checks(str(self.path)):
            name = printable(name).replace("::", ":").replace("[", "(").replace("]", ")")
            named[name] += 1
            if named[name] > 1:
                name = f"{name} (line {line})"
                named[name] += 1  # an array may hold many cases on one line
                name += f" {named[name]}" if named[name] > 1 else ""
            yield CheckItem.from_parent(self, name=name, line=line, check=check)


class RulebookFile(_Checks):
    """One test for each example, and one for the laws and random play."""

    def checks(self, file: str) -> Iterator[tuple[str, int, Check]]:
        shelf = Shelf()

        def example_faults(example: Example) -> list[Diagnostic]:
            failure = run_example(shelf.game(file, example.readings), example)
            if example.pending and not failure:
                pytest.xfail("it is known not to hold yet")
            return [failure] if failure else []

        def play_faults() -> list[Diagnostic]:
            verdict = Verdict(os.path.basename(file))
            check_play(shelf.game(file), verdict)
            return verdict.faults

        try:
            rulebook = shelf.game(file).rulebook
        except RulebookError as error:
            yield "the rulebook", _first_line(error, file), partial(list, error.diagnostics)
            return
        for example in rulebook.examples:
            yield example.name, example.span.line, partial(example_faults, example)
        yield "laws and random play", rulebook.span.line, play_faults


class CaseFile(_Checks):
    """One test for each case."""

    def checks(self, file: str) -> Iterator[tuple[str, int, Check]]:
        shelf = Shelf()
        for entry in case_entries(file):
            if isinstance(entry, list):
                yield f"line {entry[0].span.line}", entry[0].span.line, entry.copy
            else:
                check = partial(run_case, shelf, entry)
                yield entry.name or f"line {entry.line}", entry.line, check


def _first_line(error: RulebookError, file: str) -> int:
    return next((fault.span.line for fault in error.diagnostics if fault.span.file == file), 1)

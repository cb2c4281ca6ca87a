"""An editor's text, and places in it as the editor counts them.

A rulebook's places count composed characters from 1. An editor counts from 0, in units of UTF-16
unless it asks for others. Its text may hold accents that are not composed, or a byte order mark,
and one of its lines may be several of the rulebook's, which ends a line at any kind of break.
"""

import re
import sys
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic, Fix
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import LINE_BREAK
from fishbook.dsl.tools.editing import Buffer

_LINE_END = re.compile(r"\r\n|\r|\n")


class Cell(NamedTuple):
    """A place as the editor has it."""

    row: int
    character: int


class Text:
    """`file` is where the text is kept, and `units` gives the length of a string to the editor."""

    def __init__(self, file: str, source: str, units: Callable[[str], int]) -> None:
        self.file = file
        self.source = _LINE_END.sub("\n", source)
        self.lines = LINE_BREAK.split(self.source)
        self._origins = [(0, 0)]
        """Where the editor has the start of each line."""
        for line, ending in zip(self.lines, LINE_BREAK.findall(self.source), strict=False):
            row, column = self._origins[-1]
            if "\n" in ending:
                self._origins.append((row + 1, len(ending.partition("\n")[2])))
            else:
                self._origins.append((row, column + units(line + ending)))
        self.line_end = found[0] if (found := _LINE_END.search(source)) else "\n"
        self._units = units
        self._offsets: dict[int, list[int]] = {}

    @cached_property
    def page(self) -> Buffer:
        return Buffer(self.file, self.source)

    @cached_property
    def checked(self) -> Checked:
        return Checked(self.file, self.source)

    @cached_property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """Errors and warnings. Kept, since an editor asks for fixes whenever the cursor moves."""
        self.checked.warn()
        return self.checked.diagnostics()

    def _starts(self, index: int) -> list[int]:
        """Where the editor has each of a line's composed characters, and then the line's end."""
        if index not in self._offsets:
            line, units = self.lines[index], self._units
            kept = line.lstrip("\ufeff") if index == 0 else line
            widths = [self._origins[index][1] + units(line[: len(line) - len(kept)])]
            for cluster in _clusters(kept):
                composed = unicodedata.normalize("NFC", cluster)
                widths += [units(cluster), *[0] * (len(composed) - 1)]
            self._offsets[index] = list(accumulate(widths))
        return self._offsets[index]

    def cell(self, line: int, column: int) -> Cell:
        index = max(0, min(line, len(self.lines)) - 1)
        starts = self._starts(index)
        return Cell(self._origins[index][0], starts[max(0, min(column, len(starts)) - 1)])

    def place(self, cell: Cell) -> tuple[int, int]:
        """The line and column there."""
        index = bisect_right(self._origins, cell) - 1
        return index + 1, max(1, bisect_right(self._starts(index), cell.character))

    def replaced_by(self, fix: Fix) -> Span:
        return Span(self.file, fix.line, 1, fix.last_line, sys.maxsize)


def _clusters(line: str) -> list[str]:
    """The line in the least pieces that compose on their own."""
    if unicodedata.is_normalized("NFC", line):
        return list(line)
    pieces: list[str] = []
    for char in line:
        last = unicodedata.normalize("NFC", pieces[-1])[-1] if pieces else ""
        joins = last and len(unicodedata.normalize("NFC", last + char)) == 1
        if last and (joins or unicodedata.combining(char)) and len(pieces[-1]) < 32:
            pieces[-1] += char
        else:
            pieces.append(char)
    return pieces

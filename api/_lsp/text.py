"""An editor's text, and places in it as the editor counts them.

A rulebook's places count composed characters from 1. An editor counts from 0, in units of UTF-16
unless it asks for others. Its text may hold accents that are not composed, or a byte order mark,
and one of its lines may be several of the rulebook's, which ends a line at any kind of break.
"""

import os
import re
import unicodedata
from bisect import bisect_right
from contextlib import suppress
from itertools import accumulate

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from fishbook.dsl.diagnostics import Fault, RulebookError
from fishbook.dsl.resolve import read_text
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import LINE_BREAK, NEWLINE

_LINE_END = re.compile(r"\r\n|\r|\n")


class Text:
    """`file` is where the text is kept; one not yet saved is taken to be in the current folder."""

    def __init__(self, uri: str, source: str, codec: PositionCodec) -> None:
        self.uri = uri
        self.file = to_fs_path(uri) or os.path.abspath("untitled.rules")
        self.source = _LINE_END.sub("\n", source)
        self.lines = LINE_BREAK.split(self.source)
        self._origins = [(0, 0)]
        """Where the editor has the start of each line."""
        for line, ending in zip(self.lines, LINE_BREAK.findall(self.source), strict=False):
            row, column = self._origins[-1]
            if "\n" in ending:
                self._origins.append((row + 1, len(ending.partition("\n")[2])))
            else:
                self._origins.append((row, column + codec.client_num_units(line + ending)))
        self.line_end = found[0] if (found := _LINE_END.search(source)) else "\n"
        self._codec = codec
        self._offsets: dict[int, list[int]] = {}
        self._others: dict[str, Text] = {}

    def _starts(self, index: int) -> list[int]:
        """Where the editor has each of a line's composed characters, and then the line's end."""
        if index not in self._offsets:
            line, units = self.lines[index], self._codec.client_num_units
            kept = line.lstrip("\ufeff") if index == 0 else line
            widths = [self._origins[index][1] + units(line[: len(line) - len(kept)])]
            for cluster in _clusters(kept):
                composed = unicodedata.normalize("NFC", cluster)
                widths += [units(cluster), *[0] * (len(composed) - 1)]
            self._offsets[index] = list(accumulate(widths))
        return self._offsets[index]

    def position(self, line: int, column: int) -> types.Position:
        index = max(0, min(line, len(self.lines)) - 1)
        starts = self._starts(index)
        return types.Position(self._origins[index][0], starts[max(0, min(column, len(starts)) - 1)])

    def place(self, position: types.Position) -> tuple[int, int]:
        """The line and column at an editor's position."""
        index = bisect_right(self._origins, (position.line, position.character)) - 1
        return index + 1, max(1, bisect_right(self._starts(index), position.character))

    def range(self, span: Span) -> types.Range:
        start = self.position(span.line, span.column)
        return types.Range(start, self.position(span.end_line, span.end_column))

    @property
    def whole(self) -> types.Range:
        end = types.Position(self._origins[-1][0], self._starts(len(self.lines) - 1)[-1])
        return types.Range(types.Position(0, 0), end)

    def location(self, span: Span) -> types.Location:
        """A place in this text, or in a file that it extends."""
        if span.file != self.file and span.file not in self._others:
            source = ""
            with suppress(Fault, RulebookError):
                source = (
                    read_text(span.file, line_break=NEWLINE) if os.path.isfile(span.file) else ""
                )
            uri = from_fs_path(os.path.abspath(span.file)) or span.file
            self._others[span.file] = Text(uri, source, self._codec)
        text = self._others.get(span.file, self)
        return types.Location(text.uri, text.range(span))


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

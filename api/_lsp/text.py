"""An editor's text, and places in it in the protocol's forms."""

import os
import sys
from contextlib import suppress

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from fishbook._editing import Cell, Text
from fishbook.dsl.diagnostics import Fault, RulebookError
from fishbook.dsl.resolve import read_text
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import NEWLINE


class Document(Text):
    """One not yet saved is taken to be in the current folder."""

    def __init__(self, uri: str, source: str, codec: PositionCodec) -> None:
        file = to_fs_path(uri) or os.path.abspath("untitled.rules")
        super().__init__(file, source, codec.client_num_units)
        self.uri = uri
        self._codec = codec
        self._others: dict[str, Document] = {}

    def position(self, line: int, column: int) -> types.Position:
        return types.Position(*self.cell(line, column))

    def place_of(self, position: types.Position) -> tuple[int, int]:
        return self.place(Cell(position.line, position.character))

    def range(self, span: Span) -> types.Range:
        start = self.position(span.line, span.column)
        return types.Range(start, self.position(span.end_line, span.end_column))

    @property
    def whole(self) -> types.Range:
        return types.Range(types.Position(0, 0), self.position(sys.maxsize, sys.maxsize))

    def location(self, span: Span) -> types.Location:
        """A place in this text, or in a file that it extends."""
        if span.file != self.file and span.file not in self._others:
            source = ""
            with suppress(Fault, RulebookError):
                source = (
                    read_text(span.file, line_break=NEWLINE) if os.path.isfile(span.file) else ""
                )
            uri = from_fs_path(os.path.abspath(span.file)) or span.file
            self._others[span.file] = Document(uri, source, self._codec)
        text = self._others.get(span.file, self)
        return types.Location(text.uri, text.range(span))

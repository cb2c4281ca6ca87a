"""Where each case lies in a file: one to a line, or in a JSON array, or spread over lines."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fishbook.dsl.syntax import FENCE

WORD_PROCESSED = str.maketrans("“”„\u00a0\u202f\u2009\ufeff", '"""    ')
QUOTED = r'"(?:[^"\\\n]|\\.)*"'

_NOT_BY_LINES = re.compile(r"\s*(?:\[\s*[{\]]|\{.*\},[ \t]*\n|\{(?:.*[,:{\[])?[ \t]*\n(?!\{))")
_TOKEN = re.compile(rf'{QUOTED}|".*|[{{}}\[\]]|[^\s,"{{}}\[\]]+')
_CURLY_KEY = re.compile(r"[{\[]\s*[“”„]")


class Piece(NamedTuple):
    """What should be the text of one case, and where it starts."""

    line: int
    column: int
    text: str


def pieces(lines: Sequence[str]) -> Iterator[Piece]:
    """Everything but blank lines, a code fence, and an array's own brackets and commas."""
    lines = ["" if FENCE.fullmatch(line) else line for line in lines]
    text = "\n".join(lines)
    plain = text.translate(WORD_PROCESSED)
    if not _NOT_BY_LINES.match(plain):
        yield from (Piece(row, 1, line) for row, line in enumerate(lines, 1) if line.strip())
        return
    if not _CURLY_KEY.search(text):  # then curly quotes are only part of some name
        plain = re.sub("[“”„]", "'", text).translate(WORD_PROCESSED)
    row, margin, counted = 1, 0, 0
    for start, end in extents(plain):
        if breaks := text.count("\n", counted, start):
            row, margin = row + breaks, text.rindex("\n", counted, start) + 1
        counted = start
        yield Piece(row, start - margin + 1, text[start:end])


def extents(text: str) -> Iterator[tuple[int, int]]:
    """An array that is never closed ends in an empty piece, so that it is not taken for whole."""
    start = depth = 0
    in_array = False
    for token in _TOKEN.finditer(text):
        if depth == 0 and token[0] == ("]" if in_array else "["):
            in_array = not in_array
            continue
        start = start if depth else token.start()
        depth = max(0, depth + (token[0] in ("{", "[")) - (token[0] in ("}", "]")))
        if depth == 0:
            yield start, token.end()
    if depth or in_array:
        end = len(text.rstrip())
        yield start if depth else end, end

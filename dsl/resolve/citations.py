"""What follows `>`: the lines of the source that it names, and why a rule is inferred."""

import re
from typing import NamedTuple, TypeAlias

from fishbook.dsl.diagnostics import Fault, Spot
from fishbook.dsl.syntax import PLAIN, Statement

Lines: TypeAlias = tuple[tuple[int, int], ...]

_RANGE = re.compile(r"([0-9]{1,7})(?:\s*(?:-+|to)\s*([0-9]{1,7}))?")
_LINES = re.compile(
    rf"lines?\s*{_RANGE.pattern}(?:\s*(?:,|,?\s*and)\s*{_RANGE.pattern})*(?![0-9]|\s*-)", re.I
)
_CITES_LINES = re.compile(r"lines?\s*[0-9]", re.I)
_INFERRED = re.compile(r"(?:^|[;,]\s*)inferred\b[\s:,]*", re.I)


class Citation(NamedTuple):
    text: str = ""
    lines: Lines = ()
    inferred: str | None = None


def read_lines(text: str, spot: Spot, whole: bool = False) -> Lines:
    """The ranges in text that starts as "lines 25-27, 31" does. Raises `Fault`."""
    text = text.translate(PLAIN).strip().removesuffix(".")
    found = _LINES.fullmatch(text) if whole else _LINES.match(text)
    pairs = _RANGE.findall(found[0]) if found else []
    lines = tuple((int(first), int(last or first)) for first, last in pairs)
    if not lines or not all(1 <= first <= last for first, last in lines):
        raise Fault("bad-lines", spot)
    return lines


def read_citation(statement: Statement) -> Citation:
    """Raises `Fault`."""
    text = statement.citation
    mark = _INFERRED.search(text)
    lines: Lines = ()
    for part in (text[: mark.start()] if mark else text).split(";"):
        if _CITES_LINES.match(part.strip()):
            lines += read_lines(part, statement.cited)
    return Citation(text, lines, text[mark.end() :] if mark else None)

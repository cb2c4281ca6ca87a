"""Faults and warnings, and how they are shown."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from textwrap import dedent
from typing import Any, Literal

from fishbook.dsl.span import Span

Paint = Callable[[str, str], str]
"""Colours some text, given its part: "place", "error", "warning", "note" or "gutter"."""

_EXCERPT_WIDTH = 120


@dataclass(frozen=True)
class Note:
    """Another place that has a part in a fault. `source` is the text of its first line."""

    span: Span
    message: str
    source: str = ""


@dataclass(frozen=True)
class Spot:
    """A place, with the text of its first line."""

    span: Span
    source: str = ""

    @classmethod
    def start_of(cls, file: str) -> "Spot":
        return cls(Span(file, 1, 1, 1, 1))

    def note(self, message: str) -> Note:
        return Note(self.span, message, self.source)


@dataclass(frozen=True)
class Fix:
    """`text` stands in for the lines from `line` to `last_line`, which are one whole rule.

    It has the rule's indentation, name, citation and comments, and may add other rules.
    `keeps_meaning` marks the wording that says outright what the rule means already.
    """

    title: str
    line: int
    text: str
    last_line: int
    keeps_meaning: bool = False

    def applied(self, text: str) -> str:
        """To a whole file, whose lines end in "\\n"."""
        lines = text.split("\n")
        lines[self.line - 1 : self.last_line] = [self.text]
        return "\n".join(lines)


@dataclass(frozen=True)
class Diagnostic:
    """`code` names the kind of fault, `hint` the likely fix, and `source` is the line's text.

    `fixes` are for the file of `span`, the likeliest first.
    """

    span: Span
    message: str
    hint: str = ""
    code: str = ""
    severity: Literal["error", "warning"] = "error"
    source: str = ""
    notes: tuple[Note, ...] = ()
    fixes: tuple[Fix, ...] = ()

    def render(self, paint: Paint = lambda text, part: text) -> str:
        lines = _excerpt(self.span, self.severity, self.message, self.source, paint)
        lines += [f"  {printable(line)}" for line in self.hint.splitlines()]
        for fix in self.fixes:
            where = "" if fix.line <= self.span.line <= fix.last_line else f" (line {fix.line})"
            lines.append(f"  {paint('fix:', 'note')} {printable(fix.title)}{where}")
            lines += [f"      {printable(line)}" for line in dedent(fix.text).split("\n")]
        for note in self.notes:
            lines += _excerpt(note.span, "note", note.message, note.source, paint)
        return "\n".join(lines)

    def as_json(self) -> dict[str, Any]:
        fixes = [{"title": fix.title, "line": fix.line, "text": fix.text} for fix in self.fixes]
        return {
            **vars(self.span),
            "severity": self.severity,
            "code": self.code,
            "message": self.message,
            "hint": self.hint,
            "notes": [{**vars(note.span), "message": note.message} for note in self.notes],
            **({"fixes": fixes} if fixes else {}),
        }

    def __str__(self) -> str:
        return self.render()


class RulebookError(ValueError):
    """A rulebook cannot be used. `diagnostics` holds every fault found."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def printable(text: str) -> str:
    """The text with nothing in it that a terminal would obey, and no character moved."""
    return "".join(
        " " if char.isspace() else "?" if unicodedata.category(char) in ("Cc", "Cf", "Cs") else char
        for char in text
    )


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(char) in "WF" else 1
        for char in text
        if unicodedata.category(char) != "Mn"
    )


def _excerpt(span: Span, part: str, message: str, source: str, paint: Paint) -> list[str]:
    place = paint(printable(f"{span}:"), "place")
    lines = [f"{place} {paint(f'{part}:', part)} {printable(message)}"]
    if not source.strip():
        return lines
    text = printable(source.rstrip())
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(text)
    if len(text) > _EXCERPT_WIDTH:
        first = max(0, start - _EXCERPT_WIDTH // 2)
        last = first + _EXCERPT_WIDTH
        lead = "..." if first else ""
        text = lead + text[first:last] + ("..." if last < len(text) else "")
        start, end = start - first + len(lead), min(end, last) - first + len(lead)
    number = f"{span.line:>5}"
    marks = " " * _width(text.ljust(start)[:start]) + "^" * max(1, _width(text[start:end]))
    lines.append(f"{paint(f'{number} │', 'gutter')} {text}")
    lines.append(f"{paint(' ' * len(number) + ' │', 'gutter')} {paint(marks, part)}")
    return lines

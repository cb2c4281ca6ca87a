"""A file as statements: which lines belong together, and what sort of thing each says.

Nothing is lost. Every line of the file, comments and blank lines too, is in one statement.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from fishbook.dsl.diagnostics import Spot
from fishbook.dsl.english import is_slip
from fishbook.dsl.span import Span
from fishbook.dsl.syntax.tokens import INVISIBLE, plain_name, tidy_spaces

StatementKind: TypeAlias = Literal[
    "blank", "comment", "game", "source", "leaves out", "no rule in", "drop", "reading", "example",
    "explain", "also called", "in the family of", "played in", "attested", "rule", "step",
]  # fmt: skip

JOINERS = ("and", "or", "if", "unless", "then", "otherwise", "plus", "minus")
"""A line that starts with one of these goes on from the line above."""

FENCE = re.compile(r"\s*(?:`{3,}|~{3,})\s*(?:[\w.+-]+\s*)?")
"""A line of Markdown that comes along when code is pasted. It counts as blank."""

_JOINER = re.compile(rf"(?:{'|'.join(JOINERS)})(?:[\s(]|$)", re.IGNORECASE)
_COMMENT = re.compile(r"(?<!\S)#")
_CITATION = re.compile(r"(?<!\S)>")
_MARGIN = re.compile(rf"[\s{INVISIBLE}]*")
_NO_RULE = r"(?![^,]*(?::|\smeans\s|\sis\s+an?\s))"
"""That the opening words are not a name of the rulebook's own."""
_OPENERS: dict[StatementKind, str] = {
    "game": r"game(?!\s+is\s+(?:[-+]?\d|one\b))|rules\s+common\s+to(?!.*(?::|\smeans\s))",
    "source": "source",
    "leaves out": r"leaves\s+out",
    "no rule in": r"no\s+rules?\s+in",
    "drop": r"drop(?!.*\smeans\s)",
    "reading": r"reading(?!.*\smeans\s)",
    "example": "example",
    "explain": r'explain(?=\s+(?!means\b|is\b)[^:]*?(?:\bas\b|["“]|,$))',
    "also called": rf"also\s+called{_NO_RULE}",
    "in the family of": rf"in\s+the\s+family\s+of{_NO_RULE}",
    "played in": rf"played\s+in{_NO_RULE}(?=\s+(?:the\s+)?(?-i:[^\Wa-z\d]))",
    "attested": rf"attested{_NO_RULE}(?=\s+(?:well|partly|thinly)\b)",
}
_OPENER = re.compile(
    "(?:" + "|".join(f"({opener})" for opener in _OPENERS.values()) + r")(?:\s+|$)", re.IGNORECASE
)
_ABOUT_THE_GAME = re.compile(r"game\s+(?:(?:is|to|ends|lasts|goes)\s|[\w\s]*:)(?!.*extends)", re.I)
"""Below the heading, such a line is a rule and no second title."""
_FREE_TEXT = (
    "game", "source", "leaves out", "example", "explain",
    "also called", "in the family of", "played in", "attested",
)  # fmt: skip


class Line(NamedTuple):
    """A line of the file. `body` starts at the index `margin`; `citation` follows the `>`."""

    number: int
    text: str
    margin: int
    indent: int
    body: str
    citation: str | None
    comment: str


@dataclass(frozen=True)
class Statement:
    """A heading line, a rule or a line of an example, with the lines it runs on to.

    `label` is a rule's name. `text` is what follows the label or the opening keyword, and starts
    `offset` characters into `body`. A reading or an example has its indented lines as `children`.
    One that was put into plain words keeps its `original`, and for each character of its text the
    `places` in the original's that it stands for.
    """

    file: str
    kind: StatementKind
    lines: tuple[Line, ...]
    body: str = ""
    offset: int = 0
    label: str | None = None
    children: tuple[Statement, ...] = ()
    original: Statement | None = None
    places: tuple[tuple[int, int], ...] = ()

    @property
    def written(self) -> Statement:
        """As it stands in the file."""
        return self.original or self

    def respelt(
        self,
        text: str,
        places: tuple[tuple[int, int], ...],
        label: str | None,
        kind: StatementKind = "rule",
    ) -> Statement:
        opening = f"{kind} " if kind != "rule" else "" if label is None else f"{label}: "
        body = opening + text
        return Statement(self.file, kind, self.lines, body, len(opening), label, (), self, places)

    @cached_property
    def text(self) -> str:
        return self.body[self.offset :]

    @cached_property
    def citation(self) -> str:
        whole = ""
        for line in self.lines:
            if part := tidy_spaces(line.citation or ""):
                fresh = re.match(r"inferred\b", part, re.IGNORECASE) and whole[-1:] not in ",;"
                whole += ("; " if fresh else " ") + part
        return whole.strip()

    @property
    def content(self) -> Iterator[Statement]:
        """The children that say something."""
        return (child for child in self.children if child.kind not in ("blank", "comment"))

    def at(self, start: int, end: int) -> Spot:
        """The place of `text[start:end]`."""
        if self.original:
            places = self.places[max(start, 0) : max(start + 1, end, 0)] or self.places[-1:]
            first = -self.original.offset if start < 0 else min(places)[0]
            return self.original.at(first, max(last for _, last in places))
        line, column = self._locate(self.offset + start, 0)
        end_line, end_column = self._locate(self.offset + max(start + 1, end), 1)
        return Spot(Span(self.file, line.number, column, end_line.number, end_column), line.text)

    @cached_property
    def whole(self) -> Spot:
        """The place of the statement, with its name but not its citation."""
        return self.original.whole if self.original else self.at(-self.offset, len(self.text))

    @property
    def opening(self) -> Spot:
        """The place of the rule's name, or of the keyword that opens the line."""
        if self.original:
            return self.original.opening if self.original.label else self.whole
        return self.at(
            -self.offset, len(self.body[: self.offset].rstrip().rstrip(":")) - self.offset
        )

    @property
    def cited(self) -> Spot:
        line = next(line for line in self.lines if line.citation is not None)
        column = line.text.index(">", line.margin + len(line.body)) + 1
        end = len(line.text[: len(line.text) - len(line.comment)].rstrip()) + 1
        return Spot(Span(self.file, line.number, column, line.number, end), line.text)

    def _locate(self, index: int, slack: int) -> tuple[Line, int]:
        *earlier, last = [line for line in self.lines if line.body] or self.lines[:1]
        for line in earlier:
            if index < len(line.body) + slack:
                return line, line.margin + max(index, 0) + 1
            index -= len(line.body) + 1
        return last, last.margin + max(index, 0) + 1


@dataclass(frozen=True)
class Document:
    file: str
    statements: tuple[Statement, ...]

    @property
    def content(self) -> Iterator[Statement]:
        return (each for each in self.statements if each.kind not in ("blank", "comment"))

    @cached_property
    def text(self) -> str:
        every = [each for outer in self.statements for each in (outer, *outer.children)]
        return "\n".join(line.text for each in every for line in each.lines)

    def mentions(self, name: str) -> int:
        """How often a name stands in the file, outside comments and citations."""
        return len(re.findall(rf"(?<![\w-]){re.escape(name)}(?![\w-])", self._bodies))

    @cached_property
    def _bodies(self) -> str:
        every = [each for outer in self.statements for each in (outer, *outer.children)]
        return "\n".join(plain_name(each.body) for each in every if each.kind not in _FREE_TEXT)

    def of_kind(self, kind: StatementKind) -> list[Statement]:
        return [statement for statement in self.statements if statement.kind == kind]


@lru_cache(maxsize=64)
def read_document(file: str, text: str) -> Document:
    """Any text is a document: what is wrong with its statements is for later stages to say."""
    lines = [_line(number, each) for number, each in enumerate(text.split("\n"), 1)]
    statements: list[Statement] = []
    index, titled = 0, False
    while index < len(lines):
        statement = _statement(file, lines, index, in_example=False)
        if statement.kind == "game" and titled and _ABOUT_THE_GAME.match(statement.body):
            statement = _as_a_rule(statement)
        titled = titled or statement.kind == "game"
        index += len(statement.lines)
        if statement.kind in ("reading", "example"):
            end = _block_end(lines, index, statement.lines[0].indent)
            block, children = lines[index:end], []
            start, index = index, end
            while start < end:
                place = len(block) - (end - start)
                children.append(_statement(file, block, place, statement.kind == "example"))
                start += len(children[-1].lines)
            statement = replace(statement, children=tuple(children))
        statements.append(statement)
    return Document(file, tuple(statements))


def _as_a_rule(statement: Statement) -> Statement:
    label, colon, rest = statement.body.partition(":")
    offset = len(statement.body) - len(rest.lstrip()) if colon else 0
    return replace(
        statement, kind="rule", offset=offset, label=tidy_spaces(label) if colon else None
    )


def _line(number: int, text: str) -> Line:
    if FENCE.fullmatch(text):
        return Line(number, text, len(text), 0, "", None, "")
    found = _MARGIN.match(text)
    margin = found.end() if found else 0
    indent = len("".join(char for char in text[:margin] if char.isspace()).expandtabs(8))
    body, comment, citation = text[margin:], "", None
    if mark := _COMMENT.search(body):
        body, comment = body[: mark.start()], body[mark.start() :]
    if mark := _CITATION.search(body):
        body, citation = body[: mark.start()], body[mark.end() :].strip()
    return Line(number, text, margin, indent, body.rstrip(), citation, comment)


def _is_empty(line: Line) -> bool:
    return not line.body and line.citation is None


def _block_end(lines: list[Line], start: int, indent: int) -> int:
    end = start
    for index in range(start, len(lines)):
        line = lines[index]
        if line.indent > indent and (line.comment or not _is_empty(line)):
            end = index + 1
        elif not _is_empty(line):
            break
    return end


def _statement(file: str, lines: list[Line], index: int, in_example: bool) -> Statement:
    first = lines[index]
    if _is_empty(first):
        return Statement(file, "comment" if first.comment else "blank", (first,))
    kind, offset, label = _opening(first.body, in_example)
    own = [first]
    last_body = first.body
    for following in range(index + 1, len(lines)):
        line = lines[following]
        if _is_empty(line):
            if line.comment:
                continue
            break
        if not (not line.body or _runs_on(kind, first, last_body, line)):
            if not _citation_runs_on(kind, first, own[-1], line):
                break
            cited = line.text[line.margin : len(line.text) - len(line.comment)].strip()
            line = line._replace(body="", citation=cited)
        own += [*lines[index + len(own) : following], line]
        last_body = line.body or last_body
    body = " ".join(line.body for line in own if line.body)
    if kind != "rule" and offset == len(first.body) and len(body) > offset:
        offset += 1
    return Statement(file, kind, tuple(own), body, offset, label)


def _opening(body: str, in_example: bool) -> tuple[StatementKind, int, str | None]:
    found = _OPENER.match(body)
    kind: StatementKind = (
        list(_OPENERS)[found.lastindex - 1] if found and found.lastindex else "rule"
    )
    if not found and (slipped := _slipped_opening(body)):
        return slipped
    if in_example and kind not in ("reading", "example"):
        return "step", 0, None
    label, colon, rest = body.partition(":")
    if found and (kind in _FREE_TEXT or not colon):
        return kind, found.end(), None
    if colon:
        return "rule", len(body) - len(rest.lstrip()), tidy_spaces(label)
    return "rule", 0, None


def _slipped_opening(body: str) -> tuple[StatementKind, int, None] | None:
    """A misspelt `example` or `reading` still opens a block, so that its lines are read aright."""
    found = re.match(r"([a-z]{6,8})\s+(?!.*\bmeans\b)", body, re.IGNORECASE)
    if found and is_slip(found[1].lower(), "example"):
        return "example", found.end(), None
    if found and is_slip(found[1].lower(), "reading") and "=" in body:
        return "reading", found.end(), None
    return None


def _runs_on(kind: StatementKind, first: Line, last_body: str, line: Line) -> bool:
    if kind in ("example", "reading", "game"):
        return False
    if kind == "explain":
        return line.indent > first.indent
    goes_on = last_body.endswith((",", ";") if kind == "step" else ",") or _JOINER.match(line.body)
    if kind in _FREE_TEXT:
        return bool(goes_on) and line.indent > first.indent
    return bool(goes_on) and ":" not in line.body and not _OPENER.match(line.body)


def _citation_runs_on(kind: StatementKind, first: Line, last: Line, line: Line) -> bool:
    return (
        kind not in ("example", "reading")
        and (last.citation or "").endswith(",")
        and line.indent > first.indent
    )

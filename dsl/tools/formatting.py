"""The one standard form of a rulebook.

Only spacing, letter case, typography and the spelling of cards change. Line breaks inside a rule
are the writer's, and comments, citations and titles keep their words.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.model import SYMBOLS
from fishbook.dsl.syntax import PLAIN, Statement, declared, plain_name, tidy, tidy_spaces
from fishbook.dsl.tools.editing import Buffer

_INDENT = "  "
_UNREADABLE = (
    "unknown-word", "unknown-card", "misplaced-word", "unfinished", "unmatched-bracket",
    "misplaced-line", "lost-character", "garbled-character", "bad-reading", "no-game-line",
    "stray-citation", "rule-too-large", "number-too-large", "empty-line", "bad-name",
    "unknown-game", "too-many-faults", "doubtful-wording", "several-rules", "meant-to-replace",
    "cannot-be-said", "bad-summary",
)  # fmt: skip


def format_text(text: str, file: str = "rulebook.rules") -> str:
    """`file` is where the text is kept, for `extends`.

    Raises `RulebookError` if some line cannot be read. Other faults do not stand in the way.
    """
    checked = Checked(file, text)
    faults = [
        each for each in checked.diagnostics() if checked.layers is None or each.code in _UNREADABLE
    ]
    if faults:
        raise RulebookError(faults)
    page = Buffer(file, tidy(text), checked.layers)
    lines: list[str] = []
    statements = page.document.statements
    for index, statement in enumerate(statements):
        if _starts_a_paragraph(statements, index):
            lines.append("")
        lines += _lines(page, statement, "")
        for child in statement.children:
            if child.kind != "blank":
                lines += _lines(page, child, _INDENT)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip("\n") + "\n"


def _starts_a_paragraph(statements: tuple[Statement, ...], index: int) -> bool:
    """An example stands between blank lines, with the comments just above it."""
    if index and statements[index - 1].kind == "example":
        return True
    if index and statements[index - 1].kind == "comment":
        return False
    while statements[index].kind == "comment" and index + 1 < len(statements):
        index += 1
    return statements[index].kind == "example"


def _lines(page: Buffer, statement: Statement, indent: str) -> Iterator[str]:
    bodies = iter(_body(page, statement).split("\n"))
    for index, line in enumerate(statement.lines):
        parts = [next(bodies)] if line.body else []
        if line.citation is not None:
            parts.append(f"> {tidy_spaces(line.citation)}".rstrip())
        if line.comment:
            parts.append(line.comment.rstrip())
        yield (indent + _INDENT * (index > 0) + "  ".join(parts)).rstrip()


def _body(page: Buffer, statement: Statement) -> str:
    """The statement without citations or comments, broken where it was broken."""
    letters = list(statement.body)
    end = -1
    for line in [line for line in statement.lines if line.body][:-1]:
        end += len(line.body) + 1
        letters[end] = "\n"
    offset, kind = statement.offset, statement.kind
    opening = plain_name("".join(letters[:offset]))
    if kind in ("rule", "step"):
        opening = re.sub(r"\s*:$", ":", opening)
        text = _rule(page, statement, letters[offset:])
    else:
        text = "".join(letters[offset:])
        if kind == "game":
            text = re.sub(r"(?i)(.*\s)extends(?=\s)", r"\1extends", text)
        elif kind == "reading":
            text = re.sub(r"\s*=\s*", "=", text.translate(PLAIN).lower())
        elif kind == "no rule in":
            text = _spaced(re.sub(r" *- *", "-", text.translate(PLAIN).lower()))
        elif kind == "drop":
            text = "\n".join(map(plain_name, text.split("\n")))
            text = re.sub(r" *,(?![0-9]{3}|[#>]) *", ", ", text)
    joint = "\n" if "\n" in letters[:offset] else " "
    return "\n".join(map(tidy_spaces, (opening + joint + text).split("\n")))


def _rule(page: Buffer, statement: Statement, letters: list[str]) -> str:
    letters = [each.translate(PLAIN).lower() for each in letters]
    is_call = (new := declared(statement)) is not None and new.sort == "call"
    for leaf in page.leaves(statement):
        written = "".join(letters[leaf.start : leaf.end])
        is_name = leaf.kind in ("NAME", "TRAIT") or (leaf.kind == "NEW" and not is_call)
        name = page.vocabulary.names.get(leaf.value) if is_name else None
        if leaf.kind == "FACE":
            card = _card(page, leaf.value) if statement.kind == "rule" else leaf.value
            is_plural = statement.kind == "rule" and written[:-1].startswith(card.lower())
            written = card + written[len(card) :] if is_plural else card
        elif leaf.kind in ("CODE", "COPY"):
            written = leaf.value
        elif leaf.kind == "WORD":  # the case of a new name is the writer's, and shows in moves
            written = statement.text[leaf.start : leaf.end].translate(PLAIN)
        elif name and name.sort == "trait" and written.startswith(name.text.lower()):
            written = name.text + written[len(name.text) :]
        elif leaf.kind == "NUMBER":
            written = written.replace(",", "")
        elif name and name.sort in ("rank", "card") and statement.kind == "rule":
            written = written.title()
        letters[leaf.start : leaf.end] = [written] + [""] * (leaf.end - leaf.start - 1)
    return _spaced("".join(letters).rstrip().removesuffix("."))


def _card(page: Buffer, face: str) -> str:
    """As in a book, where the suit has a symbol."""
    symbol = SYMBOLS.get(face[-1])
    written = f"{symbol}{'10' if face[:-1] == 'T' else face[:-1]}"
    return written if symbol and not page.vocabulary.is_own_card(face) else face


def _spaced(text: str) -> str:
    text = re.sub(r"[^\S\n]", " ", text)
    text = re.sub(r" *([,;)])", r"\1", text)
    text = re.sub(r"([,;)])(?![,;)'])", r"\1 ", text)
    text = re.sub(r"(?<!\()\(", " (", re.sub(r"\( *", "(", text))
    return text.replace("/", " / ")

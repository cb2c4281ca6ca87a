"""A rule in other words, with its indentation, line breaks, citations and comments kept."""

from collections.abc import Iterable
from typing import NamedTuple

from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.syntax.statements import Line, Statement, read_document


class Edit(NamedTuple):
    """New words for `statement.text[start:end]`. The rule's name lies before 0."""

    start: int
    end: int
    words: str


def reworded(statement: Statement, title: str, text: str, name: str | None = None) -> Fix:
    """The fix that gives a rule a new `text`, and a new `name` if one is given."""
    edits = [Edit(0, len(statement.text), text)]
    return edited(statement, title, [*edits, renaming(statement, name)] if name else edits)


def renaming(statement: Statement, name: str) -> Edit:
    return Edit(-statement.offset, 0, f"{name}: ")


def edited(
    statement: Statement,
    title: str,
    edits: Iterable[Edit],
    *,
    above: Iterable[str] = (),
    below: Iterable[str] = (),
    keeps_meaning: bool = False,
) -> Fix:
    """The fix that makes these edits, which must not overlap, and adds whole rules around them."""
    edits = list(edits)
    if statement.original and all(e.end <= 0 and e.words.endswith(": ") for e in edits):
        statement = statement.original  # only its name changes, so it keeps the writer's words
        edits = [edit._replace(start=-statement.offset) for edit in edits]
    lines = statement.lines
    letters = [*statement.body, ""]
    end = -1
    for line in [line for line in lines if line.body and not statement.original][:-1]:
        end += len(line.body) + 1
        letters[end] = "\n"
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end), reverse=True):
        start, stop = edit.start + statement.offset, edit.end + statement.offset
        breaks = "\n" * letters[start:stop].count("\n")
        letters[start:stop] = [edit.words + breaks] if edit.words or breaks else []
    bodies = [body.strip() for body in "".join(letters).split("\n")]
    whole = " ".join(filter(None, bodies))
    text = _laid_out(lines, bodies)
    if read_document(statement.file, text).statements[0].body != whole:  # it no longer runs on
        text = _laid_out(lines, [whole])
    margin = lines[0].text[: lines[0].margin]
    rules = [*(margin + rule for rule in above), text, *(margin + rule for rule in below)]
    return Fix(title, lines[0].number, "\n".join(rules), lines[-1].number, keeps_meaning)


def _laid_out(lines: tuple[Line, ...], bodies: list[str]) -> str:
    """Each line that had a body gets the next of these. One that is left with nothing goes."""
    coming = iter(bodies)
    written = []
    for line in lines:
        body = next(coming, "") if line.body else ""
        rest = line.text[line.margin + len(line.body) :]
        if body or rest.strip() or not line.body:
            written.append(line.text[: line.margin] + (body + rest if body else rest.lstrip()))
    return "\n".join(written)

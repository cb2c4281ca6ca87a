"""The text in the editor, and places in it as the page counts them: in units of UTF-16, from 0."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import accumulate

from fishbook._editing import Cell, Examiner, Text, brought_home, marked
from fishbook.dsl import limits
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.model import Rulebook
from fishbook.dsl.resolve import bundled_path, read_text
from fishbook.dsl.span import Span

FILE = "/drafts/draft.rules"
"""Where the text is taken to be. No such file exists, so it can extend only bundled games."""


_ONLY_BUNDLED = "The workbench can extend only a bundled game. Paste the other rules in here."


def _units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def unfiled(message: str) -> str:
    """Without the draft's folder and file, which the user has never heard of."""
    return message.replace("/drafts/", "").replace("(draft.rules:", "(line ")


class Draft(Text):
    def __init__(self, source: str) -> None:
        super().__init__(FILE, source, _units)
        self.is_too_large = len(source.encode(errors="replace")) > limits.RULEBOOK_BYTES
        self._rows = [0, *accumulate(_units(row) + 1 for row in self.source.split("\n"))]

    @cached_property
    def examiner(self) -> Examiner:
        return Examiner(self.checked)

    def offset(self, cell: Cell) -> int:
        return self._rows[cell.row] + cell.character

    def place_at(self, offset: int) -> tuple[int, int]:
        """The line and column there."""
        row = bisect_right(self._rows, offset) - 1
        return self.place(Cell(row, offset - self._rows[row]))

    def stretch(self, span: Span) -> dict[str, int]:
        start, end = self.cell(span.line, span.column), self.cell(span.end_line, span.end_column)
        return {"from": self.offset(start), "to": self.offset(end)}

    def problem(self, found: Diagnostic) -> dict[str, object]:
        fixes = found.fixes if found.span.file == FILE else ()
        found = brought_home(found, FILE)
        if found.code == "unreadable-file":
            found = replace(found, hint=found.hint or _ONLY_BUNDLED)
        start, end = marked(self, found.span)
        notes = [
            {"place": self._named(note.span), "message": note.message, "source": note.source}
            for note in found.notes
        ]
        return {
            "from": self.offset(start),
            "to": self.offset(end),
            "line": start.row + 1,
            "severity": found.severity,
            "message": unfiled(found.message),
            "hint": unfiled(found.hint),
            "notes": notes,
            "fixes": [
                {"title": fix.title, "insert": fix.text, **self.stretch(self.replaced_by(fix))}
                for fix in fixes
            ],
        }

    def _named(self, span: Span) -> str:
        if span.file == FILE:
            return f"Line {self.cell(span.line, 1).row + 1}"
        return f"{span.file.rpartition('/')[2]}, line {span.line}"


@lru_cache(maxsize=4)
def draft(text: str) -> Draft:
    """Kept, since several jobs ask about one text."""
    return Draft(text)


def checked(text: str) -> Checked:
    """`rulebook()` gives the game."""
    return draft(text).checked


def named(text: str, name: str) -> Rulebook:
    """The game, as from a file of this name; or the bundled one, if that has the same text."""
    path = bundled_path(name)
    if path and read_text(path) == text:
        return Checked(path).rulebook()
    return Checked(f"/drafts/{name}.rules", text).rulebook()

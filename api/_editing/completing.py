"""What could be typed at a place."""

import os
import re
import unicodedata
from contextlib import suppress

from fishbook._editing.text import Text
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.tools.editing import Suggestion

_BREAK = re.compile(r"[\s(,;/=:]")


def suggestions(text: Text, line: int, column: int) -> dict[Suggestion, int]:
    """All that could stand here, each with the column that it would start at.

    The editor narrows them to the letters typed.
    """
    typed = unicodedata.normalize("NFC", text.lines[line - 1]).lstrip("\ufeff")[: column - 1]
    found = text.page.next_words(line, column)
    if any(each.kind == "game" for each in found):
        found += _neighbours(text.file)
    return {each: _start(typed, each.text) + 1 for each in found}


def _start(typed: str, suggestion: str) -> int:
    """Where a suggestion goes: over the last word, and over an article that it repeats."""
    start = len(typed) - len(_BREAK.split(typed)[-1])
    article = re.match(r"(?:an?|the) ", suggestion, re.IGNORECASE)
    repeated = article and re.search(r"\b(?:an?|the)\s+$", typed[:start], re.IGNORECASE)
    return repeated.start() if repeated else start


def _neighbours(file: str) -> list[Suggestion]:
    folder, own = os.path.split(file)
    with suppress(OSError, ValueError):
        names = sorted(name for name in os.listdir(folder) if name.endswith(".rules"))
        return [
            Suggestion(name, "game") for name in names if name != own and name == printable(name)
        ]
    return []

"""A position and what should be so in it, as an example to put at the end of the text."""

import re
from itertools import count

from fishbook._editing import SLOW
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.syntax import tidy_spaces
from fishbook.harness.cases import indented
from jobs import Refusal
from jobs._drafts import checked, draft
from jobs._layouts import Layout, lines_of, read

_LONGEST_NAME = 80


def run(text: str, layout: Layout, steps: list[str], name: str) -> dict[str, object]:
    try:
        rulebook = checked(text).rulebook()
    except RulebookError:
        raise Refusal("The rulebook has errors. Mend them first, and add this then.") from None
    played = [f"play {move}" for move in layout["play"]]
    lines = [*lines_of(rulebook, layout), *played, *map(tidy_spaces, steps)]
    read(checked(text), lines)
    name = _unused(name, {each.name.casefold() for each in rulebook.examples})
    gap = "\n" * max(0, 2 - (len(text) - len(text.rstrip("\n"))))
    insert = gap + "\n".join([f"example {name}", *indented(lines)]) + "\n"
    longer = draft(text + insert)
    examples = longer.checked.rulebook().examples
    if len(examples) != len(rulebook.examples) + 1:
        raise Refusal("An example at the end of this text would not be read as one.")
    failure = longer.examiner.run(examples[-1], compiled=True)
    return {"insert": insert, "name": name, "fails": bool(failure and failure.code != SLOW)}


def _unused(name: str, taken: set[str]) -> str:
    """With nothing in it that would start a comment or a citation."""
    printable = "".join(char if char.isprintable() else " " for char in name)
    plain = tidy_spaces(re.sub("[#>]", " ", printable)[:_LONGEST_NAME]) or "a position"
    names = (plain if number == 1 else f"{plain} ({number})" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)

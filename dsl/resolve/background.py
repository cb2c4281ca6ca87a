"""What a rulebook's heading says of the game itself: its names, its home, how well it is known."""

import re
import unicodedata

from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.model import Background
from fishbook.dsl.syntax import Document, StatementKind, tidy_spaces

KINDS: tuple[StatementKind, ...] = ("also called", "in the family of", "played in", "attested")
_DEGREE = re.compile(r"(well|partly|thinly)\b,? *(.*)", re.IGNORECASE)
_UNACCENTED = str.maketrans("ıøłđ", "iold")


def read_background(document: Document, faults: Faults) -> Background:
    said = {}
    for kind in KINDS:
        lines = document.of_kind(kind)
        for line in lines[1:]:
            note = lines[0].whole.note("it is first given here")
            faults.add("said-twice", line.whole, [note], what=f'"{kind}"')
        said[kind] = tidy_spaces(lines[0].text) if lines else ""
    degree = _DEGREE.fullmatch(said["attested"])
    return Background(
        other_names=_listed(said["also called"]),
        family=said["in the family of"],
        countries=_listed(said["played in"]),
        attested=degree[1].lower() if degree else "",
        evidence=degree[2] if degree else "",
    )


def _listed(text: str) -> tuple[str, ...]:
    """Only the last "and" or "or" parts two names, so that a name may have one of its own."""
    items = re.sub(r"(.*?)(?:,? (?:and|or) )(?!.*(?:,| and | or ))", r"\1, ", text, count=1)
    return tuple(filter(None, map(str.strip, items.split(","))))


def folded(name: str) -> str:
    """A name as it is looked for: its letters and digits, whatever their case and accents."""
    letters = unicodedata.normalize("NFKD", name.casefold().strip().removeprefix("the "))
    return "".join(filter(str.isalnum, letters)).translate(_UNACCENTED)

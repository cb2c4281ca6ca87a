"""A text in the standard form."""

from fishbook.dsl.tools.formatting import format_text
from jobs._drafts import FILE


def run(text: str) -> str:
    return format_text(text, FILE)

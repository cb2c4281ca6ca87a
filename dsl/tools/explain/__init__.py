"""A rulebook as a page for players."""

from fishbook.dsl.tools.explain.account import explain
from fishbook.dsl.tools.explain.cards import describe_values
from fishbook.dsl.tools.explain.differences import contrast
from fishbook.dsl.tools.explain.glosses import gloss
from fishbook.dsl.tools.explain.page import Page, as_markdown, as_text, escaped, sentence

__all__ = [
    "Page",
    "as_markdown",
    "as_text",
    "contrast",
    "describe_values",
    "escaped",
    "explain",
    "gloss",
    "sentence",
]

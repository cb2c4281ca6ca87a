"""A rulebook as a page for players."""

from fishbook.dsl.tools.explain.abridging import for_players
from fishbook.dsl.tools.explain.account import account_of, explain
from fishbook.dsl.tools.explain.cards import describe_values
from fishbook.dsl.tools.explain.differences import contrast
from fishbook.dsl.tools.explain.page import Page, as_markdown, as_text, escaped, sentence
from fishbook.dsl.tools.explain.sayings import said_back

__all__ = [
    "Page",
    "account_of",
    "as_markdown",
    "as_text",
    "contrast",
    "describe_values",
    "escaped",
    "explain",
    "for_players",
    "said_back",
    "sentence",
]

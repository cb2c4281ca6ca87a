"""The text in the editor, as a checked rulebook."""

from functools import lru_cache

from fishbook.dsl.check import Checked

FILE = "/drafts/draft.rules"
"""Where the text is taken to be. No such file exists, so it can extend only bundled games."""


@lru_cache(maxsize=4)
def checked(text: str) -> Checked:
    """Kept, since several jobs ask about one text. `rulebook()` gives the game."""
    return Checked(FILE, text)

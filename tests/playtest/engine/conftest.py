import pytest

from fishbook.dsl.load import load_rulebook
from fishbook.playtest.engine import Game


@pytest.fixture
def native(c_compiler):
    """A game to be played in C, from a bundled name or a rulebook's text."""

    def native(rules, readings=None):
        name, text = ("mine.rules", rules) if "\n" in rules else (rules, None)
        return Game(load_rulebook(name, readings, text=text), native=True)

    return native

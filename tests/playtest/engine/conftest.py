import os

import pytest

from fishbook.compiler.targets.c import BuildError, compiler
from fishbook.dsl.load import load_rulebook
from fishbook.playtest.engine import Game


@pytest.fixture(scope="session")
def cache_home(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def c_compiler(cache_home, monkeypatch):
    """Builds quickly, with every index checked, and away from the user's cache."""
    try:
        compiler()
    except BuildError:
        pytest.skip("there is no C compiler")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache_home))
    monkeypatch.setenv("CFLAGS", f"-O0 -DCHECK_INDEXES {os.environ.get('CFLAGS', '')}")


@pytest.fixture
def native(c_compiler):
    """A game to be played in C, from a bundled name or a rulebook's text."""

    def native(rules, readings=None):
        name, text = ("mine.rules", rules) if "\n" in rules else (rules, None)
        return Game(load_rulebook(name, readings, text=text), native=True)

    return native

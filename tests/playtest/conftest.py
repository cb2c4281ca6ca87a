import json
import sys
from functools import cache
from textwrap import dedent

import pytest
from click.testing import CliRunner

from fishbook._cli import main
from fishbook.dsl.load import load_rulebook
from fishbook.playtest.engine import Game


@pytest.fixture(scope="session")
def game():
    return cache(lambda name: Game(load_rulebook(name)))


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a rulebook or a bot into an empty current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def write(name, text):
        (tmp_path / name).write_text(dedent(text), encoding="utf-8")
        return name

    yield write
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


@pytest.fixture
def run():
    def run(line, *more):
        return CliRunner().invoke(main, [*line.split(), *more], catch_exceptions=False)

    return run


@pytest.fixture
def figures(run):
    """A command's JSON, without the one key that differs from run to run."""

    def figures(line):
        result = run(f"{line} --json")
        assert result.exit_code == 0, result.output
        report = json.loads(result.stdout)
        assert report.pop("seconds") > 0
        return report

    return figures

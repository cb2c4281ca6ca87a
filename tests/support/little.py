"""A small game for the harness's tests, and ways to run commands on it."""

from click.testing import CliRunner

from fishbook._cli import main
from fishbook.dsl.load import load_rulebook
from fishbook.harness.verify import GameUnderTest

RULES = """\
game Little
players 2 or 3
the pack has no Sevens, Eights, Nines, Tens or courts
deal 2 each and 4 to the table
summing: a card takes one group that totals its value
bonus: when a card makes a sweep, score 5
cards: score 3 for most cards
aces: score 1 for each Ace
game is 11
"""


def little(more="", without="", instead=""):
    """The game with more lines, or with some words changed."""
    assert without in RULES
    text = RULES.replace(without, instead) if without else RULES
    return GameUnderTest(load_rulebook("little.rules", text=text + more + "\n"))


def save(folder, more="", name="little.rules"):
    path = folder / name
    path.write_text(RULES + more, encoding="utf-8")
    return path


def fishbook(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def pasted(fault):
    """The example that ends a fault's hint."""
    return fault.hint[fault.hint.index("\nexample ") :] + "\n"

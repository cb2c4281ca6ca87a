"""Trying a rulebook's text on a position that was worked out from its English."""

from fishbook.dsl.load import check_rulebook, load_rulebook
from fishbook.harness.verify import Interpreted, run_example

SWEEP = "hands {0} 2D / 4D|table {1}|play {0} takes {1}|scores are {2}, 0".format
"""This card takes that table, for so many points."""


def variant(game, rules):
    return f"game Mine extends {game}\n{rules}\n"


def check(text):
    return check_rulebook("mine.rules", text=text)


def holds(text, example):
    """`example` has its lines parted by `|`."""
    steps = example.replace("|", "\n  ")
    rulebook = load_rulebook("mine.rules", text=f"{text}\nexample it\n  {steps}\n")
    return run_example(Interpreted(rulebook), rulebook.examples[0]) is None

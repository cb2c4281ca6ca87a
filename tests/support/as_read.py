"""Trying a rulebook's text on a position that was worked out from its English."""

from fishbook.dsl.load import check_rulebook, load_rulebook
from fishbook.harness.verify import Interpreted, run_example


def check(text):
    return check_rulebook("mine.rules", text=text)


def holds(text, example):
    """`example` has its lines parted by `|`."""
    steps = example.replace("|", "\n  ")
    rulebook = load_rulebook("mine.rules", text=f"{text}\nexample it\n  {steps}\n")
    return run_example(Interpreted(rulebook), rulebook.examples[0]) is None

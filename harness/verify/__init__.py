"""Running worked examples and cases against a game's module."""

from fishbook.harness.verify.cases import run_case
from fishbook.harness.verify.examples import cards_in, run_example, shortfall, whole_piles
from fishbook.harness.verify.shelf import GameUnderTest, Interpreted, Shelf, with_source

__all__ = [
    "GameUnderTest",
    "Interpreted",
    "Shelf",
    "cards_in",
    "run_case",
    "run_example",
    "shortfall",
    "whole_piles",
    "with_source",
]

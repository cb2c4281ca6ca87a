"""Running worked examples and cases against a game's module."""

from fishbook.harness.verify.examples import (
    cards_in,
    match_winners,
    piles_by_side,
    run_case,
    run_example,
)
from fishbook.harness.verify.shelf import GameUnderTest, Interpreted, Shelf, with_source

__all__ = [
    "GameUnderTest",
    "Interpreted",
    "Shelf",
    "cards_in",
    "match_winners",
    "piles_by_side",
    "run_case",
    "run_example",
    "with_source",
]

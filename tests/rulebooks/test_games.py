"""Every bundled game: its examples, and random play at every player count and reading."""

from itertools import product

import pytest

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.harness.verdict import Verdict, check_play
from fishbook.harness.verify import Interpreted, Shelf, run_example, with_source

LAWLESS = {("chinese-ten", "alike", "literal")}
"""Readings that are kept to show what goes wrong with them."""


pytestmark = [pytest.mark.slow, pytest.mark.parametrize("name", bundled_names())]


def every_reading(rulebook):
    for choices in product(*rulebook.readings.values()):
        readings = dict(zip(rulebook.readings, choices, strict=True))
        if rulebook.reworded and readings["revision"] != str(rulebook.revision):
            known = load_rulebook(rulebook.name, {"revision": "1"}).readings
            if any(rulebook.chosen[name] != readings[name] for name in readings.keys() - known):
                continue
        yield readings


def try_examples(name, player):
    shelf = Shelf()
    examples = shelf.game(name).rulebook.examples
    failures = [run_example(player(shelf.game(name, each.readings)), each) for each in examples]
    assert examples
    if any(failures):
        pytest.fail("\n\n".join(str(with_source(it)) for it in failures if it), pytrace=False)


def test_the_examples_hold_in_the_reference(name):
    try_examples(name, lambda game: Interpreted(game.rulebook))


@pytest.mark.sampled
def test_the_examples_hold_in_the_module(name):
    try_examples(name, lambda game: game)


@pytest.mark.sampled
def test_the_module_keeps_the_laws_and_agrees_with_the_reference(name, exhaustive):
    """Under the defaults; with --exhaustive, under every mixture of readings."""
    for readings in every_reading(load_rulebook(name)) if exhaustive else [{}]:
        game, verdict = Shelf().game(name, readings), Verdict(name)
        check_play(game, verdict, seed=1, effort=0.25 if exhaustive else 0.05)
        lawless = any((name, *reading) in LAWLESS for reading in readings.items())
        faults = [fault for fault in verdict.faults if not (lawless and fault.code == "broken-law")]
        if faults:
            pytest.fail("\n\n".join(map(str, [readings, *faults])), pytrace=False)
        assert verdict.matches == len(game.rulebook.players)
        assert verdict.deals >= len(game.rulebook.players)
        assert verdict.moves > 0

"""Every bundled game: its examples, and random play at every player count and reading."""

from itertools import product

import pytest

from fishbook.dsl.load import bundled_names
from fishbook.harness.verdict import Verdict, check_play
from fishbook.harness.verify import Interpreted, Shelf, run_example, with_source

SHELF = Shelf()
RULEBOOKS = [SHELF.game(name).rulebook for name in bundled_names()]
LAWLESS = {("chinese-ten", "alike", "literal")}
"""Readings that are kept to show what goes wrong with them."""


def every_reading(rulebook):
    for choices in product(*rulebook.readings.values()):
        readings = dict(zip(rulebook.readings, choices, strict=True))
        if rulebook.reworded and readings["revision"] != str(rulebook.revision):
            known = SHELF.game(rulebook.name, {"revision": "1"}).rulebook.readings
            if any(rulebook.chosen[name] != readings[name] for name in readings.keys() - known):
                continue
        label = ",".join(f"{name}={choice}" for name, choice in readings.items())
        yield pytest.param(rulebook.name, readings, id=f"{rulebook.name}:{label}".rstrip(":"))


@pytest.mark.parametrize(
    ("name", "example"),
    [
        pytest.param(rulebook.name, example, id=f"{rulebook.name}: {example.name}")
        for rulebook in RULEBOOKS
        for example in rulebook.examples
    ],
)
def test_example(name, example):
    game = SHELF.game(name, example.readings)
    if failure := run_example(game, example) or run_example(Interpreted(game.rulebook), example):
        pytest.fail(str(with_source(failure)), pytrace=False)


@pytest.mark.parametrize(
    ("name", "readings"), [each for rulebook in RULEBOOKS for each in every_reading(rulebook)]
)
def test_the_module_keeps_the_laws_and_agrees_with_the_reference(name, readings):
    game, verdict = SHELF.game(name, readings), Verdict(name)
    check_play(game, verdict, seed=1, effort=0.25)
    lawless = any((name, *reading) in LAWLESS for reading in readings.items())
    faults = [fault for fault in verdict.faults if not (lawless and fault.code == "broken-law")]
    if faults:
        pytest.fail("\n\n".join(map(str, faults)), pytrace=False)
    assert verdict.matches == len(game.rulebook.players)
    assert verdict.deals >= len(game.rulebook.players)
    assert verdict.moves > 0

"""What every bundled rulebook owes its reader, and that docs/games.md describes them truly."""

import re
from pathlib import Path

import pytest

from fishbook.dsl.load import bundled_names, load_rulebook

PAGE = (Path(__file__).parents[2] / "docs" / "games.md").read_text(encoding="utf-8")
ROWS = dict(re.findall(r"^\| `([a-z-]+)` \|(.*)$", PAGE, flags=re.M))
each_game = pytest.mark.parametrize("name", bundled_names())


def own_rules(name):
    """The rules written in the game's own file, under any of its readings."""
    default = load_rulebook(name)
    others = [
        load_rulebook(name, {reading: choice})
        for reading, choices in default.readings.items()
        for choice in choices[1:]
    ]
    return {rule for each in (default, *others) for rule in each.origins if rule.game == name}


@each_game
def test_every_rule_cites_its_source_or_says_why_it_is_inferred(name):
    rules = own_rules(name)
    assert rules
    assert [rule.text for rule in rules if not rule.citation or rule.inferred == ""] == []


def test_the_page_lists_every_game():
    assert sorted(ROWS) == sorted(bundled_names())


@each_game
def test_the_page_gives_a_games_parent_players_and_own_readings(name):
    rulebook = load_rulebook(name)
    parent = next((name for name, _ in rulebook.ancestors if name in bundled_names()), "")
    inherited = load_rulebook(parent).readings if parent else {}
    players, extends, _, readings = (cell.strip() for cell in ROWS[name].split(" |")[:4])
    first, *_, last = re.findall(r"\d+", players) * 2
    counts = range(int(first), int(last) + 1) if "-" in players else {int(first), int(last)}
    assert sorted(counts) == list(rulebook.players)
    assert extends == parent
    assert re.findall(r"`(.+?)`", readings) == [
        reading + "=" + r"\|".join(choices)
        for reading, choices in rulebook.advertised.items()
        if not set(choices) & set(inherited.get(reading, ()))
    ]

"""The recipes stay short, clean and playable. test_docs.py verifies them."""

import random
from collections import Counter

import pytest
from recipes import RECIPES

import fishbook
from fishbook.dsl.load import check_rulebook

DEALS = 6
each_recipe = pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)


def cards_in(position):
    places = [position.get(key) or "" for key in ("table", "stock", "aside", "turned")]
    places += [*position["hands"], *position["piles"]]
    places += [build["cards"] for build in position.get("builds", ())]
    for place in position.get("places", {}).values():
        places += [place] if isinstance(place, str) else place
    return Counter(" ".join(places).split())


def test_the_pages_have_all_their_recipes():
    assert len(RECIPES) >= 32


@each_recipe
def test_a_recipe_is_a_few_lines_and_an_example(recipe):
    rules, example, _ = recipe.partition("\nexample ")
    lines = rules.strip().splitlines()
    assert len(lines) <= (10 if " extends " in lines[0] else 25)
    assert max(map(len, lines)) <= 100
    assert example


@each_recipe
def test_a_recipe_draws_no_warning(recipe):
    assert check_rulebook("recipe.rules", text=recipe) == ()


@pytest.mark.slow
@pytest.mark.sampled(one_in=4)
@each_recipe
def test_a_recipe_survives_random_play(recipe, tmp_path):
    path = tmp_path / "recipe.rules"
    path.write_text(recipe, encoding="utf-8")
    game = fishbook.load(path)
    for players in game.PLAYERS:
        for seed in range(DEALS):
            chance = random.Random(seed)
            deal = game.Deal(players, seed=seed)
            pack = cards_in(deal.position())
            assert pack == Counter(game.PACKS[players])
            while not deal.over:
                deal.play(chance.choice(deal.legal_moves()))
                position = deal.position()
                assert cards_in(position) == pack
                assert game.Deal.from_position(position).position() == position


@pytest.mark.slow
def test_the_handicap_follows_the_child_round_the_table(tmp_path):
    path = tmp_path / "junior.rules"
    path.write_text(RECIPES["Junior Scopa"], encoding="utf-8")
    match = fishbook.load(path).Match(seed=1)
    assert match.deal.position()["variables"]["child"] == 0
    while not match.deal.over:
        match.deal.play(match.deal.legal_moves()[0])
    match.next_deal()
    assert match.deal.position()["variables"]["child"] == 1

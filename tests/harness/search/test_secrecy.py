"""Changing only what a seat cannot see changes nothing that it is told."""

from random import Random
from types import SimpleNamespace

import pytest
from little import little
from made_up import MADE_UP

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.harness.search import Leak, probe_secrecy
from fishbook.harness.verdict import Verdict, check_play
from fishbook.harness.verify import GameUnderTest


def probed(game, deals=1):
    rng = Random(0)
    each = [probe_secrecy(game, n, rng) for n in game.rulebook.players for _ in range(deals)]
    return sum(found.pairs for found in each), sum(found.given_away for found in each)


@pytest.mark.slow
@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.sampled
def test_a_bundled_game_keeps_its_secrets(name, exhaustive):
    pairs, given_away = probed(GameUnderTest(load_rulebook(name)), deals=4 if exhaustive else 1)
    assert pairs > 0
    assert given_away == 0


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", MADE_UP)
def test_every_part_keeps_its_secrets(name):
    assert probed(GameUnderTest(load_rulebook(MADE_UP[name])), deals=10)[0] > 20


@pytest.mark.slow
def test_rules_that_go_by_an_unseen_card_are_not_the_modules_fault():
    game = little("a card may not capture if the next player's hand holds a red card")
    assert probed(game, deals=10)[1] > 0


def spoilt(**methods):
    """The made-up game of secrets, with some methods of its deals replaced."""
    game = GameUnderTest(load_rulebook(MADE_UP["secrets"]))
    sound = game.module.Deal
    bound = {
        name: lambda deal, *given, method=method: method(super(leaky, deal), *given)
        for name, method in methods.items()
    }
    leaky = type("Deal", (sound,), {"__slots__": (), **bound})
    game.module = SimpleNamespace(**vars(game.module) | {"Deal": leaky})
    return game


def showing(key):
    return {"view": lambda deal, seat: deal.view(seat) | {key: deal.position().get(key)}}


def blurting(deal, move):
    try:
        deal.play(move)
    except ValueError as error:
        raise type(error)(f"{error}; the widow is {deal.position()['places']['widow']}") from None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("methods", "about"),
    [
        *[
            pytest.param(showing(key), "its view", id=key)
            for key in ("stock", "places", "counters", "variables", "calls", "answers", "hidden")
        ],
        ({"visible_moves": lambda deal: list(map(str, deal.legal_moves()))}, "its visible moves"),
        ({"_told": lambda deal, move, seat: str(move)}, "another seat's move"),
        ({"play": blurting}, "is refused"),
    ],
)
def test_a_planted_leak_is_found(methods, about):
    with pytest.raises(Leak) as raised:
        probed(spoilt(**methods), deals=20)
    assert about in raised.value.about


@pytest.mark.slow
def test_verify_reports_a_leak_with_both_positions():
    verdict = Verdict("secrets")
    check_play(spoilt(play=blurting), verdict, effort=0.02)
    (fault,) = verdict.faults
    assert fault.code == "leak" and fault.hint.count('{"hands": ') == 2

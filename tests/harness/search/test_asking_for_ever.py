"""Rules that never stop asking or repeating get the usual error, from both programs."""

from random import Random

import pytest
from endless import ENDLESS
from little import little

from fishbook.harness.reference import RulesError
from fishbook.harness.search import chance, hunt


def play_out(deal):
    rng = Random(0)
    while not deal.over:
        deal.play(rng.choice(deal.legal_moves()))


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", ENDLESS)
def test_both_programs_give_up(name):
    rules, words = ENDLESS[name]
    game = little(rules)
    deck = chance.deck(Random(0), game.rulebook, 2)
    with pytest.raises(game.module.RulesError, match=words) as raised:
        play_out(game.module.Deal(2, deck=deck))
    assert len(raised.value.position["hands"]) == 2
    with pytest.raises(RulesError):
        play_out(game.reference.deal(2, deck))


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", ENDLESS)
def test_verify_names_the_rule(name):
    game = little(ENDLESS[name][0])
    (fault,) = [fault for hunted in hunt(game, Random(0), 1) for fault in hunted.faults]
    nagging = next(origin for origin in game.rulebook.origins if origin.name == "nagging")
    assert (fault.code, fault.span) == ("cannot-go-on", nagging.span)

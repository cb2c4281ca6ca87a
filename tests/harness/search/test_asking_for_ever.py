"""Rules that never stop asking or repeating get the usual error, from both programs."""

from random import Random

import pytest
from little import little

from fishbook.harness.reference import RulesError
from fishbook.harness.search import chance, hunt

CALLS = "again is a call\nmore is a call\n"
ASK = "when a card is played, ask the player to call again\n"
ENDLESS = "the deal has not ended after 10,000 turns"
RULES = {
    "a forced answer": (
        ASK + "nagging: when the player calls again, ask the next player to call again",
        ENDLESS,
    ),
    "a choice": (
        ASK + "nagging: when the player calls again or more, ask the player to call again or more",
        ENDLESS,
    ),
    "answers at once": (
        ASK + "nagging: when the player calls again or more,\n"
        "  if the player is the leader, ask each player to call again or more at once",
        ENDLESS,
    ),
    "more and more questions": (
        ASK + "nagging: when the player calls again, ask each player to call again",
        "32",
    ),
    "a turn for an empty hand": (
        "nagging: the player may call again instead of playing a card, even with an empty hand",
        ENDLESS,
    ),
    "while": ("nagging: when a card is played, while the round is at least 1, score 1", "10,000"),
}


def play_out(deal):
    rng = Random(0)
    while not deal.over:
        deal.play(rng.choice(deal.legal_moves()))


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_both_programs_give_up(name):
    rules, words = RULES[name]
    game = little(CALLS + rules)
    deck = chance.deck(Random(0), game.rulebook, 2)
    with pytest.raises(game.module.RulesError, match=words) as raised:
        play_out(game.module.Deal(2, deck=deck))
    assert len(raised.value.position["hands"]) == 2
    with pytest.raises(RulesError):
        play_out(game.reference.deal(2, deck))


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_verify_names_the_rule(name):
    game = little(CALLS + RULES[name][0])
    (fault,) = [fault for hunted in hunt(game, Random(0), 1) for fault in hunted.faults]
    nagging = next(origin for origin in game.rulebook.origins if origin.name == "nagging")
    assert (fault.code, fault.span) == ("cannot-go-on", nagging.span)

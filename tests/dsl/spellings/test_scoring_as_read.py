"""Points and set-up in a player's words, each with a position worked out from those words."""

import pytest
from as_read import check, holds, variant

pytestmark = pytest.mark.slow

OVER = "hands - / -|piles "
TAKEN = [
    ("scopa", "x: each King scores 2 penalty points", OVER + "KC KH / 2C|x scores -4, 0"),
    ("scopa", "x: lose 2 penalty points for each King", OVER + "KC / 2C|x scores -2, 0"),
    ("scopa", "x: each King costs 2 penalty points|the lowest score wins",
     OVER + "KC / 2C|x scores 2, 0"),
    ("scopa", "when you trail a King, you get a penalty point",
     "hands KC 2C / 5H 6H|play KC|scores are -1, 0"),
    ("scopa", "x: lose 2 for most spades, 1 each if tied", OVER + "KS / 2S|x scores -1, -1"),
    ("scopa", "whoever captures fewer than 3 cards wins immediately",
     "hands 7C 2C / 5H 6H|table 7H KS|play 7C takes 7H|the deal is not over"),
    ("scopa", "whoever captures no diamonds wins immediately", OVER + "KC / 7D 2D|winners are 0"),
    ("scopa", "x: the winner of the deal scores 2|score 5 for each King",
     OVER + "KC / 7D 2D|x scores 2, 0"),
    ("scopa", "x: whoever scores nothing loses 2|score 5 for each King",
     OVER + "KC / 7D 2D|x scores 0, 0"),
    ("scopa", "game is 4 deals|scores are doubled in the last round",
     OVER + "7D / -|deal number 4|scores are 6, 0"),
    ("scopa", "game is 4 deals|scores are doubled in the last round",
     OVER + "7D / -|deal number 3|scores are 3, 0"),
    ("scopa", "x: lose 5 for each King|your total score can't go below 0",
     OVER + "KC / 2C|match scores 2, 0|scores are -2, 0"),
    ("scopa", "x: lose 5 for each King|a score cannot go below 0",
     OVER + "KC / 2C|match scores 2, 0|scores are 0, 0"),
    ("scopa", "x: the dealer scores 1 for each King",
     "hands - / - / - / -|piles KC / KH / - / -|x scores 0, 1"),
    ("scopa", "play with 4 players", "hands - / - / - / -|piles - / - / 7D / -|scores are 3, 0"),
    ("scopa", "play with 4 players, no partnerships",
     "hands - / - / - / -|piles - / - / 7D / -|scores are 0, 0, 3, 0"),
    ("scopa", "play with a 36-card pack", "hands 8C / TH|table 8H|8C takes 8H is legal"),
    ("cassino", "Aces can also count 14",
     "hands AC 3C / 5H|table 6D 8D AH 2H|AC takes 6D 8D is legal|3C takes AH 2H is legal"),
    ("cassino", "♠2 counts 15|Aces also count 14",
     "hands AC / 5H|table 6D 8D|AC takes 6D 8D is legal"),
    ("scopa", "Kings can also count 1",
     "hands KC / 5H|table 6D 4D|KC takes 6D 4D is legal"),
    ("cassino", "Jacks, Queens and Kings count 11, 12 and 13 respectively",
     "hands QC / 5H|table 5D 6D 7D|QC takes 5D 7D is legal|QC takes 5D 6D is illegal"),
    ("scopa", "x: a team that wins both cards and coins gets an extra point",
     OVER + "2D 3C / KC|x scores 1, 0"),
    ("scopa", "x: whoever makes the last capture scores 1",
     "hands - / - / - / -|piles - / - / KC / -|last taker 2|x scores 1, 0"),
    ("scopa", "if the match is tied, the team with the settebello wins",
     OVER + "7D / 2D 3C|match scores 11, 11|winners are 0"),
    ("scopa", "x: score 1 for most Kings, ties go to the dealer", OVER + "KC / KH|x scores 0, 1"),
    ("scopa", "x: score 1 for most Kings, ties go to the dealer",
     OVER + "KC / 2H 3H|x scores 1, 0"),
    ("scopa", "only the winner scores", OVER + "7D / 2D 3D|scores are 0, 2"),
    ("scopa", "a player who is 8 points ahead wins the match",
     OVER + "KC / 2C|match scores 8, 0|winners are 0"),
    ("zing", "the dealer loses 1 point for each card left on the table",
     "hands - / -|table 3C 4C|scores are 0, -2"),
]  # fmt: skip

# The first fix is the player's likeliest meaning.
OFFERED = [
    ("anyone who hasn't made a sweep by the end loses 1 point", OVER + "KC / 2C|scores are -1, -1"),
    ("x: all the Sevens score 5", OVER + "7C 7H / 2C|x scores 0, 0"),
    ("x: the King and Queen of hearts score 5", OVER + "KH QH / 2C|x scores 5, 0"),
    ("lose 1 for each King and 2 for each Queen", OVER + "KC QC / 2C 3C|scores are -3, 0"),
    ("lose 1 for each King, and 2 points to whoever has the most hearts",
     OVER + "KC 2H / 2C 3C|scores are 1, 0"),
    ("score 1 for each King, or 10 for all four",
     OVER + "KC KD KH KS / 2C 2D 2H 2S|scores are 10, 1"),
    ("x: lose 5 for each King|your score cannot go below 0",
     OVER + "KC / 2C|match scores 9, 0|scores are -5, 0"),
    ("win the game as soon as you reach 15",
     "hands 7C 2C / 5H 6H|table 7H|match scores 14, 0|play 7C takes 7H|winners are 0"),
    ("the game ends when someone leads by 5",
     OVER + "KC / 2C|match scores 20, 18|the match is not over"),
    ("best of three deals", OVER + "7D / 2D 3D|scores are 0, 1"),
    ("the winner scores the difference", OVER + "7D / 2D 3D|scores are 0, 1"),
    ("if you win all four points, score 2", OVER + "7C 7D 7H 7S / KC|scores are 6, 0"),
    ("if you trail when you could have captured, lose 2",
     "hands 5C 2C / 6H 7H|table 5H|play 2C|scores are -2, 0"),
    ("remove a King", "hands KH / 5H|table KS|KH takes KS is legal"),
    ("Jacks and Queens score 1 and 2 respectively", OVER + "JC 2C / QC 3C|scores are 1, 2"),
]  # fmt: skip


def text_of(game, rules):
    return variant(game, rules).replace("|", "\n")


@pytest.mark.parametrize(("game", "rules", "example"), TAKEN, ids=[case[1] for case in TAKEN])
def test_a_rule_means_what_a_player_reads(game, rules, example):
    assert holds(text_of(game, rules), example)


@pytest.mark.parametrize(("rules", "example"), OFFERED, ids=[case[0] for case in OFFERED])
def test_a_doubtful_rule_is_offered_the_players_meaning_first(rules, example):
    text = text_of("scopa", rules)
    (refusal,) = [each for each in check(text) if each.severity == "error"]
    assert holds(refusal.fixes[0].applied(text), example)


def test_instead_is_not_passed_over_in_a_rule_that_replaces_nothing():
    found = check(text_of("scopa", "score 2 for most hearts instead"))
    assert [each.severity for each in found] == ["error"]

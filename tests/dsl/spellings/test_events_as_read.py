"""Events in a player's words, each with a position worked out from those words."""

import pytest
from as_read import check, holds, variant

from fishbook.dsl.diagnostics.messages import DOUBTS

pytestmark = pytest.mark.slow

TWO = "hands {} / 5H 6H|"
FOUR = "hands {} / 5H / 6H / 4H|"
KING_OR_NOT = "when you capture a King, if the stock is empty, score 2, otherwise score 1"
TAKEN = [
    ("if you capture with the last card in your hand, score 1",
     TWO, "KC", "table KD 3S|play KC takes KD|scores are 1, 0"),
    ("when you capture cards of two different suits, score 1",
     TWO, "7C 2C", "table 3D 4D KS|play 7C takes 3D 4D|scores are 0, 0"),
    ("when you trail a Seven, give your opponent 1 of your points",
     TWO, "7C 2C", "play 7C|scores are -1, 1"),
    ("if you leave only one card on the table, you lose 1",
     TWO, "KC 2C", "table KD 3S|play KC takes KD|scores are -1, 0"),
    ("when you capture the settebello, score 1",
     TWO, "7C 2C", "table 7D 3S|play 7C takes 7D|scores are 1, 0"),
    ("when a King is captured, it goes to the dealer",
     TWO, "KC 2C", "table KD 3S|play KC takes KD|piles are KC / KD"),
    (KING_OR_NOT, TWO, "7C 2C", "table 7D 3S|stock AS|play 7C takes 7D|scores are 0, 0"),
    (KING_OR_NOT, TWO, "KC 2C", "table KD 3S|stock AS|play KC takes KD|scores are 1, 0"),
    ("when a card trails, if the dealer holds a Six, they lose 2 points",
     TWO, "KC 2C", "play KC|scores are 0, -2"),
    ("when you capture, score 1, otherwise lose 1",
     TWO, "KC 2C", "table 3S|play 2C|scores are -1, 0"),
    ("when you capture, if you have not captured yet, score 1",
     TWO, "KC 2C", "table KD 3S|play KC takes KD|scores are 1, 0"),
    ("when you capture a King, if you have already captured a King, score 1",
     TWO, "KC 2C", "table KD 3S|play KC takes KD|scores are 0, 0"),
    ("when you capture on your first turn, score 1",
     TWO, "KC 2C 4C", "table KD 3S|round 1|play KC takes KD|scores are 1, 0"),
    ("when you trail, if the table was empty, lose 1",
     TWO, "KC 2C", "table -|play KC|scores are -1, 0"),
    ("if you don't capture, lose 1 point",
     TWO, "KC 2C", "table 3S|piles 7C 7D / -|play 2C|scores are -1, 0"),
    ("when your opponent trails, you lose 1 point", FOUR, "KC", "play KC|scores are 0, -1"),
    ("when you trail, your opponents lose 1 point", FOUR, "KC", "play KC|scores are 0, -1"),
    ("when you trail, each opponent loses 1 point", FOUR, "KC", "play KC|scores are 0, -2"),
    ("at the start, if you are the dealer, score 1", "{}", "players 4|deck AC", "scores are 0, 1"),
    ("when you trail, swap hands with the next player",
     TWO, "KC 2C", "aside 7D|play KC|hands are 5H 6H / 2C|aside is 7D"),
    ("at the start, if a player holds two Aces, deal 1 to the table",
     "{}", "deck AC AD 2C AH AS 3C 4C 5C 6C 7C JC QC", "table is 4C 5C 6C 7C JC"),
    ("the player with the highest card plays first",
     "{}", "deck AC 2C 3C 4C 5C KC", "turn is 1"),
    ("when you capture two cards, score 1",
     TWO, "6C 2C", "table AD 2D 3D KS|play 6C takes AD 2D 3D|scores are 1, 0"),
    ("a capture of two cards scores 1",
     TWO, "6C 2C", "table AD 2D 3D KS|play 6C takes AD 2D 3D|scores are 1, 0"),
    ("when you capture exactly two cards, score 1",
     TWO, "6C 2C", "table AD 2D 3D KS|play 6C takes AD 2D 3D|scores are 0, 0"),
]  # fmt: skip

# The code of the warning or error, whose first fix is what the player meant.
FIXED = [
    ("which-card", "when you capture a Two, score its value",
     "5C 2C", "table 2D 3D KS|play 5C takes 2D 3D|scores are 2, 0"),
    ("which-card", "when you capture a King, if it is red, score 2",
     "KC 2C", "table KD 3S|play KC takes KD|scores are 2, 0"),
    ("if-then", "when a card trails, score 1 if it is red, then play again",
     "KC 2C", "play KC|turn is 1"),
    ("if-then", "when a card trails, score 3, then score 1 if it is red, then play again",
     "KC 2C", "play KC|scores are 3, 0|turn is 1"),
    ("which-card", "when you trail, if the top card of the stock is a King, take it",
     "2C 3C", "stock KD AS|play 2C|piles are KD / -"),
    ("otherwise-any",
     "when a card trails, if it is red, if it is a King, score 2, otherwise score 1",
     "KC 2C", "play KC|scores are 0, 0"),
    ("could-have", "when you trail, if you could capture, lose 1 point",
     "KC 2C", "table 2D|play KC|scores are -1, 0"),
    ("already-moved", "when you sweep, if the table holds at least 2 cards, also score 5",
     "5C 2C", "table 2D 3D|play 5C takes 2D 3D|scores are 6, 0"),
    ("already-moved", "when you capture, if your pile is empty, score 1",
     "KC 2C", "table KD 3S|play KC takes KD|scores are 1, 0"),
    ("score-so-far", "when you trail a King, double your score",
     "KC", "piles 2C / -|play KC|play 5H|play 6H|scores are 2, 0"),
    ("doubtful-wording", "when you trail a King, you score nothing",
     "KC", "piles 2C / -|play KC|play 5H|play 6H|scores are 0, 0"),
    ("late-stock", "when a card trails, draw 1\nwhen the stock runs out, score 1 for the dealer",
     "KC 2C", "stock AS|play KC|play 5H|scores are 0, 1"),
    ("doubtful-wording", "whoever sweeps plays first",
     "KC 2C", "table KD|play KC takes KD|turn is 1"),
    ("doubtful-wording", "three sweeps score 5 points",
     "3C 2C", "table 3D|play 3C takes 3D|scores are 1, 0"),
    ("doubtful-wording", "two captures score 1",
     "KC", "piles 2C / -|play KC|play 5H|play 6H|scores are 1, 0"),
]  # fmt: skip


def text_of(rule):
    return variant("Scopa", rule)


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(("rule", "seats", "hand", "steps"), TAKEN, ids=[it[0] for it in TAKEN])
def test_an_event_with_one_meaning_has_it(rule, seats, hand, steps):
    assert holds(text_of(rule), f"{seats.format(hand).rstrip('|')}|{steps}")


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(("code", "rule", "hand", "steps"), FIXED, ids=[it[1] for it in FIXED])
def test_a_doubtful_event_is_offered_the_players_meaning(code, rule, hand, steps):
    text = text_of(rule)
    (found,) = [each for each in check(text) if each.code == code]
    assert holds(found.fixes[0].applied(text), TWO.format(hand) + steps)
    assert found.fixes[-1].keeps_meaning == (code in DOUBTS and code != "already-moved")
    for fix in found.fixes:
        assert code not in [each.code for each in check(fix.applied(text))]


def test_cards_counted_at_the_start_are_offered_from_the_hand():
    text = text_of("at the start, lose 1 point for each King")
    (found,) = check(text)
    assert holds(found.fixes[0].applied(text), "deck KC KD 2C KH 3C 4C|scores are -2, -1")


def test_a_hand_is_empty_at_the_end():
    (found,) = check(text_of("at the end, lose 1 point for each card in your hand"))
    assert found.code == "hand-when-scoring"


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(
    "rule",
    [
        "when a card captures, if the cards taken hold a King, if it is the last card, score 1",
        "when a card captures, if it is a Five and the cards taken hold a Two, score its value",
        "when a card trails, play again, then score 1 if it is red",
        "when a card trails, multiply the score by 2",
        KING_OR_NOT,
    ],
)
def test_a_plain_event_draws_no_warning(rule):
    assert not check(text_of(rule))

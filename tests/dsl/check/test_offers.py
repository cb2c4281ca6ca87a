"""A refusal offers whole rules that compile, or else working rules that are like it."""

import random

import pytest

from fishbook.dsl.english import is_english
from fishbook.dsl.load import check_rulebook
from fishbook.dsl.spellings import spelling_words

HEAD = "game Mine extends Cassino\n"
OFFERS = {
    "x: when a King captures, score the value": [
        "x: when a King captures, score its value",
        "x: when a King captures, score the total value of the cards taken",
    ],
    "x: Queens are worth 3": ["x: score 3 for each Queen", "x: Queens count 3"],
    "x: Queens are worth 12": ["x: Queens count 12", "x: score 12 for each Queen"],
    "x: when a Two trails, give the dealer 2 points": [
        "x: when a Two trails, score 2 for the dealer",
        "x: when a Two trails, pay 2 to the dealer",
    ],
    "x: when a card captures, if you have a Six, score 1": [
        "x: when a card captures, if the hand holds a Six, score 1",
        "x: when a card captures, if the pile holds a Six, score 1",
    ],
    "x: you gain 1 for each 7s": ["x: score 1 for each Seven"],
    "x: Fives score 1 and Sixes score 2": ["x: score 1 for each Five\nscore 2 for each Six"],
    "x: a sweep scores 4 points": [
        "clean sweep: when a card makes a sweep, score 4",
        "x: when a card makes a sweep, score 4",
    ],
    "x: a Joker takes the table": ["add two Jokers\nx: a Joker takes the table"],
    "x: score 2 for the most sweeps": [
        "the tally is a counter for each side\n"
        "x: when a card makes a sweep, add 1 to the tally\n"
        "score 2 for the best tally"
    ],
    "x: score 1 for each card higher than 8": [
        "x: score 1 for each card (Nine through King)",
        "x: score 1 for each card worth more than 8",
    ],
    "x: a Jack takes up to two cards": [
        "x: a Jack takes 1 or 2 cards",
        "x: a Jack may not capture if the cards taken hold more than 2 cards",
    ],
    "x: if nobody builds, the dealer scores 1": [
        "the tally is a shared counter\n"
        "x: when a card builds, add 1 to the tally\n"
        "before scoring, if the tally is 0, score 1 for the dealer"
    ],
    "x: remove the Twos": ["x: remove the Twos\ndrop little cassino"],
    "drop sweeps": ["drop clean sweep"],
    "drop the point for most cards": ["drop cards"],
    "x: whenevr you trail a Two, lose a piont": ["x: whenever you trail a Two, lose a point"],
    "x: a King certainly cannot trail": ["x: a King cannot trail"],
    "x: Queens are worth 3  > a house rule  # new": [
        "x: score 3 for each Queen  > a house rule  # new",
        "x: Queens count 3  > a house rule  # new",
    ],
}


def errors(rules):
    found = check_rulebook("mine.rules", text=f"{HEAD}{rules}\n")
    return [each for each in found if each.severity == "error"]


@pytest.mark.slow
@pytest.mark.parametrize(("written", "offered"), OFFERS.items())
def test_each_meaning_is_offered_and_compiles(written, offered):
    (error,) = errors(written)
    assert [fix.text for fix in error.fixes] == offered
    assert [errors(text) for text in offered] == [[]] * len(offered)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rule",
    [
        "when the ♦7 is captured, set it aside",
        "when a King captures, each opponent discards their highest card",
        "when a card captures, win the round",
        "when a card trails, score 1 and play again if it is red",
        "if you capture three Kings, score 2",
        "if the table is empty, you lose a point",
        "Queens score nothing",
        "when the next player captures, score 1",
        "your partner can't capture Kings",
        "you lose a point when the dealer trails",
        "when your opponent trails, you score 1 for each card in your hand",
        "score 1 for each card above Ten",
        "lose 1 point for each card under 20",
        "if everyone has a King, score 1",
        "when everyone trails, deal a card to the table",
        "when you play a King, each player scores 1 for each heart in their hand",
        "when you take two cards of different suits, score 1",
        "a Jack takes two cards of the same colour",
        "a Jack takes three cards of the same suit",
        "a player who has three Kings in hand scores 5",
        "a player who has three Kings in a hand scores 5",
        "score 2 if you have all four",
        "when you capture all four Kings, play again",
        "a player can't trail a King or a Queen and a Jack if it is red and the round is 1 or 2 or",
    ],
)
def test_a_sentence_that_could_be_misread_is_not_taken(rule):
    assert errors(rule)


def test_the_fault_is_where_the_everyday_wording_stops():
    (error,) = errors("x: if you play a King, the next player cannot capture")
    assert error.message == '"cannot" does not fit here'


def test_a_rule_that_seems_meant_to_replace_another_is_told_its_name():
    (error,) = errors("broom: a sweep scores 2")
    assert error.code == "meant-to-replace"
    assert '"clean sweep"' in error.message


@pytest.mark.parametrize(
    "rule",
    [
        "when a card captures, heal 2",
        "score 1 for each Kind",
        "when a card trails, score 1 for the painter",
        "a Jack takes the cable",
        "a Jack takes every colour",
        "drop paring",
    ],
)
def test_a_real_word_is_never_taken_for_a_slip(rule):
    (error,) = errors(rule)
    assert "Did you mean" not in error.hint
    assert error.fixes == ()


def test_the_dictionary_knows_british_spellings_and_no_slips():
    assert all(map(is_english, ["colours", "centre", "penalised", "redeal", "face-up"]))
    assert not any(map(is_english, ["tabel", "scroe", "th", "dimonds"]))


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ("each move must be made within ten seconds", "clock"),
        ("when a Jack captures, take a random card from the dealer's hand", "chance"),
        ("a player who forgets to capture loses 2", "nobody errs"),
        ("after a sweep, shuffle the pile back into the stock", "shuffled"),
        ("leftover cards are split evenly", "shared out"),
    ],
)
def test_what_cannot_be_said_is_called_that(rule, why):
    (error,) = errors(rule)
    assert error.code == "cannot-be-said"
    assert why in error.message


def test_with_no_fix_the_nearest_working_rules_are_shown():
    (error,) = errors("should a Queen show up, the order of play gets reversed somehow")
    assert error.fixes == ()
    first = error.hint.partition("are like it:\n")[2].split("\n")[0]
    assert "reverse the order of play" in first
    assert "recipe" in error.hint


@pytest.mark.slow
def test_any_jumble_of_everyday_words_gets_an_answer_with_a_place():
    chance, words = random.Random(3), [*spelling_words(), *["a", "the", ",", "King", "2"] * 40]
    for _ in range(40):
        rule = chance.choice(list(OFFERS)).split()
        rule[chance.randrange(1, len(rule))] = " ".join(chance.sample(words, chance.randint(0, 2)))
        for error in errors(" ".join(rule)):
            assert error.source and 1 <= error.span.column <= len(error.source) + 2

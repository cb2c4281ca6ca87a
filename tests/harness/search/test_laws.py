"""Broken laws, stuck seats and endless deals are found, and shown as examples to paste."""

from random import Random

import pytest
from little import RULES, fishbook, little, pasted

from fishbook.dsl.load import load_rulebook
from fishbook.harness.search import hunt
from fishbook.harness.verdict import LAW_BUDGET
from fishbook.harness.verify import GameUnderTest, cards_in, run_example

pytestmark = pytest.mark.slow

FIRST_NEW_LINE = RULES.count("\n") + 1


def first_fault(game, seed=0, budget=LAW_BUDGET):
    return next((f for deal in hunt(game, Random(seed), budget) for f in deal.faults), None)


def test_a_true_law_stands():
    game = little("law the number of cards in (the piles or the table) is 24")
    assert first_fault(game, budget=20_000) is None


def test_a_false_law_is_shrunk_to_an_example_that_runs():
    law = "seven: law the sum by side of the closing score is 7\n"
    fault = first_fault(little(law))
    assert (fault.code, fault.span.line) == ("broken-law", FIRST_NEW_LINE)
    assert "Its figures come to 4." in fault.hint  # the Aces alone: the cards are tied
    game = little(law + pasted(fault))
    (example,) = game.rulebook.examples
    assert len(cards_in(example.position)) <= 10
    assert run_example(game, example) is None


def test_a_law_that_fails_only_in_a_later_deal_is_caught():
    rules = "pot is a counter, kept between deals\nat the end, add 1 to pot\nlaw pot is 1\n"
    fault = first_fault(little(rules))
    assert "Its figures come to 2." in fault.hint
    assert "counter pot 1" in pasted(fault)


@pytest.mark.parametrize("seed", range(5))
def test_chinese_ten_read_literally_breaks_its_zero_sum(seed):
    fault = first_fault(GameUnderTest(load_rulebook("chinese-ten", {"alike": "literal"})), seed)
    assert fault.message == 'a deal breaks the law "zero sum"'
    text = f"game Mine extends chinese-ten\n{pasted(fault)}"
    game = GameUnderTest(load_rulebook("mine.rules", {"alike": "literal"}, text=text))
    assert run_example(game, game.rulebook.examples[0]) is None
    assert sum(game.rulebook.examples[0].steps[-1].value) < 0


def test_verify_reports_it():
    result = fishbook("verify", "chinese-ten", "--reading", "alike=literal")
    assert result.exit_code == 1
    assert "reading alike=literal" in result.stderr


@pytest.mark.parametrize(
    ("rule", "line"),
    [("shy: a Six may not trail", FIRST_NEW_LINE), ("drop trailing", 1)],
)
def test_a_seat_with_no_move_is_shown_with_the_rule(rule, line):
    fault = first_fault(little(rule))
    assert (fault.message, fault.span.line) == ("a seat can be left with no move", line)
    game = little(rule + pasted(fault))
    (example,) = game.rulebook.examples
    assert len(cards_in(example.position)) == 1
    assert run_example(game, example) is not None
    assert run_example(little(), example) is None


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("when a card is played, move it to the hand", "does not end"),
        ("when a card is played, move it under the stock", "does not end"),
        ("before each turn, give the turn to the next player", "does not end"),
        ("at the opening, if the table is not empty, deal again", "thrown in"),
    ],
)
def test_an_endless_rule_is_named(rule, words):
    fault = first_fault(little(rule))
    assert words in fault.message
    assert fault.span.line == FIRST_NEW_LINE
    (example,) = little(rule + pasted(fault)).rulebook.examples
    assert example.deck or len(cards_in(example.position)) <= 3

"""Signs, units and cards as people type them."""

import pytest
from saved_forms import meaning

from fishbook.dsl.load import check_rulebook, load_rulebook

SOUND = (
    "score 3 for all of (Ace, Two or Three) of diamonds",
    "score 1 for each Jack or (King of diamonds)",
    "score 5 for the Aces and the King of diamonds",
    "score 1 for each King of diamonds or Queen of hearts",
    "score 1 for each Jack, King or red Ten",
    "a Six takes any cards of its suit",
    "when a Seven makes a sweep, also score 2",
    "clean sweep: when a card makes a sweep, score 2",
    "deal 6 each and 0 to the table",
    "when hands are dealt, for each player, if the hand holds at least 3 Kings, score 5",
    "when hands are dealt, if the dealer's hand holds at least 3 Kings, score 5",
    "at the opening, if there is a player where the hand holds 4 Kings, deal again",
    "when a Jack captures, if the table is empty, also score 5",
    "remainder: at the end, move the table aside",
    "at the end, score the number of the cards left for the last taker",
    "a Jack takes one card of its rank instead",
)


def faults(rule):
    return check_rulebook("mine.rules", text=f"game Mine extends Cassino\n{rule}\n")


@pytest.mark.slow
@pytest.mark.parametrize("rule", SOUND)
def test_a_rule_that_says_what_it_means_draws_no_warning(rule):
    assert faults(rule) == ()


def game(rules):
    return meaning(load_rulebook("mine.rules", text=f"game Mine extends Cassino\n{rules}\n"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("players 2-4", "players 2 to 4"),
        ("players 2 – 4 in partnerships", "players 2 to 4 in partnerships"),
        ("x: score 2 points for ♦ 10", "x: score 2 for ♦10"),
        ("x: score +1 pt for each Ace", "x: score 1 for each Ace"),
        ("x: score 5 for J ♦ and ♦ A", "x: score 5 for ♦J and ♦A"),
        ("x: when a card trails, deduct 1 point", "x: when a card trails, deduct 1"),
        ("game is +1,000 points", "game is 1000"),
    ],
)
def test_an_ordinary_spelling_means_the_same(written, meant):
    assert game(written) == game(meant)


@pytest.mark.parametrize(
    "rule",
    [
        "score 1 if the pile holds 3 ♦",
        "score 1 if the pile holds at least 11 points",
        "score 2-4 for each Ace",
        "when a card captures, score 2 +1",
    ],
)
def test_a_spelling_with_two_meanings_is_refused(rule):
    assert [each.severity for each in faults(rule)] == ["error"]


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("point", "{0} means Aces\nx: score 1 if the pile holds at least 2 {0}"),
        ("point", "{0} is a counter for each side\nx: when a card trails, add 2 to {0}"),
        ("♦", "{0} means diamonds\nx: score 1 if the pile holds at least 3 {0}"),
        ("+2", "{0} means Twos\nx: score 1 for each {0}"),
        ("+2", "{0} means 7\nx: score {0} for each Ace"),
        ("+2 bonus", "{0} means 7\nx: score {0} for each Ace"),
        ("2-4", "{0} means Twos, Threes or Fours\nx: score 1 for each {0}"),
    ],
)
def test_a_rulebook_may_still_use_such_a_spelling_as_a_name(name, rules):
    assert repr(game(rules.format(name))) == repr(game(rules.format("zzz"))).replace("zzz", name)


@pytest.mark.parametrize("rule", ["score {}", "at the end, score {}", "n means {}\nscore n"])
def test_six_ranges_are_the_limit_in_any_kind_of_rule(rule):
    def nested(depth):
        number = "(the sum by side of " * depth + "1" + ")" * depth
        found = faults(rule.format(number))
        return [each.code for each in found if each.severity == "error"]

    assert (nested(6), nested(7)) == ([], ["rule-too-large"])

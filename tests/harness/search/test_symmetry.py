"""Laws that the game treats seats, or suits, alike."""

from random import Random

import pytest
from little import fishbook, little, save

from fishbook.harness.search import breach_of
from fishbook.harness.verify import run_example

SEATS, SUITS = "law the game treats seats alike", "law the game treats suits alike"
TRUMPS = """\
trump is a call that names a suit
the trumps are a list of cards
the player may call trump once a deal
when the player calls trump, set the trumps to the suit named
score 1 for each card in the trumps"""
PASSING = """\
give is a call that names a card in the hand
when hands are dealt, ask each player to call give at once
when the player calls give, move the card named to the next player's hand"""
MEMORY = """\
the run is a counter for each player
the rival is a seat
when a card captures, add 1 to the run, then score the rival's run,
  then set the rival to the player"""
STACKS = (
    "players 4 in partnerships\nthe piles are stacks\na Two takes the top of the next player's pile"
)


def variant(rules):
    """The little game, less any setting that these rules give anew."""
    settings = {"players 4": "players 2 or 3", "the target is": "game is 11"}
    return little(rules, next((old for new, old in settings.items() if new in rules), ""))


def breach(rules, law, tries=60):
    game = variant(f"{rules}\nfair: {law}")
    (law,) = game.rulebook.symmetries
    return breach_of(law, game.reference, Random(1), tries)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "law"),
    [
        ("", SEATS),
        (PASSING, SEATS),
        (MEMORY, SEATS),
        (STACKS, SEATS),
        (
            "score 2 if the closing score is less than the next player's closing score,\n"
            "  at the same time",
            SEATS,
        ),
        ("", SUITS),
        (TRUMPS, SUITS),
        (PASSING, "law suits are alike"),
        ("score 1 for ♦2", "law the game treats clubs, hearts and spades alike"),
    ],
)
def test_a_true_law_stands(rules, law):
    assert breach(rules, law) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "law"),
    [
        ("score 1 if the player is the dealer", SEATS),
        ("at the end, capture the table\ndrop remainder\nscore 1 for each Two", SEATS),
        ("score 2 if the closing score is less than the next player's closing score", SEATS),
        ("when a card captures, give the turn to the leader", SEATS),
        ("when a card trails, show the dealer's hand", SEATS),
        ("the target is 5 if the player is the leader, otherwise 11", SEATS),
        ("score 1 for ♦2", SUITS),
        ("a heart may not capture", SUITS),
        ("♠3 counts 4", "law the game treats hearts and spades alike"),
        ("when a card trails, move the first 1 (cards on the table) aside", SUITS),
    ],
)
def test_a_false_law_gets_an_example_that_holds(rules, law):
    fault = breach(rules, law, 200)
    assert fault.message == 'play breaks the law "fair"'
    example, _, mirror = fault.hint[fault.hint.index("example fair") :].partition("\nBut with")
    game = variant(f"{rules}\n\n{example}")
    assert run_example(game, game.rulebook.examples[0]) is None
    if "deck" not in example and "stock" not in example:
        game = variant(f"{rules}\n\nexample its mirror{mirror[mirror.index(':') + 1 :]}")
        assert run_example(game, game.rulebook.examples[0]) is None


@pytest.mark.parametrize(
    ("rules", "law", "why"),
    [
        ("the pack has no ♠2", SUITS, "The pack has 1 of 2C, and 0 of its like in spades."),
        ("the teams are seat 0 against seats 1 and 2", SEATS, "With 3 players, the teams are"),
    ],
)
def test_an_uneven_pack_or_table_needs_no_search(rules, law, why):
    assert breach(rules, law, 0).hint.startswith(why)


@pytest.mark.slow
def test_verify_fails_on_a_false_law(tmp_path):
    result = fishbook("verify", save(tmp_path, f"score 1 for most hearts\n{SUITS}\n"))
    assert result.exit_code == 1
    assert "hearts" in result.stderr.partition("But with")[2]
    assert "FAILED, 1 law tried" in result.stdout

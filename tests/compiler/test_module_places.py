"""Where a rule finds its cards, when stacks, builds, piles and copies meet."""

import pytest

pytestmark = pytest.mark.slow


def test_a_build_is_no_part_of_a_stack(variant):
    game = variant("game Heaped extends Zing\na card may add to a build with any groups\n")
    builds = [{"cards": "4H 5H", "value": 9}]
    deal = game.Deal.from_position({"hands": ["9S 2C", "9C 3C"], "table": "3D", "builds": builds})
    deal.play("9S builds 9 on 4H 5H")
    captures = [str(move) for move in deal.legal_moves() if "takes" in str(move)]
    assert [move.split()[0] for move in captures] == ["3C"]


def test_also_takes_reaches_a_pile_that_it_names(variant):
    game = variant(
        "game Greedy extends Scopa\n"
        "a card also takes (cards of its value in the previous player's pile)\n"
    )
    deal = game.Deal.from_position({"hands": ["6S", "2C"], "table": "6C", "piles": ["", "6H 7H"]})
    assert [str(move) for move in deal.legal_moves()] == ["6S takes 6C 6H"]
    deal.play("6S takes 6C 6H")
    assert deal.position()["piles"] == ["6C 6H 6S", "7H"]


def test_of_two_copies_in_piles_the_lower_sides_is_taken(variant):
    game = variant(
        "game Twins\nplayers 3\ndeal 2 each, once\nthe pack has 2 of each card\n"
        "when a Two is played, move the hand to the next player's pile\n"
        "for each opponent, a Jack takes one card of its rank in that opponent's pile\n"
    )
    # The copy numbered first starts in a hand, and ends up in the later pile.
    deal = game.Deal.from_position(
        {"hands": ["JS 3C", "2C JC", ""], "piles": ["", "JC", ""], "turn": 1}
    )
    deal.play("2C")
    deal.play("JS takes JC")
    assert deal.position()["piles"] == ["JC JS", "", "JC"]


def test_suits_keep_their_order_when_the_pack_lacks_its_first_card(variant):
    game = variant(
        "game Short extends Scopa\nthe pack has no ♣A\nthe first is a list of cards\n"
        "before each turn, for each suit, if the first is empty,\n"
        "  set the first to Twos of that suit\n"
    )
    position = game.Deal.from_position({"hands": ["3C", "4C"]}).position()
    assert position["variables"] == {"first": "2C"}

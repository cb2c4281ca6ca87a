"""Rules that break down are reported, and crowded tables are coped with."""

import pickle
import random
from functools import cache
from itertools import combinations

import pytest

import fishbook

pytestmark = pytest.mark.slow


def test_a_seat_with_no_move_is_told_the_rule_and_the_position(variant):
    game = variant("game Stuck extends Scopa\nno kings: a King may not trail\n")
    deal = game.Deal.from_position({"hands": ["KC", "2C"], "table": "3D"})
    with pytest.raises(game.RulesError, match=r"seat 0 has no move.*mine.rules:2") as caught:
        deal.legal_moves()
    assert caught.value.position["hands"] == ["KC", "2C"]
    assert pickle.loads(pickle.dumps(caught.value)).position == caught.value.position


@pytest.mark.parametrize(
    "rule",
    [
        "when a card is played, move the card played to the hand",
        "before each turn, give the turn to the next player",
        "at the opening, deal again",
    ],
)
def test_rules_that_never_end_are_named(variant, rule):
    game = variant(f"game Endless extends Scopa\nforever: {rule}\n")
    with pytest.raises(game.RulesError, match=r'(?s)10,000.*"forever" \(mine.rules:2.*"hands"'):
        deal = game.Deal(seed=1)
        for _ in range(20_000):
            deal.play(deal.legal_moves()[0])


def test_an_opening_that_looks_at_no_card_is_still_part_of_the_deal(variant):
    game = variant("game Never extends Scopa\nredeal: at the opening, deal again\n")
    with pytest.raises(game.RulesError, match=r'10,000.*"redeal" \(mine.rules:2'):
        game.Deal(seed=1)


@pytest.mark.parametrize("effect", ["set the pot to", "score"])
def test_a_number_that_feeds_on_itself_is_named(variant, effect):
    game = variant(
        "game Boom extends Scopa\nthe pot is a counter\nboom: when a card is played,\n"
        f"  {effect} (the pot plus the score plus 2) times (the pot plus the score plus 2)\n"
    )
    deal = game.Deal(seed=1)
    with pytest.raises(game.RulesError, match=r'1,000,000,000.*"boom" \(mine.rules:3'):
        while not deal.over:
            deal.play(deal.legal_moves()[0])


@pytest.mark.parametrize(
    "number",
    [
        "1" + " plus the number of players" * 100,
        "(1 if the round is 2, otherwise " * 45 + "2" + ")" * 45,
        "the number of (cards" + " except the last taker's pile" * 50 + ")",
        "(the sum by side of " * 5 + "1" + ")" * 5,
    ],
    ids=["long", "choices", "cards", "ranges"],
)
def test_the_deepest_phrases_allowed_compile(variant, number):
    game = variant(f"game Deep extends Scopa\nwhen a card is played, score ({number})\n")
    deal = game.Deal(seed=1)
    deal.play(deal.legal_moves()[0])
    assert deal.scores()[0] > 0


def test_a_match_that_nobody_wins_is_named(variant):
    game = variant("game Level\nplayers 2\ndeal 1 each, once\nscore 1\ngame is 5\n")
    match = game.Match(seed=1)
    with pytest.raises(game.RulesError, match=r"mine.rules:5.*10,000 deals"):
        for _ in range(20_000):
            while not match.deal.over:
                match.deal.play(match.deal.legal_moves()[0])
            match.next_deal()


@pytest.mark.parametrize("name", ["tablanette", "cassino", "tablic"])
def test_a_move_is_checked_on_a_table_with_too_many_to_list(name):
    game = fishbook.load(name)
    table = [rank + suit for rank in "A234567" for suit in "CDHS"][:25]
    position = {"hands": ["TS KS", "KD"], "table": table}
    deal = game.Deal.from_position(position)
    with pytest.raises(game.RulesError, match="more than 100,000 moves"):
        deal.legal_moves()
    with pytest.raises(game.IllegalMove):
        deal.play("TS takes 4C 4D 4H 4S 5C 5D 7C 2C 5H")
    # 6+4 four times, 5+5 twice, 7+3, 3+3+2+2, 3+2+2+1+1+1
    deal.play("TS takes " + " ".join(table[1:]))
    assert deal.position()["table"] == "AC"


def test_forgetting_changes_no_answer(variant):
    def record(game):
        chance, deal, moves = random.Random(1), game.Deal(seed=1), []
        while not deal.over:
            moves.append([str(move) for move in deal.legal_moves()])
            deal.play(chance.choice(deal.legal_moves()))
        return moves

    forgetful = variant("game Forgetful extends Cassino\n")
    forgetful._MEMORY = 20
    assert record(forgetful) == record(fishbook.load("cassino"))
    assert forgetful._memory_used < 200


def test_captures_that_a_ban_on_their_size_removes_do_not_count(variant):
    game = variant(
        "game Small extends Tablanette\n"
        "a card may not capture if the cards taken hold more than 3 cards\n"
    )
    table = [rank + suit for rank in "A23456" for suit in "CDHS"]
    deal = game.Deal.from_position({"hands": ["KS", "9C"], "table": table})
    sizes = {len(move.taken) for move in deal.legal_moves()}
    assert max(sizes) == 3


@pytest.mark.parametrize(("move", "own"), [("TS takes", 0), ("2S builds 10 on", 2)])
def test_a_crowded_table_gives_every_way_to_make_groups(move, own):
    """There are more than 200 groups of ten, and many ways to split the same cards into them."""
    values = {rank + suit: int(rank) for rank in "234" for suit in "CDH"}
    values |= {"AC": 1, "AD": 1, "AH": 1, "AS": 1, "6C": 6}

    @cache
    def splits(numbers, lacking):
        return (not numbers and lacking == 10) or any(
            n <= lacking and splits(numbers[:at] + numbers[at + 1 :], lacking - n or 10)
            for at, n in enumerate(numbers)
        )

    expected = [
        sorted(cards)
        for size in range(1, len(values) + 1)
        for cards in combinations(values, size)
        if splits(tuple(sorted(map(values.get, cards))), 10 - own)
    ]
    position = {"hands": ["TS 2S", "KD"], "table": list(values)}
    moves = fishbook.load("cassino").Deal.from_position(position).legal_moves()
    listed = [sorted(each.taken) for each in moves if str(each).startswith(move)]
    assert sorted(listed) == sorted(expected)

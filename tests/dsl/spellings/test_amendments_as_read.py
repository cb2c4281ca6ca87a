"""Changes to an inherited game in a player's words, each with a position worked out from them."""

import pytest
from as_read import SWEEP, check, holds, variant

pytestmark = pytest.mark.slow

WON = "hands - / -|piles "
PRIMES = WON + "7C 7D 7H 7S / KC KD KH KS|primiera scores "
LAST = "hands 5C / -|table 5H|piles - / 7D 2D 3C|play 5C takes 5H|scores are {}, 3".format
TAKEN = [
    ("cassino", "no points for red Aces", WON + "AH AC / AD 3C|scores are 1, 0"),
    ("basra", "Jacks score nothing", WON + "JH AC / JD 3C|scores are 1, 0"),
    ("cassino", "score 2 for ♥10 instead of ♦10", WON + "TH / TD|scores are 2, 0"),
    ("cassino", "a sweep with an Ace scores 3 instead", SWEEP("AC", "AH", 3)),
    ("scopa", "scopa: when a King makes a sweep, score 3 instead", SWEEP("KC", "KH", 3)),
    ("scopa", "when you sweep with a King, score 3 instead of 1", SWEEP("5C", "5H", 1)),
    ("scopa", "coins are worth 2 points instead of 1", WON + "2D 3D 4D / 5D|coins scores 2, 0"),
    ("scopa", "sweeps only count if there are at least 2 cards on the table",
     SWEEP("5C", "2H 3H", 1)),
    ("scopa", "sweeps don't count if there is only one card on the table", SWEEP("5C", "5H", 0)),
    ("scopa", "sweeps only count if you take at least 2 cards", SWEEP("5C", "5H", 0)),
    ("scopa", "sweeps only count if you have already captured an Ace", SWEEP("AC", "AH", 0)),
    ("scopa", "the prime is worth 2 points", PRIMES + "2, 0"),
    ("scopa", "Kings count 30 in the primiera", PRIMES + "0, 1"),
    ("scopa", "whoever has the most Kings wins the primiera", PRIMES + "0, 1"),
    ("scopa", "if primiera is tied, both players score",
     WON + "JC JD JH JS / KC KD KH KS|primiera scores 1, 1"),
    ("scopa", "you may choose not to capture", "hands 5C / 4D|table 5H|5C is legal"),
    ("scopa", "Kings don't have to capture",
     "hands KC 5C 2C / 4D|table KH 5H|KC is legal|KC takes KH is legal|5C is illegal|2C is legal"),
    ("scopa", "you don't have to take the single card",
     "hands 5C / 4D|table 5H 2S 3S|5C takes 2S 3S is legal|5C is illegal"),
    ("scopa", "a sweep on the last card scores 2 instead", LAST(2)),
    ("scopa", "a sweep on the last card scores 2 instead", SWEEP("5C", "5H", 1)),
    ("scopa", "a sweep on the last card counts double", LAST(2)),
    ("scopa", "a scopa with the settebello scores 2", SWEEP("7D", "7H", 2)),
    ("scopa", "a scopa with the settebello scores 2", SWEEP("7C", "7D", 1)),
    ("basra", "a basra with the Seven of diamonds earns 10 extra", SWEEP("7D", "2H 3H", 20)),
    ("basra", "a basra with a Jack scores 20", SWEEP("JC", "5H", 20)),
    ("basra", "a basra earns 5 extra", SWEEP("7D", "2H 3H", 15)),
    ("basra", "a basra earns 5 extra", SWEEP("7D", "9H 3H", 0)),
    ("basra", "a Jack can make a basra too", SWEEP("JC", "5H", 10)),
    ("scopa", "a tie for coins goes to whoever has the settebello",
     WON + "2D / 7D|coins scores 0, 1"),
    ("cassino", "only red Aces score", WON + "AH 3C / AC AS|scores are 1, 1"),
    ("scopa", "you don't need all four suits for the primiera",
     WON + "7C 7D 7H / KC KD KH KS|primiera scores 1, 0"),
    ("scopa", "a sweep with an Ace scores 3, any other sweep scores 2", SWEEP("5C", "5H", 2)),
    ("scopa", "a sweep scores 2, or 3 if it takes two or more cards", SWEEP("5C", "2H 3H", 3)),
    ("scopa", "only your first sweep counts",
     "hands 5C 4C 2D / 4D 6D|table 5H|play 5C takes 5H|play 4D|play 4C takes 4D|scores are 1, 0"),
    ("cassino", "cards: if there is a tie for most cards, both players score 1",
     WON + "3C / 4C|scores are 1, 1"),
    ("cassino", "no points for Aces or spades", WON + "AS 3S / 4C 5C|scores are 0, 0"),
    ("cassino", "a tie for spades goes to the dealer", WON + "3S / 4S|scores are 0, 1"),
    ("cassino", "nobody scores for cards if they are tied", WON + "3C / 4C|scores are 0, 0"),
    ("basra", "a basra with a Jack counts double", SWEEP("JC", "5H", 20)),
    ("scopa", "a sweep scores 1, or 2 if it is made with a diamond", SWEEP("5D", "5H", 2)),
]  # fmt: skip
FIRST_FIX = [
    ("cassino", "the Ace of spades is worth 3 points", "scored-twice",
     WON + "AS 4C / AH 3S|scores are 3, 1"),
    ("cassino", "red Aces score 2 instead", "several-rules", WON + "AH / AC|scores are 2, 1"),
    ("cassino", "score 2 for ♥10 instead", "meant-to-replace", WON + "TH / TD|scores are 2, 0"),
    ("cassino", "spades are worth 2 points", "meant-to-replace",
     WON + "3S 4S 5S / 6S 3C 4C|scores are 2, 0"),
    ("cassino", "when an Ace makes a sweep, score 3", "scored-twice", SWEEP("AC", "AH", 3)),
    ("basra", "basra: when a card makes a sweep, score 20", "scored-twice", SWEEP("7D", "7H", 20)),
    ("cassino", "sweeps only count if you have most cards", "meant-to-replace",
     "hands 5C / 4D|table 5H|piles - / 6C 7C 8C|play 5C takes 5H|scores are 0, 0"),
    ("cassino", "sweeps only count if you have most cards", "meant-to-replace",
     "hands 5C 3C / 3D 9D|table 5H|piles - / 6C 7C 8C|play 5C takes 5H|play 3D|play 3C takes 3D"
     "|play 9D|scores are 5, 0"),
    ("scopa", "a sweep on the last card scores 2", "meant-to-replace", LAST(2)),
    ("scopa", "when you make a scopa with a King, score 2", "scored-twice", SWEEP("5C", "5H", 1)),
    ("cassino", "most cards is only worth 2 if you have an Ace", "meant-to-replace",
     WON + "AC 3C / 4C|cards scores 2, 0"),
    ("cassino", "in a tie both players get the points", "meant-to-replace",
     WON + "3S / 4S|scores are 4, 4"),
    ("cassino", "ties for cards and spades are split", "several-rules",
     WON + "3S / 4S|scores are 1, 1"),
    ("scopa", "ties count for both players", "meant-to-replace",
     WON + "JC JD JH JS / KC KD KH KS|scores are 3, 3"),
    ("basra", "x: a sweep with a Jack is worth 20", "doubtful-wording", SWEEP("JC", "5H", 20)),
    ("cassino", "taking the leftover cards counts as a sweep", "doubtful-wording",
     "hands 5C / -|table 5H 9C|play 5C takes 5H|scores are 4, 0"),
    ("cassino", "capturing two cards counts as a sweep", "doubtful-wording",
     SWEEP("5C", "2H 3H", 1)),
    ("scopa", "Kings count 30 towards primiera", "idle-table", PRIMES + "0, 1"),
]  # fmt: skip


@pytest.mark.parametrize(("game", "rule", "example"), TAKEN)
def test_an_amendment_with_one_meaning_is_taken(game, rule, example):
    assert check(variant(game, rule)) == ()
    assert holds(variant(game, rule), example)


@pytest.mark.parametrize(("game", "rule", "code", "example"), FIRST_FIX)
def test_the_likeliest_meaning_is_offered_first(game, rule, code, example):
    (found,) = check(text := variant(game, rule))
    assert found.code == code
    assert holds(found.fixes[0].applied(text), example)


@pytest.mark.parametrize("rule", ["remove the Aces", "Aces are not used", "don't use the Aces"])
def test_removed_cards_leave_the_pack_though_a_score_is_named_after_them(rule):
    found = check(variant("cassino", f"{rule}\nexample it\n  hands AC / 4D\n  AC is legal"))
    assert {each.code for each in found} == {"not-in-pack"}


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("cassino", "score 1 for ♠A"),
        ("scopa", "when the last card makes a sweep, score 2"),
        ("basra", "when a Jack makes a sweep, score 20"),
    ],
)
def test_points_that_reprice_nothing_draw_no_warning(game, rule):
    assert check(variant(game, rule)) == ()

"""Rules for moves in a player's words, each with a position worked out from those words."""

import pytest
from as_read import check, holds, variant

pytestmark = pytest.mark.slow

HANDS = "hands {} / 5H 6H|"
TAKEN = [
    ("scopa", "you may only trail a King if the table is empty",
     "KC 2C", "table 3D|KC is illegal|2C is legal"),
    ("scopa", "a King can only be captured in the last round",
     "KC 2C", "table KD|stock AS 2S|KC takes KD is illegal"),
    ("scopa", "you can take up to two diamonds",
     "2H 6C", "table AD 2D 3D|6C takes AD 2D 3D is illegal|2H takes AD 3D is illegal"),
    ("scopa", "you must take the Seven of diamonds if it is on the table",
     "7C 2C", "table 7D 7S|7C takes 7S is illegal"),
    ("scopa", "a Jack can take any card as long as it is not a King",
     "JC 2C", "table KD QS|JC takes KD is illegal|JC takes QS is legal"),
    ("scopa", "a Seven can't be captured if it is a diamond",
     "7C 2C", "table 7D 7S|7C takes 7D is illegal|7C takes 7S is legal"),
    ("scopa", "you can't take the table if it contains a King",
     "KC 2C", "table KD|KC takes KD is illegal"),
    ("scopa", "you can't take the Sevens", "7C 2C", "table 7D 4S|7C takes 7D is illegal"),
    ("cassino", "you must take all Sevens if you can",
     "7C 2C", "table 7D 7S|7C takes 7D is illegal|7C takes 7D 7S is legal"),
    ("cassino", "you must take all matching cards",
     "7C 2C", "table 7D 7S|7C takes 7D is illegal|2C is legal"),
    ("scopa", "you can't trail a Seven of hearts or diamonds",
     "7D 2D", "table KS|7D is illegal|2D is legal"),
    ("scopa", "you can't trail a red or black King", "KC 2D", "table 3S|KC is illegal|2D is legal"),
    ("scopa", "a Jack takes all hearts and diamonds lower than 5",
     "JS 2C", "table 2D 7H|JS takes 2D is legal"),
    ("cassino", "Aces can't be used in a build",
     "4C 5C", "table AD 9S|4C builds 5 on AD is illegal"),
    ("cassino", "you can't build Tens", "4C TC", "table 6D|4C builds 10 on 6D is illegal"),
    ("scopa", "a Jack always takes the table",
     "JC 2C", "table JD 4S|JC takes JD 4S is legal|JC takes JD is illegal"),
    ("scopa", "you must trail in the first round",
     "7C 4C", "table 7D|round 1|7C takes 7D is illegal|7C is legal"),
    ("scopa", "you can't capture if the table is left empty",
     "7C 2C", "table 7D|7C takes 7D is illegal"),
    ("scopa", "you can't leave more than 2 cards on the table",
     "AC 7C", "table 7D 6S|AC is illegal"),
    ("cassino", "no sums",
     "8C 2C", "table 8H 8S 3D 5D|8C takes 8H 8S is legal|8C takes 3D 5D is illegal"),
    ("cassino", "a Ten can't take a sum",
     "TC 2C", "table TH TS 4D 6D|TC takes TH TS is legal|TC takes 4D 6D is illegal"),
    ("cassino", "face cards can't be used in combinations",
     "KC 2C", "table KH KS KD|KC takes KH KS KD is legal"),
    ("scopa", "a King can take two cards of different colours",
     "KC 2C", "table 7D 4S 2H|KC takes 7D 4S is legal|KC takes 7D 2H is illegal"),
    ("scopa", "red cards and black cards can take each other",
     "2H 3C", "table 7D 4S|2H takes 7D is illegal|2H takes 4S is legal|3C takes 7D is legal"),
    ("cassino", "a Jack can take two of the hearts",
     "JC 2C", "table 9H 4H|JC takes 9H 4H is legal"),
    ("cassino", "a card can take three cards in sequence", "KC 2C",
     "table 3D 4S 5D 7H|KC takes 3D 4S 5D is legal|KC takes 4S 5D 7H is illegal"),
    ("scopa", "a Jack takes everything lower than itself",
     "JC 2C", "table 7D 4S KH|JC takes 7D 4S is legal|JC takes 7D 4S KH is illegal"),
    ("scopa", "a Jack takes the highest diamond",
     "JC 2C", "table 7D 4D KH|JC takes 7D is legal|JC takes 4D is illegal"),
    ("cassino", "a build may not contain more than two cards", "2C 6C",
     "table AD 3D 4S|2C builds 6 on 4S is legal|2C builds 6 on AD 3D is illegal"),
    ("cassino", "a build must contain at least three cards", "2C 6C",
     "table AD 3D 4S|2C builds 6 on 4S is illegal|2C builds 6 on AD 3D is legal"),
    ("cassino", "you must capture your build on your next turn", "8C 9C",
     "table 9D|build 2D 6D for 8 bound to 0|9C takes 9D is illegal|8C takes 2D 6D is legal"),
    ("scopa", "you may not discard a diamond if you have another suit",
     "2D 3C", "table KS|2D is illegal|3C is legal"),
    ("scopa", "you can't keep a King for your last card",
     "KC 2C", "table 3S|2C is illegal|KC is legal"),
    ("scopa", "the top card of the deck is always visible",
     "KC 2C", "table 3S|stock AS 2S|play 2C|seat 1 sees AS"),
    ("scopa", "if the table is empty, flip the top card of the stock onto it",
     "KC 2C", "table KS|stock AS 2S|play KC takes KS|table is AS"),
    ("scopa", "a card may take a lower card of the same suit", "7C 2C",
     "table 4C 5D KC|7C takes 4C is legal|7C takes 5D is illegal|7C takes KC is illegal"),
    ("scopa", "a Jack takes the two highest cards", "JC 2C",
     "table KD 7S 7H 4D|JC takes KD 7H is legal|JC takes 7S 7H is illegal"),
    ("scopa", "a Jack takes the two lowest hearts", "JC 2C",
     "table AD 2H 3H 7H|JC takes 2H 3H is legal|JC takes 2H 7H is illegal"),
    ("tablanette", "all the cards you take must be the same colour", "7C 2C",
     "table 3D 4H 4S 3S|7C takes 3D 4H is legal|7C takes 4S 3S is legal|7C takes 3D 4S is illegal"),
    ("cassino", "a build must be worth at least 5", "2C 4C 6C",
     "table 2D 4S|2C builds 4 on 2D is illegal|2C builds 6 on 4S is legal"),
    ("cassino", "only the owner of a build may capture it", "8C 9C",
     "table 8D|build 2D 6D for 8 bound to 1|8C takes 2D 6D is illegal|8C takes 8D is legal"),
    ("cassino", "you can only raise your own builds", "2C 9C",
     "table KD|build 3D 4D for 7 bound to 1|2C builds 9 on 3D 4D is illegal|2C is legal"),
    ("cassino", "builds must be between 5 and 9", "2C 4C 6C TC", "table 2D 4S 8S|"
     "2C builds 4 on 2D is illegal|2C builds 6 on 4S is legal|2C builds 10 on 8S is illegal"),
    ("scopa", "Aces can only be played as a last resort",
     "AC 2C", "table KS|AC is illegal|play 2C|play 5H|AC is legal"),
]  # fmt: skip
FIXED = [
    ("scopa", "you can only take Kings in the last round", "at no other time",
     "KC 2C", "table KD|stock AS 2S|KC takes KD is illegal"),
    ("scopa", "a King must take a diamond", "if a usual capture allows",
     "KC 2C", "table 3D KD KS|KC takes 3D is illegal|KC takes KS is illegal"),
    ("scopa", "a card can take two cards of the same value", "the same as each other",
     "KC 2C", "table 4D 4S|KC takes 4D 4S is legal"),
    ("cassino", "a Jack takes all the hearts or all the spades", "as several rules",
     "JC 2C", "table 9H 4S|JC takes 9H 4S is illegal|JC takes 9H is legal"),
    ("scopa", "a Jack takes the table if it holds 3 cards", "the table",
     "JC 2C", "table KD 4S 6S|JC takes KD 4S 6S is legal"),
    ("scopa", "a Jack takes one card unless it is a King", "the cards taken",
     "JC 2C", "table KD|JC takes KD is illegal"),
    ("cassino", "Jacks also take Queens", "as a capture by itself",
     "JC 2C", "table QH|JC takes QH is legal"),
    ("scopa", "a Jack also takes the table", "as a capture by itself",
     "JC 2C", "table QH 4S|JC takes QH 4S is legal"),
    ("scopa", "a Jack can only take a Queen", "allow it", "JC 2C", "table QD|JC takes QD is legal"),
    ("scopa", "a King can only be taken by an Ace", "allow it",
     "AC KC", "table KD|AC takes KD is legal|KC takes KD is illegal"),
    ("cassino", "Jacks, Queens and Kings count 11, 12 and 13", "one each",
     "JC KC", "table 9D 4S|JC takes 9D 4S is illegal|KC takes 9D 4S is legal"),
    ("scopa", "the Jack of clubs or spades takes the table", "of either suit",
     "2S JS", "table 7D 4H|2S takes 7D 4H is illegal|JS takes 7D 4H is legal"),
    ("scopa", "when a King trails, deduct 1\nif the table is empty, deal 2 to the table",
     "as two rules", "KC 2D", "table 3S|stock AC AD|play KC|scores are -1, 0"),
    ("scopa", "players 2\nif you make a sweep, play again", "as two rules",
     "KC 2D", "table KS|play KC takes KS|turn is 0"),
    ("cassino", "a card can take a run of three or more", "from any card, as far up as it goes",
     "KC 2C", "table 2D 3D 4S 5D 7H|KC takes 3D 4S 5D is legal|KC takes 4S 5D is illegal"),
    ("scopa", "you can't capture twice in a row", "on the player's own turns",
     "KC 2C", "table KS 2S|play KC takes KS|play 5H|2C takes 2S is illegal|2C is legal"),
    ("scopa", "when you capture, throw away a card", "of the player's choice",
     "KC 2C 3C", "table KS 7S|play KC takes KS|call discard 2C|table is 7S|hands are 3C / 5H 6H"),
    ("scopa", "when you trail a Seven, give a card to the dealer", "of the player's choice",
     "7C 2C 3C", "table KS|play 7C|call give 2C|hands are 3C / 5H 6H 2C"),
]  # fmt: skip


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(("game", "rule", "hand", "steps"), TAKEN, ids=[it[1] for it in TAKEN])
def test_a_rule_with_one_meaning_has_it(game, rule, hand, steps):
    assert holds(variant(game, rule), HANDS.format(hand) + steps)


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(
    ("game", "rule", "title", "hand", "steps"), FIXED, ids=[it[1] for it in FIXED]
)
def test_a_doubtful_rule_is_offered_the_players_meaning(game, rule, title, hand, steps):
    text = variant(game, rule)
    fix = next(fix for each in check(text) for fix in each.fixes[:2] if fix.title == title)
    assert holds(fix.applied(text), HANDS.format(hand) + steps)
    for other in check(text)[0].fixes:
        assert check(text)[0].code not in [each.code for each in check(other.applied(text))]


@pytest.mark.parametrize(("whose", "seat"), [("partner", 2), ("opponent", 1), ("opponent", 3)])
def test_a_ban_on_a_seats_build_spares_the_others(whose, seat):
    text = f"game Mine extends Cassino\nyou can't take your {whose}'s build\n"
    position = "hands 8C 2C / 8H 6H / 8S 3H / 8D 4H|build 2D 6D for 8 bound to {}|8C takes 2D 6D"
    assert holds(text, position.format(seat) + " is illegal")
    assert holds(text, position.format(seat % 3 + 1 if seat != 3 else 2) + " is legal")


@pytest.mark.parametrize(
    "rules",
    ["a King can't trail\nif the stock is empty", "when you sweep\nif it is red, also score 2"],
)
def test_half_a_rule_still_runs_on(rules):
    assert not check(variant("Scopa", rules))


DEALT = "deck AC 2C 3C AD 2D 3D KH KS QH QS 4C 5C 6C 4D 5D 6D 7H|"
LAST_OF_A_ROUND = "hands 2C / empty|table KH|stock 4C 5C 6C 4D 5D 6D 7H|round 1|play 2C|"


def test_new_hands_are_not_the_first_when_the_table_gets_more():
    text = "game Mine extends Scopa\nwhen new hands are dealt, add one card to the table\n"
    assert holds(text, DEALT + "table is KH KS QH QS")
    assert holds(text, LAST_OF_A_ROUND + "table is KH 2C 7H")


def test_a_table_discarded_each_round_is_first_offered_between_the_hands():
    text = "game Mine extends Scopa\nat the end of each round, the table is discarded\n"
    mended = check(text)[0].fixes[0].applied(text)
    assert holds(mended, DEALT + "table is KH KS QH QS")
    assert holds(mended, LAST_OF_A_ROUND + "table is empty")


def test_the_leftovers_may_go_to_the_last_sweeper():
    text = "game Mine extends Scopa\nthe leftover cards go to whoever swept last\n"
    moves = "hands KC 2C 7C / 5H 2H|table KS|play KC takes KS|play 5H|play 2C|play 2H takes 2C|"
    assert holds(
        check(text)[0].fixes[0].applied(text), moves + "play 7C|piles are KC KS 5H 7C / 2H 2C"
    )


@pytest.mark.parametrize(
    "rule",
    [
        "you can't play a Jack on an empty table unless you have no choice",
        "Jacks may not be trailed unless the table holds a card, except as a last resort",
    ],
)
def test_any_ban_may_give_way_when_there_is_no_other_move(rule):
    text = variant("Scopa", rule)
    assert holds(text, "hands JC 2C / 5H 6H|table empty|JC is illegal|2C is legal")
    assert holds(text, "hands JC JD / 5H 6H|table empty|JC is legal")
    assert holds(text, "hands JC 2C / 5H 6H|table KS|JC is legal")


def first_fixed(game, rule):
    text = variant(game, rule)
    return check(text)[0].fixes[0].applied(text)


def test_a_build_raised_once_is_raised_no_more():
    text = first_fixed("Cassino", "a build can only be raised once")
    moves = "hands 2C 3C 2S 9C / 4H 7H|table AD|play 2C builds 3 on AD|play 4H builds 7 on AD 2C|"
    assert holds(text, moves + "2S builds 9 on AD 2C 4H is illegal")
    assert holds("game Mine extends Cassino\n", moves + "2S builds 9 on AD 2C 4H is legal")


def test_the_first_hands_may_be_of_another_size():
    text = "game Mine extends Scopa\ndeal 2 cards each at first, then 3 each\n"
    assert holds(text, DEALT + "table is 2D 3D KH KS")
    assert holds(text, LAST_OF_A_ROUND + "hands are 4C 5C 6C / 4D 5D 6D")


def test_the_table_may_go_to_a_seat_between_the_hands():
    text = first_fixed("Scopa", "at the end of each round, the dealer takes the table")
    assert holds(text, LAST_OF_A_ROUND + "piles are empty / KH 2C")


def test_a_suit_leaves_the_pack_with_the_rule_that_names_its_card():
    text = first_fixed("Cassino", "remove the spades")
    assert text.endswith("the pack has no spades\ndrop little cassino\n")


def test_a_ban_named_like_a_score_is_offered_another_name():
    text = first_fixed("Scopa", "scopa: you can't sweep with a King")
    assert holds(text, "hands 7C 2C / 5H 6H|table 7S|play 7C takes 7S|scores are 1, 0")
    assert holds(text, "hands KC 2C / 5H 6H|table KS|KC takes KS is illegal")

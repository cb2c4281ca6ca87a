"""Everyday wordings with one meaning: each is the same game as that meaning in plain words."""

import subprocess
import sys

import pytest
from saved_forms import meaning

import fishbook
from fishbook.dsl.load import check_rulebook, load_rulebook
from fishbook.dsl.tools.formatting import format_text

pytestmark = pytest.mark.slow

BASE = """\
game Base
players 2
short pack: the pack has no Nines
deal 4 each and 4 to the table
summing: a card takes any groups that total its value
greed: a card must capture if it can
broom: when a card makes a sweep, unless it is the last card, score 1
cards: score 3 for most cards
big ten: score 2 for ♦10
game is 21
"""
SAME = """
x: Fours can't trail = x: a Four may not trail
x: you may never capture a red Two = x: a card may not capture if the cards taken hold a red Two
x: a Six can only be taken by a Six
  = x: a card except a Six may not capture if the cards taken hold a Six
x: a Jack may only take black cards
  = x: a Jack may not capture unless the cards taken are black cards
x: a Queen can only be played if you have no other Queen in your hand
  = x: a Queen may not be played unless the hand holds no Queens except the card played
x: nobody may build higher than nine = x: a card may not build if the value named is more than 9
x: you can't trail a King during the second round = x: a King may not trail if the round is 2
x: a 7 captures all the clubs on the table = x: a Seven takes every club
x: a King can take any one picture card = x: a King takes one court
x: a Ten takes three cards = x: a Ten takes 3 cards
x: a Five takes every card that is worth less than it
  = x: a Five takes every card worth less than its value
x: a card may take cards which add up to 13 with it
  = x: a card takes one group that makes 13 with it
x: players must capture whenever possible = x: the player must capture if it can
x: you have to take as many spades as you can
  = x: the player must choose the capture with the greatest number of spades taken
x: whenever you trail a heart, you forfeit two points = x: when a heart trails, deduct 2
x: after a sweep, the next player draws a card
  = x: when a card makes a sweep, deal 1 to the next player
x: when a card takes five or more cards, score 3 and play again
  = x: when a card captures, if the cards taken hold at least 5 cards, score 3, then play again
x: when you capture with a Three, the next player loses 1 and draws two cards
  = x: when a Three captures, deduct 1 from the next player, then deal 2 to the next player
x: when a Three captures, the next player loses 1 and you draw a card
  = x: when a Three captures, deduct 1 from the next player, then draw 1
x: a player who sweeps with a Two steals 3 points from the dealer
  = x: when a Two makes a sweep, collect 3 from the dealer
x: when a Six trails, score 1 unless there is a Six in your hand
  = x: when a Six trails, unless the hand holds a Six, score 1
x: when a card captures, score 2 for every club taken
  = x: when a card captures, score 2 times the number of clubs taken
x: at the start, if you hold no court cards, you score 4
  = x: at the opening, for each player, if the hand holds no courts, score 4
x: at the start of the deal, the dealer gets 3 points = x: at the opening, score 3 for the dealer
x: every Queen is worth two points = x: score 2 for each Queen
x: the Jack of clubs costs 4 = x: score -4 for the Jack of clubs
x: whoever has the fewest hearts gains a point = x: score 1 for fewest hearts
x: score 1 for every three clubs = x: score (the number of clubs in the pile divided by 3)
x: score 6 for all four Eights = x: score 6 for all of the Eights
x: score 2 if the pile holds three spades = x: score 2 if the pile holds at least 3 spades
x: score 5 if the pile holds ♦K and ♦Q = x: score 5 if the pile holds all of (♦K and ♦Q)
x: if you capture no Aces, subtract 2 = x: score -2 if the pile holds no Aces
x: score 2 for most clubs, split if tied = x: score 2 for most clubs, shared if tied
x: an honour means a face card or an Ace = x: an honour means a court or an Ace
play to sixteen points = game is 16
game ends at 31 = game is 31
each player is dealt five cards = deal 5 each and 4 to the table
put six cards on the table = deal 4 each and 6 to the table
x: use two packs = x: the pack has 2 of each card except (Nines)
x: take the Twos and Threes out of the deck = x: the pack has no Twos or Threes
x: Kings are worth 5 or 15 = x: Kings count 5 or 15
x: add a Joker = Joker is a card, written JK // x: the pack has 1 of each Joker
a sweep is worth 4 points = broom: when a card makes a sweep, unless it is the last card, score 4
the Ten of diamonds scores 5 = big ten: score 5 for ♦10
a sweep with a King does not count
  = broom: when a card makes a sweep, unless it is the last card, unless it is a King, score 1
x: playing a Four makes the next player skip a turn
  = x: when a Four is played, make the next player miss a turn
x: a Queen reverses the direction of play = x: when a Queen is played, reverse the order of play
x: a King simply cannot ever trail = x: a King may not trail
x: the Two of clubs gives 3 extra points to whoever takes it = x: also score 3 for the Two of clubs
x: if you capture at least four cards, score 2
  = x: when a card captures, if the cards taken hold at least 4 cards, score 2
x: when you take every card on the table, go again = x: when a card makes a sweep, play again
x: remove the 2s, 3s and 4s = x: the pack has no Twos, Threes or Fours
x: the winner deals next
  = x: after scoring, unless the winner is nobody, give the deal to the winner
sweeps count double in the first round
  = broom: when a card makes a sweep, unless it is the last card, score 1, doubled if the round is 1
x: score 2 for each pair of a King and a Queen
  = x: score 2 times the lesser of (the number of Kings in the pile)
  and (the number of Queens in the pile)
x: each player scores 1 for every Ace they have won = x: score 1 for each Ace
x: you must trail on your first turn
  = x: a card may not be played if the round is 1 and the hand holds 4 cards, unless it trails
x: when your opponent trails a Two, score 1 = x: when a Two trails, score 1 for each other side
x: if your partner plays a Two, you draw a card = x: when a Two is played, deal 1 to the partner
x: when an opponent trails a Two, they lose a point = x: when a Two trails, deduct 1
x: when the dealer trails, score 1 = x: when a card trails, if the player is the dealer, score 1
x: score 1 for each card over 20 = x: score 1 for each card past 20
x: lose 2 for each club short of 4
  = x: score -2 times the greater of 0 and (4 minus the number of clubs in the pile)
x: at the start, each player scores 2 for each King in their hand
  = x: at the opening, for each player, score 2 times the number of Kings in the hand
x: score 1 for each club over six = x: score 1 for each club past 6
x: you may take up to two cards
  = x: a card may not capture if the cards taken hold more than 2 cards
x: if you take a Six with a card of the same suit, score 1
  = x: when a card captures, if the cards taken hold a Six of its suit, score 1
x: if all the cards you take are black, score 1
  = x: when a card captures, if the cards taken are black, score 1
x: a Two cannot capture unless it takes a club
  = x: a Two may not capture unless the cards taken hold a club
x: a Six can only be played to capture = x: a Six may not be played unless it captures
x: you can't trail a Six of the same suit as a card on the table
  = x: a Six may not trail if the table holds a card of its suit
x: score 2 for each club, to a maximum of 9
  = x: score the lesser of (2 times the number of clubs in the pile) and 9
x: the Two and Six of clubs are worth 2 points each = x: score 2 for each (Two or Six) of clubs
nobody gets the leftover cards = remainder: at the end, move the table aside
sweeps are not scored = drop broom
capturing is optional = drop greed
the dealer keeps the remaining cards = remainder: at the end, move the table to the dealer's pile
"""
PAIRS = [line.split(" = ") for line in SAME.replace("\n  ", " ").strip().split("\n")]


@pytest.fixture(autouse=True)
def base(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "base.rules").write_text(BASE, encoding="utf-8")


def text_of(rules):
    return "game Mine extends base.rules\n" + rules.replace(" // ", "\n") + "\n"


def game(rules):
    return meaning(load_rulebook("mine.rules", text=text_of(rules)))


@pytest.mark.parametrize(("written", "meant"), PAIRS, ids=[written for written, _ in PAIRS])
def test_a_wording_is_taken_for_its_meaning_and_formatting_keeps_its_words(written, meant):
    assert game(written) == game(meant)
    formatted = format_text(text_of(written), "mine.rules")
    assert formatted.lower() == text_of(written).lower()
    assert meaning(load_rulebook("mine.rules", text=formatted)) == game(meant)


def test_formatting_does_not_make_a_number_look_like_a_rank():
    text = text_of("x: a three takes three cards // y: whenever a two trails, lose two points")
    expected = "x: a Three takes three cards // y: whenever a Two trails, lose two points"
    assert format_text(text, "mine.rules") == text_of(expected)


def test_a_rule_keeps_the_writers_words():
    book = load_rulebook("mine.rules", text=text_of("Fours can't trail // drop Fours can't trail"))
    assert meaning(book) == game("")
    book = load_rulebook("mine.rules", text=text_of("Fours can't trail"))
    assert book.rules[-1].origin.text == "Fours can't trail"


def test_an_error_points_at_the_writers_words_on_any_line():
    rule = "x: whenever you capture,\n  if you have the ♦9 in your hand, lose two points"
    (error,) = check_rulebook("mine.rules", text=text_of(rule))
    assert (error.code, error.span.line) == ("not-in-pack", 3)
    assert error.source[error.span.column - 1 : error.span.end_column - 1] == "♦9"
    assert '"when a card captures, if the hand holds the ♦9, deduct 2"' in error.hint


@pytest.mark.parametrize(
    "rules",
    [
        "{0} means Aces // x: score 1 for each {0}",
        "{0} means Aces // x: you lose a point for every {0}",
        "{0} is a counter // x: when a card trails, add 1 to {0}",
        "{0} is a counter // x: whenever you trail, increase {0} by 2",
    ],
)
@pytest.mark.parametrize("name", ["face card", "steal", "deck", "picture", "twelve", "coins"])
def test_a_rulebooks_own_name_outranks_a_spelling(rules, name):
    assert repr(game(rules.format(name))) == repr(game(rules.format("zzz"))).replace("zzz", name)


def test_a_word_that_a_spelling_supplies_is_never_the_rulebooks_own():
    rules = "the opponent is a seat // x: when a Two trails, show the other player's hand"
    assert [each.severity for each in check_rulebook("mine.rules", text=text_of(rules))] == [
        "error"
    ]


def deal(rules, tmp_path, **position):
    (tmp_path / "mine.rules").write_text(text_of(rules), encoding="utf-8")
    return fishbook.load(tmp_path / "mine.rules").Deal.from_position(position)


@pytest.mark.parametrize(
    ("taken", "moves"),
    [
        ("worth less than its value", ["6C takes AD 5S"]),
        ("worth at most 1", ["6C takes AD", "6C takes AD 5S"]),
        ("worth more than 5", ["6C takes 8H", "6C takes AD 5S"]),
        ("worth at least 9", ["6C takes AD 5S"]),
    ],
)
def test_cards_are_chosen_by_comparing_their_values(tmp_path, taken, moves):
    rule = f"x: a Six takes every card {taken}"
    found = deal(rule, tmp_path, hands=["6C", "2H"], table="AD 5S 8H KC").legal_moves()
    assert sorted(map(str, found)) == moves


def test_a_named_table_is_compared_like_values_even_where_it_has_a_zero(tmp_path):
    rules = "Aces count 0, Fives 3, Eights -1 towards merit // x: a Six takes every card with merit"
    position = {"hands": ["6C", "2H"], "table": "AD 5S 8H KC"}
    found = deal(f"{rules} less than 0", tmp_path, **position).legal_moves()
    assert sorted(map(str, found)) == ["6C takes 8H", "6C takes AD 5S"]


@pytest.mark.parametrize(("hand", "moves"), [("KC 2H", ["2H"]), ("KC KH", ["KC", "KH"])])
def test_a_ban_unless_forced_leaves_a_move(tmp_path, hand, moves):
    rule = "x: you cannot trail a King unless you have to"
    found = deal(rule, tmp_path, hands=[hand, "3H 4H"], table="5S").legal_moves()
    assert sorted(map(str, found)) == moves


def test_a_good_rulebook_is_checked_without_the_spellings_or_the_dictionary():
    code = (
        "import sys; from fishbook.dsl.load import check_rulebook; "
        "assert all(each.severity == 'warning' for each in check_rulebook('base.rules')); "
        "assert not {'fishbook.dsl.spellings', 'spellchecker'} & {*sys.modules}"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_rule_that_can_only_replace_another_does_so_and_is_told_its_name():
    rule = "spoils: the dealer gets the leftover cards"
    assert game(rule) == game("remainder: at the end, move the table to the dealer's pile")
    assert game(f"{rule} // drop spoils") == game("drop remainder")
    found = check_rulebook("mine.rules", text=text_of(rule))
    (warning,) = [each for each in found if each.code == "replaces-rule"]
    assert [fix.text for fix in warning.fixes] == ["remainder: the dealer gets the leftover cards"]


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("x: when you sweep, gain two points", "scored-twice"),
        ("x: a Ten captures everything except Twos", "exception-leaks"),
        ("x: whenever you trail, show a card in the hand", "every-card"),
        ("x: whenever you trail, if the hand holds the red Aces, gain a point", "any-of-them"),
    ],
)
def test_a_doubt_about_the_plain_rule_is_raised_for_its_spelling(rule, code):
    found = check_rulebook("mine.rules", text=text_of(rule))
    assert code in [each.code for each in found if each.span.line == 2]


def test_hands_that_the_players_swap_are_swapped_once(tmp_path):
    (tmp_path / "mine.rules").write_text(text_of("x: at the start, players swap hands"), "utf-8")
    game = fishbook.load(tmp_path / "mine.rules")
    dealt = fishbook.load(tmp_path / "base.rules").Deal(2, seed=1).position()["hands"]
    assert game.Deal(2, seed=1).position()["hands"] == dealt[::-1]


@pytest.mark.parametrize(
    "rule", ["the last capture of the deal is worth 1 point", "the last player to capture gets 1"]
)
@pytest.mark.parametrize(
    ("taker", "scores"), [(0, [1, 0]), (2, [1, 0]), (3, [0, 1]), (None, [0, 0])]
)
def test_the_last_capture_scores_whichever_partner_makes_it(tmp_path, rule, taker, scores):
    (tmp_path / "mine.rules").write_text(f"game Mine extends Scopa\nx: {rule}\n", "utf-8")
    position = {"hands": [""] * 4, "last_taker": taker}
    deal = fishbook.load(tmp_path / "mine.rules").Deal.from_position(position)
    assert list(deal.scores()) == scores

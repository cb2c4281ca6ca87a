"""Sentences that a player could take two ways, and plain ones that must be left in peace."""

import re
from pathlib import Path

import pytest
from as_read import holds

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics.messages import DOUBTS
from fishbook.dsl.load import check_rulebook, load_rulebook
from fishbook.dsl.resolve.sources import BUNDLED
from fishbook.dsl.tools.clarifying import clarified

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]

# The code, the game extended, the rules, and an example of what a reader expects. "|" ends a line.
EXPECTED = [
    ("any-of-them", "scopa", "reds: score 2 if the pile holds the red Aces",
     "hands - / -|piles AH / AC|reds scores 0, 0"),
    ("any-of-them", "scopa", "a match means ♥K and ♥Q|wed: score 2 if the pile holds a match",
     "hands - / -|piles KH / AC|wed scores 0, 0"),
    ("every-card", "zing", "when a King trails, move a spade in the hand aside",
     "hands KH 2S 5S / 3D|play KH|hands are 5S / 3D"),
    ("every-card", "zing", "when a King trails, capture an Ace",
     "hands KH AS / 3D|table AC AD 2D|play KH|piles are AC / -"),
    ("every-card", "scopa", "when a King captures, move the King to the table",
     "hands KH KD / 3D|table KS|play KH takes KS|table is KH"),
    ("every-card", "cassino", "a Queen also takes a heart",
     "hands QC / 3D|table QS 2H 5H|QC takes QS 2H is legal"),
    ("higher-by-value", "zing", "an Ace takes the highest card on the table",
     "hands AC / 3D|table 9H KS|AC takes KS is legal"),
    ("higher-by-value", "cassino", "you must trail your lowest card",
     "hands 2C KD / 3D|table 9H|KD is illegal"),
    ("higher-by-value", "basra", "a Five takes any higher card",
     "hands 5C / 3D|table 4H QS|5C takes QS is legal|5C takes 4H is illegal"),
    ("any-number", "cassino", "a Queen takes any heart",
     "hands QC / 3D|table 2H 5H|QC takes 2H 5H is illegal"),
    ("the-card", "zing", "when a card trails, if the card is a King, score 1",
     "hands KH 2D / 3D|play KH|scores are 1, 0"),
    ("exact-count", "zing", "aces: score 1 if the pile holds 2 Aces",
     "hands - / -|piles AC AD AH / -|aces scores 1, 0"),
    ("every-one", "cassino", "a Two may not trail if a King is on the table",
     "hands 2C 5D / 3D|table KH|2C is illegal"),
    ("not-all", "cassino", "when a card captures, if the cards taken are not red, score 1",
     "hands 5C 2D / 3D|table 2S 3H KH|play 5C takes 2S 3H|scores are 0, 0"),
    ("whole-set", "zing", "wed: score 2 for the King and Queen",
     "hands - / -|piles KC QH / KD|wed scores 2, 0"),
    ("every-copy", "zing", "the pack has 2 of each Seven",
     "hands - / -|piles 7D / 2C|good seven scores 5, 0"),
    ("and-for-or", "zing", "sets: score 3 for each Jack, Queen and King",
     "hands - / -|piles JC QC QD KH / KD KS|sets scores 3, 0"),
    ("and-for-or", "zing", "you get 3 points for every Queen and King",
     "hands - / -|piles QC QD KH / KD KS 2C|scores are 3, 0"),
    ("before-scoring", "zing", "at the end of the deal, if your score is 0, you lose 2 points",
     "hands - / -|piles 2C / -|scores are 5, -2"),
    ("and-for-or", "cassino", "a Two takes a King and a Queen",
     "hands 2C / 3D|table KH KS QD|moves are 2C; 2C takes QD KH; 2C takes QD KS"),
    ("no-place", "zing", "kings: score the number of Kings",
     "hands - / -|piles KC / -|kings scores 1, 0"),
    ("no-place", "cassino", "when a card captures, score the number of Twos or Threes taken",
     "hands 5C 2D / 4D|table 2S 3H KH|play 5C takes 2S 3H|scores are 2, 0"),
    ("no-place", "cassino", "when a Two trails, move the Aces to the pile",
     "hands 2C 5D / AD|table AH|play 2C|piles are AH / -"),
    ("no-place", "zing",
     "give is a call that names a card|the player may call give once a deal|"
     "when the player calls give, move the cards named aside",
     "hands 2C / 3D|call give 3D is illegal"),
    ("range-unused", "zing", "n: score the number of suits where the pile holds at least 2 cards",
     "hands - / -|piles 2C 3C 4H / -|n scores 1, 0"),
    ("counts-itself", "cassino", "backing: a build is for a card in the hand",
     "hands 5C 2D / 3D|table 5H|5C builds 5 on 5H is illegal"),
    ("taken-together", "cassino",
     "when a Two trails, if the number of cards in each opponent's hand is 1, score 1",
     "hands 2C 4H / 5D / 6D|play 2C|scores are 1, 0, 0"),
    ("and-for-or", "zing",
     "hip is a call|hop is a call|the player may call hip or hop|"
     "when the player calls hip and hop, score 1",
     "hands 2C / 3D|call hip|scores are 0, 0"),
    ("place-comes-later", "cassino", "when a Two trails, move the first 1 Ace in the hand aside",
     "hands 2C AH AS / 5D|play 2C|hands are AS / 5D"),
    ("first-by-rank", "cassino", "when a Two trails, move the first 1 (stock) aside",
     "hands 2C 4H / 5D|stock KH AS|play 2C|stock is AS"),
    ("place-for-the-list", "cassino", "when a Two trails, capture it and the Aces in the hand",
     "hands 2C AH 4H / 5D|play 2C|piles are AH 2C / -"),
    ("counts-itself", "cassino", "a card may not trail if the hand holds a card of its suit",
     "hands 2C 4H 5H / 5D|moves are 2C"),
    ("opponent-unused", "cassino", "when a Two trails, for each opponent, draw 1",
     "hands 2C 4H / 5D|stock KH|play 2C|hands are 4H / 5D KH"),
    ("opponent-unused", "cassino", "when a Two trails, for each opponent, pay 2 to the player",
     "hands 2C 4H / 5D / 6D|play 2C|scores are 4, -2, -2"),
    ("opponent-unused", "zing", "ace: score 1 if there is an opponent where the pile holds ♠A",
     "hands - / -|piles AS / -|ace scores 0, 1"),
    ("dealer-only", "cassino", "gift: after scoring, if the score is 0, score 1",
     "hands - / -|piles - / 2C|gift scores 1, 0"),
    ("they-score", "cassino", "when a Two trails, score 1 for each opponent",
     "hands 2C 4H / 5D / 6D|play 2C|scores are 2, 0, 0"),
    ("taken-together", "cassino", "when a Two trails, if each opponent's hand holds ♦5, score 1",
     "hands 2C 4H / 5D / 6D|play 2C|scores are 0, 0, 0"),
    ("first-seat-only", "scopa", "last: score 2 if the player is the last taker",
     "hands - / - / - / -|last taker 2|last scores 2, 0"),
    ("first-seat-only", "scopa", "last: score 2 if the player is the dealer",
     "hands - / - / - / -|last scores 0, 2"),
    ("first-seat-only", "scopone", "last: score 1 if the player is the last taker",
     "hands - / - / - / -|last taker 2|last scores 1, 0"),
    ("shared-tally", "zing", "lays is a counter|when a card trails, add 1 to lays|n: score lays",
     "hands 2C / -|play 2C|n scores 1, 0"),
    ("seat-by-seat", "cassino", "pity: score 5 for the lowest closing score",
     "hands - / -|piles - / 2C|pity scores 5, 0"),
    ("seat-by-seat", "cassino",
     "when a Two trails, for each player, move the Kings in the next player's hand to the hand",
     "hands 2C KC / KD|play 2C|hands are KD / KC"),
    ("before-scoring", "cassino", "at the end, for each side, multiply the score by 2",
     "hands - / -|piles 2C / -|scores are 6, 0"),
    ("which-score", "cassino", "when a card trails, if the score is at least 20, deduct 1",
     "hands 2C 4H / 5D|match scores 20, 0|play 2C|scores are -1, 0"),
    ("hand-when-scoring", "cassino", "score 2 if the hand holds ♠K",
     "deck KS 2C 3C 4C 5C 6C 7C 8C|scores are 2, 0"),
    ("no-value-named", "cassino", "a card may not capture if the value named is 5",
     "hands 5C / 4D|table 5H|5C takes 5H is illegal"),
    ("otherwise-nothing", "cassino", "when a card captures, multiply the score by 2 if it is red",
     "hands 5C 2D / 4D|table 5H|play 5C takes 5H|scores are 1, 0"),
    ("lead-so-far", "scopa", "x: score 2 if the player is the winner|score 5 for each King",
     "hands - / -|piles KC / 7D 2D|x scores 2, 0"),
    ("round-when-scoring", "scopa", "x: score 2 for each King if it is the last round",
     "hands KC / -|table KH|piles KS / -|play KC takes KH|x scores 4, 0"),
    ("only-adds", "scopa", "a King takes one card of its rank",
     "hands KC / 4D|table 3H 7H|KC takes 3H 7H is illegal"),
    ("only-adds", "cassino", "a Ten takes one Ten",
     "hands TC / 4D|table 3H 7H|TC takes 3H 7H is illegal"),
    ("exception-leaks", "royal-cassino", "a King takes every court except a Queen",
     "hands KC / 4D|table AH QH|KC takes AH QH is illegal"),
    ("scored-twice", "cassino", "sweep: when a Five makes a sweep, score 2, then play again",
     "hands 5C 2D / 4D|table 5H|play 5C takes 5H|scores are 2, 0"),
    ("no-value-named", "cassino",
     "big means the value named is at least 8|when a card captures, if big, score 1",
     "hands 9C 2D / 4D|table 9H KH|play 9C takes 9H|scores are 1, 0"),
    ("every-card", "zing", "when a King trails, move (a spade in the hand) aside",
     "hands KH 2S 5S / 3D|play KH|hands are 5S / 3D"),
    ("only-adds", "cassino", "a card takes one group that totals its value",
     "hands 5C / 4D|table 5H 5S|5C takes 5H 5S is illegal"),
    ("only-adds", "cassino", "a Two may start a build if the round is 2",
     "hands 2C 5C / 4D|table 3H|2C builds 5 on 3H is illegal"),
    ("exception-leaks", "pisti", "clearing: a Jack takes the table except ♦10",
     "hands JC / 4D|table TD JH|JC takes TD JH is illegal"),
    ("exception-leaks", "scopa",
     "summing: a card except a Six takes one group that totals its value",
     "hands 6C / 4D|table 6H|6C takes 6H is illegal"),
    ("exception-leaks", "zing", "clearing: a Jack takes the table unless the table holds a Ten",
     "hands JC / 4D|table TD JH|JC takes TD JH is illegal"),
    ("scored-twice", "escoba", "when a card makes a sweep, play again, then score 2",
     "hands KC 2D / 4D|table 5H|play KC takes 5H|scores are 2, 0"),
    ("scored-twice", "basra", "score 2 for each Jack",
     "hands - / -|piles JC / AC|scores are 2, 1"),
    ("scored-twice", "zing", "score 1 for each Ace|score 2 for each Ace",
     "hands - / -|piles AC / 2C|scores are 2, 0"),
    ("no-value", "tablanette", "Page is a rank, written P",
     "hands PC / 4D|table PH|PC takes PH is legal"),
    ("value-or-points", "zing", "♣2 counts 3", "hands - / -|piles 2C / 3C|scores are 3, 0"),
]  # fmt: skip

PLAIN = """
score 1 if the pile holds a Seven
score 1 if the pile holds Sevens
score 1 if the pile holds ♠7 or ♣7
score 1 if the pile holds the Seven of spades
score 1 if the pile holds all of the Sevens
score 1 if the pile holds 4 Sevens
score 4 for the Sevens
score 4 for ♦J, ♦Q and ♦K
score 1 for each King or Queen
score 1 for each ♠A
score 1 for most red cards
score the score if the pile holds ♠7
score 1 for the best score
score 1 if the number of players is 3 and the player is the dealer
score 1 if the stock is empty and the hands are empty
score the number of cards in the cards left
score the highest value of the cards in the pile
a Two takes every card of its suit
a Two takes the red cards
a Two takes a King
a King takes any red cards
an Ace takes the table unless the table holds an Ace
a King takes the table except Queens instead
a card takes one group that makes 11 with it
a Five takes one card of its rank instead
a King also takes the Aces
a King also takes ♠A
a card may not trail if the table holds 3 cards
a card may not trail if the hand holds 4 Kings
a card may not trail if the rest of the hand holds a card of its rank
a card may not trail if ♠A is on the table
a card may not build if the value named is more than 8
when a card captures, if the cards taken are red, score 1
when a card captures, if the cards taken hold 3 cards of its rank, score 1
when a card captures, if the cards taken hold the previous card, score 1
when a card captures, score the number of Aces taken
when a card builds, score the value named
when a King captures, capture the Aces on the table
when a King captures, move it to the table
when a King captures, move the next player's hand to the table
when a King captures, for each opponent, deduct 1 from that opponent, then score 1
when a King captures, for each opponent, move the Aces in that opponent's hand to the pile
when a King captures, for each opponent, collect 1 from that opponent
when a King captures, for each player, draw 1
when a King makes a sweep, also score 2
when a card makes a sweep, collect 1 from each opponent
when a card makes a sweep, play again
before the deal, move the Kings aside
at the opening, move ♠A to the table
at the opening, for each rank, if the table holds 4 cards of that rank, capture cards of that rank
at the opening, for each player, move the Aces in the hand to the dealer's hand
when hands are dealt, for each player, move the Aces in the hand to the pile
at the end, for each side, if the player has most cards, collect 1 from each opponent
at the end, for each side, if the match score minus the score is 0, score 1
after scoring, for each side, if the score is 0, deduct 1
after a sweep, each opponent scores 1
Kings and Queens score 2 each
score 1 for every King or Queen and score 1 for each Five
Aces count 1 or 11
the pack has 2 of each King
Page is a rank, written P|Pages count 7
a Five takes any lower card
Joker is a card, written JK|a Joker takes the table|a King takes any Jokers
"""


def text_of(game, rules):
    return f"game Mine extends {game}\n{rules}\n".replace("|", "\n")


def doubts(text):
    return [each for each in check_rulebook("mine.rules", text=text) if each.code in DOUBTS]


each_doubt = pytest.mark.parametrize(
    ("code", "game", "rules", "example"), EXPECTED, ids=[case[2] for case in EXPECTED]
)


@pytest.mark.sampled(one_in=2)
@each_doubt
def test_the_first_fix_says_what_a_reader_expects(code, game, rules, example):
    text = text_of(game, rules)
    first = next(each for each in doubts(text) if each.code == code).fixes[0]
    assert not holds(text, example)
    assert holds(first.applied(text), example)


@pytest.mark.sampled(one_in=4)
@each_doubt
def test_the_last_fix_changes_nothing_and_settles_the_doubt(code, game, rules, example):
    text = text_of(game, rules)
    assert all(each.fixes[-1].keeps_meaning for each in doubts(text))
    explicit, _ = clarified("mine.rules", text)
    assert not doubts(explicit)
    assert not holds(explicit, example)
    assert clarified("mine.rules", explicit) == (explicit, 0)


@pytest.mark.parametrize("rules", PLAIN.strip().splitlines())
def test_a_plain_sentence_draws_no_warning(rules):
    assert not doubts(text_of("cassino", rules))


@pytest.mark.parametrize(
    ("rules", "example"),
    [
        (
            "n: score 2 for each Ace in the next player's pile",
            "hands - / -|piles AC / -|n scores 0, 2",
        ),
        ("when a Two trails, show the stock", "hands 2C / 3D|stock KH|play 2C|seat 0 sees KH"),
    ],
)
def test_a_rule_that_does_nothing_is_offered_what_it_was_for(rules, example):
    text = text_of("zing", rules)
    ((fix,),) = (each.fixes for each in doubts(text))
    assert not holds(text, example)
    assert holds(fix.applied(text), example)


def test_every_opponent_gives_up_a_card_of_their_own():
    text = text_of("scopa", "when a Two trails, your opponent discards their highest card")
    (found,) = check_rulebook("mine.rules", text=text)
    example = "hands 2C / 3D KD / 4H 6H|table 7S|play 2C|hands are - / 3D / 4H"
    assert holds(found.fixes[0].applied(text), example)


def test_a_second_pack_leaves_out_what_the_first_does():
    text = text_of("chkobba", "the pack has 2 of each spade")
    (found,) = doubts(text)
    packs = [load_rulebook("mine.rules", text=fix.applied(text)).pack for fix in found.fixes]
    assert [sum(face.copies for face in pack) for pack in packs] == [50, 56]


def test_an_inherited_rule_is_made_explicit_under_each_of_its_readings():
    explicit, _ = clarified("mine.rules", text_of("tablanette", "the pack has 2 of each card"))
    assert "reading account=parlett\n  good club: score 1 for all copies of ♣J" in explicit
    assert "reading account=phillips\n  good club: score 1 for all copies of ♣2" in explicit


def test_a_rewording_that_changes_the_game_is_not_taken_for_the_same():
    one, other = (Checked("mine.rules", text_of("zing", f"score {n} for ♠A")) for n in (1, 2))
    assert one.plays_as(one.with_text(one.text))
    assert not one.plays_as(other)


def test_to_hold_the_whole_of_something_is_to_hold_all_of_it():
    text = text_of("mulle", "both: score 1 if the pile holds all copies of ♠K")
    assert holds(text, "hands - / -|piles KS / -|both scores 0, 0")
    assert holds(text, "hands - / -|piles KS KS / -|both scores 1, 0")


def samples():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        blocks = re.findall(r"(<!-- faulty.*\n+)?```rules\n((?s:.*?))```", text)
        yield from (block for faulty, block in blocks if not faulty)


def test_no_sample_in_the_docs_and_no_common_rulebook_is_doubtful():
    found = [each for sample in samples() for each in doubts(sample)]
    found += [each for file in BUNDLED.glob("common/*.rules") for each in check_rulebook(file)]
    assert [f"{each.source}: {each.message}" for each in found] == []


def test_the_manual_lists_every_doubt():
    pages = (ROOT / "docs" / page for page in ("language/doubts.md", "checking.md"))
    manual = "".join(page.read_text(encoding="utf-8") for page in pages)
    assert [code for code in DOUBTS if f"`{code}`" not in manual] == []

import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown_it import MarkdownIt

from fishbook._cli import main
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.tools.explain import contrast, explain
from fishbook.dsl.tools.formatting import format_text

BASE = """\
game Base
source the club's notebook
leaves out the forfeits
players 2 or 4 in partnerships
deal 4 each and 4 to the table
cards: score 3 for most cards  > inferred: the page is torn
sweep: when a card makes a sweep, score 1
summing: a numeral takes one group that totals its value
game is 21
reading sweep=one
reading sweep=five  > inferred: as the old hands play
  sweep: when a card makes a sweep, score 5
"""


@pytest.fixture(autouse=True)
def beside_a_base_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("base.rules").write_text(BASE)


def explained(*words, rules=None):
    if rules is not None:
        Path("mine.rules").write_text(f"game Mine extends base.rules\n{rules}\n", encoding="utf-8")
        words = ("mine.rules", *words)
    result = CliRunner().invoke(main, ["explain", *words], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def told(*words, rules=None):
    return " ".join(explained(*words, rules=rules).split())


def changes(rules):
    output = explained("--against", "base.rules", "--markdown", rules=rules)
    return [line[2:].replace("*", "") for line in output.splitlines() if line.startswith("- ")]


def test_a_game_is_told_in_a_books_order_with_the_prelude():
    text = explained("base.rules", "--markdown")
    assert re.findall("^## (.*)", text, re.M) == [
        "Players", "Cards", "Deal", "Play", "Capturing", "During play", "End of the deal",
        "Scoring", "Winning", "Terms", "Readings", "Left out", "Why rules are inferred",
    ]  # fmt: skip
    assert "A card may be trailed: laid on the table, taking nothing." in text
    assert "put every card on the table into the last taker's pile" in text
    assert '"sweep" holds when the move is a capture and the table is empty.' in text
    assert '"red"' not in text
    assert "- The forfeits." in text


def test_inheritance_is_resolved():
    text = told(rules="drop remainder, cards\nsweep: when a card makes a sweep, score 2")
    assert "A variant of Base." in text
    assert "Summing. A card from Ace to Ten may capture a single set" in text
    assert "makes a sweep, the player gains 2 points." in text
    assert "Cards left on the table go to nobody." in text
    assert not re.search("gains 1|most cards|last taker", text)


def test_a_reading_is_resolved_and_its_rules_take_its_mark():
    text = told("base.rules", "--reading", "sweep=five")
    assert "makes a sweep, the player gains 5 points. [inferred 1]" in text
    assert "follow sweep=five, rather than sweep=one." in text
    assert "1. As the old hands play. 2. The page is torn." in text
    assert text == told("base.rules:sweep=five")


def test_an_inferred_setting_or_drop_is_marked():
    text = told(rules="Kings count 13 > inferred: a guess\ndrop sweep > inferred: never mentioned")
    assert "Jacks and Queens nothing; Kings 13. [inferred 1]" in text
    assert "Not played here: when a card makes a sweep, score 1. [inferred 2]" in text


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("the pack has no Twos, Threes or Nines", "40 cards: Ace, Four to Eight and Ten to King"),
        ("the pack has no ♠Q", "hearts and spades, without ♠Q."),
        ("the pack has 2 of each card", "and spades. It has 2 of each."),
        ("the pack has 3 of each Ace", "3 of the Aces; and 1 of every other card"),
        ("stars are a suit, written X", "diamonds, hearts, spades and stars."),
        ("Joker is a card, written JK", "hearts and spades, with the Joker."),
        ("Aces count 1 or 11", "Aces count 1 or 11; Twos to Tens their pips;"),
        ("♠2 counts 15", "Aces to Tens (except ♠2) count their pips; ♠2 15;"),
        ("Aces count 14 when played", "When played, Aces count 14."),
        ("players 2 to 5, usually 3", "2 to 5 play, usually 3, each alone."),
        ("Kings count 1 to 13", "Kings anything from 1 to 13."),
        ("players 1 to 3 in one team", "All are on one side, against the game."),
        ("players 6 in 2 teams", "6 play. They play as two sides, partners sitting alternately."),
        ("with 2 players, the pack has no Twos", "With 2 players, take out every Two."),
        ("refill with 2 each", "deal each player 2 cards from it."),
        ("game is 9, won at once", "A side that gets there wins on the spot"),
        ("deal 1 each, once", "Deal 1 card to each player and none to the table."),
        ("deal 5 each and 4 to the table", "A stock too short for that is shared equally"),
        ("game is 3 deals\nthe lowest score wins", "A match is 3 deals. The lowest total wins"),
        ("at the opening, score 1", "are out, the dealer gains 1 point."),
        ("score 1 for most Aces even if tied", "If several tie, each does."),
    ],
)  # fmt: skip
def test_settings_are_told_by_their_effect(rules, said):
    assert said in told(rules=rules)


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("game", bundled_names())
def test_no_rule_or_mark_of_a_bundled_game_is_lost(game):
    book, page = load_rulebook(game), explain(game, {})
    text = " ".join(point.text for point in page.points).lower()
    for rule in (each for each in book.rules if not each.origin.game.endswith("-counters")):
        assert any(rule.origin.text in each for point in page.points for each in point.written)
        assert not rule.origin.inferred or rule.origin.inferred in page.reasons()
    assert all(omission.lower() in text for omission in book.omissions)
    assert contrast(page, page, "", "").points == ()
    if book.ancestors and book.ancestors[0][0] in bundled_names():
        parent = explain(book.ancestors[0][0], {})
        assert contrast(page, parent, "", "").points


@pytest.mark.slow
@pytest.mark.parametrize(
    "said",
    [
        "Go-Stop It follows the rules common to the Flower Games.",
        "48 cards: Jan-crane, Jan-poem, Jan-plain1, Jan-plain2; Feb-warbler,",
        "plains (except Nov-lightning and Dec-yellow) count 1; Sep-cup, Nov-lightning and Dec",
        "The dealer leads.",
    ],
)
def test_a_family_and_its_own_pack_are_told_by_name(said):
    assert said in told("go-stop")


def test_against_shows_only_what_is_new_changed_or_gone():
    assert changes("drop cards\ngame is 31\nsweep: when a card makes a sweep, score 2\n"
                   "aces: score 1 for each Ace")[:4] == [
        "Now: Sweep. After a card makes a sweep, the player gains 2 points.",
        "Was: Sweep. After a card makes a sweep, the player gains 1 point.",
        "New: Aces. Each side gains 1 point for every single Ace in their pile.",
        r"Gone: Cards. The side with the most cards in their pile gains 3 points. "
        "If several tie, none does. [inferred 1]",
    ]  # fmt: skip


def test_a_new_name_or_spelling_is_no_difference():
    assert changes("drop cards\nmajority: SCORE 3 for the most card") == []
    assert "The rules are those of Base." in told("--against", "base.rules", rules="")


def differs(one, other):
    """Whether two games that add these rules to the base are told apart."""
    Path("other.rules").write_text(f"game Other extends base.rules\n{other}\n", encoding="utf-8")
    return "except as follows" in told("--against", "other.rules", rules=one)


@pytest.mark.parametrize(
    ("rules", "one", "other"),
    [
        ("x: a Seven takes {} red card", "a", "the"),
        ("x: a Seven takes {} King instead", "a", "the"),
        ("x: a Seven takes {} card on the table", "a", "the"),
        ("x: a Seven takes {}cards on the table", "a ", ""),
        ("x: a Seven takes {} card of its suit", "a", "the"),
        ("x: a prize means {}\nscore 1 for each prize", "a King", "a Queen"),
        ("a prize means {}\ndeal (the number of prizes) each", "a King", "♦7"),
        ("luck is a counter{}", "", " kept between deals"),
        ("x: score {}", "5 minus the round", "the round minus 5"),
        ("x: score {}", "2 plus 2 plus the round", "2 plus the round"),
    ],
)
def test_rules_that_mean_different_things_differ(rules, one, other):
    assert differs(rules.format(one), rules.format(other))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("a Seven takes the red cards", "a Seven takes every red card"),
        ("a Seven takes a King", "a Seven takes 1 King"),
        ("score 1 for each Ace, Two or King", "score 1 for each King, Ace or Two"),
        ("when a card trails, deduct 1", "when a card trails, score -1"),
        ("when a card captures, play again", "when a card captures, give the turn to the player"),
        ("score 1 if the round is 2 or 3", "score 1 if the round is 3 or 2"),
        ("score 1 if the pile holds an Ace", "score 1 if the pile holds at least 1 Ace"),
        (
            "a Two takes one card that makes 9 with it",
            "a Two takes one card that totals 9 minus its value",
        ),
    ],
)
def test_rules_that_mean_the_same_do_not(one, other):
    assert not differs(one, other)


def test_a_new_pack_is_told_once():
    Path("base.rules").write_text(f"{BASE}score 1 for most spades then cards\n")
    said = changes("the pack has no Twos")
    assert said[0].startswith("Now: The pack has 48 cards")
    assert len(said) == 4  # the pack and its values, now and before; and no rule


def test_the_order_of_a_repeated_rule_is_a_difference():
    add, double = "at the end, add 1 to luck", "at the end, set luck to luck times 2"
    rules = "luck is a counter\nx: {}\ny: {}\nz: {}"
    assert differs(rules.format(add, add, double), rules.format(add, double, add))


def test_a_rule_given_twice_is_a_difference():
    assert changes("again: when a card makes a sweep, score 1") == [
        "New: Again. After a card makes a sweep, the player gains 1 point. "
        'This comes on top of anything from "sweep".'
    ]


def test_a_redefined_term_is_a_difference():
    assert (
        changes("a sweep means it captures")[0] == 'Now: "sweep" holds when the move is a capture.'
    )


def test_order_is_a_difference_where_it_matters():
    first, second = "at the end, move the table aside", "at the end, capture the table"
    Path("base.rules").write_text(f"{BASE}away: {first}\nkept: {second}\n")
    assert changes(f"drop away\nlater: {first}") == [
        'Now: These rules apply in another order: "remainder", then "kept", then "later".'
    ]


def test_one_reading_against_another():
    text = told("base.rules", "--reading", "sweep=five", "--against", "base.rules")
    assert text.startswith("Base (sweep=five), against Base")
    assert "Now: Sweep. After a card makes a sweep, the player gains 5 points." in text


@pytest.mark.parametrize(
    "words",
    ["<b>x</b> &amp; *y* _z_", "[a](b) ![c](d) `e` ~~f~~", "1. first", "- a | b \\", "= 2#"],
)
def test_users_text_stays_text_in_markdown(words):
    Path("mine.rules").write_text(
        f"game {words} extends base.rules\nsource {words}\nleaves out {words}\n"
        f"{words}: score 1 for each Ace > inferred: {words}\n"
    )
    tokens = (
        MarkdownIt("commonmark")
        .enable(["table", "strikethrough"])
        .parse(explained("mine.rules", "--markdown"))
    )
    inline = [token.children for token in tokens if token.type == "inline"]
    kinds = {child.type.split("_")[0] for children in inline for child in children}
    assert kinds == {"text", "strong", "em"}
    lines = ["".join(child.content for child in children) for children in inline]
    assert sum(words in line.lower() for line in lines) == 5


def test_a_terminal_is_sent_no_control_characters_and_suits_fall_back_to_letters():
    Path("mine.rules").write_text(
        "game Mine\x1b[2J extends base.rules\nscore 1 for ♦7\n", encoding="utf-8"
    )
    output = CliRunner(charset="ascii").invoke(main, ["explain", "mine.rules"], color=True).output
    assert "Mine?[2J" in output
    assert "with the D7 in" in output
    assert max(map(len, output.splitlines())) <= 100


@pytest.mark.parametrize(
    "words", [["nope"], ["base.rules", "--against", "nope"], ["base.rules", "--reading", "a=b"]]
)
def test_a_fault_is_reported_and_nothing_is_printed(words):
    result = CliRunner().invoke(main, ["explain", *words], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (1, "")
    assert ": error: " in result.stderr


def test_a_match_with_no_set_length_is_not_told_as_one_deal_each():
    text = told("seep")
    assert "goes on until a rule ends it" in text
    assert "Unless a rule says who deals next" in text
    assert "one deal for each player" not in text


def test_what_comes_before_the_deal_is_told_before_it():
    text = told("seep")
    assert text.index("hand gets 4 cards") < text.index("Deal 4 cards to the table")


STREAK = """\
the streak is a counter for each player
a fine haul means the cards taken hold a King
hot: when a card makes a fine haul, score the streak, then add 1 to the streak  > inferred: why not
cold: when a card trails, set the streak to 0
explain streak, hot,
  cold as "Kings in a row: each scores
  a point more than the last"
reading cold=reset
reading cold=half
  cold: when a card trails, set the streak to the streak divided by 2
reading cold=never
  drop cold
  explain streak and hot as “Each King scores a point more.”
"""
SUMMARY = "Hot. Kings in a row: each scores a point more than the last. [inferred 1]"


def test_a_summary_stands_for_its_rules_and_the_terms_that_only_they_use():
    text = told(rules=STREAK)
    assert SUMMARY in text
    assert not re.search("streak|fine haul|Cold", text)
    assert changes(STREAK) == [f"New: {SUMMARY}"]
    assert format_text(f"game Mine extends base.rules\n{STREAK}").endswith(STREAK)


@pytest.mark.slow
def test_a_section_that_summaries_have_emptied_is_left_out():
    assert "During play" not in told("swazi-casino")
    assert "During play" in told("swazi-casino", "--as-written")
    assert "During play" in told(rules=STREAK)


def test_as_written_shows_every_rule_beside_its_meaning():
    text = told("--as-written", rules=STREAK)
    assert "streak becomes 0. Written: cold: when a card trails, set the streak to 0" in text
    assert "Kings in a row" not in text


@pytest.mark.parametrize(
    ("change", "stands"),
    [
        ("aces: score 1 for each Ace", True),
        ("drop cold", False),
        ("cold: when a card trails, set the streak to 1", False),
        ("a fine haul means the cards taken hold a Queen", False),
    ],
)
def test_a_summary_is_inherited_until_its_rules_change(change, stands):
    Path("base.rules").write_text(BASE + STREAK.partition("reading")[0], encoding="utf-8")
    text = told(rules=change)
    assert ("Kings in a row" in text, "streak goes up by 1" in text) == (stands, not stands)


def test_a_reading_has_its_own_summary_or_none():
    assert "Kings in a row" not in told("--reading", "cold=half", rules=STREAK)
    assert "Each King scores a point more." in told("--reading", "cold=never", rules=STREAK)
    assert "Each King" not in told(rules=STREAK)


def test_ranks_and_suits_of_a_rulebooks_own_need_no_other_name():
    Path("pond.rules").write_text(
        "game Pond\nplayers 2\nthe pack is made of Eel-red, Eel-blue, Pike-red, Pike-blue\n"
        "a card's rank is Eel or Pike\na card's suit is red or blue\n"
        "deal 1 each and 2 to the table\npairing: a card takes one card of its rank\n"
        "flushing: an Eel takes one card of its suit\n"
    )
    text = CliRunner().invoke(main, ["explain", "pond.rules"], catch_exceptions=False).output
    assert "of the same rank" in " ".join(text.split())
    assert "of the same suit" in " ".join(text.split())

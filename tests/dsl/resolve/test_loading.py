"""What rules come to mean, and which are in force."""

import json
import pickle

import pytest

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook
from fishbook.dsl.model import fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.syntax.tables import FOLDER, build

BASE = """game Base
players 2 or 4 in partnerships
deal 4 each
first: a card takes one card of its rank
second: score 1 for most cards
third: score 1 for ♦7
leaves out the cut
reading size=small
reading size=large
  deal 6 each
  drop third
"""


@pytest.fixture
def variant(tmp_path):
    (tmp_path / "base.rules").write_text(BASE, encoding="utf-8")

    def load(rules, **readings):
        text = f"game Mine extends ../base.rules\n{rules}\n"
        (tmp_path / "mine").mkdir(exist_ok=True)
        return load_rulebook(tmp_path / "mine" / "mine.rules", readings, text=text)

    return load


def names(rulebook):
    return [rule.origin.name for rule in rulebook.rules]


def codes(load, rules, **readings):
    with pytest.raises(RulebookError) as caught:
        load(rules, **readings)
    return [each.code for each in caught.value.diagnostics]


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled_names())
def test_a_bundled_game_has_no_fault_or_warning_and_is_found_by_its_title(name):
    assert check_rulebook(name) == ()
    rulebook = load_rulebook(name)
    assert load_rulebook(rulebook.title) == pickle.loads(pickle.dumps(rulebook))
    assert len({origin.name for origin in rulebook.origins}) == len(rulebook.origins)


def test_a_replaced_rule_keeps_its_place_and_new_ones_come_last(variant):
    game = variant("fourth: score 4\nSeconds: score 2\ndrop trailing and remainder")
    assert names(game) == ["first", "seconds", "third", "fourth"]
    assert [rule.origin.game for rule in game.rules] == ["base", "mine", "base", "mine"]
    assert (game.omissions, [name for name, _ in game.ancestors]) == (("the cut",), ["base"])


def test_a_parents_reading_applies_before_the_variants_own_rules(variant):
    assert variant("", size="large").dealing.hand == p.Constant(6)
    assert variant("deal 5 each", size="large").dealing.hand == p.Constant(5)
    assert "third" not in names(variant("drop third", size="large"))


def test_a_variant_adds_choices_to_a_reading_or_fixes_it(variant):
    wider = variant("reading size=huge\n  deal 9 each", size="Huge")
    assert (wider.readings, wider.chosen) == (
        {"size": ("small", "large", "huge")},
        {"size": "huge"},
    )
    assert variant("drop reading size").readings == {}
    assert codes(variant, "drop reading size", size="large") == ["unknown-reading"]
    assert codes(variant, "", size="vast") == ["unknown-reading-choice"]


def test_a_fault_of_two_readings_together_is_found_when_both_are_chosen(variant):
    rules = "reading seats=few\nreading seats=many\n  players 10"
    assert variant(rules, seats="many").players == (10,)
    assert codes(variant, rules, seats="many", size="large") == ["deal-too-large"]


def test_a_rule_and_a_word_may_share_a_name(variant):
    game = variant("sweep: when a card makes a sweep, score 1\ntarget: score 1\ngame is 5")
    assert (names(game)[-2:], game.target) == (["sweep", "target"], 5)
    assert isinstance(game.rules[-2].condition.doing, p.ConditionTerm)


def test_a_redefined_term_changes_inherited_rules(variant):
    assert variant("numeral means Ace through Five").values[p.VALUE].keys() == {
        rank + suit for rank in "A2345" for suit in "CDHS"
    }


def test_the_pack_runs_by_rank_and_suit_with_new_ones_last(variant):
    game = variant(
        "stars are a suit, written X\nKnight is a rank, written N\nJoker is a card, written JK\n"
        "the pack has no Two through Queen\nthe pack has 2 of each Joker and ♦7\ndeal 1 each\n"
        "reading size=large\n  deal 2 each"
    )
    pack = " ".join(face.text for face in game.pack for _ in range(face.copies))
    assert pack == "AC AD AH AS AX 7D 7D KC KD KH KS KX NC ND NH NS NX JK JK"


def test_later_values_override_and_played_values_lie_on_top(variant):
    values = variant("Aces count 11 or 1, Tens nothing\n♠A counts 14 when played").values
    assert [values[p.VALUE].get(card) for card in ("AS", "TD", "9D")] == [(1, 11), None, (9,)]
    assert [values[p.PLAYING_VALUE][card] for card in ("AS", "AD")] == [(14,), (1, 11)]


@pytest.mark.parametrize(
    ("haul", "quantity"),
    [
        ("a red card", (1,)), ("the red cards", "every"), ("the table", "every"), ("♦7", "every"),
        ("3 or 1 cards", (1, 3)), ("any cards", "any"), ("a group that totals 5", (1,)),
    ],
)  # fmt: skip
def test_how_many_a_capture_takes(variant, haul, quantity):
    assert variant(f"a Jack takes {haul}").rules[-1].quantity == quantity


def test_except_applies_to_the_whole_list_and_side_by_side_words_to_each_other(variant):
    subject = variant("Aces or red Kings except diamonds may not trail").rules[-1].subject
    assert fixed_faces(subject) == {"AC", "AH", "AS", "KH"}


def test_a_citation_gives_lines_and_a_reason(variant):
    origin = variant("score 1  > lines 3-5 and 9; inferred: see line 12").rules[-1].origin
    assert (origin.lines, origin.inferred) == (((3, 5), (9, 9)), "see line 12")


def test_an_example_is_put_in_output_form(variant):
    (example,) = variant(
        "example one\n hands kh, 2♣ / - / 10d\n stock 9S 3S\n play kh takes 9d 2d\n"
        " third scores 1 0"
    ).examples
    assert example.position == {"hands": ["2C KH", "", "TD", ""], "stock": "9S 3S"}
    assert [step.value for step in example.steps] == ["KH takes 2D 9D", ("third", (1, 0))]


def test_a_deck_is_completed_from_the_pack(variant):
    (example,) = variant("example one\n deck KS AD\n the deal is not over").examples
    assert (example.deck[:5], len(example.deck)) == (("KS", "AD", "AC", "AH", "AS"), 52)


@pytest.mark.parametrize(
    ("name", "code"),
    [("scopo", "unknown-game"), ("none.rules", "unreadable-file"), (".", "unreadable-file"),
     ("", "unknown-game"), ("a\0b.rules", "unreadable-file"), ("prelude", "unknown-game")],
)  # fmt: skip
def test_a_rulebook_that_is_not_there(name, code):
    assert codes(load_rulebook, name) == [code]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rulebook", "example"])
def test_the_kept_tables_are_those_that_lark_builds(name):
    kept = json.loads((FOLDER / f"{name}.tables.json").read_bytes())
    built = json.loads(json.dumps(build(name)))
    assert kept["checksum"] == built["checksum"], "run: python -m fishbook.dsl.syntax"
    assert set(kept["spelling"].values()) == set(built["spelling"].values())
    assert sorted(map(len, kept["states"])) == sorted(map(len, built["states"]))


def test_a_rule_with_no_name_is_dropped_by_its_words_however_its_cards_are_spelt(variant):
    assert names(variant("score 2 for ♦10\ndrop SCORE 2 for td")) == names(variant(""))


def test_of_a_rule_and_a_word_drop_takes_the_one_spelt_so(variant):
    rules = "a gem means a King\ngems: score 1\n"
    assert "gems" in names(variant(rules + "drop gem"))
    assert "gems" not in names(variant(rules + "drop gems"))


@pytest.mark.slow
def test_long_and_deep_phrases_within_the_limits_are_read(variant):
    deep = variant("law " + "it is (" * 30 + "the last card" + ")" * 30)
    assert deep.laws[0].condition.name == "last card"
    assert codes(variant, "score 1 for each " + "red " * 3000) == ["rule-too-large"]


@pytest.mark.slow
def test_every_bundled_game_can_be_extended_in_todays_words():
    for name in bundled_names():
        variant = load_rulebook("mine.rules", text=f"game Mine extends {name}\n")
        assert variant.ancestors[0] == (name, load_rulebook(name).span.file)


def test_a_game_that_drops_its_own_law_under_a_reading_can_be_extended(tmp_path):
    (tmp_path / "parent.rules").write_text(
        "game Parent extends Scopa\nforty: law the piles hold 40 cards\n"
        "reading pack=whole\nreading pack=short\n  the pack has no Twos\n  drop forty\n"
    )
    text = "game Mine extends parent.rules\n"
    assert len(load_rulebook(tmp_path / "mine.rules", {"pack": "short"}, text=text).pack) == 36

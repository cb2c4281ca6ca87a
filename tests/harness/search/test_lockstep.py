"""Faults planted in a module are found by playing it against the reference interpreter."""

import ast
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from little import little
from recombine import load_variant, variants

from fishbook import harness
from fishbook.harness.cases import Case
from fishbook.harness.search import Disagreement, check_match, diagnose, lockstep, probe_secrecy
from fishbook.harness.search.against_reference import replay
from fishbook.harness.verdict import Verdict, check_play
from fishbook.harness.verify import GameUnderTest, cards_in

pytestmark = pytest.mark.slow


def first_disagreement(game, budget=1_500):
    return next((walk for walk in lockstep(game, Random(0), budget) if walk.disagreement), None)


def with_deal(**methods):
    """The little game, with some methods of its module's deals spoilt."""
    game = little()
    sound = game.module.Deal

    class Spoilt:
        def __init__(self, *arguments, deal=None, **keywords):
            self.deal = deal or sound(*arguments, **keywords)

        def __getattr__(self, name):
            if name in methods:
                return lambda *arguments: methods[name](self.deal, *arguments)
            return getattr(self.deal, name)

        def copy(self):
            return Spoilt(deal=methods.get("copy", sound.copy)(self.deal))

        @staticmethod
        def from_position(position):
            return Spoilt(deal=sound.from_position(methods.get("reads", dict)(position)))

    game.module = SimpleNamespace(**vars(game.module) | {"Deal": Spoilt})
    return game


def test_a_sound_module_agrees():
    assert first_disagreement(with_deal(), budget=300) is None


@pytest.mark.parametrize(
    ("more", "without", "instead", "about"),
    [
        ("", "one group that totals", "any groups that total", "the moves"),
        ("", "score 5", "score 4", "the score sheet"),
        ("", "most cards", "most cards even if tied", "the score sheet"),
        ("when a Six trails, move it aside", "", "", "in the position"),
        ("when a Six captures, play again", "", "", "turn"),
        ("when a Six trails, hide it", "", "", "hidden"),
    ],
)
def test_a_miscompiled_rule_is_found_and_shrunk(more, without, instead, about):
    game = little()
    game.module = little(more, without, instead).module
    walk = first_disagreement(game)
    assert about in walk.disagreement.about
    assert len(cards_in(walk.case.position)) <= 6
    assert '"game": "little"' in diagnose(game, walk.disagreement, walk.case, "little").hint


def lenient(deal, move):
    """Takes any trail that is refused for the first legal move."""
    try:
        deal.play(move)
    except ValueError:
        if " " in move or deal.over:
            raise
        deal.play(deal.legal_moves()[0])


@pytest.mark.parametrize(
    ("methods", "about"),
    [
        ({"view": lambda deal, seat: deal.position() | {"seat": seat}}, "view"),
        ({"legal_moves": lambda deal: deal.legal_moves() * 2}, "the moves"),
        ({"play": lenient}, "whether `play` takes a text"),
        ({"copy": lambda deal: deal}, "the position"),
        ({"reads": lambda position: position | {"points": None}}, "resumed"),
    ],
)
def test_a_fault_in_the_interface_is_found(methods, about):
    assert about in first_disagreement(with_deal(**methods)).disagreement.about


def test_a_module_that_crashes_is_reported_and_not_raised():
    verdict = Verdict("little")
    check_play(with_deal(play=lambda deal, move: 1 // 0), verdict)
    (fault,) = verdict.faults
    assert "module:    ZeroDivisionError" in fault.hint


def test_a_lost_card_is_found():
    def careless(deal):
        position = deal.position()
        return position | {"piles": [pile.replace("AS", "") for pile in position["piles"]]}

    verdict = Verdict("little")
    check_play(with_deal(position=careless), verdict, effort=0.05)
    assert verdict.faults[0].code == "lost-card"
    assert "lost: AS" in verdict.faults[0].hint


@pytest.mark.parametrize(
    ("kept", "target", "about"),
    [
        (", kept between deals", "game is 3 deals", "a match's winners"),
        ("", "game is 4 deals", '"counters" in a match'),
    ],
)
def test_a_fault_in_the_match_is_found(kept, target, about):
    rules = "pot is a counter{}\nwhen a card is played, add 1 to pot"
    game = little(rules.format(", kept between deals"), "game is 11", "game is 4 deals")
    assert check_match(game, 3, Random(0)) == 4
    game.module = little(rules.format(kept), "game is 11", target).module
    with pytest.raises(Disagreement) as raised:
        check_match(game, 3, Random(0))
    assert about in raised.value.about


def test_a_target_that_is_out_by_one_is_found():
    game = little()
    game.module = little("", "game is 11", "game is 12").module
    with pytest.raises(Disagreement, match="winners at"):
        check_match(game, 2, Random(0))


@settings(max_examples=settings().max_examples // 3)
@given(variants())
def test_a_random_variant_compiles_to_the_same_game(text):
    game = GameUnderTest(load_variant(text))
    if walk := first_disagreement(game, budget=120):
        pytest.fail(str(diagnose(game, walk.disagreement, walk.case, "variant.rules")))
    probe_secrecy(game, game.rulebook.usual_players, Random(0))


BUILD = {"cards": "AH 4S", "value": 5}


@pytest.mark.parametrize(
    ("rules", "position", "play"),
    [
        (
            "the table is a stack\na card may start a build\n"
            "a card takes the table if the top card is of its rank",
            {"hands": ["AD 4D", "4C AC"], "builds": [BUILD]},
            ["AD"],
        ),
        (
            "a card also takes (cards of its value in the next player's pile)",
            {"hands": ["6S", "2C"], "table": "6C", "piles": ["", "6H"]},
            ["6S takes 6C 6H"],
        ),
        (
            "the pack has 2 of each Six\n"
            "for each opponent, a Six takes one card of its rank in that opponent's pile",
            {"hands": ["6S", "2C", "3C"], "piles": ["", "6H", "6H"]},
            ["6S takes 6H"],
        ),
        (
            "the pack has 2 of each Three\nan Ace takes one group of "
            "((cards worth 3 in the piles) or (red cards on the table)) that totals 6",
            {"hands": ["AH", "2C"], "table": "3D", "piles": ["", "3H"]},
            ["AH takes 3D 3H"],
        ),
        (
            "a card may start a build\na Six takes every (Six in the next player's pile)",
            {"hands": ["4D", "6S"], "piles": ["", "2C"]},
            ["4D"],
        ),
    ],
    ids=["stack with builds", "also from a pile", "twins in piles", "mixed group", "build on pile"],
)
def test_rules_that_no_bundled_game_combines(rules, position, play):
    walk = replay(little(rules), Case(position=position, play=tuple(play)), near_misses=400)
    assert walk.disagreement is None
    assert list(walk.case.play) == play


def test_a_build_is_for_a_card_that_so_many_play_with():
    game = little("a card may start a build\nwith 3 players the pack has no Twos")
    for hands, offered in (["AD", ""], True), (["AD", "", ""], False):
        case = Case(position={"hands": hands, "table": "AH"})
        assert replay(game, case).disagreement is None
        assert ("AD builds 2 on AH" in game.reference.start(case).legal_moves()) == offered


def test_a_turn_given_by_an_answer_at_the_end_is_forgotten():
    game = little(
        "yield is a call\nat the end, ask the leader to call yield\n"
        "when the player calls yield, give the turn to the dealer"
    )
    case = Case(position={"hands": ["", ""]})
    assert replay(game, case).disagreement is None
    assert game.module.Deal.from_position(case.position).position().get("next") is None


def test_a_payment_goes_to_the_one_who_was_winning_before_it():
    game = little(
        "the purse is a counter for each player\n"
        "tax: when a card is played, pay 3 to the winner's purse"
    )
    case = Case(position={"hands": ["AC", "2C"], "points": [{"bonus": 1}, {}]}, play=("AC",))
    assert replay(game, case).disagreement is None
    assert game.reference.replay(case).position()["counters"] == {"purse": [3, 0]}


def test_copies_are_numbered_as_given_though_partners_piles_are_joined():
    game = little(
        "the piles are stacks\nthe pack has 2 of each Ace\nwhen a card trails, hide the pile",
        without="players 2 or 3",
        instead="players 4 in partnerships",
    )
    case = Case(
        position={"hands": ["2C", "", "", ""], "piles": ["", "AC", "AC", ""], "hidden": "AC"}
    )
    assert replay(game, case).disagreement is None
    assert game.reference.start(case).view(0)["piles"][:2] == ["AC", "??"]


def test_only_the_shelf_imports_the_compiler():
    importing = [
        path.name
        for path in Path(harness.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("fishbook.compiler")
    ]
    assert importing == ["shelf.py"]

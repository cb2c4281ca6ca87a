"""The reference reads rules as written, and so catches faults planted in their desugaring."""

import inspect
from random import Random
from typing import get_args

import pytest
from little import little

from fishbook.compiler.lower import desugar
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.harness.search import lockstep

SHORTHAND = {
    kind
    for union in (p.CardsShorthand, p.NumberShorthand, p.ConditionShorthand, r.EffectShorthand)
    for kind in get_args(union) or [union]
} | {r.Scoring}

PLAYED = "when a card is played, "
POT = "pot is a counter\n"
TWO_VALUES = "Aces count 2 or 5 when played\nan Ace takes every card of its value"

# For some rules, the faults that they should show: sound code, and what is put in its place.
FAULTS = {
    "score 2 for fewest hearts": {
        "fewest is most": ("if most.fewest else", "if False else"),
    },
    "score 2 for most hearts, then spades": {
        "no tie-break": ("for count in breaks", "for count in ()"),
        "a tie-break outweighs": ("sum(face.copies for face in rulebook.pack) + 1", "1"),
        "ties always score": ("most.ties)", "True)"),
    },
    "score 2 for most hearts even if tied": {"ties never score": ("most.ties)", "False)")},
    PLAYED + "if the player has most hearts, score 1": {
        "most is fewest": ("if most.fewest else", "if True else"),
        "the hand is counted": ('p.Held("pile", "player")', 'p.Held("hand", "player")'),
    },
    "score 2 for ♦2 and ♦3": {
        "for the wrong way round": ("cards, _side_pile(rulebook))", "_side_pile(rulebook), cards)"),
    },
    "score 2 for each Two if the pile holds an Ace": {
        "each adds": ('"times", points', '"plus", points'),
        "no proviso": ("rule.condition, rule.earned", "rule.earned"),
        "nothing need be earned": ("rule.condition, rule.earned", "rule.condition"),
        "one side scores": ('("side",)', "()"),
        "scored before the end": ('"closing"', '"dealt"'),
    },
    "players 4 in partnerships": {"partners both score": ('("side",)', '("player",)')},
    "when a Two trails, if the round is 1, unless the table holds an Ace, score 1": {
        "any subject": ("card, doing, *provisos", "doing, *provisos"),
        "any move": ("card, doing, *provisos", "card, *provisos"),
        "one proviso": ("card, doing, *provisos", "card, doing, *provisos[:1]"),
        "either will do": ('joined("and"', 'joined("or"'),
    },
    PLAYED + "deduct its value": {
        "deduct scores": ("r.Score(_negative(points), party)", "r.Score(points, party)"),
        "a worked number keeps its sign": ('"minus", _ZERO', '"plus", _ZERO'),
    },
    PLAYED + "pay 2 to the next player": {
        "pay collects": ("r.Collect(_negative(points)", "r.Collect((points)"),
        "a constant keeps its sign": ("-number.number", "number.number"),
    },
    POT + PLAYED + "score 3, then pay the score to the pot": {
        "the score is lost first": ("if effect.reads_score else", "if False else"),
        "the pot is set": ("add=True", "add=False"),
    },
    POT + PLAYED + "set the pot to 3, then pay the pot to the pot": {
        "the pot grows first": ("if effect.reads_score else", "if True else"),
    },
    "when a card captures, play again": {
        "the dealer plays again": ('r.GiveTurn("player")', 'r.GiveTurn("dealer")'),
    },
    "a card takes one card that makes 7 with it": {
        "with it adds": ('"minus", number, p.Its', '"plus", number, p.Its'),
    },
    TWO_VALUES: {
        "their values when played": ("p.Worth(p.VALUE,", "p.Worth(p.PLAYING_VALUE,"),
        "only the highest value": ("each[:-1]", "()"),
    },
    "a card takes every card of its value": {
        "of its suit": ("p.Alike(p.VALUE)", 'p.Alike("suit")'),
    },
    PLAYED + "score the number of suits": {
        "the steps are not added": ('"sum", over, _ONE', '"best", over, _ONE'),
    },
    PLAYED + "score the number of suits where the table holds a card of that suit": {
        "the other steps count": ("condition, _ONE, _ZERO", "condition, _ZERO, _ONE"),
        "holds exactly one": ('(">=", 1)', '("==", 1)'),
    },
    PLAYED + "if the table holds 2 red cards, score 1": {
        "holds at least": ("p.Compare(how,", 'p.Compare(">=",'),
        "holds anything": ("both(holder, cards)", "holder"),
    },
    PLAYED + "if the table holds all of the Twos, score 1": {
        "all the wrong way round": ("p.Among(cards, holder)", "p.Among(holder, cards)"),
    },
    "the prize means 3, doubled if it is red\n" + PLAYED + "score the prize": {
        "doubled is trebled": ("p.Constant(2), _ONE", "p.Constant(3), _ONE"),
    },
    PLAYED + "if the hand is not empty, score 1": {"not is dropped": ("if denied", "if False")},
    PLAYED + "if its value is 2 or 5, score 1": {"one option": ("in options]", "in options[:1]]")},
}


def disagreement(game, budget):
    walks = lockstep(game, Random(0), budget)
    return next((walk.disagreement for walk in walks if walk.disagreement), None)


def game_with(rules):
    return little("", "players 2 or 3", rules) if rules.startswith("players") else little(rules)


def kinds_in(rulebook):
    return {type(part) for part in p.parts((rulebook.dealing, rulebook.rules, rulebook.laws))}


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("rules", FAULTS)
def test_sound_desugaring_agrees_with_the_reference(rules):
    game = game_with(rules)
    assert disagreement(game, budget=150) is None
    assert not kinds_in(desugar.desugar(game.rulebook)) & SHORTHAND


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "sound", "faulty"),
    [
        pytest.param(rules, *edit, id=name)
        for rules, edits in FAULTS.items()
        for name, edit in edits.items()
    ],
)
def test_a_planted_fault_is_caught(rules, sound, faulty, monkeypatch, fresh_plans):
    source, spoilt = inspect.getsource(desugar), {}
    assert source.count(sound) == 1, "the desugaring has been reworded: plant this fault anew"
    exec(source.replace(sound, faulty), spoilt)
    for name in spoilt.keys() - {"__builtins__"}:
        monkeypatch.setattr(desugar, name, spoilt[name])
    found = disagreement(game_with(rules), budget=1_500)
    assert found
    assert found.about != "whether it can be played", "a crash is not the fault that was planted"


@pytest.mark.slow
def test_a_fault_is_planted_in_every_kind_of_shorthand():
    assert (
        SHORTHAND - {kind for each in FAULTS for kind in kinds_in(game_with(each).rulebook)}
        == set()
    )


def test_shorthand_is_spelt_out_in_the_deal_and_in_laws():
    game = little("law the table is empty", "deal 2 each", "deal (the number of sides) each")
    assert not kinds_in(desugar.desugar(game.rulebook)) & SHORTHAND


def test_of_its_value_in_a_total_matches_every_value_of_the_card():
    game = little(
        "drop summing\nAces count 2 or 5 when played\n"
        "an Ace takes one group that totals the number of cards of its value on the table"
    )
    position = {"hands": ["AC", "6C"], "table": "AD 2D 2H 3D 5D"}
    moves = game.module.Deal.from_position(position).legal_moves()
    assert sorted(map(str, moves)) == list(game.reference.from_position(position).legal_moves())

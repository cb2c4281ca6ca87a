"""The made-up games use the whole language, and both programs play them as their examples say."""

from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from made_up import MADE_UP

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import Call, Counter, Face, Rulebook, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.harness.audit import survey
from fishbook.harness.cases import Case, as_start, example_lines, place_line
from fishbook.harness.search import chance, diagnose, find_difference, lockstep, responsible
from fishbook.harness.verify import GameUnderTest, Interpreted, run_example

rulebook = cache(lambda name: load_rulebook(MADE_UP.get(name, name)))
KINDS = [
    *[kind for module in (p, r) for kind in vars(module).values() if is_dataclass(kind)],
    *(Call, Counter, Face, Variable, Zone, Rulebook),
]


def rules_text(name):
    return Path(MADE_UP[name]).read_text(encoding="utf-8").partition("\nexample ")[0]


def words(hint):
    if get_origin(hint) is Literal:
        return set(get_args(hint))
    return {word for inner in get_args(hint) for word in words(inner)}


def default(field):
    return field.default if field.default_factory is MISSING else field.default_factory()


def features(kind, part=None):
    """What this part uses; with no part, all that one of its kind could."""
    found = {kind.__name__}
    for field in fields(kind):
        name, hint = f"{kind.__name__}.{field.name}", hints(kind)[field.name]
        value = getattr(part, field.name, MISSING)
        if default(field) is not MISSING and value != default(field):
            found.add(name)
        shared = any(
            words(hint) >= words(each) for each in (p.Everyone, p.SeatName, p.Range, p.Comparison)
        )
        used = words(hint) if part is None or not words(hint) else words(hint) & {*p.parts(value)}
        found |= {word if shared else f"{name}={word}" for word in used}
    return found


hints = cache(get_type_hints)


@pytest.mark.slow
def test_every_part_and_field_is_used_by_some_game():
    used = set()
    for book in map(rulebook, [*MADE_UP, *bundled_names()]):
        used.update(*[features(type(part), part) for part in p.parts(book) if type(part) in KINDS])
    possible = set().union(*map(features, set(KINDS) - {r.Origin, r.Span}))
    assert sorted(possible - used) == ["Event.moment=closing"]


@pytest.mark.parametrize("name", MADE_UP)
def test_the_examples_hold_in_the_reference(name):
    game = Interpreted(rulebook(name))
    assert len(game.rulebook.examples) > 2
    assert [str(f) for e in game.rulebook.examples if (f := run_example(game, e))] == []


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize("name", MADE_UP)
def test_the_module_keeps_step_with_the_reference(name):
    game, moves = GameUnderTest(rulebook(name)), 0
    for walk in lockstep(game, Random(name), budget=1_500):
        if walk.disagreement:
            pytest.fail(str(diagnose(game, walk.disagreement, walk.case, name)), pytrace=False)
        moves += len(walk.case.play)
    assert moves > 200


@pytest.mark.slow
@pytest.mark.parametrize("name", MADE_UP)
def test_a_position_printed_as_an_example_reads_back(name):
    book, rng = rulebook(name), Random(name)
    reference, positions = Interpreted(book).reference, []
    for players in book.players:
        deal = reference.deal(players, chance.deck(rng, book, players))
        while not deal.over:
            positions.append(as_start(deal.position()))
            deal.play(rng.choice(deal.legal_moves()))
    positions = rng.sample(positions, min(len(positions), 12))
    lines = [rules_text(name)]
    for number, position in enumerate(positions):
        steps = [
            place_line(book, *line)
            for key, value in reference.from_position(position).position().items()
            if key in position and key != "builds"
            for line in (
                [((key, each), entry) for each, entry in value.items()]
                if isinstance(value, dict) and key != "wild"
                else [(key, value)]
            )
        ]
        lines += example_lines(f"number {number}", book, Case(position=position), steps)
    again = load_rulebook(MADE_UP[name], text="\n".join(lines))
    for example, position in zip(again.examples, positions, strict=True):
        assert reference.read(example.position).position() == reference.read(position).position()
        assert run_example(Interpreted(again), example) is None


@pytest.mark.sampled(one_in=2)
@pytest.mark.slow
@pytest.mark.parametrize("name", ["auction", "seasons"])
def test_a_survey_tries_slips_in_the_new_wordings(name):
    found = survey(MADE_UP[name], effort=0.03)
    assert found.unfired == []
    caught = {trial.slip.said for trial in found.with_fate("caught")}
    wanted = {
        "auction": '"before playing" for "instead of playing"',
        "seasons": '"autumn" for "summer"',
    }
    assert wanted[name] in caught


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "written", "instead", "about", "blamed"),
    [
        ("auction", "from 1 to 3", "from 1 to 4", "the moves", "bid"),
        ("auction", "call bid or pass", "call bid, pass or onward", "the moves", "auction"),
        ("secrets", "vault is a secret place", "vault is a place", "who sees a card", "vault"),
        ("secrets", "omen is a secret counter", "omen is a counter", "what is secret", "omen"),
        ("rounds", ", then give the deal to the winner", "", "who deals next", "prize"),
        ("teams", "folly: when ♠3", "folly: when ♣3", "who wins the deal", "folly"),
    ],
)
def test_diff_finds_and_blames_a_change(name, written, instead, about, blamed):
    text = rules_text(name)
    assert text.count(written) == 1
    games = rulebook(name), load_rulebook(MADE_UP[name], text=text.replace(written, instead))
    found = find_difference(*games, tries=500).difference
    assert found.about == about
    assert [origin.name for origin in responsible(*games, found)[0]] == [blamed]

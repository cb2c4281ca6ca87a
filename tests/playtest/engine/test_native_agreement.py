"""For the same decks and choices, C and Python play the same game."""

import os
import re
from random import Random

import pytest
from endless import ENDLESS
from hypothesis import given, reject, settings
from little import RULES
from made_up import MADE_UP
from recipes import RECIPES
from recombine import load_variant, variants

from fishbook.dsl.load import bundled_names
from fishbook.harness import verify
from fishbook.harness.search import lockstep
from fishbook.playtest.engine import Engine, Game, PlaytestError, Stop, Stopped

pytestmark = pytest.mark.slow

DEALS = 2


def agree(game, players, deals=DEALS):
    """Gives the number of moves compared. Where the rules break down, both must say so."""
    library, rng, compared = Engine(game, players), Random(players), 0
    for _ in range(deals):
        deal, deck = game.deal(players, rng)
        library.open(deck)
        while True:
            twin = deal.copy()
            library.save(twin)
            assert state(twin) == state(deal)
            assert twin.scores() == deal.scores()
            moves = both(game, deal.legal_moves, library.legal_moves)
            if not moves:
                break
            assert list(moves[0]) == moves[1]
            if deal.over or not both(game, deal.play, library.play, rng.choice(moves[0])):
                break
            compared += 1
    return compared


def state(deal):
    return {name: getattr(deal, name) for name in deal.__slots__ if name != "_moves"}


def both(game, in_python, in_c, *arguments):
    try:
        answer = in_python(*arguments)
    except game.module.RulesError as error:
        with pytest.raises(Stopped) as stop:
            in_c(*arguments)
        if "has no move" in str(error):
            assert stop.value.why is Stop.STUCK
        else:
            assert str(error).startswith(stop.value.message)
        return None
    return answer, in_c(*arguments)


@pytest.mark.parametrize("name", bundled_names())
@pytest.mark.sampled
def test_every_game(native, name, readings_of, exhaustive):
    for readings in readings_of(name):
        game = native(name, readings)
        for players in game.rulebook.players[0 if exhaustive else -1 :]:
            assert agree(game, players) >= DEALS


@settings(max_examples=settings().max_examples // 6)
@given(text=variants())
def test_the_reference_python_and_c_play_one_random_variant(c_compiler, text):
    rulebook = load_variant(text)
    for walk in lockstep(verify.GameUnderTest(rulebook), Random(0), budget=60):
        assert walk.disagreement is None
    game, players = Game(rulebook), rulebook.usual_players
    try:
        game.deal(players, Random(players))
    except PlaytestError:  # the deck that `agree` starts with cannot be dealt
        reject()
    agree(game, players, deals=1)


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize("name", ENDLESS)
def test_rules_that_ask_for_ever_are_stopped(native, name):
    rules, words = ENDLESS[name]
    game, rng = native(RULES + rules), Random(0)
    library = Engine(game, 2)
    library.open(game.pack(2))
    with pytest.raises(Stopped, match=words):
        while moves := library.legal_moves():
            library.play(rng.choice(moves))


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize("name", MADE_UP)
def test_games_that_use_every_part(native, name):
    game = native(MADE_UP[name])
    for players in game.rulebook.players:
        assert agree(game, players, deals=30) >= 30


@pytest.mark.sampled(one_in=6)
@pytest.mark.parametrize("title", RECIPES)
def test_the_recipes(native, title):
    game = native(RECIPES[title])
    assert agree(game, game.rulebook.players[-1]) >= DEALS


def test_division_rounds_down_and_survives_zero(native):
    game = native(
        "game Shares extends Scopa\n"
        "the gap means (the number of cards on the table) minus 3\n"
        "share: when a card is played, score (its value minus 6) divided by the gap\n"
        "rest: when a card is played, score (its value minus 6) modulo the gap\n"
    )
    assert agree(game, 2, deals=10) == 360


def test_a_build_too_wide_for_one_word(native):
    game = native("game Double extends Cassino\nthe pack has 2 of each card\n")
    assert agree(game, 2) == 2 * 100


@pytest.mark.parametrize(("copies", "size"), [(1, 64), (2, 128)])
def test_a_pack_that_fills_its_mask(native, copies, size):
    extras = "".join(f"Imp{x} is a card, written X{x}\nImp{x} counts 9\n" for x in "ABEFGILMNOUY")
    game = native(f"game Full extends Tablanette\n{extras}the pack has {copies} of each card\n")
    assert len(game.module.PACK) == size
    assert agree(game, 2) == 2 * (size - 4)


def test_a_crowded_table_gives_the_same_moves_or_the_same_error(native):
    game = native("cassino")
    library, low = Engine(game, 2), [rank + suit for rank in "A234567" for suit in "CDHS"]
    few, many = (
        game.module.Deal.from_position({"hands": ["TS KS", "KD"], "table": low[:size]})
        for size in (15, 25)
    )
    library.load(many)
    with pytest.raises(Stopped, match="more than 100,000 moves") as stop:
        library.legal_moves()
    with pytest.raises(game.module.RulesError, match=re.escape(stop.value.message)):
        many.legal_moves()
    library.load(few)
    assert library.legal_moves() == list(few.legal_moves())
    assert len(few.legal_moves()) > 1000


def test_users_text_stays_text(native):
    words = '*/ ??/ %s %n "é" \\x41 \\'
    game = native(
        f"game Odd {words} extends Scopa\n"
        f"forever ?? é: when a card is played, move the card played to the hand\n"
    )
    assert words in game.rulebook.title
    assert agree(game, 2, deals=1) > 9000


@pytest.mark.parametrize(
    "rule",
    [
        "no coins: a card may not capture if the cards taken hold diamonds",
        "shy seven: ♦7 may not capture",
        "own suit: a card may not capture if the cards taken hold a card of its suit",
    ],
)
def test_an_answer_is_not_shared_by_suits_that_a_rule_tells_apart(native, rule):
    assert agree(native(f"game Picky extends Scopa\n{rule}\n"), 2, deals=20) == 20 * 36


def test_answers_by_shape_need_no_special_instructions(native, monkeypatch):
    monkeypatch.setenv("CFLAGS", f"{os.environ.get('CFLAGS', '')} -U__BMI2__")
    assert agree(native("cassino"), 2, deals=10) == 10 * 48

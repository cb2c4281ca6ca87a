"""A game that has been reworded plays as it did, and so do its stored variants and positions.

variants/ stands for users' own files, and is never edited.
"""

import json
import random
from pathlib import Path

import observing
import pytest
from observing import STORED, run

import fishbook
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook
from fishbook.dsl.resolve import PRELUDE
from fishbook.harness.search import find_difference

pytestmark = pytest.mark.slow

EARLIER = Path(PRELUDE).parent / "earlier"
REWORDED = [name for name in bundled_names() if (EARLIER / f"{name}.rules").exists()]
VARIANTS = json.loads((STORED / "variants.json").read_text())
PENDING = json.loads((STORED / "pending.json").read_text())
IN_TODAYS_WORDS = {"short-ronda", "paid-claims", "no-kings"}
each_game = pytest.mark.parametrize("game", REWORDED)


def earlier(game):
    return str(EARLIER / f"{game}.rules")


def variant(name):
    return str(observing.HERE / "variants" / f"{name}.rules")


def is_earlier(rulebook):
    return Path(rulebook.ancestors[0][1]).parent == EARLIER


def match_of(rulebook, readings=None):
    return observing.match_played_out(fishbook.load(rulebook, readings).Match(seed=6))


@pytest.mark.sampled(one_in=4)
@each_game
def test_diff_finds_the_two_wordings_alike(game):
    old = load_rulebook(earlier(game))
    choices = [{name: each} for name, choices in old.advertised.items() for each in choices[1:]]
    for readings in [{}, *choices]:
        pair = (load_rulebook(each, readings) for each in (earlier(game), game))
        assert find_difference(*pair, tries=60 if game == "zwicker" else 300).difference is None


@pytest.mark.parametrize("game", ["ronda", "cuarenta", "zwicker"])
def test_every_old_key_of_a_position_is_kept_up_and_is_enough_to_go_on_from(game):
    old, new = fishbook.load(earlier(game)), fishbook.load(game)
    for seed, players in enumerate(old.PLAYERS * 3):
        chance, deal = random.Random(seed), old.Deal(players, seed=seed)
        while not deal.over:
            twin = new.Deal.from_position(deal.position())
            moves = list(map(str, deal.legal_moves()))
            assert list(map(str, twin.legal_moves())) == moves
            move = max(chance.choices(moves, k=2), key=len)
            deal.play(move)
            twin.play(move)
            assert observing.known(twin.position()) == deal.position()


@each_game
def test_the_examples_of_the_old_revisions_hold(game):
    assert ": ok, " in run("verify", earlier(game), "--effort", 0)


@pytest.mark.parametrize("key", PENDING)
def test_what_was_pending_in_a_stored_position_still_happens(key):
    module = fishbook.load(key.split()[0])
    assert PENDING[key]
    for stored in PENDING[key]:
        deal = module.Deal.from_position(stored["position"])
        deal.play(stored["move"])
        assert deal.scores() == stored["scores"]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_stored_variant_plays_as_released_under_the_first_revision(name):
    reading = load_rulebook(variant(name)).revision_reading
    assert match_of(variant(name), {reading: "1"} if reading else {}) == VARIANTS[name]


@pytest.mark.sampled(one_in=4)
@pytest.mark.parametrize("name", sorted(VARIANTS.keys() - {"no-kings"}))
def test_and_by_default_as_it_would_in_the_earlier_words(name, tmp_path):
    heading, rest = Path(variant(name)).read_text().split("\n", 1)
    title, parent = heading.split(" extends ")
    (pinned := tmp_path / "pinned.rules").write_text(
        f"{title} extends {earlier(parent.lower())}\n{rest}"
    )
    assert is_earlier(load_rulebook(variant(name))) == (name not in IN_TODAYS_WORDS)
    assert match_of(variant(name))["scores"] == match_of(pinned)["scores"]
    assert ": ok, " in run("verify", variant(name), "--effort", 0)


@pytest.mark.parametrize(
    "text",
    [
        "game Mine extends Ronda\nthe height means 1",
        "game Mine extends Ronda with announcing=spoken\ncards: score 1 for most cards",
        "game Mine extends Cuarenta\ndrop ronda\nscore the number of the spent cards",
    ],
)
def test_a_variant_that_names_something_new_gets_todays_words(text):
    assert not is_earlier(load_rulebook("mine.rules", text=text))


def test_a_slip_in_a_variant_of_the_earlier_words_is_its_only_fault():
    text = "game Mine extends Ronda\nscore the strength\nscore 1 for each Kingg"
    assert [each.span.line for each in check_rulebook("mine.rules", text=text)] == [3]


def test_a_variant_is_refused_only_under_an_added_reading_that_it_does_not_suit():
    assert check_rulebook(variant("no-kings")) == ()
    with pytest.raises(fishbook.RulebookError, match="under this reading"):
        load_rulebook(variant("no-kings"), {"cut": "keep-or-lay"})


@pytest.mark.parametrize(
    ("first", "choices"),
    [("long", ("long", "short")), ("none", ("none", "pip-prime", "to-16", "to-21", "short"))],
)
def test_a_variants_own_reading_keeps_its_default_when_its_game_gains_one_so_named(first, choices):
    text = (
        f"game Mine extends Scopa\nreading variation={first}\n  game is 31\n"
        "reading variation=short\n  game is 5\n"
    )
    rulebook = load_rulebook("mine.rules", text=text)
    assert rulebook.chosen["variation"] == first
    assert tuple(rulebook.readings["variation"]) == choices


def test_the_added_readings_are_those_that_the_release_lacked():
    released = {key.split("=")[0] for key in json.loads((STORED / "readings.json").read_text())}
    games = json.loads((STORED / "names.json").read_text()).keys() & set(bundled_names())
    now = {f"{game} {name}" for game in games for name in load_rulebook(game).advertised}
    rows = [line.split() for line in (EARLIER / "added-readings.txt").read_text().splitlines()]
    assert now - released == {f"{row[0]} {x}" for row in rows if row[0] != "#" for x in row[1:]}


def test_an_old_revision_has_only_the_readings_of_its_day():
    assert load_rulebook("ronda", {"revision": "1", "announcing": "automatic"}).revision == 1
    with pytest.raises(fishbook.RulebookError, match="announcing"):
        load_rulebook("ronda", {"revision": "1", "announcing": "spoken"})


def test_players_are_not_told_of_retired_counters():
    assert "chain" not in run("explain", "ronda")
    assert "chain" in run("explain", "ronda:revision=1")

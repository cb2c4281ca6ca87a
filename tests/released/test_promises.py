"""Programs written against the release keep working, and what users stored with it opens.

Everything in stored/ was written by commit b25e502, and is never to be written by later code. It
was made by installing that commit with its extras in an environment of its own, and running
make_stored.py with that environment's Python. rulebooks/ stands for users' own files, so those are
never edited either. A game that has been corrected since is played by its first revision.
"""

import importlib.util
import json
import pickle
import shutil
import sys
from functools import cache
from pathlib import Path

import observing
import pytest
from observing import STORED, known, located, run

import fishbook
from fishbook.dsl.load import load_rulebook

pytestmark = pytest.mark.slow


def stored(name):
    entries = json.loads((STORED / f"{name}.json").read_text())
    return [pytest.param(*key.split(), value, id=key) for key, value in entries.items()]


@cache
def as_released(game):
    reading = load_rulebook(located(Path(game).name)).revision_reading
    return {reading: "1"} if reading else {}


@cache
def module_of(game):
    return fishbook.load(located(game), as_released(game))


@pytest.mark.parametrize(("game", "players", "released"), stored("seeded"))
def test_seeded_deals_and_matches_go_as_they_did(game, players, released):
    assert observing.seeded(module_of(game), int(players)) == released


@pytest.mark.parametrize(("game", "players", "released"), stored("seeded"))
def test_a_stored_position_opens_whole(game, players, released):
    deal = module_of(game).Deal.from_position(released["deal"]["position"])
    assert deal.players == int(players)
    assert known(deal.position()) == released["deal"]["position"]
    assert known(deal.view(0)) == released["deal"]["view"]


@pytest.mark.sampled
@pytest.mark.parametrize(("game", "reading", "released"), stored("readings"))
def test_a_reading_means_what_it_did(game, reading, released):
    module = fishbook.load(located(game), as_released(game) | dict([reading.split("=")]))
    assert observing.match_played_out(module.Match(seed=6)) == released


@pytest.mark.parametrize(("game", "released"), stored("names"))
def test_rules_terms_and_counters_keep_their_names(game, released):
    names = observing.names(game, as_released(game))
    assert set(released["rules and terms"]) <= set(names["rules and terms"])
    assert names["counters"] == released["counters"]


@pytest.mark.sampled
@pytest.mark.parametrize(("game", "players", "released"), stored("pettingzoo"))
def test_pettingzoo_keeps_its_actions_and_observations(game, players, released):
    pytest.importorskip("pettingzoo")
    assert observing.in_pettingzoo(game, as_released(game), int(players)) == released


@pytest.mark.sampled
@pytest.mark.parametrize(("game", "players", "released"), stored("openspiel"))
def test_openspiel_keeps_its_actions_and_observations(game, players, released):
    pytest.importorskip("pyspiel")
    assert observing.in_openspiel(game, as_released(game), int(players)) == released


def unpickled(game, origin):
    name = game.removesuffix(".rules").replace("-", "_")
    return pickle.loads((STORED / f"{name}.{origin}.pickle").read_bytes())


@pytest.fixture
def compile_anew(tmp_path, monkeypatch):
    def compile_and_import(game, readings):
        options = [f"--reading={name}={choice}" for name, choice in readings.items()]
        run("compile", located(game), "-o", tmp_path, *options)
        (file,) = tmp_path.glob("*.py")
        spec = importlib.util.spec_from_file_location(file.stem, file)
        module = importlib.util.module_from_spec(spec)
        monkeypatch.setitem(sys.modules, file.stem, module)
        spec.loader.exec_module(module)

    return compile_and_import


@pytest.mark.parametrize(("game", "released"), stored("pickles"))
def test_pickles_of_a_loaded_game_open_and_go_on(game, released):
    things = unpickled(game, "load")
    again = pickle.loads(pickle.dumps(things))
    assert observing.carried_on(things) == released
    assert observing.carried_on(again) == released


@pytest.mark.parametrize(("game", "released"), stored("pickles"))
def test_pickles_of_a_file_open_and_go_on_once_it_is_compiled_anew(game, released, compile_anew):
    compile_anew(game, as_released(game))
    assert observing.carried_on(unpickled(game, "file")) == released


@pytest.mark.parametrize(("game", "released"), stored("pickles"))
def test_pickles_of_a_file_open_under_its_corrected_rules(game, released, compile_anew):
    compile_anew(game, {})
    things = unpickled(game, "file")
    deal = things["deal"]
    assert str(things["move"]) == released["move"]
    for key in ("hands", "table", "builds", "stock", "piles", "points"):
        assert deal.position()[key] == released["position"][key]
    list(observing.turns(deal))
    assert deal.over


@pytest.mark.sampled
@pytest.mark.parametrize(("game", "reading", "released"), stored("ledgers"))
def test_the_lines_of_the_ledger_keep_their_places_in_every_revision(game, reading, released):
    """A pickle holds its points by line, with no names."""
    chosen = {} if reading == "-" else dict([reading.split("=")])
    for revision in [as_released(game), {}] if as_released(game) else [{}]:
        assert list(fishbook.load(located(game), chosen | revision)._LEDGER) == released


@pytest.mark.sampled
@pytest.mark.parametrize(("game", "players", "released"), stored("pettingzoo"))
def test_a_correction_keeps_the_actions_and_the_layout(game, players, released):
    pytest.importorskip("pettingzoo")
    now = observing.in_pettingzoo(game, {}, int(players))
    assert (now["actions"], now["layout"]) == (released["actions"], released["layout"])


def test_finished_records_replay_to_their_end():
    file = STORED / "finished.jsonl"
    for line, text in enumerate(file.read_text().splitlines(), start=1):
        record = json.loads(text)
        shown = run("replay", file, "--no-step", "--line", line)
        assert f"{len(record['play'])} moves, none illegal.\n" in shown


def test_an_unfinished_record_is_resumed(tmp_path):
    file = shutil.copy(STORED / "unfinished.jsonl", tmp_path / "deal.jsonl")
    before = json.loads(file.read_text())
    run("play", "--resume", file, typed="1\n" * 50)
    after = json.loads(file.read_text())
    assert after["play"][: len(before["play"])] == before["play"]
    assert "scores" in after


def test_a_case_file_passes(tmp_path):
    shutil.copytree(observing.HERE / "rulebooks", tmp_path / "rulebooks")
    cases = list(map(json.loads, (STORED / "cases.jsonl").read_text().splitlines()))
    lines = [json.dumps(case | {"readings": as_released(case["game"])}) for case in cases]
    (tmp_path / "stored").mkdir()
    (file := tmp_path / "stored" / "cases.jsonl").write_text("\n".join(lines))
    assert f"{len(cases)} cases" in run("verify", "--cases", file)

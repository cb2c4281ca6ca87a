import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from fishbook._cli import main
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook

pytestmark = pytest.mark.slow

BASE = "game Base\nplayers 2\ndeal 4 each and 4 to the table\n"
PAIRS = BASE + "pairing: a card takes one card of its rank\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def fishbook(*words):
    return CliRunner().invoke(main, words, catch_exceptions=False)


def assert_verifies(file):
    result = fishbook("verify", file, "--effort", "0")
    assert "ok, 1 example" in result.output


@pytest.mark.sampled
@pytest.mark.parametrize("game", bundled_names())
def test_a_variant_of_any_game_is_sound_and_in_standard_form(game):
    assert fishbook("new", "mine", "--from", game).exit_code == 0
    assert load_rulebook("mine.rules").ancestors[0][0] == game
    assert check_rulebook("mine.rules") == ()
    assert fishbook("fmt", "--check", "mine.rules").exit_code == 0
    assert_verifies("mine.rules")


def test_the_example_notices_a_change_to_the_rule():
    fishbook("new", "mine", "--from", "scopa")
    file = Path("mine.rules")
    file.write_text(file.read_text().replace("score 1", "score 2"))
    result = fishbook("verify", "mine.rules", "--effort", "0")
    assert result.exit_code == 1
    assert "lucky seven scores 2, 0" in result.output


@pytest.mark.parametrize(
    "rules",
    [
        BASE,
        PAIRS + "the pack has no Sevens\n",
        PAIRS + "a Seven may not be played\n",
        PAIRS + "lucky seven: when a Seven trails, score 3\n",
        PAIRS.replace("players 2", "players 4 in partnerships"),
        BASE + "a card may not be played if the stock is empty\n",
    ],
    ids=["no captures", "no Sevens", "Sevens banned", "name taken", "partners", "needs a stock"],
)
def test_a_variant_of_ones_own_game_adds_a_rule_and_replaces_none(rules):
    Path("base.rules").write_text(rules)
    assert fishbook("new", "mine", "--from", "base.rules").exit_code == 0
    assert_verifies("mine.rules")
    assert len(load_rulebook("mine.rules").rules) == len(load_rulebook("base.rules").rules) + 1


def test_the_parent_is_named_by_a_path_from_the_new_file():
    Path("club/old games").mkdir(parents=True)
    Path("club/old games/base.rules").write_text(PAIRS)
    fishbook("new", "mine", "--from", "club/old games/base.rules", "-o", "club/new")
    assert "extends ../old games/base.rules\n" in Path("club/new/mine.rules").read_text()
    os.rename("club", "moved")
    assert_verifies("moved/new/mine.rules")


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("red-sevens", "red-sevens.rules", "Red Sevens"),
        ("mine.rules", "mine.rules", "Mine"),
        ("Nonna's Scopa!", "nonna-s-scopa.rules", "Nonna's Scopa!"),
        ("Pişti 2", "pişti-2.rules", "Pişti 2"),
        ("scopa", "scopa.rules", "Scopa"),
    ],
)
def test_a_name_gives_the_file_and_the_title(name, file, title):
    fishbook("new", name, "--from", "scopa")
    assert os.listdir() == [file]
    assert load_rulebook(file).title == title


@pytest.mark.parametrize("name", ["", "...", "../up", "a > b", "No #1", "A extends B", "is 5"])
def test_a_name_that_would_be_misread_is_refused(name):
    result = fishbook("new", name, "--from", "scopa")
    assert (result.exit_code, os.listdir()) == (2, [])


def test_nothing_is_overwritten():
    Path("mine.rules").write_text("my work")
    Path("link.rules").symlink_to("elsewhere.rules")
    for name in ("mine", "link"):
        result = fishbook("new", name, "--from", "scopa")
        assert result.exit_code == 1
        assert f"{name}.rules already exists" in result.stderr
    assert Path("mine.rules").read_text() == "my work"
    assert not Path("elsewhere.rules").exists()


@pytest.mark.parametrize(
    ("file", "rules", "said"),
    [
        ("scopaa", None, 'Did you mean "scopa"?'),
        ("base.rules", BASE + "a card tkes the table\n", "base.rules:4:8: error"),
        ("base.rules", BASE + "a card may not be played\n", "found no move in Base"),
        ("no #1.rules", PAIRS, "rename no #1.rules"),
    ],
)
def test_a_parent_that_will_not_do_is_reported_and_nothing_is_written(file, rules, said):
    if rules:
        Path(file).write_text(rules)
    result = fishbook("new", "mine", "--from", file)
    assert result.exit_code == 1
    assert said in result.stderr
    assert not Path("mine.rules").exists()

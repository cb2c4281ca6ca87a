"""`check --fix`, and fixes in `check --json`."""

import json
import unicodedata
from pathlib import Path

import pytest
from click.testing import CliRunner

import fishbook
from fishbook._cli import main

pytestmark = pytest.mark.slow

BEFORE = """\
game Café extends Scopa
# the café's rule
kings: score 4   > inferred: née  # all four?
\tif the pile holds the Kings
toll: when a King captures, capture an Ace.  # né
"""
AFTER = """\
game Café extends Scopa
# the café's rule
kings: score 4   > inferred: née  # all four?
\tif the pile holds at least one of the Kings
toll: when a King captures, capture every Ace in the whole pack.  # né
"""
MINE = Path("mine.rules")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*words):
    return CliRunner().invoke(main, ["check", *words], catch_exceptions=False)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.rstrip().encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode("cp1252") + b"\x1a",
        lambda text: text.replace("\n", "\r\n", 3).encode("utf-16"),
        lambda text: f"\ufeff{text}".encode("utf-16-be"),
        lambda text: text.encode("utf-32-le"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
    ],
)
def test_only_the_doubtful_words_change(save):
    MINE.write_bytes(save(BEFORE))
    result = check("--fix", "--strict", "mine.rules")
    assert result.output == "mine.rules: reworded 3 phrases\nmine.rules: no faults\n"
    assert (result.exit_code, MINE.read_bytes()) == (0, save(AFTER))
    assert check("--fix", "mine.rules").output == "mine.rules: no faults\n"
    assert [each.name for each in Path().iterdir()] == ["mine.rules"]


def test_an_added_rule_gets_the_files_line_ends_and_no_symbol_that_it_cannot_hold():
    text = "game Café extends Scopa\r\nthe pack has 2 of each Seven"
    MINE.write_bytes(text.encode("cp1252"))
    assert check("--fix", "--strict", "mine.rules").exit_code == 0
    added = "\r\nsettebello: score 1 for all copies of 7D"
    assert MINE.read_bytes() == (text + added).encode("cp1252")


def test_a_rule_with_no_name_still_goes_by_its_old_words():
    MINE.write_text("game Mine extends Scopa\nscore 4 if the pile holds the Kings\n")
    Path("heir.rules").write_text(
        "game Heir extends mine.rules\ndrop score 4 if the pile holds the Kings\n"
    )

    def finished():
        position = {"hands": [[], []], "piles": [["KC"], []]}
        return fishbook.load("mine.rules").Deal.from_position(position).position()

    before = finished()
    assert check("--fix", "--strict", "mine.rules", "heir.rules").exit_code == 0
    assert "at least one" in MINE.read_text()
    assert finished() == before
    assert "score 4 if the pile holds the kings" in json.dumps(before)


def test_a_read_only_file_is_left_unless_forced():
    MINE.write_text(BEFORE, encoding="utf-8")
    MINE.chmod(0o444)
    result = check("--fix", "mine.rules")
    assert (result.exit_code, MINE.read_text(encoding="utf-8")) == (1, BEFORE)
    assert "mine.rules:1:1: error: this file is read-only" in result.stderr
    assert check("--fix", "--force", "mine.rules").exit_code == 0
    assert (MINE.read_text(encoding="utf-8"), MINE.stat().st_mode & 0o777) == (AFTER, 0o444)


def test_a_file_with_an_error_is_left_as_it_is():
    MINE.write_text(f"{BEFORE}score banana\n", encoding="utf-8")
    assert check("--fix", "mine.rules", "missing.rules").exit_code == 1
    assert MINE.read_text(encoding="utf-8") == f"{BEFORE}score banana\n"


def test_json_has_the_fixes_and_nothing_else():
    MINE.write_text(BEFORE, encoding="utf-8")
    first = json.loads(check("--json", "mine.rules").stdout)[0]
    rule = "kings: score 4   > inferred: née  # all four?\n\tif the pile holds all of the Kings"
    assert (first["line"], first["fixes"][0]) == (
        4,
        {"title": "all of them", "line": 3, "text": rule},
    )
    assert json.loads(check("--json", "--fix", "mine.rules").stdout) == []

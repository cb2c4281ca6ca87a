"""A user's rulebooks and case files, collected by pytest."""

import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from little import save

EXAMPLES = """\
example right
  hands 2C / 3C
  2C is legal
example wrong
  hands 2C / 3C
  2C is illegal
"""
CASE = {"name": "twin", "game": "little.rules", "position": {"hands": ["2C", "3C"]}}


@pytest.mark.slow
def test_each_example_and_case_is_a_test_that_fails_at_its_line(tmp_path):
    save(tmp_path, EXAMPLES)
    save(tmp_path, "a card fishes\n", "faulty.rules")
    cases = [json.dumps(CASE | {"legal": [move]}) for move in ("2C", "3C")]
    (tmp_path / "mine.jsonl").write_text("\n".join([*cases, "{oops"]), encoding="utf-16")
    (tmp_path / "udev.rules").write_text('SUBSYSTEM=="usb", MODE="0666"\n')
    (tmp_path / "chess.jsonl").write_text('{"game": 1, "position": "8/8"}\n')
    options = ["--junitxml=out.xml", "-o", "junit_family=xunit1"]
    subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        cwd=tmp_path,
        capture_output=True,
        timeout=120,
    )
    tests = {
        (test.get("file"), int(test.get("line")) + 1, test.get("name")): test.findtext("failure")
        for test in ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    }
    places = {test: text and text.split(": ")[0].rsplit(":", 2)[1] for test, text in tests.items()}
    assert places == {
        ("faulty.rules", 10, "the rulebook"): "10",
        ("little.rules", 10, "right"): None,
        ("little.rules", 13, "wrong"): "15",
        ("little.rules", 1, "laws and random play"): None,
        ("mine.jsonl", 1, "twin"): None,
        ("mine.jsonl", 2, "twin (line 2)"): "2",
        ("mine.jsonl", 3, "line 3"): "3",
    }


FOREIGN = {
    "udev.rules": '# game controllers\nSUBSYSTEM=="input", MODE="0666"\n',
    "polkit.rules": "// game mode\n/*\n * game clients\n */\n",
    "prose.rules": "Be kind.\nGame nights start at eight.\n",
    "settings.rules": "game = chess\n",
    "poker.jsonl": '{"game": "holdem", "hands": [["As", "Kd"]]}\n',
    "shoe.jsonl": '{"game": "blackjack", "players": 2, "deck": ["As"]}\n',
    "seat.jsonl": '{"game": "holdem", "position": {"hands": 2}, "pot": 5}\n',
    "log.jsonl": '{"game": "scopa", "deck": "napoletane", "winner": "north"}\n',
    "chat.jsonl": json.dumps({"text": "game: hands: " * 9}) + "\n",
    "long.jsonl": "game " * 60_000,
    "deep.jsonl": '{"a":' * 50_000,
    "long.rules": "\n" * 300_000,
}
OURS = {
    "commented.rules": "\ufeff# ours\n\nGAME Mine extends Scopa\n",
    "fenced.rules": "```rules\ngame Mine extends Scopa\n```\n",
    "late.rules": "players 2\ngame Late\n",
    "record.jsonl": '{"game": "Scopa", "players": 2, "deck": "AC 2C", "play": []}\n',
    "misspelt.jsonl": '{"game": "scoppa", "position": {"hands": ["", ""]}, "over": true}\n',
    "match.jsonl": '{"game": "mine.rules", "deals": [{"deck": "AC 2C"}]}\n',
    "second.jsonl": "{oops\n" + json.dumps(CASE),
    "array.jsonl": json.dumps([CASE], indent=2),
}


@pytest.mark.slow
def test_only_fishbooks_files_are_collected(tmp_path):
    for name, text in (FOREIGN | OURS).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    files = {line.partition("::")[0] for line in result.stdout.splitlines() if "::" in line}
    assert (result.returncode, files) == (0, OURS.keys())


@pytest.mark.slow
def test_an_example_that_does_not_hold_yet_is_an_expected_failure(tmp_path):
    save(tmp_path, EXAMPLES.replace("  hands", "  does not hold yet\n  hands"))
    command = [sys.executable, "-m", "pytest", "-rxf", "-k", "right or wrong"]
    printed = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, timeout=120
    ).stdout
    assert "XFAIL little.rules::wrong" in printed
    assert "FAILED little.rules::right" in printed

"""`check`, `list` and `fmt`."""

import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from fishbook._cli import main
from fishbook._console.terminal import report
from fishbook.dsl.load import check_rulebook

HEAD = "game Mine extends Scopa\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, text=None):
    if text is not None:
        Path("mine.rules").write_bytes(text.encode())
    return CliRunner().invoke(main, words, catch_exceptions=False)


def test_check_goes_on_after_a_faulty_file():
    result = run("check", "mine.rules", "scopa", text=HEAD + "score 2 for ♦10\ndrop scoppa")
    assert (result.exit_code, result.stdout) == (1, "mine.rules: 2 errors\nscopa: no faults\n")
    assert result.stderr.startswith("mine.rules:2:13: error: this card is not in the pack\n")


def test_a_warning_fails_only_with_strict():
    assert run("check", "mine.rules", text=HEAD + "Kings count nothing").exit_code == 0
    assert run("check", "--strict", "mine.rules").exit_code == 1


def test_check_as_json():
    result = run("check", "--json", "mine.rules", text=HEAD + "score 2 for ♦10")
    (fault,) = json.loads(result.stdout)
    assert (result.exit_code, result.stderr) == (1, "")
    place = [fault[key] for key in ("file", "line", "column", "end_line", "end_column", "code")]
    assert place == ["mine.rules", 2, 13, 2, 16, "not-in-pack"]
    assert fault["notes"][0]["file"].endswith("scopa.rules")
    assert json.loads(run("check", "--json", "scopa").stdout) == []


def test_readings_on_the_command_line():
    assert run("check", "scopa", "--reading", "capture=fewest").exit_code == 0
    result = run("check", "scopa", "--reading", "capture=fewst")
    assert (result.exit_code, 'Did you mean "fewest"?' in result.stderr) == (1, True)
    assert run("check", "scopa", "--reading", "capture").exit_code == 2


def test_a_files_text_cannot_command_the_terminal():
    assert "\x1b" not in run("check", "mine.rules", text=HEAD + "score \x1b[2J").output


class Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("encoding", "no_colour", "card", "coloured"),
    [("utf-8", "", "♦10", True), ("utf-8", "1", "♦10", False), ("cp1252", "1", "D10", False)],
)
def test_colour_and_symbols_follow_the_terminal(monkeypatch, encoding, no_colour, card, coloured):
    terminal = Terminal(io.BytesIO(), encoding=encoding, write_through=True)
    monkeypatch.setattr("sys.stderr", terminal)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_colour)
    report(check_rulebook("mine.rules", text=HEAD + "score 2 for ♦10"))
    shown = terminal.buffer.getvalue().decode(encoding)
    assert (f"score 2 for {card}" in shown, "\x1b[" in shown) == (True, coloured)


@pytest.mark.slow
def test_list_names_readings_and_what_is_left_out():
    games = {game["name"]: game for game in json.loads(run("list", "--json").stdout)}
    scopa = games["scopa"]
    assert len(games) >= 33
    assert (scopa["title"], scopa["players"]) == ("Scopa", [2, 3, 4])
    assert scopa["readings"]["capture"] == ["single-first", "fewest"]
    assert Path(scopa["path"]).is_file()
    shown = " ".join(run("list").stdout.split())
    omissions = [text for game in games.values() for text in game["leaves_out"]]
    assert omissions and all(f"leaves out {text}" in shown for text in omissions)


def test_fmt_check_reports_and_fmt_rewrites():
    text = HEAD + "SCORE 1  FOR 7d\r\n"
    result = run("fmt", "--check", "mine.rules", text=text)
    assert (result.exit_code, result.stderr[:15]) == (1, "mine.rules:2:1:")
    assert Path("mine.rules").read_bytes() == text.encode()
    assert run("fmt", ".").stdout == "formatted mine.rules\n"
    assert Path("mine.rules").read_bytes() == (HEAD + "score 1 for ♦7\n").encode()
    assert run("fmt", "--check", "mine.rules").exit_code == 0


def test_fmt_leaves_an_unreadable_file_as_it_is():
    text = HEAD + "SCORE 1  FOR wombats"
    assert run("fmt", "mine.rules", "none.rules", text=text).exit_code == 1
    assert Path("mine.rules").read_bytes() == text.encode()
    assert run("fmt", "scopa").exit_code == 2


def test_verify_shows_a_warning_and_still_passes():
    result = run("verify", "mine.rules", "--effort", "0", text=HEAD + "score 3 for most cards\n")
    assert (result.exit_code, result.stdout) == (0, "mine.rules: ok, no examples\n")
    assert 'warning: this scores on top of the rule "cards"' in result.stderr


def test_list_groups_by_family_with_parletts_games_first():
    lines = run("list").stdout.splitlines()
    headings = [line for line in lines if line[:1].isupper()]
    assert headings[:3] == ["From Parlett's page", "The family of Cassino", "The family of Scopa"]
    assert len(set(headings)) == len(headings)
    first = [line.split()[0] for line in lines[1 : lines.index("")] if line[0] != " "]
    assert {"pastra", "zing", "chinese-ten"} <= set(first)
    assert "scopa" not in first


@pytest.mark.parametrize(
    ("words", "names"),
    [
        (["XERI"], ["dry-game"]),
        (["pişti"], ["pisti"]),
        (["korea", "hanafuda"], ["go-stop", "minhwatu"]),
    ],
)
def test_list_searches_names_countries_and_families(words, names):
    assert [game["name"] for game in json.loads(run("list", *words, "--json").stdout)] == names


def test_list_and_explain_say_when_a_game_is_thinly_attested():
    for command in ("list", "explain"):
        assert "one sentence of Parlett's" in " ".join(run(command, "konchinka").stdout.split())
    assert 'Did you mean "Italy"' in run("list", "Itlay").stderr

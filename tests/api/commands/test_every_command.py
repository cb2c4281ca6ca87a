"""What holds for every command: how a game is named, and how a run ends."""

import json
import os
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import fishbook
from fishbook._cli import main
from fishbook.dsl import limits

pytestmark = pytest.mark.slow

STUCK = "game Stuck extends Scopa\n\nno trailing: a card may not trail\n"
ENDLESS = "game Endless extends Scopa\n\nback: when a card is played, move it to the hand\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def run(*words, typed=""):
    return CliRunner().invoke(main, words, input=typed, catch_exceptions=False)


def spawn(*words, **streams):
    command = [sys.executable, "-m", "fishbook", *words]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, timeout=60, **streams)


@pytest.mark.parametrize(
    "line",
    [
        "check {}",
        "compile {}",
        "explain {}",
        "export {}",
        "verify {} --effort 0",
        "moves {} --hand 7D",
        "simulate {} --deals 1 --jobs 1",
        "compare {} scopa --deals 20 --skill-deals 0 --jobs 1",
        "diff {} scopa",
        "play {}",
    ],
)
def test_a_game_may_be_written_with_its_readings(line):
    result = run(*line.format("scopa:capture=most").split())
    assert result.exit_code == 1
    assert '"most" is not a choice of the reading "capture"' in result.stderr


def test_readings_after_a_colon_are_applied():
    position = ["--hand", "7C", "--table", "AD 2H 3S 4D"]
    assert run("moves", "scopa:capture=fewest", *position).stdout == "7C takes 3S 4D\n"


def test_a_file_may_have_a_colon_and_an_equals_sign(folder):
    assert "a:b=c.rules:1:1: error: cannot read" in run("check", "a:b=c.rules").stderr
    (folder / "a:b=c.rules").write_text("game Mine extends Scopa\n")
    assert run("moves", "a:b=c.rules:capture=fewest", "--hand", "7C").stdout == "7C\n"


@pytest.mark.parametrize(
    "line",
    [
        "moves {} --hand 7D",
        "simulate {} --deals 5 --jobs 1 --seed 1",
        "compare scopa {} --deals 20 --jobs 1 --seed 1",
        "play {} --seed 1",
    ],
)
def test_rules_that_break_down_in_play_are_located(folder, line):
    (folder / "house").mkdir()
    (folder / "house" / "scopa.rules").write_text(STUCK)
    result = run(*line.format("house/scopa.rules").split(), typed="1\n" * 20)
    assert result.exit_code == 1
    assert result.stderr.startswith("house/scopa.rules:3:1: error: seat ")
    assert "The position: " in result.stderr


def test_search_reports_a_deal_that_never_ends(folder):
    (folder / "endless.rules").write_text(ENDLESS)
    result = run("simulate", "endless.rules", "--bots", "ismcts", "--deals", "1", "--jobs", "1")
    assert result.exit_code == 1
    assert result.stderr.startswith("endless.rules:3:1: error: the deal has not ended")


def test_a_mistyped_command_gets_the_nearest():
    result = run("verfy", "scopa")
    assert result.exit_code == 2
    assert "Did you mean 'verify'?" in result.stderr


def test_ctrl_c_is_not_taken_for_a_fault(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("fishbook._commands.check.check_rulebook", interrupt)
    assert run("check", "scopa").exit_code == 130


WRITERS = ["check scopa", "--help", "--version", "check --help", "explain scopa --markdown", "lsp"]
GREETING = '{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}}'
needs_full_disk = pytest.mark.skipif(
    not os.path.exists("/dev/full"), reason="needs a device that is always full"
)


def spawn_line(line, said=GREETING, **streams):
    """The language server writes only when it is spoken to."""
    if line == "lsp":
        pytest.importorskip("pygls")
    return spawn(*line.split(), input=f"Content-Length: {len(said)}\r\n\r\n{said}", **streams)


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize("line", WRITERS)
def test_a_closed_pipe_is_not_taken_for_a_fault(line):
    reading, writing = os.pipe()
    os.close(reading)
    result = spawn_line(line, stdout=writing)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(
    ("line", "stream", "status"),
    [
        ("check scopa", 1, 0),
        ("--help", 1, 0),
        ("verfy", 2, 2),
        ("play scopa", 0, 0),
        ("lsp", 0, 1),  # the protocol's status for an end without `shutdown`
        ("lsp", 1, 1),
    ],
)
def test_a_closed_stream_is_as_an_empty_one(line, stream, status):
    result = spawn_line(line, stdout=subprocess.DEVNULL, preexec_fn=lambda: os.close(stream))
    assert (result.returncode, result.stderr) == (status, "")


@pytest.mark.sampled(one_in=3)
@needs_full_disk
@pytest.mark.parametrize("line", WRITERS)
def test_a_full_disk_is_named(line):
    with open("/dev/full", "w") as full:
        result = spawn_line(line, stdout=full)
    assert (result.returncode, result.stderr) == (1, "error: No space left on device\n")


@needs_full_disk
@pytest.mark.parametrize("line", ["--help", "check nothing"])
def test_a_full_disk_fails_even_if_that_cannot_be_said(line):
    with open("/dev/full", "w") as full:
        result = spawn_line(line, stdout=full, preexec_fn=lambda: os.dup2(1, 2))
    assert result.returncode == 1


def test_the_language_server_says_in_a_line_what_it_cannot_read():
    [line] = spawn_line("lsp", "{oops", stdout=subprocess.DEVNULL).stderr.splitlines()
    assert line.startswith("error: Unable to handle message: Expecting property name")


@pytest.mark.parametrize(
    ("line", "encoding", "written"),
    [
        ("explain mine.rules --markdown", "cp1252", "Pâsur ♦"),
        ("simulate mine.rules --deals 1 --jobs 1 --csv", "ascii", "Pâsur ♦"),
        ("simulate mine.rules --deals 1 --jobs 1 --json", "utf-16", r"P\u00e2sur \u2666"),
    ],
)
def test_what_programs_read_is_utf_8(folder, line, encoding, written):
    (folder / "mine.rules").write_text("game Pâsur ♦ extends Scopa\n", encoding="utf-8")
    console = os.environ | {"PYTHONIOENCODING": encoding}
    result = spawn(*line.split(), stdout=subprocess.PIPE, env=console, encoding="utf-8")
    assert written in result.stdout


def test_a_name_that_the_system_refuses_is_an_error():
    result = run("fmt", "a" * 5000)
    assert result.exit_code == 1
    assert "too long" in result.stderr


@pytest.mark.parametrize("line", ["verify --cases big.jsonl", "replay big.jsonl"])
def test_a_huge_case_file_is_refused(folder, monkeypatch, line):
    monkeypatch.setattr(limits, "CASE_FILE_BYTES", 1_000_000)
    (folder / "big.jsonl").write_text("\n" * 1_000_001)
    result = run(*line.split())
    assert result.exit_code == 1
    assert result.stderr.startswith("big.jsonl:1:1: error: this file is over the limit of 1 MB")


def test_load_says_what_readings_look_like():
    with pytest.raises(TypeError, match="readings must be a dict"):
        fishbook.load("scopa", "capture=fewest")


def test_a_case_may_come_from_a_data_frame(folder):
    line = (
        '{"name": null, "game": "scopa", "readings": null, "deck": null, "players": 2.0, '
        '"position": {"hands": ["", ""], "piles": ["7D", ""]}, "scores": [%s, 0.0]}'
    )
    for score, status in (("3.0", 0), ("2.0", 1), ("3.5", 1)):
        (folder / "frame.jsonl").write_text(line % score)
        assert run("verify", "--cases", "frame.jsonl").exit_code == status


def test_the_case_that_diff_gives_can_be_run_and_played(folder):
    case = json.loads(run("diff", "scopa", "scopa:capture=fewest", "--json").stdout)["case"]
    (folder / "case.jsonl").write_text(json.dumps(case | {"game": "scopa"}))
    assert run("verify", "--cases", "case.jsonl").exit_code == 0
    assert run("play", "--resume", "case.jsonl").exit_code == 0


def test_accents_are_dropped_where_the_output_cannot_carry_them():
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    result = spawn("explain", "pasur", stdout=subprocess.PIPE, env=ascii_only)
    assert result.stdout.startswith("Pasur\n")


def test_a_fault_that_no_rule_causes_is_placed_at_the_game(folder):
    (folder / "bare.rules").write_text("\ngame Bare extends Scopa\ndrop trailing\n")
    result = run("moves", "bare.rules", "--hand", "7D")
    assert result.stderr.startswith("bare.rules:2:1: error: seat 0 has no move")


def test_ctrl_c_stops_the_language_server():
    pytest.importorskip("pygls")
    request = GREETING.encode()
    command = [sys.executable, "-m", "fishbook", "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(request), request))
        server.stdin.flush()
        assert server.stdout.readline().startswith(b"Content-Length")
        server.send_signal(signal.SIGINT)
        assert server.wait(timeout=30) == -signal.SIGINT


@pytest.mark.parametrize("output", ["other.rules", "record.jsonl", "folder/"])
@pytest.mark.parametrize(
    "line",
    [
        "verify mine.rules --source book.txt --html",
        "simulate mine.rules --csv",
        "compare scopa mine.rules --html",
    ],
)
def test_an_output_never_replaces_a_rulebook_or_a_record(folder, line, output):
    files = dict.fromkeys(
        ["mine.rules", "other.rules", "record.jsonl", "book.txt"], "game Mine extends Scopa\n"
    )
    for name, text in files.items():
        (folder / name).write_text(text)
    assert run(*line.split(), output).exit_code == 2
    assert {path.name: path.read_text() for path in folder.iterdir()} == files


def test_case_files_may_be_given_by_a_shell_pattern(folder):
    for name, over in (("a", True), ("b", False)):
        case = {"game": "scopa", "position": {"hands": ["", ""]}, "over": over}
        (folder / f"{name}.jsonl").write_text(json.dumps(case))
    lines = run("verify", "--cases", "a.jsonl", "b.jsonl").stdout.splitlines()
    assert lines[:2] == ["a.jsonl: ok, 1 case", "b.jsonl: FAILED, 1 failing of 1 case"]


def test_a_rulebook_given_for_a_record_is_one_error(folder):
    (folder / "mine.rules").write_text(STUCK)
    errors = run("replay", "mine.rules").stderr.strip().splitlines()
    assert errors == ["mine.rules:1:1: error: this is a rulebook, not a file of cases or records"]


def test_a_bot_may_spell_its_move_as_a_person_would(folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    (folder / "quiet_bot.py").write_text("def bot(view, moves): return moves[0].lower()\n")
    result = run("simulate", "scopa", "--bots", "quiet_bot:bot", "--deals", "2", "--jobs", "1")
    assert result.exit_code == 0

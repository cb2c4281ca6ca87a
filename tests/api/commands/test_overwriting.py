"""No command destroys a file that Fishbook did not write, unless it is told to."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from fishbook._cli import main

QUICK = "--deals 20 --bots random --jobs 1 --seed 1"
OUTPUTS = {
    "mine.py": "compile mine.rules",
    "figures.csv": f"simulate mine.rules {QUICK} --csv figures.csv",
    "changes.csv": f"compare scopa mine.rules {QUICK} --skill random --csv changes.csv",
    "changes.html": f"compare scopa mine.rules {QUICK} --skill random --html changes.html",
    "book.html": "verify mine.rules --effort 0 --source book.txt --html book.html",
}
RULES = "game Mine extends Scopa\nsource a book in book.txt\n\ngame is 5  > line 1\n"
OWN = b"my own work\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.rules").write_bytes(RULES.encode())
    Path("book.txt").write_text("Game is five.\n")


def run(command, typed=None):
    return CliRunner().invoke(main, command.split(), input=typed, catch_exceptions=False)


@pytest.mark.slow
@pytest.mark.parametrize(("file", "command"), OUTPUTS.items(), ids=OUTPUTS)
def test_only_earlier_output_is_replaced_unasked(file, command):
    if file == "changes.html":
        pytest.importorskip("matplotlib")
    path = Path(file)
    path.write_bytes(OWN)
    refused = run(command)
    assert (refused.exit_code, refused.stdout, path.read_bytes()) == (1, "", OWN)
    assert f"{file} was not written by Fishbook" in refused.stderr
    assert run(f"{command} --force").exit_code == 0
    path.write_bytes(earlier := b"\r\n".join([*path.read_bytes().splitlines(), b"stale"]))
    path.chmod(0o444)
    assert "is read-only" in run(command).stderr
    assert path.read_bytes() == earlier
    path.chmod(0o644)
    assert run(command).exit_code == 0
    assert path.read_bytes() != earlier


def test_one_file_in_the_way_stops_the_whole_compilation():
    Path("own.py").write_bytes(OWN)
    Path("mine.py").symlink_to("own.py")
    assert run("compile scopa mine.rules").exit_code == 1
    assert Path("own.py").read_bytes() == OWN
    assert not Path("scopa.py").exists()


def test_tables_that_were_gathered_into_one_file_are_the_users():
    path = Path("figures.csv")
    run(OUTPUTS[path.name])
    path.write_bytes(gathered := path.read_bytes() * 2)
    assert run(OUTPUTS[path.name]).exit_code == 1
    assert path.read_bytes() == gathered


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "command"),
    [("kitchen.rules", "new kitchen --from scopa"), ("deal.jsonl", "play scopa --save deal.jsonl")],
)
def test_a_rulebook_or_a_record_is_replaced_only_by_force(file, command):
    Path(file).write_bytes(OWN)
    assert run(command, "1\nquit\n").exit_code != 0
    assert Path(file).read_bytes() == OWN
    assert run(f"{command} --force", "1\nquit\n").exit_code == 0
    assert b"scopa" in Path(file).read_bytes().lower()


def test_fmt_leaves_a_read_only_file_alone():
    path = Path("mine.rules")
    path.write_bytes(untidy := RULES.replace("game is", "GAME  IS").encode())
    path.chmod(0o444)
    refused = run("fmt mine.rules")
    assert (refused.exit_code, path.read_bytes()) == (1, untidy)
    assert "read-only" in refused.stderr
    assert run("fmt mine.rules --force").exit_code == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == (RULES, 0o444)


def test_fmt_keeps_windows_line_ends():
    path, tidy = Path("mine.rules"), RULES.replace("\n", "\r\n").encode()
    path.write_bytes(tidy)
    assert run("fmt --check mine.rules").exit_code == 0
    path.write_bytes(tidy.replace(b"game is", b"GAME  IS"))
    assert run("fmt --check mine.rules").stderr.startswith("mine.rules:4:1:")
    run("fmt mine.rules")
    assert path.read_bytes() == tidy

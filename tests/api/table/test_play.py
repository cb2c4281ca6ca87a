import json
import os
import re
import select
import signal
import subprocess
import sys

import pytest

import fishbook
from fishbook._table.records import Notebook
from fishbook.dsl.load import bundled_names

POSITION = {"hands": ["2C 8H", "4D 9C"], "table": "AC 3D 5S 8S"}
BLIND = {"hands": ["2C 9C", "4D 7C"], "table": "AD 3H 5S 9D", "hidden": "AD 3H 5S"}


def saved(path):
    return json.loads(path.read_text())


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("game", bundled_names())
def test_a_whole_deal_is_played_saved_and_replayed(game, run, folder):
    played = run(f"play {game} --seed 1 --bots random", *["1"] * 200)
    assert played.exit_code == 0, played.output
    record = saved(folder / f"{game}-1.jsonl")
    deal = fishbook.load(game).Deal(record["players"], deck=record["deck"])
    for move in record["play"]:
        deal.play(move)
    assert deal.over
    assert record["scores"] == deal.scores()
    totals = re.search(r"^Total +(.*)", played.output, re.M)[1]
    assert list(map(int, totals.split())) == deal.scores()
    assert run(f"replay {game}-1.jsonl").exit_code == 0


def test_the_table_and_the_numbered_moves(run, case):
    case(position=POSITION | {"stock": "6H 7H"})
    output = run("play --resume case.jsonl").output
    assert output.split("\n\n")[1].splitlines()[:12] == [
        "          hand  pile  points",
        "You          2     0       0",
        "Seat 1       2     0       0  dealer",
        "Stock     2 cards",
        "Table     AC 3D 5S 8S",
        "Hand      2C 8H",
        "  1) 2C",
        "  2) 8H takes 3D 5S 8S",
        "  3) 8H takes 3D 5S",
        "  4) 8H takes 8S",
        "  5) 8H",
        "Your move: ",
    ]


@pytest.mark.parametrize("typed", ["2", "2)", "8h TAKES 8♠, ♦3 5s"])
def test_a_move_is_its_number_or_its_text(typed, run, case, folder):
    case(position=POSITION)
    run("play --resume case.jsonl", typed)
    assert saved(folder / "little-1.jsonl")["play"][0] == "8H takes 3D 5S 8S"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("6", "There is no move 6: the moves run from 1 to 5"),
        ("0", "There is no move 0"),
        ("9" * 5000, "99..."),
        ("KH", "'KH' is not a card of this pack"),
        ("8H takes", "write one like 7H"),
        ("8H takes AC", "summing"),
        ("8H takes ??", "not a legal move"),
        ("?? takes 8S", "?? takes 8S is not a legal move"),
        ("4D", "4D is illegal"),
        ("hnit", "Did you mean hint?"),
        ("undo", "no move to take back"),
        ("undo 2", "Type undo on its own"),
        ("list zz", "'zz' is not a card"),
        (",", "is not a move"),
        ("²", "is not a card"),
        (b"\xff\xfe", "is not a card"),
        ("\x1b[2J", "is not a card"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_mistake_asks_again(typed, answer, run, case, folder):
    case(position=POSITION)
    result = run("play --resume case.jsonl", typed, "", "2C")
    assert answer in result.output
    assert "\x1b" not in result.output
    assert result.exit_code == 0
    assert saved(folder / "little-1.jsonl")["play"][0] == "2C"


@pytest.mark.slow
def test_nothing_unseen_is_shown(run, case):
    case(game="blind.rules", position=BLIND | {"stock": "6H 7H 8H TH"})
    commands = ["list", "hint", "piles", "score", "history", "table", "9C takes 9D", "help"]
    output = run("play --resume case.jsonl", *commands).output
    assert "9C takes 9D ?? ?? ??" in output
    assert not re.findall("AD|3H|5S|4D|7C|6H|8H|TH", output)


def test_face_down_cards_that_a_bot_takes_stay_unseen(run, case):
    case(game="blind.rules", position=BLIND)
    output = run("play --resume case.jsonl --seat 1", "piles", "history").output
    assert "Seat 0: 9C takes 9D ?? ?? ??" in output
    assert not re.findall("AD|3H|5S|2C", output)


def test_a_face_down_card_cannot_be_found_by_guessing(run, case, folder):
    case(game="blind.rules", position=BLIND)
    right = run("play --resume case.jsonl", "9C takes AD 3H 5S 9D").output
    wrong = run("play --resume case.jsonl", "9C takes AH 3H 5S 9D").output
    assert "You cannot see AD" in right
    assert "You cannot see AH" in wrong
    run("play --resume case.jsonl --save took.jsonl", "9c takes ?? ?? 9d ??")
    assert saved(folder / "took.jsonl")["play"][0] == "9C takes AD 3H 5S 9D"


def test_a_hint_finds_the_sweep(run, case):
    case(position={"hands": ["2C 8H", "4D 9C"], "table": "3D 5S"})
    assert "Hint: 2) 8H takes 3D 5S" in run("play --resume case.jsonl", "hint").output


def test_the_score_is_itemised(run, case):
    case(position={"hands": ["8H", "9C"], "table": "AC 7S"})
    output = run("play --resume case.jsonl", "8H takes AC 7S").output
    assert "+5 for you: sweep" in output
    rows = [line.split() for line in output.splitlines()]
    sheet = [["sweep", "5", "-"], ["cards", "3", "-"], ["aces", "1", "-"], ["Total", "9", "0"]]
    assert [row for row in rows if row in sheet] == sheet
    assert "You win the deal." in output


@pytest.mark.slow
def test_cards_that_a_rule_moves_are_reported(run, case, folder):
    with (folder / "little.rules").open("a") as rules:
        rules.write("restock: when a card makes a sweep, deal 2 to the table\n")
    case(position={"hands": ["2C 8H", "4D 9C"], "table": "8S", "stock": "7H 6H"})
    output = run("play --resume case.jsonl", "8H takes 8S").output
    assert "You: 8H takes 8S\n  To the table: 6H 7H\n  +5 for you: sweep\nSeat 1" in output


@pytest.mark.slow
def test_undo_hints_and_resuming_change_nothing_else(run, folder):
    start = "play little.rules --players 4 --seat 2 --seed 5 --bots random,greedy,ismcts:5 --save"
    run(f"{start} straight.jsonl", "1", "1", "1")
    run(f"{start} winding.jsonl", "1", "2", "undo", "undo", "hint", "1", "1", "quit")
    assert "Resuming after 10 moves" in run("play --resume winding.jsonl", "1").output
    assert saved(folder / "winding.jsonl") == saved(folder / "straight.jsonl")
    assert len(saved(folder / "straight.jsonl")["play"]) == 14


@pytest.mark.slow
def test_a_record_keeps_its_readings_and_moves_with_its_rulebook(run, folder):
    run("play little.rules:sums=no --save games/one.jsonl", "1")
    record = saved(folder / "games/one.jsonl")
    assert (record["game"], record["readings"]) == ("../little.rules", {"sums": "no"})
    assert run("verify --cases games/one.jsonl").exit_code == 0


def test_no_other_file_is_replaced(run, case, folder):
    case("little-1.jsonl", position=POSITION, legal=["2C"])
    before = (folder / "little-1.jsonl").read_text()
    assert "little-2.jsonl" in run("play little.rules").output
    assert "little-3.jsonl" in run("play --resume little-1.jsonl", "1").output
    refused = run("play little.rules --save little-1.jsonl")
    assert (refused.exit_code, "exists already" in refused.stderr) == (2, True)
    assert (folder / "little-1.jsonl").read_text() == before


def test_a_file_changed_during_play_is_left_alone(folder):
    notebook = Notebook(folder / "deal.jsonl")
    notebook.save({"game": "scopa", "play": []})
    (folder / "deal.jsonl").write_text("someone else's")
    notebook.save({"game": "scopa", "play": ["7H"]})
    assert (folder / "deal.jsonl").read_text() == "someone else's"
    assert saved(notebook.path)["play"] == ["7H"]


def test_a_record_that_can_no_longer_be_written_is_printed(run, folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    (folder / "vandal.py").write_text(
        "import pathlib, shutil\n"
        "def bot(view, moves):\n"
        "    shutil.rmtree('games')\n"
        "    pathlib.Path('games').touch()\n"
        "    return moves[0]\n"
    )
    result = run("play little.rules --bots vandal:bot --save games/one.jsonl", "1")
    assert result.exit_code == 1
    assert len(json.loads(result.stdout.splitlines()[-1])["play"]) == 2


@pytest.mark.slow
def test_a_crowded_table_is_paged_and_searched(run, case, folder):
    table = " ".join(rank + suit for rank in "A234" for suit in "CDHS")
    position = {"hands": ["9C TC", "8D 8H"], "table": table}
    moves = fishbook.load("little.rules").Deal.from_position(position).legal_moves()
    assert len(moves) > 5000
    case(position=position)
    output = run("play --resume case.jsonl --bots random", "more", "list TC AC 4H 4S").output
    first, more, found = (re.findall(r"(\d+)\) (.*)", x) for x in output.split("Your move")[:3])
    assert f"of {len(moves):,} moves" in output
    assert len(output.splitlines()) < 80
    assert {"9C", "TC"} <= {text for _, text in first}
    assert len(more) == len(found) == 20
    assert not set(first) & set(more)
    assert all({"TC", "AC", "4H", "4S"} <= set(text.split()) for _, text in found)
    run("play --resume case.jsonl --bots random --save took.jsonl", found[7][0])
    assert saved(folder / "took.jsonl")["play"][0] == found[7][1]


def test_a_seat_with_no_move_is_told_why_without_seeing_the_hands(run, case):
    case(game="stuck.rules", position={"hands": ["KC", "4D"], "table": "2C"})
    output = run("play --resume case.jsonl", "1", "hint").output
    assert "stuck.rules:5" in output
    assert "4D" not in output


def test_a_faulty_bot_is_named_and_the_deal_is_kept(run, folder, monkeypatch):
    monkeypatch.syspath_prepend(folder)
    (folder / "clumsy.py").write_text("def bot(view, moves):\n    return 1 / 0\n")
    result = run("play little.rules --bots clumsy:bot", "1")
    assert result.exit_code == 1
    assert "clumsy:bot raised ZeroDivisionError" in result.stderr
    assert len(saved(folder / "little-1.jsonl")["play"]) == 1
    untrusted = run("play --resume little-1.jsonl")
    assert (untrusted.exit_code, "--bots" in untrusted.stderr) == (2, True)
    assert run("play --resume little-1.jsonl --bots greedy").exit_code == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "name a RULEBOOK"),
        ("little.rules --players 5", "2 or 3 or 4 players, not 5"),
        ("little.rules --seat 2", "the seats are 0 to 1"),
        ("little.rules --bots gredy", "did you mean greedy"),
        ("little.rules --bots random,random", "names 2 bots"),
        ("little.rules --save little.rules/deal.jsonl", "cannot write"),
        ("--resume case.jsonl", "choose one with --line"),
        ("--resume case.jsonl --line 3", "no record on line 3"),
        ("--resume case.jsonl --line 2 --players 3", "of 2 players, not 3"),
    ],
)
def test_wrong_usage_saves_nothing(line, cause, run, case, folder):
    case(position=POSITION)
    case(position=POSITION)
    result = run(f"play {line}")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output
    assert [path.name for path in folder.glob("*.jsonl")] == ["case.jsonl"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "card", "coloured"),
    [
        ({"LC_ALL": "C.UTF-8"}, "│ 8♥│", True),
        ({"LC_ALL": "C", "NO_COLOR": "1"}, "| 8H|", False),
    ],
)
def test_on_a_terminal_until_ctrl_c(settings, card, coloured, case, folder):
    case(position=POSITION)
    keyboard, terminal = pytest.importorskip("pty").openpty()
    program = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from fishbook._cli import main; main()"
    )
    process = subprocess.Popen(
        [sys.executable, "-c", program, "play", "--resume", "case.jsonl"],
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONIOENCODING": ""} | settings,
        **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
    )

    def read_until(text):
        screen = b""
        while text not in screen:
            assert select.select([keyboard], [], [], 60)[0], screen
            screen += os.read(keyboard, 4096)
        return screen.decode()

    try:
        screen = read_until(b"Your move: ")
        os.write(keyboard, b"2\n")
        read_until(b"Your move: ")
        for _ in range(60):  # readline misses a signal that comes just before it starts to wait
            process.send_signal(signal.SIGINT)
            if select.select([keyboard], [], [], 1)[0]:
                break
        read_until(b"--resume little-1.jsonl")
        assert process.wait(60) == 130
    finally:
        process.kill()
        os.close(keyboard)
        os.close(terminal)
    assert card in re.sub(r"\x1b\[\d*m", "", screen)
    assert ("\x1b[31m" in screen) == coloured
    assert screen.isascii() != coloured
    assert saved(folder / "little-1.jsonl")["play"][0] == "8H takes 3D 5S 8S"


@pytest.mark.slow
def test_piles_are_laid_out_where_sets_count_and_bookkeeping_is_not(run, case):
    hands, pile = ["Jan-crane", "Oct-deer"], "Feb-warbler Feb-plain1 Aug-moon Aug-geese"
    case(game="go-stop", position={"hands": hands, "table": "May-red", "piles": ["", pile]})
    output = run("play --resume case.jsonl", "help").output
    assert "Pile      seat 1: Aug-moon | Feb-warbler Aug-geese | Feb-plain1\n" in output
    assert "Variable" not in output
    assert "7H" not in output

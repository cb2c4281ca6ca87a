import re

import pytest

POSITION = {"hands": ["2C 8H", "4D 9C"], "table": "3D 5S"}
MOVES = ["8H takes 3D 5S", "4D", "2C", "9C"]


def test_every_move_is_shown_with_its_points(run, case):
    case(position=POSITION, play=["♥8 takes 5s,3d", *MOVES[1:]], scores=[8, 0], over=True)
    result = run("replay case.jsonl")
    assert result.exit_code == 0
    assert (
        "  1. Seat 0: 8H takes 3D 5S\n     +5 for seat 0: sweep\n  2. Seat 1: 4D" in result.output
    )
    assert result.output.endswith("Seat 0 wins the deal.\n4 moves, none illegal.\n")


def test_the_first_illegal_move_is_named_with_its_rule(run, case, folder):
    case(position=POSITION, play=[*MOVES[:2], "2C takes 4D", "9C takes 2C"])
    result = run("replay case.jsonl")
    column = (folder / "case.jsonl").read_text().index('"2C takes 4D"') + 1
    assert result.exit_code == 1
    assert result.stderr.startswith(f"case.jsonl:1:{column}: error: move 3, by seat 0: 2C takes 4D")
    assert "summing" in result.stderr.splitlines()[0]
    assert result.stderr.count("error") == 1
    assert result.stdout.endswith("Table     4D\n\nSeat 0 could play:\n  2C\n")


def test_a_record_can_be_judged_by_other_rules(run, case):
    case(position=POSITION, play=MOVES[:1])
    assert run("replay case.jsonl").exit_code == 0
    assert "move 1" in run("replay case.jsonl --reading sums=no").stderr
    assert "move 1" in run("replay case.jsonl --rulebook stuck.rules").stderr


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"position": POSITION, "play": [*MOVES, "2C"]}, "move 5: .* the deal is over"),
        ({"position": POSITION, "play": ["pass"]}, "move 1, by seat 0: 'pass' is not a move"),
        ({"position": POSITION, "play": MOVES}, "the deal is over"),
        ({"position": POSITION, "scores": [1, 0]}, r"the scores \[0, 0\], not \[1, 0\]"),
        ({"position": {"hands": ["2C", "2C"]}}, "cannot start: .*2C is named twice"),
        ({"deck": "2C 3C"}, "cannot start: .*whole pack"),
        ({"deck": "2C KC"}, "cannot start: 'KC' is not a card"),
        ({"deck": "2C", "players": 9}, "cannot start: players must be"),
        ({"deck": "2C", "game": "lost.rules"}, "cannot be loaded"),
        ({"deck": "2C", "play": "2C"}, "must be a list of moves"),
    ],
)
def test_a_faulty_record_gets_a_located_error(keys, cause, run, case):
    case(**keys)
    result = run("replay case.jsonl")
    assert result.exit_code == 1
    assert re.match(rf"case\.jsonl:1:\d+: error: .*{cause}", result.stderr), result.stderr


def test_each_record_of_a_file_is_replayed(run, case):
    case(name="bad", position=POSITION, play=["9C"])
    case(name="good \x1b[2J", position=POSITION, play=["2C"])
    both, second = run("replay case.jsonl"), run("replay case.jsonl --line 2")
    assert (both.exit_code, second.exit_code) == (1, 0)
    assert "Little Fish: good ?[2J" in both.stdout
    assert "bad" not in second.output


def test_stepping_goes_on_back_and_to_any_move(run, case):
    case(position=POSITION, play=MOVES, over=True)
    output = run("replay case.jsonl --step", "", "", "back", "4", "9", "0", "quit").output
    assert re.findall(r"^\[(\d)/4\]", output, re.M) == ["0", "1", "2", "1", "4", "4", "0"]
    assert "2. Seat 1: 4D" in output
    assert "wins" not in output


def test_quitting_early_still_reports_an_illegal_move(run, case):
    case(position=POSITION, play=[*MOVES[:2], "9C"])
    result = run("replay case.jsonl --step", "quit")
    assert (result.exit_code, "move 3" in result.stderr) == (1, True)


def test_a_seat_sees_only_its_own_cards(run, case):
    position = {"hands": ["2C 9C", "4D 7C"], "table": "AD 3H 9D", "hidden": "AD 3H"}
    case(game="blind.rules", position=position, play=["9C takes AD 3H 9D"])
    assert "9C takes AD 3H 9D" in run("replay case.jsonl").output
    output = run("replay case.jsonl --seat 1").output
    assert "9C takes 9D ?? ??" in output
    assert not re.findall("AD|3H|2C", output)
    assert run("replay case.jsonl --seat 2").exit_code == 2

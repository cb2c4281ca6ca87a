"""Whole matches, and several people at one terminal."""

import json
import re

import pytest

import fishbook

ONES = ["1"] * 60


@pytest.fixture
def short(folder):
    (folder / "short.rules").write_text("game Short extends little.rules\ngame is 3 deals\n")


@pytest.fixture
def attended(monkeypatch):
    """Pauses as at a keyboard, and marks where the screen is wiped."""
    monkeypatch.setattr("fishbook._table.sitting.is_attended", lambda: True)
    monkeypatch.setattr("fishbook._table.sitting.wipe", lambda: print("<wiped>"))


def saved(path):
    return json.loads(path.read_text())


@pytest.mark.slow
def test_a_match_is_played_scored_and_replayed(short, run, folder):
    played = run("play short.rules --match --players 3 --seed 1 --bots random", *ONES)
    record = saved(folder / "short-1.jsonl")
    assert (played.exit_code, len(record["deals"])) == (0, 3)
    assert "Deal 2. To lead: Player 1. Dealer: You." in played.output
    rows = [line.split()[-3:] for line in played.output.split("The match  ")[-1].splitlines()[1:5]]
    for number, deal in enumerate(record["deals"]):  # the first deal's seat 0 moves back one a deal
        assert rows[number] == [str(deal["scores"][(each - number) % 3]) for each in range(3)]
    assert rows[3] == list(map(str, record["totals"]))
    assert record["totals"][record["winners"][0]] == max(record["totals"])
    assert run("verify --cases short-1.jsonl").exit_code == 0
    assert run("replay short-1.jsonl").exit_code == 0


@pytest.mark.slow
def test_resuming_and_undoing_across_deals_change_nothing(short, run, folder):
    start = "play short.rules --match --seat 1 --seed 2 --bots random --save"
    run(f"{start} straight.jsonl", *ONES)
    own = len(saved(folder / "straight.jsonl")["deals"][0]["play"]) // 2
    run(f"{start} winding.jsonl", *["1"] * own, "undo", "quit")
    assert len(saved(folder / "winding.jsonl")["deals"]) == 1
    run("play --resume winding.jsonl", "1", "hint", "1", "score")
    assert len(saved(folder / "winding.jsonl")["deals"]) == 2
    run("play --resume winding.jsonl", *ONES)
    assert saved(folder / "winding.jsonl") == saved(folder / "straight.jsonl")


@pytest.mark.slow
def test_a_deal_can_become_the_first_of_a_match(short, run, folder):
    run("play short.rules --seed 3 --save one.jsonl", "1", "1")
    run("play --resume one.jsonl --match", *ONES)
    run("play short.rules --seed 3 --match --save all.jsonl", *ONES)
    assert saved(folder / "one.jsonl") == saved(folder / "all.jsonl")


@pytest.mark.slow
def test_each_screen_holds_the_cards_of_one_person_at_most(attended, run, case, folder):
    hands = ["2C 8H", "4D 9C", "6S 7S"]
    case(position={"hands": hands, "table": "AC"})
    keys = ["", "hint", "2C", "", "history", "9C", "undo", "", "quit"]
    output = run("play --resume case.jsonl --people Ann,Young --bots random", *keys).output
    held = [set(re.findall("8H|4D", screen)) for screen in output.split("<wiped>")]
    assert [cards for cards in held if cards] == [{"8H"}, {"4D"}, {"4D"}]
    for screen in output.split("<wiped>"):
        assert not ("nobody else is looking" in screen and "Hand" in screen)
    assert "The last move of Young is taken back." in output
    assert saved(folder / "little-1.jsonl")["play"] == ["2C"]
    assert "Young is to play" in run("play --resume little-1.jsonl").output


@pytest.mark.slow
def test_what_only_one_person_saw_is_not_told_to_all(attended, run, case, folder):
    with (folder / "little.rules").open("a") as rules:
        rules.write("keep is a secret call that names a card in the hand\n")
        rules.write("before each turn, ask the player to call keep\n")
    case(position={"hands": ["2C 8H", "4D 9C"], "table": "AC"})
    output = run("play --resume case.jsonl --people 2", "", "keep 8H", "2C", "").output
    before, _, after = output.partition("your move: 2C")
    assert "call keep 8H" in before
    assert "Seat 0 has moved.\nSeat 0: 2C" in after and "Seat 1, your call" in after
    assert "8H" not in after


@pytest.mark.slow
def test_a_pause_between_deals_takes_undo(short, attended, run, folder):
    game = fishbook.load("short.rules")
    run("play short.rules --match --seed 1", *ONES)
    (deal,) = saved(folder / "short-1.jsonl")["deals"]
    assert "scores" in deal
    run("play --resume short-1.jsonl", "undo")
    (undone,) = saved(folder / "short-1.jsonl")["deals"]
    assert undone["play"] == deal["play"][: -game.Deal(deck=deal["deck"]).players]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("little.rules --people 5", "players, not 5"),
        ("little.rules --people 3 --players 2", "3 people cannot sit"),
        ("little.rules --people 0", "a number from 1"),
        ("little.rules --people Ann,ann", "the same name"),
        ("little.rules --people Ann,You", "'You' will not do"),
        ("little.rules --people Ann,Bob --seat 1", "1 seat for 2 people"),
        ("little.rules --seat 1,1", "twice"),
        ("little.rules --seat x", "--seat takes a number"),
        ("little.rules --people 2 --bots expert", "none for --bots"),
        ("--resume case.jsonl --match", "starts from a position"),
    ],
)
def test_wrong_usage_saves_nothing(line, cause, run, case, folder):
    case(position={"hands": ["2C", "4D"]})
    result = run(f"play {line}")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output
    assert [path.name for path in folder.glob("*.jsonl")] == ["case.jsonl"]

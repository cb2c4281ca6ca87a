"""`play` and `replay` in games with calls, secrets, and packs and sides of their own."""

import json

import pytest
from odd_games import WITH_PARTS

import fishbook


@pytest.fixture
def unshuffled(case):
    def start(name, players=2, **keys):
        deck = " ".join(fishbook.load(f"{name}.rules").PACKS[players])
        case(game=f"{name}.rules", players=players, deck=deck, **keys)

    return start


def played(folder, name):
    return json.loads((folder / f"{name}-1.jsonl").read_text())["play"]


@pytest.mark.slow
@pytest.mark.sampled(one_in=4)
@pytest.mark.parametrize("name", WITH_PARTS)
def test_a_whole_deal_is_played_saved_and_replayed(name, run):
    result = run(f"play {name}.rules --seed 1", "hint", "cards", "help", *["1"] * 200)
    assert result.exit_code == 0, result.output
    assert "The deal is over." in result.output
    for options in "", "--seat 0":
        assert run(f"replay {name}-1.jsonl {options}").exit_code == 0
    assert run(f"verify --cases {name}-1.jsonl").exit_code == 0


@pytest.mark.parametrize("typed", ["2", "call bid 2", "BID 2"])
def test_a_call_is_its_number_or_its_text(typed, run, unshuffled, folder):
    unshuffled("bidding")
    output = run("play --resume case.jsonl", typed).output
    assert "Asked     you: bid (secret until all have answered)\n  1) call bid 1\n" in output
    assert "Your call: " in output
    assert played(folder, "bidding")[0] == "call bid 2"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("call", "Name the call: bid."),
        ("call fold", "'fold' is not a call"),
        ("bid", "the call bid names a number"),
        ("bid 4", "call bid 4 is illegal"),
        ("AC", "AC is illegal"),
        ("list bid 3", "list bid 3\n  3) call bid 3\n"),
    ],
)
def test_a_mistaken_call_asks_again(typed, answer, run, unshuffled, folder):
    unshuffled("bidding")
    assert answer in run("play --resume case.jsonl", typed).output
    assert played(folder, "bidding") == []


def test_several_cards_are_typed_in_any_order(run, unshuffled, folder):
    unshuffled("doubles")
    run("play --resume case.jsonl", "ah ac takes 2s")
    assert played(folder, "doubles")[0] == "AC AH takes 2S"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "plays"),
    [
        ("bidding", 2, [["call bid 1", "call bid 2"], ["call bid 3", "call bid 2"]]),
        ("passing", 4, [["call give AC"], ["call give AD"]]),
    ],
)
def test_nothing_shown_depends_on_a_secret_call(name, players, plays, run, unshuffled, folder):
    outputs = set()
    for play in plays:
        unshuffled(name, players, play=play)
        outputs.add(run("replay case.jsonl --seat 1").output)
        (folder / "case.jsonl").unlink()
    assert len(outputs) == 1


@pytest.mark.slow
def test_a_seat_sees_its_own_secrets_and_the_card_shown_to_it(run, unshuffled):
    unshuffled("missions")
    dealer, leader = (run(f"replay case.jsonl --seat {seat}").output for seat in (1, 0))
    assert (
        "Stock     4C (at 1 from the top of 12 cards)\n"
        "Variable  quarry: ??, 3D\n"
        "Place     seat 0's mission: ??\n"
        "Place     seat 1's mission: 3D\n"
        "Place     the market: 3H 3S (top last)\n"
    ) in dealer
    assert "3C" not in dealer
    assert not {"3D", "4C"} & set(leader.replace(",", " ").split())


def test_calls_are_counted_and_a_sides_place_is_its_own(run, case):
    position = {"hands": ["AC", "2C", "3C", "4C"], "places": {"chest": ["5C", "6C"]}}
    case(game="secrets.rules", position=position | {"calls": {"peek": [1, 2, 0, 0]}})
    output = run("play --resume case.jsonl").output
    assert "Called    peek: you, seat 1 (2 times)\n" in output
    assert "Place     your side's chest: 5C\nPlace     seat 1 & seat 3's chest: ??\n" in output


@pytest.mark.slow
def test_the_steps_of_every_turn_are_not_counted(run, case):
    calls = {"build": [1, 0], "pass": [3, 3]}
    case(game="swazi-casino", position={"hands": ["4C", "5C"], "calls": calls})
    output = run("play --resume case.jsonl").output
    assert "Hand      4C" in output
    assert "Called" not in output


def test_a_card_that_is_passed_is_told_to_the_one_who_gets_it(run, unshuffled):
    unshuffled("passing", 4, play=[f"call give {card}" for card in ("AC", "AH", "2C", "2H")])
    assert "To seat 2's hand: AC\n" in run("replay case.jsonl --seat 2").output
    assert "AC" not in run("replay case.jsonl --seat 1").output


@pytest.mark.slow
def test_the_cards_of_a_pack_of_ones_own_are_named(run, unshuffled):
    unshuffled("flowers")
    output = run("play --resume case.jsonl", "cards").output
    assert "Hand      Jan-crane Jan-crane\n" in output
    assert ", month Feb\n" in output


def test_sides_and_results_are_named(run, case):
    case(
        game="giant.rules", position={"hands": ["", "", ""], "piles": ["AC", "AD", "AH"]}, over=True
    )
    case(game="patience.rules", position={"hands": [""]}, over=True)
    output = run("replay case.jsonl").output
    assert "Cards taken: Seat 0 1, Seat 1 & Seat 2 2\n" in output
    assert "Seat 1 & Seat 2 win the deal." in output
    assert "Seat 0 loses the deal." in output


@pytest.mark.slow
def test_a_match_is_replayed_deal_by_deal(run, case, folder):
    module = fishbook.load("doubles.rules")
    deal, moves = module.Deal(2, deck=module.PACK), []
    while not deal.over:
        moves.append(str(deal.legal_moves()[0]))
        deal.play(moves[-1])
    one = {"deck": " ".join(module.PACK), "play": moves, "scores": deal.scores()}
    total = sum(deal.scores())  # each has had both seats' cards
    keys = {"game": "doubles.rules", "players": 2, "over": True}
    case(deals=[one, one], totals=[total, total], winners=[0, 1], **keys)
    result = run("replay case.jsonl")
    assert result.exit_code == 0, result.output
    assert "Doubles: deal 2\n" in result.output
    assert f"first deal: {total}, {total}.\nWon by: side 0, side 1.\n" in result.output
    for file, wrong, said in (
        ("a", {"deals": [one, one], "totals": [0, 0]}, "the rules give the totals"),
        ("b", {"deals": [one | {"play": []}, one]}, "the deal before this one is not over"),
        ("c", {"deals": [one, one | {"play": ["6S"]}]}, "move 1, by seat 0: 6S is illegal"),
    ):
        case(f"{file}.jsonl", **keys, **wrong)
        result = run(f"replay {file}.jsonl")
        assert (result.exit_code, said in result.output) == (1, True)

"""What docs/modules.md promises of a deal."""

import copy
import json
import pickle
import random
import subprocess
import sys

import pytest

import fishbook

scopa = fishbook.load("scopa")
cassino = fishbook.load("cassino")


def texts(deal):
    return [str(move) for move in deal.legal_moves()]


def play_out(deal, seed=0):
    chance = random.Random(seed)
    while not deal.over:
        deal.play(chance.choice(deal.legal_moves()))
    return deal


def test_a_deck_is_dealt_a_whole_hand_at_a_time():
    for deck in (scopa.PACK, list(scopa.PACK), ", ".join(scopa.PACK).lower()):
        position = scopa.Deal(deck=deck).position()
        assert position["hands"] == ["AC AD AH", "AS 2C 2D"]
        assert position["table"] == "2H 2S 3C 3D"
        assert position["stock"].startswith("3H 3S 4C")


def test_a_seed_decides_the_deal():
    assert scopa.Deal(seed=7).position() == scopa.Deal(seed=7).position()
    assert len({scopa.Deal(seed=seed).position()["stock"] for seed in range(-20, 20)}) == 40
    assert scopa.Deal().position() != scopa.Deal().position()


@pytest.mark.slow
def test_the_shuffle_is_even():
    deals = 5200
    tops = [cassino.Deal(seed=seed).position()["stock"][:2] for seed in range(deals)]
    chi_squared = sum((tops.count(card) - 100) ** 2 / 100 for card in cassino.PACK)
    assert chi_squared < 88  # the 99.9th percentile for 51 degrees of freedom


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"players": 5}, "players must be from 2 to 4, not 5"),
        ({"players": "2"}, "whole number"),
        ({"deck": scopa.PACK[1:]}, "lacks AC"),
        ({"deck": (*scopa.PACK[1:], "KS")}, "KS is named twice"),
        ({"deck": (*scopa.PACK, "9S")}, "'9S' is not a card of this pack"),
        ({"deck": scopa.PACK[:6] + scopa.PACK[:5:-1]}, r'thrown in by the rule "redeal" \(scopa'),
    ],
)
def test_a_faulty_start_is_refused(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        scopa.Deal(**arguments)


@pytest.mark.parametrize(
    "text", ["TD takes 4C 6H", "10d TAKES 6h, 4c", "♦10 takes ♥6 4♣", " T♦\ufe0f takes\t4C 6♡ "]
)
def test_a_move_may_be_typed_in_many_ways(text):
    deal = cassino.Deal.from_position({"hands": ["TD", "KS"], "table": "4C 6H 9S"})
    deal.play(text)
    assert deal.position()["piles"][0] == "4C 6H TD"


@pytest.mark.parametrize(
    ("move", "complaint"),
    [
        ("5D takes 2C 3H", r'"single first" \(scopa.rules:\d+'),
        ("5D", '"compulsion"'),
        ("7C takes 2C", '"summing"'),
        ("KS", "not in the hand"),
        ("7C takes 7H", "on the table"),
        ("7C takes 2C 2C 3H", "2C is named twice"),
        ("7C builds 10 on 3H", "no rule of the game"),
        ("7C builds 0 on 2C 5S", "not a move"),
        ("7C takes", "not a move"),
        ("", "not a move"),
        (None, "not a move"),
    ],
)
def test_a_refused_move_names_the_rule_and_changes_nothing(move, complaint):
    deal = scopa.Deal.from_position({"hands": ["5D 7C", "KS"], "table": "2C 3H 5S"})
    before = deal.position(), texts(deal)
    with pytest.raises(scopa.IllegalMove, match=complaint):
        deal.play(move)
    assert (deal.position(), texts(deal)) == before


def test_a_stale_move_is_checked_again():
    deal = scopa.Deal(seed=1)
    move = deal.legal_moves()[0]
    deal.play(move)
    with pytest.raises(scopa.IllegalMove):
        deal.play(move)


def test_a_finished_deal_has_no_moves():
    deal = play_out(scopa.Deal(seed=1))
    assert not deal.legal_moves()
    with pytest.raises(scopa.IllegalMove, match="over"):
        deal.play("AC")
    assert [sum(sheet.values()) for sheet in deal.score_sheet()] == deal.scores()
    assert scopa.Deal.from_position(deal.position()).scores() == deal.scores()


@pytest.mark.parametrize(
    ("position", "complaint"),
    [
        ([], "must be an object"),
        ({}, '"hands"'),
        ({"hands": "AC"}, "must be a list"),
        ({"hands": ["AC"]}, "entries, not 1"),
        ({"hands": ["AC", "2C"], "table": "AC"}, "table, AC is named twice"),
        ({"hands": ["AC", "??"]}, "hands, '..' is not a card"),
        ({"hands": ["AC", 7]}, "cards are written"),
        ({"hands": ["AC", "2C"], "tabel": "3C"}, "cannot have 'tabel'"),
        ({"hands": ["AC", "2C"], "turn": 2}, "turn must be 0 or 1"),
        ({"hands": ["AC", "2C"], "turn": True}, "whole number"),
        ({"hands": ["AC", "2C"], "last_taker": -1}, "last_taker"),
        ({"hands": ["AC", "2C"], "piles": ["3C"]}, "piles must have 2"),
        ({"hands": ["AC", "2C"], "points": [{"luck": 1}, {}]}, "cannot have 'luck'"),
        ({"hands": ["AC", "2C"], "over": "no"}, "true or false"),
        ({"hands": ["AC", "2C"], "turned": "3C"}, "cannot have 'turned'"),
        ({"hands": ["AC", "2C"], "builds": [{"cards": "3C 4C"}]}, "value"),
        ({"hands": ["AC", "2C"], "builds": [{"cards": "3C 4C", "value": 7, "bound": [2]}]}, "seat"),
    ],
)
def test_a_faulty_position_is_refused(position, complaint):
    with pytest.raises(ValueError, match=complaint):
        cassino.Deal.from_position(position)


def test_a_view_hides_other_hands_and_the_stock():
    deal = scopa.Deal.from_position({"hands": ["AC 2C", "3C 4C"], "table": "5C", "stock": "6C 7C"})
    view = json.loads(json.dumps(deal.view(1)))
    assert (view["hands"], view["table"], view["stock"]) == (["?? ??", "3C 4C"], "5C", "?? ??")


@pytest.mark.parametrize(
    "clone", [cassino.Deal.copy, copy.copy, copy.deepcopy, lambda d: pickle.loads(pickle.dumps(d))]
)
def test_a_copy_is_independent(clone):
    deal = cassino.Deal(seed=3)
    deal.legal_moves()
    before = deal.position()
    twin = play_out(clone(deal))
    assert deal.position() == before
    assert play_out(deal).position() == twin.position()


@pytest.mark.slow
def test_a_pickle_opens_in_a_process_that_never_loaded_the_game():
    match = cassino.Match(seed=3)
    move = match.deal.legal_moves()[-1]
    script = (
        "import json, pickle, sys; match, move = pickle.load(sys.stdin.buffer); "
        "match.deal.play(move); print(json.dumps(match.deal.position()))"
    )
    result = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps((match, move)), capture_output=True
    )
    match.deal.play(move)
    assert json.loads(result.stdout) == match.deal.position()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_match_passes_the_deal_and_keeps_each_sides_points(players):
    match = scopa.Match(players, seed=players)
    sides = 3 if players == 3 else 2
    totals = [0] * sides
    for number in range(100):
        assert match.seats[0] == number % players
        with pytest.raises(ValueError, match="still in play"):
            match.next_deal()
        for seat, points in enumerate(play_out(match.deal).scores()):
            totals[match.seats[seat] % sides] += points
        assert match.totals == totals
        assert match.over == (max(totals) >= 11 and totals.count(max(totals)) == 1)
        if match.over:
            break
        assert match.next_deal() is match.deal
    assert match.winners == [totals.index(max(totals))]
    with pytest.raises(ValueError, match="match is over"):
        match.next_deal()


@pytest.mark.slow
def test_a_kept_counter_follows_its_player(variant):
    game = variant(
        "game Tally extends Scopa\nplayers 3\ngame is 3 deals\n"
        "the chips is a counter for each player, kept between deals\n"
        "at the opening, add 5 to chips\n"
    )
    match = game.Match(seed=1)
    play_out(match.deal)
    assert match.next_deal().position()["counters"] == {"chips": [0, 5, 5]}


def test_a_module_says_what_its_game_and_cards_are(variant):
    game = variant("game Short Scopa extends Scopa\nbid is a call\nthe player may call bid\n")
    assert (game.TITLE, game.CALLS) == ("Short Scopa", ("bid",))
    assert game.CARDS["7D"] == {"name": "Seven of diamonds", "rank": "Seven", "suit": "diamonds"}
    assert game.PACKS[2] == game.PACK


def test_a_card_of_a_rulebooks_own_is_named_in_words_with_the_traits_that_they_omit(variant):
    game = variant(
        "game Own\nplayers 2\ndeal 1 each and 1 to the table\na card takes one card of its rank\n"
        "the pack is made of Jan-crane, Jan-plain1, D11, D64, N9, N10, Gem20\n"
        "a card's month is Jan or Feb\na card's kind is bright or plain\n"
        "a card's suit is its kind\nJan-crane and Gem20 are bright\nGem20 is Feb\n"
    )
    assert [card["name"] for card in game.CARDS.values()] == [
        "Jan crane (bright)", "Jan plain 1", "D 1 1", "D 6 4", "N 9", "N 10", "Gem 20 (bright, Feb)"
    ]  # fmt: skip


@pytest.mark.slow
def test_a_move_gives_its_parts(variant):
    game = variant(
        "game Talk extends Cassino\n"
        "bid is a call that names a number from 4 to 4\n"
        "give is a call that names one card in the hand\n"
        "the player may call bid or give\n"
    )
    deal = game.Deal.from_position({"hands": ["3D 8S 5H", "2C"], "table": "5C"})
    parts = {str(m): (m.kind, m.cards, m.taken, m.value, m.call) for m in deal.legal_moves()}
    assert parts["8S"] == ("trail", ("8S",), (), None, None)
    assert parts["5H takes 5C"] == ("capture", ("5H",), ("5C",), None, None)
    assert parts["3D builds 8 on 5C"] == ("build", ("3D",), ("5C",), 8, None)
    assert parts["call bid 4"] == ("call", (), (), 4, "bid")
    assert parts["call give 3D"] == ("call", (), ("3D",), None, "give")


@pytest.mark.slow
def test_each_deal_of_a_match_can_be_given_its_deck(variant):
    game = variant("game Long extends Chinese Ten\ngame is 2 deals\n")
    decks = [game.PACK[::2] + game.PACK[1::2], game.PACK[1::2] + game.PACK[::2]]
    match = game.Match(2, deck=decks[0])
    assert match.deal.position() == game.Deal(2, deck=decks[0]).position()
    while not match.deal.over:
        match.deal.play(match.deal.legal_moves()[0])
    finished = match.deal
    with pytest.raises(ValueError, match="whole pack"):
        match.next_deal(deck=decks[1][1:])
    assert (match.deal, match.seats) == (finished, [0, 1])
    hands = match.next_deal(deck=decks[1]).position()["hands"]
    assert hands == game.Deal(2, deck=decks[1]).position()["hands"]


def play_on(match, moves):
    for _ in range(moves):
        if match.over:
            return
        if match.deal.over:
            match.next_deal()
        match.deal.play(match.deal.legal_moves()[-1])


@pytest.mark.slow
@pytest.mark.parametrize("extra", ["", "at the end, give the deal to the last taker\n"])
def test_a_match_resumes_from_json_with_its_later_shuffles(variant, extra):
    game = variant(f"game Long extends Scopa\ngame is 100\n{extra}")
    match = game.Match(3)
    play_on(match, 80)
    resumed = game.Match.from_position(json.loads(json.dumps(match.position())))
    for each in (match, resumed):
        play_on(each, 100)
    assert resumed.position() == match.position()
    assert match.position()["number"] > 3


def test_a_view_of_a_match_has_no_seed(variant):
    match = variant("game Long extends Scopa\n").Match(2, seed="sesame")
    assert "sesame" in json.dumps(match.position())
    assert match.view(1) == {
        "deal": match.deal.view(1),
        **{"number": 1, "seats": [0, 1], "totals": [0, 0], "over": False, "winners": []},
    }


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"deal": None}, 'must have "deal"'),
        ({"number": 0}, "number must be from 1"),
        ({"totals": [5, 0]}, r"totals must be \[0, 0\]"),
        ({"seats": [1, 0]}, r"seats must be \[0, 1\]"),
        ({"seed": []}, "seed must be text"),
        ({"score": 1}, "cannot have 'score'"),
    ],
)
def test_a_faulty_match_is_refused(variant, change, complaint):
    game = variant("game Long extends Scopa\n")
    with pytest.raises(ValueError, match=complaint):
        game.Match.from_position(game.Match(2, seed=1).position() | change)

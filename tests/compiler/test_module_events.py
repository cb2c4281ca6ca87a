"""What a move would do, as events."""

import json
from random import Random

import pytest
from made_up import MADE_UP
from replaying import applied, comparable

import fishbook
from fishbook.dsl.load import bundled_names, load_rulebook


def moved(rule, cards, start, end):
    spots = [{"place": place, "seat": seat} for place, seat in (start, end)]
    return {"kind": "move", "rule": rule, "cards": cards.split(), "from": spots[0], "to": spots[1]}


def test_a_sweep_and_a_refill_are_told_in_order_with_their_rules():
    position = {"hands": ["", "7C"], "turn": 1, "table": "2C 5S", "stock": "KD 4H"}
    deal = fishbook.load("scopa").Deal.from_position(position)
    before = deal.position()
    assert deal.events("7C takes 5S 2C", seat=0) == [
        moved("summing", "7C", ("hands", 1), ("piles", 1)),
        moved("summing", "2C 5S", ("table", None), ("piles", 1)),
        {"kind": "set", "rule": "summing", "key": "last_taker", "value": 1},
        {"kind": "score", "rule": "scopa", "side": 1, "points": 1},
        moved("deal", "KD", ("stock", None), ("hands", 0)),
        moved("deal", "??", ("stock", None), ("hands", 1)),
        {"kind": "set", "rule": "summing", "key": "turn", "value": 0},
    ]
    assert deal.position() == before


@pytest.mark.parametrize(
    ("game", "move", "rule"),
    [
        ("scopa", "5D takes 5S", "single first"),
        ("scopa", "4C", "trailing"),
        ("cassino", "4C builds 9 on 5S", "building"),
    ],
)
def test_a_move_is_put_down_to_the_rule_that_allows_it(game, move, rule):
    hand = "5D 4C 9H" if game == "cassino" else "5D 4C"
    deal = fishbook.load(game).Deal.from_position({"hands": [hand, "2C"], "table": "5S"})
    assert deal.events(move)[0]["rule"] == rule


def test_an_illegal_move_has_no_events():
    game = fishbook.load("scopa")
    deal = game.Deal.from_position({"hands": ["5D", "2C"], "table": "5S"})
    with pytest.raises(game.IllegalMove, match="compulsion"):
        deal.events("5D")
    with pytest.raises(ValueError, match="seat must be 0 or 1"):
        deal.events("5D takes 5S", seat=2)


@pytest.mark.slow
def test_a_card_dealt_and_hidden_by_two_rules_is_never_told(variant):
    game = variant(
        "game Blind extends Scopa\n"
        "when a card trails, deal 1 to the table\nwhen a card trails, hide the table\n"
    )
    deal = game.Deal.from_position({"hands": ["5D 6D", "2C"], "stock": "KH"})
    assert "KH" in json.dumps(deal.events("5D"))
    assert "KH" not in json.dumps([deal.events("5D", seat) for seat in (0, 1)])


@pytest.mark.sampled
@pytest.mark.slow
@pytest.mark.parametrize("name", [*bundled_names(), *MADE_UP])
def test_events_lead_from_each_position_and_view_to_the_next(name):
    rulebook, game = (load(MADE_UP.get(name, name)) for load in (load_rulebook, fishbook.load))
    stacks = {"stock", *(zone.name for zone in rulebook.zones if zone.stacked)}
    stacks |= {"table" * rulebook.table_is_stack, "piles" * rulebook.piles_are_stacks}
    random = Random(1)
    for players in game.PLAYERS[0], game.PLAYERS[-1]:
        deal = game.Deal(players, seed=players)
        while not deal.over:
            move, seat = random.choice(deal.legal_moves()), random.randrange(players)
            told = applied(deal.position(), deal.events(move))
            seen = applied(deal.view(seat), deal.events(move, seat))
            deal.play(move)
            assert comparable(told, stacks) == comparable(deal.position(), stacks)
            assert comparable(seen, stacks) == comparable(deal.view(seat), stacks)

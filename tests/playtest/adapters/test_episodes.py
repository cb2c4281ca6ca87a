"""Matches as episodes, starting from a position, recall as a tensor, and chance as it is needed."""

import json
import pickle
from random import Random

import pytest

import fishbook

pyspiel = pytest.importorskip("pyspiel")
checks = pytest.importorskip("pettingzoo.test")
observation = pytest.importorskip("open_spiel.python.observation")
env = pytest.importorskip("fishbook.pettingzoo").env
load_game = pytest.importorskip("fishbook.openspiel").load_game

pytestmark = pytest.mark.filterwarnings("ignore:Observation space for each agent probably")

TINY = """\
game Tiny
players 2 or 3
the pack has no Five through King
deal 2 each and 4 to the table
pairing: a card takes one card of its rank
cards: score 1 for each card
game is 15
"""
LAST_CARDS = {"hands": ["AC", "2C"], "table": "AD 3H"}


@pytest.fixture
def tiny(write):
    return lambda more="": write("tiny.rules", TINY + more)


def make(table, move):
    for action in table.actions_for(move):
        table.step(action)


def advance(state, rng):
    state.apply_action(rng.choice(state.legal_actions()))


def name(state, cards):
    for card in cards.split():
        state.apply_action(state.string_to_action(f"deal {card}"))


def test_agents_change_seats_see_the_totals_and_are_paid_for_the_match(tiny):
    table, rng = env(tiny(), players=3, match=True), Random(1)
    table.reset(seed=2)
    match = fishbook.load("tiny.rules").Match(3, deck=table.record()["deck"])
    while not match.over:
        if match.deal.over:
            match.next_deal(table.unwrapped._stage.history.start)
            table = pickle.loads(pickle.dumps(table))
        player = match.seats[match.deal.turn]
        seen, reward, over, _, _ = table.last()
        parts = table.observation_parts(seen["observation"])
        assert (table.agent_selection, reward, over) == (f"player_{player}", 0, False)
        assert parts["totals"].tolist() == match.totals[player:] + match.totals[:player]
        assert parts["deal_number"] == match.position()["number"]
        assert parts["seat"][match.deal.turn] == 1
        move = rng.choice(match.deal.legal_moves())
        make(table, str(move))
        match.deal.play(move)
    assert match.position()["number"] > 1
    assert [*table.rewards.values()] == [1 if [n] == match.winners else -0.5 for n in range(3)]
    assert table.infos["player_0"]["totals"] == match.totals
    record = table.record()
    deal = fishbook.load("tiny.rules").Deal.from_position(record["position"])
    for move in record["play"]:
        deal.play(move)
    assert deal.position() == match.deal.position()


def test_the_loser_of_the_last_deal_may_win_the_match(tiny):
    table = env(tiny(), players=2, match=True)
    deal = LAST_CARDS | {"totals": [0, 20]}
    table.reset(options={"position": {"deal": deal, "number": 2, "seats": [1, 0]}})
    assert table.agent_selection == "player_1"
    make(table, "AC takes AD")
    make(table, "2C")
    assert table.deal.winners == [0]  # which is player 1's seat
    assert table.rewards == {"player_0": 1, "player_1": -1}


def test_a_match_passes_pettingzoo_s_own_checks(tiny):
    checks.api_test(env(tiny(), match=True), num_cycles=100)


def test_an_episode_starts_from_a_position(tiny):
    table = env(tiny(), players=2)
    table.reset(options={"position": LAST_CARDS | {"turn": 1}})
    assert table.agent_selection == "player_1"
    make(table, "2C")
    make(table, "AC takes AD")
    assert table.rewards == {"player_0": 1, "player_1": -1}
    assert table.record()["position"] == LAST_CARDS | {"turn": 1}


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"position": {"hands": ["AC", "2C", "3C"]}}, "for 3 players, and the environment for 2"),
        ({"position": {"hands": ["AC", "KC"]}}, "hands, 'KC' is not a card"),
        ({"position": {"hands": ["", ""]}}, "ends the deal before the first move"),
        ({"position": LAST_CARDS | {"points": [{"cards": 99}, {}]}}, "could have its 'points'"),
        ({"position": {"deal": LAST_CARDS}}, "match=True"),
        ({"position": "AC 2C"}, "a position is a dict"),
        ({"position": LAST_CARDS, "deck": "AC"}, "not both"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(options, complaint, tiny):
    table = env(tiny(), players=2)
    table.reset(seed=1)
    before = table.record()
    with pytest.raises(ValueError, match=complaint):
        table.reset(options=options)
    assert table.record() == before


def test_an_unknown_option_is_warned_of(tiny):
    with pytest.warns(UserWarning, match="ignores 'positon'"):
        env(tiny()).reset(options={"positon": LAST_CARDS})


@pytest.mark.parametrize("lazy", [False, True])
def test_a_match_in_openspiel_is_remembered_resampled_and_paid(lazy, tiny):
    game, rng = load_game(tiny(), players=3, match=True, lazy_chance=lazy, recall=60), Random(3)
    state, known = game.new_initial_state(), [""] * 3
    while not state.is_terminal():
        if (player := state.current_player()) >= 0:
            assert player == state.match.seats[state.deal.turn]
            assert state.returns() == [0, 0, 0]
            now = state.information_state_string(player)
            assert now.startswith(known[player])
            known[player] = now.rpartition("}")[0]  # less the move under way
            if rng.random() < 0.2:
                sample = state.resample_from_infostate(player, rng.random)
                assert sample.information_state_string(player) == now
                assert sample.information_state_tensor() == state.information_state_tensor()
        advance(state, rng)
    match = state.match
    assert match.over
    assert match.position()["number"] > 1
    assert state.returns() == [1 if [n] == match.winners else -0.5 for n in range(3)]


@pytest.mark.slow
def test_the_options_pass_openspiel_s_own_checks_and_are_saved(tiny):
    tiny()
    game = pyspiel.load_game("fishbook(rulebook=tiny.rules,match=True,lazy_chance=True,recall=3)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    assert str(pickle.loads(pickle.dumps(game))) == str(game)


def test_the_options_are_off_unless_asked_for(tiny):
    game = load_game(tiny(), players=2)
    assert not game.get_type().provides_information_state_tensor
    assert str(game).endswith("tiny.rules)")
    assert not any(option in str(game) for option in ("match=", "recall=", "lazy_chance="))
    for option in ("match", "recall", "lazy_chance"):
        with pytest.raises(ValueError, match=f"{option} must be"):
            load_game("tiny.rules", **{option: "yes"})


def test_chance_names_the_cards_of_each_round_as_it_is_dealt(tiny):
    rule = "again: at the opening, if the table holds at least 4 Aces, deal again\n"
    state, rng = load_game(tiny(rule), players=2, lazy_chance=True).new_initial_state(), Random(1)
    name(state, "2C 2D 3C 3D AC AD AH AS")
    assert len(state.chance_outcomes()) == 16
    name(state, "2C 2D 3C 3D AC AD AH 4S")
    while not state.is_chance_node():
        advance(state, rng)
    assert [chance for _, chance in state.chance_outcomes()] == [1 / 8] * 8
    name(state, "4H 2S AS 4C")
    assert state.deal.position()["hands"] == ["2S 4H", "AS 4C"]
    assert state.current_player() == 0


def test_a_rule_that_reads_the_stock_has_it_named_first(tiny):
    rule = "odd: a card may not capture if the stock holds a Two\n"
    state = load_game(tiny(rule), players=2, lazy_chance=True).new_initial_state()
    name(state, "2C 2D 3C 3D AC AD 2H 4S")
    assert state.is_chance_node()


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["strange.rules", "blind.rules", "scopa"])
def test_cards_named_late_give_the_deal_of_the_same_deck(rules, folder):
    state, rng, views = load_game(rules, lazy_chance=True).new_initial_state(), Random(5), {}
    while not state.is_terminal():
        if not state.is_chance_node():
            views[len(state.record()["play"])] = state.deal.view(0)
        advance(state, rng)
    record = state.record()
    deal = fishbook.load(rules).Deal(record["players"], deck=record["deck"])
    for number, move in enumerate(record["play"]):
        assert deal.view(0) == views[number]
        deal.play(move)
    assert deal.position() == state.deal.position()


def recalled(game, state, player):
    observer = observation.make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    observer.set_from(state, player)
    return observer.dict


def played(game, deck, *moves):
    state = game.new_initial_state()
    name(state, deck)
    for move in moves:
        for action in state.actions_for(move):
            state.apply_action(action)
    return state


def test_the_tensor_recalls_what_the_view_has_lost_and_nothing_unseen(tiny):
    game = load_game(tiny(), players=2, lazy_chance=True, recall=True)
    one = played(game, "AC 2C 3C 4C AD 2D 2H 2S", "AC takes AD")
    other = played(game, "AD 2C 3C 4C AC 2D 2H 2S", "AD takes AC")
    unseen = played(game, "AC 4H 3C 4C AD 2D 2H 2S", "AC takes AD")
    assert one.observation_tensor(1) == other.observation_tensor(1)
    assert one.information_state_tensor(1) != other.information_state_tensor(1)
    assert one.information_state_tensor(1) == unseen.information_state_tensor(1)
    assert one.information_state_tensor(0) != unseen.information_state_tensor(0)
    parts = recalled(game, one, 1)
    steps = [game.action_names[n] for n in parts["moves"][1].nonzero()[0]]
    assert steps == ["play AC", "with AD", "done"]
    assert parts["movers"].tolist() == [[0, 0], [0, 1], *[[0, 0]] * 15]


def test_a_tensor_with_too_few_rows_says_how_many_it_forgot(tiny):
    game = load_game(tiny(), players=2, lazy_chance=True, recall=2)
    state = played(game, "AC 2C 3C 4C AD 2D 2H 2S", "AC takes AD", "3C")
    parts = recalled(game, state, 0)
    assert parts["forgotten"] == 1
    assert parts["movers"].tolist() == [[1, 0], [0, 1]]


@pytest.mark.slow
def test_tensors_differ_just_where_the_strings_do(folder):
    game, rng, pairs = load_game("blind.rules", recall=6), Random(1), set()
    opened = game.new_initial_state()
    while opened.is_chance_node():
        advance(opened, rng)
    for _ in range(12):
        state = opened.resample_from_infostate(0, rng.random)
        for _ in range(4):
            advance(state, rng)
            tensor = json.dumps(state.information_state_tensor(0))
            pairs.add((state.information_state_string(0), tensor))
    assert len(pairs) == len(dict(pairs)) == len({tensor for _, tensor in pairs})

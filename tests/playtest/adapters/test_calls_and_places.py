"""Both adapters in games with calls, secrets, and packs and sides of their own."""

from random import Random

import pytest
from odd_games import WITH_PARTS

import fishbook

checks = pytest.importorskip("pettingzoo.test")
pyspiel = pytest.importorskip("pyspiel")
env = pytest.importorskip("fishbook.pettingzoo").env
load_game = pytest.importorskip("fishbook.openspiel").load_game

pytestmark = [
    pytest.mark.usefixtures("folder"),
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably"),
]


def unshuffled(name, players=2):
    table = env(f"{name}.rules", players=players)
    table.reset(options={"deck": list(fishbook.load(f"{name}.rules").PACKS[players])})
    return table


def make(table, move):
    """Gives the names of the actions taken."""
    actions = table.actions_for(move)
    for action in actions:
        table.step(action)
    return [table.action_names[action] for action in actions]


def parts(table, seat):
    observation = table.observe(f"player_{seat}")["observation"]
    return {name: part.tolist() for name, part in table.observation_parts(observation).items()}


@pytest.mark.slow
@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize("name", WITH_PARTS)
def test_pettingzoo_accepts_the_game(name):
    table = env(f"{name}.rules", players=fishbook.load(f"{name}.rules").PLAYERS[-1])
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    checks.api_test(table, num_cycles=100)


@pytest.mark.sampled(one_in=4)
@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_PARTS)
def test_openspiel_accepts_the_game_and_samples_look_the_same(name):
    players = fishbook.load(f"{name}.rules").PLAYERS[-1]
    game, rng = load_game(f"{name}.rules", players=players), Random(1)
    pyspiel.random_sim_test(game, num_sims=2, serialize=False, verbose=False)
    state = game.new_initial_state()
    while not state.is_terminal():
        if not state.is_chance_node():
            seat = rng.randrange(players)
            sample = state.resample_from_infostate(seat, rng.random)
            assert sample.information_state_string(seat) == state.information_state_string(seat)
            assert sample.observation_tensor(seat) == state.observation_tensor(seat)
        state.apply_action(rng.choice(state.legal_actions()))


@pytest.mark.slow
def test_calls_come_after_the_actions_that_every_game_has():
    plain, table = env("giant.rules").action_names, unshuffled("bidding")
    assert table.action_names == (*plain, "call bid", "number 1", "number 2", "number 3")
    assert make(table, "call bid 2") == ["call bid", "number 2"]
    assert make(unshuffled("stopping"), "call trump ♥") == ["call trump", "suit H"]
    assert make(unshuffled("passing", 4), "call give AD") == ["call give", "with AD"]


def test_several_cards_are_played_one_action_each():
    table = unshuffled("doubles")
    assert table.action_names == env("giant.rules").action_names
    assert make(table, "AC AH takes 2S") == ["play AC", "play AH", "with 2S"]


def test_a_secret_bid_shows_in_its_makers_observation_alone():
    low, high = unshuffled("bidding"), unshuffled("bidding")
    make(low, "call bid 1")
    make(high, "call bid 3")
    assert parts(low, 1) == parts(high, 1)
    assert (parts(low, 1)["asked"], parts(low, 1)["answered"]) == ([[1, 0]], [0, 1])
    for table in low, high:
        make(table, "call bid 2")
    assert parts(low, 1) == parts(high, 1)
    assert [parts(table, 0)["counters"] for table in (low, high)] == [[[1, 0]], [[3, 0]]]


def test_a_sample_makes_a_secret_bid_anew():
    state, rng = load_game("bidding.rules", players=2).new_initial_state(), Random(1)
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    for action in state.actions_for("call bid 3"):
        state.apply_action(action)
    samples = [state.resample_from_infostate(1, rng.random) for _ in range(20)]
    assert {sample.record()["play"][0] for sample in samples} == {
        f"call bid {n}" for n in (1, 2, 3)
    }


def test_places_and_variables_are_observed_from_the_seat():
    """The pack runs AC AD, AH AS, the four Twos, the missions 3C and 3D, the market 3H 3S."""
    table = unshuffled("missions")
    faces = [name.removeprefix("with ") for name in table.action_names if name.startswith("with")]

    def cards(name):
        return [{f: n for f, n in zip(faces, row, strict=True) if n} for row in seen[name]]

    seen = parts(table, 1)
    assert cards("place mission") == cards("variable quarry") == [{"3D": 1}, {"??": 1}]
    assert cards("depth market") == [{"3H": 2, "3S": 1}]
    assert cards("seen") == [{"4C": 1}, {}]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "rule", "rewards"),
    [
        ("giant", 3, "for each side, if the player is the dealer, lose the deal", [-1, 1, 1]),
        ("giant", 3, "declare the deal drawn", [0, 0, 0]),
        ("patience", 2, "lose the deal", [-1, -1]),
        ("patience", 1, "score 20", [1]),
    ],
)
def test_rewards_go_by_side(name, players, rule, rewards, folder):
    (folder / "ended.rules").write_text(f"{WITH_PARTS[name]}\nending: at the end, {rule}\n")
    table = unshuffled("ended", players)
    while not table.deal.over:
        make(table, table.deal.legal_moves()[0])
    assert list(table.rewards.values()) == rewards

import copy
import pickle
from collections import Counter

import pytest

import fishbook
from fishbook.dsl.load import bundled_names

checks = pytest.importorskip("pettingzoo.test")
wrappers = pytest.importorskip("pettingzoo.utils.wrappers")
env = pytest.importorskip("fishbook.pettingzoo").env

# PettingZoo warns of any masked observation, unless the environment is one of its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation space for each agent probably")


def dealt(name, top):
    rest = Counter(fishbook.load(name).PACK) - Counter(top.split())
    table = env(name)
    table.reset(options={"deck": [*top.split(), *rest.elements()]})
    return table


def make(table, move):
    for action in table.actions_for(move):
        table.step(action)


def seen(table, agent):
    return {key: array.tolist() for key, array in table.observe(agent).items()}


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", [*bundled_names(), "strange.rules", "blind.rules"])
def test_api(name, folder):
    table = env(name, players=fishbook.load(name).PLAYERS[-1])
    for agent in table.possible_agents:
        table.action_space(agent).seed(1)
    checks.api_test(table, num_cycles=1000)


def test_a_seed_fixes_the_deals(folder):
    checks.seed_test(lambda: env("strange.rules"))


def test_an_observation_holds_the_view(folder):
    table = dealt("strange.rules", "AC 5C 3D 2H 2H 2X 4C 4D 4H 4S")
    make(table, "AC builds 5 on 4C")
    faces = [name.removeprefix("with ") for name in table.action_names if name.startswith("with")]
    parts = table.observation_parts(table.observe("player_1")["observation"])

    def cards(row):
        return {face: number for face, number in zip(faces, row, strict=True) if number}

    assert [cards(row) for row in parts["hands"]] == [{"2H": 2, "2X": 1}, {"??": 2}]
    assert cards(parts["table"]) == {"4D": 1, "4H": 1, "4S": 1}
    assert cards(parts["build_value"]) == {"AC": 5, "4C": 5}
    assert [cards(row) for row in parts["build_bound"]] == [{}, {"AC": 1, "4C": 1}]
    assert cards(parts["stock"]) == {"??": 21}
    assert (parts["seat"].tolist(), parts["turn"].tolist()) == ([0, 1], [1, 0])


def test_unseen_cards_do_not_show(folder):
    first = dealt("blind.rules", "2C 9C 4D 7C AD 3H 5S 9D")
    second = dealt("blind.rules", "2C 9C 6D TS 8H 8S 6C 9D")
    assert seen(first, "player_0") == seen(second, "player_0")
    assert seen(first, "player_1") != seen(second, "player_1")
    for table in first, second:
        table.step(table.action_names.index("play 9C"))
    assert seen(first, "player_0") == seen(second, "player_0")
    mask = first.observe("player_0")["action_mask"]
    assert [first.action_names[n] for n in mask.nonzero()[0]] == ["with 9D", "done"]


def test_half_a_move_is_seen_only_by_its_maker(folder):
    table = dealt("little.rules", "2C 8H 4D 9C AC 3D 5S 8S")
    own, other = seen(table, "player_0"), seen(table, "player_1")
    table.step(table.action_names.index("play 8H"))
    assert table.agent_selection == "player_0"
    assert seen(table, "player_0")["observation"] != own["observation"]
    assert seen(table, "player_1") == other
    assert not any(other["action_mask"])


@pytest.mark.slow
@pytest.mark.parametrize("action", [0, -1, 10_000, None, 1.5])
def test_a_refused_action_changes_nothing(action, folder):
    table = dealt("little.rules", "2C 8H 4D 9C AC 3D 5S 8S")
    before = seen(table, "player_0")
    with pytest.raises(ValueError, match=r"not legal here|whole number"):
        table.step(action)
    assert seen(table, "player_0") == before


def test_an_episode_ends_with_rewards_scores_and_a_record(folder):
    table = env("little.rules", {"sums": "no"}, players=4)
    table.reset(seed=4)
    while not table.deal.over:
        make(table, max(map(str, table.deal.legal_moves()), key=len))
    record = table.record()
    deal = fishbook.load(record["game"], record["readings"]).Deal(4, deck=record["deck"])
    for move in record["play"]:
        deal.play(move)
    first, second = deal.scores()
    assert first != second
    assert list(table.rewards.values()) == ([1, -1] if first > second else [-1, 1]) * 2
    assert table.infos["player_3"] == {"scores": [first, second]}


def test_an_environment_is_copied_and_pickled_in_the_middle_of_a_move(folder):
    table = dealt("little.rules", "2C 8H 4D 9C AC 3D 5S 8S")
    table.step(table.action_names.index("play 8H"))
    before = seen(table, "player_0")
    for twin in copy.deepcopy(table), pickle.loads(pickle.dumps(table)):
        assert seen(twin, "player_0") == before
        make(twin, "8H takes 8S")
    assert seen(table, "player_0") == before


def test_bad_arguments_are_refused(folder):
    with pytest.raises(ValueError, match="players, not 5"):
        env("little.rules", players=5)
    with pytest.raises(ValueError, match="reset"):
        env("little.rules").step(0)
    with pytest.raises(fishbook.RulebookError):
        env("lost.rules")


@pytest.mark.slow
@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_deal_alike_only_if_seeded(twin_of):
    def decks(table):
        twins = [table, twin_of(table), twin_of(table)]
        for twin in twins:
            twin.reset()
        return {twin.record()["deck"] for twin in twins}

    table = env("scopa", render_mode="human")
    assert len(decks(table)) == 3
    assert len(decks(table)) == 3  # now in the middle of a deal
    table.reset(seed=0)
    assert len(decks(table)) == 1


def bounds(table):
    space = table.observation_space("player_0")["observation"]
    return table.observation_parts(space.low), table.observation_parts(space.high)


def test_each_number_has_its_own_bounds(folder):
    table = env("strange.rules")
    low, high = bounds(table)
    assert not any(part.any() for part in low.values())
    faces = [name.removeprefix("with ") for name in table.action_names if name.startswith("with")]
    hand = dict(zip(faces, high["hands"][0], strict=True))
    assert (hand["AC"], hand["2C"], hand["??"]) == (1, 2, 31)
    assert high["turn"].tolist() == [1, 1]
    assert high["build_value"].max() == 5
    assert high["counters"].tolist() == [[31, 31]]  # 1 for each card played
    assert high["steps"][table.action_names.index("with 2C")] == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "least", "most"),
    [
        ("", 0, 40 * 5 + 3 + 4),
        ("fine: when a card trails, deduct 2", -80, 207),
        ("the pot is a counter\nprize: when a card trails, score the pot", -1e9, 1e9),
    ],
)
def test_points_are_bounded_by_the_rules(rules, least, most, folder):
    (folder / "more.rules").write_text(f"game More extends little.rules\n{rules}\n")
    low, high = bounds(env("more.rules", players=2))
    assert (low["points"].tolist(), high["points"].tolist()) == ([least] * 2, [most] * 2)


@pytest.mark.parametrize("cut", [[0, 1, 2], [0], [1], [2]])
def test_a_wrapper_may_truncate_any_agents(cut, folder):
    table = wrappers.OrderEnforcingWrapper(env("little.rules", players=3))
    table.reset(seed=1)
    for seat in cut:
        table.truncations[f"player_{seat}"] = True
    left = []
    for agent in table.agent_iter(50):
        observation, reward, over, cut_short, _ = table.last()
        assert (reward, over, observation["action_mask"].any()) == (0, False, not cut_short)
        left += [agent] * cut_short
        table.step(None if cut_short else observation["action_mask"].argmax())
    assert sorted(left) == table.possible_agents
    assert len(table.unwrapped.record()["play"]) == min(cut)
    table.reset()
    assert table.last()[0]["action_mask"].any()


@pytest.mark.slow
def test_human_rendering_prints_the_deal_as_it_goes(folder, capsys):
    checks.render_test(lambda render_mode: env("blind.rules", render_mode=render_mode))
    table = env("little.rules", players=2, render_mode="human")
    capsys.readouterr()
    table.reset(seed=1)
    opening = capsys.readouterr().out
    assert "Table" in opening
    assert table.render() is None
    assert capsys.readouterr().out == opening
    while not table.deal.over:
        make(table, table.deal.legal_moves()[0])
    played = capsys.readouterr().out
    assert played.count("\nSeat 1: ") == 18
    assert "The deal is over." in played


@pytest.mark.slow
def test_a_wild_card_that_a_revision_added_leaves_the_observation_as_it_was():
    old, new = (env("cirulla", {"revision": revision}) for revision in "12")
    assert (
        len({each.observation_space("player_0")["observation"].shape for each in (old, new)}) == 1
    )
    new.reset(seed=1)
    assert "wild" in new.deal.position()
    assert "wild_value" not in new.observation_parts(new.observe("player_0")["observation"])

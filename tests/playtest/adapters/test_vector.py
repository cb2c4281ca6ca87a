"""The vector environment, beside PettingZoo's."""

import re
import runpy
from pathlib import Path
from random import Random

import pytest
from made_up import MADE_UP

import fishbook
from fishbook.dsl.load import bundled_names, load_rulebook

np = pytest.importorskip("numpy")
vector = pytest.importorskip("fishbook.vector")
pytestmark = pytest.mark.usefixtures("c_compiler")


def first_legal(masks):
    return masks.argmax(axis=1)


def differing(env, ours, theirs):
    parts = env.observation_parts(ours), env.observation_parts(theirs)
    return [name for name in parts[0] if not np.array_equal(parts[0][name], parts[1][name])]


@pytest.mark.slow
@pytest.mark.sampled(one_in=11)
@pytest.mark.parametrize("name", [*bundled_names(), *MADE_UP])
def test_a_deal_goes_as_it_does_in_pettingzoo(name, exhaustive):
    pettingzoo = pytest.importorskip("fishbook.pettingzoo")
    rulebook, rng = MADE_UP.get(name, name), Random(1)
    for players in load_rulebook(rulebook).players[0 if exhaustive else -1 :]:
        theirs = pettingzoo.env(rulebook, players=players)
        ours = vector.env(rulebook, envs=1, players=players)
        for seed in range(3 if name in MADE_UP else 1):
            theirs.reset(seed=seed)
            observations, masks, seats = ours.reset([theirs.record()["deck"]])
            done = [False]
            while not done[0]:
                due = theirs.observe(theirs.agent_selection)
                assert f"player_{seats[0]}" == theirs.agent_selection
                assert differing(ours, observations[0], due["observation"]) == []
                assert masks[0].tolist() == due["action_mask"].tolist()
                action = rng.choice(np.flatnonzero(masks[0]).tolist())
                theirs.step(action)
                observations, masks, seats, rewards, done = ours.step([action])
                assert done[0] == theirs.deal.over
                assert rewards[0].tolist() == pytest.approx(list(theirs.rewards.values()))


def played(seed, steps=200):
    env = vector.env("scopa", envs=5, seed=seed)
    _, masks, _ = env.reset()
    for _ in range(steps):
        observations, masks, _, rewards, done = env.step(first_legal(masks))
        yield observations, masks, rewards, done


@pytest.mark.slow
def test_a_finished_deal_is_rewarded_and_dealt_anew():
    env, ended = vector.env("scopa", envs=1), 0
    for observations, masks, rewards, done in played(1):
        assert masks.any(axis=1).all()
        assert not rewards[~done].any()
        assert not rewards.sum(axis=1).any()
        for row in observations[done]:
            assert env.observation_parts(row)["stock"].sum() == 30
            ended += 1
    assert ended >= 15


@pytest.mark.slow
def test_a_seed_decides_every_deal_and_no_two_rows_are_alike():
    first, again, other = (list(played(seed, 50))[-1][0] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert len({row.tobytes() for row in (*first, *other)}) == 10


@pytest.mark.slow
def test_an_illegal_action_changes_no_deal():
    env, twin = (vector.env("scopa", envs=2, seed=1) for _ in range(2))
    masks = env.reset()[1]
    twin.reset()
    legal = first_legal(masks)
    for wrong in (masks[1].argmin(), -1, 10**9):
        with pytest.raises(ValueError, match=f"action {wrong} .*is not legal in deal 1"):
            env.step([legal[0], wrong])
    for wrong in ([0], [0.0, 1.0], None):
        with pytest.raises(ValueError, match="2 whole numbers"):
            env.step(wrong)
    assert np.array_equal(env.step(legal)[0], twin.step(legal)[0])


def test_all_the_rows_are_split_into_parts_at_once():
    env = vector.env("scopa", envs=3, seed=1)
    observations = env.reset()[0]
    hands = env.observation_parts(observations)["hands"]
    assert hands.shape == (3, 2, 41)
    assert np.array_equal(hands[2], env.observation_parts(observations[2])["hands"])
    with pytest.raises(ValueError, match="has 544 numbers, not 3"):
        env.observation_parts(observations.T)


@pytest.mark.slow
def test_a_bad_start_is_refused():
    env, pack = vector.env("scopa", envs=2), fishbook.load("scopa").PACK
    with pytest.raises(ValueError, match=r"call reset\(\)"):
        env.step([0, 0])
    for wrong in ([pack], 5):
        with pytest.raises(ValueError, match="a list of 2"):
            env.reset(wrong)
    with pytest.raises(ValueError, match="deck 1: a deck is written like"):
        env.reset([pack, [1, 2]])
    with pytest.raises(TypeError, match="readings must be a dict"):
        vector.env("scopa", "fewest", envs=1)
    with pytest.raises(TypeError, match="a bundled game's name or a path"):
        vector.env(fishbook.load("scopa"), envs=1)
    with pytest.raises(ValueError, match=r"deck 1: .*lacks AC"):
        env.reset([None, pack[1:]])
    with pytest.raises(ValueError, match="envs must be"):
        vector.env("scopa", envs=0)


@pytest.mark.slow
def test_rules_that_break_down_are_named(tmp_path):
    rules = (
        "game Loop extends Scopa\nagain: when a card trails, move it to the hand\ndrop compulsion\n"
    )
    (tmp_path / "loop.rules").write_text(rules + "a card may not capture\n")
    env = vector.env(tmp_path / "loop.rules", envs=1, seed=1)
    masks = env.reset()[1]
    with pytest.raises(ValueError, match=r'in deal 0, the deal has not ended.*"again"'):
        while True:
            masks = env.step(first_legal(masks))[1]


@pytest.mark.slow
def test_the_training_example_runs(capsys):
    pytest.importorskip("fishbook.pettingzoo")
    runpy.run_path(str(Path(__file__).parents[3] / "examples" / "train_scopa.py"))["main"](3, 4)
    outcomes = re.search(r"won (\d+) deals, lost (\d+) and tied (\d+)", capsys.readouterr().out)
    assert sum(map(int, outcomes.groups())) == 4

"""Teaches a small network Scopa by self-play, then sets it against the greedy bot.

    python examples/train_scopa.py [UPDATES [DEALS]]

It needs the `vector` and `pettingzoo` extras. The learner is an actor-critic in plain NumPy.
Waiting for the result of a deal would be slow, so each move is also paid for what it captures.
"""

import sys
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

import fishbook
import fishbook.pettingzoo
import fishbook.vector

Array = NDArray[Any]

ENVS, STEPS, HIDDEN = 256, 8, 192
RATE, TRACE, CURIOSITY = 3e-3, 0.6, 0.003

env = fishbook.vector.env("scopa", envs=ENVS, seed=1)
scopa, rng = fishbook.load("scopa"), np.random.default_rng(1)
where = env.observation_parts(np.arange(env.observation_size))
hand, table, piles = where["hands"][0, :40], where["table"][:40], where["piles"][:, :40]
KEPT = np.concatenate([hand, table, *piles, where["steps"], where["stock"][-1:]])
WORTH = np.array(
    [
        0.07 + 0.13 * (card[1] == "D") + {"7": 0.22, "6": 0.1, "A": 0.05}.get(card[0], 0)
        for card in scopa.PACK
    ],
    np.float32,
)
WORTH[scopa.PACK.index("7D")] += 1


def features(seen: Array) -> Array:
    """The cards themselves, how many of each rank are held and lie there, and the table's total."""
    held, lying = (seen[:, part].reshape(-1, 10, 4).sum(axis=2) for part in (hand, table))
    total = lying @ np.arange(1, 11, dtype=np.float32)
    cards = seen[:, KEPT]
    cards[:, -1] /= 30
    return np.hstack([cards, held, lying, total[:, None] == np.arange(21)], dtype=np.float32)


def lead(seen: Array) -> Array:
    """A rough guess at how far ahead the seat to act is."""
    points = seen[:, where["points"]]
    return (seen[:, piles[0]] - seen[:, piles[1]]) @ WORTH + points[:, 0] - points[:, 1]


class Network:
    """One hidden layer. Its outputs are a preference for each action, and then a value."""

    def __init__(self, inputs: int) -> None:
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN, len(env.action_names) + 1)]
        sizes = zip(shapes, (0.15, 0.0, 0.01), strict=True)
        self.weights = [rng.normal(0, size, shape).astype(np.float32) for shape, size in sizes]
        self.means = [np.zeros_like(each) for each in self.weights]
        self.squares = [np.zeros_like(each) for each in self.weights]

    def __call__(self, inputs: Array, masks: Array) -> tuple[Array, Array, Array]:
        hidden = np.maximum(inputs @ self.weights[0] + self.weights[1], 0)
        outputs = hidden @ self.weights[2]
        liking = np.where(masks, outputs[:, :-1], -np.inf)
        odds = np.exp(liking - liking.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, inputs: Array, hidden: Array, push: Array, rate: float) -> None:
        """A step of Adam, up the slope that `push` gives for the outputs."""
        back = push @ self.weights[2].T * (hidden > 0)
        slopes = inputs.T @ back, back.sum(axis=0), hidden.T @ push
        for each in zip(self.weights, self.means, self.squares, slopes, strict=True):
            weights, mean, square, slope = each
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights += rate * mean / (np.sqrt(square) + 0.01)


def train(updates: int) -> Network:
    seen, masks, seats = env.reset()
    network = Network(features(seen).shape[1])
    for update in range(updates):
        kept, rows = [], np.arange(ENVS)
        inputs = features(seen)
        hidden, chances, values = network(inputs, masks)
        for _ in range(STEPS):
            lots = rng.standard_exponential(chances.shape, np.float32) + 1e-9
            actions, before, movers = (chances / lots).argmax(axis=1), lead(seen), seats
            step = inputs, hidden, chances, actions
            seen, masks, seats, rewards, done = env.step(actions)
            inputs, earlier = features(seen), values
            hidden, chances, values = network(inputs, masks)
            sign = np.where(done, 0, np.where(seats == movers, 1, -1))
            ending = done * (0.7 * before + rewards[rows, movers])
            kept.append((*step, sign, sign * (lead(seen) + values) + ending - before - earlier))
        gain, gains = np.zeros(ENVS), []
        for *_, sign, surprise in reversed(kept):
            gains.append(gain := surprise + TRACE * sign * gain)
        inputs, hidden, chances, actions = map(np.concatenate, list(zip(*kept, strict=True))[:4])
        gain = np.concatenate(gains[::-1]).astype(np.float32)[:, None]
        logs = np.log(chances + 1e-9)
        spread = (chances * logs).sum(axis=1, keepdims=True) - logs
        push = chances * (CURIOSITY * spread - gain)
        push[np.arange(len(actions)), actions] += gain[:, 0]
        network.learn(inputs, hidden, np.hstack([push, 0.3 * gain]), RATE * (1 - update / updates))
    return network


def against_greedy(network: Network, deals: int) -> tuple[int, int]:
    """Deals won and lost. Each deck is played from both seats."""
    game, greedy = fishbook.pettingzoo.env("scopa"), fishbook.bot("greedy", scopa, seed=1)
    results = []
    for number in range(deals):
        game.reset(seed=number // 2)
        learner = game.possible_agents[number % 2]
        while not game.terminations[learner]:
            if game.agent_selection == learner:
                seen = game.observe(learner)
                chances = network(features(seen["observation"][None]), seen["action_mask"])[1]
                game.step(chances.argmax())
            else:
                for action in game.actions_for(greedy.choose(game.deal)):
                    game.step(action)
        results.append(game.rewards[learner])
    return results.count(1), results.count(-1)


def main(updates: int = 9_000, deals: int = 1_000) -> None:
    began = time.process_time()
    network = train(updates)
    print(f"{updates * STEPS * ENVS:,} steps in {time.process_time() - began:.0f} s of CPU time")
    won, lost = against_greedy(network, deals)
    print(f"Against greedy it won {won} deals, lost {lost} and tied {deals - won - lost}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

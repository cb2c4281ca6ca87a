"""Steps a second in the PettingZoo and vector environments, observations and masks included.

    learning.py [GAME] [--seconds 2] [--envs 256] [--only pettingzoo]

It measures whichever Fishbook is installed, so another Python can measure another version. The
environments take short turns, on one core, and are timed by CPU time.
"""

import argparse
import time
from collections.abc import Iterator
from random import Random

import numpy as np

TURNS = 10
LEAST_RATIO = 50

Laps = Iterator[tuple[int, float]]
"""Steps taken, and the CPU seconds that they took."""


def in_pettingzoo(game: str) -> Laps:
    """A deal to a lap, in PettingZoo's usual loop. Only live agents' steps are counted."""
    import fishbook.pettingzoo

    env, rng = fishbook.pettingzoo.env(game), Random(1)
    env.reset(seed=1)
    while True:
        steps, began = 0, time.process_time()
        env.reset()
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            env.step(None if over else rng.choice(seen["action_mask"].nonzero()[0].tolist()))
            steps += not over
        yield steps, time.process_time() - began


def in_vector(game: str, envs: int) -> Laps:
    """A step of every deal to a lap. Choosing the actions is the learner's work, and not timed."""
    import fishbook.vector

    env, rng = fishbook.vector.env(game, envs=envs, seed=1), np.random.default_rng(1)
    _, masks, _ = env.reset()
    while True:
        actions = (masks * (1 + rng.random(masks.shape, np.float32))).argmax(axis=1)
        began = time.process_time()
        masks = env.step(actions)[1]
        yield envs, time.process_time() - began


def run(laps: Laps, seconds: float) -> tuple[int, float]:
    steps, spent = 0, 0.0
    while spent < seconds:
        more, taken = next(laps)
        steps, spent = steps + more, spent + taken
    return steps, spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", default="scopa")
    parser.add_argument("--seconds", type=float, default=2, help="for each environment")
    parser.add_argument("--envs", type=int, default=256)
    parser.add_argument("--only", choices=["pettingzoo", "vector"])
    given = parser.parse_args()
    if given.seconds <= 0:
        parser.error("--seconds must be more than 0")
    every = {"pettingzoo": in_pettingzoo(given.game), "vector": in_vector(given.game, given.envs)}
    laps = {name: each for name, each in every.items() if given.only in (None, name)}
    totals = {name: np.zeros(2) for name in laps}
    for turn in range(TURNS + 1):
        for name, each in laps.items():
            result = run(each, given.seconds / TURNS)
            if turn:  # the first fills the caches
                totals[name] += result
    rates = {name: steps / spent for name, (steps, spent) in totals.items()}
    for name, rate in rates.items():
        print(f"{name:<12}{rate:>12,.0f} steps a second")
    if not given.only:
        ratio = rates["vector"] / rates["pettingzoo"]
        print(f"{'ratio':<12}{ratio:>12.1f} (the aim is at least {LEAST_RATIO})")


if __name__ == "__main__":
    main()

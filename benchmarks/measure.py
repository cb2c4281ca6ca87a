"""One measurement, in a process of its own so that its peak memory is its own. Prints JSON.

    measure.py python|native|greedy GAME SECONDS
    measure.py ismcts|steps|crowd GAME
    measure.py build GAME
    measure.py memory python|native
    measure.py fishbook ARGUMENT...

It uses the Fishbook of this checkout, installed or not.
"""

import json
import resource
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parent.parent
CROWD = 25

Player = Callable[[range], tuple[int, int]]
"""Plays these deals, and gives the moves made and the points scored."""


def import_checkout() -> None:
    folders = [str(ROOT / "api"), str(ROOT)]
    spec = spec_from_file_location(
        "fishbook", ROOT / "api" / "__init__.py", submodule_search_locations=folders
    )
    assert spec and spec.loader
    package = sys.modules["fishbook"] = module_from_spec(spec)
    spec.loader.exec_module(package)


def in_python(name: str) -> Player:
    """Random play through a module's public interface, as a user would write it."""
    import fishbook

    game, rng = fishbook.load(name), Random(1)

    def play(numbers: range) -> tuple[int, int]:
        moves = points = 0
        for number in numbers:
            deal = game.Deal(seed=number)
            while not deal.over:
                deal.play(rng.choice(deal.legal_moves()))
                moves += 1
            points += sum(deal.scores())
        return moves, points

    return play


def in_c(name: str, bot: str = "random", native: bool = True) -> Player:
    """What `simulate --backend native` does in each process, the whole tally included."""
    from fishbook.dsl.load import load_rulebook
    from fishbook.playtest.engine import Game
    from fishbook.playtest.simulate import deals

    game = Game(load_rulebook(name), native=native)
    players = game.rulebook.usual_players
    series = deals.Series(game, players, (bot,) * game.sides(players), seed=1)
    deals.play(series, range(1))  # builds the library

    def play(numbers: range) -> tuple[int, int]:
        tally = deals.play(series, numbers).by_seat()
        return tally.moves, sum(tally.totals)

    return play


def peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # where ru_maxrss would start from the parent's size
        return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2


def timed(play: Player, seconds: float, least: int = 8) -> dict[str, float]:
    deals = moves = points = 0
    began = time.process_time()
    while not deals or time.process_time() - began < seconds:
        numbers = range(deals, deals + deals // 4 + least)
        made, scored = play(numbers)
        deals, moves, points = numbers.stop, moves + made, points + scored
    taken = time.process_time() - began
    return {
        "deals": deals / taken,
        "moves": moves / taken,
        "points": points / deals,
        "memory": peak_megabytes(),
    }


def ismcts(name: str) -> list[float]:
    """Moves a second in Python and in C. Each move is as many iterations in both."""
    return [timed(in_c(name, "ismcts", native), 1, least=1)["moves"] for native in (False, True)]


def steps(name: str) -> list[float]:
    """Random steps a second in PettingZoo and in `fishbook.vector`, choosing them apart."""
    import numpy as np

    import fishbook.pettingzoo
    import fishbook.vector

    rng = np.random.default_rng(1)
    one, made, taken = fishbook.pettingzoo.env(name), 0, 0.0
    while taken < 0.7:
        one.reset(seed=made)
        for _ in one.agent_iter():
            began = time.process_time()
            seen, _, over, _, _ = one.last()
            taken += time.process_time() - began
            action = None if over else rng.choice(np.flatnonzero(seen["action_mask"]))
            began = time.process_time()
            one.step(action)
            made, taken = made + (not over), taken + time.process_time() - began
    rates = [made / taken]
    many, made, taken = fishbook.vector.env(name, envs=256, seed=1), 0, 0.0
    masks = many.reset()[1]
    while taken < 0.7:
        actions = (masks * rng.uniform(1, 2, masks.shape)).argmax(axis=1)
        began = time.process_time()
        masks = many.step(actions)[1]
        made, taken = made + many.envs, taken + time.process_time() - began
    return [*rates, made / taken]


def crowd(name: str) -> list[float]:
    """The seconds that `legal_moves()` takes to answer or refuse, on a few crowded tables."""
    import fishbook

    game, times = fishbook.load(name), []
    for seed in range(5):
        cards = Random(seed).sample(game.PACK, 8 + CROWD)
        hands = [" ".join(cards[:4]), " ".join(cards[4:8])]
        deal = game.Deal.from_position({"hands": hands, "table": " ".join(cards[8:])})
        began = time.process_time()
        with suppress(game.RulesError):
            deal.legal_moves()
        times.append(time.process_time() - began)
    return times


def main(what: str, *rest: str) -> None:
    players = {"python": in_python, "native": in_c, "greedy": lambda name: in_c(name, "greedy")}
    if what == "fishbook":
        from fishbook._cli import main as fishbook

        fishbook(list(rest))
    elif what == "build":
        began = time.perf_counter()
        in_c(rest[0])
        print(time.perf_counter() - began)
    elif what in (others := {"ismcts": ismcts, "steps": steps, "crowd": crowd}):
        print(json.dumps(others[what](rest[0])))
    elif what == "memory":
        play, peaks = players[rest[0]]("scopa"), []
        for numbers in (range(10_000), range(10_000, 50_000)):
            play(numbers)
            peaks.append(peak_megabytes())
        print(json.dumps(peaks))
    else:
        print(json.dumps(timed(players[what](rest[0]), float(rest[1]))))


import_checkout()  # also in the workers that `simulate` starts
if __name__ == "__main__":
    main(*sys.argv[1:])

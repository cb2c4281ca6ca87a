"""Measures Fishbook's speed and memory, and prints the figures of docs/speed.md as Markdown.

It takes about five minutes, and wants an idle machine.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from measure import ROOT

HERE = ROOT / "benchmarks"
PARTS = ("scopa", "games", "memory", "cores", "compile")
ROUNDS = 3
RACES = 7
PYTHON_SECONDS = 2.0
C_DEALS = 500_000
POINTS_TOLERANCE = 0.1


def output(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return done.stdout


def measure(*arguments: object) -> Any:
    return json.loads(output(sys.executable, HERE / "measure.py", *arguments))


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def rate(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}"


def by_hand(*command: object) -> dict[str, float]:
    said = re.match(r"([\d.]+) deals/s, ([\d.]+) points a deal", output(*command))
    if not said:
        sys.exit(f"{command[0]} did not print: N deals/s, N points a deal")
    return {"deals": float(said[1]), "points": float(said[2])}


def against_hand_tuning(others: Sequence[Path], cc: Sequence[str], folder: Path) -> None:
    """Runs the programs in turn, several times, so that a busy moment falls on all alike."""
    races: dict[str, dict[str, Callable[[], Any]]] = {
        "Python": {"Fishbook": partial(measure, "python", "scopa", PYTHON_SECONDS)}
    }
    if cc:
        races["C"] = {"Fishbook": partial(measure, "native", "scopa", 1)}
    for number, path in enumerate([HERE / "scopa_by_hand.py", HERE / "scopa_by_hand.c", *others]):
        name = f"`{path.name if path.parent == HERE else path}`"
        if path.suffix == ".py":
            races["Python"][name] = partial(by_hand, sys.executable, path, PYTHON_SECONDS)
        elif cc:
            output(*cc, "-O3", "-march=native", path, "-o", folder / f"scopa{number}")
            races["C"][name] = partial(by_hand, folder / f"scopa{number}", C_DEALS)
    rows = []
    for language, race in races.items():
        rounds = [{name: run() for name, run in race.items()} for _ in range(RACES)]
        ours = [each["Fishbook"] for each in rounds]
        for name in list(race)[1:]:
            theirs = [each[name] for each in rounds]
            if abs(theirs[0]["points"] - ours[0]["points"]) > POINTS_TOLERANCE:
                sys.exit(f"{name} plays another game: its points a deal are not Fishbook's")
            ratio = median(a["deals"] / b["deals"] for a, b in zip(ours, theirs, strict=True))
            rates = (rate(median(run["deals"] for run in runs)) for runs in (theirs, ours))
            rows.append([f"{language}: {name}", *rates, f"**{ratio:.2f}**"])
    table(["Random Scopa, deals a second", "By hand", "Fishbook", "Ratio"], rows)


def every_game(names: Sequence[str], cc: Sequence[str]) -> None:
    names = sorted({"scopa", *names}, key=lambda name: (name != "scopa", name))
    backends = {"python": 0.7, "native": 0.3} if cc else {"python": 0.7}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda name: measure("build", name), names if cc else []))

    def run(name: str, backend: str) -> Any:
        """The best of several, since whatever else the machine does can only slow a run."""
        runs = [measure(backend, name, backends[backend]) for _ in range(ROUNDS)]
        return max(runs, key=lambda each: each["moves"])

    runs = {name: {backend: run(name, backend) for backend in backends} for name in names}

    def cost(name: str, backend: str) -> float:
        return float(runs["scopa"][backend]["moves"] / runs[name][backend]["moves"])

    def row(name: str) -> Iterable[str]:
        yield name
        for backend, got in runs[name].items():
            yield from (rate(got["deals"]), f"{cost(name, backend):.1f}", f"{got['memory']:.0f}")

    heads = [head for each in backends for head in (f"{each}, deals/s", "× Scopa a move", "MB")]
    table(["Game", *heads], (list(row(name)) for name in names))
    slowest = {backend: max(names, key=partial(cost, backend=backend)) for backend in backends}
    costs = (
        f"{cost(name, each):.1f} times Scopa's in {each} ({name})" for each, name in slowest.items()
    )
    print(f"\nThe slowest game's move takes {', and '.join(costs)}.")
    if cc:
        greedy = measure("greedy", "scopa", 0.5)["deals"]
        print(f"Two greedy bots play {rate(greedy)} deals of Scopa a second in C.")


def memory(backends: Sequence[str]) -> None:
    rows = ([each, *(f"{peak:.0f}" for peak in measure("memory", each))] for each in backends)
    table(["Peak MB for Scopa", "10,000 deals", "100,000 deals"], rows)


def cores(backends: Sequence[str]) -> None:
    def row(backend: str) -> list[str]:
        deals = 1_000_000 if backend == "native" else 30_000
        line = f"fishbook simulate scopa --json --seed 1 --deals {deals} --backend {backend}"
        rates = [deals / measure(*line.split(), "--jobs", jobs)["seconds"] for jobs in (1, 2, 1, 2)]
        one, two = max(rates[::2]), max(rates[1::2])
        return [backend, rate(one), rate(two), f"**{two / one:.2f}**"]

    table(
        ["`simulate scopa`, deals a second", "One core", "Two cores", "Ratio"], map(row, backends)
    )


def compiling(cc: Sequence[str], folder: Path) -> None:
    def seconds(*arguments: object) -> float:
        began = time.perf_counter()
        output(sys.executable, HERE / "measure.py", *arguments)
        return time.perf_counter() - began

    cold = median(seconds("fishbook", "compile", "scopa", "-o", folder) for _ in range(5))
    print(f"\n`fishbook compile scopa` takes {cold:.2f} s in a new process.")
    if cc:
        os.environ["XDG_CACHE_HOME"] = str(folder / "empty")
        print(f"Making its C library, on first use, takes {measure('build', 'scopa'):.1f} s.")


def main() -> None:
    from fishbook.compiler.targets.c import BuildError, compiler
    from fishbook.dsl.load import bundled_names

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "baselines",
        nargs="*",
        type=Path,
        help="other Scopas to compare with. A .py file is given seconds and a .c file deals; "
        "each prints: N deals/s, N points a deal",
    )
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    parser.add_argument("--game", action="append", choices=bundled_names(), metavar="NAME")
    given = parser.parse_args()
    for path in given.baselines:
        if path.suffix not in (".py", ".c") or not path.is_file():
            parser.error(f"{path} is not a .py or .c file")
    try:
        cc = compiler()
        version = output(*cc, "--version").splitlines()[0]
    except BuildError:
        cc, version = [], "no C compiler"
    system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"From one run on {system}, with Python {platform.python_version()} and {version}.")
    backends = ["python", "native"] if cc else ["python"]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        parts: dict[str, Callable[[], None]] = {
            "scopa": partial(against_hand_tuning, given.baselines, cc, Path(folder)),
            "games": partial(every_game, given.game or bundled_names(), cc),
            "memory": partial(memory, backends),
            "cores": partial(cores, backends),
            "compile": partial(compiling, cc, Path(folder)),
        }
        for part in given.only or PARTS:
            parts[part]()


if __name__ == "__main__":
    main()

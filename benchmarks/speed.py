"""Measures Fishbook's speed and memory, and prints the figures of docs/speed.md as Markdown.

It wants an idle machine, and takes some minutes, or much longer with --all.
"""

import argparse
import json
import os
import platform
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from typing import Any

from measure import CROWD, ROOT

HERE = ROOT / "benchmarks"
PARTS = ("hand", "games", "crowd", "js", "learning", "memory", "cores", "compile")
BUILDING = ("cassino", "royal-cassino", "diloti", "mulle", "zwicker")
ROUNDS = 2
RACES = 5
PYTHON_SECONDS = 1.5
C_DEALS = {"scopa": 500_000, "cassino": 100_000}
POINTS_TOLERANCE = 0.1

Checkout = Sequence[Path]
"""A Python, and the Fishbook that it runs."""
THIS = (Path(sys.executable), ROOT)


def output(*command: object) -> str:
    done = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        sys.exit(f"this failed: {' '.join(map(str, command))}")
    return done.stdout


def measure(*arguments: object, checkout: Checkout = THIS) -> Any:
    python, folder = checkout
    return json.loads(output(python, folder / "benchmarks" / "measure.py", *arguments))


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


def medians(pairs: Sequence[Sequence[float]]) -> list[str]:
    """Of the first rates, of the second, and of the second over the first."""
    rates = (rate(median(runs)) for runs in zip(*pairs, strict=True))
    return [*rates, f"**{median(second / first for first, second in pairs):.2f}**"]


def race(ours: Callable[[], Any], rivals: dict[str, Callable[[], Any]]) -> Iterable[list[str]]:
    """Runs the programs in turn, several times, so that a busy moment falls on all alike."""
    rounds = [(ours(), {name: run() for name, run in rivals.items()}) for _ in range(RACES)]
    for name in rivals:
        pairs = [(theirs[name], own) for own, theirs in rounds]
        if abs(mean(a["points"] - b["points"] for a, b in pairs)) > POINTS_TOLERANCE:
            sys.exit(f"{name} plays another game: its points a deal are not Fishbook's")
        yield [name, *medians([(a["deals"], b["deals"]) for a, b in pairs])]


def against_hand_tuning(others: Sequence[Path], cc: Sequence[str], folder: Path) -> None:
    rows: list[list[str]] = []
    for game, deals in C_DEALS.items():
        paths = [HERE / f"{game}_by_hand{suffix}" for suffix in (".py", ".c")]
        in_python: dict[str, Callable[[], Any]] = {}
        in_c: dict[str, Callable[[], Any]] = {}
        for number, path in enumerate([*paths, *(others if game == "scopa" else ())]):
            name = f"`{path.name if path.parent == HERE else path}`"
            if path.suffix == ".py":
                in_python[name] = partial(by_hand, sys.executable, path, PYTHON_SECONDS)
            elif cc:
                output(*cc, "-O3", "-march=native", path, "-o", folder / f"{game}{number}")
                in_c[name] = partial(by_hand, folder / f"{game}{number}", deals)
        rows += race(partial(measure, "python", game, PYTHON_SECONDS), in_python)
        if cc:
            rows += race(partial(measure, "native", game, 0.6), in_c)
    table(["Random deals a second", "By hand", "Fishbook", "Ratio"], rows)


def javascript(folder: Path) -> None:
    if not (node := shutil.which("node")):
        print("\nJavaScript is not measured: there is no node.")
        return
    line = ("fishbook", "compile", "scopa", "--target", "js", "-o", folder)
    output(sys.executable, HERE / "measure.py", *line)
    module = (folder / "scopa.js").rename(folder / "scopa.mjs")
    ours = partial(by_hand, node, HERE / "random_play.mjs", module, PYTHON_SECONDS)
    rows = race(ours, {"scopa": partial(measure, "python", "scopa", PYTHON_SECONDS)})
    table(["Random deals a second", "Python", "JavaScript", "Ratio"], rows)


def every_game(names: Sequence[str], cc: Sequence[str], earlier: Checkout | None) -> None:
    names = sorted({"scopa", *names}, key=lambda name: (name != "scopa", name))
    backends = {"python": 1.0, "native": 0.3} if cc else {"python": 1.0}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda name: measure("build", name), names if cc else []))

    def run(name: str, backend: str) -> Any:
        """The best of several, since whatever else the machine does can only slow a run."""
        is_old = earlier and any((earlier[1] / "rulebooks").rglob(f"{name}.rules"))
        checkouts = [THIS, earlier] if earlier and is_old else [THIS]
        rounds = [
            [measure(backend, name, backends[backend], checkout=each) for each in checkouts]
            for _ in range(ROUNDS)
        ]
        now, *then = (max(it, key=lambda got: got["moves"]) for it in zip(*rounds, strict=True))
        return now | {"gain": f"{now['deals'] / then[0]['deals']:.1f}" if then else ""}

    runs = {name: {backend: run(name, backend) for backend in backends} for name in names}

    def cost(name: str, backend: str) -> float:
        return float(runs["scopa"][backend]["moves"] / runs[name][backend]["moves"])

    def row(name: str) -> Iterable[str]:
        yield name
        for backend, got in runs[name].items():
            yield from (rate(got["deals"]), f"{cost(name, backend):.1f}", f"{got['memory']:.0f}")
            yield from [got["gain"]] if earlier else []

    more = ["× Scopa a move", "MB", *(["× earlier"] if earlier else [])]
    heads = [head for each in backends for head in (f"{each}, deals/s", *more)]
    table(["Game", *heads], (list(row(name)) for name in names))
    slowest = {backend: max(names, key=partial(cost, backend=backend)) for backend in backends}
    costs = (
        f"{cost(name, each):.1f} times Scopa's in {each} ({name})" for each, name in slowest.items()
    )
    print(f"\nThe slowest game's move takes {', and '.join(costs)}.")


def crowds() -> None:
    times = {name: measure("crowd", name) for name in BUILDING}
    rows = ([name, f"{median(each):.2f}", f"{max(each):.2f}"] for name, each in times.items())
    table([f"`legal_moves()` on {CROWD} cards, seconds", "Median", "Longest"], rows)


def learning(cc: Sequence[str]) -> None:
    if not cc:
        return
    rates = {"`ismcts`, moves": measure("ismcts", "scopa")}
    if find_spec("pettingzoo"):
        rates["PettingZoo and `fishbook.vector`, steps"] = measure("steps", "scopa")
    rows = ([name, rate(a), rate(b), f"**{b / a:.0f}**"] for name, (a, b) in rates.items())
    table(["Scopa, a second", "Python", "Native", "Ratio"], rows)


def memory(backends: Sequence[str]) -> None:
    rows = ([each, *(f"{peak:.0f}" for peak in measure("memory", each))] for each in backends)
    table(["Peak MB for Scopa", "10,000 deals", "50,000 deals"], rows)


def cores(backends: Sequence[str]) -> None:
    def row(backend: str) -> list[str]:
        deals = 2_000_000 if backend == "native" else 20_000
        line = f"fishbook simulate scopa --json --seed 1 --deals {deals} --backend {backend}"
        pairs = [
            [deals / measure(*line.split(), "--jobs", jobs)["seconds"] for jobs in (1, 2)]
            for _ in range(RACES)
        ]
        return [backend, *medians(pairs)]

    table(
        ["`simulate scopa`, deals a second", "One core", "Two cores", "Ratio"], map(row, backends)
    )


def compiling(cc: Sequence[str], folder: Path) -> None:
    def seconds(name: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        output(sys.executable, HERE / "measure.py", "fishbook", "compile", name, "-o", folder)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    largest = max((ROOT / "rulebooks").glob("*/*.rules"), key=lambda path: path.stat().st_size)
    print()
    for name in ("scopa", largest.stem):
        os.environ["XDG_CACHE_HOME"] = str(folder / f"{name} cache")
        first, later = seconds(name), median(seconds(name) for _ in range(3))
        print(
            f"`fishbook compile {name}` takes {later:.2f} s in a new process, "
            f"and {first:.2f} s on Fishbook's first use."
        )
    if cc:
        os.environ["XDG_CACHE_HOME"] = str(folder / "empty")
        print(f"Making Scopa's C library, on first use, takes {measure('build', 'scopa'):.1f} s.")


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
    parser.add_argument(
        "--only", action="append", choices=(*PARTS, "scopa"), help="may be repeated"
    )
    parser.add_argument("--game", action="append", choices=bundled_names(), metavar="NAME")
    parser.add_argument("--all", action="store_true", help="put every game in the table of games")
    parser.add_argument(
        "--against",
        type=Path,
        nargs=2,
        metavar=("PYTHON", "CHECKOUT"),
        help="an earlier Fishbook for that table, and the Python of its own environment",
    )
    given = parser.parse_args()
    for path in given.baselines:
        if path.suffix not in (".py", ".c") or not path.is_file():
            parser.error(f"{path} is not a .py or .c file")
    if given.against and not (given.against[1] / "benchmarks" / "measure.py").is_file():
        parser.error(f"{given.against[1]} is not a checkout of Fishbook")
    games = bundled_names() if given.all else given.game or BUILDING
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
            "hand": partial(against_hand_tuning, given.baselines, cc, Path(folder)),
            "games": partial(every_game, games, cc, given.against),
            "crowd": crowds,
            "js": partial(javascript, Path(folder)),
            "learning": partial(learning, cc),
            "memory": partial(memory, backends),
            "cores": partial(cores, backends),
            "compile": partial(compiling, cc, Path(folder)),
        }
        for part in given.only or PARTS:
            parts["hand" if part == "scopa" else part]()


if __name__ == "__main__":
    main()

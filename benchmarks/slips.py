"""Prints the share of slips that each bundled game's examples catch, and then the total.

    python benchmarks/slips.py [--effort 0.05] [GAME ...]

It uses every core, and the Fishbook that is installed.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from fishbook.dsl.load import bundled_names
from fishbook.harness.audit import survey


def fates(effort: float, name: str) -> tuple[Counter[str], list[str]]:
    found = survey(name, seed=1, effort=effort)
    missed = [f"line {it.slip.spot.span.line}: {it.slip.said}" for it in found.with_fate("missed")]
    return Counter(trial.fate for trial in found.trials), missed


def summed_up(counts: Counter[str]) -> str:
    changing = counts["caught"] + counts["missed"]
    share = f"{counts['caught'] / changing:.1%}" if changing else "all"
    return f"{share} ({counts['caught']:,} of {changing:,}; {counts['untold']:,} not told apart)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME")
    parser.add_argument("--effort", type=float, default=1, help="as for `verify`, or a fraction")
    given = parser.parse_args()
    names, total = given.games or bundled_names(), Counter[str]()
    with ProcessPoolExecutor() as pool:
        found = pool.map(partial(fates, given.effort), names)
        for name, (counts, missed) in zip(names, found, strict=True):
            print(f"{name}: {summed_up(counts)}", *missed, sep="\n    ", flush=True)
            total += counts
    print(f"In all: {summed_up(total)}")


if __name__ == "__main__":
    main()

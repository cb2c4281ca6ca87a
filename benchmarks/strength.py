"""Prints the table of the bots' strengths in docs/bots.md.

    strength.py [GAME...] [--deals N] [--pairs expert,greedy ...] [--seed S]

Each pair plays on the native back end, taking turns to lead, with the fewest players that make two
sides. A figure is the first bot's share of the decided deals, with its 95% Wilson interval.
"""

import argparse
import time
from math import sqrt

from fishbook.dsl.load import load_rulebook
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate.deals import Series, play

GAMES = [
    "scopa", "scopone", "cassino", "pisti", "ronda", "cuarenta", "chinese-ten", "koi-koi",
    "papillon", "laugh-and-lie-down",
]  # fmt: skip
PAIRS = ["greedy,random", "ismcts,greedy", "expert,greedy", "expert,ismcts"]
Z = 1.96


def share(game: Game, players: int, pair: str, deals: int, seed: int) -> str:
    """With more than two sides, the second bot plays all but one."""
    first, second = pair.split(",")
    sides = game.sides(players)
    series = Series(game, players, (first, *[second] * (sides - 1)), seed, rotate=True)
    tallies = play(series, range(deals)).seatings
    won = sum(tallies[leader].wins[-leader % sides] for leader in range(sides))
    decided = sum(sum(tallies[leader].wins) for leader in range(sides))
    if not decided:
        return "none decided"
    middle = (won + Z * Z / 2) / (decided + Z * Z)
    reach = Z * sqrt(won * (decided - won) / decided + Z * Z / 4) / (decided + Z * Z)
    return f"{won / decided:.0%} ({100 * (middle - reach):.0f}–{100 * (middle + reach):.0f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--pairs", nargs="+", default=PAIRS)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    heads = ["Game", "Sides", *(f"`{pair.replace(',', '` v `')}`" for pair in given.pairs)]
    print(f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}")
    for name in given.games:
        game = Game(load_rulebook(name), native=True)
        players = min(game.rulebook.players, key=lambda n: (abs(game.sides(n) - 2), n))
        cells = [share(game, players, pair, given.deals, given.seed) for pair in given.pairs]
        print(f"| {game.title} | {game.sides(players)} | {' | '.join(cells)} |", flush=True)
    print(f"\n{given.deals} deals for each figure; {time.process_time():.0f} s of CPU.")


if __name__ == "__main__":
    main()

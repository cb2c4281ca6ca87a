"""Prints the tables of the bots' strengths in docs/bots.md.

    strength.py [GAME...] [--decks N] [--pairs expert,greedy ...] [--seed S]
    strength.py --sweep [GAME...] [--decks N] [--budget B] [--seed S]

Bots play on the native back end, with the fewest players that make two sides. Each deck is dealt
once for each side, which the first bot plays against the second, so that its luck partly cancels.
A figure is the first bot's share of the decided deals, with a 95% interval over the decks.

The sweep plays `expert` at a small budget against `greedy` in every bundled game, until its lead is
clear or the decks run out. It fails if a bot breaks down or if `greedy` is clearly ahead.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import sqrt
from typing import NamedTuple

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.playtest.engine import Game, PlaytestError
from fishbook.playtest.simulate.deals import Series, play

GAMES = [
    "scopa", "scopone", "cassino", "pisti", "ronda", "cuarenta", "chinese-ten", "koi-koi",
    "papillon", "laugh-and-lie-down",
]  # fmt: skip
PAIRS = ["greedy,random", "ismcts,greedy", "expert,greedy", "expert,ismcts"]
Z = 1.96
CLEAR = 3
"""In standard errors. It is more than `Z` because the sweep looks after every batch."""
BATCH = 20


class Deck(NamedTuple):
    """How the first bot did in a deck's deals. Its lead is over the other sides' mean."""

    won: int
    decided: int
    lead: float


class Figure(NamedTuple):
    mean: float
    error: float

    def errors_above(self, even: float) -> float:
        return (self.mean - even) / max(self.error, 1e-9)


def seated(name: str) -> tuple[Game, int]:
    game = Game(load_rulebook(name), native=True)
    counts = game.rulebook.players
    return game, min(counts, key=lambda n: (game.sides(n) < 2, game.sides(n), n))


def decks(game: Game, players: int, pair: str, seed: int) -> Iterator[Deck]:
    first, second = pair.split(",")
    sides, sign = game.sides(players), -1 if game.rulebook.lowest_wins else 1

    def deal(bots: Sequence[str], number: int) -> tuple[Sequence[int], Sequence[int]]:
        series = Series(game, players, tuple(bots), seed)
        tally = play(series, range(number, number + 1)).seatings[0]
        return tally.wins, tally.totals

    for number in count():
        won, decided, lead = 0, 0, 0.0
        for own in range(sides):
            wins, scores = deal([first if side == own else second for side in range(sides)], number)
            if sides == 1:  # the second bot has the same deck afterwards
                scores = [*scores, *deal([second], number)[1]]
                wins = [sign * (one - other) > 0 for one, other in (scores, scores[::-1])]
            won += wins[own]
            decided += sum(wins)
            lead += sign * (scores[own] - (sum(scores) - scores[own]) / (len(scores) - 1)) / sides
        yield Deck(won, decided, lead)


def ratio(pairs: Sequence[tuple[float, float]]) -> Figure:
    """Of two totals, to which each deck adds."""
    whole = sum(below for _, below in pairs) or 1
    mean = sum(above for above, _ in pairs) / whole
    squares = sum((above - mean * below) ** 2 for above, below in pairs)
    return Figure(mean, sqrt(squares * len(pairs) / max(1, len(pairs) - 1)) / whole)


def share_of(played: Sequence[Deck]) -> Figure:
    return ratio([(deck.won, deck.decided) for deck in played])


def lead_of(played: Sequence[Deck]) -> Figure:
    return ratio([(deck.lead, 1) for deck in played])


def share_text(played: Sequence[Deck]) -> str:
    if not any(deck.decided for deck in played):
        return "none decided"
    mean, error = share_of(played)
    return f"{mean:.0%} ({100 * max(0, mean - Z * error):.0f}–{100 * min(1, mean + Z * error):.0f})"


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def heading(*heads: str) -> None:
    print(f"| {' | '.join(heads)} |\n|{'---|' * len(heads)}")


def table(names: Sequence[str], pairs: Sequence[str], most: int, seed: int) -> None:
    heading("Game", "Sides", *(f"`{pair.replace(',', '` v `')}`" for pair in pairs))
    for name in names:
        game, players = seated(name)
        played = (list(islice(decks(game, players, pair, seed), most)) for pair in pairs)
        row(game.title, game.sides(players), *map(share_text, played))


def contest(name: str, budget: int, most: int, seed: int) -> str:
    """Prints a game's row of the sweep, and gives its verdict."""
    game, players = seated(name)
    sides, played, errors = game.sides(players), list[Deck](), 0.0
    source = islice(decks(game, players, f"expert:{budget},greedy", seed), most)
    while abs(errors) < CLEAR and (batch := list(islice(source, BATCH))):
        played += batch
        errors = lead_of(played).errors_above(0)
        if share_of(played).error:
            errors = max(errors, share_of(played).errors_above(1 / max(2, sides)), key=abs)
    verdict = "unclear" if abs(errors) < CLEAR else "ahead" if errors > 0 else "behind"
    mean, error = lead_of(played)
    row(name, sides, len(played), share_text(played), f"{mean:+.2f} ±{Z * error:.2f}", verdict)
    return verdict


def sweep(names: Sequence[str], budget: int, most: int, seed: int) -> bool:
    heading("Game", "Sides", "Decks", "Share", "Lead in points", "`expert` is")
    verdicts: Counter[str] = Counter()
    for name in names:
        try:
            verdicts[contest(name, budget, most, seed)] += 1
        except PlaytestError as error:
            row(name, "", "", "", str(error).splitlines()[0], "broken")
            verdicts["broken"] += 1
    print("\n" + ", ".join(f"{times} {verdict}" for verdict, times in verdicts.most_common()))
    return not (verdicts["behind"] or verdicts["broken"])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", nargs="*")
    parser.add_argument("--decks", type=int, default=200)
    parser.add_argument("--pairs", nargs="+", default=PAIRS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sweep", action="store_true")
    parser.add_argument("--budget", type=int, default=10_000, help="of expert, in the sweep")
    given = parser.parse_args()
    passed = True
    if given.sweep:
        passed = sweep(given.games or bundled_names(), given.budget, given.decks, given.seed)
    else:
        table(given.games or GAMES, given.pairs, given.decks, given.seed)
    print(f"\n{time.process_time():.0f} s of CPU, besides the C compiler's.")
    sys.exit(not passed)


if __name__ == "__main__":
    main()

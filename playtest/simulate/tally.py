"""Counts of what happened in play.

All are whole numbers, so their sum does not depend on how the deals were shared out, and none
grows with the number of deals.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

_EXACT = 10_000


def rounded(points: int) -> int:
    """Keeps a histogram small: from 10,000 up, points count to three significant figures."""
    return points if -_EXACT < points < _EXACT else round(points, 3 - len(str(abs(points))))


class PlayTally:
    """Deals played with one seating. Lists are by side, as seated in the deal.

    wins: deals won alone; any other counts as a tie, even one that nobody won.
    totals: the sum of the side's scores. scores: how often it made each score, `rounded`.
    margins: how often the winner's score stood so far from the next, `rounded`.
    lengths: how often a deal took so many moves.
    options, widest: the sum, and the greatest, of the number of legal moves at each move.
    stakes: by rule, the sum of each side's points from it in each deal, whatever their sign.
    """

    def __init__(self, sides: int) -> None:
        self.deals = self.options = self.widest = 0
        self.wins = [0] * sides
        self.totals = [0] * sides
        self.scores: list[Counter[int]] = [Counter() for _ in range(sides)]
        self.margins: Counter[int] = Counter()
        self.lengths: Counter[int] = Counter()
        self.stakes: Counter[str] = Counter()

    @property
    def ties(self) -> int:
        return self.deals - sum(self.wins)

    @property
    def moves(self) -> int:
        return sum(length * count for length, count in self.lengths.items())

    def count_result(
        self, scores: Sequence[int], winners: Sequence[int], lowest_wins: bool, times: int = 1
    ) -> None:
        self.deals += times
        if len(winners) == 1:
            self.wins[winners[0]] += times
        for side, score in enumerate(scores):
            self.totals[side] += score * times
            self.scores[side][rounded(score)] += times
        best = sorted(scores, reverse=not lowest_wins)[:2]
        self.margins[rounded(abs(best[0] - best[-1]))] += times

    def count_sheet(self, sheet: Iterable[Mapping[str, int]]) -> None:
        stakes = self.stakes
        for side in sheet:
            for rule, points in side.items():
                stakes[rule] += abs(points)

    def add(self, other: PlayTally, shift: int = 0) -> None:
        """Counts the other's deals too, its side i as side i + shift."""
        self.deals += other.deals
        self.options += other.options
        self.widest = max(self.widest, other.widest)
        self.margins.update(other.margins)
        self.lengths.update(other.lengths)
        self.stakes.update(other.stakes)
        for theirs in range(len(self.wins)):
            side = (theirs + shift) % len(self.wins)
            self.wins[side] += other.wins[theirs]
            self.totals[side] += other.totals[theirs]
            self.scores[side].update(other.scores[theirs])


class Results:
    """Deals under every seating, and matches.

    `seatings[k]` holds the deals that bot k led. `match_wins` is by bot, and `match_lengths`
    counts matches by their number of deals.
    """

    def __init__(self, sides: int) -> None:
        self.seatings = [PlayTally(sides) for _ in range(sides)]
        self.match_wins = [0] * sides
        self.match_lengths: Counter[int] = Counter()

    def add(self, other: Results) -> None:
        for side, tally in enumerate(self.seatings):
            tally.add(other.seatings[side])
            self.match_wins[side] += other.match_wins[side]
        self.match_lengths.update(other.match_lengths)

    def by_seat(self) -> PlayTally:
        whole = PlayTally(len(self.seatings))
        for tally in self.seatings:
            whole.add(tally)
        return whole

    def by_bot(self) -> PlayTally:
        whole = PlayTally(len(self.seatings))
        for leader, tally in enumerate(self.seatings):
            whole.add(tally, leader)
        return whole

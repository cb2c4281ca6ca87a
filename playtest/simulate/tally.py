"""Counts of what happened in play.

All are whole numbers, so their sum does not depend on how the deals were shared out, and none
grows with the number of deals.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from fishbook.playtest.engine import Deal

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


class RuleTally:
    """What each rule did, in the deals for which that was asked.

    counts: in how many deals a rule had so many `times`, `points` or `swing`, unless 0.
    upsets: the deals whose winners would be others without its points.
    """

    def __init__(self) -> None:
        self.deals = 0
        self.counts: Counter[tuple[str, str, int]] = Counter()
        self.upsets: Counter[str] = Counter()

    def count_points(self, deal: Deal) -> None:
        self.deals += 1
        sheets, scores, winners = deal.score_sheet(), deal.scores(), deal.winners
        for rule in {rule for sheet in sheets for rule in sheet}:
            points = [sheet.get(rule, 0) for sheet in sheets]
            self.counts[rule, "points", rounded(sum(map(abs, points)))] += 1
            swing = max(points) - min(points) if len(points) > 1 else abs(points[0])
            self.counts[rule, "swing", rounded(swing)] += 1
            rest = [score - own for score, own in zip(scores, points, strict=True)]
            self.upsets[rule] += deal._deal_winners(rest) != winners

    def count_firings(self, fired: Mapping[str, int]) -> None:
        self.counts.update((rule, "times", times) for rule, times in fired.items())

    def histogram(self, rule: str, what: str) -> Counter[int]:
        found = Counter({key[2]: n for key, n in self.counts.items() if key[:2] == (rule, what)})
        found[0] += self.deals - found.total()
        return found

    def add(self, other: RuleTally) -> None:
        self.deals += other.deals
        self.counts.update(other.counts)
        self.upsets.update(other.upsets)


class Results:
    """Deals under every seating, and matches.

    `seatings[k]` holds the deals that bot k led. `match_wins` is by bot, and `match_lengths`
    counts matches by their number of deals.
    """

    def __init__(self, sides: int) -> None:
        self.seatings = [PlayTally(sides) for _ in range(sides)]
        self.match_wins = [0] * sides
        self.match_lengths: Counter[int] = Counter()
        self.rules = RuleTally()

    def add(self, other: Results) -> None:
        for side, tally in enumerate(self.seatings):
            tally.add(other.seatings[side])
            self.match_wins[side] += other.match_wins[side]
        self.match_lengths.update(other.match_lengths)
        self.rules.add(other.rules)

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

"""How a deal stands for each side, and what its end is worth."""

from fishbook.compiler.kernel.bots.mind import mind
from fishbook.compiler.kernel.bots.worths import merit_of_side
from fishbook.compiler.kernel.results import deal_winners, match_winners, points_from
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Ints, quotient

PRIZE_SPREADS = 4
"""Winning a deal is worth so many times `mind.spread`. Each makes a point worth a third more."""
MATCH_PRIZES = 8
"""Winning the match is worth so many wins of a deal."""


def merits_now() -> Ints:
    merits: Ints = []
    for side in range(deal.sides):
        merits.append(merit_of_side(side))
    return merits


def lead_in(figures: Ints, side: int) -> int:
    """Over the mean, so that two sides' leads cancel exactly. A lone side has its own figure."""
    if len(figures) == 1:
        return figures[0]
    lead = len(figures) * figures[side]
    for figure in figures:
        lead -= figure
    return quotient(lead, len(figures)) if lead >= 0 else -quotient(-lead, len(figures))


def sides_that_won() -> Ints:
    scores: Ints = []
    for side in range(deal.sides):
        scores.append(points_from(side))
    return deal_winners(scores)


def final_merits() -> Ints:
    """With a prize for the match. The deal has one too, unless it is known to be part of one."""
    merits = merits_now()
    totals: Ints = []
    stands_alone = deal.number == 1
    for side in range(deal.sides):
        totals.append(deal.totals[side] + points_from(side))
        if deal.totals[side]:
            stands_alone = False
    if stands_alone:
        winners = sides_that_won()
        for side in winners:
            merits[side] += mind.prize // len(winners)
    champions = match_winners(totals, 1)
    for side in champions:
        merits[side] += (1 if stands_alone else MATCH_PRIZES) * mind.prize // len(champions)
    return merits

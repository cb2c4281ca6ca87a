"""Who is ahead, and who has won the deal or the match."""

from typing import Protocol

from fishbook.compiler.kernel.course import apply, course
from fishbook.compiler.kernel.staging import given
from fishbook.compiler.kernel.state import deal, game, side_of
from fishbook.compiler.plan.primitives import Cards, Ints, count


class Judging(Protocol):
    lowest_wins: bool
    outright: bool
    """Whether a rule can win the match."""
    to_target: bool
    target: int
    deals: int

    def pay_early(self, seat: int) -> None:
        """Those events of the end that only give points."""


judging: Judging = given()


def points_from(start: int) -> int:
    """One side's points, from this place in the ledger on."""
    total = 0
    for index in range(start, len(deal.points), game.most_sides):
        total += deal.points[index]
    return total


def leaders(points: Ints) -> Ints:
    best = points[0]
    for made in points:
        best = min(best, made) if judging.lowest_wins else max(best, made)
    sides: Ints = []
    for side in range(len(points)):
        if points[side] == best:
            sides.append(side)
    return sides


def deal_winners(scores: Ints) -> Ints:
    """The sides that have won a deal that is over, with these scores."""
    if judging.outright and deal.winner >= 0:
        return [deal.winner]
    return leaders(scores)


def match_winners(totals: Ints, deals: int) -> Ints:
    """The sides that have won the match, with these totals after so many deals, this the last."""
    if judging.outright and deal.winner >= 0:
        return [deal.winner]
    ahead = leaders(totals)
    if not judging.to_target:
        return ahead if deals >= judging.deals else []
    for total in totals:
        if total >= judging.target and len(ahead) == 1:
            return ahead
    return []


def appraise(card: int, taken: Cards, value: int) -> int:
    """The mover's lead were the deal scored after this move, cards taken breaking ties.

    It spoils the deal.
    """
    seat = deal.turn
    mine = side_of(seat)
    apply(seat, card, taken, value)
    for other in range(deal.players):
        deal.piles[other] &= ~deal.hidden
    judging.pay_early(deal.players - 1)
    course.score_piles(deal.players - 1)
    lead = deal.sides * points_from(mine)
    for other in range(deal.sides):
        lead -= points_from(other)
    gain = 256 * lead + (0 if value else count(taken))
    if judging.outright and deal.winner == mine:
        return 1 << 40
    return -gain if judging.lowest_wins else gain

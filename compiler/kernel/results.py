"""Who is ahead, and who has won the deal or the match."""

from typing import Protocol

from fishbook.compiler.kernel.calls import calling, say
from fishbook.compiler.kernel.course import course
from fishbook.compiler.kernel.leads import is_call
from fishbook.compiler.kernel.playing import apply
from fishbook.compiler.kernel.seats import dealer_seat, side_of
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards, Ints, count


class Judging(Protocol):
    lowest_wins: bool
    can_lose: bool
    """Whether a rule can put a side out of the running."""
    solo: bool
    """Whether there can be just one side."""
    endless: bool
    to_target: bool
    deals: int
    numbered: bool
    """Whether a deal knows its own number."""

    def target(self, seat: int) -> int: ...
    def is_barred(self, seat: int) -> bool:
        """From going out at once."""

    def pay_early(self, seat: int) -> None:
        """Those events of the end that only give points."""


judging: Judging = given()


def points_from(start: int) -> int:
    """One side's points, from this place in the ledger on."""
    total = 0
    for index in range(start, len(deal.points), game.most_sides):
        total += deal.points[index]
    return total


@inline
def beats(points: int, rival: int) -> bool:
    return points < rival if judging.lowest_wins else points > rival


def leaders(points: Ints, out: int) -> Ints:
    """Of the sides that are not out, as bits."""
    sides: Ints = []
    for side in range(len(points)):
        if not (judging.can_lose and out >> side & 1):
            if not sides or beats(points[side], points[sides[0]]):
                sides = [side]
            elif points[side] == points[sides[0]]:
                sides.append(side)
    return sides


def deal_winners(scores: Ints) -> Ints:
    """The sides that have won a deal that is over, with these scores."""
    if deal.winner >= 0:
        return [deal.winner]
    if deal.won >= 0:
        return [deal.won]
    return [] if deal.drawn else leaders(scores, deal.lost | deal.losers)


def winning_seat() -> int:
    """The first seat of the one side that would win the deal as it stands, or -1."""
    scores: Ints = []
    for side in range(deal.sides):
        scores.append(points_from(side))
    sides = deal_winners(scores)
    return sides[0] if len(sides) == 1 else -1


def match_winners(totals: Ints, deals: int) -> Ints:
    """The sides that have won the match, with these totals after so many deals."""
    if deal.winner >= 0:
        return [deal.winner]
    if deal.losers or deal.last_deal:
        return leaders(totals, deal.losers)
    if judging.endless:
        return []
    if not judging.to_target:
        is_last = (deal.number if judging.numbered else deals) >= judging.deals
        return leaders(totals, 0) if is_last else []
    past: Ints = []
    for side in range(len(totals)):
        past.append(totals[side] - judging.target(side))
    ahead = leaders(past, 0)
    for margin in past:
        if margin >= 0 and len(ahead) == 1:
            return ahead
    return []


def match_over(totals: Ints, deals: int) -> bool:
    """It may be, with no winners."""
    return bool(deal.losers or match_winners(totals, deals))


def test_goal() -> None:
    """Ends everything if one side is furthest past its target."""
    leader = -1
    best = -1
    for side in range(deal.sides):
        past = deal.totals[side] + points_from(side) - judging.target(side)
        if past >= best and past >= 0 and not judging.is_barred(side):
            leader = side if past > best else -1
            best = past
    if leader >= 0:
        if deal.winner < 0:
            deal.winner = leader
        deal.decided = True
        deal.halted = True
        deal.ending = True


def appraise(card: int, taken: Cards, value: int) -> int:
    """The mover's lead were the deal scored after this move, cards taken breaking ties.

    It spoils the deal.
    """
    seat = deal.turn
    mine = side_of(seat)
    if calling.calls and is_call(card):
        say(seat, card, taken, value)
        taken = 0
    else:
        apply(seat, card, taken, value)
    for other in range(deal.players):
        deal.piles[other] &= ~deal.hidden
    if not deal.halted:
        judging.pay_early(dealer_seat())
        course.score_piles(dealer_seat())
    lead = points_from(mine) * (max(2, deal.sides) if judging.solo else deal.sides)
    for other in range(deal.sides):
        lead -= points_from(other)
    gain = 256 * lead + (0 if value else count(taken))
    if (deal.winner >= 0 and deal.winner == mine) or (deal.won >= 0 and deal.won == mine):
        return 1 << 40
    if judging.can_lose and (deal.lost | deal.losers) >> mine & 1:
        return -(1 << 40)
    return -gain if judging.lowest_wins else gain

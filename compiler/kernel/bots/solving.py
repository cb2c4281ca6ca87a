"""Exact search of one guess: alpha-beta for two sides, and max-n for any other number."""

from fishbook.compiler.kernel.bots.guesses import moves_now, play_move
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, SEARCHED_DEALS, mind
from fishbook.compiler.kernel.bots.options import move_in_guess
from fishbook.compiler.kernel.bots.playouts import play_sensibly
from fishbook.compiler.kernel.bots.rewards import final_merits, lead_in
from fishbook.compiler.kernel.bots.worths import best_liked
from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.staging import guarded
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import keep_deal, restore_deal

DEEPEST_SEARCH = 60
"""It leaves every slot below `primitives.SLOTS`."""


def solve(depth: int, floor: int, ceiling: int) -> bool:
    """Puts each side's lead at this depth of `mind.values`, or gives up at the limit of work.

    With two sides, a lead of side 0 outside the bounds is only known to be so.
    """
    row = depth * deal.sides
    while mind.hopeful and not deal.over and side_of(deal.turn) != side_of(mind.seat):
        if mind.work > mind.limit:
            return False
        play_sensibly(True, 0)
    if deal.over:
        mind.work += 6
        merits = final_merits()
        for each in range(deal.sides):
            mind.values[row + each] = lead_in(merits, each)
        return True
    if mind.work > mind.limit or depth == DEEPEST_SEARCH:
        return False
    side = side_of(deal.turn)
    moves = moves_now()
    first = 0
    if len(moves) > 1:
        keep_deal(SEARCHED_DEALS + depth)
        first = best_liked(moves)
    for at in range(len(moves)):
        if at:
            mind.work += 1
            restore_deal(SEARCHED_DEALS + depth)
        play_move(moves[(first + at) % len(moves)])
        if not solve(depth + 1, floor, ceiling):
            return False
        if not at or mind.values[row + deal.sides + side] > mind.values[row + side]:
            for each in range(deal.sides):
                mind.values[row + each] = mind.values[row + deal.sides + each]
        if deal.sides == 2:
            if side:
                ceiling = min(ceiling, mind.values[row])
            else:
                floor = max(floor, mind.values[row])
            if floor >= ceiling:
                break
    return True


@guarded
def solve_option(option: int, to_beat: int) -> bool:
    """The outcome is the option's lead with best play, or no more than the one to beat."""
    while len(mind.values) < (DEEPEST_SEARCH + 1) * deal.sides:
        mind.values.append(0)
    side = side_of(mind.seat)
    play_move(move_in_guess(option))
    if not solve(0, -BEYOND_ALL if side else to_beat, -to_beat if side else BEYOND_ALL):
        return False
    mind.outcome = mind.values[side]
    return True

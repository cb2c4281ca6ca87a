"""The expert bot. It races the options in the same guesses, halving their number.

Each is played out, or solved once the end is near enough. When there is only one guess to make,
it searches exactly.
"""

from fishbook.compiler.kernel.bots.greedy import rate_greedily
from fishbook.compiler.kernel.bots.guesses import imagine, is_certain, report_endless
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, ONE_POINT, REAL_DEAL, mind
from fishbook.compiler.kernel.bots.options import keep_best, put_first
from fishbook.compiler.kernel.bots.playouts import play_option_out
from fishbook.compiler.kernel.bots.racing import race, start_race, try_options
from fishbook.compiler.kernel.bots.rewards import PRIZE_SPREADS, lead_in, merits_now
from fishbook.compiler.kernel.bots.solving import solve_option
from fishbook.compiler.kernel.places import all_hands
from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Ints, count, quotient, restore_deal

MOST_OPTIONS = 32
MOST_CARDS_SOLVED = 16
FEWEST_SOLVED_GUESSES = 40
SOUNDINGS = 12


def take_soundings(work: int) -> int:
    """Sets the prize for winning by how far playouts differ. Gives the work of one."""
    start = mind.work
    leads: Ints = []
    total = 0
    tries = 0
    mind.prize = 0
    while tries < SOUNDINGS and (tries == 0 or mind.work - start < work):
        tries += 1
        if imagine() and play_option_out(mind.ranked[0], True):
            leads.append(lead_in(merits_now(), side_of(mind.seat)))
            total += leads[len(leads) - 1]
        else:
            report_endless()
    apart = 0
    for lead in leads:
        off = lead - quotient(total, len(leads))
        apart += max(off, -off)
    mind.spread = max(ONE_POINT, quotient(apart, len(leads)))
    mind.prize = PRIZE_SPREADS * mind.spread
    return 1 + (mind.work - start) // tries


def rank_hopefully(work: int) -> bool:
    """By the best that each option can do against plain play, if so much work finds that."""
    mind.limit = mind.work + work
    mind.hopeful = True
    outcomes: Ints = []
    for option in mind.ranked:
        if imagine() and solve_option(option, -BEYOND_ALL):
            outcomes.append(mind.outcome)
    mind.hopeful = False
    if len(outcomes) < len(mind.ranked):
        return False
    for at in range(len(outcomes)):
        mind.merits[mind.ranked[at]] = outcomes[at]
    put_first(len(outcomes))
    return True


def solve_exactly(work: int) -> bool:
    """Leaves only the first of the best options, if so much work finds it."""
    mind.limit = mind.work + work
    if not imagine():
        return False
    best = 0
    most = -BEYOND_ALL
    for option in mind.ranked:
        if not solve_option(option, most):
            return False
        if mind.outcome > most:
            best = option
            most = mind.outcome
    mind.ranked = []
    mind.ranked.append(best)
    return True


def think_hard(budget: int) -> None:
    restore_deal(REAL_DEAL)
    certain = is_certain()
    is_late = len(deal.stock) + count(all_hands()) <= MOST_CARDS_SOLVED and len(deal.stock) <= 1
    rate_greedily()
    put_first(MOST_OPTIONS)
    playout = take_soundings(budget // 16)
    start_race()
    if certain:
        is_ranked = rank_hopefully(budget // 4)  # so that of equals, it sets a trap
        if solve_exactly(budget // 2) or is_ranked:
            return
    keep_best(max(2, min(MOST_OPTIONS, budget // (4 * playout))))
    for place in range(len(mind.ranked)):
        mind.likings[mind.ranked[place]] = -place
    solving = budget // FEWEST_SOLVED_GUESSES
    if certain or not is_late or not try_options(solving, True):
        solving = 0
    rounds = 1
    while 1 << rounds < len(mind.ranked):
        rounds += 1
    while len(mind.ranked) > 1:
        race(mind.work + max(0, budget - mind.work) // rounds, 4 * solving)
        rounds -= 1
        keep_best(1 << rounds)

"""The expert bot. It tries the options side by side in the same guesses, halving their number.

Each is played out, or solved once the end is near enough. When there is only one guess to make,
it searches exactly.
"""

from fishbook.compiler.kernel.bots.chance import chance_below
from fishbook.compiler.kernel.bots.greedy import rate_greedily
from fishbook.compiler.kernel.bots.guesses import guessing, imagine, is_certain, report_endless
from fishbook.compiler.kernel.bots.inference import imagine_likely, seat_that_trailed
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, CHANCE_MODULUS, ONE_POINT, mind
from fishbook.compiler.kernel.bots.options import keep_best, put_first
from fishbook.compiler.kernel.bots.playouts import play_option_out
from fishbook.compiler.kernel.bots.rewards import lead_in, merits_now
from fishbook.compiler.kernel.bots.solving import solve_option
from fishbook.compiler.kernel.bots.worths import SHARINGS, weigh_cards
from fishbook.compiler.kernel.places import all_hands, places
from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Ints, Sets, cards_of, count, quotient

MOST_OPTIONS = 32
MOST_CARDS_SOLVED = 16
FEWEST_SOLVED_GUESSES = 40
SOUNDINGS = 12


def weigh_afresh(work: int) -> None:
    """Fits the cards' worths to what the piles hold, if so much work will do it."""
    if places.robs_piles or not imagine():
        return
    won: Sets = []
    for _ in range(deal.sides):
        won.append(0)
    loose = guessing.packs[deal.players]
    for seat in range(deal.players):
        won[side_of(seat)] |= deal.piles[seat]
        loose &= ~deal.piles[seat]
    sharings = min(SHARINGS, work // (10 * count(loose) + 10))
    if loose != guessing.packs[deal.players] and sharings >= SHARINGS // 4:
        weights = weigh_cards(won, loose, sharings)
        for card in cards_of(loose):
            mind.worth[card] = quotient(2 * weights[card] + mind.worth[card], 3)


def take_soundings(work: int) -> int:
    """Sets the prize for winning by how far playouts differ. Gives the work of one."""
    start = mind.work
    leads: Ints = []
    total = 0
    tries = 0
    mind.prize = 0
    mind.trust = 0
    while tries < SOUNDINGS and (tries == 0 or mind.work - start < work):
        tries += 1
        if imagine() and play_option_out(mind.ranked[0]):
            leads.append(lead_in(merits_now(), side_of(mind.seat)))
            total += leads[len(leads) - 1]
        else:
            report_endless()
    apart = 0
    for lead in leads:
        off = lead - quotient(total, len(leads))
        apart += max(off, -off)
    mind.prize = max(2 * ONE_POINT, 2 * quotient(apart, len(leads)))
    return 1 + (mind.work - start) // tries


def solve_exactly(work: int) -> bool:
    """Leaves only the best option, if so much work finds it."""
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


def try_options(solving: int) -> bool:
    """Adds to each merit how the option does in one new guess, against the others' mean.

    Each has the same luck. They are played out, or solved with so much work between them.
    """
    if not imagine_likely():
        report_endless()
        return False
    mind.limit = mind.work + solving
    luck = 1 + chance_below(CHANCE_MODULUS - 1)
    later = mind.chance
    tried: Ints = []
    outcomes: Ints = []
    total = 0
    for option in mind.ranked:
        mind.chance = 1 + luck * 16807 % (CHANCE_MODULUS - 1)
        if solve_option(option, -BEYOND_ALL) if solving else play_option_out(option):
            tried.append(option)
            outcomes.append(mind.outcome)
            total += mind.outcome
        else:
            report_endless()
    mind.chance = later
    if solving and mind.work > mind.limit:
        return False
    for at in range(len(tried)):
        mind.merits[tried[at]] += outcomes[at] - quotient(total, len(tried))
    return True


def think_hard(budget: int) -> None:
    certain = is_certain()
    is_late = len(deal.stock) + count(all_hands()) <= MOST_CARDS_SOLVED and len(deal.stock) <= 1
    mind.trailer = seat_that_trailed()
    rate_greedily()
    put_first(MOST_OPTIONS)
    if not is_late:
        weigh_afresh(budget // 6)
    playout = take_soundings(budget // 16)
    # The end, and above all who wins, is noisy: it counts for more the more playouts there are.
    mind.trust = 1 if budget < 150 * playout else 2 if budget < 1500 * playout else 3
    mind.prize = mind.prize * (1 + mind.trust) // 2
    if certain and solve_exactly(budget // 2):
        return
    keep_best(max(2, min(MOST_OPTIONS, budget // (8 * playout))))
    for place in range(len(mind.ranked)):
        mind.merits[mind.ranked[place]] = 0
        mind.likings[mind.ranked[place]] = -place
    solving = budget // FEWEST_SOLVED_GUESSES
    if certain or not is_late or not try_options(solving):
        solving = 0
    while len(mind.ranked) > 1:
        rounds = 1
        while 1 << rounds < len(mind.ranked):
            rounds += 1
        until = mind.work + quotient(budget - mind.work, rounds)
        while mind.work < until:
            try_options(4 * solving)
        keep_best((len(mind.ranked) + 1) // 2)

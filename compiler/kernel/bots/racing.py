"""The expert's options, tried side by side in the same guesses, and how far their results are sure.

A playout gives the standing a few turns on, which is steady but short-sighted, and the rest: how
far the end differs from that. The rest is true but noisy, so it counts only as far as it is known.
"""

from fishbook.compiler.kernel.bots.chance import chance_below, square_root, zeros
from fishbook.compiler.kernel.bots.guesses import imagine, report_endless
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, CHANCE_MODULUS, mind
from fishbook.compiler.kernel.bots.options import put_first
from fishbook.compiler.kernel.bots.playouts import play_option_out
from fishbook.compiler.kernel.bots.solving import solve_option
from fishbook.compiler.plan.primitives import Ints, quotient

OF_STANDINGS, OF_RESTS = 0, 1
GUESSES_MADE, FREE_RESULTS, SQUARES, TOTALS = 0, 1, 2, 3
"""`mind.results` has these for the standings and the rests in turn, and each option has a total."""
FINE = 64
"""Results are kept in so many parts of `mind.spread`, and their means in as many parts of those."""
GUESSES_FOR_A_MOVE = 20
"""The rests count for half once there are so many for each move from the standing to the end."""
SURE_DEVIATIONS = 3
FEWEST_GUESSES = 24
LONGEST_RACE = 50_000
"""In guesses. It keeps the sums small enough for every target."""


def result_at(of: int, what: int) -> int:
    return 2 * what + of


def start_race() -> None:
    mind.results = []
    mind.results.extend(zeros(result_at(0, TOTALS + len(mind.options))))
    mind.far_work = 0
    mind.far_moves = 0


def add_results(of: int, tried: Ints, results: Ints) -> None:
    """Each against the mean of them all, which takes out the luck of the guess."""
    total = 0
    for result in results:
        total += result
    mind.results[result_at(of, GUESSES_MADE)] += 1
    mind.results[result_at(of, FREE_RESULTS)] += max(0, len(tried) - 1)
    for at in range(len(tried)):
        off = quotient(FINE * (results[at] - quotient(total, len(tried))), mind.spread)
        off = max(-FINE * FINE, min(FINE * FINE, off))
        mind.results[result_at(of, SQUARES)] += off * off
        mind.results[result_at(of, TOTALS + tried[at])] += off


def try_options(solving: int, to_the_end: bool) -> bool:
    """In one new guess, each with the same luck: played out, or solved with so much work in all."""
    if not imagine():
        report_endless()
        return False
    mind.limit = mind.work + solving
    luck = 1 + chance_below(CHANCE_MODULUS - 1)
    later = mind.chance
    tried: Ints = []
    standings: Ints = []
    rests: Ints = []
    for option in mind.ranked:
        mind.chance = 1 + luck * 16807 % (CHANCE_MODULUS - 1)
        mind.rest = 0
        if solve_option(option, -BEYOND_ALL) if solving else play_option_out(option, to_the_end):
            tried.append(option)
            standings.append(mind.outcome)
            rests.append(mind.rest)
        else:
            report_endless()
    mind.chance = later
    if solving and mind.work > mind.limit:
        return False
    add_results(OF_STANDINGS, tried, standings)
    if solving or to_the_end:
        add_results(OF_RESTS, tried, rests)
    return True


def mean_result(of: int, option: int) -> int:
    total = mind.results[result_at(of, TOTALS + option)]
    return quotient(FINE * total, mind.results[result_at(of, GUESSES_MADE)])


def noise_in(of: int) -> int:
    """The variance of one option's mean."""
    squares = 16 * mind.results[result_at(of, SQUARES)]
    each = FINE * FINE // 16 * quotient(squares, mind.results[result_at(of, FREE_RESULTS)])
    return quotient(each, mind.results[result_at(of, GUESSES_MADE)])


def trust_in_rests() -> int:
    """Out of `FINE`. It grows with their number, sooner if the end is near or they stand out."""
    total = 0
    for option in mind.ranked:
        total += mean_result(OF_RESTS, option)
    squares = 0
    for option in mind.ranked:
        off = mean_result(OF_RESTS, option) - quotient(total, len(mind.ranked))
        squares += off * off
    noise = noise_in(OF_RESTS)
    guesses = mind.results[result_at(OF_RESTS, GUESSES_MADE)]
    moves = quotient(mind.far_moves, guesses + mind.results[result_at(OF_RESTS, FREE_RESULTS)])
    signal = noise * guesses // (GUESSES_FOR_A_MOVE * (2 + moves))
    signal += max(0, quotient(squares, len(mind.ranked) - 1) - 2 * noise) // 2
    return FINE - quotient(FINE * noise, signal + noise)


def rank_by_results() -> None:
    """And drops the options that are surely behind."""
    trust = trust_in_rests()
    for option in mind.ranked:
        rest = quotient(trust * mean_result(OF_RESTS, option), FINE)
        mind.merits[option] = mean_result(OF_STANDINGS, option) + rest
    put_first(len(mind.ranked))
    if mind.results[result_at(OF_RESTS, GUESSES_MADE)] < FEWEST_GUESSES:
        return
    doubt = square_root(2 * (noise_in(OF_STANDINGS) + trust * noise_in(OF_RESTS) // FINE))
    least = mind.merits[mind.ranked[0]] - SURE_DEVIATIONS * doubt
    while len(mind.ranked) > 1 and mind.merits[mind.ranked[len(mind.ranked) - 1]] <= least:
        mind.ranked.pop()


def race(until: int, solving: int) -> None:
    """Up to this much work. Only some guesses are played to the end, if that is far off."""
    mind.far_work = 0
    start = mind.work
    guesses = 0
    while mind.work < until and len(mind.ranked) > 1 and guesses < LONGEST_RACE:
        try_options(solving, 2 * mind.far_work <= mind.work - start)
        guesses += 1
        if guesses % FEWEST_GUESSES == 0:
            rank_by_results()
    rank_by_results()

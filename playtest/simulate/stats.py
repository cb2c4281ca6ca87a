"""Estimates with 95% intervals, and tests of whether a change is beyond noise.

An interval that is one `among` several is widened by Bonferroni's method, to hold with them.
"""

from collections.abc import Mapping, Sequence
from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist, fmean
from typing import TypedDict

LEVEL = 0.05


class Estimate(TypedDict):
    """None stands where too little was played to say."""

    value: float | None
    low: float | None
    high: float | None


def questions(sides: int) -> int:
    """How many chances the sides' figures give luck. Of two sides, one mirrors the other."""
    return sides if sides > 2 else 1


def proportion(hits: int, trials: int, less: float = 0.0, among: int = 1) -> Estimate:
    """With Wilson's interval, which holds up near 0 and 1. `less` is taken off all three."""
    if not trials:
        return Estimate(value=None, low=None, high=None)
    rate, pull = hits / trials, NormalDist().inv_cdf(LEVEL / among / 2) ** 2 / trials
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull)
    low, high = middle - half if hits else 0.0, middle + half if hits < trials else 1.0
    return Estimate(value=rate - less, low=low - less, high=high - less)


def average(histogram: Mapping[int, int]) -> float:
    return sum(value * times for value, times in histogram.items()) / sum(histogram.values())


def deviation(histogram: Mapping[int, int]) -> float:
    """The sample standard deviation, or 0 for a single value."""
    count = sum(histogram.values())
    total = sum(value * times for value, times in histogram.items())
    squares = sum(value * value * times for value, times in histogram.items())
    return sqrt((count * squares - total * total) / (count * (count - 1))) if count > 1 else 0.0


def mean(histogram: Mapping[int, int], total: int | None = None, among: int = 1) -> Estimate:
    """`total` is the exact sum, where the histogram's values are rounded."""
    count = sum(histogram.values())
    value = average(histogram) if total is None else total / count
    if count < 2:
        return Estimate(value=value, low=None, high=None)
    half = critical(count - 1, among) * deviation(histogram) / sqrt(count)
    return Estimate(value=value, low=value - half, high=value + half)


def amount(histogram: Mapping[int, int]) -> Estimate:
    """The mean of what is never below 0, so that its interval is not."""
    estimate = mean(histogram)
    estimate["low"] = estimate["low"] and max(0.0, estimate["low"])
    return estimate


def tail(t: float, freedom: int) -> float:
    """The chance that Student's t lies further from 0 than this."""
    if freedom > 1000:
        return 2 * NormalDist().cdf(-abs(t))
    angle, odd = atan(abs(t) / sqrt(freedom)), freedom % 2
    term, series = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    within = (angle + sin(angle) * series) * 2 / pi if odd else sin(angle) * series
    return max(0.0, 1 - within)


def critical(freedom: int, among: int = 1) -> float:
    """How many standard errors a 95% interval reaches either way."""
    low, high = 1.0, 13.0 * among
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if tail(middle, freedom) > LEVEL / among else (low, middle)
    return high


def jackknife(
    value: float, without_each: Sequence[float], among: int = 1
) -> tuple[Estimate, float]:
    """An interval for a figure, from its values with each batch left out in turn.

    Also the chance of a figure so far from 0, were its true value 0.
    """
    count, centre = len(without_each), fmean(without_each)
    error = sqrt((count - 1) / count * sum((each - centre) ** 2 for each in without_each))
    half = critical(count - 1, among) * error
    chance = tail(value / error, count - 1) if error else float(value == 0)
    return Estimate(value=value, low=value - half, high=value + half), chance


def beyond_noise(chances: Sequence[float]) -> list[bool]:
    """Holm's method: however many are tested, a 5% risk that any is picked out by luck alone."""
    verdicts = [False] * len(chances)
    for rank, index in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        if chances[index] > LEVEL / (len(chances) - rank):
            break
        verdicts[index] = True
    return verdicts

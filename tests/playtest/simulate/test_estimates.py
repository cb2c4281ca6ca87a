from random import Random
from statistics import fmean, stdev

import pytest

from fishbook.playtest.simulate import Results, Series, stats, summarise
from fishbook.playtest.simulate.tally import PlayTally


def test_wilsons_interval():
    assert list(stats.proportion(50, 100).values()) == pytest.approx(
        [0.5, 0.4038, 0.5962], abs=1e-4
    )
    assert list(stats.proportion(0, 10).values()) == pytest.approx([0, 0, 0.2775], abs=1e-4)
    assert stats.proportion(0, 0)["value"] is None


@pytest.mark.parametrize(
    ("freedom", "value"), [(1, 12.706), (2, 4.303), (9, 2.262), (30, 2.042), (10**6, 1.960)]
)
def test_students_t_matches_the_printed_tables(freedom, value):
    assert stats.critical(freedom) == pytest.approx(value, abs=1e-3)


def test_one_interval_among_five_is_a_99_percent_interval():
    assert stats.critical(9, among=5) == pytest.approx(3.250, abs=1e-3)
    assert stats.critical(1, among=5) == pytest.approx(63.657, abs=1e-3)
    assert stats.proportion(0, 10, among=5)["high"] == pytest.approx(6.635 / 16.635, abs=1e-4)


@pytest.mark.slow
def test_a_fair_game_seldom_shows_any_seat_an_advantage(game):
    series, rng, alarms = Series(game("scopa"), 6, ("random",) * 6, 0), Random(0), 0
    for _ in range(200):
        results = Results(6)
        for winner in rng.choices(range(6), k=150):
            results.seatings[0].count_result([0] * 6, [winner], lowest_wins=False)
        results.seatings[0].lengths[1] = 150
        seats = [seat["advantage"] for seat in summarise(series, results, 1)["seats"]]
        alarms += not all(seat["low"] <= 0 <= seat["high"] for seat in seats)
    assert alarms <= 20  # 10 are expected, and about 50 from intervals of 95% each


def test_the_jackknife_of_a_mean_is_the_usual_interval():
    values = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]
    without = [fmean(values[:out] + values[out + 1 :]) for out in range(10)]
    estimate, _ = stats.jackknife(fmean(values), without)
    assert estimate["high"] - 3.9 == pytest.approx(2.262 * stdev(values) / 10**0.5, abs=1e-3)


def test_holms_method_steps_down():
    assert stats.beyond_noise([0.04, 0.001, 0.03, 0.015]) == [False, True, False, True]


def test_a_tally_stays_small_whatever_the_scores():
    tally, rng = PlayTally(2), Random(0)
    scores = [rng.randrange(10**5, 10**6) for _ in range(5000)]
    for score in scores:
        tally.count_result([score, 0], [0], lowest_wins=False)
    assert len(tally.scores[0]) <= 901
    assert tally.totals == [sum(scores), 0]
    assert stats.deviation(tally.scores[0]) == pytest.approx(stdev(scores), rel=1e-3)

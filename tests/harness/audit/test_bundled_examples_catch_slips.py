"""A few bundled games are well covered by their examples. benchmarks/slips.py tries them all."""

import pytest

from fishbook.harness.audit import survey


@pytest.mark.slow
@pytest.mark.parametrize("game", ["basra", "cassino", "chinese-ten", "scopa", "zing"])
@pytest.mark.sampled(one_in=4)
def test_the_examples_catch_nineteen_slips_in_twenty(game):
    found = survey(game, effort=0.08)  # a short search, which can pass over a rare difference
    assert found.share >= 0.95, [trial.slip.said for trial in found.with_fate("missed")]
    assert (found.unexercised, found.unfired) == ([], [])

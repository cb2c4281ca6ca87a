"""Random play gives the figures that others have published for the same game."""

import random
from collections import Counter
from math import sqrt

import pytest

import fishbook

DEALS = 10_000
SCOPONE = {"dealer": 0.457, "leader": 0.417, "tie": 0.126}
"""Who wins a deal of random Scopone, after Di Palma and Lanzi (2018)."""


@pytest.mark.slow
def test_random_scopone_favours_the_dealer_as_published():
    scopone, chance, won = fishbook.load("scopone"), random.Random(0), Counter()
    for seed in range(DEALS):
        deal = scopone.Deal(seed=seed)
        while not deal.over:
            deal.play(chance.choice(deal.legal_moves()))
        leader, dealer = deal.scores()
        won["dealer" if dealer > leader else "leader" if leader > dealer else "tie"] += 1
    for side, share in SCOPONE.items():
        standard_error = sqrt(share * (1 - share) / DEALS)
        assert abs(won[side] / DEALS - share) < 3.5 * standard_error, won
    assert won["dealer"] > won["leader"]

"""What no example can show, since it lasts for several deals."""

import random

import pytest

import fishbook


def played(deal, chance):
    while not deal.over:
        deal.play(max(chance.choices(deal.legal_moves(), k=2), key=lambda move: len(move.taken)))
    return deal.position()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_a_rubber_is_two_games_or_a_first_whose_loser_is_under_ten(seed):
    match = fishbook.load("cuarenta", {"rubber": "yes"}).Match(2, seed=seed)
    chance, points, games = random.Random(seed), [0, 0], [0, 0]
    while True:
        victor = played(match.deal, chance)["variables"]["victor"]
        for player, seat in enumerate(match.seats):
            points[player] += match.deal.scores()[seat]
        settled = False
        if victor is None:
            assert max(points) < 40
        else:
            winner = list(match.seats).index(victor)
            games[winner] += 1
            settled = games[winner] == 2 or (sum(games) == 1 and points[1 - winner] < 10)
            points = [0, 0]
        assert match.over == settled
        if settled:
            assert list(match.winners) == [winner]
            return
        match.next_deal()

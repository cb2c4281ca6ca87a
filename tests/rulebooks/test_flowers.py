"""Rules of the flower games that no example can reach: they span a whole deal, or a match."""

import pytest

import fishbook

MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug")
PLAINS = [f"{month}-plain{n}" for month in MONTHS for n in (1, 2)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plains", "scores"), [(16, [-144, 288, -144]), (15, [48 - 88, -24 + 15 - 88, -24 - 88])]
)
def test_a_feat_in_hachi_hachi_returns_what_the_dealt_hands_were_paid(plains, scores):
    position = {
        "hands": ["", "", ""],
        "piles": ["", " ".join(PLAINS[:plains]), ""],
        "points": [{"dealt hands": 48}, {"dealt hands": -24}, {"dealt hands": -24}],
    }
    assert fishbook.load("hachi-hachi").Deal.from_position(position).scores() == scores


@pytest.mark.slow
@pytest.mark.parametrize(("length", "deals"), [("year", 12), ("stake", 8)])
def test_a_match_of_koi_koi_runs_its_length_and_each_winner_deals(length, deals):
    koi_koi = fishbook.load("koi-koi", {"length": length})
    lucky, plain = PLAINS[:8], [f"{month}-plain1" for month in ("Sep", "Oct", "Dec")]
    plain += ["Jan-poem", "Feb-poem", "Mar-poem", "Apr-red", "Nov-red"]
    deck = plain + lucky + [card for card in koi_koi.PACK if card not in plain + lucky]
    deck[16:] = sorted(deck[16:], key=lambda card: card.partition("-")[2])  # mixes the months
    match = koi_koi.Match(2, deck=deck)
    for _ in range(deals - 1):
        assert not match.over
        match.next_deal(deck=deck)
    assert match.over
    assert (match.totals, match.winners) == ([0, 0], [0, 1])


@pytest.mark.slow
def test_a_draw_in_go_stop_doubles_the_next_deal_and_no_more():
    go_stop = fishbook.load("go-stop")

    def deck(*hands):
        dealt = [card for hand in hands for card in hand]
        rest = [card for card in go_stop.PACK if card not in dealt]
        return dealt + sorted(rest, key=lambda card: card.partition("-")[2])

    january, february = list(go_stop.PACK[:4]), list(go_stop.PACK[4:8])
    lucky = january + PLAINS[4:10]
    unlucky = [*PLAINS[10:], "Mar-poem", "Apr-red", "May-red", "Nov-red"]
    match = go_stop.Match(2, deck=deck(lucky, february + PLAINS[10:]))
    assert match.deal.winners == []
    assert match.next_deal(deck=deck(lucky, unlucky)).scores() == [10, -10]
    assert match.next_deal(deck=deck(lucky, unlucky)).scores() == [5, -5]

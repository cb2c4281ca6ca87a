"""Dealing the first hands and the table, and more hands."""

from typing import Protocol

from fishbook.compiler.kernel.places import draw
from fishbook.compiler.kernel.staging import Cited, given, inline, note
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Cards, Reason, bit, count, fail, mark


class Dealer(Cited, Protocol):
    once: bool
    adds: bool
    """Whether cards can be held, or on the table, before they are dealt."""
    fills: bool
    further_cards: tuple[int, ...]
    """A dummy for each card of a hand after the first, if it pays to deal them without a loop."""
    burials: tuple[Cited, ...]
    all_buried: Reason

    def hand(self, seat: int) -> int: ...
    def later_hand(self, seat: int) -> int: ...
    def table(self, seat: int) -> int: ...
    def buried(self, seat: int) -> Cards: ...


dealer: Dealer = given()


def deal_hands(share: int) -> None:
    stock = deal.stock
    for holder in range(deal.players):
        hand: Cards = deal.hands[holder] if dealer.adds else 0
        for _ in range(share):
            hand |= bit(stock.pop())
        deal.hands[holder] = hand


def deal_table(seat: int, wanted: int) -> None:
    """Until it holds so many cards."""
    if not dealer.burials:
        deal.table |= draw(wanted - count(deal.table) if dealer.adds else wanted)
        return
    for burial in dealer.burials:
        note(burial)
    for _ in range(len(deal.stock)):
        if count(deal.table) >= wanted:
            return
        if bit(deal.stock[len(deal.stock) - 1]) & dealer.buried(seat):
            deal.stock.insert(0, deal.stock.pop())
        else:
            deal.table |= draw(1)
    if count(deal.table) < wanted and deal.stock:
        fail(dealer.all_buried)


@inline
def deal_first(seat: int) -> None:
    note(dealer)
    mark(dealer.name)
    wanted = dealer.table(seat) + (count(deal.table) if dealer.adds and not dealer.fills else 0)
    if dealer.fills:
        share = dealer.hand(seat)
        for holder in range(deal.players):
            deal.hands[holder] |= draw(share - count(deal.hands[holder]))
    else:
        deal_hands(min(dealer.hand(seat), len(deal.stock) // deal.players))
    deal_table(seat, wanted)


@inline
def deal_more(seat: int) -> int:
    """Gives the size of each hand."""
    mark(dealer.name)
    share = dealer.later_hand(seat)
    stock = deal.stock
    if share * deal.players > len(stock):
        share = len(stock) // deal.players
        deal_hands(share)
        deal.table |= draw(deal.players)
    elif dealer.further_cards and not dealer.adds:
        for holder in range(deal.players):
            hand: Cards = bit(stock.pop())
            for _ in dealer.further_cards:
                hand |= bit(stock.pop())
            deal.hands[holder] = hand
    else:
        deal_hands(share)
    return share

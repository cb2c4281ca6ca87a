"""The order in which cards lie, and putting them down in an order."""

from fishbook.compiler.kernel.places import lay, lift, pick_up, pile_of, places, top_card
from fishbook.compiler.kernel.sight import forget_sight
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Cards, Ints, bit, cards_of, lowest


def listed(cards: Cards) -> Ints:
    order: Ints = []
    while cards:
        order.append(lowest(cards))
        cards &= cards - 1
    return order


def backward(cards: Ints) -> Ints:
    order: Ints = []
    for card in cards:
        order.insert(0, card)
    return order


def bottom_first(cards: Cards) -> Ints:
    order: Ints = []
    while cards:
        top = top_card(cards)
        order.insert(0, lowest(top))
        cards ^= top
    return order


def in_stock(cards: Cards) -> Ints:
    order: Ints = []
    for card in deal.stock:
        if cards & bit(card):
            order.append(card)
    return order


def lying(cards: Cards) -> Ints:
    """Those of these cards that are in play, place by place, and bottom first in a stack."""
    order: Ints = []
    for build in deal.builds:
        order.extend(bottom_first(cards & build) if places.as_they_lie else listed(cards & build))
    for heap in places.heaps:
        for part in heap.parts:
            order.extend(bottom_first(cards & part) if heap.stacked else listed(cards & part))
    order.extend(in_stock(cards))
    return order


def stacked(cards: Cards) -> Ints:
    """Those of these cards that are in the first stack that has any, bottom first."""
    for heap in places.heaps:
        for part in heap.parts:
            if heap.stacked and cards & part:
                return bottom_first(cards & part)
    return in_stock(cards)


def end_of(wanted: int, cards: Cards, *, bottom: bool) -> Cards:
    order = stacked(cards)
    found: Cards = 0
    for index in range(min(wanted, len(order))):
        found |= bit(order[index if bottom else len(order) - 1 - index])
    return found


def streak(among: Cards, cards: Cards) -> Cards:
    found: Cards = 0
    for card in stacked(cards):
        found = found | bit(card) if among & bit(card) else 0
    return found


def keep_order(cards: Cards) -> None:
    """Readies cards to go onto a stack as they now lie."""
    for card in lying(cards):
        lay(bit(card))


def sink(card: int) -> None:
    """Puts a card at the bottom of its stack."""
    deal.clock += 1
    deal.laid[card] = -deal.clock


def to_stock(cards: Cards) -> None:
    for card in cards_of(pick_up(cards)):
        deal.stock.insert(0, card)
    deal.hidden &= ~cards
    forget_sight(cards)


def capture_cards(seat: int, cards: Cards) -> None:
    if places.as_they_lie:
        keep_order(cards)
    cards = pick_up(cards) if places.as_they_lie else lift(cards)
    if cards:
        deal.piles[pile_of(seat)] |= cards
        deal.last_taker = seat

"""Who sees which cards."""

from fishbook.compiler.kernel.places import all_hands, all_piles, pile_of, places, stock_cards
from fishbook.compiler.kernel.staging import inline
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Cards


def unseen_by(seat: int) -> Cards:
    """The cards that this seat cannot see."""
    own = deal.hands[seat] | places.own(seat)
    unseen = (all_hands() | places.secret) & ~own | stock_cards()
    if deal.hidden:
        unseen |= deal.hidden & ~(own | deal.piles[pile_of(seat)])
    return unseen & ~(deal.shown | deal.seen[seat])


@inline
def dealt_out() -> Cards:
    """What `show` and `hide` reach, unless they speak of the stock."""
    return deal.table | all_hands() | all_piles() | places.zoned


def show(cards: Cards) -> None:
    deal.shown |= cards
    deal.hidden &= ~cards


def forget_sight(cards: Cards) -> None:
    deal.shown &= ~cards
    for seat in range(len(deal.seen)):
        deal.seen[seat] &= ~cards


def hide(cards: Cards) -> None:
    deal.hidden |= cards
    forget_sight(cards)

"""Where the cards are, how they get from place to place, and who sees them."""

from typing import Protocol

from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import deal, game, side_of
from fishbook.compiler.plan.primitives import Cards, Sets, bit, cards_of, count


class SharedPlace(Protocol):
    cards: Cards


class OwnedPlace(Protocol):
    parts: Sets


class Places(Protocol):
    shared: tuple[SharedPlace, ...]
    owned: tuple[OwnedPlace, ...]
    """Between them, every place but the stock."""
    piles_are_stacks: bool


places: Places = given()


def all_hands() -> Cards:
    cards: Cards = 0
    for hand in deal.hands:
        cards |= hand
    return cards


def all_piles() -> Cards:
    cards: Cards = 0
    for pile in deal.piles:
        cards |= pile
    return cards


def stock_cards() -> Cards:
    cards: Cards = 0
    for card in deal.stock:
        cards |= bit(card)
    return cards


@inline
def pile_of(seat: int) -> int:
    """Whose pile takes this seat's cards. Partners share a stack, which can have only one top."""
    return side_of(seat) if places.piles_are_stacks else seat


def side_pile(seat: int) -> Cards:
    if not game.teams or deal.sides == deal.players:
        return deal.piles[seat]
    cards: Cards = 0
    for member in range(side_of(seat), deal.players, deal.sides):
        cards |= deal.piles[member]
    return cards


@inline
def within_reach() -> Cards:
    """All that a move could take."""
    return deal.table | all_piles() if game.robs else deal.table


def first_cards(wanted: int, cards: Cards) -> Cards:
    rest = cards
    for _ in range(min(wanted, count(cards))):
        rest &= rest - 1
    return cards ^ rest


def top_card(cards: Cards) -> Cards:
    top = -1
    for card in cards_of(cards):
        if top < 0 or deal.laid[card] > deal.laid[top]:
            top = card
    return bit(top) if top >= 0 else 0


def lay(cards: Cards) -> None:
    """Notes the order in which cards go onto a stack."""
    for card in cards_of(cards):
        deal.clock += 1
        deal.laid[card] = deal.clock


def build_under(cards: Cards) -> int:
    """The first build that has any of these cards, or -1."""
    for build in range(len(deal.builds)):
        if deal.builds[build] & cards:
            return build
    return -1


def break_builds(cards: Cards) -> None:
    """Forgets every build that has any of these cards."""
    while cards & deal.built:
        build = build_under(cards)
        deal.built ^= deal.builds[build]
        lay(deal.builds[build] & ~cards)
        deal.builds.pop(build)
        deal.build_values.pop(build)
        deal.build_bound.pop(build)
        deal.build_single.pop(build)


def lift(cards: Cards) -> Cards:
    """Picks these cards up from wherever they are, and gives those that were in play."""
    break_builds(cards)
    found: Cards = 0
    for shared in places.shared:
        found |= cards & shared.cards
        shared.cards &= ~cards
    if found != cards:
        for owned in places.owned:
            for owner in range(len(owned.parts)):
                found |= cards & owned.parts[owner]
                owned.parts[owner] &= ~cards
    index = len(deal.stock)
    while index and found != cards:
        index -= 1
        if cards & bit(deal.stock[index]):
            found |= bit(deal.stock[index])
            deal.stock.pop(index)
    lay(found)
    return found


def to_stock(cards: Cards) -> None:
    for card in cards_of(lift(cards)):
        deal.stock.insert(0, card)
    deal.hidden &= ~cards
    deal.shown &= ~cards


def capture_cards(seat: int, cards: Cards) -> None:
    cards = lift(cards)
    if cards:
        deal.piles[pile_of(seat)] |= cards
        deal.last_taker = seat


def draw(wanted: int) -> Cards:
    """Takes cards off the stock, as far as it goes."""
    cards: Cards = 0
    for _ in range(min(wanted, len(deal.stock))):
        card = deal.stock.pop()
        cards |= bit(card)
        lay(bit(card))
    return cards


def unseen_by(seat: int) -> Cards:
    """The cards that this seat cannot see."""
    unseen = all_hands() & ~deal.hands[seat] & ~deal.shown
    if deal.hidden:
        unseen |= deal.hidden & ~(deal.hands[seat] | deal.piles[pile_of(seat)])
    return unseen | stock_cards()


def show(cards: Cards) -> None:
    cards &= deal.table | all_hands() | all_piles()
    deal.shown |= cards
    deal.hidden &= ~cards


def hide(cards: Cards) -> None:
    cards &= deal.table | all_hands() | all_piles()
    deal.hidden |= cards
    deal.shown &= ~cards

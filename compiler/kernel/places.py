"""Where the cards are, and how they get from place to place."""

from typing import Protocol

from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards, Sets, bit, cards_of, count, lowest


class SharedPlace(Protocol):
    cards: Cards


class OwnedPlace(Protocol):
    parts: Sets


class Heap(Protocol):
    """A place, whoever owns it."""

    parts: Sets
    stacked: bool


class Places(Protocol):
    shared: tuple[SharedPlace, ...]
    owned: tuple[OwnedPlace, ...]
    """Between them, every place but the stock."""
    heaps: tuple[Heap, ...]
    """The same less the builds, in the order in which cards are said to lie."""
    zones: tuple[Heap, ...]
    """The rulebook's own, which hold the cards that are `zoned`."""
    zoned: Cards
    secret: Cards
    stacked: Cards
    table_is_stack: bool
    piles_are_stacks: bool
    shared_piles: bool
    as_they_lie: bool
    robs_piles: bool
    robs_zones: bool
    """Whether a move can take cards from there."""

    def own(self, seat: int) -> Cards:
        """Those in the zones of this seat and its side."""


places: Places = given()


def all_in(*, parts: Sets) -> Cards:
    cards: Cards = 0
    for part in parts:
        cards |= part
    return cards


@inline
def all_hands() -> Cards:
    return all_in(parts=deal.hands)


@inline
def all_piles() -> Cards:
    return all_in(parts=deal.piles)


def stock_cards() -> Cards:
    cards: Cards = 0
    for card in deal.stock:
        cards |= bit(card)
    return cards


@inline
def pile_of(seat: int) -> int:
    """Whose pile takes this seat's cards. Partners share a stack, which can have only one top."""
    return side_of(seat) if places.shared_piles else seat


def side_pile(seat: int) -> Cards:
    if not game.teams or deal.sides == deal.players:
        return deal.piles[seat]
    cards: Cards = 0
    for member in range(side_of(seat), deal.players, 1 if game.uneven else deal.sides):
        if not game.uneven or side_of(member) == side_of(seat):
            cards |= deal.piles[member]
    return cards


@inline
def within_reach() -> Cards:
    """All that a move could take."""
    piles = all_piles() if places.robs_piles else 0
    return deal.table | piles | (places.zoned if places.robs_zones else 0)


def all_copies(cards: Cards) -> Cards:
    if not game.copies:
        return cards
    found: Cards = 0
    for card in cards_of(cards):
        found |= game.copies_of[card]
    return found


def earliest(named: Cards, there: Cards) -> Cards:
    """The first copies of the cards named among those that are there."""
    if not game.copies:
        return named & there
    chosen: Cards = 0
    for face in cards_of(named):
        spare = there & game.copies_of[face] & ~chosen
        if spare:
            chosen |= bit(lowest(spare))
    return chosen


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


@inline
def forget_build(build: int) -> None:
    deal.builds.pop(build)
    deal.build_values.pop(build)
    deal.build_bound.pop(build)
    deal.build_single.pop(build)


def break_builds(cards: Cards) -> None:
    """Forgets every build that has any of these cards."""
    while cards & deal.built:
        build = build_under(cards)
        deal.built ^= deal.builds[build]
        lay(deal.builds[build] & ~cards)
        forget_build(build)


def pick_up(cards: Cards) -> Cards:
    """Takes these cards from wherever they are, and gives those that were in play."""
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
    return found


def lift(cards: Cards) -> Cards:
    """Picks cards up, to go on top of whatever they are put on."""
    found = pick_up(cards)
    lay(found)
    return found


def draw(wanted: int) -> Cards:
    """Takes cards off the stock, as far as it goes."""
    cards: Cards = 0
    for _ in range(min(wanted, len(deal.stock))):
        card = deal.stock.pop()
        cards |= bit(card)
        lay(bit(card))
    return cards

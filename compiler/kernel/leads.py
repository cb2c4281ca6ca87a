"""A move's lead, which says what is played: one card, several, or a call."""

from typing import Protocol

from fishbook.compiler.kernel.places import earliest
from fishbook.compiler.kernel.searches import choices, search, worth
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import SEVERAL, game
from fishbook.compiler.kernel.tallies import as_they_stand, values_of
from fishbook.compiler.plan.primitives import Cards, Ints, Sets, bit, cards_of, distinct, fail


class Handful(Protocol):
    """A way to play several cards: so many of those `allowed`, all of one kind."""

    counts: tuple[int, ...]
    allowed: Cards
    kinds: Sets


class Leading(Protocol):
    handfuls: tuple[Handful, ...]
    copies_differ: bool


leading: Leading = given()


@inline
def is_call(lead: int) -> bool:
    return lead >= game.pack_size and lead < SEVERAL


@inline
def is_several(lead: int) -> bool:
    return game.several and lead >= SEVERAL


def cards_led(lead: int) -> Cards:
    if is_call(lead):
        return 0
    cards = bit(lead & 255)
    while is_several(lead):
        lead >>= 8
        cards |= bit(lead & 255)
    return cards


@inline
def played_by(lead: int) -> Cards:
    return cards_led(lead) if game.wide else bit(lead)


def lead_of(cards: Cards) -> int:
    lead = 0
    shift = 0
    for card in cards_of(cards):
        lead |= card << shift
        shift += 8
    return lead


def handfuls_of(cards: Cards) -> Ints:
    """The leads of several of these cards that some rule might allow."""
    found: Sets = []
    for way in leading.handfuls:
        for kind in way.kinds:
            for wanted in way.counts:
                pool = cards & way.allowed & as_they_stand(kind)
                found.extend(choices(pool, wanted, wanted, 0, 0, bound=None))
    if len(found) > game.most_moves:
        fail(game.too_many)
    leads: Ints = []
    for handful in distinct(found):
        if not game.copies or leading.copies_differ or earliest(handful, cards) == handful:
            leads.append(lead_of(handful))
    return leads


def totals_played(cards: Cards) -> Ints:
    """What these cards can count between them, when played."""
    found = [0] if cards else []
    for card in cards_of(cards):
        totals: Ints = []
        for before in found:
            for value in values_of(card, table=search.playing_value):
                totals.append(before + value)
        found = distinct(totals)
    return found


def of_their_value(cards: Cards) -> Cards:
    found: Cards = 0
    for value in totals_played(cards):
        found |= worth(value)
    return found

"""Packs with copies. A move's text, and so a listed move, names the first copies of its cards."""

from typing import Protocol

from fishbook.compiler.kernel.leads import cards_led, is_call, lead_of
from fishbook.compiler.kernel.places import earliest, places, side_pile, top_card
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    Cards,
    Ints,
    Moves,
    Sets,
    bit,
    card_of,
    count,
    distinct,
    lowest,
    move,
    taken_of,
    value_of,
)


class Copying(Protocol):
    later: Cards
    """All but the first copy of each card."""
    first: Ints
    last: Ints
    """For each card, its first copy and its last."""
    calls: bool
    differ: bool
    """Whether a rule can tell two copies apart when both lie in one place."""


copying: Copying = given()


def spell(cards: Cards) -> Cards:
    """The first copies of these cards."""
    while cards & copying.later & ~(cards << 1):
        late = cards & copying.later & ~(cards << 1)
        cards = cards ^ late | late >> 1
    return cards


def spell_lead(lead: int) -> int:
    if copying.calls and is_call(lead):
        return lead
    return lead_of(spell(cards_led(lead))) if game.several else copying.first[lead]


def spelt(offered: Moves) -> Moves:
    """These moves as their texts name them."""
    moves: Moves = []
    for offer in offered:
        moves.append(move(spell_lead(card_of(offer)), spell(taken_of(offer)), value_of(offer)))
    return distinct(moves)


@inline
def held_copy(lead: int, held: Cards) -> int:
    if game.several:
        return lead_of(earliest(cards_led(lead), held))
    return lowest(held & game.copies_of[lead])


def comes_first(cards: Cards, rivals: Cards) -> bool:
    """Of two sets with one text, whether this is the one that the text means."""
    parts: Sets = []
    parts.extend(deal.builds)
    parts.append(deal.table & ~deal.built)
    for side in range(deal.sides):
        parts.append(side_pile(side))
    for zone in places.zones:
        parts.extend(zone.parts)
    for part in parts:
        if count(cards & part) != count(rivals & part):
            return count(cards & part) > count(rivals & part)
        odd = (cards ^ rivals) & part
        if odd:
            return bool((top_card(odd) if odd & places.stacked else bit(lowest(odd))) & cards)
    return False


def best_fit(moves: Moves, named: Cards, value: int) -> Cards:
    """What is taken by the one of these moves that a text means, if any."""
    chosen: Cards = 0
    for offer in moves:
        taken = taken_of(offer)
        fits = value_of(offer) == value and (spell(taken) if game.copies else taken) == named
        if fits and not (game.copies and chosen and not comes_first(taken, chosen)):
            chosen = taken
    return chosen

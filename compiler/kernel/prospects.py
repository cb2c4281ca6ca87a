"""Which values a card might take or build, found for all values at once and without a search.

A set of values is a number with those bits. Each set here may hold too much, but never too little.
"""

from typing import Protocol

from fishbook.compiler.kernel.captures import capturing
from fishbook.compiler.kernel.searches import narrowing, search, table_of, table_values, worth
from fishbook.compiler.kernel.staging import cached, given, inline
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Bits, Cards, Ints, cards_of, either, lowest


class Prospecting(Protocol):
    usable: bool
    """Whether the game has builds, and values that are few and fixed."""
    sieves: bool
    """Whether it has such values, and tables of so many shapes that `addends` is worth its cost."""
    top: int
    every: int
    """The values from 0 to `top`, which no card's value passes."""
    values: Ints
    playing_values: Ints
    two_values: bool
    """Whether some cards have two and none has more."""
    lesser: Ints
    totals: Ints
    """These are by card, as are the next two."""
    reach: Ints
    """The numbers up to its largest total."""
    sought: Ints
    """The totals with which it may take a build."""
    counted: Cards
    """Those that have a value."""
    sevens: Bits
    eights: Bits
    """Patterns for each four cards with like values of both kinds; `mixed` has all other cards."""
    mixed: Cards


prospecting: Prospecting = given()


def one_of_each(cards: Cards) -> Cards:
    """Cards with the same values as these, whatever their suits."""
    ones = ((cards & prospecting.sevens) + prospecting.sevens | cards) & prospecting.eights
    return either(ones | cards & prospecting.mixed, cards)


@cached
def value_bits(cards: Bits, *, playing: bool) -> int:
    """A bit for each value that any of these cards has."""
    bits = 0
    while cards:
        bits |= (prospecting.playing_values if playing else prospecting.values)[lowest(cards)]
        cards &= cards - 1
    return bits


def value_bit(value: int) -> int:
    return 1 << value if value > 0 and value <= prospecting.top else 0


def total_bits(cards: Cards) -> int:
    """A bit for each total that some of these cards make, or none do."""
    bits = 1
    while cards and bits != prospecting.every:
        if prospecting.two_values:
            card = lowest(cards)
            bits |= bits << prospecting.lesser[card] | bits << search.value.best[card]
            bits &= prospecting.every
        elif search.several_values:
            before = bits
            for value in table_values(lowest(cards)):
                bits |= before << value & prospecting.every
        else:
            bits |= bits << search.value.best[lowest(cards)] & prospecting.every
        cards &= cards - 1
    return bits


@cached
def shape_total_bits(shape: Cards) -> int:
    return total_bits(table_of(shape))


@cached
def addends(kind: int, totals: int) -> Cards:
    """The cards that a card of this kind might take from a table that makes these totals."""
    cards = narrowing.outright[kind]
    for total in narrowing.totals[kind]:
        if totals >> total & 1:
            for rest in cards_of(totals & (1 << total) - 1):
                cards |= worth(total - rest)
    return cards


@inline
def sieve(card: int, totals: int) -> Cards:
    """Cards that include all that this one could take, if no build comes into it."""
    if not narrowing.sums:
        return narrowing.outright[card]
    if prospecting.sieves:
        return (
            either(
                addends(narrowing.kind[card], totals & prospecting.reach[card]),
                narrowing.usable[card],
            )
            if totals & prospecting.totals[card]
            else narrowing.outright[narrowing.kind[card]]
        )
    return narrowing.reach[card]


def build_bits() -> int:
    """A bit for the value of each build; or every bit, if one is worth more than any card."""
    bits = 0
    for value in deal.build_values:
        bits |= 1 << value if value <= prospecting.top else -1
    return bits


def summed_build_bits(totals: int) -> int:
    """A bit for each total made by builds, with any loose cards that make one of these."""
    bits = 0
    for value in deal.build_values:
        bits |= ((bits | totals) & prospecting.every) << value if value <= prospecting.top else -1
    return bits


@inline
def takeable_bits(builds: int, totals: int) -> int:
    """The totals with which a build might be taken."""
    return summed_build_bits(totals) if capturing.builds_in_sums and builds else builds

"""Finding sets of cards: groups with a total, several groups, so many cards."""

from typing import Protocol

from fishbook.compiler.kernel.staging import cached, given, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.kernel.tallies import ValueTable, cards_with, values_of
from fishbook.compiler.plan.primitives import (
    Bits,
    Cards,
    Ints,
    Rows,
    Sets,
    bit,
    count,
    distinct,
    either,
    fail,
    guess,
    lowest,
)


class Searching(Protocol):
    value: ValueTable
    playing_value: ValueTable
    several_values: bool
    """Whether any card has more than one."""
    large: bool
    """Whether a total can be so large that dead ends must count towards the limit."""
    top: int
    at_most: Sets
    """For each total up to `top`, the cards that have a value no greater."""
    exactly: Sets
    halves_first: bool
    """Whether trying the small cards first finds the same groups, in an order that will do."""
    ones: Bits
    """The first of each four cards with like values; the next two are patterns within those."""
    pairs: Bits
    halves: Bits
    mixed: Cards
    """The cards in no such four."""


class Bound(Protocol):
    """A limit on what is worth finding."""

    def passed(self, seat: int, card: int, taken: Cards) -> bool:
        """Whether a move that takes these cards is surely refused, as is any that holds them."""


class Narrowing(Protocol):
    """What each card could use. Cards with the same needs are of one `kind`."""

    sums: bool
    kind: Ints
    outright: Sets
    """By kind, as the next two are; or by card, without `sums`."""
    totals: Rows
    decisive: Sets
    """Table cards which, if any is there, are all that can be taken."""
    decisive_for: Sets
    reach: Sets
    usable: Sets
    """By card, all that it could take from any table."""
    with_builds: Sets
    """By card, those that could make a sum with builds."""


search: Searching = given()
narrowing: Narrowing = given()


@inline
def no_higher(total: int) -> Cards:
    return search.at_most[min(total, search.top) if search.large else total] | game.wild_cards


@inline
def table_values(card: int) -> Ints:
    return values_of(card, table=search.value)


@inline
def worth(number: int) -> Cards:
    return cards_with(number, table=search.value)


@inline
def is_crowded(pool: Cards) -> bool:
    """Whether a search of these cards gains more from a bound than from a cache."""
    return count(pool) > 10


@inline
def gather_by_halves(found: Sets, pool: Cards, total: int, chosen: Cards) -> None:
    """A group is one card, or has one that is worth at most half of it."""
    small = pool & search.at_most[total >> 1]
    while small:
        card = lowest(small)
        small &= small - 1
        pool ^= bit(card)
        if search.several_values:
            for value in table_values(card):
                if value == total:
                    found.append(chosen | bit(card))
                elif value < total and pool & search.at_most[total - value]:
                    gather(found, pool, total - value, chosen | bit(card))
        else:
            rest = total - search.value.best[card]
            if pool & search.at_most[rest]:
                gather(found, pool, rest, chosen | bit(card))
    last = pool & search.exactly[total]
    while last:
        found.append(chosen | bit(lowest(last)))
        last &= last - 1


def gather(found: Sets, pool: Cards, total: int, chosen: Cards) -> None:
    """Adds each way to bring what is chosen up by this total."""
    if search.large:
        found.append(0)
    if len(found) > game.most_moves:
        fail(game.too_many)
    if search.halves_first:
        gather_by_halves(found, pool, total, chosen)
        return
    pool &= no_higher(total)
    while pool:
        card = lowest(pool)
        pool &= pool - 1
        if search.several_values:
            for value in table_values(card):
                if value == total:
                    found.append(chosen | bit(card))
                elif value < total and pool & no_higher(total - value):
                    gather(found, pool, total - value, chosen | bit(card))
        elif search.value.best[card] == total:
            found.append(chosen | bit(card))
        elif pool & no_higher(total - search.value.best[card]):
            gather(found, pool, total - search.value.best[card], chosen | bit(card))


@cached
def groups(pool: Cards, total: int) -> Sets:
    """The sets of these cards that have this total."""
    found: Sets = []
    if total > 0:
        gather(found, pool, total, 0)
    if search.large or search.several_values:
        found = distinct(found)
    if search.large and found:
        found.pop(0)
    return found


def smallest(parts: Sets, wanted: int) -> Sets:
    """So many of these sets, those with the fewest cards."""
    found: Sets = []
    size = 0
    while len(found) < wanted:
        size += 1
        for part in parts:
            if count(part) == size and len(found) < wanted:
                found.append(part)
    return found


def sifted(found: Sets) -> Sets:
    found = distinct(found)
    if len(found) > game.most_moves:
        fail(game.too_many)
    return found


def joined(firsts: Sets, parts: Sets, seat: int, card: int, *, bound: Bound | None) -> Sets:
    """Each of the first sets with any parts that share no card. A set may be found twice.

    Neighbours that all have one card `shared` need only be tried with the sets found `before`
    them. In order, those with high cards come last, and such cards are in the fewest groups.
    """
    if len(parts) > 150:  # the smallest show soonest that there are too many
        sifted(joined(firsts, smallest(parts, len(parts) // 3), seat, card, bound=bound))
    found: Sets = []
    found.extend(firsts)
    shared: Cards = 0
    before: Sets = []
    for part in distinct(parts) if len(parts) > 6 else parts:
        if not shared & part:
            if len(found) > 32:
                found = sifted(found)
            shared = part
            before = []
            before.extend(found)
        shared &= part
        for other in before:
            if not other & part and not (bound and bound.passed(seat, card, other | part)):
                found.append(other | part)
        if len(found) > 2 * game.most_moves:
            found = sifted(found)
    return found


def unions(parts: Sets, seat: int, card: int, *, bound: Bound | None) -> Sets:
    """Every way to join one or more of these sets that share no card."""
    if len(parts) < 2:
        return parts
    found = sifted(joined([0], parts, seat, card, bound=bound))
    found.pop(0)
    return found


@cached
def several_groups(pool: Cards, total: int) -> Sets:
    return unions(groups(pool, total), 0, 0, bound=None)


def fullest_unions(parts: Sets, seat: int, card: int, *, bound: Bound | None) -> Sets:
    """The ways to join these sets that leave none of them behind."""
    found: Sets = []
    for cards in unions(parts, seat, card, bound=bound):
        full = True
        for part in parts:
            if not part & cards:
                full = False
                break
        if full:
            found.append(cards)
    return found


@cached
def fullest_groups(pool: Cards, total: int) -> Sets:
    return fullest_unions(groups(pool, total), 0, 0, bound=None)


def one_full_union(parts: Sets) -> Sets:
    """One way to join these sets that leaves none of them behind."""
    cards: Cards = 0
    for part in parts:
        if not part & cards:
            cards |= part
    return [cards] if cards else []


def adds_up(cards: Cards, total: int) -> bool:
    """Whether these cards are one group with this total."""
    if not cards or total <= 0:
        return not cards and total == 0
    for value in table_values(lowest(cards)):
        if adds_up(cards & cards - 1, total - value):
            return True
    return False


def splits(cards: Cards, total: int) -> bool:
    """Whether these cards fall into groups with this total, as no cards do."""
    if not cards:
        return True
    rest = cards & cards - 1
    for value in table_values(lowest(cards)):
        if value == total and splits(rest, total):
            return True
        for group in groups(rest, total - value):
            if splits(rest ^ group, total):
                return True
    return False


def pick(
    found: Sets,
    pool: Cards,
    wanted: int,
    chosen: Cards,
    seat: int,
    card: int,
    *,
    bound: Bound | None,
) -> None:
    """Adds each way to bring so many more cards to what is chosen."""
    if bound and chosen and bound.passed(seat, card, chosen):
        return
    if wanted == 0:
        found.append(chosen)
        if len(found) > game.most_moves:
            fail(game.too_many)
        return
    while count(pool) >= wanted:
        first = bit(lowest(pool))
        pool &= pool - 1
        pick(found, pool, wanted - 1, chosen | first, seat, card, bound=bound)


@cached
def choices(
    pool: Cards, fewest: int, most: int, seat: int, card: int, *, bound: Bound | None
) -> Sets:
    """The sets of these cards that have from `fewest` to `most` of them."""
    found: Sets = []
    for wanted in range(fewest, min(most, count(pool)) + 1):
        pick(found, pool, wanted, 0, seat, card, bound=bound)
    return found


@inline
def shape_of(loose: Cards) -> Cards:
    """Counts the cards in each four of like value, so that suits do not matter to a cache."""
    pairs = (loose & ~search.mixed) - (loose >> 1 & search.pairs)
    return (pairs & search.halves) + (pairs >> 2 & search.halves) | loose & search.mixed


def table_of(shape: Cards) -> Cards:
    """One table of this shape."""
    ones = search.ones
    fours = shape >> 2 & ones
    threes = shape & shape >> 1 & ones | fours
    twos = shape >> 1 & ones | fours
    return shape & ones | twos | twos << 1 | threes << 2 | fours << 3 | shape & search.mixed


@cached
def summands(shape: Cards, total: int) -> Cards:
    """The cards that could be in a group with this total, on any table of this shape.

    A shape counts the cards in each four of like value, so that suits do not matter to a cache.
    """
    ones = search.ones
    used: Cards = 0
    for group in groups(table_of(shape), total):
        used |= group
    return ((used | used >> 1 | used >> 2 | used >> 3) & ones) * 15 | used & search.mixed


@cached
def useful(kind: int, shape: Cards) -> Cards:
    """The cards that a card of this kind could take from a table of this shape."""
    if shape & narrowing.decisive[kind]:
        return narrowing.decisive[kind]
    cards = narrowing.outright[kind]
    for total in narrowing.totals[kind]:
        cards |= summands(shape, total)
    return cards


@inline
def narrowed(table: Cards, shape: Cards, card: int, *, built: bool) -> Cards:
    """The table less what the card has no use for, so that caches are hit more often.

    The shape need only count the cards within its `reach`.
    """
    if not narrowing.sums:
        return table & (narrowing.outright[card] | (deal.built if built else 0))
    return guess(
        table & narrowing.decisive_for[card],
        table
        & (
            either(useful(narrowing.kind[card], shape), narrowing.usable[card])
            | (deal.built | narrowing.with_builds[card] if built else 0)
        ),
    )

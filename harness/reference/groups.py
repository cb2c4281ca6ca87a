"""Sets of cards that reach a total."""

from collections.abc import Collection, Iterable
from itertools import combinations

from fishbook.harness.reference.pack import NO_CARDS, Card, CardSet, Pack
from fishbook.harness.reference.state import RulesError

Item = tuple[CardSet, tuple[int, ...]]
"""What counts as one card in a sum, with the values it may have."""

PATIENCE = 5_000
"""The reference is slow, and gives up on a position with more ways to combine the cards."""


class Crowded(RulesError):
    """There are too many ways to combine the cards."""


def within_limit(ways: Collection[object]) -> None:
    if len(ways) > PATIENCE:
        raise Crowded(f"the reference interpreter does not try more than {PATIENCE:,} moves")


def groups(items: Iterable[Item], total: int) -> set[CardSet]:
    """Each set of one or more items that has the total. Values are never below 1."""
    found: set[CardSet] = set()
    short = {(NO_CARDS, 0)}
    for cards, values in items:
        for chosen, so_far in list(short):
            for value in values:
                if so_far + value == total:
                    found.add(chosen | cards)
                elif so_far + value < total:
                    short.add((chosen | cards, so_far + value))
        within_limit(short)
    return found


def unions(starts: Iterable[CardSet], further: Iterable[CardSet]) -> set[CardSet]:
    """Each start, with none or more of the further groups, no card being used twice."""
    found = set(starts)
    for group in further:
        found.update([chosen | group for chosen in found if chosen.isdisjoint(group)])
        within_limit(found)
    return found


def items_of(pack: Pack, cards: Iterable[Card]) -> list[Item]:
    return [(frozenset([card]), pack.values(card)) for card in cards]


def choices(cards: Iterable[Card], sizes: Iterable[int]) -> list[CardSet]:
    """Each set of so many of the cards, earlier cards first."""
    found, order = [], sorted(cards)
    for size in sizes:
        for chosen in combinations(order, size):
            found.append(frozenset(chosen))
            within_limit(found)
    return found


def divides(pack: Pack, cards: CardSet, total: int) -> bool:
    """Whether the cards split into groups that each have the total."""
    each = groups(items_of(pack, cards), total)
    rests = {cards}
    while rests and NO_CARDS not in rests:
        rests = {rest - g for rest in rests for g in each if min(rest) in g and g <= rest}
        within_limit(rests)
    return bool(rests)

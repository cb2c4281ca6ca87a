"""Reading a table of what cards count."""

from typing import Protocol

from fishbook.compiler.kernel.staging import cached
from fishbook.compiler.plan.primitives import Cards, Ints, Sets, bit, lowest


class ValueTable(Protocol):
    dense: bool
    """Whether its values are small enough to index `by_value`; else `each` runs beside that."""
    by_value: Sets
    each: Ints
    size: int
    best: Ints
    """Each card's highest value, or 0."""


class Ranking(Protocol):
    """Cards by their highest values, in the order in which to look for them."""

    cards: Sets
    numbers: Ints
    size: int


def cards_with(number: int, *, table: ValueTable) -> Cards:
    if table.dense:
        return table.by_value[number] if number >= 0 and number < table.size else 0
    for index in range(table.size):
        if table.each[index] == number:
            return table.by_value[index]
    return 0


def run_of(number: int, cards: Cards, *, table: ValueTable) -> Cards:
    run: Cards = 0
    while cards & ~run & cards_with(number, table=table):
        run |= bit(lowest(cards & ~run & cards_with(number, table=table)))
        number += 1
    return run


def total(cards: Cards, *, table: ValueTable) -> int:
    amount = 0
    while cards:
        amount += table.best[lowest(cards)]
        cards &= cards - 1
    return amount


@cached
def find(cards: Cards, *, ranking: Ranking) -> int:
    for index in range(ranking.size):
        if cards & ranking.cards[index]:
            return ranking.numbers[index]
    return 0

"""Reading a table of what cards count, and what wild cards stand for."""

from typing import Protocol

from fishbook.compiler.kernel.staging import cached, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    Cards,
    Ints,
    Rows,
    Sets,
    bit,
    cards_of,
    count,
    fail,
    lowest,
)


class ValueTable(Protocol):
    dense: bool
    """Whether its values are small enough to index `by_value`; else `each` runs beside that."""
    by_value: Sets
    each: Ints
    size: int
    rows: Rows
    best: Ints
    """Each card's highest value, or 0."""
    least: int
    span: int
    """How many numbers there are from its least value to its greatest."""
    counted: bool
    """Whether a wild card that is given a number counts it here."""


class Ranking(Protocol):
    """Cards by their highest values, in the order in which to look for them."""

    cards: Sets
    numbers: Ints
    size: int


@inline
def model_of(card: int) -> int:
    return -1 - deal.stands[card] if game.wild and deal.stands[card] < 0 else card


@inline
def values_of(card: int, *, table: ValueTable) -> Ints:
    is_given = table.counted and deal.stands[card] > 0
    return [deal.stands[card]] if is_given else table.rows[model_of(card)]


@inline
def best_of(card: int, *, table: ValueTable) -> int:
    is_given = table.counted and deal.stands[card] > 0
    return deal.stands[card] if is_given else table.best[model_of(card)]


def let(cards: Cards, stands: int) -> None:
    for card in cards_of(cards & game.wild_cards):
        deal.stands[card] = stands


def let_stand_for(cards: Cards, models: Cards) -> None:
    let(cards, -1 - lowest(models & ~game.wild_cards) if models & ~game.wild_cards else 0)


def as_they_stand(cards: Cards) -> Cards:
    """These cards and those that stand for one, less any that stands for another."""
    if not game.wild:
        return cards
    found = cards & ~game.wild_cards
    for card in cards_of(game.wild_cards):
        if cards & bit(model_of(card)):
            found |= bit(card)
    return found


def alike(cards: Cards, *, kinds: Sets) -> Cards:
    """All the cards of each kind that has any of these."""
    found: Cards = 0
    for kind in kinds:
        if as_they_stand(kind) & cards:
            found |= as_they_stand(kind)
    return found


@cached
def cards_worth(number: int, *, table: ValueTable) -> Cards:
    if table.dense:
        return table.by_value[number] if number >= 0 and number < table.size else 0
    for index in range(table.size):
        if table.each[index] == number:
            return table.by_value[index]
    return 0


def wilds_worth(number: int, *, table: ValueTable) -> Cards:
    found: Cards = 0
    for card in cards_of(game.wild_cards):
        if number in values_of(card, table=table):
            found |= bit(card)
    return found


@inline
def cards_with(number: int, *, table: ValueTable) -> Cards:
    if game.wild:
        tame = cards_worth(number, table=table) & ~game.wild_cards
        return tame | wilds_worth(number, table=table)
    return cards_worth(number, table=table)


def sharing(cards: Cards, *, own: ValueTable, table: ValueTable) -> Cards:
    """The cards worth, in the table, any value that these have in their `own`."""
    found: Cards = 0
    for card in cards_of(cards):
        for value in values_of(card, table=own):
            found |= cards_with(value, table=table)
    return found


def next_in_run(number: int, cards: Cards, run: Cards, *, table: ValueTable, wraps: bool) -> Cards:
    if wraps:
        if count(run) >= table.span:
            return 0
        if number >= table.least:
            number = table.least + (number - table.least) % table.span
    return cards & ~run & cards_with(number, table=table)


def run_of(number: int, cards: Cards, *, table: ValueTable, wraps: bool) -> Cards:
    run: Cards = 0
    while True:
        found = next_in_run(number, cards, run, table=table, wraps=wraps)
        if not found:
            return run
        run |= bit(lowest(found))
        number += 1


def lengthen(
    runs: Sets, number: int, cards: Cards, run: Cards, *, table: ValueTable, wraps: bool
) -> None:
    found = next_in_run(number, cards, run, table=table, wraps=wraps)
    if not found:
        runs.append(run)
        if len(runs) > game.most_moves:
            fail(game.too_many)
    for card in cards_of(found):
        lengthen(runs, number + 1, cards, run | bit(card), table=table, wraps=wraps)


def runs_of(number: int, cards: Cards, *, table: ValueTable, wraps: bool) -> Sets:
    """Every run that goes as far as it can, with any one card of each value."""
    runs: Sets = []
    lengthen(runs, number, cards, 0, table=table, wraps=wraps)
    return runs


def total(cards: Cards, *, table: ValueTable) -> int:
    amount = 0
    while cards:
        amount += best_of(lowest(cards), table=table)
        cards &= cards - 1
    return amount


def extreme(cards: Cards, *, table: ValueTable, highest: bool) -> int:
    """As `find`, where values can change."""
    best = 0
    seen = False
    for card in cards_of(cards):
        if values_of(card, table=table):
            number = best_of(card, table=table)
            best = number if not seen else max(best, number) if highest else min(best, number)
            seen = True
    return best


def power(base: int, exponent: int, most: int) -> int:
    """It is never further from 0 than `most`, and so only a few dozen factors matter."""
    base = max(-most, min(base, most))
    amount = 1
    for _ in range(exponent if exponent < 64 else 62 + exponent % 2):
        amount = max(-most, min(amount * base, most))
    return amount


@cached
def find(cards: Cards, *, ranking: Ranking) -> int:
    for index in range(ranking.size):
        if cards & ranking.cards[index]:
            return ranking.numbers[index]
    return 0

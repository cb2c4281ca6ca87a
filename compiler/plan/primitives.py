"""What every target supplies. The kernel calls these, and their bodies say what they mean.

A card is its index in the pack, and a set of cards is a mask with those bits. Besides these there
are Python's `range`, `len`, `min`, `max`, `bool` and `in`, and a list's `append`, `extend`, `pop`
and `insert` at 0.
"""

from __future__ import annotations

from itertools import product
from typing import NoReturn, TypeAlias, TypeVar

Cards: TypeAlias = int
Bits: TypeAlias = int
"""A mask as wide as cards, that is no set of cards."""
Move: TypeAlias = tuple[int, Cards, int]
Reason: TypeAlias = str
"""The text of a refusal. The empty reason, which allows, is false."""
Ints: TypeAlias = list[int]
Sets: TypeAlias = list[Cards]
Moves: TypeAlias = list[Move]
Rows: TypeAlias = list[Ints]

Item = TypeVar("Item", int, Move)
ALLOWED: Reason = ""
NO_RULE: Reason = ""
SLOTS = 64
ON_THE_DEAL = ("keep_deal", "restore_deal", "clear_deal")
"""The primitives that only the bots use."""


def bit(card: int) -> Cards:
    return 1 << card


def count(cards: Cards) -> int:
    return cards.bit_count()


def lowest(cards: Cards) -> int:
    """The first card of a set that is not empty."""
    return cards_of(cards)[0]


def cards_of(cards: Cards) -> Ints:
    """Only to loop over."""
    return [card for card in range(cards.bit_length()) if cards & bit(card)]


def distinct(items: list[Item]) -> list[Item]:
    return sorted(set(items))


def move(card: int, taken: Cards, value: int) -> Move:
    return card, taken, value


def card_of(move: Move) -> int:
    return move[0]


def taken_of(move: Move) -> Cards:
    return move[1]


def value_of(move: Move) -> int:
    return move[2]


def quotient(number: int, divisor: int) -> int:
    return number // divisor if divisor else 0


def remainder(number: int, divisor: int) -> int:
    return number % divisor if divisor else 0


def either(close: Cards, rough: Cards) -> Cards:
    """Both will do. The first takes longer to find, but a cache has more often seen it."""
    return close


def guess(quick: Cards, cards: Cards) -> Cards:
    """The cards will do, but so will `quick` whenever that is not empty."""
    return quick or cards


def divides(cards: Cards, values: Rows, further: Ints, total: int) -> bool:
    """Whether cards with these values, and further numbers, fall into groups of this total.

    Only `objection` reaches it, so a target that checks no moves can do without.
    """

    def fits(numbers: Ints, lacking: int) -> bool:
        return (not numbers and lacking == total) or any(
            number <= lacking and fits(numbers[:at] + numbers[at + 1 :], lacking - number or total)
            for at, number in enumerate(numbers)
        )

    choices = product(*(values[card] for card in cards_of(cards)))
    return any(fits([*chosen, *further], total) for chosen in choices)


def mark(rule: Reason) -> None:
    """What changes next is the doing of the rule of this name. Only a deal's events heed it."""


def fail(reason: Reason) -> NoReturn:
    """The rules have broken down, and play stops with this error."""
    raise ValueError(reason)


def keep_deal(slot: int) -> None:
    """Copies the deal's fields to one of the `SLOTS`."""


def restore_deal(slot: int) -> None:
    """Copies them back."""


def clear_deal() -> None:
    """Makes every field as it begins, but for the numbers of players and sides."""

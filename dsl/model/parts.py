"""The checked phrases of a rule: sets of cards, numbers and conditions.

Names are resolved, and each phrase is known to make sense where it stands: `Place("taken")` only
occurs where there is a move, `Place("that rank")` only inside a range of ranks, and so on.

Each phrase is kept as it was written. The unions named `...Shorthand` list those that the compiler
spells out in terms of the others. The reference interpreter reads them directly.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, fields, is_dataclass
from typing import Literal, TypeAlias

Seat: TypeAlias = Literal[
    "player", "dealer", "leader", "next player", "previous player", "partner", "last taker",
    "that opponent",
]  # fmt: skip
Range: TypeAlias = Literal["player", "side", "opponent", "other side", "rank", "suit", "build"]

VALUE = "value"
"""The table of what cards count on the table."""
PLAYING_VALUE = "playing value"
"""The table of what cards count when played: `VALUE`, with the `when played` rules on top."""


@dataclass(frozen=True)
class Fixed:
    """Every copy of these faces. `label` is the word that named them: "Jack", "spades", "TD"."""

    faces: frozenset[str]
    label: str


@dataclass(frozen=True)
class Place:
    name: Literal[
        "table", "loose", "stock", "hands", "piles", "aside", "taken", "played", "previous",
        "left", "that rank", "that suit", "that build",
    ]  # fmt: skip


@dataclass(frozen=True)
class Held:
    """A seat's hand, or its side's pile."""

    place: Literal["hand", "pile"]
    seat: Seat


@dataclass(frozen=True)
class Alike:
    """The cards that share with the card played its "rank", its "suit", or a value in a table."""

    by: str


@dataclass(frozen=True)
class OfItsValue:
    """The cards that count on the table something that the card played counts when played."""


@dataclass(frozen=True)
class Worth:
    """The cards that have this number among their values in a table."""

    table: str
    number: Number


@dataclass(frozen=True)
class Combine:
    how: Literal["both", "either", "except"]
    left: Cards
    right: Cards


@dataclass(frozen=True)
class Top:
    """The one of these cards that was laid down last."""

    cards: Cards


@dataclass(frozen=True)
class First:
    """The first few of these cards, by rank and then suit."""

    count: Number
    cards: Cards


@dataclass(frozen=True)
class Run:
    """One card for each value from `start` upward, as far as there is no gap."""

    table: str
    start: Number
    cards: Cards


@dataclass(frozen=True)
class CardsTerm:
    """A use of a word defined with `means`."""

    name: str
    meaning: Cards


CardsShorthand: TypeAlias = OfItsValue
Cards: TypeAlias = (
    Fixed | Place | Held | Alike | Worth | Combine | Top | First | Run | CardsTerm | CardsShorthand
)


@dataclass(frozen=True)
class Constant:
    number: int


@dataclass(frozen=True)
class Count:
    cards: Cards


@dataclass(frozen=True)
class Tally:
    how: Literal["total", "highest", "lowest"]
    table: str
    cards: Cards


@dataclass(frozen=True)
class Its:
    """The played card's highest value in a table. `its value` is `Its(PLAYING_VALUE)`."""

    table: str


@dataclass(frozen=True)
class Fact:
    name: Literal["players", "round", "value named", "that build's value"]


@dataclass(frozen=True)
class Points:
    """A side's points: of this "deal", of the "match" so far, or from the "closing" rules."""

    span: Literal["deal", "match", "closing"]
    seat: Seat


@dataclass(frozen=True)
class Counted:
    """What a counter stands at. A shared counter ignores the seat."""

    counter: str
    seat: Seat


@dataclass(frozen=True)
class Arithmetic:
    how: Literal["plus", "minus", "times", "divided by", "modulo"]
    left: Number
    right: Number


@dataclass(frozen=True)
class Choice:
    condition: Condition
    then: Number
    otherwise: Number


@dataclass(frozen=True)
class Fold:
    how: Literal["sum", "best"]
    range: Range
    number: Number


@dataclass(frozen=True)
class NumberTerm:
    name: str
    meaning: Number


@dataclass(frozen=True)
class HowMany:
    """`the number of ranks where ...`: the steps of a range at which any condition holds."""

    range: Range
    condition: Condition | None


@dataclass(frozen=True)
class WithIt:
    """`that makes 11 with it`: what the card played lacks of this number, as a total."""

    number: Number


NumberShorthand: TypeAlias = HowMany | WithIt
Number: TypeAlias = (
    Constant | Count | Tally | Its | Fact | Points | Counted | Arithmetic | Choice | Fold
) | (NumberTerm | NumberShorthand)
Comparison: TypeAlias = Literal["==", "!=", "<", "<=", ">", ">="]


@dataclass(frozen=True)
class Compare:
    how: Comparison
    left: Number
    right: Number


@dataclass(frozen=True)
class Among:
    """There is at least one of `cards`, and all are among `others`."""

    cards: Cards
    others: Cards


@dataclass(frozen=True)
class Not:
    condition: Condition


@dataclass(frozen=True)
class Logic:
    how: Literal["and", "or"]
    left: Condition
    right: Condition


@dataclass(frozen=True)
class Flag:
    name: Literal["captures", "trails", "builds", "turned", "single", "can capture"]


@dataclass(frozen=True)
class Bound:
    """The seat is answerable for that build."""

    seat: Seat


@dataclass(frozen=True)
class SameSeat:
    left: Seat
    right: Seat


@dataclass(frozen=True)
class Leads:
    """The player's side has more of this than any other side; with `ties`, no less."""

    number: Number
    ties: bool = False


@dataclass(frozen=True)
class Exists:
    range: Range
    condition: Condition


@dataclass(frozen=True)
class ConditionTerm:
    name: str
    meaning: Condition


@dataclass(frozen=True)
class Holds:
    """`the table holds at least 2 Aces`. With no `amount`, it holds some."""

    holder: Cards
    cards: Cards
    amount: tuple[Comparison, int] | None


@dataclass(frozen=True)
class Empty:
    cards: Cards
    denied: bool = False


@dataclass(frozen=True)
class OneOf:
    """`is 15 or 30`."""

    number: Number
    options: tuple[int, ...]


@dataclass(frozen=True)
class Most:
    """The player's side has won the most (or fewest) of the first of `rivals`.

    The others break ties, in turn. With `ties`, a lead that is still shared will do.
    """

    rivals: tuple[Cards, ...]
    fewest: bool = False
    ties: bool = False


@dataclass(frozen=True)
class Won:
    """`for ♦J, ♦Q and ♦K`: there are such cards, and the player's side has won them all."""

    cards: Cards


@dataclass(frozen=True)
class When:
    """The whole condition of `when CARDS captures, if ..., unless ...`.

    `doing` is None for `is played`.
    """

    subject: Cards
    doing: Condition | None
    provisos: tuple[Condition, ...]


ConditionShorthand: TypeAlias = Holds | Empty | OneOf | Most | Won | When
Condition: TypeAlias = (
    Compare | Among | Not | Logic | Flag | Bound | SameSeat | Leads | Exists | ConditionTerm
) | ConditionShorthand
Phrase: TypeAlias = Cards | Number | Condition


def parts(whole: object) -> Iterator[object]:
    """A phrase, effect or rule (or a tuple of them) and everything inside it, outermost first."""
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            waiting.extend(reversed(part))
            continue
        yield part
        if is_dataclass(part):
            waiting.extend(getattr(part, field.name) for field in reversed(fields(part)))

"""The checked phrases of a rule: sets of cards, numbers and conditions.

Names are resolved, and each phrase is known to make sense where it stands: `Place("taken")` only
occurs where there is a move, `Place("that rank")` only inside a range of ranks, and so on.

Each phrase is kept as it was written. The unions named `...Shorthand` list those that the compiler
spells out in terms of the others. The reference interpreter reads them directly.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from fishbook.dsl.frozen import frozen

SeatName: TypeAlias = Literal[
    "player", "dealer", "leader", "next player", "previous player", "partner", "last taker",
    "that opponent", "winner", "nobody",
]  # fmt: skip
"""The winner is the first seat of the one side that would win the deal as it stands."""
Range: TypeAlias = Literal[
    "player", "side", "opponent", "other side", "rank", "suit", "build", "player in turn",
    "opponent in turn",
]  # fmt: skip
"""Those `in turn` go round from the player, in the direction of play."""
Everyone: TypeAlias = Literal[
    "each player", "each opponent", "each other side", "each partner", "each other player"
]


@frozen
class Remembered:
    """The seat that a variable holds, or the first of a queue. `seat` is the variable's owner."""

    variable: str
    seat: Seat


@frozen
class Beside:
    """The seat after this one in the direction of play, or the one before. Nobody has none."""

    seat: Seat
    after: bool


Seat: TypeAlias = SeatName | Remembered | Beside
Party: TypeAlias = Seat | Everyone

VALUE = "value"
"""The table of what cards count on the table."""
PLAYING_VALUE = "playing value"
"""The table of what cards count when played: `VALUE`, with the `when played` rules on top."""
WHOLE_PACK = "the whole pack"
"""The label of every card, where a rule says outright that it means them wherever they are."""


@frozen
class Fixed:
    """Every copy of these faces. `label` is the word that named them: "Jack", "spades", "TD"."""

    faces: frozenset[str]
    label: str


@frozen
class Place:
    """What is "named" is a call's cards, or every card of the rank or suit that it names."""

    name: Literal[
        "table", "loose", "stock", "hands", "piles", "aside", "taken", "played", "previous",
        "left", "that rank", "that suit", "that build", "named",
    ]  # fmt: skip


@frozen
class Held:
    """A seat's hand, or its side's pile."""

    place: Literal["hand", "pile"]
    seat: Seat


@frozen
class Alike:
    """The cards that share with the card played its "rank", its "suit", or a value in a table."""

    by: str


@frozen
class OfItsValue:
    """The cards that count on the table something that the card played counts when played."""


@frozen
class Worth:
    """The cards that have this number among their values in a table."""

    table: str
    number: Number


@frozen
class Combine:
    how: Literal["both", "either", "except"]
    left: Cards
    right: Cards


@frozen
class Top:
    """The one of these cards that was laid down last."""

    cards: Cards


@frozen
class First:
    """The first few of these cards, by rank and then suit."""

    count: Number
    cards: Cards


@frozen
class Run:
    """One card for each value from `start` upward, as far as there is no gap.

    If it `wraps`, the pack's lowest value follows its highest, for one lap at most. With `choice`,
    which only an `also takes` rule has, any card of each value will do, not just the first.
    """

    table: str
    start: Number
    cards: Cards
    wraps: bool = False
    choice: bool = False


@frozen
class InZone:
    """The cards in a place of the rulebook's own. A shared one ignores the seat."""

    zone: str
    seat: Seat


@frozen
class Marked:
    """The cards in a variable that is a set of cards. A shared one ignores the seat."""

    variable: str
    seat: Seat


@frozen
class Like:
    """The cards that share a "rank", a "suit", or a value in a table with any of `cards`."""

    by: str
    cards: Cards


@frozen
class End:
    """The top (or bottom) `count` of these cards, or one, in the first stack that has any.

    Stacks go in the order table, piles, places, stock.
    """

    cards: Cards
    count: Number | None = None
    bottom: bool = False


@frozen
class Streak:
    """Of these cards in their stack, those from the top down, while each is `among` the others."""

    among: Cards
    cards: Cards


@frozen
class Gathered:
    """`each opponent's pile`: all of `cards`, with each seat of the party as `that opponent`."""

    party: Everyone
    cards: Cards


@frozen
class CardsFor:
    """`the dealer's TERM`: the cards, with that seat as the player. Nobody has none."""

    seat: Seat
    cards: Cards


@frozen
class CardsChoice:
    condition: Condition
    then: Cards
    otherwise: Cards


@frozen
class CardsTerm:
    """A use of a word defined with `means`."""

    name: str
    meaning: Cards


CardsShorthand: TypeAlias = OfItsValue
Cards: TypeAlias = (
    Fixed | Place | Held | Alike | Worth | Combine | Top | First | Run | CardsTerm | CardsShorthand
) | (InZone | Marked | Like | End | Streak | Gathered | CardsFor | CardsChoice)


@frozen
class Constant:
    number: int


@frozen
class Count:
    cards: Cards


@frozen
class Tally:
    how: Literal["total", "highest", "lowest"]
    table: str
    cards: Cards


@frozen
class Its:
    """The played card's highest value in a table. `its value` is `Its(PLAYING_VALUE)`."""

    table: str


@frozen
class Fact:
    """The "value named" is a build's or a call's. The first "deal" of a match is 1."""

    name: Literal["players", "round", "value named", "that build's value", "deal"]


@frozen
class Points:
    """A side's points: of this "deal", of the "match" so far, or from the "closing" rules."""

    span: Literal["deal", "match", "closing"]
    seat: Seat


@frozen
class Counted:
    """What a counter stands at, or the first of a queue. A shared counter ignores the seat."""

    counter: str
    seat: Seat


@frozen
class Arithmetic:
    """One number "past" another is their difference, or 0 if that is less.

    In a "power", an exponent below 0 counts as 0, and the result is capped at `limits.AMOUNT`.
    """

    how: Literal[
        "plus", "minus", "times", "divided by", "modulo", "lesser", "greater", "past", "power"
    ]
    left: Number
    right: Number


@frozen
class Choice:
    condition: Condition
    then: Number
    otherwise: Number


@frozen
class Fold:
    how: Literal["sum", "best"]
    range: Range
    number: Number


@frozen
class NumberTerm:
    name: str
    meaning: Number


@frozen
class HowMany:
    """`the number of ranks where ...`: the steps of a range at which any condition holds."""

    range: Range
    condition: Condition | None


@frozen
class WithIt:
    """`that makes 11 with it`: what the card played lacks of this number, as a total."""

    number: Number


@frozen
class Doubled:
    """Twice the number if the condition holds, and otherwise the number."""

    number: Number
    condition: Condition


@frozen
class Called:
    """How often the seat has made this call in this deal."""

    call: str
    seat: Seat


@frozen
class NumberFor:
    """`the dealer's TERM`: the number, with that seat as the player. Nobody's is 0."""

    seat: Seat
    number: Number


NumberShorthand: TypeAlias = HowMany | WithIt | Doubled
Number: TypeAlias = (
    Constant | Count | Tally | Its | Fact | Points | Counted | Arithmetic | Choice | Fold
) | (NumberTerm | NumberShorthand | Called | NumberFor)
Comparison: TypeAlias = Literal["==", "!=", "<", "<=", ">", ">="]


@frozen
class Compare:
    how: Comparison
    left: Number
    right: Number


@frozen
class Among:
    """There is at least one of `cards`, and all are among `others`."""

    cards: Cards
    others: Cards


@frozen
class Not:
    condition: Condition


@frozen
class Logic:
    how: Literal["and", "or"]
    left: Condition
    right: Condition


@frozen
class Flag:
    """The player "can capture" with some card; "it can capture" asks of the cards played.

    The "first of round" is any card played before another has been since hands were dealt.
    The mover "has played" from its move's events to the turn's end, unless a card is turned up.
    A winner is "declared" once some side has won the deal or the match outright.
    """

    name: Literal[
        "captures", "trails", "builds", "turned", "single", "can capture", "it can capture",
        "first of round", "first of deal", "declared", "has played",
    ]  # fmt: skip


@frozen
class Bound:
    """The seat is answerable for that build."""

    seat: Seat


@frozen
class SameSeat:
    """Never true of nobody, unless `right` is written as "nobody"."""

    left: Seat
    right: Seat


@frozen
class Leads:
    """The player's side has more of this than any other side; with `ties`, no less.

    With `lowest`, it is the other way round.
    """

    number: Number
    ties: bool = False
    lowest: bool = False


@frozen
class Offered:
    """`there is a move where ...`: the player has such a move, or answer, as things stand.

    Rules that themselves ask this are left out in looking for it.
    """

    condition: Condition


@frozen
class Queued:
    """A queue of numbers has such an entry. `seat` is its owner."""

    variable: str
    seat: Seat
    entry: Number


@frozen
class Divides:
    """There are such cards, and they split into groups that each total the number."""

    cards: Cards
    number: Number


@frozen
class Exists:
    range: Range
    condition: Condition


@frozen
class ConditionTerm:
    name: str
    meaning: Condition


@frozen
class Holds:
    """`the table holds at least 2 Aces`. With no `amount`, it holds some."""

    holder: Cards
    cards: Cards
    amount: tuple[Comparison, int] | None


@frozen
class HoldsAll:
    """There are such cards, and the holder has every one."""

    holder: Cards
    cards: Cards


@frozen
class Empty:
    cards: Cards
    denied: bool = False


@frozen
class OneOf:
    """`is 15 or 30`."""

    number: Number
    options: tuple[int, ...]


@frozen
class Most:
    """The player's side has won the most (or fewest) of the first of `rivals`.

    The others break ties, in turn. With `ties`, a lead that is still shared will do.
    """

    rivals: tuple[Cards, ...]
    fewest: bool = False
    ties: bool = False


@frozen
class Won:
    """`for ♦J, ♦Q and ♦K`: there are such cards, and the player's side has won them all."""

    cards: Cards


@frozen
class When:
    """The whole condition of `when CARDS captures, if ..., unless ...`.

    `doing` is None for `is played`.
    """

    subject: Cards
    doing: Condition | None
    provisos: tuple[Condition, ...]


ConditionShorthand: TypeAlias = Holds | HoldsAll | Empty | OneOf | Most | Won | When
Condition: TypeAlias = (
    Compare | Among | Not | Logic | Flag | Bound | SameSeat | Leads | Exists | ConditionTerm
) | (ConditionShorthand | Offered | Divides | Queued)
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
        for name in reversed(getattr(part, "__match_args__", ())):  # a dataclass's fields
            waiting.append(getattr(part, name))

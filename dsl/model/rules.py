"""The checked rules of play: what may be played, and what follows.

Each is kept as it was written. The compiler spells out a `Scoring` rule and each `EffectShorthand`
before lowering; the reference interpreter reads them directly.
"""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from fishbook.dsl.model.parts import Cards, Condition, Number, Range, Seat
from fishbook.dsl.span import Span


@dataclass(frozen=True)
class Origin:
    """A rule as it was written.

    `name` is unique in a rulebook: the one given, or the setting's own ("deal"), or the rule's
    words. `text` is the rule without its name and citation, on one line. `citation` is what
    follows `>`; `lines` are the source lines it names, as inclusive ranges; `inferred` is the
    reason, if it gives one. `game` names the rulebook that holds the rule, and `reading`
    ("capture=fewest") the block, if any.
    """

    name: str
    text: str
    span: Span
    game: str
    reading: str | None = None
    citation: str = ""
    lines: tuple[tuple[int, int], ...] = ()
    inferred: str | None = None


@dataclass(frozen=True)
class Dealing:
    origin: Origin
    hand: Number
    table: Number
    once: bool


@dataclass(frozen=True)
class Burial:
    origin: Origin
    cards: Cards


@dataclass(frozen=True)
class Take:
    """A way to capture.

    `pool` is as written; docs/language.md says where its cards are looked for. With `groups`,
    sets that reach `total` are taken and `quantity` is (1,), "any" or "every". Without, single
    cards are, each of which must have the value `total` if there is one. In `total`,
    `Its(PLAYING_VALUE)` stands for each of the card's values in turn. `each` is a range of
    opponents to try the rule on.
    """

    origin: Origin
    subject: Cards
    quantity: tuple[int, ...] | Literal["any", "every"]
    groups: bool
    pool: Cards
    total: Number | None
    condition: Condition | None
    instead: bool
    each: Literal["opponent", "other side"] | None = None


@dataclass(frozen=True)
class AlsoTake:
    origin: Origin
    subject: Cards
    cards: Cards
    condition: Condition | None


@dataclass(frozen=True)
class Trail:
    origin: Origin
    subject: Cards
    condition: Condition | None


@dataclass(frozen=True)
class Build:
    """A way to build. With `groups`, further loose groups of the value named may join."""

    origin: Origin
    subject: Cards
    how: Literal["start", "raise", "lower", "add", "lower loose"]
    groups: bool
    condition: Condition | None


@dataclass(frozen=True)
class BuildsFor:
    """A build must name a playing value of one of these cards."""

    origin: Origin
    cards: Cards


@dataclass(frozen=True)
class Ban:
    """`may not`. The kind "play" covers every move."""

    origin: Origin
    subject: Cards
    kind: Literal["capture", "trail", "build", "play"]
    condition: Condition | None


@dataclass(frozen=True)
class Preference:
    """Only the captures with the greatest (or least) measure stand.

    They are compared card by card, or across the whole hand if `subject` is None.
    """

    origin: Origin
    subject: Cards | None
    greatest: bool
    measure: Number


@dataclass(frozen=True)
class Compulsion:
    """A card that can capture has no other move; if `subject` is None, then no card has."""

    origin: Origin
    subject: Cards | None


Party: TypeAlias = Seat | Literal["each player", "each opponent", "each other side"]


@dataclass(frozen=True)
class Score:
    """Points for each of the party's seats."""

    points: Number
    party: Party


@dataclass(frozen=True)
class Collect:
    """The player is paid by each of the party's seats."""

    points: Number
    party: Party


@dataclass(frozen=True)
class SetCounter:
    """Sets a counter, or adds to it."""

    counter: str
    seat: Seat
    number: Number
    add: bool


@dataclass(frozen=True)
class MoveCards:
    cards: Cards
    place: Literal["table", "stock", "hand", "pile", "aside"]
    seat: Seat


@dataclass(frozen=True)
class CaptureCards:
    """The cards go to the player's pile, and the player becomes the last taker."""

    cards: Cards


@dataclass(frozen=True)
class Draw:
    """Cards from the top of the stock, to the player's hand or to the table."""

    count: Number
    place: Literal["hand", "table"]


@dataclass(frozen=True)
class Reveal:
    """`show`, or `hide`."""

    cards: Cards
    shown: bool


@dataclass(frozen=True)
class GiveTurn:
    """The seat plays next."""

    seat: Seat


@dataclass(frozen=True)
class Signal:
    name: Literal["turn up", "deal again", "end", "win"]


@dataclass(frozen=True)
class Deduct:
    """Each of the party's seats loses points."""

    points: Number
    party: Party


@dataclass(frozen=True)
class Pay:
    """The player pays each of the party's seats."""

    points: Number
    party: Party


@dataclass(frozen=True)
class PayInto:
    """The player pays points into a counter."""

    points: Number
    counter: str
    seat: Seat


@dataclass(frozen=True)
class PlayAgain:
    pass


EffectShorthand: TypeAlias = Deduct | Pay | PayInto | PlayAgain
Effect: TypeAlias = (
    Score | Collect | SetCounter | MoveCards | CaptureCards | Draw | Reveal | GiveTurn | Signal
) | EffectShorthand
Payment: TypeAlias = Score | Deduct | Collect | Pay | PayInto
"""The effects that change a score."""
Moment: TypeAlias = Literal["opening", "dealt", "turn", "move", "end", "closing"]


@dataclass(frozen=True)
class Event:
    """Effects that follow at a moment, once for each step of `ranges`, if the condition holds.

    The condition of a "move" is a `When`. The moment "closing" is never written: it is what the
    compiler makes of a `Scoring` rule.
    """

    origin: Origin
    moment: Moment
    ranges: tuple[Range, ...]
    condition: Condition | None
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Scoring:
    """A `score` rule, worked out for every side once play is over.

    The points are given for `each` such card won, or once if they are `earned` (`for most cards`,
    `for the best ...`, `for ♦10`), or else simply once. `condition` is the `if` or `unless`.
    """

    origin: Origin
    points: Number
    each: Cards | None
    earned: Condition | None
    condition: Condition | None


@dataclass(frozen=True)
class Law:
    origin: Origin
    condition: Condition


Rule: TypeAlias = (
    Burial | Take | AlsoTake | Trail | Build | BuildsFor | Ban | Preference | Compulsion | Event
) | Scoring

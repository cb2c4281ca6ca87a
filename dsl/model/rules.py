"""The checked rules of play: what may be played, and what follows.

Each is kept as it was written. The compiler spells out a `Scoring` rule and each `EffectShorthand`
before lowering; the reference interpreter reads them directly.
"""

from typing import Literal, TypeAlias

from fishbook.dsl.frozen import frozen
from fishbook.dsl.model.parts import Cards, Condition, Number, Points, Range, Seat, parts
from fishbook.dsl.model.parts import Party as Party
from fishbook.dsl.span import Span


@frozen
class Origin:
    """A rule as it was written.

    `name` is unique in a rulebook: the one given, or the setting's own ("deal"), or the rule's
    words. `text` is the rule without its name and citation, on one line. `citation` is what
    follows `>`; `lines` are the source lines it names, as inclusive ranges; `inferred` is the
    reason, if it gives one. `game` names the rulebook that holds the rule, and `reading`
    ("capture=fewest") the block, if any. `kind` is the grammar's name for such a line.
    """

    name: str
    text: str
    span: Span
    game: str
    reading: str | None = None
    citation: str = ""
    lines: tuple[tuple[int, int], ...] = ()
    inferred: str | None = None
    kind: str = ""


@frozen
class Dealing:
    """If it `fills`, the first deal tops up hands and a table that may already hold cards."""

    origin: Origin
    hand: Number
    table: Number
    once: bool
    fills: bool = False


@frozen
class Refill:
    """The size of every hand after the first."""

    origin: Origin
    hand: Number


@frozen
class Goal:
    """A target that may differ by side, or that wins `at_once`, `unless` something holds."""

    origin: Origin
    number: Number
    at_once: bool
    unless: Condition | None = None


@frozen
class Together:
    """A move plays so many cards from the hand, and if `alike`, all of one rank."""

    counts: tuple[int, ...]
    alike: bool


@frozen
class Burial:
    origin: Origin
    cards: Cards


@frozen
class Take:
    """A way to capture.

    `pool` is as written; docs/language/moves.md says where its cards are looked for. With `groups`,
    sets that reach `total` are taken and `quantity` is (1,), "any" or "every". Without, single
    cards are, each of which must have the value `total` if there is one. In `total`,
    `Its(PLAYING_VALUE)` stands for each of the card's values in turn. `each` is a range to
    try the rule on.
    """

    origin: Origin
    subject: Cards
    quantity: tuple[int, ...] | Literal["any", "every"]
    groups: bool
    pool: Cards
    total: Number | None
    condition: Condition | None
    instead: bool
    each: Range | None = None
    together: Together | None = None


@frozen
class AlsoTake:
    """Adds cards to a capture, at each step of `each`.

    With a `quantity` the player chooses so many of them, or takes all if there are too few; "any"
    includes none. `cards` may be a `Run` with a choice.
    """

    origin: Origin
    subject: Cards
    cards: Cards
    condition: Condition | None
    each: Range | None = None
    quantity: tuple[int, ...] | Literal["any"] | None = None


@frozen
class Trail:
    origin: Origin
    subject: Cards
    condition: Condition | None
    together: Together | None = None


@frozen
class FaceDown:
    """The cards played are hidden. The condition is tested before the move."""

    origin: Origin
    subject: Cards
    condition: Condition | None


@frozen
class Build:
    """A way to build. With `groups`, further loose groups of the value named may join.

    With `every`, none may be left. With `joins`, other builds of that value may join too, and
    further groups may hold builds that can be part of a sum. Cards of piles and places that are
    among `using` may serve in groups. `by_call`, it is made by the call that builds, with no card.
    In "lowered", the value named is the card's less that of the build or loose card.
    """

    origin: Origin
    subject: Cards
    how: Literal[
        "start", "raise", "lower", "add", "lowered", "raise loose", "lower loose", "add loose",
        "lowered loose", "alone",
    ]  # fmt: skip
    groups: bool
    condition: Condition | None
    every: bool = False
    joins: bool = False
    using: Cards | None = None
    by_call: bool = False


@frozen
class Unbound:
    """Such a build move does not bind its player, and frees nobody bound to a build it adds to."""

    origin: Origin
    condition: Condition | None


@frozen
class BuildsFor:
    """A build must name a playing value of one of these cards."""

    origin: Origin
    cards: Cards


@frozen
class Ban:
    """`may not`. The kind "play" covers every move."""

    origin: Origin
    subject: Cards
    kind: Literal["capture", "trail", "build", "play"]
    condition: Condition | None


@frozen
class Preference:
    """Only the captures with the greatest (or least) measure stand.

    They are compared card by card, or across the whole hand if `subject` is None. With `among`,
    a capture is compared only with those for which that number is the same.
    """

    origin: Origin
    subject: Cards | None
    greatest: bool
    measure: Number
    among: Number | None = None


@frozen
class Compulsion:
    """A card that can capture has no other move; if `subject` is None, then no card has."""

    origin: Origin
    subject: Cards | None


@frozen
class Duty:
    """If some move of a card meets the condition, its others go; with no `subject`, all cards'."""

    origin: Origin
    subject: Cards | None
    condition: Condition


@frozen
class MayCall:
    """Calls that a seat may make on its turn: `instead` of playing a card, or else before it.

    One that may be made `empty_handed` gives a turn to a seat with no cards.
    """

    origin: Origin
    calls: tuple[str, ...]
    instead: bool
    condition: Condition | None
    empty_handed: bool = False


@frozen
class CallBan:
    """Bars these calls, on a seat's turn and in answer to a question alike."""

    origin: Origin
    calls: tuple[str, ...]
    condition: Condition | None


@frozen
class Score:
    """Points for each of the party's seats."""

    points: Number
    party: Party


@frozen
class Collect:
    """The player is paid by each of the party's seats."""

    points: Number
    party: Party


@frozen
class SetCounter:
    """Sets a counter, or adds to it."""

    counter: str
    seat: Seat
    number: Number
    add: bool


@frozen
class SetCards:
    """Changes a variable that is a set of cards. No card moves."""

    variable: str
    seat: Seat
    cards: Cards
    how: Literal["set", "add", "remove"]


LAST_TAKER = "last taker"
"""A seat that `SetSeat` can change, though no rule declares it."""


@frozen
class SetSeat:
    """Changes a variable that is a seat, or the first of a queue. `seat` is its owner."""

    variable: str
    seat: Seat
    to: Seat


@frozen
class Append:
    """Puts a number or a seat at the back of a queue. Nobody is not put there."""

    variable: str
    seat: Seat
    entry: Number | Seat


@frozen
class Advance:
    """Drops the first entry of a queue, or the first that is this number, if there is one."""

    variable: str
    seat: Seat
    entry: Number | None = None


@frozen
class MoveCards:
    """`zone` names the place, if it is the rulebook's own. `under`, they go beneath its stack.

    They go down in the pack's order, or its reverse, or as they are "lying" now.
    """

    cards: Cards
    place: Literal["table", "stock", "hand", "pile", "aside", "zone"]
    seat: Seat
    zone: str = ""
    under: bool = False
    order: Literal["pack", "reverse", "lying"] = "pack"


@frozen
class CaptureCards:
    """The cards go to the player's pile, and the player becomes the last taker."""

    cards: Cards


@frozen
class Draw:
    """Cards from the top of the stock: so many to the table, or to each seat of the party."""

    count: Number
    place: Literal["hand", "table", "pile", "zone"]
    party: Party = "player"
    zone: str = ""


@frozen
class Reveal:
    """`show`, to all or `to` some, or `hide`. With `stock`, it reaches cards in the stock too."""

    cards: Cards
    shown: bool
    to: Party | None = None
    stock: bool = False


@frozen
class Let:
    """Wild cards count a `number`, or stand for the first card of `model` that is not wild."""

    cards: Cards
    number: Number | None
    model: Cards | None


@frozen
class Ask:
    """Queues a question for each seat of the party. Answers given `at_once` are made together."""

    party: Party
    calls: tuple[str, ...]
    at_once: bool


@frozen
class Multiply:
    """Multiplies the points of this deal, once for each side that has a seat in the party."""

    number: Number
    party: Party


@frozen
class GiveDeal:
    """Whoever is at this seat deals next."""

    seat: Seat


@frozen
class Skip:
    """The seat has one more turn to miss."""

    seat: Seat


@frozen
class GiveTurn:
    """The seat plays next."""

    seat: Seat


@frozen
class Signal:
    """An effect with no parts. "win" and "lose" are of the match; "halt" ends a deal unscored."""

    name: Literal[
        "turn up", "deal again", "end", "halt", "win", "lose", "end match", "win deal", "lose deal",
        "draw", "reverse",
    ]  # fmt: skip


@frozen
class Deduct:
    """Each of the party's seats loses points."""

    points: Number
    party: Party


@frozen
class Pay:
    """The player pays each of the party's seats."""

    points: Number
    party: Party


@frozen
class PayInto:
    """The player pays points into a counter."""

    points: Number
    counter: str
    seat: Seat

    @property
    def reads_score(self) -> bool:
        """Whether the amount, or whose counter it is, can change with a side's points."""
        used = parts((self.points, self.seat))
        return any(isinstance(part, Points) or part == "winner" for part in used)


@frozen
class PlayAgain:
    pass


EffectShorthand: TypeAlias = Deduct | Pay | PayInto | PlayAgain
Effect: TypeAlias = (
    Score | Collect | SetCounter | MoveCards | CaptureCards | Draw | Reveal | GiveTurn | Signal
) | (
    EffectShorthand | SetCards | SetSeat | Append | Advance | Let | Ask | Multiply | GiveDeal | Skip
)
Payment: TypeAlias = Score | Deduct | Collect | Pay | PayInto | Multiply
"""The effects that change a score."""
Moment: TypeAlias = Literal[
    "before deal", "before hands", "opening", "dealt", "turn", "move", "call", "after turn", "end",
    "closing", "after scoring",
]  # fmt: skip


@frozen
class Branch:
    """`otherwise`, or `otherwise if`."""

    condition: Condition | None
    effects: tuple[Effect, ...]


@frozen
class Event:
    """Effects that follow at a moment, once for each step of `ranges`, if the condition holds.

    The condition of a "move" is a `When`. The moment "closing" is never written: it is what the
    compiler makes of a `Scoring` rule. A "call" is of one of `calls`. Where the provisos fail, the
    first branch of `otherwise` that holds runs instead. One that `repeats` runs while they hold.
    With `at_once`, the conditions are tested at every step first. Then each effect in turn has its
    cards or its number worked out at every step (but for a `Let`), and is then done at every step.
    """

    origin: Origin
    moment: Moment
    ranges: tuple[Range, ...]
    condition: Condition | None
    effects: tuple[Effect, ...]
    calls: tuple[str, ...] = ()
    otherwise: tuple[Branch, ...] = ()
    repeats: bool = False
    at_once: bool = False

    @property
    def every_effect(self) -> tuple[Effect, ...]:
        """Those of its branches too."""
        return self.effects + tuple(each for branch in self.otherwise for each in branch.effects)


@frozen
class Scoring:
    """A `score` rule, worked out for every side once play is over.

    The points are given for `each` such card won, or once if they are `earned` (`for most cards`,
    `for the best ...`, `for ♦10`), or else simply once. `condition` is the `if` or `unless`.
    Where several sides earn them, they are `shared` (rounding down), or each gets `if_tied`.
    With `at_once`, every side's points are worked out before any are given.
    """

    origin: Origin
    points: Number
    each: Cards | None
    earned: Condition | None
    condition: Condition | None
    shared: bool = False
    if_tied: Number | None = None
    at_once: bool = False


@frozen
class Law:
    origin: Origin
    condition: Condition


@frozen
class Symmetry:
    """A law that the game treats these suits alike; or with none, its seats."""

    origin: Origin
    suits: tuple[str, ...]


Rule: TypeAlias = (
    Burial | Take | AlsoTake | Trail | Build | BuildsFor | Ban | Preference | Compulsion | Event
) | (Scoring | MayCall | CallBan | Duty | Unbound | FaceDown)

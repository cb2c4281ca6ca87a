"""A checked rulebook: flat, with `extends` and readings resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar

from fishbook.dsl.frozen import frozen
from fishbook.dsl.model.examples import Example
from fishbook.dsl.model.parts import Cards, Condition
from fishbook.dsl.model.rules import Dealing, Goal, Law, Origin, Refill, Rule, Symmetry
from fishbook.dsl.span import Span

R = TypeVar("R", bound=Rule)
Owner: TypeAlias = Literal["player", "side"] | None
"""Who has one each of a variable or a place; None if it is shared."""


@frozen
class Face:
    """One kind of card. `rank` and `suit` are names ("Ten", "diamonds").

    A card declared on its own is its own rank, and has no suit. `copies` is the most at any
    number of players. Only a card of a pack of the rulebook's own has a `name` in words, and its
    text is then no rank and suit. `attributes` are pairs such as ("month", "Jan").
    """

    text: str
    rank: str
    suit: str | None
    copies: int = 1
    name: str = ""
    attributes: tuple[tuple[str, str], ...] = ()


@frozen
class Counter:
    """A number that starts at 0. A `secret` one is seen only by its owner, if it has one.

    A `retired` one is kept up only for positions and observations.
    """

    origin: Origin
    name: str
    owner: Owner
    kept: bool
    secret: bool = False
    retired: bool = False


@frozen
class Variable:
    """As a counter: a set of cards that starts empty, a seat that starts as nobody, or a queue."""

    origin: Origin
    name: str
    kind: Literal["cards", "seat", "number"]
    owner: Owner = None
    kept: bool = False
    secret: bool = False
    queue: bool = False


@frozen
class Zone:
    """A place for cards, empty as each deal starts. One with no `origin` is in every game.

    A `stacked` one keeps its order. A `secret` one is seen only by its owner, if it has one.
    """

    origin: Origin | None
    name: str
    owner: Owner = None
    stacked: bool = False
    secret: bool = False


ASIDE = Zone(None, "aside")
TURNED = Zone(None, "turned")


@frozen
class Call:
    """A move that plays no card.

    It `names` a number from `low` to `high`, a rank, a suit, `low` to `high` of `cards`, or a build
    that the rules `by_call` allow. Unless `spoken`, it is a forced step where there is no choice.
    """

    origin: Origin
    name: str
    names: Literal["number", "rank", "suit", "cards", "build"] | None = None
    low: int = 0
    high: int = 0
    cards: Cards | None = None
    secret: bool = False
    spoken: bool = False


@frozen
class Passage:
    """Lines of the source that are said to hold no rule."""

    span: Span
    lines: tuple[tuple[int, int], ...]
    reason: str


@dataclass(frozen=True)
class Background:
    """What a file's heading says of its own game. `attested` is "well", "partly" or "thinly"."""

    other_names: tuple[str, ...] = ()
    family: str = ""
    countries: tuple[str, ...] = ()
    attested: str = ""
    evidence: str = ""


@dataclass(frozen=True)
class Rulebook:
    """One game under one choice of readings.

    name: the file's stem, as "my-game".
    source_file: the name of the text that `lines` citations point into, if one is given.
    ancestors: the rulebooks it extends, nearest first, as (name, file).
    readings: each reading's choices, default first. chosen: the choice in force for each.
    revisions: those of the bundled game that this is or extends, latest first; or else none.
    revision_reading: the reading that chooses between them, if there is a choice.
    players: the allowed counts, rising. partnerships: four players make two sides.
    pack: in output order, by rank and then suit; a face with no copies is left out.
    values: for each table, each face's values, rising; a face with no value is left out.
      `VALUE` and `PLAYING_VALUE` are always there.
    target, deals: the match ends at a score, or after so many deals, or (neither) after one deal
      for each seat.
    rules: in order, a replaced rule standing where the one it replaced stood.
    origins: every rule in force, settings, values and terms included, in order.
    laws, symmetries, examples, passages: this file's own; they are not inherited.
    omissions: what `leaves out` names, inherited ones included.
    teams: each seat's side, for the counts that have teams other than `partnerships`.
    packs: each face's copies, for the counts that do not play with the whole pack.
    rank_codes, suit_codes: how a call writes each rank and suit of the pack, in their order.
    wild: the faces that a `Let` can reach.
    sums_condition: which builds may be part of a sum, if not all.
    own_piles: partners do not share a pile. as_they_lie: captures and builds keep their order.
    goal: a target that differs by side or wins at once. endless: only a rule ends the match.
    reworded: the file of the bundled game that this is or extends, if it had an earlier wording.
    texts: its file and those it extends, bundled ones apart, as a record carries them.
    """

    name: str
    title: str
    span: Span
    source: str
    source_file: str | None
    ancestors: tuple[tuple[str, str], ...]
    readings: Mapping[str, tuple[str, ...]]
    chosen: Mapping[str, str]
    revisions: tuple[int, ...]
    revision_reading: str | None
    players: tuple[int, ...]
    usual_players: int
    partnerships: bool
    pack: tuple[Face, ...]
    values: Mapping[str, Mapping[str, tuple[int, ...]]]
    dealing: Dealing
    table_is_stack: bool
    piles_are_stacks: bool
    last_builder_only: bool
    builds_in_sums: bool
    counters: tuple[Counter, ...]
    rules: tuple[Rule, ...]
    target: int | None
    deals: int | None
    lowest_wins: bool
    origins: tuple[Origin, ...]
    laws: tuple[Law, ...]
    examples: tuple[Example, ...]
    passages: tuple[Passage, ...]
    omissions: tuple[str, ...]
    calls: tuple[Call, ...] = ()
    variables: tuple[Variable, ...] = ()
    zones: tuple[Zone, ...] = ()
    teams: Mapping[int, tuple[int, ...]] = field(default_factory=dict)
    packs: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    rank_codes: Mapping[str, str] = field(default_factory=dict)
    suit_codes: Mapping[str, str] = field(default_factory=dict)
    wild: tuple[str, ...] = ()
    sums_condition: Condition | None = None
    own_piles: bool = False
    as_they_lie: bool = False
    leader_deals: bool = False
    refill: Refill | None = None
    goal: Goal | None = None
    endless: bool = False
    symmetries: tuple[Symmetry, ...] = ()
    reworded: str | None = None
    background: Background = Background()
    texts: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)

    @property
    def places(self) -> tuple[Zone, ...]:
        return (ASIDE, TURNED, *self.zones)

    def seating(self, players: int) -> tuple[int, ...]:
        """Each seat's side. The first seat of side 1 is seat 1, and so on."""
        if players in self.teams:
            return self.teams[players]
        return (0, 1, 0, 1) if self.partnerships and players == 4 else tuple(range(players))

    @property
    def revision(self) -> int | None:
        """The one in force."""
        if self.revision_reading:
            return int(self.chosen[self.revision_reading])
        return next(iter(self.revisions), None)

    @property
    def advertised(self) -> dict[str, tuple[str, ...]]:
        """The readings to tell people of: all but the revisions, unless an old one is in force."""
        unsaid = self.revision_reading if self.revision in self.revisions[:1] else None
        return {name: choices for name, choices in self.readings.items() if name != unsaid}

    def sides(self, players: int) -> int:
        return len(set(self.seating(players)))

    def rotates(self, players: int) -> bool:
        """Whether the deal can pass round, which it cannot between unequal teams."""
        seating, sides = self.seating(players), self.sides(players)
        return seating == tuple(range(sides)) * (players // sides)

    def copies(self, players: int) -> Mapping[str, int]:
        """How many of each face so many play with, in the pack's order. It may be 0."""
        return self.packs.get(players) or {face.text: face.copies for face in self.pack}

    def rules_of(self, kind: type[R]) -> tuple[R, ...]:
        return tuple(rule for rule in self.rules if isinstance(rule, kind))

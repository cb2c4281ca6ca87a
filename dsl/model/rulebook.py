"""A checked rulebook: flat, with `extends` and readings resolved."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from fishbook.dsl.model.examples import Example
from fishbook.dsl.model.rules import Dealing, Law, Origin, Rule
from fishbook.dsl.span import Span

R = TypeVar("R", bound=Rule)


@dataclass(frozen=True)
class Face:
    """One kind of card. `rank` and `suit` are names ("Ten", "diamonds").

    A card declared on its own is its own rank, and has no suit.
    """

    text: str
    rank: str
    suit: str | None
    copies: int = 1


@dataclass(frozen=True)
class Counter:
    origin: Origin
    name: str
    owner: Literal["player", "side"] | None
    kept: bool


@dataclass(frozen=True)
class Passage:
    """Lines of the source that are said to hold no rule."""

    span: Span
    lines: tuple[tuple[int, int], ...]
    reason: str


@dataclass(frozen=True)
class Rulebook:
    """One game under one choice of readings.

    name: the file's stem, as "my-game".
    source_file: the name of the text that `lines` citations point into, if one is given.
    ancestors: the rulebooks it extends, nearest first, as (name, file).
    readings: each reading's choices, default first. chosen: the choice in force for each.
    players: the allowed counts, rising. partnerships: four players make two sides.
    pack: in output order, by rank and then suit; a face with no copies is left out.
    values: for each table, each face's values, rising; a face with no value is left out.
      `VALUE` and `PLAYING_VALUE` are always there.
    target, deals: the match ends at a score, or after so many deals, or (neither) after one deal
      for each seat.
    rules: in order, a replaced rule standing where the one it replaced stood.
    origins: every rule in force, settings, values and terms included, in order.
    laws, examples, passages: this file's own; they are not inherited.
    omissions: what `leaves out` names, inherited ones included.
    """

    name: str
    title: str
    span: Span
    source: str
    source_file: str | None
    ancestors: tuple[tuple[str, str], ...]
    readings: Mapping[str, tuple[str, ...]]
    chosen: Mapping[str, str]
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

    def sides(self, players: int) -> int:
        return 2 if self.partnerships and players == 4 else players

    def rules_of(self, kind: type[R]) -> tuple[R, ...]:
        return tuple(rule for rule in self.rules if isinstance(rule, kind))

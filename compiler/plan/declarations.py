"""What a plan declares beside its functions: the pack, the state, the kinds of move, the sides."""

from dataclasses import dataclass
from typing import Literal

from fishbook.compiler.plan.steps import Function, Kind

ENTRIES = (
    "open_deal", "settle", "list_moves", "make", "objection", "appraise", "unseen_by", "adds_up",
    "deal_winners", "match_winners",
)  # fmt: skip
"""The kernel's functions that a target may call. They keep every parameter."""
GROUPS = ("counters",)
"""The keys of a position under which a rulebook's own declarations stand."""


@dataclass(frozen=True)
class Constant:
    name: str
    kind: Kind
    value: int | str | tuple[int, ...] | tuple[tuple[int, ...], ...]


@dataclass(frozen=True)
class Field:
    """A place or variable of a deal. Copies, pickles, positions and C's struct follow from these.

    length: a list starts with so many of `initial`, and may grow if that is 0.
    form: how a position gives it, under `key`, and that inside `group` if there is one. A card is
      in one "place" at most, and in any number of "mentions". A "seat" or "side" is nobody at
      `initial`, and counts up from there. A field with no form is not given,
      or is one of those that every position has in a form of its own.
    single: it holds one card at most. A mention then stands for all the card's copies.
    ordered: it is a stack, given bottom first.
    sparse: a position leaves it out while it is as it began.
    final: a position has it only once the deal is over.
    kept: it goes on to the match's next deal.
    harmless: a game that lacks it passes over its key in a position, and does not refuse it.
    """

    name: str
    kind: Kind
    length: int | Literal["players", "sides"] = 0
    initial: int = 0
    form: Literal["", "place", "mention", "number", "seat", "side"] = ""
    key: str = ""
    group: str = ""
    single: bool = False
    ordered: bool = False
    sparse: bool = False
    final: bool = False
    kept: bool = False
    harmless: bool = False


@dataclass(frozen=True)
class MoveKind:
    """A move is of the first kind all of whose parts it has: a `card`, cards `taken`, a `value`.

    `pattern` is its text, with those parts in braces.
    """

    name: str
    pattern: str
    example: str


@dataclass(frozen=True)
class Plan:
    """One game, in full.

    sides: for each number of players, how many. A seat's side is its number modulo that.
    copies: the pack has some. A move then names the first copies of its cards.
    prepares_turns: `settle` does something even when the seat to move holds cards, and so must not
      run twice for one turn.
    ledger: `points[line * most_sides + side]` is what the rule `ledger[line]` has given that side.
    lacking: the fields that other games' positions have.
    constants: THROWN_IN_BY (the rules that can) and ENDLESS_MATCH are always among them.
    functions: each after those that it calls. `players` and `sides` are set before any is called.
    """

    title: str
    file: str
    readings: tuple[tuple[str, str], ...]
    cards: tuple[str, ...]
    copies: bool
    sides: tuple[tuple[int, int], ...]
    usual_players: int
    lowest_wins: bool
    prepares_turns: bool
    ledger: tuple[str, ...]
    moves: tuple[MoveKind, ...]
    fields: tuple[Field, ...]
    lacking: tuple[Field, ...]
    constants: tuple[Constant, ...]
    functions: tuple[Function, ...]

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(dict(self.sides))

    @property
    def most_sides(self) -> int:
        return max(dict(self.sides).values())

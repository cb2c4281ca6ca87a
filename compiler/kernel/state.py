"""The places and variables that the engine itself knows. A rulebook declares more."""

from __future__ import annotations

from typing import Any, Protocol

from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.plan import Field
from fishbook.compiler.plan.primitives import Cards, Ints, Reason, Rows, Sets


def declare(**details: Any) -> Any:
    """As `Field` has them. The key is the field's name, unless one is given."""
    return details


class DealState:
    players: int = declare()
    sides: int = declare()
    hands: Sets = declare(form="place", length="players")
    turn: int = declare()
    table: Cards = declare(form="place")
    """With the cards of its builds."""
    builds: Sets = declare(form="place")
    """Oldest first. The next three run beside it."""
    build_values: Ints = declare()
    build_bound: Ints = declare()
    """Seats, as bits."""
    build_single: Ints = declare()
    built: Cards = declare()
    stock: Ints = declare(form="place")
    """Top card last."""
    piles: Sets = declare(form="place", length="players")
    last_taker: int = declare(form="seat", initial=-1)
    points: Ints = declare()
    over: bool = declare()
    left: Cards = declare(form="mention", final=True)
    totals: Ints = declare(form="number", length="sides", sparse=True)
    winner: int = declare(form="side", initial=-1, sparse=True)
    """Of the match, outright."""
    round: int = declare(form="number", initial=1, harmless=True)
    turned: Cards = declare(form="place", single=True)
    given: int = declare(form="seat", key="next")
    """One more than the seat that was given the turn."""
    previous: Cards = declare(form="mention", single=True, harmless=True)
    hidden: Cards = declare(form="mention")
    shown: Cards = declare(form="mention")
    steps: int = declare(form="number", harmless=True)
    """Turns so far."""
    ending: bool = declare()
    laid: Ints = declare()
    """For each card, when it last went onto a stack, by the clock."""
    clock: int = declare()


FIELDS = {
    name: Field(name, kind.lower(), **{"key": name, **getattr(DealState, name)})
    for name, kind in DealState.__annotations__.items()
}


class Outline(Protocol):
    """What all parts of the engine ask about a game."""

    builds: bool
    teams: bool
    """Whether a side can have several seats."""
    most_sides: int
    robs: bool
    """Whether a capture can take cards from a pile."""
    copies: bool
    copies_of: Sets
    values: Rows
    playing_values: Rows
    most_moves: int
    too_many: Reason


deal: DealState = given()
game: Outline = given()


@inline
def side_of(seat: int) -> int:
    return seat % deal.sides if game.teams else seat


@inline
def partner_of(seat: int) -> int:
    """The next seat on the same side, or -1."""
    return (seat + deal.sides) % deal.players if game.teams and deal.sides < deal.players else -1

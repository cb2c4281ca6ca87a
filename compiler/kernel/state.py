"""The places and variables that the engine itself knows. A rulebook declares more."""

from __future__ import annotations

from typing import Any, Protocol

from fishbook.compiler.kernel.staging import given
from fishbook.compiler.plan import Field
from fishbook.compiler.plan.primitives import Cards, Ints, Reason, Rows, Sets
from fishbook.dsl import limits

BEFORE_DEAL, BEFORE_HANDS, OPENING, DEALT, TURN, MOVE, AFTER_TURN, END = 1, 2, 3, 4, 5, 6, 7, 8
"""The `STAGES`, after each of which a deal can wait for an answer."""
SEVERAL = 256
"""A move's lead is its card; or, past the pack, its call; or, from here, a card in each byte."""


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
    turned: Cards = declare(form="place", most=1)
    given: int = declare(form="seat", key="next")
    """One more than the seat that was given the turn."""
    previous: Cards = declare(form="mention", most=1, harmless=True)
    hidden: Cards = declare(form="mention")
    shown: Cards = declare(form="mention")
    steps: int = declare(form="number", harmless=True)
    """Turns so far."""
    ending: bool = declare()
    laid: Ints = declare()
    """For each card, when it last went onto a stack, by the clock."""
    clock: int = declare()
    seen: Sets = declare(form="mention", length="players")
    stands: Ints = declare(form="wild", key="wild")
    """For each card, the number that it counts; or -1 less the card it stands for; or 0."""
    skips: Ints = declare(form="number", length="players")
    reversed: bool = declare(form="flag")
    number: int = declare(form="number", key="deal", initial=1)
    first_move: int = declare(form="word", words=("round", "deal"))
    """What the next card played is the first of, if anything."""
    won: int = declare(form="side", initial=-1, sparse=True)
    drawn: bool = declare(form="flag", sparse=True)
    lost: int = declare(form="sides", sparse=True)
    losers: int = declare(form="sides", sparse=True)
    """Of the match."""
    last_deal: bool = declare(form="flag", sparse=True)
    next_dealer: int = declare(form="seat", initial=-1, sparse=True)
    halted: bool = declare()
    """The deal ends unscored."""
    has_played: int = declare(initial=-1)
    """The seat whose turn it is, once it has made its move."""
    decided: bool = declare()
    """Someone is out, and no further rule runs."""
    asked: Ints = declare(room=limits.QUESTIONS)
    """The questions that wait, next last: 32 times the calls as bits, 16 if at once, the seat."""
    fresh: Ints = declare(room=limits.QUESTIONS)
    """Those asked since a question was last put, in order."""
    held: Ints = declare(room=limits.QUESTIONS)
    """Answers not yet made: 16 times the move's lead, and the seat. The next two run beside it."""
    held_cards: Sets = declare(room=limits.QUESTIONS)
    held_values: Ints = declare(room=limits.QUESTIONS)
    stage: int = declare()
    """The last of `STAGES` whose events have run, from 1."""
    mover: int = declare()
    """Whose turn it is, while `turn` is the seat asked."""


FIELDS = {
    name: Field(name, kind.lower(), **{"key": name, **getattr(DealState, name)})
    for name, kind in DealState.__annotations__.items()
}


class Outline(Protocol):
    """What all parts of the engine ask about a game."""

    builds: bool
    teams: bool
    """Whether a side can have several seats."""
    uneven: bool
    """Whether a seat's side is other than its number modulo the sides; `seating` then has it."""
    seating: Rows
    most_sides: int
    leader_deals: bool
    copies: bool
    copies_of: Sets
    pack_size: int
    wild: bool
    wild_cards: Cards
    several: bool
    """Whether a move can play several cards."""
    wide: bool
    """Whether the rules for cards' moves can meet a lead that is not one card."""
    most_moves: int
    too_many: Reason


deal: DealState = given()
game: Outline = given()

"""What is settled while a kernel file is read, and so costs nothing in play.

What differs from game to game is declared as a protocol, and the lowering gives each member: a
number or flag, a table, a phrase, some steps, or a tuple of further such records. Then:

- a branch whose test is known vanishes, as do unused locals, parameters and functions;
- a loop over a tuple is written out once for each item;
- a function is made anew for each value of its keyword-only parameters;
- a field that the game lacks reads as it would begin, and ignores what is stored in it.

Any other unknown name, field or call is an error.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from fishbook.compiler.plan.primitives import Reason

Marked = TypeVar("Marked", bound=Callable[..., object])


class Cited(Protocol):
    """A rule of the rulebook."""

    reason: Reason
    """That a move breaks it."""
    name: Reason


def given() -> Any:
    """The record that the lowering gives for the protocol with which this is annotated."""


def note(rule: Cited) -> None:
    """Names the rule in a comment."""


def reads_state(call: object) -> bool:
    """Whether the function called here looks at the deal, in this game. It is not called."""
    return True


def inline(function: Marked) -> Marked:
    """It is written out where it is called, and shares its caller's locals."""
    return function


def cached(function: Marked) -> Marked:
    """Its answers are worth remembering, in a game in which it reads no state."""
    return function


def trial(function: Marked) -> Marked:
    """It, and all it calls, goes without those rules for moves that ask what moves there are."""
    return function


def guarded(function: Marked) -> Marked:
    """If the rules break down in it, it gives False. Only the bots may use this."""
    return function

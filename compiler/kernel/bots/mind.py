"""What a bot keeps apart from the deal, its source of chance, and its count of work."""

from __future__ import annotations

from fishbook.compiler.kernel.staging import given
from fishbook.compiler.plan import Field
from fishbook.compiler.plan.primitives import Cards, Ints, Moves

REAL_DEAL, GUESSED_DEAL, SPARE_DEAL, SEARCHED_DEALS = 0, 1, 2, 3
"""The slots in which deals are kept. A search has one for each depth, from the last of these."""
ONE_POINT = 960
"""Worths and rewards are counted in so many parts of a point."""
BEYOND_ALL = 1_000_000_000_000_000
CHANCE_MODULUS = 2_147_483_647
LIKELY = 1000
"""The odds that a seat holds a card, if nothing speaks against it."""


class Mind:
    chance: int
    work: int
    seat: int
    worth: Ints
    """Of each card in a pile. It lasts from one choice to the next."""
    unseen: Cards
    pool: Cards
    """What the unseen cards could be."""
    unknown: Ints
    """The unseen cards, in an order that does not depend on what they are."""
    heights: Ints
    """When each of those was laid on its stack."""
    stand_in: Ints
    """For each unseen card, the one that takes its place in the guess."""
    options: Moves
    """The moves as the seat knows them. Those after the `plain` ones name unseen cards."""
    plain: int
    ranked: Ints
    """The options still in the running. They are ranked by the next two, which run beside those."""
    merits: Ints
    likings: Ints
    memory: Ints
    """The expert's, as `inference` keeps it. The caller holds one for each seat, empty at first."""
    odds_for_spot: Ints
    """For each unknown spot, where the memory has the odds of each card, or 0 if they are even."""
    drawn: Ints
    """The pool as it was last drawn for those spots."""
    outcome: int
    rest: int
    """How far a playout's end is from its outcome."""
    spread: int
    """How far a playout's final lead usually is from the mean."""
    prize: int
    limit: int
    hopeful: bool
    """Whether a search takes the other sides to move as in a playout, and not at their best."""
    far_work: int
    far_moves: int
    """Spent on playouts after their standing was taken."""
    results: Ints
    values: Ints
    tree: Ints
    branches: Moves
    spreads: Ints


MIND = {name: Field(f"mind_{name}", kind.lower()) for name, kind in Mind.__annotations__.items()}

mind: Mind = given()

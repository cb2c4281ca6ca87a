"""A worked example: where it starts, and what must then be so."""

from collections.abc import Mapping
from typing import Any, Literal

from fishbook.dsl.frozen import frozen
from fishbook.dsl.span import Span


@frozen
class ExampleStep:
    """One line of an example. Cards and moves are in output form. `value` is, by kind:

    play, legal, illegal: a move. moves: a tuple of moves.
    scores, winners, deal winners, totals: a tuple of numbers. Only a case asks for the last.
    sheet: (rule name, numbers by side).
    over, match over, thrown in: a bool.
    position: (key, value), as `Deal.position()` must give it; for a counter,
      (("counters", name), value), and likewise for "variables", "places" and "calls".
    sees, does not see: (seat, cards). cannot play: a number of players.
    """

    span: Span
    kind: Literal[
        "play", "legal", "illegal", "moves", "scores", "sheet", "over", "match over", "winners",
        "thrown in", "position", "sees", "does not see", "cannot play", "deal winners", "totals",
    ]  # fmt: skip
    value: Any


@frozen
class Example:
    """Starts from `position` (as for `Deal.from_position`), or from `players` and a whole `deck`.

    It runs under the default readings, changed by its own `readings`. One that is `pending` is
    known not to hold yet.
    """

    name: str
    span: Span
    citation: str
    lines: tuple[tuple[int, int], ...]
    readings: Mapping[str, str]
    players: int
    position: Mapping[str, Any] | None
    deck: tuple[str, ...] | None
    steps: tuple[ExampleStep, ...]
    pending: bool = False

"""Whose hand, pile, score or variable a phrase is about."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import NamedTuple

from fishbook.dsl.model import Counter, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve import ResolvedGame

SEAT_RANGES = ("player", "side", "player in turn")
"""The ranges whose each step is `the player`."""
OPPONENT_RANGES = ("opponent", "other side", "opponent in turn")


class Belonging(NamedTuple):
    """`what` is "hand", "pile", "score", or the name of a variable, a place or a call."""

    what: str
    whose: p.Party


def owner_of(game: ResolvedGame, name: str) -> str | None:
    """Whether each "player" or each "side" has this variable or place; None if it is shared."""
    names = game.names
    kept: tuple[Counter | Variable | Zone, ...]
    kept = (*names.counters.values(), *names.variables.values(), *names.zones.values())
    return next((each.owner for each in kept if each.name == name), None)


def belongings(game: ResolvedGame, part: object, player: p.Party = "player") -> Iterator[Belonging]:
    """All that a phrase looks at which is some seat's own: in a range, "each player"'s."""

    def whose(seat: p.Seat) -> p.Party:
        return player if seat == "player" or player != "player" else seat

    match part:
        case p.Held(what, seat):
            yield Belonging(what, whose(seat))
        case p.Points(_, seat):
            yield Belonging("score", whose(seat))
        case p.Called(name, seat):
            yield Belonging(name, whose(seat))
        case (
            p.Counted(name, seat)
            | p.Marked(name, seat)
            | p.InZone(name, seat)
            | p.Remembered(name, seat)
        ):
            yield from [Belonging(name, whose(seat))] if owner_of(game, name) else []
        case p.SameSeat(one, other) if "winner" in (one, other):
            yield Belonging("score", "each player")
        case p.Most():
            yield from (Belonging("pile", player), Belonging("pile", "each player"))
        case p.Won():
            yield Belonging("pile", player)
        case p.Leads(number):
            yield from belongings(game, number, player)
            yield from belongings(game, number, "each player")
        case p.CardsFor(seat, inner) | p.NumberFor(seat, inner):
            yield from belongings(game, inner, whose(seat))
        case p.Gathered(_, inner):
            yield from belongings(game, inner, "each player")
        case tuple():
            for each in part:
                yield from belongings(game, each, player)
        case _ if is_dataclass(part):
            ranging = getattr(part, "range", None) in SEAT_RANGES
            for field in fields(part):
                inside = getattr(part, field.name)
                yield from belongings(game, inside, "each player" if ranging else player)


def players_own(game: ResolvedGame, part: object) -> list[str]:
    """What of the player's a phrase looks at."""
    return [each.what for each in belongings(game, part) if each.whose == "player"]

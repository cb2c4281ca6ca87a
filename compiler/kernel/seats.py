"""Who sits where, and on whose side. A seat of -1 is nobody."""

from fishbook.compiler.kernel.staging import inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Ints


@inline
def side_of(seat: int) -> int:
    if game.uneven:
        return game.seating[deal.players][seat]
    return seat % deal.sides if game.teams else seat


def next_on_side(seat: int) -> int:
    for step in range(1, deal.players):
        if side_of((seat + step) % deal.players) == side_of(seat):
            return (seat + step) % deal.players
    return -1


@inline
def partner_of(seat: int) -> int:
    if game.uneven:
        return next_on_side(seat)
    return (seat + deal.sides) % deal.players if game.teams and deal.sides < deal.players else -1


@inline
def dealer_seat() -> int:
    return 0 if game.leader_deals else deal.players - 1


@inline
def seat_after(seat: int) -> int:
    return (seat + deal.players - 1 if deal.reversed else seat + 1) % deal.players


@inline
def seat_before(seat: int) -> int:
    return (seat + 1 if deal.reversed else seat + deal.players - 1) % deal.players


def seats_in_turn(seat: int) -> Ints:
    seats: Ints = []
    for _ in range(deal.players):
        seats.append(seat)
        seat = seat_after(seat)
    return seats

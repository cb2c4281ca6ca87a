"""Putting the cards of a move where they go."""

from typing import Protocol

from fishbook.compiler.kernel.builds import make_build
from fishbook.compiler.kernel.leads import played_by
from fishbook.compiler.kernel.moves import copy_played, locate
from fishbook.compiler.kernel.places import break_builds, lay, pick_up, pile_of, places
from fishbook.compiler.kernel.sight import hide
from fishbook.compiler.kernel.stacks import keep_order
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards


class Playing(Protocol):
    def is_face_down(self, seat: int, card: int, taken: Cards, value: int) -> bool: ...
    @inline
    def after_move(self, seat: int, card: int, taken: Cards, value: int, turned: Cards) -> None: ...


playing: Playing = given()


def goes_face_down(card: int, taken: Cards, value: int) -> bool:
    """Of a legal move that plays cards, whose `taken` are the very cards."""
    held = copy_played(card, taken, value) if game.copies else card
    return bool(playing.is_face_down(deal.turn, held, taken, value))


@inline
def apply(seat: int, card: int, taken: Cards, value: int) -> None:
    """Makes a legal move that plays cards, and runs its events."""
    if game.copies:
        card = copy_played(card, taken, value)
        taken = locate(seat, card, taken, value)
    played = played_by(card)
    turned = deal.turned
    face_down = playing.is_face_down(seat, card, taken, value)
    if deal.turned:
        deal.turned = 0
    else:
        deal.hands[seat] ^= played
    deal.hidden &= ~played
    if game.builds and value:
        make_build(seat, card, taken, value)
    elif taken:
        if places.as_they_lie:
            keep_order(taken)
        if taken & deal.built:
            break_builds(taken)
        if (places.robs_piles or places.robs_zones) and taken & ~deal.table:
            pick_up(taken)
        else:
            deal.table ^= taken
        deal.piles[pile_of(seat)] |= taken | played
        deal.last_taker = seat
        if places.piles_are_stacks and not places.as_they_lie:
            lay(taken)
    else:
        deal.table |= played
    lay(played)
    if face_down:
        hide(played)
    deal.has_played = seat
    playing.after_move(seat, card, taken, value if game.builds else 0, turned)
    deal.previous = played
    deal.first_move = 0

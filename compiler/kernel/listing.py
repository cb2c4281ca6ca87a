"""All that a seat may do: its cards' moves, then its calls."""

from fishbook.compiler.kernel.calls import (
    answers,
    call_objection,
    calling,
    cards_called,
    turn_calls,
)
from fishbook.compiler.kernel.copies import spelt
from fishbook.compiler.kernel.leads import is_call
from fishbook.compiler.kernel.moves import card_moves, card_objection, copy_played, locate
from fishbook.compiler.kernel.staging import inline, trial
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards, Moves, Reason


def turn_moves(seat: int, *, spelling: bool) -> Moves:
    played = card_moves(seat, spelling=spelling)
    if not calling.calls or deal.turned:
        return played
    every: Moves = []
    every.extend(played)
    every.extend(spelt(turn_calls(seat)) if spelling else turn_calls(seat))
    return every


@inline
def spelt_answers() -> Moves:
    return spelt(answers()) if game.copies else answers()


def list_moves() -> Moves:
    """The legal moves of a deal that is not over. It returns in one place only."""
    seat = deal.turn
    if calling.calls:
        moves = spelt_answers() if deal.asked else turn_moves(seat, spelling=game.copies)
    else:
        moves = card_moves(seat, spelling=game.copies)
    return moves


@trial
def moves_on_offer(seat: int, answering: bool) -> Moves:
    return answers() if deal.asked and answering else turn_moves(seat, spelling=False)


def objection(card: int, taken: Cards, value: int) -> Reason:
    """Why this move is not legal, if it is not."""
    if calling.calls and is_call(card):
        return call_objection(card, taken, value)
    return calling.must_answer if deal.asked else card_objection(card, taken, value)


def cards_meant(card: int, taken: Cards, value: int) -> Cards:
    """The very cards that a legal move takes or names."""
    if calling.calls and is_call(card):
        return cards_called(deal.turn, card, taken, value)
    if game.copies:
        return locate(deal.turn, copy_played(card, taken, value), taken, value)
    return taken

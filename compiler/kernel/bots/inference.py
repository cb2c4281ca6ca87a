"""What the last move suggests of a hidden hand: a seat that took nothing most likely could not."""

from fishbook.compiler.kernel.bots.chance import chance_below
from fishbook.compiler.kernel.bots.guesses import imagine, moves_now, rehearse
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, GUESSED_DEAL, REAL_DEAL, mind
from fishbook.compiler.kernel.bots.worths import worth_won
from fishbook.compiler.kernel.places import first_cards
from fishbook.compiler.kernel.seats import seat_before
from fishbook.compiler.kernel.staging import guarded
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import count, restore_deal

MOST_DOUBTS = 4


def seat_that_trailed() -> int:
    """The seat before, if it seems to have played from the hand it holds and taken nothing; or -1.

    A deal keeps no record of its moves, so this goes by the hands' sizes and by who took last.
    """
    full = count(deal.hands[mind.seat]) if rehearse(BEYOND_ALL) else 0
    restore_deal(REAL_DEAL)
    seat = seat_before(mind.seat)
    if deal.asked or deal.turned or deal.builds or deal.last_taker == seat or not deal.table:
        return -1
    held = count(deal.hands[seat])
    own = count(deal.hands[mind.seat])
    has_played = held < own or (held == own and held < full)
    return seat if has_played and deal.hands[seat] & mind.unseen else -1


@guarded
def passed_up_a_capture(seat: int) -> bool:
    """In the guess, had it trailed some card of the table. It spoils the deal."""
    before = chance_below(count(deal.table))
    deal.table ^= first_cards(before + 1, deal.table) ^ first_cards(before, deal.table)
    deal.turn = seat
    for offer in moves_now():
        if worth_won(offer) > 0:
            return True
    return False


def imagine_likely() -> bool:
    """As `imagine`, but it guesses again, a few times, while the last move looks unlikely."""
    for _ in range(MOST_DOUBTS if mind.trailer >= 0 else 0):
        if imagine() and not passed_up_a_capture(mind.trailer):
            restore_deal(GUESSED_DEAL)
            return True
    return imagine()

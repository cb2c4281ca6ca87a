"""The course of a deal, stage by stage: opening it, passing the turn, and finishing.

After each stage's events come its questions. If one waits, so does the deal, until `go_on`.
"""

from typing import Protocol

from fishbook.compiler.kernel.calls import (
    INSTEAD_OF_A_CARD,
    calling,
    can_call_empty_handed,
    cards_called,
    is_spoken,
    leave_for,
)
from fishbook.compiler.kernel.dealing import deal_first, deal_more, dealer
from fishbook.compiler.kernel.leads import is_call
from fishbook.compiler.kernel.listing import turn_moves
from fishbook.compiler.kernel.places import all_hands, lay
from fishbook.compiler.kernel.playing import apply
from fishbook.compiler.kernel.questions import (
    answer,
    asking,
    count_step,
    goes_on,
    has_passed,
    make_call,
    next_question,
    put_questions,
)
from fishbook.compiler.kernel.seats import dealer_seat, seat_after
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import (
    AFTER_TURN,
    BEFORE_DEAL,
    BEFORE_HANDS,
    DEALT,
    END,
    MOVE,
    OPENING,
    TURN,
    deal,
    game,
)
from fishbook.compiler.plan.primitives import Cards, card_of, taken_of, value_of


class Course(Protocol):
    """`seat` is the moment's player."""

    turn_events: bool
    long_turns: bool
    """Whether a turn can hold calls, questions or events of its own end, or be missed."""
    may_force: bool
    """Whether a call on a seat's turn can be a forced step."""
    cards_can_move: bool
    """Whether a seat that holds cards can surely play one."""
    empty_handed: bool

    @inline
    def before_deal(self, seat: int) -> None: ...
    def before_hands(self, seat: int) -> None: ...
    def opening(self, seat: int) -> bool:
        """Gives False if the deal is thrown in."""

    @inline
    def dealt(self, seat: int) -> None: ...
    def before_turn(self, seat: int) -> None: ...
    def after_turn(self, seat: int) -> None: ...
    @inline
    def at_end(self, seat: int) -> None: ...
    def score_piles(self, seat: int) -> None: ...
    def after_scoring(self, seat: int) -> None: ...


course: Course = given()


@inline
def hand_over() -> None:
    """Passes the turn to the seat that was given it, if any."""
    if deal.given:
        deal.turn = deal.given - 1
        deal.given = 0


def after_dealing() -> None:
    seat = dealer_seat()
    course.dealt(seat)
    put_questions(DEALT)
    if not deal.asked:
        hand_over()


def open_deal() -> bool:
    """Deals from a full stock, and gives False if the deal is thrown in."""
    seat = dealer_seat()
    if not has_passed(BEFORE_DEAL):
        deal.first_move = 2
        course.before_deal(seat)
        put_questions(BEFORE_DEAL)
    if goes_on() and not has_passed(BEFORE_HANDS):
        course.before_hands(seat)
        put_questions(BEFORE_HANDS)
    if goes_on() and not has_passed(OPENING):
        deal_first(seat)
        if not course.opening(seat):
            return False
        put_questions(OPENING)
    if goes_on():
        after_dealing()
    settle()
    return True


def refill() -> bool:
    """Deals more hands, and gives False if there are none to deal."""
    seat = dealer_seat()
    if not (asking.asks and deal.stage == BEFORE_HANDS):
        if dealer.once or not deal.stock:
            return False
        deal.round += 1
        deal.turn = 0
        course.before_hands(seat)
        put_questions(BEFORE_HANDS)
    if dealer.adds and not goes_on():
        return True
    share = deal_more(seat)
    if share <= 0:
        deal.round -= 1
        return False
    deal.first_move = max(deal.first_move, 1)
    after_dealing()
    return True


@inline
def has_turn(seat: int) -> bool:
    return bool(deal.hands[seat] or can_call_empty_handed(seat))


def anyone_has_turn() -> bool:
    if course.empty_handed:
        for seat in range(deal.players):
            if has_turn(seat):
                return True
        return False
    return bool(all_hands())


def settle() -> None:
    """Takes forced steps until a seat has a choice to make or the deal is over."""
    while goes_on():
        deal.has_played = -1
        if has_turn(deal.turn):
            if deal.skips[deal.turn] > 0:
                deal.skips[deal.turn] -= 1
                deal.turn = seat_after(deal.turn)
                continue
            count_step()
            if not (course.turn_events or course.long_turns):
                return
            seat = deal.turn
            course.before_turn(seat)
            if course.long_turns:
                put_questions(TURN)
                if pauses(TURN):
                    return
            else:
                hand_over()
                if deal.turn == seat and deal.hands[seat] and not deal.ending:
                    return
        elif anyone_has_turn():
            deal.turn = seat_after(deal.turn)
        elif not refill():
            break
        elif asking.loops and goes_on() and not anyone_has_turn():
            count_step()
    if not deal.asked:
        finish()


def call_on_turn(lead: int, named: Cards, value: int) -> int:
    """Makes the mover's call, and gives the stage that it ends."""
    seat = deal.turn
    taken = cards_called(seat, lead, named, value)
    stage = MOVE if leave_for(seat, lead, taken, value) == INSTEAD_OF_A_CARD else TURN
    deal.has_played = seat if stage == MOVE else -1
    make_call(seat, lead, named, value)
    put_questions(stage)
    return stage


def pauses(stage: int) -> bool:
    """Goes on with a turn from the end of a stage. False if it ends with no choice."""
    seat = deal.turn
    while not deal.asked:
        if stage == TURN:
            hand_over()
            if deal.ending or deal.turn != seat or not (deal.turned or has_turn(seat)):
                return False
            if not course.may_force or deal.turned or (course.cards_can_move and deal.hands[seat]):
                return True
            moves = turn_moves(seat, spelling=game.copies)
            if len(moves) != 1 or not is_call(card_of(moves[0])) or is_spoken(card_of(moves[0])):
                return True
            stage = call_on_turn(card_of(moves[0]), taken_of(moves[0]), value_of(moves[0]))
        elif deal.turned and not deal.ending:
            count_step()
            return True
        elif stage == MOVE and not deal.ending:
            course.after_turn(seat)
            stage = AFTER_TURN
            put_questions(stage)
        else:
            deal.turn = seat_after(seat)
            hand_over()
            return False
    return True


@inline
def conclude(seat: int) -> None:
    if asking.asks:
        deal.given = 0  # by an answer, when there is no turn left to give
    if not deal.halted:
        course.score_piles(seat)
    if not deal.halted:
        course.after_scoring(seat)
    deal.over = True


def finish() -> None:
    seat = dealer_seat()
    deal.table |= deal.turned
    lay(deal.turned)
    deal.turned = 0
    deal.given = 0
    deal.has_played = -1
    deal.left = deal.table
    if not deal.halted:
        if asking.asks:
            deal.ending = False
        course.at_end(seat)
        put_questions(END)
    if not deal.asked:
        conclude(seat)


def go_on() -> None:
    """Puts the next question, or if there is none takes the deal up where it waited."""
    if not asking.asks:
        return
    next_question()
    if deal.asked:
        return
    if deal.stage == END:
        seat = dealer_seat()
        conclude(seat)
    elif deal.stage == BEFORE_HANDS and deal.round > 1:
        if refill():
            settle()
        else:
            finish()
    elif deal.stage <= OPENING:
        open_deal()
    elif deal.stage == DEALT:
        hand_over()
        settle()
    elif not pauses(deal.stage):
        settle()


def make(card: int, taken: Cards, value: int) -> None:
    """Makes a legal move, then takes every forced step. It has no `return`."""
    seat = deal.turn
    if deal.asked:
        answer(card, taken, value)
        go_on()
    elif calling.calls and is_call(card):
        if not pauses(call_on_turn(card, taken, value)):
            settle()
    else:
        apply(seat, card, taken, value)
        if course.long_turns:
            put_questions(MOVE)
            if not pauses(MOVE):
                settle()
        elif deal.turned and not deal.ending:
            count_step()
        else:
            deal.turn = seat_after(seat)
            hand_over()
            if course.turn_events or asking.loops or deal.ending or not deal.hands[deal.turn]:
                settle()

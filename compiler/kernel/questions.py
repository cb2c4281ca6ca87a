"""Questions, which wait until a stage's events have run, and the answers to them."""

from typing import Protocol

from fishbook.compiler.kernel.calls import is_spoken, next_asked, say
from fishbook.compiler.kernel.listing import spelt_answers
from fishbook.compiler.kernel.staging import given, inline
from fishbook.compiler.kernel.state import deal
from fishbook.compiler.plan.primitives import Cards, Reason, card_of, fail, taken_of, value_of


class Asking(Protocol):
    asks: bool
    at_once: bool
    """Whether answers are ever held."""
    most_questions: int
    loops: bool
    """Whether play could go on for ever, and so its steps are limited."""
    most_steps: int
    endless: Reason


asking: Asking = given()


@inline
def count_step() -> None:
    deal.steps += 1
    if asking.loops and deal.steps > asking.most_steps:
        fail(asking.endless)


def ask(question: int, too_many: Reason) -> None:
    if len(deal.asked) + len(deal.fresh) >= asking.most_questions:
        fail(too_many)
    deal.fresh.append(question)


def make_call(seat: int, lead: int, named: Cards, value: int) -> None:
    count_step()
    say(seat, lead, named, value)


def answer(lead: int, named: Cards, value: int) -> None:
    question = next_asked()
    deal.asked.pop()
    if asking.at_once and question & 16:
        deal.held.append(16 * lead + (question & 15))
        deal.held_cards.append(named)
        deal.held_values.append(value)
    else:
        make_call(question & 15, lead, named, value)


def make_held() -> None:
    while deal.held:
        entry = deal.held[0]
        named = deal.held_cards[0]
        value = deal.held_values[0]
        deal.held.pop(0)
        deal.held_cards.pop(0)
        deal.held_values.pop(0)
        make_call(entry & 15, entry >> 4, named, value)


def next_question() -> None:
    """Takes forced answers until a seat has a choice, or no question is left."""
    while deal.asked or deal.fresh or deal.held:
        while deal.fresh:
            deal.asked.append(deal.fresh.pop())
        if deal.ending:
            deal.asked.pop()
        elif deal.held and not (deal.asked and next_asked() & 16):
            make_held()
        else:
            deal.turn = next_asked() & 15
            moves = spelt_answers()
            if not moves:
                deal.asked.pop()
            elif len(moves) > 1 or is_spoken(card_of(moves[0])):
                return
            else:
                answer(card_of(moves[0]), taken_of(moves[0]), value_of(moves[0]))
    deal.turn = deal.mover


def put_questions(stage: int) -> None:
    """Those that this stage's events have asked."""
    if asking.asks:
        deal.stage = stage
        if deal.fresh:
            deal.mover = deal.turn
            next_question()


@inline
def goes_on() -> bool:
    return not (deal.asked or deal.ending)


@inline
def has_passed(stage: int) -> bool:
    return asking.asks and deal.stage >= stage

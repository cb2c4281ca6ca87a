"""The moves that are calls: listing them, checking one and making it."""

from typing import Protocol

from fishbook.compiler.kernel.builds import add_builds, make_build
from fishbook.compiler.kernel.copies import best_fit
from fishbook.compiler.kernel.places import earliest
from fishbook.compiler.kernel.searches import choices
from fishbook.compiler.kernel.sight import unseen_by
from fishbook.compiler.kernel.staging import Cited, given, inline, note
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    ALLOWED,
    Cards,
    Move,
    Moves,
    Reason,
    card_of,
    count,
    fail,
    move,
    taken_of,
    value_of,
)

BEFORE_A_CARD, INSTEAD_OF_A_CARD = 1, 2


class CallRule(Cited, Protocol):
    """It names a value from `low` to `high`, or so many of its `cards`, or a build."""

    lead: int
    flag: int
    """Its bit in a question."""
    names_cards: bool
    builds: bool
    low: int
    high: int
    spoken: bool
    empty_handed: bool
    misnamed: Reason
    not_now: Reason

    def cards(self, seat: int) -> Cards: ...
    def named(self, taken: Cards, value: int) -> Cards: ...
    def number(self, value: int) -> int: ...
    def ban(self, seat: int, taken: Cards, value: int) -> Reason: ...
    def might(self, seat: int) -> bool:
        """Whether it could be on offer on the seat's turn, whatever it names."""

    def leave(self, seat: int, taken: Cards, value: int) -> int:
        """How it may be made on the seat's turn, or 0."""

    def needs_no_card(self, seat: int, taken: Cards, value: int) -> bool: ...
    def follow(self, seat: int, taken: Cards, value: int) -> None:
        """Counts it, and runs its events."""


class Calling(Protocol):
    calls: tuple[CallRule, ...]
    not_asked: Reason
    must_answer: Reason
    not_turned: Reason


calling: Calling = given()


@inline
def next_asked() -> int:
    return deal.asked[len(deal.asked) - 1]


def sayings(seat: int, *, call: CallRule) -> Moves:
    """All that a call can name, less what is banned."""
    note(call)
    tried: Moves = []
    if call.builds:
        add_builds(tried, seat, call.lead, by_call=True)
    elif call.names_cards:
        pool = call.cards(seat)
        for cards in choices(pool, call.low, call.high, 0, 0, bound=None):
            if not game.copies or earliest(cards, pool) == cards:
                tried.append(move(call.lead, cards, 0))
    elif call.low == call.high:
        tried.append(move(call.lead, 0, call.low))
    else:
        for value in range(call.low, call.high + 1):
            tried.append(move(call.lead, 0, value))
        if len(tried) > game.most_moves:
            fail(game.too_many)
    moves: Moves = []
    for offer in tried:
        if not call.ban(seat, taken_of(offer), value_of(offer)):
            moves.append(offer)
    return moves


def answers() -> Moves:
    """To the next question."""
    question = next_asked()
    moves: Moves = []
    for call in calling.calls:
        if question >> 5 & call.flag:
            moves.extend(sayings(question & 15, call=call))
    return moves


def turn_calls(seat: int) -> Moves:
    moves: Moves = []
    for call in calling.calls:
        if call.might(seat):
            for offer in sayings(seat, call=call):
                if call.leave(seat, taken_of(offer), value_of(offer)):
                    moves.append(offer)
    return moves


def can_call_empty_handed(seat: int) -> bool:
    for call in calling.calls:
        if call.empty_handed and call.might(seat):
            for offer in sayings(seat, call=call):
                if call.needs_no_card(seat, taken_of(offer), value_of(offer)):
                    return True
    return False


def is_spoken(lead: int) -> bool:
    return any(call.spoken and lead == call.lead for call in calling.calls)


def only_names(lead: int) -> bool:
    """Whether this is a call that neither takes nor builds."""
    return any(not call.builds and lead == call.lead for call in calling.calls)


def cards_named(offer: Move) -> Cards:
    for call in calling.calls:
        if card_of(offer) == call.lead:
            return call.named(taken_of(offer), value_of(offer))
    return 0


def number_named(offer: Move) -> int:
    for call in calling.calls:
        if card_of(offer) == call.lead:
            return call.number(value_of(offer))
    return value_of(offer)


def cards_called(seat: int, lead: int, named: Cards, value: int) -> Cards:
    """The very cards that a call means, of those that it could name now."""
    for call in calling.calls:
        if call.names_cards and lead == call.lead:
            return earliest(named, call.cards(seat))
        if call.builds and lead == call.lead:
            tried: Moves = []
            add_builds(tried, seat, lead, by_call=True)
            return best_fit(tried, named, value)
    return 0


def leave_for(seat: int, lead: int, taken: Cards, value: int) -> int:
    for call in calling.calls:
        if lead == call.lead:
            return call.leave(seat, taken, value)
    return 0


def call_objection(lead: int, named: Cards, value: int) -> Reason:
    seat = deal.turn
    taken = cards_called(seat, lead, named, value)
    for call in calling.calls:
        if lead == call.lead:
            if deal.asked:
                if not next_asked() >> 5 & call.flag:
                    return calling.not_asked
            elif deal.turned:
                return calling.not_turned
            elif not call.might(seat):
                return call.not_now
            size = count(named) if call.names_cards else value
            if count(taken) != count(named) or not (
                call.builds or (size >= call.low and size <= call.high)
            ):
                return call.misnamed
            reason = call.ban(seat, taken, value)
            if not (reason or deal.asked or call.leave(seat, taken, value)):
                reason = call.not_now
            # Any other answer would tell the caller where an unseen card is.
            return call.misnamed if reason and taken & unseen_by(seat) else reason
    return ALLOWED


def say(seat: int, lead: int, named: Cards, value: int) -> None:
    taken = cards_called(seat, lead, named, value)
    for call in calling.calls:
        if lead == call.lead:
            if call.builds and taken:
                make_build(seat, lead, taken, value)
            call.follow(seat, taken, value if taken or not call.builds else 0)

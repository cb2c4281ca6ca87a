"""The course of a deal: dealing, making a move, passing the turn and finishing."""

from typing import Protocol

from fishbook.compiler.kernel.builds import make_build
from fishbook.compiler.kernel.moves import locate, playable
from fishbook.compiler.kernel.places import all_hands, break_builds, draw, lay, pile_of, places
from fishbook.compiler.kernel.staging import Cited, given, inline, note
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards, Reason, bit, count, fail, lowest


class Dealer(Cited, Protocol):
    once: bool
    further_cards: tuple[int, ...]
    """A dummy for each card of a hand after the first, if it pays to deal them without a loop."""
    burials: tuple[Cited, ...]
    all_buried: Reason

    def hand(self, seat: int) -> int: ...
    def table(self, seat: int) -> int: ...
    def buried(self, seat: int) -> Cards: ...


class Course(Protocol):
    """`seat` is the moment's player."""

    turn_events: bool
    loops: bool
    """Whether a rule can send cards back, or pass a turn on unplayed. Without one, deals end."""
    most_steps: int
    endless: Reason

    def opening(self, seat: int) -> bool:
        """Gives False if the deal is thrown in."""

    @inline
    def dealt(self, seat: int) -> None: ...
    def before_turn(self, seat: int) -> None: ...
    @inline
    def after_move(self, seat: int, card: int, taken: Cards, value: int, turned: Cards) -> None: ...
    @inline
    def at_end(self, seat: int) -> None: ...
    def score_piles(self, seat: int) -> None: ...


dealer: Dealer = given()
course: Course = given()


def deal_hands(share: int) -> None:
    stock = deal.stock
    for holder in range(deal.players):
        hand: Cards = 0
        for _ in range(share):
            hand |= bit(stock.pop())
        deal.hands[holder] = hand


def deal_table(seat: int, wanted: int) -> None:
    if not dealer.burials:
        deal.table = draw(wanted)
        return
    for burial in dealer.burials:
        note(burial)
    for _ in range(len(deal.stock)):
        if count(deal.table) >= wanted:
            return
        if bit(deal.stock[len(deal.stock) - 1]) & dealer.buried(seat):
            deal.stock.insert(0, deal.stock.pop())
        else:
            deal.table |= draw(1)
    if count(deal.table) < wanted and deal.stock:
        fail(dealer.all_buried)


@inline
def hand_over() -> None:
    """Passes the turn to the seat that was given it, if any."""
    if deal.given:
        deal.turn = deal.given - 1
        deal.given = 0


def after_dealing() -> None:
    seat = deal.players - 1
    course.dealt(seat)
    hand_over()


def open_deal() -> bool:
    """Deals from a full stock into fresh fields, and gives False if the deal is thrown in."""
    seat = deal.players - 1
    note(dealer)
    wanted = dealer.table(seat)
    deal_hands(min(dealer.hand(seat), len(deal.stock) // deal.players))
    deal_table(seat, wanted)
    if not course.opening(seat):
        return False
    if not deal.ending:
        after_dealing()
    settle()
    return True


def refill() -> bool:
    """Deals more hands, and gives False if there are none to deal."""
    if dealer.once or not deal.stock:
        return False
    seat = deal.players - 1
    deal.round += 1
    share = dealer.hand(seat)
    stock = deal.stock
    deal.turn = 0
    if share * deal.players > len(stock):
        share = len(stock) // deal.players
        deal_hands(share)
        deal.table |= draw(deal.players)
    elif dealer.further_cards:
        for holder in range(deal.players):
            hand: Cards = bit(stock.pop())
            for _ in dealer.further_cards:
                hand |= bit(stock.pop())
            deal.hands[holder] = hand
    else:
        deal_hands(share)
    if share <= 0:
        deal.round -= 1
        return False
    after_dealing()
    return True


@inline
def count_step() -> None:
    deal.steps += 1
    if course.loops and deal.steps > course.most_steps:
        fail(course.endless)


def settle() -> None:
    """Takes forced steps until a seat has a choice to make or the deal is over."""
    while not deal.ending:
        if deal.hands[deal.turn]:
            count_step()
            if not course.turn_events:
                return
            seat = deal.turn
            course.before_turn(seat)
            hand_over()
            if deal.turn == seat and deal.hands[seat] and not deal.ending:
                return
        elif all_hands():
            deal.turn = (deal.turn + 1) % deal.players
        elif not refill():
            break
        elif course.loops and not all_hands():
            count_step()
    finish()


def finish() -> None:
    seat = deal.players - 1
    deal.table |= deal.turned
    lay(deal.turned)
    deal.turned = 0
    deal.given = 0
    deal.left = deal.table
    course.at_end(seat)
    course.score_piles(seat)
    deal.over = True


@inline
def apply(seat: int, card: int, taken: Cards, value: int) -> None:
    """Makes a legal move, and runs its events."""
    if game.copies:
        card = lowest(playable() & game.copies_of[card])
        taken = locate(seat, card, taken, value)
    played = bit(card)
    turned = deal.turned
    if deal.turned:
        deal.turned = 0
    else:
        deal.hands[seat] ^= played
    deal.hidden &= ~played
    if game.builds and value:
        make_build(seat, card, taken, value)
    elif taken:
        if taken & deal.built:
            break_builds(taken)
        if game.robs:
            deal.table &= ~taken
            for other in range(deal.players):
                deal.piles[other] &= ~taken
        else:
            deal.table ^= taken
        deal.piles[pile_of(seat)] |= taken | played
        deal.last_taker = seat
        if places.piles_are_stacks:
            lay(taken)
    else:
        deal.table |= played
    lay(played)
    course.after_move(seat, card, taken, value if game.builds else 0, turned)
    deal.previous = game.copies_of[card] if game.copies else played


def make(card: int, taken: Cards, value: int) -> None:
    """Makes a legal move, then takes every forced step. It has no `return`."""
    seat = deal.turn
    apply(seat, card, taken, value)
    if deal.turned and not deal.ending:
        count_step()
    else:
        deal.turn = (seat + 1) % deal.players
        hand_over()
        if course.turn_events or course.loops or deal.ending or not deal.hands[deal.turn]:
            settle()

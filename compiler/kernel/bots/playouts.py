"""The expert's playouts, in which every seat plays quickly for what it can win."""

from fishbook.compiler.kernel.bots.chance import chance_below
from fishbook.compiler.kernel.bots.guesses import moves_now, play_move
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, SPARE_DEAL, mind
from fishbook.compiler.kernel.bots.options import move_in_guess
from fishbook.compiler.kernel.bots.rewards import PRIZE_SPREADS, final_merits, lead_in, merits_now
from fishbook.compiler.kernel.bots.worths import worth_of_cards, worth_played
from fishbook.compiler.kernel.calls import calling
from fishbook.compiler.kernel.leads import is_call
from fishbook.compiler.kernel.places import side_pile
from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.staging import guarded, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    Move,
    Moves,
    card_of,
    cards_of,
    keep_deal,
    quotient,
    restore_deal,
    taken_of,
    value_of,
)

NEAR_TURNS = 3
"""For each seat. These are played with more care, and then the standing is taken."""
MOST_TRIED = 12
LONGEST_SENSIBLE = 300
"""Moves in a playout. Past that they are random, lest it go round for ever."""


@inline
def is_a_call(offer: Move) -> bool:
    return bool(calling.calls) and is_call(card_of(offer))


def appeal_of(offer: Move) -> int:
    """In sixteenths of worth: all that it wins, some of what it builds, less a little laid down."""
    if is_a_call(offer):
        return -(BEYOND_ALL // 2)
    appeal = worth_played(card_of(offer))
    if not taken_of(offer):
        return -2 * appeal
    for card in cards_of(taken_of(offer)):
        appeal += mind.worth[card] + 1
    return 4 * appeal if game.builds and value_of(offer) else 16 * appeal


def most_appealing(moves: Moves) -> Move:
    start = chance_below(len(moves))
    best = moves[start]
    most = -BEYOND_ALL
    for at in range(start, start + len(moves)):
        offer = moves[at % len(moves)]
        appeal = appeal_of(offer)
        if appeal > most:
            best = offer
            most = appeal
    return best


def most_rewarding(moves: Moves) -> Move:
    """Makes each move, to count its points as well. A call that brings none loses to a card."""
    side = side_of(deal.turn)
    for_a_call = 0 if is_a_call(moves[0]) else min(0, appeal_of(moves[0])) - 1
    keep_deal(SPARE_DEAL)
    start = chance_below(len(moves))
    best = moves[start]
    most = -BEYOND_ALL
    for at in range(start, start + len(moves)):
        offer = moves[at % len(moves)]
        appeal = for_a_call if is_a_call(offer) else appeal_of(offer)
        play_move(offer)
        gain = 16 * min(2, deal.sides) * lead_in(merits_now(), side)
        mind.work += 3
        restore_deal(SPARE_DEAL)
        if gain + appeal > most:
            best = offer
            most = gain + appeal
    return best


def is_worth_trying(moves: Moves, is_near: bool) -> bool:
    """Whether there is a call to weigh, or a choice of captures that is near enough to matter."""
    if len(moves) > MOST_TRIED:
        return False
    if is_a_call(moves[len(moves) - 1]):
        return True
    captures = 0
    if is_near:
        for offer in moves:
            if taken_of(offer) and not value_of(offer):
                captures += 1
    return captures > 1


def play_sensibly(is_near: bool, played: int) -> None:
    moves = moves_now()
    if len(moves) == 1:
        play_move(moves[0])
    elif played > LONGEST_SENSIBLE:
        play_move(moves[chance_below(len(moves))])
    elif (is_near or calling.calls) and is_worth_trying(moves, is_near):
        play_move(most_rewarding(moves))
    else:
        play_move(most_appealing(moves))


def standing_of(side: int) -> int:
    """Its lead in points, and in the worth of the cards won."""
    merits = merits_now()
    if not deal.over:
        for seat in range(deal.players):
            is_first = True
            for other in range(seat):
                if side_of(other) == side_of(seat):
                    is_first = False
            if is_first:
                merits[side_of(seat)] += worth_of_cards(side_pile(seat))
    mind.work += 6
    return lead_in(merits, side)


@guarded
def play_option_out(option: int, to_the_end: bool) -> bool:
    """The outcome is the standing a few turns on. The end and its prizes are put on that scale."""
    side = side_of(mind.seat)
    seat = mind.seat
    play_move(move_in_guess(option))
    played = 1
    turns = 0
    while not deal.over:
        if deal.turn != seat:
            seat = deal.turn
            turns += 1
        if turns >= NEAR_TURNS * deal.players:
            break
        play_sensibly(True, played)
        played += 1
    mind.outcome = standing_of(side)
    if to_the_end:
        start = mind.work
        while not deal.over:
            play_sensibly(False, played)
            played += 1
            mind.far_moves += 1
        mind.far_work += mind.work - start
        mind.rest = quotient(3 * lead_in(final_merits(), side), 3 + PRIZE_SPREADS) - mind.outcome
    return True

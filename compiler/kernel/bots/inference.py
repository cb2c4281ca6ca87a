"""What the play suggests of hidden hands: a seat seldom holds a card that would have won more.

A deal keeps no record of its moves, so a seat notes how it leaves things, and compares them with
how it finds them. `mind.memory` has only what that seat saw, and lasts until its next choice.
"""

from fishbook.compiler.kernel.bots.chance import in_random_order, stir, zeros
from fishbook.compiler.kernel.bots.guesses import imagine, play_move
from fishbook.compiler.kernel.bots.mind import GUESSED_DEAL, LIKELY, REAL_DEAL, mind
from fishbook.compiler.kernel.bots.options import move_in_guess
from fishbook.compiler.kernel.bots.worths import worth_of_cards, worth_won
from fishbook.compiler.kernel.listing import turn_moves
from fishbook.compiler.kernel.places import all_piles, pile_of, places
from fishbook.compiler.kernel.staging import guarded
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards, bit, cards_of, count, restore_deal

NOTED_STOCK, NOTED_TURN, NOTED_HANDS = 0, 1, 2
"""Where the memory has the stock's size, the next to move, and each hand's size. Then it has where
each card was seen, and last the odds that each seat holds each card."""
NOT_SEEN, SEEN_ON_TABLE, SEEN_IN_HAND, SEEN_IN_PILE = 0, 1, 2, 3
ODDS_AFTER_NO_CAPTURE, ODDS_AFTER_A_LESSER_ONE = 100, 250
FIRST_STIRS = 6


def sighting_of(card: int) -> int:
    return NOTED_HANDS + deal.players + card


def odds_of(seat: int, card: int) -> int:
    return sighting_of(card) + (1 + seat) * game.pack_size


def cards_noted(where: int) -> Cards:
    cards: Cards = 0
    for card in range(game.pack_size):
        if mind.memory[sighting_of(card)] == where:
            cards |= bit(card)
    return cards


def follows_memory() -> bool:
    """Whether this can be the deal remembered, one turn on."""
    if len(mind.memory) != odds_of(deal.players, 0) or len(deal.stock) > mind.memory[NOTED_STOCK]:
        return False
    kept = cards_noted(SEEN_IN_HAND)
    won = 0 if places.robs_piles else cards_noted(SEEN_IN_PILE) & ~mind.unseen
    return deal.hands[mind.seat] & kept == kept and all_piles() & won == won


def allow_for_new_cards(seat: int, fresh: int) -> None:
    """Nothing is known of so many of the cards that it holds."""
    held = count(deal.hands[seat])
    for at in range(odds_of(seat, 0), odds_of(seat, game.pack_size if fresh > 0 else 0)):
        mind.memory[at] += (LIKELY - mind.memory[at]) * fresh // held


@guarded
def doubt_better_cards(seat: int, faced: Cards, gain: int) -> bool:
    """Lowers the odds of each card that would have won clearly more. It spoils the deal."""
    odds = ODDS_AFTER_A_LESSER_ONE if gain else ODDS_AFTER_NO_CAPTURE
    deal.table = faced
    deal.turned = 0
    deal.turn = seat
    for card in cards_of(mind.pool):
        deal.hands[seat] = bit(card)
        most = 0
        for offer in turn_moves(seat, spelling=game.copies):
            mind.work += 2
            most = max(most, worth_won(offer))
        if 4 * most > 5 * max(0, gain):
            at = odds_of(seat, card)
            mind.memory[at] = 1 + mind.memory[at] * odds // LIKELY
        if mind.work > mind.limit:
            break
    return True


def judge_turn(seat: int) -> None:
    """Only the next seat is known to have faced the whole table that was left."""
    before = mind.memory[NOTED_HANDS + seat]
    held = count(deal.hands[seat])
    if held == before and len(deal.stock) == mind.memory[NOTED_STOCK]:
        return
    if held <= before and deal.hands[seat] & mind.pool and not deal.builds:
        faced = cards_noted(SEEN_ON_TABLE) & ~mind.pool
        won = deal.piles[pile_of(seat)] & ~cards_noted(SEEN_IN_PILE) & ~mind.pool
        if seat != mind.memory[NOTED_TURN]:
            faced &= deal.table
        doubt_better_cards(seat, faced, worth_of_cards(won))
        restore_deal(GUESSED_DEAL)
    allow_for_new_cards(seat, held - max(0, before - 1))


def recall(work: int) -> None:
    """Brings the odds up to date with about so much work, and has later guesses heed them."""
    restore_deal(REAL_DEAL)
    mind.limit = mind.work + work
    if not (follows_memory() and imagine()):
        mind.memory = []
        for at in range(odds_of(deal.players, 0)):
            mind.memory.append(0 if at < odds_of(0, 0) else LIKELY)
        return
    for seat in range(deal.players):
        if seat != mind.seat:
            judge_turn(seat)
    restore_deal(REAL_DEAL)
    spots = zeros(count(mind.pool))
    for at in range(len(mind.unknown)):
        for seat in range(deal.players):
            if deal.hands[seat] & bit(mind.unknown[at]):
                spots[at] = odds_of(seat, 0)
    mind.odds_for_spot.extend(spots)
    mind.drawn = []
    mind.drawn.extend(in_random_order(mind.pool))
    for _ in range(FIRST_STIRS):
        stir()


@guarded
def note_outcome(option: int) -> bool:
    """Of the move chosen, as far as it is the same in every guess."""
    held = zeros(deal.players)
    for seat in range(deal.players):
        held[seat] = count(deal.hands[seat])
    play_move(move_in_guess(option))
    mind.memory[NOTED_STOCK] = len(deal.stock)
    mind.memory[NOTED_TURN] = deal.turn
    for seat in range(deal.players):
        mind.memory[NOTED_HANDS + seat] = count(deal.hands[seat])
        allow_for_new_cards(seat, count(deal.hands[seat]) - held[seat])
    for card in range(game.pack_size):
        where = NOT_SEEN
        if bit(card) & deal.table & ~deal.built:
            where = SEEN_ON_TABLE
        elif bit(card) & deal.hands[mind.seat]:
            where = SEEN_IN_HAND
        elif bit(card) & all_piles():
            where = SEEN_IN_PILE
        mind.memory[sighting_of(card)] = NOT_SEEN if bit(card) & mind.pool else where
    return not deal.over


def remember(option: int) -> None:
    if not (imagine() and note_outcome(option)):
        mind.memory = []

"""What cards are worth in a pile, found by trying the game's own scoring; and so what moves are."""

from fishbook.compiler.kernel.bots.chance import chance_below, zeros
from fishbook.compiler.kernel.bots.guesses import guessing
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, ONE_POINT, mind
from fishbook.compiler.kernel.calls import calling
from fishbook.compiler.kernel.course import settle
from fishbook.compiler.kernel.leads import is_call, played_by
from fishbook.compiler.kernel.places import lay
from fishbook.compiler.kernel.results import judging, points_from
from fishbook.compiler.kernel.seats import side_of
from fishbook.compiler.kernel.staging import guarded, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    Cards,
    Ints,
    Move,
    Moves,
    Sets,
    bit,
    card_of,
    cards_of,
    clear_deal,
    quotient,
    taken_of,
    value_of,
)

SHARINGS = 48
MOST_POINTS_HEEDED = 100_000


def merit_of_side(side: int) -> int:
    """Its points so far, of which more are better."""
    points = max(-MOST_POINTS_HEEDED, min(MOST_POINTS_HEEDED, points_from(side)))
    return ONE_POINT * (-points if judging.lowest_wins else points)


@guarded
def score_shares(shares: Sets, card: int, owner: int, rival: int) -> bool:
    """The outcome is side 0's lead over its rival, with these piles but this card so owned."""
    clear_deal()
    for side in range(deal.sides):
        seat = 0
        while side_of(seat) != side:
            seat += 1
        deal.piles[seat] = shares[side] | bit(card) if side == owner else shares[side] & ~bit(card)
        lay(deal.piles[seat])
    settle()
    mind.outcome = merit_of_side(0) - (merit_of_side(rival) if rival < deal.sides else 0)
    return True


def weigh_cards(loose: Cards) -> Ints:
    """For each of these cards, how far holding it at the end puts a side ahead, on average.

    They are shared out at random, and scored with the card in the one pile and then the other.
    Where there is only one side, the other pile is out of play.
    """
    rivals = max(2, deal.sides)
    swings = zeros(game.pack_size)
    for sharing in range(SHARINGS):
        rival = 1 + sharing % (rivals - 1)
        shares: Sets = []
        for _ in range(rivals):
            shares.append(0)
        for card in cards_of(loose):
            owner = chance_below(rivals)
            shares[owner] |= bit(card)
        as_shared = BEYOND_ALL
        for card in cards_of(loose):
            leads: Ints = []
            for turn in range(2):
                owner = turn * rival
                is_there = bool(shares[owner] & bit(card))
                if is_there and as_shared != BEYOND_ALL:
                    leads.append(as_shared)
                elif score_shares(shares, card, owner, rival):
                    leads.append(mind.outcome)
                    as_shared = mind.outcome if is_there else as_shared
            if len(leads) == 2:
                swings[card] += leads[0] - leads[1]
    for card in range(game.pack_size):
        swings[card] = quotient(swings[card], min(2, deal.sides) * SHARINGS)
    return swings


def learn_worth() -> None:
    """Finds each card's usual worth. It spoils the deal."""
    mind.chance = 20_000_003
    weights = weigh_cards(guessing.packs[deal.players])
    mind.worth = []
    for card in range(game.pack_size):
        total = 0
        copies = 0
        for copy in cards_of(game.copies_of[card] if game.copies else bit(card)):
            if guessing.packs[deal.players] & bit(copy):
                total += weights[copy]
                copies += 1
        mind.worth.append(quotient(total, copies))


def worth_of_cards(cards: Cards) -> int:
    total = 0
    for card in cards_of(cards):
        total += mind.worth[card]
    return total


@inline
def worth_played(lead: int) -> int:
    return worth_of_cards(played_by(lead)) if game.several else mind.worth[lead]


def worth_won(offer: Move) -> int:
    if not taken_of(offer) or value_of(offer) or (calling.calls and is_call(card_of(offer))):
        return 0
    return worth_played(card_of(offer)) + worth_of_cards(taken_of(offer))


def liking_for(offer: Move) -> int:
    """By the worth of the cards won, then by that of those kept back.

    A call comes after any card, so that a bot does not make a free one for ever.
    """
    if calling.calls and is_call(card_of(offer)):
        return -(BEYOND_ALL // 4)
    if value_of(offer) or not taken_of(offer):
        return -worth_played(card_of(offer))
    won = worth_won(offer)
    if won < 0:
        return won - BEYOND_ALL // 2
    return won + BEYOND_ALL // 2 if won else 0


def best_liked(moves: Moves) -> int:
    best = 0
    most = -BEYOND_ALL
    for at in range(len(moves)):
        liking = liking_for(moves[at])
        if liking > most:
            best = at
            most = liking
    return best

"""The moves as the seat to move knows them, and their ranking."""

from fishbook.compiler.kernel.bots.chance import chance_below
from fishbook.compiler.kernel.bots.guesses import guessing, moves_now
from fishbook.compiler.kernel.bots.mind import GUESSED_DEAL, REAL_DEAL, mind
from fishbook.compiler.kernel.listing import cards_meant
from fishbook.compiler.kernel.places import first_cards
from fishbook.compiler.plan.primitives import (
    Cards,
    Move,
    Moves,
    card_of,
    count,
    distinct,
    fail,
    move,
    restore_deal,
    taken_of,
    value_of,
)


def is_same_move(one: Move, other: Move) -> bool:
    if card_of(one) != card_of(other):
        return False
    return taken_of(one) == taken_of(other) and value_of(one) == value_of(other)


def unseen_in(offer: Move) -> Cards:
    if not guessing.veiled:
        return 0
    return cards_meant(card_of(offer), taken_of(offer), value_of(offer)) & mind.pool


def behind_veil(offer: Move) -> Move:
    """A move that names unseen cards, with only their number to show for them."""
    meant = cards_meant(card_of(offer), taken_of(offer), value_of(offer))
    blanks = first_cards(count(meant & mind.pool), mind.pool)
    return move(card_of(offer), meant & ~mind.pool | blanks, value_of(offer))


def list_options(moves: Moves) -> None:
    """Moves that the seat cannot tell apart are one option. They are ranked at random."""
    mind.options = []
    veiled: Moves = []
    for offer in moves:
        if guessing.veiled and unseen_in(offer):
            veiled.append(behind_veil(offer))
        else:
            mind.options.append(offer)
    mind.plain = len(mind.options)
    if guessing.veiled:
        for offer in distinct(veiled):
            mind.options.append(offer)
    mind.ranked = []
    mind.merits = []
    mind.likings = []
    for option in range(len(mind.options)):
        mind.merits.append(0)
        mind.likings.append(0)
        mind.ranked.append(option)
        other = chance_below(option + 1)
        mind.ranked[option] = mind.ranked[other]
        mind.ranked[other] = option


def meaning_of(option: int, moves: Moves) -> int:
    """Which of these moves an option stands for, or -1. If several fit, it is any of them."""
    found = -1
    fits = 0
    for at in range(len(moves)):
        if unseen_in(moves[at]):
            is_it = option >= mind.plain and is_same_move(
                behind_veil(moves[at]), mind.options[option]
            )
        else:
            is_it = option < mind.plain and is_same_move(moves[at], mind.options[option])
        if is_it:
            fits += 1
            found = at if fits == 1 or chance_below(fits) == 0 else found
    return found


def move_in_guess(option: int) -> Move:
    """Goes back to the guess. The rules break down if the option is not on offer there."""
    mind.work += 1
    restore_deal(GUESSED_DEAL)
    if not guessing.veiled or option < mind.plain:
        return mind.options[option]
    moves = moves_now()
    at = meaning_of(option, moves)
    if at < 0:
        fail(guessing.stuck)
    return moves[at]


def real_move(option: int, moves: Moves) -> int:
    """Which real move is the option chosen. Which it is must not show in later choices."""
    if not guessing.veiled:
        return option
    restore_deal(REAL_DEAL)
    chance = mind.chance
    at = meaning_of(option, moves)
    mind.chance = chance
    return at


def outranks(option: int, rival: int) -> bool:
    if mind.merits[option] != mind.merits[rival]:
        return mind.merits[option] > mind.merits[rival]
    return mind.likings[option] > mind.likings[rival]


def put_first(wanted: int) -> None:
    """Brings so many of the best options to the front, in order."""
    for place in range(min(wanted, len(mind.ranked))):
        best = place
        for at in range(place + 1, len(mind.ranked)):
            if outranks(mind.ranked[at], mind.ranked[best]):
                best = at
        option = mind.ranked[best]
        mind.ranked[best] = mind.ranked[place]
        mind.ranked[place] = option


def keep_best(wanted: int) -> None:
    put_first(wanted)
    while len(mind.ranked) > wanted:
        mind.ranked.pop()

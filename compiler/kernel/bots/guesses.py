"""Guesses at all that the seat to move does not know. A bot plays only in these.

`survey` alone reads the unseen cards, and only to list the spots where they lie.
"""

from typing import Protocol

from fishbook.compiler.kernel.bots.chance import chance_below, in_random_order, stir, zeros
from fishbook.compiler.kernel.bots.mind import GUESSED_DEAL, REAL_DEAL, mind
from fishbook.compiler.kernel.calls import next_asked
from fishbook.compiler.kernel.course import make, open_deal
from fishbook.compiler.kernel.listing import list_moves, spelt_answers
from fishbook.compiler.kernel.places import OwnedPlace, SharedPlace, all_hands, places
from fishbook.compiler.kernel.questions import asking
from fishbook.compiler.kernel.searches import search
from fishbook.compiler.kernel.sight import unseen_by
from fishbook.compiler.kernel.staging import given, guarded, inline
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.kernel.tallies import values_of
from fishbook.compiler.plan.primitives import (
    Cards,
    Ints,
    Move,
    Moves,
    Reason,
    Sets,
    bit,
    card_of,
    cards_of,
    clear_deal,
    count,
    fail,
    keep_deal,
    restore_deal,
    taken_of,
    value_of,
)


class Secret(Protocol):
    """A secret counter, variable or count of calls."""

    owners: int
    entries: Ints
    """If it is a queue."""

    def own(self, seat: int) -> int:
        """The owner whose secret this seat knows, or -1."""

    def held_by(self, owner: int) -> int: ...
    @inline
    def put(self, owner: int, told: int) -> None: ...


class Guessing(Protocol):
    packs: Sets
    """For each number of players."""
    masks: tuple[SharedPlace, ...]
    mask_lists: tuple[OwnedPlace, ...]
    """Between them, every field that follows an unseen card."""
    told_apart: bool
    """Whether two unseen cards in one place can differ in what is known of them."""
    veiled: bool
    """Whether a move can name unseen cards."""
    secrets: bool
    numbers: tuple[Secret, ...]
    marks: tuple[Secret, ...]
    queues: tuple[Secret, ...]
    put_to_each: tuple[int, ...]
    put_at_once: Ints
    """The questions whose answers are held, by their calls as bits; and those put to many."""
    stuck: Reason


guessing: Guessing = given()


def moves_now() -> Moves:
    moves = list_moves()
    mind.work += (3 if game.builds else 1) * (1 + len(moves))
    if len(moves) == 0:
        fail(guessing.stuck)
    return moves


def play_move(chosen: Move) -> None:
    mind.work += 1
    make(card_of(chosen), taken_of(chosen), value_of(chosen))


def report_endless() -> None:
    """Other breakdowns are put down to a guess. This one would take hours to meet at every move."""
    if asking.loops and deal.steps > asking.most_steps:
        fail(asking.endless)


def known_of(card: int) -> int:
    """All that is known of an unseen card besides its place."""
    if bit(card) & places.stacked:
        return deal.laid[card]
    signs = 1 if bit(card) & deal.previous else 0
    signs = 2 * signs + (1 if bit(card) & deal.hidden else 0)
    for seen in deal.seen:
        signs = 2 * signs + (1 if bit(card) & seen else 0)
    return signs


def line_up(cards: Cards) -> None:
    """Lists those of one place's cards that are unseen, and not yet listed."""
    start = len(mind.unknown)
    for card in cards_of(cards & mind.unseen):
        at = len(mind.unknown)
        mind.unknown.append(card)
        while (
            guessing.told_apart and at > start and known_of(mind.unknown[at - 1]) > known_of(card)
        ):
            mind.unknown[at] = mind.unknown[at - 1]
            at -= 1
            mind.unknown[at] = card
    mind.pool &= ~cards | mind.unseen


def survey() -> None:
    mind.seat = deal.turn
    mind.unseen = unseen_by(deal.turn)
    mind.pool = guessing.packs[deal.players]
    mind.unknown = []
    mind.odds_for_spot = []
    for card in deal.stock:
        if mind.unseen & bit(card):
            mind.unknown.append(card)
        else:
            mind.pool &= ~bit(card)
    for build in deal.builds:
        line_up(build)
    for shared in places.shared:
        line_up(shared.cards & ~deal.built)
    for owned in places.owned:
        for part in owned.parts:
            line_up(part)
    mind.unseen = 0
    mind.heights = []
    for card in mind.unknown:
        mind.unseen |= bit(card)
        mind.heights.append(deal.laid[card] if bit(card) & places.stacked else 0)
    while len(mind.stand_in) < game.pack_size:
        mind.stand_in.append(0)
    keep_deal(REAL_DEAL)


def is_certain() -> bool:
    """Whether every guess is the same: no secrets, and the cards left over all in one hand."""
    if guessing.secrets or deal.held:
        return False
    for hand in deal.hands:
        if hand & mind.pool == mind.pool:
            return True
    return not mind.unseen or count(mind.pool) == 1


def guessed(cards: Cards) -> Cards:
    found = cards & ~mind.unseen
    for card in cards_of(cards & mind.unseen):
        found |= bit(mind.stand_in[card])
    return found


def counts_as(card: int, value: int) -> bool:
    return value in values_of(card, table=search.playing_value)


def with_builders_cards(drawn: Ints) -> Ints:
    """The cards drawn for the unknown spots, so moved that a builder holds their build's value."""
    order: Ints = []
    order.extend(drawn)
    pledged = zeros(len(order))
    for build in range(len(deal.builds)):
        value = deal.build_values[build]
        for seat in range(deal.players):
            lacks = bool(deal.build_bound[build] >> seat & 1)
            for card in cards_of(deal.hands[seat] & ~mind.unseen):
                if counts_as(card, value):
                    lacks = False
            spot = -1
            spare = -1
            for at in range(len(order) if lacks else 0):
                in_hand = at < len(mind.unknown) and bool(deal.hands[seat] & bit(mind.unknown[at]))
                if counts_as(order[at], value):
                    if in_hand:
                        lacks = False
                        pledged[at] = 1
                        break
                    if not pledged[at]:
                        spare = at
                elif in_hand and not pledged[at]:
                    spot = at
            if lacks and spot >= 0 and spare >= 0:
                moved = order[spot]
                order[spot] = order[spare]
                order[spare] = moved
                pledged[spot] = 1
    return order


def guess_cards() -> None:
    order: Ints = []
    if mind.odds_for_spot:
        stir()
        order.extend(mind.drawn)
    else:
        order = in_random_order(mind.pool)
    mind.work += len(order) // 2
    if deal.builds:
        order = with_builders_cards(order)
    for at in range(len(mind.unknown)):
        mind.stand_in[mind.unknown[at]] = order[at]
        deal.laid[order[at]] = mind.heights[at]
        deal.stands[order[at]] = 0
    for at in range(len(deal.stock)):
        if mind.unseen & bit(deal.stock[at]):
            deal.stock[at] = mind.stand_in[deal.stock[at]]
    for mask in guessing.masks:
        mask.cards = guessed(mask.cards)
    for masks in guessing.mask_lists:
        for at in range(len(masks.parts)):
            masks.parts[at] = guessed(masks.parts[at])


def still_to_come() -> int:
    """Falls as the cards are played, and as questions are answered."""
    return 4096 * (len(deal.stock) + count(all_hands())) + len(deal.asked)


@guarded
def rehearse(as_far_as: int) -> bool:
    """Plays another deal at random."""
    clear_deal()
    order = in_random_order(guessing.packs[deal.players])
    while order:
        deal.stock.append(order.pop())
    if not open_deal():
        return False
    while not deal.over and still_to_come() > as_far_as:
        moves = moves_now()
        play_move(moves[chance_below(len(moves))])
    return True


def guess_secrets() -> None:
    """Gives the real deal the others' secrets from a rehearsal, as far as that got."""
    as_far_as = still_to_come()
    for _ in range(8):
        if rehearse(as_far_as):
            break
        report_endless()
    numbers: Ints = []
    marks: Sets = []
    for secret in guessing.numbers:
        for owner in range(secret.owners):
            numbers.append(secret.held_by(owner))
    for secret in guessing.marks:
        for owner in range(secret.owners):
            marks.append(secret.held_by(owner))
    for secret in guessing.queues:
        numbers.append(len(secret.entries))
        numbers.extend(secret.entries)
    restore_deal(REAL_DEAL)
    read = 0
    for secret in guessing.marks:
        for owner in range(secret.owners):
            if owner != secret.own(mind.seat):
                secret.put(owner, marks[read])
            read += 1
    read = 0
    for secret in guessing.numbers:
        for owner in range(secret.owners):
            if owner != secret.own(mind.seat):
                secret.put(owner, numbers[read])
            read += 1
    for secret in guessing.queues:
        at = len(secret.entries)
        while at:
            at -= 1
            if secret.entries[at] & 15 != secret.own(mind.seat):
                secret.entries.pop(at)
        for at in range(read + 1, read + 1 + numbers[read]):
            if numbers[at] & 15 != secret.own(mind.seat):
                secret.entries.append(numbers[at])
        read += 1 + numbers[read]


def guess_answers() -> None:
    """The seats whose answers are held answer again, at random."""
    at = len(deal.held)
    while at:
        at -= 1
        seat = deal.held[at] & 15
        if seat != mind.seat:
            calls = next_asked() >> 5
            if calls not in guessing.put_to_each:
                mine = calls
                for _ in range(8):
                    if calls == mine:
                        calls = guessing.put_at_once[chance_below(len(guessing.put_at_once))]
            deal.asked.append(32 * calls + 16 + seat)
            deal.turn = seat
            moves = spelt_answers()
            deal.turn = mind.seat
            deal.asked.pop()
            if moves:
                chosen = moves[chance_below(len(moves))]
                deal.held[at] = 16 * card_of(chosen) + seat
                deal.held_cards[at] = taken_of(chosen)
                deal.held_values[at] = value_of(chosen)
            else:
                deal.held.pop(at)
                deal.held_cards.pop(at)
                deal.held_values.pop(at)


@guarded
def imagine() -> bool:
    """Makes a new guess, and keeps it."""
    mind.work += 2
    restore_deal(REAL_DEAL)
    if guessing.secrets:
        guess_secrets()
    guess_cards()
    if asking.at_once:
        guess_answers()
    keep_deal(GUESSED_DEAL)
    return True

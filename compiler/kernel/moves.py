"""The list of legal moves, and the check of one move."""

from typing import Protocol

from fishbook.compiler.kernel.builds import add_builds, build_objection
from fishbook.compiler.kernel.captures import (
    ChoiceRule,
    can_capture,
    capture_objection,
    captures,
    has_capture,
)
from fishbook.compiler.kernel.places import side_pile, top_card, unseen_by, within_reach
from fishbook.compiler.kernel.searches import narrowed, shape_of
from fishbook.compiler.kernel.staging import Cited, cached, given, inline, note
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    ALLOWED,
    Cards,
    Move,
    Moves,
    Reason,
    Sets,
    bit,
    card_of,
    cards_of,
    count,
    distinct,
    fail,
    lowest,
    move,
    taken_of,
    value_of,
)


class DutyRule(Cited, Protocol):
    """`must capture if it can`."""

    whole_hand: bool

    def applies(self, seat: int, card: int) -> bool: ...


class Moving(Protocol):
    card_duties: tuple[DutyRule, ...]
    """Those that can be settled card by card."""
    preferences: tuple[ChoiceRule, ...]
    hand_duties: tuple[DutyRule, ...]
    """These two sift the whole hand's moves."""
    may_crowd: bool
    later_copies: Cards
    not_held: Reason
    not_turned: Reason
    not_there: Reason
    no_trail: Reason

    def may_trail(self, seat: int, card: int) -> bool: ...
    def trail_ban(self, seat: int, card: int) -> Reason: ...


moving: Moving = given()


def playable() -> Cards:
    return deal.turned if deal.turned else deal.hands[deal.turn]


@inline
def is_capture(offer: Move) -> bool:
    return bool(taken_of(offer)) and not value_of(offer)


@cached
def offers(seat: int, card: int, table: Cards) -> Moves:
    """One card's moves."""
    moves: Moves = []
    for taken in captures(seat, card, table):
        moves.append(move(card, taken, 0))
    for duty in moving.card_duties:
        note(duty)
        if moves and duty.applies(seat, card):
            return moves
    if game.builds:
        add_builds(moves, seat, card)
    if moving.may_trail(seat, card) and not moving.trail_ban(seat, card):
        moves.append(move(card, 0, 0))
    return moves


def best_captures(seat: int, moves: Moves, *, rule: ChoiceRule) -> Moves:
    note(rule)
    best = 0
    seen = False
    for offer in moves:
        if is_capture(offer):
            measure = rule.measure(seat, card_of(offer), taken_of(offer))
            if not seen or (measure > best if rule.greatest else measure < best):
                best = measure
            seen = True
    kept: Moves = []
    for offer in moves:
        if not is_capture(offer) or best == rule.measure(seat, card_of(offer), taken_of(offer)):
            kept.append(offer)
    return kept


def compel(seat: int, moves: Moves, *, rule: DutyRule) -> Moves:
    note(rule)
    able: Cards = 0
    for offer in moves:
        if is_capture(offer):
            able |= bit(card_of(offer))
    kept: Moves = []
    for offer in moves:
        card = card_of(offer)
        if is_capture(offer) or not (
            able if rule.whole_hand else able & bit(card) and rule.applies(seat, card)
        ):
            kept.append(offer)
    return kept


def spell(cards: Cards) -> Cards:
    """The first copies of these cards."""
    while cards & moving.later_copies & ~(cards << 1):
        late = cards & moving.later_copies & ~(cards << 1)
        cards = cards ^ late | late >> 1
    return cards


def spelt(offered: Moves) -> Moves:
    """These moves as their texts name them: by the first copies of their cards."""
    moves: Moves = []
    for offer in offered:
        card = lowest(game.copies_of[card_of(offer)])
        moves.append(move(card, spell(taken_of(offer)), value_of(offer)))
    return distinct(moves)


@cached
def spelt_offers(seat: int, card: int, table: Cards) -> Moves:
    return spelt(offers(seat, card, table))


def list_moves() -> Moves:
    """The legal moves of a deal that is not over. It returns in one place only."""
    seat = deal.turn
    table = deal.table
    cards = deal.turned if deal.turned else deal.hands[seat]
    loose = table & ~deal.built
    shape = shape_of(loose)
    moves: Moves = []
    for card in cards_of(cards):
        if not game.copies or not cards & game.copies_of[card] & bit(card) - 1:
            if game.copies and not (moving.preferences or moving.hand_duties):
                moves.extend(spelt_offers(seat, card, narrowed(table, shape, card)))
            else:
                moves.extend(offers(seat, card, narrowed(table, shape, card)))
    if moving.may_crowd and len(moves) > game.most_moves:
        fail(game.too_many)
    for choice in moving.preferences:
        moves = best_captures(seat, moves, rule=choice)
    for duty in moving.hand_duties:
        moves = compel(seat, moves, rule=duty)
    return spelt(moves) if game.copies and (moving.preferences or moving.hand_duties) else moves


def comes_first(cards: Cards, rivals: Cards) -> bool:
    """Of two sets with one text, whether this is the one that the text means."""
    heaps: Sets = []
    heaps.extend(deal.builds)
    heaps.append(deal.table & ~deal.built)
    for side in range(deal.sides):
        heaps.append(side_pile(side))
    for place in heaps:
        if count(cards & place) != count(rivals & place):
            return count(cards & place) > count(rivals & place)
        if deal.laid and (cards ^ rivals) & place:
            return bool(top_card((cards ^ rivals) & place) & cards)
    return False


def locate(seat: int, card: int, named: Cards, value: int) -> Cards:
    """The copies that a move's text means: the oldest builds, loose cards, then piles."""
    there: Cards = 0
    for face in cards_of(named):
        there |= game.copies_of[face]
    there &= within_reach()
    chosen: Cards = 0
    if count(there) > count(named) and there & ~(deal.table & ~deal.built):
        for offer in offers(seat, card, deal.table):
            fits = value_of(offer) == value and spell(taken_of(offer)) == named
            if fits and (not chosen or comes_first(taken_of(offer), chosen)):
                chosen = taken_of(offer)
        if chosen:
            return chosen
    for face in cards_of(named):
        spare = there & game.copies_of[face] & ~chosen
        if spare:
            chosen |= top_card(spare) if deal.laid else bit(lowest(spare))
    return chosen


def duty_broken(seat: int, card: int, taken: Cards, value: int) -> Reason:
    if moving.preferences:
        # The best capture of the hand is only known once all are listed.
        moves: Moves = []
        for held in cards_of(playable()):
            moves.extend(offers(seat, held, deal.table))
        for choice in moving.preferences:
            moves = best_captures(seat, moves, rule=choice)
            if move(card, taken, value) not in moves:
                return choice.reason
        for duty in moving.hand_duties:
            moves = compel(seat, moves, rule=duty)
            if move(card, taken, value) not in moves:
                return duty.reason
    elif value or not taken:
        for duty in moving.card_duties:
            if duty.applies(seat, card) and has_capture(seat, card):
                return duty.reason
        for duty in moving.hand_duties:
            if has_capture(seat, card) if deal.turned else can_capture(seat):
                return duty.reason
    return ALLOWED


def objection(card: int, taken: Cards, value: int) -> Reason:
    """Why this move is not legal, if it is not."""
    seat = deal.turn
    if not playable() & (game.copies_of[card] if game.copies else bit(card)):
        return moving.not_turned if deal.turned else moving.not_held
    if game.copies:
        card = lowest(playable() & game.copies_of[card])
        named = count(taken)
        taken = locate(seat, card, taken, value)
        if count(taken) != named:
            return moving.not_there
    elif taken & ~within_reach():
        return moving.not_there
    if game.robs and game.builds and value and taken & ~deal.table:
        return moving.not_there
    if value:
        reason = build_objection(seat, card, taken, value)
    elif taken:
        reason = capture_objection(seat, card, taken)
    else:
        reason = moving.trail_ban(seat, card) if moving.may_trail(seat, card) else moving.no_trail
    if not reason:
        reason = duty_broken(seat, card, taken, value)
    # Any other answer would tell the mover that a card lies there face down.
    return moving.not_there if deal.hidden and reason and taken & unseen_by(seat) else reason

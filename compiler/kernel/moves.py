"""The moves that play cards: listing them, and checking one."""

from typing import Protocol

from fishbook.compiler.kernel.builds import (
    add_builds,
    add_likely_builds,
    build_objection,
    building,
    likely_values,
)
from fishbook.compiler.kernel.captures import (
    ChoiceRule,
    best_of_each_kind,
    can_capture,
    capture_objection,
    captures,
    capturing,
    has_capture,
    is_capture,
)
from fishbook.compiler.kernel.copies import best_fit, copying, held_copy, spell, spell_lead, spelt
from fishbook.compiler.kernel.leads import handfuls_of, is_several, played_by
from fishbook.compiler.kernel.places import all_copies, earliest, places, top_card, within_reach
from fishbook.compiler.kernel.prospects import (
    build_bits,
    one_of_each,
    prospecting,
    shape_total_bits,
    sieve,
    takeable_bits,
    total_bits,
    value_bits,
)
from fishbook.compiler.kernel.searches import narrowed, shape_of
from fishbook.compiler.kernel.sight import unseen_by
from fishbook.compiler.kernel.staging import Cited, cached, given, inline, note, reads_state
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    ALLOWED,
    Cards,
    Ints,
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
    """`must capture if it can`, or must do something else that it can."""

    whole_hand: bool

    def applies(self, seat: int, card: int) -> bool: ...
    def is_met(self, seat: int, card: int, taken: Cards, value: int) -> bool: ...


class Moving(Protocol):
    card_duties: tuple[DutyRule, ...]
    """Those that can be settled card by card."""
    preferences: tuple[ChoiceRule, ...]
    hand_duties: tuple[DutyRule, ...]
    """These two sift the whole hand's moves."""
    compares: bool
    """Whether a move can only be checked by listing the others."""
    may_crowd: bool
    not_held: Reason
    not_turned: Reason
    not_there: Reason
    no_trail: Reason

    def may_trail(self, seat: int, card: int) -> bool: ...
    def trail_rule(self, seat: int, card: int) -> Reason: ...
    def trail_ban(self, seat: int, card: int) -> Reason: ...


moving: Moving = given()


def playable() -> Cards:
    return deal.turned if deal.turned else deal.hands[deal.turn]


@cached
def offers(seat: int, card: int, table: Cards) -> Moves:
    """One card's moves."""
    moves: Moves = []
    for taken in captures(seat, card, table, plain=False):
        moves.append(move(card, taken, 0))
    for duty in moving.card_duties:
        note(duty)
        if moves and duty.applies(seat, card):
            return moves
    if building.rules and not is_several(card):
        add_builds(moves, seat, card, by_call=False)
    if moving.may_trail(seat, card) and not moving.trail_ban(seat, card):
        moves.append(move(card, 0, 0))
    return moves


@cached
def plain_offers(seat: int, card: int, loose: Cards) -> Moves:
    """The captures of a card that can take no build, and that no ban can touch."""
    moves: Moves = []
    for taken in captures(seat, card, loose, plain=True):
        moves.append(move(card, taken, 0))
    return moves


@cached
def trail(card: int) -> Move:
    return move(card, 0, 0)


@inline
def is_offered(cards: Cards, card: int) -> bool:
    """Of copies that no rule can tell apart, only the first is."""
    return not game.copies or copying.differ or not cards & game.copies_of[card] & bit(card) - 1


@inline
def add_building_offers(moves: Moves, seat: int, cards: Cards, loose: Cards, shape: Cards) -> None:
    """Adds each card's `offers`, looking at the table once for all of them."""
    totals = shape_total_bits(shape & prospecting.counted)
    singles = value_bits(one_of_each(loose), playing=False)
    builds = build_bits() if deal.built else 0
    takeable = takeable_bits(builds, totals)
    left = cards
    while left:
        card = lowest(left)
        left &= left - 1
        if is_offered(cards, card):
            before = len(moves)
            near = sieve(card, totals)
            doubtful = capturing.may_refuse(seat, card)
            if takeable & prospecting.sought[card] or doubtful:
                usable = narrowed(deal.table, shape & near, card, built=True)
                for taken in captures(seat, card, usable, plain=False):
                    moves.append(move(card, taken, 0))
            elif loose & near or places.robs_piles or places.robs_zones:
                usable = narrowed(loose & near, shape & near, card, built=False)
                moves.extend(plain_offers(seat, card, usable))
            if not any(
                len(moves) > before and duty.applies(seat, card) for duty in moving.card_duties
            ):
                values = likely_values(seat, card, totals, singles, builds)
                if values:
                    if not building.doubts_alike:
                        doubtful = building.may_refuse(seat, card)
                    add_likely_builds(moves, seat, card, values, loose, shape, bool(doubtful))
                if moving.may_trail(seat, card) and not moving.trail_ban(seat, card):
                    moves.append(trail(card))


def best_captures(seat: int, moves: Moves, *, rule: ChoiceRule) -> Moves:
    note(rule)
    if rule.by_kind:
        return best_of_each_kind(seat, moves, rule=rule)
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
    met: Moves = []
    able: Ints = []
    for offer in moves:
        if rule.is_met(seat, card_of(offer), taken_of(offer), value_of(offer)):
            met.append(offer)
            if not rule.whole_hand and rule.applies(seat, card_of(offer)):
                able.append(card_of(offer))
    if rule.whole_hand:
        return met if met else moves
    kept: Moves = []
    for offer in moves:
        if card_of(offer) not in able or offer in met:
            kept.append(offer)
    return kept


@cached
def spelt_offers(seat: int, card: int, table: Cards) -> Moves:
    if building.rules:
        return spelt(offers(seat, card, table))
    named: Sets = []
    found = captures(seat, card, table, plain=False)
    if (
        not any(found and duty.applies(seat, card) for duty in moving.card_duties)
        and moving.may_trail(seat, card)
        and not moving.trail_ban(seat, card)
    ):
        named.append(0)
    for taken in found:
        named.append(spell(taken))
    lead = spell_lead(card)
    moves: Moves = []
    for taken in distinct(named) if len(named) > 1 else named:
        moves.append(move(lead, taken, 0))
    return moves


@inline
def is_by_text(seat: int, *, spelling: bool) -> bool:
    """Whether the table's first copies and a card's last, which is never among them, will do.

    Caches are then hit more often than by the very cards.
    """
    return spelling and not reads_state(offers(seat, 0, 0))


@inline
def add_offers(
    moves: Moves, seat: int, card: int, table: Cards, shape: Cards, *, spelling: bool
) -> None:
    moves.extend(
        spelt_offers(
            seat,
            copying.last[card] if is_by_text(seat, spelling=spelling) else card,
            narrowed(table, shape, card, built=True),
        )
        if spelling
        else offers(seat, card, narrowed(table, shape, card, built=True))
    )


@inline
def all_offers(seat: int, *, spelling: bool) -> Moves:
    """The moves of every card that the seat could play now."""
    table = spell(deal.table) if is_by_text(seat, spelling=spelling) else deal.table
    cards = deal.turned if deal.turned else deal.hands[seat]
    loose = table & ~deal.built
    shape = shape_of(loose)
    moves: Moves = []
    if prospecting.usable and not spelling:
        add_building_offers(moves, seat, cards, loose, shape)
    else:
        totals = total_bits(loose & prospecting.counted) if prospecting.sieves else 0
        for card in cards_of(cards):
            if is_offered(cards, card):
                if prospecting.sieves and not game.builds:
                    near = sieve(card, totals)
                    add_offers(moves, seat, card, table & near, shape & near, spelling=spelling)
                else:
                    add_offers(
                        moves, seat, card, table, shape & sieve(card, totals), spelling=spelling
                    )
    if game.several:
        for lead in handfuls_of(cards):
            moves.extend(
                spelt_offers(seat, lead, deal.table) if spelling else offers(seat, lead, table)
            )
    if moving.may_crowd and len(moves) > game.most_moves:
        fail(game.too_many)
    return moves


@inline
def is_spelt_last() -> bool:
    return bool(moving.preferences or moving.hand_duties or copying.differ)


@inline
def card_moves(seat: int, *, spelling: bool) -> Moves:
    """With `spelling` they name first copies, and otherwise the very cards."""
    moves = all_offers(seat, spelling=spelling and not is_spelt_last())
    for choice in moving.preferences:
        moves = best_captures(seat, moves, rule=choice)
    for duty in moving.hand_duties:
        moves = compel(seat, moves, rule=duty)
    return spelt(moves) if spelling and is_spelt_last() else moves


def copy_played(lead: int, named: Cards, value: int) -> int:
    """The copies that a move's text plays: the earliest that have such a move."""
    played = played_by(lead)
    held = playable()
    if copying.differ and count(all_copies(played) & held) > count(played):
        chosen: Cards = 0
        moves = card_moves(deal.turn, spelling=False)
        for offer in moves:
            cards = played_by(card_of(offer))
            fits = spell(cards) == spell(played) and spell(taken_of(offer)) == spell(named)
            if fits and value_of(offer) == value and cards != chosen:
                chosen = cards if bit(lowest(cards ^ chosen)) & cards or not chosen else chosen
        held = chosen if chosen else held
    return held_copy(lead, held)


def locate(seat: int, card: int, named: Cards, value: int) -> Cards:
    """The copies that a move's text means: the oldest builds, loose cards, then piles."""
    there = all_copies(named) & within_reach()
    chosen: Cards = 0
    if spell(there) == named:
        return there
    beyond = game.builds or places.robs_piles or places.robs_zones
    if count(there) > count(named) and (
        copying.differ or (beyond and there & ~(deal.table & ~deal.built))
    ):
        moves: Moves = []
        moves.extend(offers(seat, card, deal.table))
        chosen = best_fit(moves, named, value)
        if chosen:
            return chosen
    for face in cards_of(named):
        spare = there & game.copies_of[face] & ~chosen
        if spare:
            chosen |= top_card(spare) if places.table_is_stack else bit(lowest(spare))
    return chosen


def duty_broken(seat: int, card: int, taken: Cards, value: int) -> Reason:
    if moving.compares:
        for duty in moving.card_duties:
            if (value or not taken) and duty.applies(seat, card) and has_capture(seat, card):
                return duty.reason
        moves: Moves = []
        for held in cards_of(playable()):
            moves.extend(offers(seat, held, deal.table))
        if game.several:
            for lead in handfuls_of(playable()):
                moves.extend(offers(seat, lead, deal.table))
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


def card_objection(card: int, taken: Cards, value: int) -> Reason:
    seat = deal.turn
    played = played_by(card)
    held = earliest(played, playable())
    if count(held) != count(played) if game.several else not held:
        return moving.not_turned if deal.turned else moving.not_held
    if game.copies:
        card = copy_played(card, taken, value)
        named = count(taken)
        taken = locate(seat, card, taken, value)
        if count(taken) != named:
            return moving.not_there
    elif taken & ~within_reach():
        return moving.not_there
    robs = places.robs_piles or places.robs_zones
    if robs and game.builds and not building.borrows and value and taken & ~deal.table:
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
    unseen = deal.hidden | places.secret
    return moving.not_there if unseen and reason and taken & unseen_by(seat) else reason

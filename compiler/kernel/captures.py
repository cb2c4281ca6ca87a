"""What a card may take."""

from typing import Protocol

from fishbook.compiler.kernel.places import all_piles
from fishbook.compiler.kernel.searches import (
    Bound,
    choices,
    fullest_groups,
    fullest_unions,
    groups,
    is_crowded,
    no_higher,
    one_full_union,
    search,
    several_groups,
    unions,
)
from fishbook.compiler.kernel.staging import Cited, cached, given, inline, note
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.kernel.tallies import cards_with
from fishbook.compiler.plan.primitives import (
    ALLOWED,
    Cards,
    Ints,
    Reason,
    Sets,
    cards_of,
    count,
    distinct,
    divides,
    narrow,
)


class TakeRule(Cited, Protocol):
    groups: bool
    has_total: bool
    any_number: bool
    every: bool
    counts: tuple[int, ...]
    """How many it takes, if not any number or every one; else one dummy."""
    robs: bool
    repeats: bool
    """Whether it may find one capture twice."""
    bound: Bound | None

    def opponents(self) -> Ints:
        """The seats to try it on, or one dummy."""

    def own_values(self, card: int) -> Ints:
        """Those that its total is tried with, or one dummy."""

    def applies(self, seat: int, card: int, opponent: int) -> bool: ...
    def total(self, seat: int, card: int, opponent: int, own: int) -> int: ...
    def among(self, cards: Cards, seat: int, card: int, opponent: int) -> Cards: ...
    def allows(self, seat: int, card: int, opponent: int, taken: Cards) -> bool:
        """Its condition, where that looks at the cards taken."""


class ExtraRule(Cited, Protocol):
    robs: bool

    def applies(self, seat: int, card: int, taken: Cards) -> bool: ...
    def cards(self, seat: int, card: int, taken: Cards) -> Cards: ...


class ChoiceRule(Cited, Protocol):
    greatest: bool

    def applies(self, seat: int, card: int) -> bool: ...
    def measure(self, seat: int, card: int, taken: Cards) -> int: ...


class Capturing(Protocol):
    outranking: tuple[TakeRule, ...]
    """The `instead` rules, strongest first."""
    others: tuple[TakeRule, ...]
    extras: tuple[ExtraRule, ...]
    preferences: tuple[ChoiceRule, ...]
    builds_in_sums: bool
    may_mislead: bool
    """Whether a brief search can find only captures that are then refused."""
    not_allowed: Reason

    def capture_ban(self, seat: int, card: int, taken: Cards) -> Reason: ...


capturing: Capturing = given()


def heaps(pool: Cards, total: int) -> Sets:
    """The groups among these cards, whole builds included."""
    if not game.builds:
        return groups(pool, total)
    found: Sets = []
    found.extend(groups(pool & ~deal.built, total))
    if capturing.builds_in_sums:
        gather_builds(found, pool, total, 0, 0)
    else:
        for build in range(len(deal.builds)):
            if deal.build_values[build] == total and not deal.builds[build] & ~pool:
                found.append(deal.builds[build])
    return found


def gather_builds(found: Sets, pool: Cards, total: int, chosen: Cards, first: int) -> None:
    """Adds each way to reach this total with one or more builds."""
    for build in range(first, len(deal.builds)):
        rest = total - deal.build_values[build]
        if rest >= 0 and not deal.builds[build] & ~pool:
            heap = chosen | deal.builds[build]
            if rest == 0:
                found.append(heap)
            else:
                for group in groups(narrow(pool & ~deal.built, no_higher(rest)), rest):
                    found.append(heap | group)
                gather_builds(found, pool, rest, heap, build + 1)


def whole(cards: Cards) -> Cards:
    """These cards, less any build that is only partly among them."""
    for heap in deal.builds:
        if heap & ~cards:
            cards &= ~heap
    return cards


def falls_into_groups(cards: Cards, total: int) -> bool:
    """Whether these loose cards and whole builds divide into groups with this total."""
    values: Ints = []
    for build in range(len(deal.builds)):
        if deal.builds[build] & cards:
            if deal.builds[build] & ~cards:
                return False
            if not capturing.builds_in_sums and deal.build_values[build] != total:
                return False
            values.append(deal.build_values[build])
    return divides(cards & ~deal.built, game.values, values, total)


@inline
def pool_for(
    seat: int, card: int, table: Cards, opponent: int, total: int, *, rule: TakeRule
) -> Cards:
    pool = rule.among(table | all_piles() if rule.robs else table, seat, card, opponent)
    if rule.groups:
        return pool
    if rule.has_total:
        return pool & ~deal.built & cards_with(total, table=search.value)
    return whole(pool) if rule.every else pool & ~deal.built


@inline
def candidates(
    seat: int, card: int, pool: Cards, total: int, wanted: int, brief: bool, *, rule: TakeRule
) -> Sets:
    """What the rule could take from the pool. If `brief`, a few of those will do."""
    if rule.groups and rule.every:
        return (
            one_full_union(heaps(pool, total))
            if brief
            else fullest_unions(heaps(pool, total), seat, card, bound=rule.bound)
            if pool & deal.built or (rule.bound and is_crowded(pool))
            else fullest_groups(pool, total)
        )
    if rule.groups and rule.any_number:
        return (
            heaps(pool, total)
            if brief
            else unions(heaps(pool, total), seat, card, bound=rule.bound)
            if pool & deal.built or (rule.bound and is_crowded(pool))
            else several_groups(pool, total)
        )
    if rule.groups:
        return heaps(pool, total)
    if rule.every:
        return [pool]
    if rule.any_number:
        return choices(pool, 1, 1 if brief else count(pool), seat, card, bound=rule.bound)
    return choices(pool, wanted, wanted, seat, card, bound=rule.bound)


def take(seat: int, card: int, table: Cards, brief: bool, *, rule: TakeRule) -> Sets:
    note(rule)
    found: Sets = []
    for opponent in rule.opponents():
        if rule.applies(seat, card, opponent):
            for own in rule.own_values(card):
                total = rule.total(seat, card, opponent, own)
                pool = pool_for(seat, card, table, opponent, total, rule=rule)
                if pool:
                    for wanted in rule.counts:
                        for taken in candidates(seat, card, pool, total, wanted, brief, rule=rule):
                            if rule.allows(seat, card, opponent, taken):
                                keep(found, seat, card, taken)
    return distinct(found) if rule.repeats else found


@inline
def keep(found: Sets, seat: int, card: int, taken: Cards) -> None:
    for extra in capturing.extras:
        note(extra)
        if extra.applies(seat, card, taken):
            reach = deal.table | all_piles() if extra.robs else deal.table
            taken |= whole(reach & extra.cards(seat, card, taken))
    if not capturing.capture_ban(seat, card, taken):
        found.append(taken)


def offered_captures(seat: int, card: int, table: Cards, brief: bool) -> Sets:
    """What this card may take, before any rule chooses among its captures."""
    for rule in capturing.outranking:
        found = take(seat, card, table, brief, rule=rule)
        if found:
            return found
    every: Sets = []
    for rule in capturing.others:
        if len(capturing.others) == 1:
            return take(seat, card, table, brief, rule=rule)
        every.extend(take(seat, card, table, brief, rule=rule))
    return distinct(every) if len(every) > 1 else every


def prefer(seat: int, card: int, found: Sets, *, rule: ChoiceRule) -> Sets:
    note(rule)
    kept: Sets = []
    best = 0
    for taken in found:
        measure = rule.measure(seat, card, taken)
        if not kept or (measure > best if rule.greatest else measure < best):
            kept = [taken]
            best = measure
        elif measure == best:
            kept.append(taken)
    return kept


@cached
def captures(seat: int, card: int, table: Cards) -> Sets:
    found = offered_captures(seat, card, table, False)
    for rule in capturing.preferences:
        if len(found) > 1 and rule.applies(seat, card):
            found = prefer(seat, card, found, rule=rule)
    return found


def has_capture(seat: int, card: int) -> bool:
    if offered_captures(seat, card, deal.table, True):
        return True
    return bool(capturing.may_mislead and offered_captures(seat, card, deal.table, False))


def can_capture(seat: int) -> bool:
    for card in cards_of(deal.hands[seat]):
        if has_capture(seat, card):
            return True
    return False


@inline
def is_takeable(pool: Cards, taken: Cards, total: int, *, rule: TakeRule) -> bool:
    if rule.groups and rule.every:
        return falls_into_groups(taken, total) and not heaps(pool & ~taken, total)
    if rule.groups:
        return falls_into_groups(taken, total) if rule.any_number else taken in heaps(taken, total)
    return taken == pool if rule.every else rule.any_number or count(taken) in rule.counts


def may_take(seat: int, card: int, table: Cards, taken: Cards, *, rule: TakeRule) -> bool:
    if capturing.extras:
        # The capture as first chosen is some part of what is taken, so parts must be tried.
        return taken in take(seat, card, table if rule.every else table & taken, False, rule=rule)
    for opponent in rule.opponents():
        if rule.applies(seat, card, opponent):
            for own in rule.own_values(card):
                total = rule.total(seat, card, opponent, own)
                pool = pool_for(seat, card, table, opponent, total, rule=rule)
                if (
                    not taken & ~pool
                    and is_takeable(pool, taken, total, rule=rule)
                    and rule.allows(seat, card, opponent, taken)
                ):
                    return True
    return False


def capture_objection(seat: int, card: int, taken: Cards) -> Reason:
    table = deal.table
    allowed = False
    outranked = ALLOWED
    for rule in capturing.outranking:
        if not allowed:
            allowed = may_take(seat, card, table, taken, rule=rule)
        if not (allowed or outranked) and (
            take(seat, card, table, True, rule=rule) or take(seat, card, table, False, rule=rule)
        ):
            outranked = rule.reason
    for rule in capturing.others:
        if not allowed:
            allowed = may_take(seat, card, table, taken, rule=rule)
    if not allowed:
        return capturing.not_allowed
    ban = capturing.capture_ban(seat, card, taken)
    if ban or outranked:
        return ban if ban else outranked
    found = offered_captures(seat, card, table, False)
    for choice in capturing.preferences:
        if len(found) > 1 and choice.applies(seat, card):
            found = prefer(seat, card, found, rule=choice)
        if taken not in found:
            return choice.reason
    return ALLOWED

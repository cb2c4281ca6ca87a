"""What a card may take."""

from typing import Protocol

from fishbook.compiler.kernel.leads import handfuls_of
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
    worth,
)
from fishbook.compiler.kernel.staging import Cited, cached, given, inline, note
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import (
    ALLOWED,
    Cards,
    Ints,
    Move,
    Moves,
    Reason,
    Sets,
    card_of,
    cards_of,
    count,
    distinct,
    divides,
    fail,
    move,
    taken_of,
    value_of,
)


class TakeRule(Cited, Protocol):
    groups: bool
    has_total: bool
    any_number: bool
    every: bool
    counts: tuple[int, ...]
    """How many it takes, if not any number or every one; else one dummy."""
    beyond: Cards
    """Those off the table that it can reach."""
    repeats: bool
    """Whether it may find one capture twice."""
    in_order: bool
    """Whether `take` gives its captures in order."""
    bound: Bound | None

    def steps(self, seat: int) -> Ints:
        """Those of the range to try it on, or one dummy."""

    def own_values(self, card: int) -> Ints:
        """Those that its total is tried with, or one dummy."""

    def applies(self, seat: int, card: int, step: int) -> bool: ...
    def total(self, seat: int, card: int, step: int, own: int) -> int: ...
    def among(self, cards: Cards, seat: int, card: int, step: int) -> Cards: ...
    def allows(self, seat: int, card: int, step: int, taken: Cards) -> bool:
        """Its condition, where that looks at the cards taken."""


class ExtraRule(Cited, Protocol):
    beyond: Cards
    is_run: bool
    any_number: bool
    counts: tuple[int, ...]
    """These three give the player a choice. With none, all the `cards` are taken."""

    def steps(self, seat: int) -> Ints: ...
    def applies(self, seat: int, card: int, step: int, taken: Cards) -> bool: ...
    def cards(self, seat: int, card: int, step: int, taken: Cards) -> Cards: ...
    def runs(self, seat: int, card: int, step: int, taken: Cards) -> Sets: ...


class ChoiceRule(Cited, Protocol):
    greatest: bool
    by_kind: bool
    """Whether only captures of one `kind` are compared."""

    def applies(self, seat: int, card: int) -> bool: ...
    def measure(self, seat: int, card: int, taken: Cards) -> int: ...
    def kind(self, seat: int, card: int, taken: Cards) -> int: ...


class Capturing(Protocol):
    outranking: tuple[TakeRule, ...]
    """The `instead` rules, strongest first."""
    others: tuple[TakeRule, ...]
    extras: tuple[ExtraRule, ...]
    extras_branch: bool
    """Whether any of them gives a choice."""
    preferences: tuple[ChoiceRule, ...]
    builds_in_sums: bool
    may_mislead: bool
    """Whether a brief search can find only captures that are then refused."""
    not_allowed: Reason

    def is_summed(self, seat: int, build: int) -> bool:
        """Whether this build may be part of a sum."""

    def may_refuse(self, seat: int, card: int) -> bool:
        """False if `capture_ban` will pass whatever this card takes."""

    def capture_ban(self, seat: int, card: int, taken: Cards) -> Reason: ...


capturing: Capturing = given()


@inline
def built_cards(*, plain: bool) -> Cards:
    """A `plain` search is for a card that can take no build, and that no ban can touch."""
    return 0 if plain else deal.built


@inline
def parts_of(seat: int, pool: Cards, total: int, *, plain: bool) -> Sets:
    return groups(pool, total) if plain else heaps(seat, pool, total)


def heaps(seat: int, pool: Cards, total: int) -> Sets:
    """The groups among these cards, whole builds included."""
    if not game.builds:
        return groups(pool, total)
    found: Sets = []
    found.extend(groups(pool & ~deal.built, total))
    if capturing.builds_in_sums:
        gather_builds(found, seat, pool, total, 0, 0)
    else:
        for build in range(len(deal.builds)):
            if deal.build_values[build] == total and not deal.builds[build] & ~pool:
                found.append(deal.builds[build])
    return found


def gather_builds(
    found: Sets, seat: int, pool: Cards, total: int, chosen: Cards, first: int
) -> None:
    """Adds each way to reach this total with one or more builds."""
    for build in range(first, len(deal.builds)):
        rest = total - deal.build_values[build]
        fits = capturing.is_summed(seat, build) or not (rest or chosen)
        if rest >= 0 and not deal.builds[build] & ~pool and fits:
            heap = chosen | deal.builds[build]
            if rest == 0:
                found.append(heap)
            else:
                for group in groups(pool & ~deal.built & no_higher(rest), rest):
                    found.append(heap | group)
                gather_builds(found, seat, pool, rest, heap, build + 1)


def whole(cards: Cards) -> Cards:
    """These cards, less any build that is only partly among them."""
    for heap in deal.builds:
        if heap & ~cards:
            cards &= ~heap
    return cards


def falls_into_groups(seat: int, cards: Cards, total: int) -> bool:
    """Whether these loose cards and whole builds divide into groups with this total."""
    if game.wild:
        return cards in unions(heaps(seat, cards, total), 0, 0, bound=None)
    values: Ints = []
    for build in range(len(deal.builds)):
        if deal.builds[build] & cards:
            if deal.builds[build] & ~cards:
                return False
            if not capturing.is_summed(seat, build) and deal.build_values[build] != total:
                return False
            values.append(deal.build_values[build])
    return divides(cards & ~deal.built, search.value.rows, values, total)


@inline
def pool_for(
    seat: int, card: int, table: Cards, step: int, total: int, *, rule: TakeRule, plain: bool
) -> Cards:
    pool = rule.among(table | rule.beyond, seat, card, step)
    if rule.groups:
        return pool
    if rule.has_total:
        return pool & ~built_cards(plain=plain) & worth(total)
    return whole(pool) if rule.every and not plain else pool & ~built_cards(plain=plain)


@inline
def candidates(
    seat: int,
    card: int,
    pool: Cards,
    total: int,
    wanted: int,
    brief: bool,
    *,
    rule: TakeRule,
    plain: bool,
) -> Sets:
    """What the rule could take from the pool. If `brief`, a few of those will do."""
    if rule.groups and rule.every:
        return (
            one_full_union(parts_of(seat, pool, total, plain=plain))
            if brief
            else fullest_unions(
                parts_of(seat, pool, total, plain=plain), seat, card, bound=rule.bound
            )
            if pool & built_cards(plain=plain) or (rule.bound and is_crowded(pool))
            else fullest_groups(pool, total)
        )
    if rule.groups and rule.any_number:
        return (
            parts_of(seat, pool, total, plain=plain)
            if brief
            else unions(parts_of(seat, pool, total, plain=plain), seat, card, bound=rule.bound)
            if pool & built_cards(plain=plain) or (rule.bound and is_crowded(pool))
            else several_groups(pool, total)
        )
    if rule.groups:
        return parts_of(seat, pool, total, plain=plain)
    if rule.every:
        return [pool]
    if rule.any_number:
        return choices(pool, 1, 1 if brief else count(pool), seat, card, bound=rule.bound)
    return choices(pool, wanted, wanted, seat, card, bound=rule.bound)


def take(seat: int, card: int, table: Cards, brief: bool, *, rule: TakeRule, plain: bool) -> Sets:
    note(rule)
    found: Sets = []
    for step in rule.steps(seat):
        if rule.applies(seat, card, step):
            doubtful = not plain and capturing.may_refuse(seat, card)
            for own in rule.own_values(card):
                total = rule.total(seat, card, step, own)
                pool = pool_for(seat, card, table, step, total, rule=rule, plain=plain)
                if pool:
                    for wanted in rule.counts:
                        for taken in candidates(
                            seat, card, pool, total, wanted, brief, rule=rule, plain=plain
                        ):
                            if rule.allows(seat, card, step, taken):
                                keep(found, seat, card, taken, doubtful, plain=plain)
    return distinct(found) if rule.repeats and len(found) > 1 else found


def extra_choices(seat: int, card: int, step: int, taken: Cards, *, rule: ExtraRule) -> Sets:
    """What a rule can add to a capture."""
    if not rule.applies(seat, card, step, taken):
        return [0]
    reach = deal.table | rule.beyond
    found: Sets = []
    if rule.is_run:
        for run in rule.runs(seat, card, step, taken):
            found.append(whole(reach & run))
        return found
    cards = reach & rule.cards(seat, card, step, taken)
    if not (rule.any_number or rule.counts):
        return [whole(cards)]
    pool = cards & ~deal.built & ~taken
    if rule.any_number:
        return choices(pool, 0, count(pool), 0, 0, bound=None)
    for wanted in rule.counts:
        found.extend(choices(pool, wanted, wanted, 0, 0, bound=None))
    return found if found else [pool]


def with_extras(seat: int, card: int, taken: Cards) -> Sets:
    found = [taken]
    for extra in capturing.extras:
        note(extra)
        for step in extra.steps(seat):
            grown: Sets = []
            for cards in found:
                for more in extra_choices(seat, card, step, cards, rule=extra):
                    grown.append(cards | more)
                if len(grown) > game.most_moves:
                    fail(game.too_many)
            found = distinct(grown)
    return found


@inline
def keep(found: Sets, seat: int, card: int, taken: Cards, doubtful: bool, *, plain: bool) -> None:
    if capturing.extras_branch:
        for cards in with_extras(seat, card, taken):
            if plain or not (doubtful and capturing.capture_ban(seat, card, cards)):
                found.append(cards)
        if len(found) > 4 * game.most_moves:
            fail(game.too_many)
    else:
        for extra in capturing.extras:
            note(extra)
            for lap in extra.steps(seat):
                if extra.applies(seat, card, lap, taken):
                    reach = deal.table | extra.beyond
                    taken |= whole(reach & extra.cards(seat, card, lap, taken))
        if plain or not (doubtful and capturing.capture_ban(seat, card, taken)):
            found.append(taken)


def merged(some: Sets, others: Sets) -> Sets:
    both: Sets = []
    both.extend(some)
    both.extend(others)
    return distinct(both)


def offered_captures(seat: int, card: int, table: Cards, brief: bool, *, plain: bool) -> Sets:
    """What this card may take, before any rule chooses among its captures."""
    for rule in capturing.outranking:
        found = take(seat, card, table, brief, rule=rule, plain=plain)
        if found:
            return found
    every: Sets = []
    for rule in capturing.others:
        if len(capturing.others) == 1:
            return take(seat, card, table, brief, rule=rule, plain=plain)
        found = take(seat, card, table, brief, rule=rule, plain=plain)
        if found:
            every = (
                merged(every, found)
                if every
                else found
                if rule.in_order or len(found) == 1
                else distinct(found)
            )
    return every


@inline
def is_capture(offer: Move) -> bool:
    return bool(taken_of(offer)) and not value_of(offer)


def best_of_each_kind(seat: int, moves: Moves, *, rule: ChoiceRule) -> Moves:
    """These moves, less the captures that another of their kind beats."""
    kinds: Ints = []
    bests: Ints = []
    for offer in moves:
        if is_capture(offer):
            kind = rule.kind(seat, card_of(offer), taken_of(offer))
            measure = rule.measure(seat, card_of(offer), taken_of(offer))
            if kind not in kinds:
                kinds.append(kind)
                bests.append(measure)
            for at in range(len(kinds)):
                if kinds[at] == kind:
                    bests[at] = (
                        max(bests[at], measure) if rule.greatest else min(bests[at], measure)
                    )
    kept: Moves = []
    for offer in moves:
        if is_capture(offer):
            kind = rule.kind(seat, card_of(offer), taken_of(offer))
            measure = rule.measure(seat, card_of(offer), taken_of(offer))
            for at in range(len(kinds)):
                if kinds[at] == kind and bests[at] == measure:
                    kept.append(offer)
        else:
            kept.append(offer)
    return kept


def prefer(seat: int, card: int, found: Sets, *, rule: ChoiceRule) -> Sets:
    note(rule)
    kept: Sets = []
    if rule.by_kind:
        moves: Moves = []
        for taken in found:
            moves.append(move(card, taken, 0))
        for offer in best_of_each_kind(seat, moves, rule=rule):
            kept.append(taken_of(offer))
        return kept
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
def captures(seat: int, card: int, table: Cards, *, plain: bool) -> Sets:
    found = offered_captures(seat, card, table, False, plain=plain)
    for rule in capturing.preferences:
        if len(found) > 1 and rule.applies(seat, card):
            found = prefer(seat, card, found, rule=rule)
    return found


def has_capture(seat: int, card: int) -> bool:
    if offered_captures(seat, card, deal.table, True, plain=False):
        return True
    return bool(
        capturing.may_mislead and offered_captures(seat, card, deal.table, False, plain=False)
    )


def can_capture(seat: int) -> bool:
    for card in cards_of(deal.hands[seat]):
        if has_capture(seat, card):
            return True
    if game.several:
        for lead in handfuls_of(deal.hands[seat]):
            if has_capture(seat, lead):
                return True
    return False


@inline
def is_takeable(seat: int, pool: Cards, taken: Cards, total: int, *, rule: TakeRule) -> bool:
    if rule.groups and rule.every:
        return falls_into_groups(seat, taken, total) and not heaps(seat, pool & ~taken, total)
    if rule.groups:
        return (
            falls_into_groups(seat, taken, total)
            if rule.any_number
            else taken in heaps(seat, taken, total)
        )
    return taken == pool if rule.every else rule.any_number or count(taken) in rule.counts


def may_take(seat: int, card: int, table: Cards, taken: Cards, *, rule: TakeRule) -> bool:
    if capturing.extras:
        # The capture as first chosen is some part of what is taken, so parts must be tried.
        return taken in take(
            seat, card, table if rule.every else table & taken, False, rule=rule, plain=False
        )
    for step in rule.steps(seat):
        if rule.applies(seat, card, step):
            for own in rule.own_values(card):
                total = rule.total(seat, card, step, own)
                pool = pool_for(seat, card, table, step, total, rule=rule, plain=False)
                if (
                    not taken & ~pool
                    and is_takeable(seat, pool, taken, total, rule=rule)
                    and rule.allows(seat, card, step, taken)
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
            take(seat, card, table, True, rule=rule, plain=False)
            or take(seat, card, table, False, rule=rule, plain=False)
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
    found = offered_captures(seat, card, table, False, plain=False)
    for choice in capturing.preferences:
        if len(found) > 1 and choice.applies(seat, card):
            found = prefer(seat, card, found, rule=choice)
        if taken not in found:
            return choice.reason
    return ALLOWED

"""What a card may build, and making the build."""

from typing import Protocol

from fishbook.compiler.kernel.captures import capturing, gather_builds
from fishbook.compiler.kernel.leads import is_several, played_by
from fishbook.compiler.kernel.places import build_under, forget_build, lay, pick_up, places
from fishbook.compiler.kernel.searches import (
    Bound,
    adds_up,
    groups,
    is_crowded,
    joined,
    no_higher,
    search,
    shape_of,
    sifted,
    summands,
    table_values,
    unions,
    worth,
)
from fishbook.compiler.kernel.stacks import keep_order
from fishbook.compiler.kernel.staging import Cited, cached, given, inline, note
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.kernel.tallies import cards_with, values_of
from fishbook.compiler.plan.primitives import (
    NO_RULE,
    Cards,
    Ints,
    Moves,
    Reason,
    Sets,
    bit,
    cards_of,
    count,
    distinct,
    divides,
    either,
    fail,
    lowest,
    move,
)


class BuildRule(Cited, Protocol):
    """The card goes on a build, on one loose card, or on neither; loose cards may join it."""

    on_build: bool
    on_card: bool
    new_group: bool
    """Whether the card makes a group of the value with loose cards, or alters what it goes on."""
    alone: bool
    """Whether the card is that group by itself."""
    bare: bool
    """Whether its condition lets no loose card join the new group, so that none is looked for."""
    fewest: int
    """How many cards it must take."""
    groups: bool
    every: bool
    joins: bool
    """Whether other builds may join."""
    borrows: bool
    one_card: bool
    """Whether its condition lets it take one card only, so that no search is needed."""
    bound: Bound | None

    def former(self, own: int, value: int) -> int:
        """The value that what the card goes on must have."""

    def is_in_range(self, own: int, value: int) -> bool:
        """Whether neither that, nor what a new group lacks, is out of the question."""

    def prospects(self, own: int, totals: int, loose: int, builds: int) -> int:
        """The values it might build, from the table's totals and values, all as bits."""

    def applies(self, seat: int, card: int) -> bool: ...
    def using(self, seat: int, card: int) -> Cards:
        """Those off the table that it `borrows`."""

    def may_begin(self, seat: int, card: int, value: int, build: int) -> bool:
        """Its condition, unless that looks at the cards taken; `allows` is then the one."""

    def allows(self, seat: int, card: int, taken: Cards, value: int, build: int) -> bool: ...


class AimRule(Cited, Protocol):
    def cards(self, seat: int, card: int) -> Cards:
        """Those that a build may be for."""


class Building(Protocol):
    rules: tuple[BuildRule, ...]
    call_rules: tuple[BuildRule, ...]
    simple: bool
    """Whether values are as printed, and a card goes on one thing, with loose cards alone."""
    joins: bool
    borrows: bool
    aims: tuple[AimRule, ...]
    later_aims: tuple[AimRule, ...]
    """Those that `list_values` has not already met."""
    sifted: bool
    """Whether a ban has sifted the values listed. Nearly all then pass, so tests can wait."""
    top: int
    nameable: int
    """The values from 1 to `top`, as bits."""
    reach: Sets
    """For each value up to `top`, the cards that have a value no greater."""
    worth: Sets
    """The cards worth each number, up to a value named plus a card's own."""
    last_builder_only: bool
    doubts_alike: bool
    """Whether `may_refuse` is the same test as it is for captures."""
    not_allowed: Reason

    @inline
    def list_values(self, seat: int, card: int) -> Ints:
        """Those worth trying, in order."""

    def wanted(self, seat: int, card: int, builds: int) -> int:
        """The same as bits, given those of the builds."""

    def may_refuse(self, seat: int, card: int) -> bool:
        """False if `build_ban` will pass whatever this card builds."""

    def is_unbound(self, seat: int, card: int, taken: Cards, value: int) -> bool: ...
    def value_ban(self, seat: int, card: int, value: int) -> Reason:
        """The bans that can be tested before any search; `build_ban` has the rest."""

    def build_ban(self, seat: int, card: int, taken: Cards, value: int) -> Reason: ...


building: Building = given()


@cached
def playing_values(cards: Cards) -> Ints:
    found: Ints = []
    while cards:
        found.extend(values_of(lowest(cards), table=search.playing_value))
        cards &= cards - 1
    return distinct(found)


@inline
def reach_of(value: int) -> Cards:
    return no_higher(value) if game.wild else building.reach[value]


@inline
def worth_of(number: int) -> Cards:
    return worth(number) if game.wild else building.worth[number]


@cached
def joins(
    loose: Cards, lacking: int, value: int, seat: int, card: int, *, bound: Bound | None
) -> Sets:
    """The loose cards that can supply what a group lacks, and then any groups of this value."""
    firsts = groups(loose, lacking) if lacking else [0]
    if not firsts:
        return firsts
    parts = groups(loose, value)
    found = joined(firsts, parts, seat, card, bound=bound) if parts else firsts
    return sifted(found) if len(found) > 32 else found


@inline
def company(
    seat: int,
    card: int,
    loose: Cards,
    shape: Cards,
    first: Cards,
    own: int,
    value: int,
    *,
    rule: BuildRule,
) -> Sets:
    """The sets of loose cards that can join. Only those in `first` can make a group with it."""
    if rule.bare:
        return [0]
    if rule.groups:
        lacking = value - own if rule.new_group else 0
        pool = loose & either(first | summands(shape & reach_of(value), value), reach_of(value))
        if rule.bound:
            return (
                joins(loose, lacking, value, seat, card, bound=rule.bound)
                if is_crowded(loose)
                else joins(pool, lacking, value, 0, 0, bound=None)
            )
        return joins(pool, lacking, value, 0, 0, bound=None)
    if rule.new_group:
        return groups(first, value - own) if own < value else [0]
    return [0]


def with_builds(seat: int, taken: Cards, loose: Cards, value: int, *, rule: BuildRule) -> Sets:
    """These cards, with any further groups of this value that hold builds."""
    parts: Sets = []
    if rule.groups and capturing.builds_in_sums:
        gather_builds(parts, seat, (loose | deal.built) & ~taken, value, 0, 0)
    else:
        for build in range(len(deal.builds)):
            if deal.build_values[build] == value and not deal.builds[build] & taken:
                parts.append(deal.builds[build])
    found = [taken]
    for more in unions(parts, 0, 0, bound=None):
        found.append(taken | more)
    return found


def leaves_a_sum(seat: int, taken: Cards, value: int) -> bool:
    """Whether a build that is left could join as part of a group."""
    sums: Sets = []
    gather_builds(sums, seat, deal.table & ~taken, value, 0, 0)
    for heap in sums:
        if heap not in deal.builds:
            return True
    return False


@inline
def is_complete(seat: int, taken: Cards, value: int, *, rule: BuildRule) -> bool:
    enough = count(taken) >= rule.fewest if rule.fewest > 1 else bool(not rule.fewest or taken)
    return enough and not (
        rule.every
        and (
            groups(deal.table & ~deal.built & ~taken, value)
            or (rule.joins and capturing.builds_in_sums and leaves_a_sum(seat, taken, value))
        )
    )


@inline
def build_on(
    found: Sets,
    seat: int,
    card: int,
    own: int,
    value: int,
    build: int,
    base: Cards,
    loose: Cards,
    shape: Cards,
    *,
    rule: BuildRule,
) -> None:
    if rule.may_begin(seat, card, value, build):
        if rule.borrows:
            free = loose | rule.using(seat, card)
            free_shape = shape_of(free)
        if rule.new_group and not rule.bare:
            first = (free if rule.borrows else loose) & either(
                summands(
                    (free_shape if rule.borrows else shape) & reach_of(value - own), value - own
                ),
                reach_of(value - own),
            )
        if rule.bare or not rule.new_group or first or own == value:
            for extra in company(
                seat,
                card,
                free if rule.borrows else loose,
                free_shape if rule.borrows else shape,
                first if rule.new_group and not rule.bare else 0,
                own,
                value,
                rule=rule,
            ):
                for taken in (
                    with_builds(
                        seat, base | extra, free if rule.borrows else loose, value, rule=rule
                    )
                    if rule.joins
                    else [base | extra]
                ):
                    if is_complete(seat, taken, value, rule=rule) and rule.allows(
                        seat, card, taken, value, build
                    ):
                        found.append(taken)


@inline
def find_builds(
    found: Sets,
    seat: int,
    card: int,
    own: int,
    value: int,
    loose: Cards,
    shape: Cards,
    *,
    rule: BuildRule,
) -> None:
    """Adds the sets of table cards on which the card, counting `own`, can build this value."""
    note(rule)
    if not rule.applies(seat, card):
        pass
    elif rule.on_build:
        if (not rule.new_group or rule.is_in_range(own, value)) and (
            rule.former(own, value) in deal.build_values
        ):
            for build in range(len(deal.builds)):
                if deal.build_values[build] == rule.former(own, value):
                    base = deal.builds[build]
                    build_on(found, seat, card, own, value, build, base, loose, shape, rule=rule)
    elif rule.on_card:
        if rule.is_in_range(own, value):
            unders = loose & worth_of(rule.former(own, value))
            if unders:
                for under in cards_of(unders):
                    base = bit(under)
                    rest = loose & ~base
                    build_on(found, seat, card, own, value, -1, base, rest, shape, rule=rule)
    elif own == value if rule.alone else own <= value if rule.groups or rule.joins else own < value:
        if not rule.one_card:
            build_on(found, seat, card, own, value, -1, 0, loose, shape, rule=rule)
        elif loose & worth_of(value - own if own < value else value):
            for under in cards_of(loose & worth_of(value - own if own < value else value)):
                taken = bit(under)
                if rule.allows(seat, card, taken, value, -1):
                    found.append(taken)


@inline
def may_name(seat: int, card: int, value: int, *, by_call: bool) -> bool:
    return all(
        aim.cards(seat, card) & cards_with(value, table=search.playing_value)
        for aim in building.later_aims
    ) and (by_call or not building.value_ban(seat, card, value))


@inline
def find_all(
    found: Sets, seat: int, card: int, value: int, loose: Cards, shape: Cards, *, by_call: bool
) -> None:
    for own in [0] if by_call else table_values(card):
        for rule in building.call_rules if by_call else building.rules:
            find_builds(found, seat, card, own, value, loose, shape, rule=rule)


@inline
def add_builds_of(
    moves: Moves,
    seat: int,
    card: int,
    value: int,
    loose: Cards,
    shape: Cards,
    doubtful: bool,
    *,
    by_call: bool,
) -> None:
    if building.sifted or may_name(seat, card, value, by_call=by_call):
        found: Sets = []
        find_all(found, seat, card, value, loose, shape, by_call=by_call)
        if found and (not building.sifted or may_name(seat, card, value, by_call=by_call)):
            for taken in distinct(found) if len(found) > 1 else found:
                if not (doubtful and building.build_ban(seat, card, taken, value)):
                    moves.append(move(card, taken, value))
            if len(moves) > game.most_moves:
                fail(game.too_many)


def add_builds(moves: Moves, seat: int, card: int, *, by_call: bool) -> None:
    loose = deal.table & ~deal.built
    shape = shape_of(loose)
    values = building.list_values(seat, card)
    for value in values:
        if not building.sifted or (value > 0 and value <= building.top):
            add_builds_of(moves, seat, card, value, loose, shape, not by_call, by_call=by_call)


def add_likely_builds(
    moves: Moves, seat: int, card: int, values: int, loose: Cards, shape: Cards, doubtful: bool
) -> None:
    """Adds the card's builds of these values, which are given as bits."""
    for value in cards_of(values):
        add_builds_of(moves, seat, card, value, loose, shape, doubtful, by_call=False)


@inline
def likely_values(seat: int, card: int, totals: int, singles: int, builds: int) -> int:
    """Those that the card might build, as bits."""
    values = 0
    for own in table_values(card):
        for rule in building.rules:
            values |= rule.prospects(own, totals, singles, builds)
    values &= building.nameable
    if values:
        values &= building.wanted(seat, card, builds)
    return values


@inline
def can_join(loose: Cards, own: int, value: int, *, rule: BuildRule) -> bool:
    if rule.groups:
        return divides(loose, search.value.rows, [own] if rule.new_group else [], value)
    return adds_up(loose, value - own) if rule.new_group else not loose


def builds_for(seat: int, card: int, value: int) -> Sets:
    loose = deal.table & ~deal.built
    shape = shape_of(loose)
    found: Sets = []
    find_all(found, seat, card, value, loose, shape, by_call=False)
    return found


def simple_rule_for(seat: int, card: int, taken: Cards, value: int) -> Reason:
    """The name of a rule that allows this build, if any does."""
    loose = taken & ~deal.built
    build = build_under(taken)
    if build >= 0 and taken ^ loose != deal.builds[build]:
        return NO_RULE
    for own in table_values(card):
        for rule in building.rules:
            note(rule)
            if (
                (
                    build >= 0 and deal.build_values[build] == rule.former(own, value)
                    if rule.on_build
                    else build < 0
                )
                and rule.applies(seat, card)
                and rule.may_begin(seat, card, value, build)
                and rule.allows(seat, card, taken, value, build)
            ):
                if rule.on_card:
                    unders = loose & worth(rule.former(own, value))
                    for under in cards_of(unders):
                        if can_join(loose & ~bit(under), own, value, rule=rule):
                            return rule.name
                elif can_join(loose, own, value, rule=rule):
                    return rule.name
    return NO_RULE


def may_build(seat: int, card: int, taken: Cards, value: int) -> bool:
    if building.simple:
        return bool(simple_rule_for(seat, card, taken, value))
    return value <= building.top and taken in builds_for(seat, card, value)


def build_objection(seat: int, card: int, taken: Cards, value: int) -> Reason:
    if not building.rules or is_several(card) or not may_build(seat, card, taken, value):
        return building.not_allowed
    for aim in building.aims:
        if not aim.cards(seat, card) & cards_with(value, table=search.playing_value):
            return aim.reason
    ban = building.value_ban(seat, card, value)
    if ban:
        return ban
    return building.build_ban(seat, card, taken, value)


def make_build(seat: int, card: int, taken: Cards, value: int) -> None:
    heap = taken | played_by(card)
    unbound = building.is_unbound(seat, card, taken, value)
    frees = building.last_builder_only and not unbound
    if places.as_they_lie:
        keep_order(taken & deal.built)
        lay(taken & ~deal.built)
    if building.borrows:
        pick_up(taken & ~deal.table)
    build = build_under(taken)
    if build < 0:
        single = adds_up(heap, value)
        if count(taken) == 1:
            for own in table_values(card):
                if taken & (worth(value + own) | (0 if building.simple else worth(own - value))):
                    single = True
        deal.builds.append(heap)
        deal.build_values.append(value)
        deal.build_bound.append(0 if unbound else 1 << seat)
        deal.build_single.append(1 if single else 0)
    else:
        changed = value != deal.build_values[build]
        if not changed or taken != deal.builds[build]:
            deal.build_single[build] = 0
        if changed or frees:
            deal.build_bound[build] = 0
        while building.joins and taken & deal.built & ~deal.builds[build]:
            other = build_under(taken & ~deal.builds[build])
            if deal.build_values[other] == value and not frees:
                deal.build_bound[build] |= deal.build_bound[other]
            deal.builds[build] |= deal.builds[other]
            forget_build(other)
        deal.build_bound[build] |= 0 if unbound else 1 << seat
        deal.builds[build] = heap
        deal.build_values[build] = value
    deal.built |= heap
    deal.table |= heap

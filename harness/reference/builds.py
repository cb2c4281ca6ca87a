"""Builds in the reference interpreter: the ways to make one, and what it then is."""

from collections.abc import Iterator

from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, BuildsFor, Unbound
from fishbook.harness.reference.groups import Item, groups, items_of, unions
from fishbook.harness.reference.pack import NO_CARDS, CardSet
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Firing, Heap, Move, State


def nameable(bare: Scope, aims: tuple[BuildsFor, ...]) -> set[int]:
    """The values that a build may be for."""
    pack = bare.state.pack
    each = [pack.cards, *[bare.cards(aim.cards) for aim in aims]]
    return set.intersection(
        *[{n for card in cards for n in pack.values(card, p.PLAYING_VALUE)} for cards in each]
    )


def in_sums(scope: Scope, builds: list[Heap]) -> list[Item]:
    """Those of the builds that can be part of a sum."""
    rulebook = scope.state.rulebook
    return [
        (build.cards, (build.value,))
        for build in (builds if rulebook.builds_in_sums else ())
        if scope.but(build=build).holds(rulebook.sums_condition)
    ]


def ways(
    bare: Scope, rule: Build, played: CardSet, named: int
) -> Iterator[tuple[Heap | None, CardSet]]:
    """Each set of cards that the rule lets the card build on, with the build it is played on."""
    state, pack = bare.state, bare.state.pack
    material = frozenset(state.loose)
    if rule.using:
        material |= bare.cards(rule.using) & state.in_places().union(*state.piles)
    loose = items_of(pack, material)
    for build, cores in _cores(state, rule, played, named, loose):
        if not cores:
            continue
        others = [other for other in state.builds if rule.joins and other is not build]
        further = {other.cards for other in others if other.value == named}
        if rule.groups:
            further |= groups(loose + in_sums(bare, others), named)
        for joining in unions(cores, further):
            taken = joining | build.cards if build else joining
            if rule.every and _leaves_a_group(bare, others, taken, named):
                continue
            if len(taken | played) > 1 or rule.how == "alone":
                yield build, taken


def _leaves_a_group(bare: Scope, others: list[Heap], taken: CardSet, named: int) -> bool:
    """A build that is worth the value by itself need not join."""
    state = bare.state
    lower = [other for other in others if other.value < named and not other.cards & taken]
    left = items_of(state.pack, frozenset(state.loose) - taken) + in_sums(bare, lower)
    return bool(groups(left, named))


def _cores(
    state: State, rule: Build, played: CardSet, named: int, loose: list[Item]
) -> Iterator[tuple[Heap | None, set[CardSet]]]:
    """Each build the rule can touch, with the sets of loose cards that the card needs."""

    def worth(number: int) -> set[CardSet]:
        return {frozenset([card]) for card in state.loose if number in state.pack.values(card)}

    def completing(value: int) -> set[CardSet]:
        return {NO_CARDS} if value == named else groups(loose, named - value)

    for value in state.pack.totals(played):
        base = {"raise": named - value, "lower": named + value, "lowered": value - named}
        match rule.how:
            case "alone":
                yield None, {NO_CARDS} if value == named else set()
            case "start":
                yield None, completing(value)
            case "add":
                yield from ((b, completing(value)) for b in state.builds if b.value == named)
            case "add loose":
                rests = completing(value)
                yield None, {one | rest for one in worth(named) for rest in rests if not one & rest}
            case "raise" | "lower" | "lowered":
                yield from ((b, {NO_CARDS}) for b in state.builds if b.value == base[rule.how])
            case "raise loose" | "lower loose" | "lowered loose":
                yield None, worth(base[rule.how.removesuffix(" loose")])


def make_build(turn: Scope, move: Move) -> None:
    state, rulebook = turn.state, turn.state.rulebook
    olds, builds = state.built_on(move), list(state.builds)
    bound = frozenset[int]().union(*[old.bound for old in olds if old.value == move.value])
    freeing = [
        rule for rule in rulebook.rules_of(Unbound) if turn.about(move).holds(rule.condition)
    ]
    for rule in freeing:
        state.note(Firing(rule.origin.name, "signalled"))
    if not freeing:
        bound = frozenset([turn.player, *(() if rulebook.last_builder_only else bound)])
    built = NO_CARDS.union(*[old.cards for old in olds])
    laid = (*state.as_they_lie(built), *sorted(move.taken - built), *move.cards)
    new = Heap(laid, move.value, bound, _is_single(state, move, olds))
    state.lift(new.cards)
    state.builds.insert(builds.index(olds[0]) if olds else len(builds), new)


def _is_single(state: State, move: Move, olds: list[Heap]) -> bool:
    pack = state.pack
    if olds:
        return olds[0].single and olds[0].value != move.value and move.taken == olds[0].cards
    if len(move.taken) == len(move.cards) == 1:
        gaps = {loose - own for loose in pack.totals(move.taken) for own in pack.totals(move.cards)}
        lowers = any(rule.how == "lowered loose" for rule in state.rulebook.rules_of(Build))
        if move.value in gaps or (lowers and -move.value in gaps):
            return True
    return move.value in pack.totals(move.taken | move.cards)

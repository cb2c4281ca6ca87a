"""Gives the kernel the rules for capturing, and the bans on every kind of move."""

from dataclasses import replace

from fishbook.compiler.lower.bounds import bound_on
from fishbook.compiler.lower.draft import Draft, Given, under
from fishbook.compiler.lower.foresight import (
    beyond_the_table,
    looks_at_taken,
    names_a_pile,
    names_a_zone,
    possibly,
)
from fishbook.compiler.lower.layout import uses_its_value
from fishbook.compiler.lower.phrases import Scope, move_scope, seat_scope
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import AlsoTake, Ban, Preference, Take, Trail


def give_captures(draft: Draft) -> None:
    rulebook = draft.rulebook
    takes, bans = rulebook.rules_of(Take), bans_on(draft, "capture")
    extras = rulebook.rules_of(AlsoTake)
    summed = seat_scope(draft, "sums").given(build="build").condition(rulebook.sums_condition)
    draft.give(
        "capturing",
        outranking=tuple(take_rule(draft, take) for take in reversed(takes) if take.instead),
        others=tuple(take_rule(draft, take) for take in takes if not take.instead),
        extras=tuple(extra_rule(draft, rule) for rule in extras),
        extras_branch=any(rule.quantity or chosen_run(rule.cards) for rule in extras),
        preferences=tuple(
            choice_rule(draft, rule) for rule in rulebook.rules_of(Preference) if rule.subject
        ),
        builds_in_sums=rulebook.builds_in_sums,
        is_summed=rulebook.builds_in_sums and summed,
        may_mislead=any(
            (take.quantity == "any" or (take.groups and take.quantity == "every"))
            and (bool(bans) or looks_at_taken(take.condition))
            for take in takes
        ),
        not_allowed=draft.not_allowed("no capture", "that capture", (t.origin for t in takes)),
        may_refuse=may_refuse(draft, bans),
        capture_ban=refusals(draft, bans, taken="taken"),
    )


def bans_on(draft: Draft, kind: str) -> list[Ban]:
    return [ban for ban in draft.rulebook.rules_of(Ban) if ban.kind in (kind, "play")]


def refusals(draft: Draft, bans: list[Ban], *, taken: str, value: str = "0") -> list[str]:
    """Steps that return the reason why one of these bans refuses a move, if one does."""
    steps = []
    for ban in bans:
        scope = move_scope(draft, ban.origin, taken, value)
        refusal = scope.when(ban.condition, f"return {draft.forbidden_by(ban.origin)}")
        steps += [draft.note(ban.origin), under(f"if {scope.is_played(ban.subject)}", refusal)]
    return [*steps, "return ALLOWED"]


def may_refuse(draft: Draft, bans: list[Ban]) -> str | bool:
    """A test of the card that spares its moves these bans. Only games with builds gain by it."""
    tests = []
    for ban in bans:
        scope = move_scope(draft, ban.origin)
        test = scope.condition(possibly(ban.condition, True))
        tests.append(f"({scope.is_played(ban.subject)} and {test})")
    return bool(bans) and (not draft.builds or " or ".join(tests))


def plays(scope: Scope, rule: Take | Trail) -> str:
    """Whether the rule speaks of the cards played."""
    way, tests = rule.together, [scope.is_played(rule.subject)]
    if way:
        tests.append(f"({' or '.join(f'count({scope.played}) == {n}' for n in way.counts)})")
        if way.alike:
            rank = scope.like(f"bit(lowest({scope.played}))", "rank", "rank")
            tests.append(f"not {scope.played} & ~{rank}")
    return " and ".join(tests if way else ["not is_several(card)", *tests])


def stepping(draft: Draft, rule: Take | AlsoTake) -> tuple[Scope, str, str]:
    """The scope at each `step` of a rule's range, those steps, and a test of whether one counts."""
    scope = move_scope(draft, rule.origin)
    if not rule.each:
        return scope, "[0]", "True"
    inner, counts = scope.at_step(rule.each, "step")
    return inner, scope.steps_of(rule.each), counts


def take_rule(draft: Draft, take: Take) -> Given:
    layout = draft.layout
    scope, steps, counts = stepping(draft, take)
    applies = [counts, plays(scope, take)]
    picky = looks_at_taken(take.condition)
    if not picky:
        applies.append(scope.given(taken="1").condition(take.condition))
    by_value = take.total is not None and uses_its_value(take.total)
    robs = names_a_pile(take.pool) or names_a_zone(take.pool)
    pool = take.pool if robs else on_the_table(draft, take.pool)
    own = f"{draft.values(p.PLAYING_VALUE)}[card]"
    if not layout.settled:
        own = f"totals_played({scope.played})"
    return draft.rule(
        "TakeRule",
        take.origin,
        groups=take.groups,
        has_total=take.total is not None,
        in_order=take.quantity == "every" or (take.groups and take.quantity == "any"),
        any_number=take.quantity == "any",
        every=take.quantity == "every",
        counts=tuple(sorted(set(take.quantity))) if isinstance(take.quantity, tuple) else (0,),
        beyond=beyond_the_table(take.pool),
        repeats=bool(take.each or draft.rulebook.rules_of(AlsoTake) or not layout.settled)
        or (by_value and any(len(values) > 1 for values in layout.values(p.PLAYING_VALUE))),
        bound=bound_on(draft, take, bans_on(draft, "capture")),
        steps=steps,
        own_values=own if by_value else "[0]",
        applies=" and ".join(applies),
        total=0 if take.total is None else scope.given(own="own").number(take.total),
        among="cards" if layout.fixed(pool) == layout.pack else f"cards & {scope.cards(pool)}",
        allows=scope.condition(take.condition) if picky else True,
    )


def chosen_run(cards: p.Cards) -> p.Run | None:
    while isinstance(cards, p.CardsTerm):
        cards = cards.meaning
    return cards if isinstance(cards, p.Run) and cards.choice else None


def extra_rule(draft: Draft, rule: AlsoTake) -> Given:
    scope, steps, counts = stepping(draft, rule)
    run = chosen_run(rule.cards)
    return draft.rule(
        "ExtraRule",
        rule.origin,
        beyond=beyond_the_table(rule.cards),
        is_run=run is not None,
        any_number=rule.quantity == "any",
        counts=rule.quantity if isinstance(rule.quantity, tuple) else (),
        steps=steps,
        applies=f"{counts} and {scope.is_played(rule.subject)} "
        f"and {scope.condition(rule.condition)}",
        cards=scope.cards(rule.cards),
        runs=scope.run("runs_of", run) if run else None,
    )


def choice_rule(draft: Draft, rule: Preference) -> Given:
    scope = move_scope(draft, rule.origin)
    return draft.rule(
        "ChoiceRule",
        rule.origin,
        greatest=rule.greatest,
        applies=scope.is_played(rule.subject) if rule.subject else True,
        measure=scope.number(rule.measure),
        by_kind=rule.among is not None,
        kind=scope.number(rule.among) if rule.among else 0,
    )


def on_the_table(draft: Draft, cards: p.Cards) -> p.Cards:
    """The same cards, as far as those on the table go, without a needless look at the table."""
    match cards:
        case p.Place("table"):
            return p.Fixed(frozenset(face.text for face in draft.rulebook.pack), "all")
        case p.Combine(how, left, right):
            return p.Combine(how, on_the_table(draft, left), on_the_table(draft, right))
        case p.CardsTerm(_, meaning):
            return replace(cards, meaning=on_the_table(draft, meaning))
    return cards

"""Gives the kernel the rules for building."""

from dataclasses import replace

from fishbook.compiler.lower.bounds import bound_on
from fishbook.compiler.lower.captures import bans_on, may_refuse, refusals
from fishbook.compiler.lower.draft import Draft, Given
from fishbook.compiler.lower.foresight import (
    Values,
    beyond_the_table,
    looks_at_taken,
    needs_the_cards,
    playing_values_of,
    takes_no_loose_card,
    takes_one_card,
    values_that_make,
)
from fishbook.compiler.lower.phrases import move_scope
from fishbook.compiler.lower.searches import MOST_AS_BITS
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, BuildsFor, Unbound

FORMER = {"raise": "value - own", "lower": "value + own", "lowered": "own - value", "add": "value"}
"""The value of what the card goes on, which is a build unless the way is said to be loose."""
IN_RANGE = {"raise": "own <= value", "add": "own <= value", "lowered": "own >= value"}
PROSPECTS = {
    "raise": "({} & prospecting.every) << own",
    "lower": "{} >> own",
    "lowered": "(1 << own) - 1",
    "add": "{}",
}
"""The reverse of that: from the values of what it could go on to those named, both as bits."""
SIMPLE = ("start", "raise", "lower", "add", "lower loose")


def give_builds(draft: Draft) -> None:
    rulebook, layout = draft.rulebook, draft.layout
    rules, bans = rulebook.rules_of(Build), bans_on(draft, "build")
    wanted = {
        rule.origin: move_scope(draft, rule.origin, taken="0").cards(rule.cards)
        for rule in rulebook.rules_of(BuildsFor)
    }
    pack = draft.cards("all", layout.pack)
    aims = tuple(draft.rule("AimRule", rule, cards=cards) for rule, cards in wanted.items()) or (
        Given("AimRule").give(
            cards=move_scope(draft, rulebook.dealing.origin).in_play(pack),
            reason=draft.reason("no such value", "no card in the pack is played for that value"),
        ),
    )
    simple = not layout.wild and all(map(is_simple, rules))
    siftable = not (layout.wild or wanted or any(rule.by_call for rule in rules))
    sifted = values_not_banned(draft) if siftable else None
    unbound = [
        move_scope(draft, rule.origin, value="value").condition(rule.condition)
        for rule in rulebook.rules_of(Unbound)
    ]
    top = max(layout.by_value(p.PLAYING_VALUE), default=0)
    worth = layout.by_value(p.VALUE)
    values = sifted or [playing_values_of(str(aims[0].part("cards")))]
    late_bans = [ban for ban in bans if needs_the_cards(ban)]
    draft.give(
        "building",
        rules=tuple(build_rule(draft, rule) for rule in rules if not rule.by_call),
        call_rules=tuple(build_rule(draft, rule) for rule in rules if rule.by_call),
        simple=simple,
        joins=any(rule.joins for rule in rules),
        borrows=any(rule.using for rule in rules),
        is_unbound=" or ".join(unbound) or False,
        aims=aims,
        later_aims=aims if sifted else aims[1:],
        sifted=bool(sifted),
        top=limits.CARD_VALUE if layout.wild else top,
        nameable=draft.constant("nameable", "int", (2 << min(top, MOST_AS_BITS)) - 2),
        reach=draft.constant("build_reach", "sets", map(layout.at_most, range(top + 1))),
        worth=draft.constant(
            "worth", "sets", (worth.get(n, 0) for n in range(top + max(worth, default=0) + 1))
        ),
        last_builder_only=rulebook.last_builder_only,
        not_allowed=draft.not_allowed("no build", "that build", (rule.origin for rule in rules)),
        list_values=gathered([each.listed for each in values]),
        wanted=" | ".join(each.bits for each in values),
        may_refuse=may_refuse(draft, late_bans),
        doubts_alike=late_bans == bans_on(draft, "capture"),
        value_ban=refusals(
            draft, [b for b in bans if not needs_the_cards(b)], taken="1", value="value"
        ),
        build_ban=refusals(draft, late_bans, taken="taken", value="value"),
    )


def is_simple(rule: Build) -> bool:
    return rule.how in SIMPLE and not (rule.every or rule.joins or rule.using or rule.by_call)


def is_bare(rule: Build) -> bool:
    only = {"add": takes_no_loose_card, "add loose": takes_one_card}.get(rule.how)
    return bool(only and only(rule.condition) and not (rule.using or rule.by_call))


def build_rule(draft: Draft, rule: Build) -> Given:
    on_build = rule.how in FORMER
    scope = move_scope(draft, rule.origin, value="value").given(build="build")
    scope = replace(scope, no_build=not on_build)
    picky = looks_at_taken(rule.condition)
    using = f"{scope.cards(rule.using)} & {beyond_the_table(rule.using)}" if rule.using else 0
    bare = is_bare(rule)
    return draft.rule(
        "BuildRule",
        rule.origin,
        on_build=on_build,
        on_card=rule.how.endswith("loose"),
        new_group=rule.how in ("start", "add", "add loose"),
        alone=rule.how == "alone",
        bare=bare,
        fewest=(2 if rule.by_call else 1) if rule.how == "start" else 0,
        groups=rule.groups,
        every=rule.every,
        joins=rule.joins,
        borrows=rule.using is not None,
        using=using,
        one_card=is_simple(rule) and takes_one_card(rule.condition),
        bound=None if rule.by_call else bound_on(draft, rule, bans_on(draft, "build")),
        former=FORMER.get(rule.how.removesuffix(" loose"), "value"),
        is_in_range="own == value" if bare else IN_RANGE.get(rule.how.removesuffix(" loose"), True),
        prospects=prospects(rule),
        applies=rule.by_call or scope.is_played(rule.subject),
        may_begin=picky or scope.given(taken="1").condition(rule.condition),
        allows=not picky or scope.condition(rule.condition),
    )


def prospects(rule: Build) -> str:
    how = rule.how.removesuffix(" loose")
    bits = PROSPECTS.get(how, "-1").format("builds" if rule.how in FORMER else "loose")
    if how == "alone":
        return "1 << own"
    if is_bare(rule):
        return f"{bits} & 1 << own"
    return f"{bits} & totals << own" if how in ("start", "add") and not rule.using else bits


def values_not_banned(draft: Draft) -> list[Values] | None:
    for ban in bans_on(draft, "build"):
        if draft.layout.fixed(ban.subject) == draft.layout.pack:
            scope = move_scope(draft, ban.origin, taken="1")
            if lists := values_that_make(scope, ban.condition, False):
                return lists
    return None


def gathered(lists: list[str]) -> list[str]:
    """Steps that return the values in all these lists."""
    if len(lists) == 1 and lists[0].startswith("playing_values"):
        return [f"return {lists[0]}"]
    gathering = [f"values.extend({each})" for each in lists]
    return ["values: Ints = []", *gathering, "return distinct(values)"]

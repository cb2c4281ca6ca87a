"""Gives the kernel the rules for building."""

from fishbook.compiler.lower.bounds import bound_on
from fishbook.compiler.lower.captures import bans_on, refusals
from fishbook.compiler.lower.draft import Draft, Given
from fishbook.compiler.lower.foresight import looks_at_taken, takes_one_card, values_that_make
from fishbook.compiler.lower.phrases import move_scope
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, BuildsFor

FORMER = {"raise": "value - own", "lower": "value + own", "lower loose": "value + own"}


def give_builds(draft: Draft) -> None:
    rulebook, layout = draft.rulebook, draft.layout
    rules, bans = rulebook.rules_of(Build), bans_on(draft, "build")
    wanted = {
        rule.origin: move_scope(draft, rule.origin, taken="0").cards(rule.cards)
        for rule in rulebook.rules_of(BuildsFor)
    }
    aims = tuple(draft.rule("AimRule", rule, cards=cards) for rule, cards in wanted.items()) or (
        Given("AimRule").give(
            cards=draft.cards("all", layout.pack),
            reason=draft.reason("no such value", "no card in the pack is played for that value"),
        ),
    )
    sifted = None if wanted else values_not_banned(draft)
    top = max(layout.by_value(p.PLAYING_VALUE), default=0)
    worth = layout.by_value(p.VALUE)
    draft.give(
        "building",
        rules=tuple(build_rule(draft, rule) for rule in rules),
        aims=aims,
        later_aims=aims if sifted else aims[1:],
        sifted=bool(sifted),
        top=top,
        reach=draft.constant("build_reach", "sets", map(layout.at_most, range(top + 1))),
        worth=draft.constant(
            "worth", "sets", (worth.get(n, 0) for n in range(top + max(worth, default=0) + 1))
        ),
        last_builder_only=rulebook.last_builder_only,
        not_allowed=draft.not_allowed("no build", "that build", (rule.origin for rule in rules)),
        list_values=gathered(sifted or [f"playing_values({aims[0].part('cards')})"]),
        value_ban=refusals(
            draft, [b for b in bans if not looks_at_taken(b.condition)], taken="1", value="value"
        ),
        build_ban=refusals(
            draft, [b for b in bans if looks_at_taken(b.condition)], taken="taken", value="value"
        ),
    )


def build_rule(draft: Draft, rule: Build) -> Given:
    scope = move_scope(draft, rule.origin, value="value").given(build="build")
    picky = looks_at_taken(rule.condition)
    return draft.rule(
        "BuildRule",
        rule.origin,
        on_build=rule.how in ("raise", "lower", "add"),
        on_card=rule.how == "lower loose",
        new_group=rule.how in ("start", "add"),
        groups=rule.groups,
        one_card=takes_one_card(rule.condition),
        bound=bound_on(draft, rule, bans_on(draft, "build")),
        former=FORMER.get(rule.how, "value"),
        applies=scope.is_played(rule.subject),
        may_begin=picky or scope.given(taken="1").condition(rule.condition),
        allows=not picky or scope.condition(rule.condition),
    )


def values_not_banned(draft: Draft) -> list[str] | None:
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

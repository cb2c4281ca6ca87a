"""Gives the kernel the rules for trailing, and the duties that choose among moves."""

from fishbook.compiler.lower.captures import bans_on, choice_rule, plays, refusals
from fishbook.compiler.lower.draft import Draft, Given, under
from fishbook.compiler.lower.phrases import move_scope
from fishbook.compiler.lower.searches import may_offer_too_many
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Compulsion, Duty, FaceDown, Preference, Reveal, Take, Trail


def give_moves(draft: Draft) -> None:
    rulebook = draft.rulebook
    trails, duties = rulebook.rules_of(Trail), rulebook.rules_of(Compulsion)
    choices = [rule for rule in rulebook.rules_of(Preference) if rule.subject is None]
    by_card = [] if choices else [rule for rule in duties if rule.subject]
    allowed = []
    for trail in trails:
        scope = move_scope(draft, trail.origin, taken="0")
        allowed.append(f"{plays(scope, trail)} and {scope.condition(trail.condition)}")
    hides = any(
        isinstance(part, FaceDown) or (isinstance(part, Reveal) and not part.shown)
        for part in p.parts(rulebook.rules)
    )
    by_hand: list[Compulsion | Duty] = [rule for rule in duties if rule not in by_card]
    by_hand += rulebook.rules_of(Duty)
    draft.give(
        "moving",
        card_duties=tuple(duty_rule(draft, rule) for rule in by_card),
        preferences=tuple(choice_rule(draft, rule) for rule in choices),
        hand_duties=tuple(duty_rule(draft, rule) for rule in by_hand),
        compares=bool(choices or rulebook.rules_of(Duty)),
        may_crowd=may_offer_too_many(draft),
        not_held=draft.reason("not held", "that card is not in the hand of the seat to move"),
        not_turned=draft.reason("not turned", "the card turned up must be played first"),
        not_there=draft.reason(
            "not there", f"not all of those cards are {'face up ' * hides}on the table"
        ),
        no_trail=draft.not_allowed("no trail", "trailing it", (t.origin for t in trails)),
        may_trail=[
            *(draft.note(trail.origin) for trail in trails),
            f"return bool({' or '.join(allowed) or False})",
        ],
        trail_rule=[
            *(
                under(f"if {test}", f"return {draft.name_of(trail.origin)}")
                for trail, test in zip(trails[:-1], allowed, strict=False)
            ),
            f"return {draft.name_of(trails[-1].origin if trails else rulebook.dealing.origin)}",
        ],
        trail_ban=refusals(draft, bans_on(draft, "trail"), taken="0"),
    )


def duty_rule(draft: Draft, rule: Compulsion | Duty) -> Given:
    scope = move_scope(draft, rule.origin, value="value" if draft.builds else "0")
    return draft.rule(
        "DutyRule",
        rule.origin,
        whole_hand=rule.subject is None,
        applies=scope.is_played(rule.subject) if rule.subject else True,
        is_met=scope.condition(rule.condition if isinstance(rule, Duty) else p.Flag("captures")),
    )


def give_handfuls(draft: Draft) -> None:
    layout, ways = draft.layout, {}
    rules: list[Take | Trail] = [*draft.rulebook.rules_of(Take), *draft.rulebook.rules_of(Trail)]
    for rule in rules:
        if way := rule.together:
            allowed = draft.cards("together", layout.fixed(rule.subject) or layout.pack)
            ways[way, allowed] = Given("Handful").give(
                counts=tuple(count for count in way.counts if count > 1),
                allowed=allowed,
                kinds=draft.kinds("rank") if way.alike else f"[{draft.cards('all', layout.pack)}]",
            )
    draft.give("leading", handfuls=tuple(ways.values()), copies_differ=draft.copies_differ)

"""Gives the kernel the rules for trailing, and the duties that choose among moves."""

from fishbook.compiler.lower.captures import bans_on, choice_rule, refusals
from fishbook.compiler.lower.draft import Draft, Given
from fishbook.compiler.lower.layout import union
from fishbook.compiler.lower.phrases import move_scope
from fishbook.compiler.lower.searches import may_offer_too_many
from fishbook.compiler.plan import MoveKind
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Compulsion, Preference, Reveal, Trail

KINDS = (
    MoveKind("build", "{card} builds {value} on {taken}", "3D builds 8 on 5C"),
    MoveKind("capture", "{card} takes {taken}", "8S takes 2D 6C"),
    MoveKind("trail", "{card}", "7H"),
)


def give_moves(draft: Draft) -> None:
    rulebook, layout = draft.rulebook, draft.layout
    trails, duties = rulebook.rules_of(Trail), rulebook.rules_of(Compulsion)
    choices = [rule for rule in rulebook.rules_of(Preference) if rule.subject is None]
    by_card = [] if choices else [rule for rule in duties if rule.subject]
    allowed = []
    for trail in trails:
        scope = move_scope(draft, trail.origin, taken="0")
        allowed.append(f"{scope.is_played(trail.subject)} and {scope.condition(trail.condition)}")
    firsts = union(mask & -mask for mask in layout.alike("text"))
    hides = any(isinstance(part, Reveal) and not part.shown for part in p.parts(rulebook.rules))
    draft.give(
        "moving",
        card_duties=tuple(duty_rule(draft, rule) for rule in by_card),
        preferences=tuple(choice_rule(draft, rule) for rule in choices),
        hand_duties=tuple(duty_rule(draft, rule) for rule in duties if rule not in by_card),
        may_crowd=may_offer_too_many(draft),
        later_copies=draft.cards("later copy", layout.pack & ~firsts),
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
        trail_ban=refusals(draft, bans_on(draft, "trail"), taken="0"),
    )


def duty_rule(draft: Draft, rule: Compulsion) -> Given:
    applies = move_scope(draft, rule.origin).is_played(rule.subject) if rule.subject else True
    return draft.rule("DutyRule", rule.origin, whole_hand=rule.subject is None, applies=applies)

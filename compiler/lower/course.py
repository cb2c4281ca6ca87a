"""Gives the kernel the course of a deal, and of the match."""

from fishbook.compiler.lower.draft import Draft, cite
from fishbook.compiler.lower.events import events_at, final_payments
from fishbook.compiler.lower.phrases import Scope
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

UNROLLED = 4
"""Hands no larger than this are dealt so often that it pays to deal them without a loop."""


def loop_rule(draft: Draft) -> r.Event | None:
    """A rule that can send cards back, or pass a turn on unplayed. Without one, deals end."""
    for event in reversed(draft.rulebook.rules_of(r.Event)):
        if event.moment not in ("opening", "end", "closing") and any(
            (isinstance(effect, r.MoveCards) and effect.place in ("hand", "stock"))
            or (isinstance(effect, r.GiveTurn) and event.moment == "turn")
            for effect in event.effects
        ):
            return event
    return None


def has_turn_events(draft: Draft) -> bool:
    return any(event.moment == "turn" for event in draft.rulebook.rules_of(r.Event))


def give_dealing(draft: Draft) -> None:
    dealing, burials = draft.rulebook.dealing, draft.rulebook.rules_of(r.Burial)
    scope = Scope(draft, "deal", {"seat": "seat"})
    share = dealing.hand.number if isinstance(dealing.hand, p.Constant) else 0
    draft.given["dealer"] = draft.rule(
        "Dealer",
        dealing.origin,
        once=dealing.once,
        further_cards=tuple(range(1, share)) if share <= UNROLLED else (),
        burials=tuple(draft.rule("Cited", rule.origin) for rule in burials),
        all_buried=draft.reason(
            "all buried",
            "the table cannot be dealt, since every card left in the stock is buried by "
            + " or ".join(cite(rule.origin) for rule in burials),
        ),
        hand=scope.number(dealing.hand),
        table=scope.number(dealing.table),
        buried=" | ".join(scope.cards(rule.cards) for rule in burials),
    )


def give_course(draft: Draft) -> None:
    """The ledger's lines are numbered as the moments are lowered, and stored deals rely on that."""
    rulebook, looping = draft.rulebook, loop_rule(draft)
    cause = cite(looping.origin) if looping else "no rule"
    draft.give(
        "course",
        turn_events=has_turn_events(draft),
        loops=looping is not None,
        most_steps=limits.STEPS,
        endless=draft.reason("endless", f"{limits.ENDLESS}; play is kept going by {cause}"),
        opening=[*events_at(draft, "opening"), "return True"],
        dealt=events_at(draft, "dealt"),
        before_turn=events_at(draft, "turn"),
        after_move=events_at(
            draft, "move", card="card", taken="taken", value="value", turned="turned"
        ),
        at_end=events_at(draft, "end"),
    )
    draft.constant("first_closing", "int", len(draft.ledger) * draft.most_sides)
    draft.give("course", score_piles=events_at(draft, "closing"))
    draft.give(
        "judging",
        lowest_wins=rulebook.lowest_wins,
        outright=r.Signal("win") in p.parts(rulebook.rules),
        to_target=rulebook.target is not None,
        target=rulebook.target,
        deals=rulebook.deals or "deal.players",
        pay_early=final_payments(draft),
    )

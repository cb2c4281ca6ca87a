"""Gives the kernel the course of a deal, and of the match."""

from fishbook.compiler.lower.calls import give_sequels
from fishbook.compiler.lower.captures import bans_on
from fishbook.compiler.lower.draft import Draft, cite
from fishbook.compiler.lower.events import events_at, final_payments
from fishbook.compiler.lower.phrases import move_scope, seat_scope
from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

UNROLLED = 4
"""Hands no larger than this are dealt so often that it pays to deal them without a loop."""
ONCE = ("before deal", "opening", "end", "closing", "after scoring")


def loop_rule(rulebook: Rulebook) -> r.Origin | None:
    """A rule that can send cards back, pass a turn on unplayed, or have a call made.

    Without one, deals end.
    """
    events = rulebook.rules_of(r.Event)[::-1]
    asks = [e for e in events if any(isinstance(effect, r.Ask) for effect in e.every_effect)]
    returns = [
        event
        for event in events
        if event.moment not in ONCE
        and any(
            (isinstance(effect, r.MoveCards) and effect.place in ("hand", "stock"))
            or (isinstance(effect, r.GiveTurn) and event.moment == "turn")
            for effect in event.every_effect
        )
    ]
    again = [event for event in asks if event.moment == "call"]
    causes = [*again, *returns, *rulebook.rules_of(r.MayCall), *asks, *rulebook.calls]
    return next((cause.origin for cause in causes), None)  # type: ignore[attr-defined]


def has_events(rulebook: Rulebook, *moments: r.Moment) -> bool:
    return any(event.moment in moments for event in rulebook.rules_of(r.Event))


def has_part(rulebook: Rulebook, kind: type) -> bool:
    return any(isinstance(part, kind) for part in p.parts(rulebook.rules))


def has_long_turns(rulebook: Rulebook) -> bool:
    if rulebook.calls or has_part(rulebook, r.Skip) or has_events(rulebook, "after turn"):
        return True
    return p.Flag("has played") in p.parts(rulebook.rules)


def prepares_turns(rulebook: Rulebook) -> bool:
    return has_events(rulebook, "turn") or has_part(rulebook, r.Skip) or bool(loop_rule(rulebook))


def give_dealing(draft: Draft) -> None:
    rulebook = draft.rulebook
    dealing, burials = rulebook.dealing, rulebook.rules_of(r.Burial)
    scope = seat_scope(draft, "deal")
    later = (rulebook.refill or dealing).hand
    share = later.number if isinstance(later, p.Constant) else 0
    draft.given["dealer"] = draft.rule(
        "Dealer",
        dealing.origin,
        once=dealing.once,
        adds=has_events(rulebook, "before deal", "before hands"),
        fills=dealing.fills,
        further_cards=tuple(range(1, share)) if share <= UNROLLED else (),
        burials=tuple(draft.rule("Cited", rule.origin) for rule in burials),
        all_buried=draft.reason(
            "all buried",
            "the table cannot be dealt, since every card left in the stock is buried by "
            + " or ".join(cite(rule.origin) for rule in burials),
        ),
        hand=scope.number(dealing.hand),
        later_hand=scope.number(later),
        table=scope.number(dealing.table),
        buried=" | ".join(scope.cards(rule.cards) for rule in burials),
    )


def give_asking(draft: Draft) -> None:
    looping = loop_rule(draft.rulebook)
    asks = [part for part in p.parts(draft.rulebook.rules) if isinstance(part, r.Ask)]
    cause = cite(looping) if looping else "no rule"
    draft.give(
        "asking",
        asks=bool(asks),
        at_once=any(ask.at_once for ask in asks),
        most_questions=limits.QUESTIONS,
        loops=looping is not None,
        most_steps=limits.STEPS,
        endless=draft.reason("endless", f"{limits.ENDLESS}; play is kept going by {cause}"),
    )


def cards_can_move(draft: Draft) -> bool:
    return not bans_on(draft, "trail") and any(
        draft.layout.fixed(trail.subject) == draft.layout.pack
        and not (trail.condition or trail.together)
        for trail in draft.rulebook.rules_of(r.Trail)
    )


def give_course(draft: Draft) -> None:
    """The ledger's lines are numbered as the moments are lowered, and stored deals rely on that."""
    rulebook = draft.rulebook
    leaves, spoken = rulebook.rules_of(r.MayCall), {c.name for c in rulebook.calls if c.spoken}
    draft.give(
        "course",
        turn_events=has_events(rulebook, "turn"),
        long_turns=has_long_turns(rulebook),
        may_force=any(set(rule.calls) - spoken for rule in leaves),
        cards_can_move=cards_can_move(draft),
        empty_handed=any(rule.empty_handed for rule in leaves),
        opening=[*events_at(draft, "opening"), "return True"],
        dealt=events_at(draft, "dealt"),
        before_turn=events_at(draft, "turn"),
    )
    moved = seat_scope(draft, "").with_move("card", "taken", "value").given(turned="turned")
    face_down = []
    for rule in rulebook.rules_of(r.FaceDown):
        scope = move_scope(draft, rule.origin, value="value")
        face_down.append(f"{scope.is_played(rule.subject)} and {scope.condition(rule.condition)}")
    draft.give(
        "playing",
        is_face_down=" or ".join(face_down) or False,
        after_move=events_at(draft, "move", moved),
    )
    draft.give(
        "course",
        at_end=events_at(draft, "end"),
        before_deal=events_at(draft, "before deal"),
        before_hands=events_at(draft, "before hands"),
        after_turn=events_at(draft, "after turn"),
        after_scoring=events_at(draft, "after scoring"),
    )
    give_sequels(draft)
    draft.constant("first_closing", "int", len(draft.ledger) * draft.most_sides)
    draft.give("course", score_piles=events_at(draft, "closing"))


def give_judging(draft: Draft) -> None:
    rulebook, goal, scope = draft.rulebook, draft.rulebook.goal, seat_scope(draft, "target")
    draft.give(
        "judging",
        lowest_wins=rulebook.lowest_wins,
        can_lose=any(r.Signal(name) in draft.parts for name in ("lose", "lose deal")),
        solo=1 in map(rulebook.sides, rulebook.players),
        endless=rulebook.endless,
        to_target=bool(goal) or rulebook.target is not None,
        target=scope.number(goal.number) if goal else rulebook.target,
        is_barred=scope.condition(goal.unless) if goal and goal.unless else False,
        deals=rulebook.deals or "deal.players",
        numbered=p.Fact("deal") in draft.parts,
        pay_early=final_payments(draft),
    )

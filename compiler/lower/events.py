"""Lowers events and `score` rules to steps."""

from collections.abc import Iterable
from dataclasses import replace

from fishbook.compiler.lower.draft import Draft, cite, nest, under
from fishbook.compiler.lower.effects import lower_effect
from fishbook.compiler.lower.phrases import Scope, seat_scope
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

PAYMENTS = r.Score | r.Collect | r.Multiply


def events_at(draft: Draft, moment: r.Moment, scope: Scope | None = None) -> list[str]:
    """The steps for one moment, whose player is `seat`."""
    events = [event for event in draft.rulebook.rules_of(r.Event) if event.moment == moment]
    return lower_events(
        scope or replace(seat_scope(draft, ""), by_side=moment == "closing"), events
    )


def lower_events(scope: Scope, events: Iterable[r.Event]) -> list[str]:
    goal = scope.draft.rulebook.goal
    steps = []
    for event in events:
        lowered = [lower_event(replace(scope, name=event.origin.name), event)]
        pays = any(isinstance(effect, PAYMENTS) for effect in event.every_effect)
        if goal and goal.at_once and (pays or goal.unless):
            lowered.append("test_goal()")
        steps += [scope.draft.note(event.origin), under("if not deal.decided", *lowered)]
    return steps


def final_payments(draft: Draft) -> list[str]:
    """The steps for those events at the end that do nothing but give points."""
    return [
        lower_event(seat_scope(draft, event.origin.name), event)
        for event in draft.rulebook.rules_of(r.Event)
        if event.moment == "end"
        and not event.repeats
        and all(isinstance(effect, PAYMENTS) for effect in event.every_effect)
    ]


def lower_event(scope: Scope, event: r.Event) -> str:
    heads: list[str] = []
    match event:
        case r.Event(_, "closing", ("side",), p.Leads(measure, False)) if not any(
            isinstance(part, p.Points) for part in p.parts(measure)
        ):
            first = f"side = {scope.leader(measure)}\n"
            scope, heads = scope.given(seat="side"), ["if side >= 0"]
        case _:
            first = ""
            for over in event.ranges:
                scope, more = scope.enter(over)
                heads += more
            heads.append(f"if {scope.condition(event.condition)}")
    steps = [lower_effect(scope, event.origin, effect) for effect in event.effects]
    for index, branch in enumerate(event.otherwise):
        test = scope.condition(branch.condition)
        effects = [lower_effect(scope, event.origin, effect) for effect in branch.effects]
        if event.repeats and not index:
            effects = repeated(scope, event.origin, test, effects)
        steps.append(under(f"{'elif' if index else 'if'} {test}", *effects))
    return first + nest(heads, *steps)


def repeated(scope: Scope, origin: r.Origin, test: str, effects: list[str]) -> list[str]:
    text = f"{limits.ENDLESS}; play is kept going by {cite(origin)}"
    failure = f"fail({scope.draft.reason(f'endless {origin.name}', text)})"
    lap = ["laps += 1", under(f"if laps > {limits.STEPS}", failure)]
    return ["laps = 0", under(f"while {test}", *lap, *effects)]

"""Lowers events and `score` rules to steps."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from fishbook.compiler.lower.draft import Draft, cite, nest, under
from fishbook.compiler.lower.effects import lower_effect, worked_out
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
    if event.at_once:
        return lower_at_once(scope, event)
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
    steps = lower_effects(scope, event.origin, event.effects)
    for index, branch in enumerate(event.otherwise):
        test = scope.condition(branch.condition)
        effects = lower_effects(scope, event.origin, branch.effects)
        if event.repeats and not index:
            effects = repeated(scope, event.origin, test, effects)
        steps.append(under(f"{'elif' if index else 'if'} {test}", *effects))
    return first + nest(heads, *steps)


def lower_at_once(scope: Scope, event: r.Event) -> str:
    """`due` has the branch that holds at each step, or -1. Each effect then takes two passes."""
    heads: list[str] = []
    for over in event.ranges:
        scope, more = scope.enter(over)
        heads += more
    branches = event.otherwise or (r.Branch(None, event.effects),)
    tests = [f"{index} if {scope.condition(b.condition)} else" for index, b in enumerate(branches)]
    choice = f"({' '.join(tests)} -1) if {scope.condition(event.condition)} else -1"
    steps = ["due: Ints = []", nest(heads, f"due.append({choice})")]
    for index, branch in enumerate(branches):
        for effect in branch.effects:
            start, keeping, inner, settled = worked_out_first(scope, event.origin, effect)
            doing = "\n".join(lower_effects(inner, event.origin, [settled]))
            steps.append(start)
            for work in filter(None, (keeping, doing)):
                at_step = under(f"if due[step_at] == {index}", work, "kept_at += 1")
                steps += ["step_at = -1", "kept_at = 0", nest(heads, "step_at += 1", at_step)]
    return "\n".join(filter(None, steps))


def worked_out_first(
    scope: Scope, origin: r.Origin, effect: r.Effect
) -> tuple[str, str, Scope, r.Effect]:
    """The start of a list, the steps that add to it, and the effect as it then reads the list."""
    kept = p.Fact("value named")
    match effect:
        case r.MoveCards() | r.CaptureCards() | r.Reveal() | r.SetCards():
            keeping = f"batches.append({scope.cards(effect.cards)})"
            inner = scope.given(named="batches[kept_at]")
            return "batches: Sets = []", keeping, inner, replace(effect, cards=p.Place("named"))
        case r.Score(number) | r.Collect(number):
            effect = replace(effect, points=kept)
        case r.SetCounter(number=number) | r.Multiply(number):
            effect = replace(effect, number=kept)
        case r.Draw(number):
            effect = replace(effect, count=kept)
        case _:
            return "", "", scope, effect
    checker = None if isinstance(effect, r.Draw) else origin
    first, amount = worked_out(scope, checker, number, once=False)
    inner = scope.given(number="amounts[kept_at]")
    return "amounts: Ints = []", f"{first}amounts.append({amount})", inner, effect


def lower_effects(scope: Scope, origin: r.Origin, effects: Sequence[r.Effect]) -> list[str]:
    """Points need no mark, since the ledger says which rule gave them."""
    steps = [lower_effect(scope, origin, effect) for effect in effects]
    if all(isinstance(effect, PAYMENTS) for effect in effects):
        return steps
    return [f"mark({scope.draft.name_of(origin)})", *steps]


def repeated(scope: Scope, origin: r.Origin, test: str, effects: list[str]) -> list[str]:
    text = f"{limits.ENDLESS}; play is kept going by {cite(origin)}"
    failure = f"fail({scope.draft.reason(f'endless {origin.name}', text)})"
    lap = ["laps += 1", under(f"if laps > {limits.STEPS}", failure)]
    return ["laps = 0", under(f"while {test}", *lap, *effects)]

"""Lowers events and `score` rules to steps."""

from typing import assert_never

from fishbook.compiler.lower.draft import Draft, cite, nest, under
from fishbook.compiler.lower.phrases import MAYBE_NOBODY, Scope
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

PARTIES: dict[str, p.Range] = {
    "each player": "player",
    "each opponent": "opponent",
    "each other side": "other side",
}


def events_at(draft: Draft, moment: r.Moment, **roles: str) -> list[str]:
    """The steps for one moment, whose player is `seat`."""
    steps = []
    for event in draft.rulebook.rules_of(r.Event):
        if event.moment == moment:
            scope = Scope(draft, event.origin.name, {"seat": "seat", **roles})
            steps += [draft.note(event.origin), lower_event(scope, event)]
    return steps


def final_payments(draft: Draft) -> list[str]:
    """The steps for those events at the end that do nothing but give points."""
    return [
        lower_event(Scope(draft, event.origin.name, {"seat": "seat"}), event)
        for event in draft.rulebook.rules_of(r.Event)
        if event.moment == "end" and all(isinstance(e, r.Score | r.Collect) for e in event.effects)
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
    return first + nest(heads, *(lower_effect(scope, event, effect) for effect in event.effects))


def for_somebody(scope: Scope, who: p.Seat, *steps: str) -> str:
    return under(f"if {scope.seat(who) + ' >= 0' if who in MAYBE_NOBODY else True}", *steps)


def lower_effect(scope: Scope, event: r.Event, effect: r.Effect) -> str:
    seat = scope.seat("player")
    match effect:
        case r.Score() | r.Collect():
            return lower_payment(scope, event, effect)
        case r.SetCounter(name, who, number, add):
            counter, owned = scope.counter(name, who)
            first, amount = worked_out(scope, event, number, once=False)
            step = f"{first}{counter} {'+=' if add else '='} {amount}"
            return for_somebody(scope, who, step) if owned else step
        case r.MoveCards(cards, "stock"):
            return f"to_stock({scope.cards(cards)})"
        case r.MoveCards(cards, place, who):
            owner = scope.seat(who)
            owned = {"hand": f"hands[{owner}]", "pile": f"piles[pile_of({owner})]"}
            steps = f"lifted = lift({scope.cards(cards)})\ndeal.{owned.get(place, place)} |= lifted"
            return for_somebody(scope, who, steps) if place in owned else steps
        case r.CaptureCards(cards):
            return f"capture_cards({seat}, {scope.cards(cards)})"
        case r.Draw(count, destination):
            place_of = "deal.table" if destination == "table" else f"deal.hands[{seat}]"
            return f"{place_of} |= draw({scope.number(count)})"
        case r.Reveal(cards, shown):
            return f"{'show' if shown else 'hide'}({scope.cards(cards)})"
        case r.GiveTurn(who):
            return for_somebody(scope, who, f"deal.given = {scope.seat(who)} + 1")
        case r.Signal(signal):
            return {
                "turn up": "if not deal.turned:\n    deal.turned = draw(1)",
                "deal again": "return False",
                "end": "deal.ending = True",
                "win": f"if deal.winner < 0:\n    deal.winner = {scope.side('player')}",
            }[signal]
    assert_never(effect)


def worked_out(scope: Scope, event: r.Event, number: p.Number, *, once: bool) -> tuple[str, str]:
    """Steps to take first, and then an effect's number, kept in a local if needed just `once`."""
    first = f"amount = {scope.number(number)}\n"
    if any(isinstance(part, p.Counted | p.Points) for part in p.parts(number)):
        most = scope.draft.constant("most_amount", "int", limits.AMOUNT)
        text = f"a number past {limits.AMOUNT:,}, the limit, is given by {cite(event.origin)}"
        failure = f"fail({scope.draft.reason(f'overflow {event.origin.name}', text)})"
        return f"{first}{under(f'if amount > {most} or amount < -{most}', failure)}\n", "amount"
    if once and not isinstance(number, p.Constant):
        return first, "amount"
    return "", scope.number(number)


def lower_payment(scope: Scope, event: r.Event, effect: r.Score | r.Collect) -> str:
    line = scope.draft.ledger_line(event.origin)
    collects = isinstance(effect, r.Collect)
    first, points = worked_out(
        scope, event, effect.points, once=collects or effect.party in PARTIES
    )
    who: p.Seat
    match effect.party:
        case "each player" | "each opponent" | "each other side":
            inner, heads = scope.enter(PARTIES[effect.party])
            who = "player" if effect.party == "each player" else "that opponent"
        case who:
            inner, heads = scope, []
    steps = [f"deal.points[{line} + {inner.side(who)}] {'-=' if collects else '+='} {points}"]
    if collects:
        steps.append(f"deal.points[{line} + {scope.side('player')}] += {points}")
    return first + nest(heads, for_somebody(inner, who, *steps))

"""Events, their effects and the `score` rules in the reference interpreter."""

from collections.abc import Iterable, Iterator
from typing import Literal, assert_never

from fishbook.dsl import limits
from fishbook.dsl.model import rules as r
from fishbook.dsl.model.parts import Counted, Number, Points, Range, parts
from fishbook.harness.reference.pack import CardSet
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Firing, RulesError, State

Change = Literal["scored", "counted", "moved", "revealed", "signalled"]


def run_events(events: Iterable[r.Event], moment: Scope) -> set[str]:
    """Runs the events of one moment, and returns the signals they gave."""
    signals: set[str] = set()
    trace = moment.state.trace
    for event in events:
        for scope in _steps(moment, event.ranges):
            if not scope.holds(event.condition):
                continue
            name = event.origin.name
            changes = [_apply(scope, name, effect, signals) for effect in event.effects]
            if trace is not None:
                trace.append(Firing(name, "ran"))
                trace += [Firing(name, change) for change in changes if change]
    return signals


def run_scoring(rules: Iterable[r.Scoring], end: Scope) -> None:
    state = end.state
    for rule in rules:
        for scope in end.each("side"):
            if not (scope.holds(rule.condition) and scope.holds(rule.earned)):
                continue
            name, points = rule.origin.name, scope.number(rule.points)
            if rule.each:
                points = sum(points for _ in scope.won(rule.each))
            _credit(state, scope.player, name, _limited(name, points, rule.points, rule.each))
            if state.trace is not None:
                state.trace.append(Firing(name, "ran"))
                state.trace += [Firing(name, "scored")] if points else []


def _steps(scope: Scope, ranges: tuple[Range, ...]) -> Iterator[Scope]:
    if not ranges:
        yield scope
        return
    for inner in scope.each(ranges[0]):
        yield from _steps(inner, ranges[1:])


def _apply(scope: Scope, rule: str, effect: r.Effect, signals: set[str]) -> Change | None:
    """Says what kind of thing changed, if anything did."""
    state = scope.state
    match effect:
        case r.Score() | r.Deduct() | r.Collect() | r.Pay():
            points, seats = _amount(scope, rule, effect.points), _party(scope, effect.party)
            for seat in seats:
                gains = isinstance(effect, r.Score | r.Pay)
                _credit(state, seat, rule, points if gains else -points)
                if isinstance(effect, r.Collect | r.Pay):
                    _credit(state, scope.player, rule, -points if gains else points)
            return "scored" if points and seats else None
        case r.PayInto():
            points = _amount(scope, rule, effect.points)
            _credit(state, scope.player, rule, -points)
            if (slot := state.slot(effect.counter, scope.seat(effect.seat))) is not None:
                state.counters[effect.counter][slot] += points
            return "scored" if points else None
        case r.SetCounter():
            slots = state.counters[effect.counter]
            if (slot := state.slot(effect.counter, scope.seat(effect.seat))) is None:
                return None
            before = slots[slot]
            slots[slot] = _amount(scope, rule, effect.number) + (before if effect.add else 0)
            return "counted" if slots[slot] != before else None
        case r.MoveCards():
            return _move(state, scope.cards(effect.cards), effect.place, scope.seat(effect.seat))
        case r.CaptureCards():
            if moved := _move(state, scope.cards(effect.cards), "pile", scope.player):
                state.last_taker = scope.player
            return moved
        case r.Draw():
            drawn = state.stock[: max(scope.number(effect.count), 0)]
            del state.stock[: len(drawn)]
            (state.loose if effect.place == "table" else state.hands[scope.player]).extend(drawn)
            return "moved" if drawn else None
        case r.Reveal():
            cards = scope.cards(effect.cards) & state.dealt_out()
            if effect.shown:
                state.shown, state.hidden = state.shown | cards, state.hidden - cards
            else:
                state.shown, state.hidden = state.shown - cards, state.hidden | cards
            return "revealed" if cards else None
        case r.GiveTurn():
            if (given := scope.seat(effect.seat)) is None:
                return None
            state.next = given
            return "signalled"
        case r.PlayAgain():
            state.next = scope.player
            return "signalled"
        case r.Signal():
            signals.add(effect.name)
            if effect.name == "turn up" and state.turned is None and state.stock:
                state.turned = state.stock.pop(0)
            if effect.name == "win" and state.winner is None:
                state.winner = state.side(scope.player)
            return "signalled"
    assert_never(effect)


def _amount(scope: Scope, rule: str, number: Number) -> int:
    return _limited(rule, scope.number(number), number)


def _limited(rule: str, amount: int, *phrases: object) -> int:
    if abs(amount) > limits.AMOUNT and any(isinstance(p, Counted | Points) for p in parts(phrases)):
        raise RulesError(f"{rule!r} gives a number past the limit")
    return amount


def _party(scope: Scope, party: r.Party) -> list[int]:
    if party == "each player":
        return list(range(scope.state.players))
    if party == "each opponent":
        seats = [each.opponent for each in scope.each("opponent")]
    elif party == "each other side":
        seats = [each.opponent for each in scope.each("other side")]
    else:
        seats = [scope.seat(party)]
    return [seat for seat in seats if seat is not None]


def _credit(state: State, seat: int, rule: str, points: int) -> None:
    sheet = state.points[state.side(seat)]
    sheet[rule] = sheet.get(rule, 0) + points


def _move(state: State, cards: CardSet, place: str, seat: int | None) -> Change | None:
    cards &= state.in_play()
    if not cards or (seat is None and place in ("hand", "pile")):
        return None
    state.lift(cards)
    if place == "aside":
        state.aside |= cards
    elif place == "table":
        state.loose += sorted(cards)
    elif place == "stock":
        state.stock += sorted(cards)
        state.hidden, state.shown = state.hidden - cards, state.shown - cards
    elif seat is not None and place == "hand":
        state.hands[seat] += sorted(cards)
    elif seat is not None:
        state.add_to_pile(seat, sorted(cards))
    return "moved"

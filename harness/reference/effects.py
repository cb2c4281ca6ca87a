"""Events, their effects and the `score` rules in the reference interpreter."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any, Literal, assert_never

from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.harness.reference.pack import NO_CARDS, Card, CardSet
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Endless, Firing, Move, Question, RulesError, State

Change = Literal["scored", "counted", "moved", "revealed", "signalled", "asked"]


def run_events(events: Iterable[r.Event], moment: Scope) -> None:
    for event in events:
        if moment.state.ending == "won":
            return
        if event.at_once:
            _run_at_once(event, list(_steps(moment, event.ranges)))
        else:
            for scope in _steps(moment, event.ranges):
                _run_event(event, scope)
        _test_goal(moment, event.every_effect)


def _branch(event: r.Event, scope: Scope) -> int | None:
    """Which effects are due: the event's own are 0, and those after each `otherwise` 1 upward."""
    condition = event.condition
    own_part = replace(condition, provisos=()) if isinstance(condition, p.When) else None
    if event.otherwise and not scope.holds(own_part):
        return None
    conditions = [condition, *(each.condition for each in event.otherwise)]
    return next((index for index, each in enumerate(conditions) if scope.holds(each)), None)


def _run_event(event: r.Event, scope: Scope) -> None:
    if (branch := _branch(event, scope)) != 0:
        if branch:
            _run_effects(event, event.otherwise[branch - 1].effects, scope)
        return
    for rounds in count(1):
        if rounds > scope.state.patience:
            raise Endless(f"{event.origin.name!r} repeats for ever")
        _run_effects(event, event.effects, scope)
        if not (event.repeats and scope.holds(event.condition)):
            return


def _run_at_once(event: r.Event, scopes: list[Scope]) -> None:
    due = [_branch(event, scope) for scope in scopes]
    for branch, effects in enumerate([event.effects, *(b.effects for b in event.otherwise)]):
        steps = [scope for scope, index in zip(scopes, due, strict=True) if index == branch]
        for effect in effects:
            for scope, settled in [_settled(each, event.origin.name, effect) for each in steps]:
                _run_effects(event, [settled], scope)


def _settled(scope: Scope, rule: str, effect: Any) -> tuple[Scope, r.Effect]:
    """The effect with its cards or its number as they are now, and where it is to be done."""
    match effect:
        case r.MoveCards() | r.CaptureCards() | r.Reveal() | r.SetCards():
            naming = Move(NO_CARDS, "call", named=scope.cards(effect.cards))
            return scope.but(move=naming), replace(effect, cards=p.Place("named"))
        case r.Score() | r.Deduct() | r.Collect() | r.Pay() | r.PayInto():
            return scope, replace(effect, points=p.Constant(_amount(scope, rule, effect.points)))
        case r.SetCounter() | r.Multiply():
            return scope, replace(effect, number=p.Constant(_amount(scope, rule, effect.number)))
        case r.Draw():
            return scope, replace(effect, count=p.Constant(scope.number(effect.count)))
    return scope, effect


def _run_effects(event: r.Event, effects: Iterable[r.Effect], scope: Scope) -> None:
    name, state = event.origin.name, scope.state
    state.note(Firing(name, "ran"))
    for effect in effects:
        if change := _apply(scope, name, effect):
            state.note(Firing(name, change))


def run_scoring(rules: Iterable[r.Scoring], end: Scope) -> None:
    state, sides = end.state, end.but(whole_piles=True).each("side")
    for rule in rules:
        if state.ending == "won":
            return
        name, earnings = rule.origin.name, _earnings(rule, sides)
        for seat, points in list(earnings) if rule.at_once else earnings:
            _credit(state, seat, name, points)
            state.note(Firing(name, "ran"))
            if points:
                state.note(Firing(name, "scored"))
        _test_goal(end, None)


def _earnings(rule: r.Scoring, sides: list[Scope]) -> Iterator[tuple[int, int]]:
    for scope in sides:
        if not (scope.holds(rule.condition) and scope.holds(rule.earned)):
            continue
        points = scope.number(rule.points)
        if rule.each:
            points *= len(scope.won(rule.each))
        if rule.shared or rule.if_tied:
            earners = sum(side.holds(rule.earned) for side in sides)
            if earners > 1:
                points = scope.number(rule.if_tied) if rule.if_tied else points // earners
        yield scope.player, _limited(rule.origin.name, points, rule.points, rule.each)


def _test_goal(moment: Scope, effects: Iterable[r.Effect] | None) -> None:
    """After an event with these effects, or after a `score` rule."""
    state, goal = moment.state, moment.state.rulebook.goal
    if goal is None or not goal.at_once:
        return
    if not (effects is None or goal.unless or any(isinstance(e, r.Payment) for e in effects)):
        return
    past = {}
    for side, total in enumerate(state.match_scores()):
        scope = Scope(state, side, moment.offers)
        margin = total - scope.number(goal.number)
        if margin >= 0 and not (goal.unless and scope.holds(goal.unless)):
            past[side] = margin
    furthest = [side for side, margin in past.items() if margin == max(past.values())]
    if len(furthest) == 1:
        state.winner = furthest[0] if state.winner is None else state.winner
        state.ending = "won"
        state.note(Firing(goal.origin.name, "signalled"))


def _steps(scope: Scope, ranges: tuple[p.Range, ...]) -> Iterator[Scope]:
    if not ranges:
        yield scope
        return
    for inner in scope.each(ranges[0]):
        yield from _steps(inner, ranges[1:])


def _apply(scope: Scope, rule: str, effect: r.Effect) -> Change | None:
    """Says what kind of thing changed, if anything did."""
    state = scope.state
    match effect:
        case r.Score() | r.Deduct() | r.Collect() | r.Pay():
            points, seats = _amount(scope, rule, effect.points), scope.party(effect.party)
            for seat in seats:
                gains = isinstance(effect, r.Score | r.Pay)
                _credit(state, seat, rule, points if gains else -points)
                if isinstance(effect, r.Collect | r.Pay):
                    _credit(state, scope.player, rule, -points if gains else points)
            return "scored" if points and seats else None
        case r.PayInto():
            points, owner = _amount(scope, rule, effect.points), scope.seat(effect.seat)
            _credit(state, scope.player, rule, -points)
            _set_first(state, effect.counter, owner, lambda old: (old or 0) + points)
            return "scored" if points else None
        case r.Multiply():
            times, before = scope.number(effect.number), state.scores()
            for side in {state.side(seat) for seat in scope.party(effect.party)}:
                more = (times - 1) * before[side]
                _credit(state, side, rule, _limited(rule, more, p.Points("deal", "player")))
            return "scored" if state.scores() != before else None
        case r.SetCounter() | r.SetCards() | r.SetSeat() | r.Append() | r.Advance() | r.Let():
            return "counted" if _remember(scope, rule, effect) else None
        case r.MoveCards():
            return _move(scope, effect)
        case r.CaptureCards():
            order: Any = "lying" if state.rulebook.as_they_lie else "pack"
            if moved := _move(scope, r.MoveCards(effect.cards, "pile", "player", order=order)):
                state.last_taker = scope.player
            return moved
        case r.Draw():
            wanted, left = scope.number(effect.count), len(state.stock)
            for seat in [scope.player] if effect.place == "table" else scope.party(effect.party):
                heap = _heap(state, effect.place, effect.zone, seat)
                assert heap is not None
                heap += state.draw(wanted)
            return "moved" if len(state.stock) < left else None
        case r.Reveal():
            return _reveal(scope, effect)
        case r.Ask():
            calls = tuple(name for name in state.calls if name in effect.calls)
            seats = scope.party(effect.party)
            state.asked += [Question(seat, calls, effect.at_once) for seat in seats]
            return "asked" if seats else None
        case r.GiveTurn() | r.GiveDeal() | r.Skip():
            if (given := scope.seat(effect.seat)) is None:
                return None
            if isinstance(effect, r.Skip):
                state.skips[given] += 1
            elif isinstance(effect, r.GiveDeal):
                state.next_dealer = given
            else:
                state.next = given
            return "signalled"
        case r.PlayAgain():
            state.next = scope.player
            return "signalled"
        case r.Signal():
            _signal(state, effect, state.side(scope.player))
            return "signalled"
    assert_never(effect)


def _signal(state: State, signal: r.Signal, side: int) -> None:
    undecided = state.won is None and not state.drawn
    match signal.name:
        case "turn up" if state.turned is None and state.stock:
            state.turned = state.stock.pop(0)
        case "deal again":
            state.thrown_in = True
        case "end":
            state.ending = state.ending or "end"
        case "halt":
            state.ending = "halt"
        case "win" if state.winner is None:
            state.winner = side
        case "lose":
            state.losers |= {side}
        case "end match":
            state.last_deal = True
        case "win deal" if undecided:
            state.won = side
        case "draw" if undecided:
            state.drawn = True
        case "lose deal":
            state.lost |= {side}
        case "reverse":
            state.reversed = not state.reversed


def _remember(
    scope: Scope,
    rule: str,
    effect: r.SetCounter | r.SetCards | r.SetSeat | r.Append | r.Advance | r.Let,
) -> bool:
    """Whether it changed anything."""
    state = scope.state
    if isinstance(effect, r.Let):
        return _let(scope, effect)
    owner = scope.seat(effect.seat)
    match effect:
        case r.SetCounter(number=number, add=add):
            return _set_first(
                state,
                effect.counter,
                owner,
                lambda old: _amount(scope, rule, number) + ((old or 0) if add else 0),
            )
        case r.SetSeat(variable=r.LAST_TAKER):
            before, state.last_taker = state.last_taker, scope.seat(effect.to)
            return before != state.last_taker
        case r.SetSeat(to=to):
            return _set_first(state, effect.variable, owner, lambda _: scope.seat(to))
        case r.SetCards(how=how):
            cards = scope.cards(effect.cards)
            return _set(
                state,
                effect.variable,
                owner,
                lambda old: {"set": cards, "add": old | cards, "remove": old - cards}[how],
            )
        case r.Advance(entry=unwanted):

            def without_it(old: tuple[int, ...]) -> tuple[int, ...]:
                fits = (unwanted is None or each == scope.number(unwanted) for each in old)
                at = next((at for at, fit in enumerate(fits) if fit), len(old))
                return old[:at] + old[at + 1 :]

            return _set(state, effect.variable, owner, without_it)
        case r.Append(entry=entry):
            is_seat = isinstance(entry, str | p.Remembered | p.Beside)
            written: Any = entry
            last = scope.seat(written) if is_seat else _amount(scope, rule, written)
            return last is not None and _set(state, effect.variable, owner, lambda q: (*q, last))


def _set(state: State, name: str, owner: int | None, change: Callable[[Any], Any]) -> bool:
    if (slot := state.slot(state.declared[name], owner)) is None:
        return False
    entries = state.counters[name] if name in state.counters else state.variables[name]
    before, entries[slot] = entries[slot], (after := change(entries[slot]))
    if isinstance(after, tuple) and len(after) > limits.QUEUE:
        raise RulesError(f"{name!r} has more than {limits.QUEUE} entries")
    return bool(before != after)


def _set_first(state: State, name: str, owner: int | None, change: Callable[[Any], Any]) -> bool:
    """Changes a number or a seat, which in a queue is its first entry."""

    def in_queue_too(old: Any) -> Any:
        if not isinstance(old, tuple):
            return change(old)
        first = change(old[0] if old else None)
        return old[1:] if first is None else (first, *old[1:])

    return _set(state, name, owner, in_queue_too)


def _let(scope: Scope, effect: r.Let) -> bool:
    state, pack = scope.state, scope.state.pack
    wild = frozenset(card for card in pack.cards if pack.texts[card] in state.rulebook.wild)
    cards = scope.cards(effect.cards) & wild
    taken: int | str | None = None
    if effect.number and (number := scope.number(effect.number)) >= 1:
        taken = min(number, limits.CARD_VALUE)
    if effect.model and (models := scope.cards(effect.model) - wild):
        taken = pack.texts[min(models)]
    others = {card: each for card, each in pack.wild.items() if card not in cards}
    state.pack = pack.with_wild(others if taken is None else others | dict.fromkeys(cards, taken))
    return state.pack.wild != pack.wild


def _reveal(scope: Scope, effect: r.Reveal) -> Change | None:
    state = scope.state
    cards = scope.cards(effect.cards) & state.dealt_out().union(state.stock if effect.stock else ())
    if not effect.shown:
        state.hide(cards)
    elif effect.to is None:
        state.shown, state.hidden = state.shown | cards, state.hidden - cards
    else:
        for seat in scope.party(effect.to):
            state.seen[seat] |= cards
    return "revealed" if cards else None


def _amount(scope: Scope, rule: str, number: p.Number) -> int:
    return _limited(rule, scope.number(number), number)


def _limited(rule: str, amount: int, *phrases: object) -> int:
    growing = p.Counted | p.Points
    if abs(amount) > limits.AMOUNT and any(isinstance(part, growing) for part in p.parts(phrases)):
        raise RulesError(f"{rule!r} gives a number past the limit")
    return amount


def _credit(state: State, seat: int, rule: str, points: int) -> None:
    sheet = state.points[state.side(seat)]
    sheet[rule] = sheet.get(rule, 0) + points


def _heap(state: State, place: str, zone: str, seat: int | None) -> list[Card] | None:
    """None if it is nobody's."""
    if place in ("table", "stock"):
        return state.loose if place == "table" else state.stock
    if place == "zone":
        slot = state.slot(state.zones[zone], seat)
        return None if slot is None else state.places[zone][slot]
    if seat is None:
        return None
    return state.hands[seat] if place == "hand" else state.pile(seat)


def _move(scope: Scope, effect: r.MoveCards) -> Change | None:
    state = scope.state
    cards: CardSet = scope.cards(effect.cards) & state.in_play()
    if effect.place == "aside":
        state.lift(cards)
        state.aside |= cards
        return "moved" if cards else None
    heap = _heap(state, effect.place, effect.zone, scope.seat(effect.seat))
    if heap is None or not cards:
        return None
    order = state.as_they_lie(cards) if effect.order == "lying" else sorted(cards)
    state.lift(cards)
    at = 0 if effect.under and effect.place != "stock" else len(heap)
    heap[at:at] = order[::-1] if effect.order == "reverse" else order
    if effect.place == "stock":
        state.hide(cards)
        state.hidden -= cards
    return "moved"

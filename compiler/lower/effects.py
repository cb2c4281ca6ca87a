"""Lowers effects to steps."""

from fishbook.compiler.lower.draft import cite, identifier, nest, under
from fishbook.compiler.lower.phrases import Scope
from fishbook.compiler.plan import PlanError
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

SIGNALS = {
    "turn up": "if not deal.turned:\n    deal.turned = draw(1)",
    "deal again": "return False",
    "end": "deal.ending = True",
    "halt": "deal.ending = True\ndeal.halted = True",
    "win": "if deal.winner < 0:\n    deal.winner = {side}",
    "lose": "deal.losers |= 1 << {side}",
    "end match": "deal.last_deal = True",
    "win deal": "if deal.won < 0 and not deal.drawn:\n    deal.won = {side}",
    "lose deal": "deal.lost |= 1 << {side}",
    "draw": "if deal.won < 0:\n    deal.drawn = True",
    "reverse": "deal.reversed = not deal.reversed",
}
GROWING = p.Counted | p.Points | p.Called


def for_somebody(scope: Scope, who: p.Seat, *steps: str) -> str:
    return under(f"if {scope.is_somebody(who)}", *steps)


def lower_effect(scope: Scope, origin: r.Origin, effect: r.Effect) -> str:
    draft = scope.draft
    match effect:
        case r.Score() | r.Collect():
            return lower_payment(scope, origin, effect)
        case r.Multiply():
            return lower_multiplier(scope, origin, effect)
        case r.SetCounter() | r.SetCards() | r.SetSeat() | r.Append() | r.Advance():
            return lower_change(scope, origin, effect)
        case r.MoveCards():
            return lower_transfer(scope, effect)
        case r.CaptureCards(cards):
            return f"capture_cards({scope.seat('player')}, {scope.cards(cards)})"
        case r.Draw(count, place, party, zone):
            inner, heads, who = scope.each_of("player" if place == "table" else party)
            first, wanted = worked_out(scope, None, count, once=party != who)
            return first + nest(heads, f"{inner.place(place, zone, who)[0]} |= draw({wanted})")
        case r.Reveal(cards, shown, party, stock):
            reach = f"{scope.cards(cards)} & (dealt_out() | {'stock_cards()' if stock else 0})"
            if party is None:
                return f"{'show' if shown else 'hide'}({reach})"
            inner, heads, who = scope.each_of(party)
            return f"seen = {reach}\n" + nest(heads, f"deal.seen[{inner.seat(who)}] |= seen")
        case r.Let(cards, number, model):
            if model:
                return f"let_stand_for({scope.cards(cards)}, {scope.cards(model)})"
            value = scope.number(number) if number else 0
            return f"let({scope.cards(cards)}, max(0, min({value}, {limits.CARD_VALUE})))"
        case r.Ask(party, calls, at_once):
            names = [call.name for call in draft.rulebook.calls]
            bits = sum(32 << names.index(call) for call in set(calls)) + 16 * at_once
            question = draft.constant(f"ask_{identifier(' '.join(calls))}", "int", bits)
            text = f"more than {limits.QUESTIONS} questions, the limit, are asked by {cite(origin)}"
            too_many = draft.reason(f"asking {origin.name}", text)
            inner, heads, who = scope.each_of(party)
            return nest(heads, f"ask({question} + {inner.seat(who)}, {too_many})")
        case r.GiveTurn(who):
            return for_somebody(scope, who, f"deal.given = {scope.seat(who)} + 1")
        case r.GiveDeal(who):
            return for_somebody(scope, who, f"deal.next_dealer = {scope.seat(who)}")
        case r.Skip(who):
            return for_somebody(scope, who, f"deal.skips[{scope.seat(who)}] += 1")
        case r.Signal(signal):
            return SIGNALS[signal].format(side=scope.side("player"))
    raise PlanError(f"not spelt out: {effect}")


def lower_change(
    scope: Scope,
    origin: r.Origin,
    effect: r.SetCounter | r.SetCards | r.SetSeat | r.Append | r.Advance,
) -> str:
    name = effect.counter if isinstance(effect, r.SetCounter) else effect.variable
    if isinstance(effect, r.SetSeat) and name not in scope.draft.stores:
        return f"deal.last_taker = {scope.seat(effect.to)}"
    place, who = scope.store(name, effect.seat)
    owner, queue, _ = scope.queue(name, effect.seat) or ("", "", "")
    first = ""
    match effect:
        case r.SetCounter(_, _, number, add):
            first, amount = worked_out(scope, origin, number, once=False)
            step = f"{place} {'+=' if add else '='} {amount}"
            if queue:
                before = f"first_in({owner}, 0, {queue})" if add else 0
                step = f"set_first({owner}, {before} + {amount}, {queue})"
        case r.SetCards(_, _, cards, how):
            sign = {"set": "=", "add": "|=", "remove": "&= ~"}[how]
            step = f"{place} {sign} {scope.cards(cards)}"
        case r.SetSeat(_, _, to) if queue:
            step = for_somebody(scope, to, f"set_first({owner}, {scope.seat(to)}, {queue})")
            step += "\n" + under("else", f"advance({owner}, {queue})")
        case r.SetSeat(_, _, to):
            step = f"{place} = {scope.seat(to)}"
        case r.Advance(_, _, unwanted):
            step = f"advance({owner}, {queue})"
            if unwanted is not None:
                step = f"unqueue({owner}, {scope.number(unwanted)}, {queue})"
        case r.Append(_, _, entry):
            text = f"more than {limits.QUEUE} entries, the limit, are queued by {cite(origin)}"
            limit = f"{limits.QUEUE}, {scope.draft.reason(f'queue {origin.name}', text)}"
            if isinstance(entry, str | p.Remembered | p.Beside):
                step = f"enqueue({owner}, {scope.seat(entry)}, {limit}, {queue})"
                step = for_somebody(scope, entry, step)
            else:
                first, amount = worked_out(scope, origin, entry, once=False)
                step = f"enqueue({owner}, {amount}, {limit}, {queue})"
    return for_somebody(scope, who, first + step)


def lower_transfer(scope: Scope, effect: r.MoveCards) -> str:
    rulebook, cards = scope.draft.rulebook, scope.cards(effect.cards)
    order = {
        "pack": f"listed({cards})",
        "reverse": f"backward(listed({cards}))",
        "lying": f"lying({cards})",
    }[effect.order]
    if effect.place == "stock":
        if effect.order == "pack":
            return f"to_stock({cards})"
        return under(f"for moved in {order}", "to_stock(bit(moved))")
    place, who = scope.place(effect.place, effect.zone, effect.seat)
    stacks = {"table": rulebook.table_is_stack, "pile": rulebook.piles_are_stacks}
    is_stack = scope.draft.zones[effect.zone].stacked if effect.zone else stacks.get(effect.place)
    if not is_stack or (effect.order == "pack" and not effect.under):
        return for_somebody(scope, who, f"lifted = lift({cards})", f"{place} |= lifted")
    steps = ["lifted = lift(bit(moved))", f"{place} |= lifted", "sink(moved)" * effect.under]
    order = f"backward({order})" if effect.under else order
    return for_somebody(scope, who, under(f"for moved in {order}", *steps))


def worked_out(
    scope: Scope, origin: r.Origin | None, number: p.Number, *, once: bool
) -> tuple[str, str]:
    """Steps to take first, and then an effect's number, kept in a local if needed just `once`.

    With an `origin`, one that could grow without end is checked.
    """
    first = f"amount = {scope.number(number)}\n"
    if origin and any(isinstance(part, GROWING) for part in p.parts(number)):
        return f"{first}{checked(scope, origin, 'amount')}\n", "amount"
    if once and not isinstance(number, p.Constant):
        return first, "amount"
    return "", scope.number(number)


def checked(scope: Scope, origin: r.Origin, amount: str) -> str:
    most = scope.draft.constant("most_amount", "int", limits.AMOUNT)
    text = f"a number past {limits.AMOUNT:,}, the limit, is given by {cite(origin)}"
    failure = f"fail({scope.draft.reason(f'overflow {origin.name}', text)})"
    return under(f"if {amount} > {most} or {amount} < -{most}", failure)


def lower_payment(scope: Scope, origin: r.Origin, effect: r.Score | r.Collect) -> str:
    line = scope.draft.ledger_line(origin)
    collects = isinstance(effect, r.Collect)
    inner, heads, who = scope.each_of(effect.party)
    first, points = worked_out(scope, origin, effect.points, once=collects or who != effect.party)
    steps = [f"deal.points[{line} + {inner.side(who)}] {'-=' if collects else '+='} {points}"]
    if collects:
        steps.append(f"deal.points[{line} + {scope.side('player')}] += {points}")
    return first + nest(heads, *steps)


def lower_multiplier(scope: Scope, origin: r.Origin, effect: r.Multiply) -> str:
    line = scope.draft.ledger_line(origin)
    inner, heads, who = scope.each_of(effect.party)
    first, factor = worked_out(scope, origin, effect.number, once=True)
    gains = [
        f"gain = ({factor} - 1) * points_from(gainer)",
        checked(scope, origin, "gain"),
        f"deal.points[{line} + gainer] += gain",
    ]
    gainers = nest(heads, f"gainers |= 1 << {inner.side(who)}")
    paid = nest(["for gainer in range(deal.sides)", "if gainers >> gainer & 1"], *gains)
    return f"{first}gainers = 0\n{gainers}\n{paid}"

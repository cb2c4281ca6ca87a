"""Hands out moves as tuples, which nobody can change and which Python joins cheaply.

The plan that results is for the Python templates alone: it calls `tuple`, `pooled` and `highest`.
"""

from dataclasses import replace

from fishbook.compiler.plan import (
    Assign,
    Call,
    Do,
    Each,
    Function,
    If,
    Leave,
    Name,
    Op,
    Plan,
    Step,
    Steps,
    While,
    assignments,
    walk,
)
from fishbook.compiler.targets.python.values import SEQUENCE, TUPLE, is_memo

MOVES = Name("moves", "local")


def with_tuples_of_moves(plan: Plan) -> Plan:
    memos = {f.name for f in plan.functions if is_memo(f) and f.returns == "moves"}

    def adapted(function: Function) -> Function:
        if function.name == "list_moves":
            body = joined(function.body, memos) or frozen(function.body, "tuple")
            return replace(function, body=body, returns=TUPLE)
        if function.name in memos:
            return replace(function, body=frozen(function.body, "pooled"), returns=TUPLE)
        if function.returns == "moves" and Call("list_moves", ()) in walk(*function.body):
            return replace(function, returns=TUPLE)
        changed = changed_or_returned(function.body)
        parameters = tuple(
            (name, SEQUENCE if kind == "moves" and Name(name, "local") not in changed else kind)
            for name, kind in function.parameters
        )
        return replace(function, parameters=parameters)

    return replace(plan, functions=tuple(map(adapted, plan.functions)))


def changed_or_returned(steps: Steps) -> set[object]:
    found: set[object] = set()
    for step in walk(*steps):
        match step:
            case Op("?", (_, *either)):
                found.update(either)
            case Do(Call(_, (held, *_))) | Assign(held) | Leave(_, held):
                found.add(held)
    return found


def frozen(steps: Steps, maker: str) -> Steps:
    """The steps, returning what `maker` makes of it wherever they returned a list."""

    def freeze(step: Step) -> Step:
        match step:
            case Leave("return", value) if value:
                return Leave("return", Call(maker, (value,)))
            case If(test, body, otherwise):
                return If(test, frozen(body, maker), frozen(otherwise, maker))
            case Each(body=body) | While(body=body):
                return replace(step, body=frozen(body, maker))
        return step

    return tuple(map(freeze, steps))


def joined(steps: Steps, memos: set[str]) -> Steps | None:
    """The steps without a list, if all they do with one is to add each card's remembered moves."""
    limit = steps[-2:-1] if len(steps) > 1 and isinstance(steps[-2], If) else ()
    match steps[: len(steps) - 1 - len(limit)] + steps[-1:]:
        case (
            *before,
            Assign(_, "", Op("list", ())),
            Each(card, Call("cards_of", (Name() as cards,)), (Do(Call("extend", (_, offers))),)),
            Leave("return", Name("moves")) as leave,
        ) if isinstance(offers, Call) and offers.name in memos and assignments(steps)["moves"] == 1:
            each_card = (
                Assign(Name(card, "local"), "", Call("highest", (cards,))),
                Assign(cards, "^", Call("bit", (Name(card, "local"),))),
                Assign(MOVES, "", Op("+", (offers, MOVES))),
            )
            start = Assign(MOVES, "", Call("tuple", ()), TUPLE)
            return (*before, start, While(cards, each_card), *limit, leave)
    return None

"""Lets a random move be picked without a list, where each card's moves lie in a cache by shape."""

from collections.abc import Mapping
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
    walk,
)
from fishbook.compiler.targets.c.caches import Cache

MOVES = Name("moves", "local")


def asking_for_moves(plan: Plan, caches: Mapping[str, Cache]) -> list[Function]:
    """`list_moves` as `ask_for_moves`, which only notes where the moves lie; if that can be."""
    listing = next(function for function in plan.functions if function.name == "list_moves")

    def asking(steps: Steps) -> Steps:
        return tuple(changed for step in steps for changed in instead_of(step))

    def instead_of(step: Step) -> Steps:
        match step:
            case Do(Call("extend", (items, Call(name, given)))) if items == MOVES:
                is_kept = name in caches and caches[name].fours
                return (Do(Call(f"ask_{name}", given)),) if is_kept else (step,)
            case If(test, body, otherwise):
                return (If(test, asking(body), asking(otherwise)),)
            case Each(name, Call("cards_of") as cards, body):
                return (Each(name, cards, asking(body)),)
        return (step,)

    match [step for step in listing.body if MOVES in walk(step)]:
        case [
            Assign(_, "", Op("list", ())) as start,
            Each() as loop,
            *limit,
            Leave(_, given) as end,
        ]:
            body = asking(tuple(step for step in listing.body if step not in (start, *limit, end)))
            asks = [it for it in walk(loop) if it == MOVES]
            if given == MOVES and len(asks) == 1 and all(map(is_limit, limit)):
                asker = replace(listing, name="ask_for_moves", about="", returns="none", body=body)
                return [] if MOVES in walk(*body) else [asker]
    return []


def is_limit(step: Step) -> bool:
    """Whether it only refuses too many moves. A driver that asks for moves must see to that."""
    match step:
        case If(Op(">", (Call("len"), Name("MOST_MOVES"))), (Do(Call("fail")),), ()):
            return True
    return False

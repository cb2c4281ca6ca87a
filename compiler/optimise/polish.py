"""Rewrites a function's steps to be shorter and quicker, with the same effect."""

from collections.abc import Mapping

from fishbook.compiler.optimise import folding
from fishbook.compiler.plan import (
    Assign,
    Call,
    Do,
    Each,
    If,
    Leave,
    Lit,
    Name,
    Note,
    Op,
    Step,
    Steps,
    Value,
    While,
    assignments,
    walk,
)


def polished(steps: Steps, parameters: set[str]) -> Steps:
    while (better := tightened(substituted(steps, aliases(steps, parameters)))) != steps:
        steps = better
    return steps[:-1] if steps[-1:] == (Leave("return"),) else steps


def aliases(steps: Steps, parameters: set[str]) -> dict[str, Value]:
    """The locals that only ever stand for a literal, a constant or another steady local."""
    counts = assignments(steps)
    found: dict[str, Value] = {}
    for node in walk(*steps):
        match node:
            case Assign(Name(name, "local"), "", value) if counts[name] == 1:
                steady = isinstance(value, Lit) or (
                    isinstance(value, Name)
                    and value.of != "field"
                    and counts[value.name] + (value.name in parameters) <= 1
                )
                if steady and name not in parameters:
                    found[name] = value
    waiting = {Name(name, "local") for name in found}
    return {name: value for name, value in found.items() if value not in waiting}


def replaced(value: Value, meanings: Mapping[str, Value]) -> Value:
    """The value with these locals replaced, and whatever then is known worked out."""
    match value:
        case Name(name, "local"):
            return meanings.get(name, value)
        case Op(op, operands):
            return folding.operation(op, tuple(replaced(each, meanings) for each in operands))
        case Call(name, operands):
            return folding.primitive(name, tuple(replaced(each, meanings) for each in operands))
    return value


def substituted(steps: Steps, meanings: Mapping[str, Value]) -> Steps:
    """The steps with these locals replaced, less any that gave them a value."""
    kept: list[Step] = []
    for step in steps:
        if isinstance(step, Note) or step.value is None:
            kept.append(step)
            continue
        value = replaced(step.value, meanings)
        match step:
            case Assign(Name(name, "local")) if name in meanings:
                pass
            case Assign(target, op, _, kind):
                kept += folding.assignment(replaced(target, meanings), op, value, kind)
            case Do() if isinstance(value, Call):
                kept.append(Do(value))
            case If(_, body, otherwise):
                body, otherwise = substituted(body, meanings), substituted(otherwise, meanings)
                kept += folding.branch(value, body, otherwise)
            case Each(name, _, body) if not isinstance(value, Lit):
                kept.append(Each(name, value, substituted(body, meanings)))
            case While(_, body) if value != folding.ZERO:
                kept.append(While(value, substituted(body, meanings)))
            case Leave(how):
                kept.append(Leave(how, value))
        if kept and isinstance(kept[-1], Leave):
            break
    return tuple(kept)


def tightened(steps: Steps) -> Steps:
    return forwarded(shortened(steps, folding.locals_read(steps)))


def forwarded(steps: Steps) -> Steps:
    """A list that starts empty, is filled at one stroke and is then only read, need be no copy."""
    for at, step in enumerate(steps):
        match step:
            case Assign(Name(_, "local") as items, "", Op("list", ()), "sets"):
                if is_only_filled(items, steps[at + 1 :]):
                    steps = (*steps[: at + 1], *given_at_once(items, steps[at + 1 :]))
    return steps


def is_only_filled(items: Name, steps: Steps) -> bool:
    """Whether all that is done with the list is to extend it once, and to read it."""
    uses = fills = 0
    for node in walk(*steps):
        match node:
            case Name():
                uses += node == items
            case Call("extend", (filled, _)) if filled == items:
                fills += 1
            case Call("len" | "distinct", (read,)) | Leave(_, Op("?", (_, _, read)) | read):
                uses -= read == items
    return uses == fills == 1


def given_at_once(items: Name, steps: Steps) -> Steps:
    def changed(step: Step) -> Step:
        match step:
            case Do(Call("extend", (filled, more))) if filled == items and is_answer(more):
                return Assign(items, "", more)
            case If(test, body, otherwise):
                return If(test, given_at_once(items, body), given_at_once(items, otherwise))
        return step

    return tuple(map(changed, steps))


def is_answer(value: Value) -> bool:
    """Whether a function gave this list, so that nobody will change it."""
    if isinstance(value, Op) and value.op == "?":
        return all(map(is_answer, value.operands[1:]))
    return isinstance(value, Call)


def shortened(steps: Steps, read: set[str]) -> Steps:
    """Drops locals that nothing reads, whose values are taken to have no effect, and merges."""
    kept: list[Step] = []
    for step in steps:
        match step:
            case Assign(Name(name, "local")) if name not in read:
                pass
            case If(test, body, otherwise):
                kept += folding.branch(test, shortened(body, read), shortened(otherwise, read))
            case Each(name, over, body):
                kept += loop(name, over, shortened(body, read))
            case While(test, body):
                kept.append(While(test, shortened(body, read)))
            case _:
                kept.append(step)
        if (merger := merged(kept[-2:])) is not None:
            kept[-2:] = [merger]
    return tuple(kept)


def loop(name: str, over: Value, body: Steps) -> Steps:
    item = Name(name, "local")
    match over, body:
        case _ if folding.is_empty(body):
            return ()
        case Op("list", (only,)), _ if not any(
            isinstance(node, Leave) and node.how != "return" for node in walk(*body)
        ):
            steady = isinstance(only, Lit | Name) and not assignments(body)
            return substituted(body, {name: only}) if steady else (Assign(item, "", only), *body)
        case Call(source), _ if source in ("range", "cards_of"):
            pass
        case _, (Do(Call("append", (items, added))),) if added == item:
            return (Do(Call("extend", (items, over))),)
    return (Each(name if name in folding.locals_read(body) else "_", over, body),)


def gate(steps: Steps) -> Name | None:
    """A field without which these steps give the empty reason. A caller can test it first."""
    *before, last = (step for step in steps if not isinstance(step, Note))
    firsts: set[Value | None] = set()
    for step in before:
        match step:
            case If(Op("and", (first, *_)) | first, _, ()):
                firsts.add(first)
            case _:
                return None
    match [*firsts], last:
        case [Name(_, "field") as field], Leave("return", Lit("")):
            return field
    return None


def merged(pair: list[Step]) -> Step | None:
    """One step that does the work of these two, if there is one."""
    match pair:
        case [Assign(Name(_, "local") as name, "", value, None), Leave("return", result)]:
            if result == name:
                return Leave("return", value)
        case [If(test, (Leave("return", first),), ()), Leave("return", Lit(last))]:
            if isinstance(last, bool) and isinstance(first, Lit) and first.value is (not last):
                holds = folding.negation(test) if last else test
                return Leave("return", folding.primitive("bool", (holds,)))
            if last == "" and first == test:
                return Leave("return", test)
    return None

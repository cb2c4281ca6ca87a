"""What C must be told of a plan's lists: who changes one, and which are read at once."""

from collections import Counter
from collections.abc import Iterator, Mapping

from fishbook.compiler.plan import Assign, Call, Function, Name, Op, Plan, Value, walk, walk_all

CHANGERS = ("append", "prepend", "extend", "pop", "remove_at")


def changed_lists(plan: Plan) -> dict[str, set[int]]:
    """For each function, the places among its parameters of the lists that it changes."""
    changed: dict[str, set[int]] = {name: {0} for name in CHANGERS}
    for function in plan.functions:
        names = [Name(name, "local") for name, _ in function.parameters]
        places = changed[function.name] = set()
        for _ in names:  # a recursive function may pass a list round its own parameters
            targets = set(_targets(function, changed))
            places.update(place for place, name in enumerate(names) if name in targets)
    return changed


def _targets(function: Function, changed: Mapping[str, set[int]]) -> Iterator[Value]:
    for node in walk(*function.body):
        match node:
            case Call(name, operands):
                yield from (operands[place] for place in changed.get(name, ()))
            case Assign(Op("[]", (items, _))):
                yield items


def read_at_once(plan: Plan) -> set[str]:
    """The functions whose answers are only ever added straight to another list."""
    uses: Counter[str] = Counter()
    for node in walk_all(plan.functions):
        match node:
            case Call("extend", (_, Call(name))):
                uses[name] -= 1
            case Call(name):
                uses[name] += 1
    return {name for name, others in uses.items() if not others}

"""The values, steps and functions in which a plan is written.

Any number, mask or list may be used as a condition. Only fields are state, and a function that
reaches none is not `stateful`.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Literal, TypeAlias

from fishbook.dsl.frozen import frozen

Kind: TypeAlias = Literal[
    "none", "bool", "int", "cards", "bits", "move", "reason", "ints", "sets", "moves", "rows"
]
"""The types of `primitives.py`, in lower case."""


@frozen
class Lit:
    """A number, a truth value, or the empty reason."""

    value: int | bool | Literal[""]


@frozen
class Name:
    name: str
    of: Literal["local", "constant", "field"]


@frozen
class Op:
    """An operator with Python's spelling; "[]" indexes, "list" makes a list, "?" chooses.

    `and` and `or` only ever stand as conditions. `//` and `%` only see positive numbers.
    """

    op: str
    operands: tuple[Value, ...]


@frozen
class Call:
    """Of a primitive, or of one of the plan's functions."""

    name: str
    operands: tuple[Value, ...]


Value: TypeAlias = Lit | Name | Op | Call


@frozen
class Assign:
    """`target op= value`. `kind` is given where a local's first value does not show it."""

    target: Value
    op: str
    value: Value
    kind: Kind | None = None


@frozen
class Do:
    value: Value


@frozen
class If:
    value: Value
    body: Steps
    otherwise: Steps = ()


@frozen
class Each:
    """A loop over a list that the body does not change. A range is worked out once."""

    name: str
    value: Value
    body: Steps


@frozen
class While:
    value: Value
    body: Steps


@frozen
class Leave:
    how: Literal["return", "break", "continue"]
    value: Value | None = None


@frozen
class Note:
    """Names the rule that the next steps carry out. This is users' text."""

    text: str


Step: TypeAlias = Assign | Do | If | Each | While | Leave | Note
Steps: TypeAlias = tuple[Step, ...]


@frozen
class Function:
    """`cached` marks a function without state whose answers are worth remembering.

    Nobody changes a list that a function returned. A recursive function owns no list.
    A parameter named `card` is a move's lead, and one named `kind` is less than the pack's size.
    """

    name: str
    about: str
    parameters: tuple[tuple[str, Kind], ...]
    returns: Kind
    body: Steps
    stateful: bool
    cached: bool
    guarded: bool = False
    """It gives False where it would `fail`."""
    costly: bool = False
    """It is `cached`, or would be if no other cache stood before it."""


def walk_all(functions: Iterable[Function]) -> Iterator[Step | Value]:
    return walk(*(step for function in functions for step in function.body))


def walk(*roots: Step | Value) -> Iterator[Step | Value]:
    """These steps and values, and everything inside them."""
    waiting = list(roots)
    while waiting:
        node = waiting.pop()
        yield node
        # Compiling spends much of its time here, and `match` is slower.
        if type(node) is Name or type(node) is Lit or type(node) is Note:
            continue
        if type(node) is Op or type(node) is Call:
            waiting += node.operands
        elif type(node) is Assign:
            waiting += (node.target, node.value)
        elif type(node) is If:
            waiting += (node.value, *node.body, *node.otherwise)
        elif type(node) is Each or type(node) is While:
            waiting += (node.value, *node.body)
        elif isinstance(node, Do | Leave) and node.value is not None:
            waiting.append(node.value)


def reach(
    functions: Mapping[str, Function], roots: Collection[str], *, stop_at_caches: bool = False
) -> set[str]:
    """The names of these functions and of all that they call."""
    reached: set[str] = set()
    waiting = list(roots)
    while waiting:
        name = waiting.pop()
        if name in functions and name not in reached:
            reached.add(name)
            if not (stop_at_caches and functions[name].cached):
                waiting += (n.name for n in walk(*functions[name].body) if isinstance(n, Call))
    return reached


def escapes(steps: Steps) -> bool:
    """Whether these steps can break or continue a loop that is outside them."""
    return any(
        (isinstance(step, Leave) and step.how != "return")
        or (isinstance(step, If) and escapes(step.body + step.otherwise))
        for step in steps
    )


def assignments(steps: Steps) -> Counter[str]:
    """How many steps give each local a value."""
    names: Counter[str] = Counter()
    for node in walk(*steps):
        match node:
            case Assign(Name(name, "local")) | Each(name):
                names[name] += 1
    return names

"""Builds a plan's values and steps, leaving out whatever is already known or never used."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable

from fishbook.compiler.plan import (
    Assign,
    Call,
    If,
    Kind,
    Lit,
    Name,
    Note,
    Op,
    Step,
    Value,
    walk,
)

ZERO = Lit(0)
ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "|": operator.or_, "==": operator.eq,
    "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
MIRRORED = {"==": "==", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}


def tested(value: Value) -> Value:
    """The value as a condition, which has no need to be made a truth value first."""
    match value:
        case Call("bool", (inner,)):
            return inner
        case Op("?", (test, then, Lit(known))):
            return logic("or", (negation(test), then)) if known else logic("and", (test, then))
    return value


def negation(value: Value) -> Value:
    match value := tested(value):
        case Lit(known):
            return Lit(not known)
        case Op("not", (inner,)):
            return inner
        case Op(op, operands) if op in OPPOSITE:
            return Op(OPPOSITE[op], operands)
        case Op("and" | "or" as op, operands) if all(is_negative(part) for part in operands):
            return logic("or" if op == "and" else "and", map(negation, operands))
    return Op("not", (value,))


def is_negative(value: Value) -> bool:
    return isinstance(value, Op) and (value.op == "not" or value.op in OPPOSITE)


def is_truth(value: Value) -> bool:
    """Whether this is always True or False, and never merely a number that counts as one."""
    match value:
        case Op("and" | "or", operands):
            return all(map(is_truth, operands))
        case Call("bool" | "contains" | "divides"):
            return True
    return is_negative(value)


def logic(op: str, operands: Iterable[Value]) -> Value:
    """`and` or `or`, which looks no further than an operand that settles it."""
    settles = op == "or"
    kept: list[Value] = []
    for operand in map(tested, operands):
        if isinstance(operand, Lit):
            if bool(operand.value) == settles:
                return Lit(settles)
        elif isinstance(operand, Op) and operand.op == op:
            kept += operand.operands
        else:
            kept.append(operand)
    kept = list(dict.fromkeys(kept))
    if len(kept) > 1:
        return Op(op, tuple(kept))
    return kept[0] if kept else Lit(not settles)


def unary(op: str, value: Value) -> Value:
    match op, value:
        case "not", _:
            return negation(value)
        case "-", Lit(int(number)):
            return Lit(-number)
        case "~", Lit(int(number)):
            return Lit(~number)
        case "-", Op("-", (inner,)):
            return inner
    return Op(op, (value,))


def binary(op: str, left: Value, right: Value) -> Value:
    match op, left, right:
        case _, Lit(int(first)), Lit(int(second)) if op in ARITHMETIC:
            return Lit(ARITHMETIC[op](first, second))
        case ("&" | "*" | "[]" | "<<" | ">>", Lit(0), _) | ("&" | "*", _, Lit(0)):
            return ZERO
        case ("|" | "^" | "+" | "-", _, Lit(0)) | ("*", _, Lit(1)) | ("&", _, Lit(-1)):
            return left
        case ("|" | "^" | "+", Lit(0), _) | ("*", Lit(1), _) | ("&", Lit(-1), _):
            return right
        case "-", Lit(0), _:
            return unary("-", right)
        case ">=", Op("%"), Lit(0):
            return Lit(True)
        case _, Op("?", (test, then, Lit() as otherwise)), Lit() if op in OPPOSITE:
            either = (test, binary(op, then, right), binary(op, otherwise, right))
            return primitive("bool", (tested(Op("?", either)),))
        case _, Lit(), Name() | Op() | Call() if op in MIRRORED:
            return Op(MIRRORED[op], (right, left))
    if op in OPPOSITE and left == right:
        return Lit(op in ("==", "<=", ">="))
    return Op(op, (left, right))


def operation(op: str, operands: tuple[Value, ...]) -> Value:
    match op, operands:
        case "list", _:
            return Op(op, operands)
        case "and" | "or", _:
            return logic(op, operands)
        case "?", (Lit(known), then, otherwise):
            return then if known else otherwise
        case "?", (Op("<" | "<=" | ">" | ">=" as how, compared), then, otherwise) if compared in (
            (then, otherwise),
            (otherwise, then),
        ):
            return Call("min" if ("<" in how) == (then == compared[0]) else "max", compared)
        case "?", (test, then, Lit() as otherwise):
            return Op(op, (test, given_that(test, then), otherwise))
        case _, (only,):
            return unary(op, only)
        case _, (left, right):
            return binary(op, left, right)
    return Op(op, operands)


def given_that(test: Value, value: Value) -> Value:
    """The value, with any choice by this test made as if it were passed."""
    match value:
        case Op("?", (same, then, _)) if same == test:
            return given_that(test, then)
        case Op(op, operands):
            return Op(op, tuple(given_that(test, each) for each in operands))
        case Call(name, operands):
            return Call(name, tuple(given_that(test, each) for each in operands))
    return value


def primitive(name: str, operands: tuple[Value, ...]) -> Value:
    match name, operands:
        case ("len" | "count" | "cards_of" | "contains", (Lit(0), *_)) | ("range", (Lit(0),)):
            return ZERO
        case "range", (Lit(0), stop, Lit(1)):
            return primitive(name, (stop,))
        case ("append" | "prepend" | "remove_at", (Lit(0), _)) | ("extend", (_, Lit(0))):
            return ZERO
        case "extend", (items, Op("list", (only,))):
            return Call("append", (items, only))
        case "guess", (Lit(0), cards):
            return cards
        case "bool", (Lit(known),):
            return Lit(bool(known))
        case "bool", (value,) if is_truth(value):
            return value
    return Call(name, operands)


def assignment(place: Value, op: str, value: Value, kind: Kind | None = None) -> tuple[Step, ...]:
    if isinstance(place, Lit) or (binary(op, place, value) if op else value) == place:
        return ()
    match op, value:
        case "+" | "-", Op("-", (inner,)):
            op, value = "-" if op == "+" else "+", inner
        case "+" | "-", Lit(int(number)) if number < 0:
            op, value = "-" if op == "+" else "+", Lit(-number)
    return (Assign(place, op, value, kind),)


def is_empty(steps: tuple[Step, ...]) -> bool:
    return all(isinstance(step, Note) for step in steps)


def branch(test: Value, body: tuple[Step, ...], otherwise: tuple[Step, ...]) -> tuple[Step, ...]:
    """An `If`, whose test is taken to have no effect."""
    test = tested(test)
    if isinstance(test, Lit):
        return body if test.value else otherwise
    if is_empty(otherwise):
        otherwise = ()
    if is_empty(body):
        return branch(negation(test), otherwise, ()) if otherwise else ()
    match body[-1], otherwise:
        case If(also, inner, ()), () if is_empty(body[:-1]):
            return (*body[:-1], If(logic("and", (test, also)), inner))
        case _, (If(other, same, rest),) if same == body:
            return (If(logic("or", (test, other)), body, rest),)
    return (If(test, body, otherwise),)


def locals_read(steps: tuple[Step, ...]) -> set[str]:
    reads: Counter[str] = Counter()
    for node in walk(*steps):
        match node:
            case Name(name, "local"):
                reads[name] += 1
            case Assign(Name(name, "local")):
                reads[name] -= 1
    return set(+reads)

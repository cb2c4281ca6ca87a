"""Checks that a plan makes sense, so that no target has to."""

from collections.abc import Iterator

from fishbook.compiler.plan.declarations import ENTRIES, Plan
from fishbook.compiler.plan.kinds import ITEM, SIGNATURES, Kinds
from fishbook.compiler.plan.steps import (
    Assign,
    Call,
    Each,
    Function,
    If,
    Kind,
    Leave,
    Name,
    Op,
    Step,
    Steps,
    Value,
    While,
    escapes,
    walk,
)

NUMBERS = ("bool", "int", "cards")


class PlanError(Exception):
    """A fault of the compiler's own, never of a rulebook."""


def validate(plan: Plan) -> None:
    names = [each.name for each in plan.fields] + [each.name for each in plan.functions]
    faults = [f"{name} is defined twice" for name in sorted(set(names)) if names.count(name) > 1]
    faults += [f"{name} is missing" for name in ENTRIES if name not in names]
    for function in plan.functions:
        kinds = Kinds(plan, function)
        found = [fault for node in walk(*function.body) for fault in _faults(node, function, kinds)]
        if escapes(function.body):
            found.append("break or continue outside a loop")
        if function.returns != "none" and not _ends(function.body):
            found.append("it may end without an answer")
        faults += [f"in {function.name}: {fault}" for fault in found]
    if faults:
        raise PlanError("\n".join(dict.fromkeys(faults)))


def _faults(node: Step | Value, function: Function, kinds: Kinds) -> Iterator[str]:
    def misfit(value: Value, wanted: Kind, where: str) -> Iterator[str]:
        if not _fits(value, wanted, kinds):
            yield f"{where} wants {wanted}, not {kinds(value)}"

    match node:
        case Name(name, of) if kinds(node) == "none":
            yield f"there is no {of} {name}"
        case Call(name) if name not in SIGNATURES and name not in kinds.functions:
            yield f"there is no function {name}"
        case Call(name, operands):
            *wanted, _ = kinds.signature(node)
            if len(operands) != len(wanted) and (name, len(operands)) != ("range", 1):
                yield f"{name} takes {len(wanted)} operands, not {len(operands)}"
            elif SIGNATURES.get(name, ("",))[0] == "list[item]" and wanted[0] not in ITEM:
                yield f"{name} wants a list"
            for operand, kind in zip(operands, wanted, strict=False):
                yield from misfit(operand, kind, name)
        case Op("[]", (items, index)):
            if kinds(items) not in ITEM:
                yield f"{kinds(items)} cannot be indexed"
            yield from misfit(index, "int", "an index")
        case Op(op, operands) if op not in ("list", "?", "and", "or", "not"):
            yield from (f"{op} wants numbers" for each in operands if kinds(each) not in NUMBERS)
        case Assign(Name(name, "constant")):
            yield f"{name} is a constant"
        case Assign(target, op, value) if op != "&":
            yield from misfit(value, kinds(target), "an assignment")
        case Each(_, over) if kinds(over) not in ITEM:
            yield f"{kinds(over)} cannot be looped over"
        case Leave("return", None) if function.returns != "none":
            yield "return wants an answer"
        case Leave("return", value) if value is not None:
            yield from misfit(value, function.returns, "return")


def _fits(value: Value, wanted: Kind, kinds: Kinds) -> bool:
    """A set of cards is wider than a number, and so may not stand for one."""
    kind = kinds(value)
    if wanted == "bool":
        return kind != "none"
    if wanted in ("int", "cards", "bits"):
        return kind in ("bool", "int") or (kind == "cards" and wanted != "int")
    if isinstance(value, Op) and value.op == "list" and wanted in ITEM:
        return all(_fits(item, ITEM[wanted], kinds) for item in value.operands)
    return kind == wanted


def _ends(steps: Steps) -> bool:
    match steps[-1:]:
        case (If(_, body, otherwise),):
            return _ends(body) and _ends(otherwise)
        case (Leave() | While(),):
            return True
    return False

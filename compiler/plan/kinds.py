"""The kind of each value in a plan."""

from functools import cache
from inspect import isfunction
from typing import cast

from fishbook.compiler.plan import primitives
from fishbook.compiler.plan.declarations import Plan
from fishbook.compiler.plan.steps import (
    Assign,
    Call,
    Each,
    Function,
    Kind,
    Lit,
    Name,
    Op,
    Value,
    walk,
)

ITEM: dict[Kind, Kind] = {"ints": "int", "sets": "cards", "moves": "move", "rows": "ints"}
LIST: dict[Kind, Kind] = {item: kind for kind, item in ITEM.items()}
TESTS = ("==", "!=", "<", "<=", ">", ">=", "and", "or", "not")
WIDENING: tuple[Kind, ...] = (
    "none", "bool", "int", "cards", "move", "reason", "ints", "sets", "moves", "rows",
)  # fmt: skip
"""Where two kinds meet, the later holds both: 0 may be no cards, and [] any list."""

SIGNATURES: dict[str, tuple[str, ...]] = {
    "range": ("int", "int", "int", "ints"),
    "len": ("list[item]", "int"),
    "min": ("int", "int", "int"),
    "max": ("int", "int", "int"),
    "bool": ("bool", "bool"),
    "contains": ("list[item]", "item", "bool"),
    "append": ("list[item]", "item", "none"),
    "prepend": ("list[item]", "item", "none"),
    "extend": ("list[item]", "list[item]", "none"),
    "pop": ("list[item]", "item"),
    "remove_at": ("list[item]", "int", "none"),
    **{
        name: tuple(
            kind.lower().replace("noreturn", "none") for kind in it.__annotations__.values()
        )
        for name, it in vars(primitives).items()
        if isfunction(it)
    },
}
"""For each primitive, the kinds of its operands and then of its result."""


@cache
def widest(*kinds: Kind) -> Kind:
    return max(("cards" if kind == "bits" else kind for kind in kinds), key=WIDENING.index)


class Kinds:
    """Of the values in one function. An alias is a local that stands for a field's list."""

    def __init__(self, plan: Plan, function: Function) -> None:
        self.known: dict[Value, Kind] = {
            **{Name(field.name, "field"): field.kind for field in plan.fields + plan.mind},
            **{Name(constant.name, "constant"): constant.kind for constant in plan.constants},
            **{Name(name, "local"): kind for name, kind in function.parameters},
        }
        self.functions = {function.name: function for function in plan.functions}
        self.aliases: dict[Value, Name] = {}
        self.locals: dict[str, Kind] = {}
        given = set(self.known)
        nodes = list(walk(*function.body))
        before = None
        while before != self.locals:
            before = dict(self.locals)
            for node in nodes:
                match node:
                    case Assign(target, "", Name(_, "field") as field) if self(field) in ITEM:
                        self.aliases[target] = field
                        self.known[target] = self(field)
                    case Assign(Name(name, "local") as target, op, value, kind):
                        if target not in given and op not in ("<<", ">>"):
                            self.learn(name, kind or self(value))
                    case Each(name, over) if name != "_" and Name(name, "local") not in given:
                        self.learn(name, ITEM.get(self(over), "none"))

    def learn(self, name: str, kind: Kind) -> None:
        self.locals[name] = widest(kind, self.locals.get(name, "none"))
        self.known[Name(name, "local")] = self.locals[name]

    def __call__(self, value: Value) -> Kind:
        match value:
            case Lit(known):
                return "reason" if known == "" else "bool" if isinstance(known, bool) else "int"
            case Name():
                return widest(self.known.get(value, "none"))
            case Op(op, operands):
                return self.of_operation(op, operands)
            case Call():
                return widest(self.signature(value)[-1])

    def signature(self, call: Call) -> tuple[Kind, ...]:
        """The kinds that a call wants, and then the kind that it gives."""
        if function := self.functions.get(call.name):
            return (*(kind for _, kind in function.parameters), function.returns)
        kinds = SIGNATURES.get(call.name, ("none",))
        if kinds[0] == "list[item]":
            items = self(call.operands[0])
            meant = {"list[item]": items, "item": ITEM.get(items, "none")}
            kinds = tuple(meant.get(kind, kind) for kind in kinds)
        return cast(tuple[Kind, ...], kinds)

    def of_operation(self, op: str, operands: tuple[Value, ...]) -> Kind:
        match op, operands:
            case "list", _:
                return LIST[widest("int", *map(self, operands))]
            case "[]", (items, _):
                return ITEM.get(self(items), "none")
            case "?", (_, then, otherwise):
                return widest(self(then), self(otherwise))
            case "<<" | ">>", (shifted, _):
                return widest("int", self(shifted))
        return "bool" if op in TESTS else widest("int", *map(self, operands))

"""Spells the values of one of a plan's functions as C expressions.

What they call is in templates/primitives.j2 and lists.j2.
"""

from collections.abc import Mapping

from fishbook.compiler.plan import (
    ITEM,
    SIGNATURES,
    TESTS,
    Assign,
    Call,
    Function,
    Kind,
    Kinds,
    Lit,
    Name,
    Op,
    Plan,
    Value,
    walk,
    widest,
)
from fishbook.compiler.targets.c.caches import Cache
from fishbook.compiler.targets.c.lists import CHANGERS

TYPES: dict[Kind, str] = {
    "none": "void", "bool": "bool", "int": "Int", "cards": "Cards", "bits": "Cards",
    "move": "Move", "reason": "Reason", "ints": "Ints", "sets": "Sets", "moves": "Moves",
}  # fmt: skip
CHECKED = {"+": "checked_add", "-": "checked_subtract", "*": "checked_multiply"}
SIGNS = {"and": "&&", "or": "||", "//": "/"}
SETTINGS = {"players": "PLAYERS", "sides": "SIDES"}
"""The fields that are fixed when a library is built."""
RESERVED = {
    *SIGNATURES, "auto", "case", "char", "const", "deal", "default", "do", "double", "enum",
    "extern", "false", "float", "goto", "inline", "int", "linux", "long", "register", "restrict",
    "short", "signed", "sizeof", "static", "struct", "switch", "true", "typedef", "union", "unix",
    "unsigned", "void", "volatile",
}  # fmt: skip


def local(name: str) -> str:
    return f"{name}_" if name in RESERVED else name


def mask(cards: int) -> str:
    low, high = f"{cards % 2**64:#x}u", cards >> 64
    return f"(Cards){high:#x}u << 64 | {low}" if high else low


def number(value: int) -> str:
    """One that no Int can hold is an error, but only if play reaches it."""
    return str(value) if abs(value) < 2**63 else "too_large()"


class Speller:
    def __init__(
        self,
        plan: Plan,
        function: Function,
        changed: Mapping[str, set[int]],
        caches: Mapping[str, Cache],
    ) -> None:
        self.function, self.changed, self.kind = function, changed, Kinds(plan, function)
        self.functions = {each.name: each for each in plan.functions}
        self.by_shape = {name for name, cache in caches.items() if cache.fours}
        self.narrows = not plan.many_tables and any(
            self.functions[name].returns in ("sets", "moves") for name in {*caches} - self.by_shape
        )
        """Whether there is a cache by the very cards, which gains by a close choice of them."""
        self.lengths = {field.name: field.length for field in plan.fields + plan.mind}
        self.mind = {field.name for field in plan.mind}
        self.pointers = {function.parameters[place][0] for place in changed[function.name]}

    @property
    def signature(self) -> str:
        declared = [
            f"{TYPES[kind]} {'*' * (name in self.pointers)}{local(name)}"
            for name, kind in self.function.parameters
        ]
        return ", ".join(["Deal *deal"] * self.function.stateful + declared) or "void"

    @property
    def leaves_litter(self) -> bool:
        """Whether the function may make lists, none of which outlives it."""
        if self.function.returns in ITEM or self.pointers:
            return False
        return any(
            self.kind(node) in ITEM
            for node in walk(*self.function.body)
            if (isinstance(node, Call) and node.name not in ("range", "cards_of"))
            or (isinstance(node, Op) and node.op == "list")
        )

    def assignment(self, step: Assign) -> str:
        target, kind = self(step.target), self.kind(step.target)
        if self.field(step.target) in self.mind and step.value == Op("list", ()):
            return f"{self.length(step.target)} = 0"
        if step.op in CHECKED and kind == "int":
            return f"{target} = {self(Op(step.op, (step.target, step.value)))}"
        return f"{target} {SIGNS.get(step.op, step.op)}= {self(step.value, kind)}"

    def __call__(self, value: Value, wanted: Kind = "none") -> str:
        """The expression, as one of the kind wanted if it could be of several."""
        if wanted == "bool" and self.kind(value) in ITEM:
            return self.length(value)
        match self.kind.aliases.get(value, value):
            case Lit(bool(truth)):
                return str(truth).lower()
            case Lit(int(known)):
                return number(known)
            case Lit():
                return "NULL"
            case Name(name, "field") if self.kind(value) in ITEM:
                return (
                    f"({TYPES[self.kind(value)]}){{{self.items(value)}, {self.length(value)}, 0}}"
                )
            case Name(name, "field"):
                return SETTINGS.get(name, self.place(name))
            case Name(name, "constant"):
                return f"k_{name}"
            case Name(name):
                return f"(*{local(name)})" if name in self.pointers else local(name)
            case Op(op, operands):
                return self.operation(op, operands, widest(self.kind(value), wanted))
            case Call(name, operands):
                return self.call(name, operands)
        raise NotImplementedError(value)

    def operand(self, value: Value, wanted: Kind = "none") -> str:
        text = self(value, wanted)
        bare = isinstance(value, Op) and value.op not in ("[]", "list", "not", "~")
        return f"({text})" if bare and not text.startswith("checked_") else text

    def field(self, value: Value) -> str | None:
        found = self.kind.aliases.get(value, value)
        return found.name if isinstance(found, Name) and found.of == "field" else None

    def is_held(self, value: Value) -> bool:
        """Whether it is a list of the deal's that grows and shrinks."""
        name = self.field(value)
        return bool(name and name not in self.mind and not self.lengths[name])

    def place(self, field: str) -> str:
        return field if field in self.mind else f"deal->{field}"

    def items(self, value: Value) -> str:
        if name := self.field(value):
            return self.place(name) + ("" if self.lengths[name] else ".items")
        return f"{self.operand(value)}.items"

    def length(self, value: Value) -> str:
        if name := self.field(value):
            return str(self.lengths[name] or "").upper() or f"{self.place(name)}.length"
        return f"{self.operand(value)}.length"

    def address(self, value: Value) -> str:
        return f"&{self.place(name)}" if (name := self.field(value)) else f"&{self(value)}"

    def operation(self, op: str, operands: tuple[Value, ...], kind: Kind) -> str:
        """`kind` is what the result is wanted as; sums and products go by their operands."""
        own = self.kind(Op(op, operands))
        match op, operands:
            case "list", ():
                return f"{kind}_empty()"
            case "list", _:
                items = ", ".join(self(item) for item in operands)
                return f"{kind}_copy(({TYPES[ITEM[kind]]}[]){{{items}}}, {len(operands)})"
            case "[]", (items, Lit(int(back))) if back < 0:
                return self(Op("[]", (items, Op("+", (Call("len", (items,)), Lit(back))))))
            case "[]", (items, index):
                return f"{self.items(items)}[WITHIN({self(index)}, {self.length(items)})]"
            case "?", (test, then, otherwise):
                choices = f"{self.operand(then, kind)} : {self.operand(otherwise, kind)}"
                return f"{self.operand(test, 'bool')} ? {choices}"
            case "not", (inner,):
                return f"!{self.operand(inner, 'bool')}"
            case "and" | "or", _:
                return f" {SIGNS[op]} ".join(self.operand(each, "bool") for each in operands)
            case "-", (inner,) if own == "int":
                return f"{CHECKED[op]}(0, {self(inner)})"
            case _, (inner,):
                return f"{op}{self.operand(inner)}"
            case _, (left, right) if op in CHECKED and own == "int":
                return f"{CHECKED[op]}({self(left)}, {self(right)})"
            case "%", (left, right) if own == "int":  # both are positive
                return f"(Int)((uint64_t){self.operand(left)} % {self.operand(right)})"
            case "<<", (Lit(int(one)), by):
                return f"({TYPES[own]}){one} << {self.operand(by)}"
        assert op not in TESTS or widest(*map(self.kind, operands)) in ("bool", "int", "cards")
        return f" {SIGNS.get(op, op)} ".join(map(self.operand, operands))

    def call(self, name: str, operands: tuple[Value, ...]) -> str:
        if callee := self.functions.get(name):
            pairs = enumerate(zip(operands, callee.parameters, strict=True))
            arguments = ["deal"] * callee.stateful
            arguments += (
                self.address(given) if place in self.changed[name] else self(given, kind)
                for place, (given, (_, kind)) in pairs
            )
            return f"rule_{name}({', '.join(arguments)})"
        match name, operands:
            case "len", (items,):
                return self.length(items)
            case "guess", (_, cards) if self.narrows:  # which comes to the same
                return self.operand(cards)
            case "either", (close, rough):
                return self.operand(close if self.narrows else rough)
            case "extend", (items, Call(search, asked)) if (
                search in self.by_shape and not self.field(items)
            ):
                return f"add_{search}({', '.join([self.address(items), *map(self, asked)])})"
            case "bool", (test,):
                return f"!!{self.operand(test, 'bool')}"
            case _, (items, *rest) if name in CHANGERS:
                kind, held = self.kind(items), "held_" if self.field(items) else ""
                if self.field(items) in self.mind:
                    held = "" if name == "pop" else "mind_"
                given = [self.address(items), *(self(each, kind) for each in rest)]
                return f"{held}{kind}_{name}({', '.join(given)})"
            case "contains", (items, item) if self.is_held(items):
                return f"held_{self.kind(items)}_contains({self.address(items)}, {self(item)})"
            case "contains" | "distinct", (items, *_):
                name = f"{self.kind(items)}_{name}"
            case "remainder", _:
                name = "floored_remainder"
        return f"{name}({', '.join(map(self, operands))})"

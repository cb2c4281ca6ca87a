"""Spells the values of one of a plan's functions as JavaScript expressions.

A set of cards is a number if the pack fits in one, and otherwise a BigInt, which is much slower.
JavaScript's own bit operators keep only 32 bits of a number, so wider ones go through the
functions of templates/primitives.j2, whose names start with `$`.
"""

from fishbook.compiler.plan import (
    ITEM,
    TESTS,
    Assign,
    Call,
    Each,
    Function,
    Kind,
    Kinds,
    Lit,
    Name,
    Op,
    Plan,
    Value,
    primitives,
    walk,
    widest,
)

CARDS_IN_A_NUMBER = 52
PUBLIC = ("players", "turn", "over")
RESERVED = {
    "arguments", "await", "case", "catch", "const", "debugger", "default", "delete", "do", "enum",
    "eval", "export", "extends", "false", "function", "implements", "instanceof", "interface",
    "let", "new", "null", "package", "private", "protected", "public", "static", "super", "switch",
    "this", "throw", "true", "typeof", "undefined", "var", "void",
}  # fmt: skip
SIGNS = {"==": "===", "!=": "!==", "and": "&&", "or": "||"}
WIDE = {"&": "$and", "|": "$or", "^": "$xor", "<<": "$up", ">>": "$down"}
METHODS = {
    "append": "{}.push({})", "prepend": "{}.unshift({})", "pop": "{}.pop()", "len": "{}.length",
    "remove_at": "{}.splice({}, 1)", "card_of": "{}._lead", "taken_of": "{}._taken",
    "value_of": "{}._value",
}  # fmt: skip
CALLED = {"min": "Math.min", "max": "Math.max", "move": "new Move", "mark": "this._watch?."}


def needs_bigints(plan: Plan) -> bool:
    return len(plan.cards) > CARDS_IN_A_NUMBER


def has_wide_numbers(plan: Plan) -> bool:
    """Whether a lead, a question or a queue's entry can have more than 31 bits."""
    return plan.several > 3 or len(plan.calls) > 25 or any(field.queue for field in plan.fields)


def attribute(field: str) -> str:
    return field if field in PUBLIC else f"_{field}"


def local(name: str) -> str:
    return f"{name}_" if name in RESERVED else name


class Speller:
    def __init__(self, plan: Plan, function: Function, methods: set[str]) -> None:
        self.function, self.methods = function, methods
        self.kind = Kinds(plan, function)
        self.bigints, self.wide_numbers = needs_bigints(plan), has_wide_numbers(plan)
        self.parameters = [local(name) for name, _ in function.parameters]
        targets = (it.target for it in walk(*function.body) if isinstance(it, Assign))
        names = {local(it.name) for it in targets if isinstance(it, Name) and it.of == "local"}
        self.locals = sorted(names - {*self.parameters})
        """Those declared at the top. One that only loops give values is declared by each."""

    def item(self, loop: Each) -> str:
        name = local(loop.name)
        return name if name in (*self.locals, *self.parameters) else f"const {name}"

    def assignment(self, step: Assign) -> str:
        target, kind = self(step.target), self.kind(step.target)
        if step.op in ("+", "-", "*"):
            return f"{target} {step.op}= {self(step.value, widest(kind, 'int'))}"
        value = Op(step.op, (step.target, step.value)) if step.op else step.value
        return f"{target} = {self(value, kind)}"

    def test(self, value: Value) -> str:
        """As a condition, where anything but a list may stand for true or false."""
        match value:
            case _ if self.kind(value) in ITEM:
                return f"{self.operand(value)}.length"
            case Op("and" | "or" as op, operands):
                return f" {SIGNS[op]} ".join(self.inner_test(each) for each in operands)
        return self(value)

    def inner_test(self, value: Value) -> str:
        return f"({self.test(value)})" if self.is_loose(value) else self.test(value)

    def is_loose(self, value: Value) -> bool:
        match value:
            case Op(op, _) if op in WIDE:
                return self.is_native(value)
            case Op(op, _):
                return op not in ("[]", "list", "not", "//")
        return isinstance(value, Lit) and isinstance(value.value, int) and value.value < 0

    def is_native(self, value: Op) -> bool:
        """Whether JavaScript's own bit operator will do."""
        return self.bigints if self.kind(value) == "cards" else not self.wide_numbers

    def operand(self, value: Value, wanted: Kind = "none") -> str:
        return f"({self(value, wanted)})" if self.is_loose(value) else self(value, wanted)

    def __call__(self, value: Value, wanted: Kind = "none") -> str:
        kind, wanted = self.kind(value), widest(wanted)
        big = self.bigints and wanted == "cards"
        match value:
            case Lit(known) if wanted == "reason" or known == "":
                return '""'
            case Lit(known) if wanted == "bool" or (kind, wanted) == ("bool", "none"):
                return "true" if known else "false"
            case Lit(known):
                return f"{int(known)}{'n' * big}"
            case Op("?", (test, then, otherwise)) if wanted != "bool":
                choices = (self.operand(each, widest(kind, wanted)) for each in (then, otherwise))
                return f"{self.inner_test(test)} ? {' : '.join(choices)}"
            case Op("list", items) if wanted != "bool":
                return f"[{', '.join(self(it, ITEM[widest(kind, wanted)]) for it in items)}]"
            case _ if wanted == "bool" and kind != "bool":
                return f"Boolean({self.test(value)})"
            case _ if big and kind != "cards":
                return f"BigInt({self(value)})"
            case _ if kind == "bool" and wanted in ("int", "cards"):
                return f"Number({self(value)})"
            case Name(name, "field"):
                return f"this.{attribute(name)}"
            case Name(name, of):
                return local(name) if of == "local" else f"_{name}"
            case Op():
                return self.operation(value)
            case Call():
                return self.call(value)

    def operation(self, value: Op) -> str:
        kind = self.kind(value)
        match value.op, value.operands:
            case "?", (test, then, otherwise):
                choices = (self.operand(each, kind) for each in (then, otherwise))
                return f"{self.inner_test(test)} ? {' : '.join(choices)}"
            case "[]", (items, Lit(int(back))) if back < 0:
                return f"{self.operand(items)}.at({back})"
            case "[]", (items, index):
                return f"{self.operand(items)}[{self(index, 'int')}]"
            case "not", (inner,):
                return f"!{self.inner_test(inner)}"
            case "and" | "or", _:
                return f"Boolean({self.test(value)})"
            case "~", (inner,) if not self.is_native(value):
                return f"$ALL - {self.operand(inner, kind)}"
            case op, (inner,):
                return f"{op}{self.operand(inner, kind)}"
            case "<<", (Lit(int(bits)), Lit(int(by))) if kind == "int":
                return str(bits << by)
            case ">>", (bits, Lit(int(by))) if not self.is_native(value):
                return f"Math.floor({self.operand(bits, kind)} / 2 ** {by})"
            case "//", (left, right):
                return f"Math.floor({self.operand(left, kind)} / {self.operand(right, kind)})"
            case op, operands if op in WIDE and not self.is_native(value):
                kinds: tuple[Kind, Kind] = (kind, "int" if op in ("<<", ">>") else kind)
                return f"{WIDE[op]}({', '.join(map(self, operands, kinds))})"
            case op, operands if op in TESTS:
                kind = widest(*map(self.kind, operands))
        sign = f" {SIGNS.get(value.op, value.op)} "
        return sign.join(self.operand(each, kind) for each in value.operands)

    def call(self, call: Call) -> str:
        name, given = call.name, list(map(self, call.operands, self.kind.signature(call)))
        match name, call.operands:
            case _ if name in self.kind.functions:
                name = f"{'this.' * (name in self.methods)}_{name}"
            case _ if name in primitives.ON_THE_DEAL:
                name = f"this._{name}"
            case "bool", (test,):
                return f"Boolean({self.test(test)})"
            case "bit", _:
                return f"$BIT[{given[0]}]"
            case "extend", (Name("moves", "local"), _) if self.function.name == "list_moves":
                return f"moves = $joined({', '.join(given)})"
            case "guess", _:
                return f"(({given[0]}) || ({given[1]}))"
            case "either", (close, _):
                return self.operand(close, "cards")
            case "range", (_,):
                name, given = "$range", ["0", *given]
            case _, (owner, *_) if name in METHODS:
                return METHODS[name].format(self.operand(owner), *given[1:])
            case "contains" | "distinct", (items, *_) if self.kind(items) == "moves":
                name = f"${name}_moves"
            case _:
                name = CALLED.get(name, f"${name}")
        return f"{name}({', '.join(given)})"

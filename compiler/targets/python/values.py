"""Spells a plan's values as Python expressions."""

from typing import cast

from fishbook.compiler.plan import (
    ENTRIES,
    Assign,
    Call,
    Each,
    Function,
    Kind,
    Leave,
    Lit,
    Name,
    Op,
    Plan,
    Value,
    primitives,
)

TUPLE, SEQUENCE = cast(Kind, "tuple of moves"), cast(Kind, "sequence of moves")
TYPES: dict[Kind, str] = {
    "none": "None", "bool": "bool", "int": "int", "cards": "_Cards", "bits": "int", "move": "Move",
    "reason": "str", "ints": "list[int]", "sets": "list[_Cards]", "moves": "list[Move]",
    TUPLE: "tuple[Move, ...]", SEQUENCE: "Sequence[Move]",
}  # fmt: skip
PUBLIC = ("players", "turn", "over")

CHOICE, OR, AND, NOT, COMPARISON, BITWISE, SHIFT, SUM, PRODUCT, SIGN, ATOM = range(11)
BINDING = {
    "or": OR, "and": AND, "|": BITWISE, "^": BITWISE, "&": BITWISE, "<<": SHIFT, ">>": SHIFT,
    "+": SUM, "-": SUM, "*": PRODUCT, "//": PRODUCT, "%": PRODUCT,
    **dict.fromkeys(("==", "!=", "<", "<=", ">", ">="), COMPARISON),
}  # fmt: skip
METHODS = {
    "count": "bit_count()", "append": "append({})", "prepend": "insert(0, {})", "pop": "pop()",
    "extend": "extend({})", "remove_at": "pop({})",
}  # fmt: skip
BUILT_IN = ("range", "len", "min", "max", "bool", "tuple", "any")
MOVE_PARTS = ("card_of", "taken_of", "value_of")


def attribute(field: str) -> str:
    return field if field in PUBLIC else f"_{field}"


def is_method(function: Function) -> bool:
    return function.stateful or function.name in ENTRIES


def is_memo(function: Function) -> bool:
    """Whether it is printed as nested dicts, which answer twice as fast as `functools.cache`."""
    return function.cached and not is_method(function) and 1 <= len(function.parameters) <= 3


def decorator(memo: Function, plan: Plan) -> str:
    first, *rest = parameters(memo)
    if len(rest) == 1 and first[0] in ("card", "kind") and plan.several == 1 and not plan.calls:
        return "_memo_by_card"
    return f"_memo_of_{len(rest) + 1}" if rest else "_memo"


def parameters(function: Function) -> list[tuple[str, Kind]]:
    """A memo takes its numbers before its cards, so that it needs few inner dicts."""
    return sorted(function.parameters, key=lambda each: is_memo(function) and each[1] != "int")


def sets_joined_by(function: Function) -> Name | None:
    """The field whose sets it joins, if that is all. They share no card, so `sum` will do."""
    match function.body:
        case (
            Assign(total, "", Lit(0)),
            Each(item, Name(_, "field") as sets, (Assign(_, "|", Name(added)),)),
            Leave("return", result),
        ) if (added, result) == (item, total):
            return sets
    return None


class Speller:
    def __init__(self, plan: Plan) -> None:
        self.unions = {f.name: sets for f in plan.functions if (sets := sets_joined_by(f))}
        self.memos = {function.name: function for function in plan.functions if is_memo(function)}
        self.methods = {function.name for function in plan.functions if is_method(function)}
        self.methods.update(primitives.ON_THE_DEAL)

    def __call__(self, value: Value, at_least: int = CHOICE) -> str:
        """The expression, in brackets unless it binds at least this tightly."""
        text, binding = self.spelt(value)
        return text if binding >= at_least else f"({text})"

    def spelt(self, value: Value) -> tuple[str, int]:
        match value:
            case Lit(int(number)):
                return str(number), SIGN
            case Lit():
                return '""', ATOM
            case Name(name, "field"):
                return f"self.{attribute(name)}", ATOM
            case Name(name, of):
                return (name if of == "local" else f"_{name}"), ATOM
            case Op(op, operands):
                return self.operation(op, operands)
            case Call(name, operands):
                return self.call(name, operands)

    def operation(self, op: str, operands: tuple[Value, ...]) -> tuple[str, int]:
        match op, operands:
            case "list", _:
                return f"[{', '.join(map(self, operands))}]", ATOM
            case "[]", (items, index):
                return f"{self(items, ATOM)}[{self(index)}]", ATOM
            case "?", (test, then, otherwise) if test == then:
                return f"{self(test, NOT)} or {self(otherwise, NOT)}", OR
            case "?", (test, then, otherwise):
                return f"{self(then, OR)} if {self(test, OR)} else {self(otherwise)}", CHOICE
            case "not", (Call("contains", (items, item)),):
                return f"{self(item, BITWISE)} not in {self(items, ATOM)}", COMPARISON
            case "not", (inner,):
                return f"not {self(inner, BITWISE)}", NOT
            case _, (inner,):
                return f"{op}{self(inner, ATOM)}", SIGN
        binding = BINDING[op]
        # Brackets go wherever a reader might have to stop and think, as in `a | (b & c)`.
        clear = {OR: NOT, AND: NOT, BITWISE: SIGN, SHIFT: SIGN, COMPARISON: SUM}
        first, *rest = map(self.as_test, operands) if op in ("and", "or") else operands
        tight = clear.get(binding, binding + 1)
        before = first.op if isinstance(first, Op) and len(first.operands) > 1 else None
        chains = binding != COMPARISON and (before == op or (before, op) == ("+", "-"))
        texts = [self(first, CHOICE if chains else tight), *(self(each, tight) for each in rest)]
        return f" {op} ".join(texts), binding

    def as_test(self, value: Value) -> Value:
        if isinstance(value, Call) and value.name in self.unions:
            return Call("any", (self.unions[value.name],))
        return value

    def call(self, name: str, operands: tuple[Value, ...]) -> tuple[str, int]:
        match name, operands:
            case "bit", (card,):
                return f"_BIT[{self(card)}]", ATOM
            case "highest", (cards,):
                return f"{self(cards, ATOM)}.bit_length() - 1", SUM
            case "tuple", ():
                return "()", ATOM
            case "cards_of", (cards,):
                return f"_cards_of[{self(cards)}]", ATOM
            case _ if memo := self.memos.get(name):
                given = dict(zip(memo.parameters, operands, strict=True))
                return f"_{name}" + "".join(f"[{self(given[p])}]" for p in parameters(memo)), ATOM
            case _ if name in self.unions:
                return f"sum({self(self.unions[name])})", ATOM
            case "guess", (quick, cards):
                return f"{self(quick, NOT)} or {self(cards, NOT)}", OR
            case "either", (close, _):
                return self.spelt(close)
            case "lowest", (Name() as cards,):
                return f"({self(cards)} & -{self(cards)}).bit_length() - 1", SUM
            case "contains", (items, item):
                return f"{self(item, BITWISE)} in {self(items, ATOM)}", COMPARISON
            case "range", (start, stop, Lit(1)):
                operands = (start, stop)
            case _, (move,) if name in MOVE_PARTS:
                return f"{self(move, ATOM)}[{MOVE_PARTS.index(name)}]", ATOM
            case _, (owner, *rest) if name in METHODS:
                return f"{self(owner, ATOM)}.{METHODS[name].format(*map(self, rest))}", ATOM
        arguments = ", ".join(map(self, operands))
        if name == "move":
            return f"Move(({arguments}))", ATOM
        if name == "distinct":  # a set would scramble the runs that are in order already
            return f"sorted(dict.fromkeys({arguments}))", ATOM
        owner_of = "" if name in BUILT_IN else "self._" if name in self.methods else "_"
        return f"{owner_of}{name}({arguments})", ATOM

"""Reads the kernel, and what a draft gives it, into a plan's functions.

`kernel/staging.py` says what is settled on the way. Besides that, a function that only returns a
small value is written out where it is called.
"""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeAlias, cast

from fishbook.compiler.kernel.bots.mind import MIND
from fishbook.compiler.kernel.state import FIELDS
from fishbook.compiler.lower.draft import Draft, Given, Part
from fishbook.compiler.lower.kernel_text import kernel_text, parsed
from fishbook.compiler.optimise import folding, polish
from fishbook.compiler.plan import (
    BOT_ENTRIES,
    ENTRIES,
    SIGNATURES,
    Assign,
    Call,
    Do,
    Each,
    Function,
    Kind,
    Leave,
    Lit,
    Name,
    Note,
    Op,
    PlanError,
    Step,
    Steps,
    Value,
    While,
    assignments,
    escapes,
    primitives,
    reach,
    walk,
)
from fishbook.dsl.frozen import frozen

OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%",
    ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.LShift: "<<", ast.RShift: ">>",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.And: "and", ast.Or: "or", ast.Not: "not", ast.USub: "-", ast.Invert: "~",
}  # fmt: skip
METHODS = {
    ("append", 1): "append",
    ("extend", 1): "extend",
    ("pop", 0): "pop",
    ("pop", 1): "remove_at",
}
SMALL = 10
RULES_FOR_MOVES = ("captures", "builds", "moves", "calls", "listing")
"""The kernel's files whose functions are made anew for a `trial`."""

Meaning: TypeAlias = Value | Given | tuple[Part, ...]


@frozen
class Callee:
    """A function not yet read, with the meanings of its keyword-only parameters."""

    name: str
    head: ast.FunctionDef
    body: Sequence[ast.stmt]
    settled: Mapping[str, Meaning]
    inline: bool

    @property
    def parameters(self) -> list[ast.arg]:
        return [parameter for parameter in self.head.args.args if parameter.arg != "self"]


class Reader:
    def __init__(self, draft: Draft, fields: Collection[str]) -> None:
        self.draft, self.fields, self.kernel = draft, fields, kernel_text()
        self.functions: dict[str, Function] = {}
        self.kept: dict[str, list[str]] = {}
        """The parameters of each function, as far as is known while it is being read."""
        self.names: dict[object, str] = {}
        self.meanings: dict[str, Meaning] = {}
        self.on_trial = False

    def read_entries(self, entries: Sequence[str]) -> tuple[Function, ...]:
        """The entries and all they reach, each function after those it calls."""
        for name in entries:
            self.function(self.named(name, {}))
        reached = reach(self.functions, entries)
        # A cache behind another cache would mostly hold what is never asked for again.
        playing = reach(self.functions, ("open_deal", "list_moves", "make"), stop_at_caches=True)
        return tuple(
            replace(function, cached=function.cached and name in playing, costly=function.cached)
            for name, function in self.functions.items()
            if name in reached
        )

    @contextmanager
    def meaning(self, meanings: Mapping[str, Meaning]) -> Iterator[None]:
        outer, self.meanings = self.meanings, dict(meanings)
        try:
            yield
        finally:
            self.meanings = outer

    # Functions

    def named(self, name: str, settled: Mapping[str, Meaning]) -> Callee:
        if not (text := self.draft.helpers.get(name) or self.kernel.functions.get(name)):
            raise PlanError(f"there is no function {name}")
        head = cast(ast.FunctionDef, parsed(text).body[0])
        if {parameter.arg for parameter in head.args.kwonlyargs} != settled.keys():
            raise PlanError(f"{name} is not given the keywords that it takes")
        words = [word for keyword, it in settled.items() if (word := word_for(keyword, it))]
        if self.on_trial and self.kernel.homes.get(name, "moves") in RULES_FOR_MOVES:
            words += [] if is_marked(head, "trial") else ["tried"]
        if words and not is_marked(head, "inline"):
            name = self.name_for((name, *words, *settled.values()), "_".join([name, *words]))
        body = head.body[1:] if ast.get_docstring(head, clean=False) else head.body
        return Callee(name, head, body, settled, is_marked(head, "inline"))

    def name_for(self, key: object, wanted: str) -> str:
        if key not in self.names:
            self.names[key] = self.draft.fresh(wanted)
        return self.names[key]

    def callee(self, call: ast.Call) -> Callee | None:
        """None for a primitive."""
        match call.func:
            case ast.Name(name) if name not in SIGNATURES:
                return self.named(name, {str(it.arg): self.read(it.value) for it in call.keywords})
            case ast.Attribute(owner, method) if isinstance(record := self.read(owner), Given):
                part, head = record.part(method), self.kernel.members[record.protocol][method]
                if head is None:
                    raise PlanError(f"{record.protocol}.{method} cannot be called")
                if not isinstance(part, list):
                    return Callee(method, head, parsed(f"return {part}").body, {}, inline=True)
                name = self.name_for((record, method), f"{method}_{record.name}".rstrip("_"))
                body = parsed("\n".join(part)).body
                return Callee(name, head, body, {}, is_marked(head, "inline"))
        return None

    def function(self, callee: Callee) -> Function:
        name = callee.name
        if name in self.functions:
            return self.functions[name]
        parameters = [parameter.arg for parameter in callee.parameters]
        kept = parameters
        while kept != self.kept.get(name):  # again, if it only passes some on to itself
            self.kept[name] = kept
            outer = self.on_trial
            self.on_trial |= bool(self.draft.trial) and is_marked(callee.head, "trial")
            with self.meaning(callee.settled):
                body = self.steps(callee.body)
            self.on_trial = outer
            if unknown := folding.locals_read(body) - {*parameters, *assignments(body)}:
                raise PlanError(f"in {name}: there is no local {min(unknown)}")
            body = polish.polished(body, set(parameters))
            callees = {node.name for node in walk(*body) if isinstance(node, Call)}
            kept = parameters if name in ENTRIES + BOT_ENTRIES else needed(name, body, kept)
            if name not in callees:
                break
        stateful = any(isinstance(n, Name) and n.of == "field" for n in walk(*body)) or any(
            self.functions[other].stateful for other in callees - {name, *SIGNATURES}
        )
        stateful |= not callees.isdisjoint({*primitives.ON_THE_DEAL, "mark"})
        self.functions[name] = Function(
            name,
            ast.get_docstring(callee.head) or "",
            tuple((it.arg, kind(it.annotation)) for it in callee.parameters if it.arg in kept),
            kind(callee.head.returns),
            body,
            stateful,
            is_marked(callee.head, "cached") and not stateful,
            is_marked(callee.head, "guarded"),
        )
        return self.functions[name]

    def arguments(self, callee: Callee, call: ast.Call) -> dict[str, Value]:
        if len(call.args) != len(callee.parameters):
            raise PlanError(f"the wrong number of arguments: {ast.unparse(call)}")
        return {
            it.arg: self.value(tree) for it, tree in zip(callee.parameters, call.args, strict=True)
        }

    def written_out(self, callee: Callee, call: ast.Call) -> Steps:
        with self.meaning({**callee.settled, **self.arguments(callee, call)}):
            return self.steps(callee.body)

    def result(self, tree: ast.expr) -> tuple[Steps, Value]:
        """A value, and the steps that an inline function must take to work it out."""
        if not (isinstance(tree, ast.Call) and (callee := self.callee(tree)) and callee.inline):
            return (), self.value(tree)
        *steps, last = self.written_out(callee, tree)
        if not (isinstance(last, Leave) and last.value):
            raise PlanError(f"{callee.name} must end in its one return")
        value = last.value
        while steps and isinstance(step := steps[-1], Assign) and isinstance(step.target, Name):
            simple = sum(1 for _ in walk(step.value)) <= 3
            if step.op or (list(walk(value)).count(step.target) > 1 and not simple):
                break
            value = polish.replaced(value, {step.target.name: step.value})
            steps.pop()
        return tuple(steps), value

    def call(self, tree: ast.Call) -> Value:
        callee = self.callee(tree)
        if callee is None:
            return self.primitive(tree)
        if callee.inline:
            steps, value = self.result(tree)
            if steps:
                raise PlanError(f"{callee.name} has steps, and so can only be assigned")
            return value
        given = self.arguments(callee, tree)
        if callee.name in self.kept and callee.name not in self.functions:  # recursion
            return Call(callee.name, tuple(given[name] for name in self.kept[callee.name]))
        function = self.function(callee)
        match [step for step in function.body if not isinstance(step, Note)]:
            case []:
                return folding.ZERO
            case [Leave("return", Name(parameter, "local"))]:
                return given[parameter]
            case [Leave("return", Lit() | Name() as value)]:
                return value
            case [Leave("return", result)] if result and is_small(function, result, given):
                return polish.replaced(result, given)
        call = Call(callee.name, tuple(given[name] for name, _ in function.parameters))
        if function.returns == "reason" and (gate := polish.gate(function.body)):
            return Op("?", (gate, call, Lit("")))
        return call

    def primitive(self, call: ast.Call) -> Value:
        match call.func, call.args:
            case ast.Name("len"), [items] if isinstance(known := self.read(items), tuple):
                return Lit(len(known))
            case ast.Name("range"), [start, stop]:
                return Call("range", (self.value(start), self.value(stop), Lit(1)))
            case ast.Name(name), operands:
                return folding.primitive(name, tuple(map(self.value, operands)))
            case ast.Attribute(items, "insert"), [ast.Constant(0), item]:
                return folding.primitive("prepend", (self.value(items), self.value(item)))
            case ast.Attribute(items, method), operands if (method, len(operands)) in METHODS:
                name = METHODS[method, len(operands)]
                return folding.primitive(name, tuple(map(self.value, [items, *operands])))
        raise PlanError(f"no such call: {ast.unparse(call)}")

    # Steps

    def steps(self, trees: Sequence[ast.stmt]) -> Steps:
        steps: list[Step] = []
        for tree in trees:
            steps += self.step(tree)
            if steps and isinstance(steps[-1], Leave):
                break
        return tuple(steps)

    def step(self, tree: ast.stmt) -> Steps:
        match tree:
            case ast.Pass():
                return ()
            case ast.Expr(ast.Call(ast.Name("note"), [rule])):
                return (Note(cast(Given, self.read(rule)).note),)
            case ast.Expr(ast.Call() as call) if (callee := self.callee(call)) and callee.inline:
                return self.written_out(callee, call)
            case ast.Expr(ast.Call() as call):
                value = self.call(call)
                return (Do(value),) if isinstance(value, Call) else ()
            case ast.Assign([target], source):
                return self.assignment(target, "", source)
            case ast.AugAssign(target, op, source):
                return self.assignment(target, OPERATORS[type(op)], source)
            case ast.AnnAssign(target, annotation, ast.expr() as source):
                return (Assign(self.value(target), "", self.value(source), kind(annotation)),)
            case ast.If(test, body, otherwise):
                value = self.value(test)
                if isinstance(value, Lit):
                    return self.steps(body if value.value else otherwise)
                return folding.branch(value, self.steps(body), self.steps(otherwise))
            case ast.For(ast.Name(name), over, body, []):
                return self.loop(name, self.read(over), body)
            case ast.While(test, body, []):
                value = folding.tested(self.value(test))
                return () if value == folding.ZERO else (While(value, self.steps(body)),)
            case ast.Return(result):
                return (Leave("return", self.value(result) if result else None),)
            case ast.Break():
                return (Leave("break"),)
            case ast.Continue():
                return (Leave("continue"),)
        raise PlanError(f"not a step of a plan: {ast.unparse(tree)}")

    def assignment(self, target: ast.expr, op: str, source: ast.expr) -> Steps:
        place = self.value(target)
        if isinstance(place, Lit):
            return ()
        steps, value = self.result(source)
        return steps + folding.assignment(place, op, value)

    def loop(self, name: str, over: Meaning, body: Sequence[ast.stmt]) -> Steps:
        match over:
            case Op("list", (Lit(int(only)),)):
                over = (only,)
        if not isinstance(over, tuple):
            with self.meaning({key: it for key, it in self.meanings.items() if key != name}):
                if isinstance(over, Lit):
                    return ()
                return self.shortened(Each(name, known(over), self.steps(body)))
        steps: Steps = ()
        for item in over:
            if not (steps and isinstance(steps[-1], Leave)):
                with self.meaning({**self.meanings, name: self.part(item)}):
                    steps += self.steps(body)
        if escapes(steps):
            raise PlanError(f"the loop over {name} is written out, and cannot be left")
        return steps

    def shortened(self, loop: Each) -> Steps:
        """A row of a table needs no loop, if none has more than one number and none has 0."""
        match loop.value:
            case Op("[]", (Name(table, "constant"), index)) if not escapes(loop.body):
                rows = cast(Sequence[tuple[int, ...]], self.draft.constants[table].value)
                if all(len(row) <= 1 and all(row) for row in rows):
                    name = re.sub(r"S(?=_|$)", "", table, count=1)
                    only = Name(self.draft.constant(name, "ints", map(sum, rows)), "constant")
                    item = Name(loop.name, "local")
                    steps = loop.body if all(rows) else folding.branch(item, loop.body, ())
                    return (Assign(item, "", Op("[]", (only, index))), *steps)
        return (loop,)

    # Values

    def value(self, tree: ast.expr) -> Value:
        return known(self.read(tree))

    def part(self, part: Part) -> Meaning:
        if isinstance(part, str):
            with self.meaning({}):
                return self.read(cast(ast.Expr, parsed(part).body[0]).value)
        if isinstance(part, list):
            raise PlanError("steps are given where a value is wanted")
        return part if isinstance(part, Given | tuple) else Lit(0 if part is None else part)

    def read(self, tree: ast.expr) -> Meaning:
        match tree:
            case ast.Name(name):
                return self.name(name)
            case ast.Constant(int() | None as constant):
                return Lit(0 if constant is None else constant)
            case ast.Attribute(ast.Name("deal"), name):
                if name not in self.fields and name not in FIELDS:
                    raise PlanError(f"there is no field {name}")
                return Name(name, "field") if name in self.fields else Lit(FIELDS[name].initial)
            case ast.Attribute(ast.Name("mind"), name) if name in MIND:
                return Name(MIND[name].name, "field")
            case ast.Attribute(owner, name) if isinstance(record := self.read(owner), Given):
                return self.part(record.part(name))
            case ast.List(items):
                return Op("list", tuple(map(self.value, items)))
            case ast.Subscript(left, right):
                return folding.binary("[]", self.value(left), self.value(right))
            case ast.Compare(item, [ast.In() | ast.NotIn() as how], [items]):
                found = self.among(self.value(item), self.read(items))
                return found if isinstance(how, ast.In) else folding.negation(found)
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                return folding.binary(OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.UnaryOp(sign, operand):
                return folding.unary(OPERATORS[type(sign)], self.value(operand))
            case ast.BoolOp(joint, operands):
                return folding.logic(OPERATORS[type(joint)], map(self.value, operands))
            case ast.IfExp(test, then, otherwise):
                value = folding.tested(self.value(test))
                if isinstance(value, Lit):
                    return self.read(then if value.value else otherwise)
                return folding.operation("?", (value, self.value(then), self.value(otherwise)))
            case ast.Call(
                ast.Name("all" | "any" as how),
                [ast.GeneratorExp(test, [ast.comprehension(ast.Name(name), over, [])])],
            ) if isinstance(parts := self.read(over), tuple):
                tests = []
                for part in parts:
                    with self.meaning({**self.meanings, name: self.part(part)}):
                        tests.append(self.value(test))
                return folding.logic("and" if how == "all" else "or", tests)
            case ast.Call(ast.Name("reads_state"), [ast.Call() as call]):
                return Lit(self.function(cast(Callee, self.callee(call))).stateful)
            case ast.Call():
                return self.call(tree)
        raise PlanError(f"not a value of a plan: {ast.unparse(tree)}")

    def name(self, name: str) -> Meaning:
        if name in self.meanings:
            return self.meanings[name]
        if self.on_trial and name in self.draft.trial:
            return self.draft.trial[name]
        if name in self.draft.given:
            return self.draft.given[name]
        if name in ("ALLOWED", "NO_RULE"):
            return Lit("")
        if name.isupper() and name not in self.draft.constants:
            raise PlanError(f"there is no constant {name}")
        return Name(name, "constant" if name.isupper() else "local")

    def among(self, item: Value, items: Meaning) -> Value:
        if isinstance(items, tuple):
            return folding.logic(
                "or", (folding.binary("==", item, known(self.part(it))) for it in items)
            )
        return folding.primitive("contains", (known(items), item))


def known(meaning: Meaning) -> Value:
    """A record, or a tuple, is only a value as a test."""
    return Lit(bool(meaning)) if isinstance(meaning, (Given, tuple)) else meaning


def word_for(keyword: str, meaning: Meaning) -> str:
    """What a function's name says of one of its keywords."""
    match meaning:
        case Given(_, name) | Name(name):
            return name.lower() or keyword
        case Lit(flag):
            return keyword if flag else ""
    raise PlanError(f"{keyword} is not settled")


def is_marked(head: ast.FunctionDef, mark: str) -> bool:
    return any(isinstance(it, ast.Name) and it.id == mark for it in head.decorator_list)


def needed(name: str, body: Steps, parameters: Sequence[str]) -> list[str]:
    """The parameters that a function does more with than pass them on to itself."""
    uses: Counter[Value] = Counter()
    for node in walk(*body):
        if isinstance(node, Name):
            uses[node] += 1
        elif isinstance(node, Call) and node.name == name:
            passed = zip(node.operands, parameters, strict=True)
            uses.subtract(operand for operand, own in passed if operand == Name(own, "local"))
    return [parameter for parameter in parameters if uses[Name(parameter, "local")]]


def is_small(function: Function, result: Value, given: Mapping[str, Value]) -> bool:
    """Whether a function's one result may stand for a call, working out no argument twice."""
    nodes = list(walk(result))
    uses = [node.name for node in nodes if isinstance(node, Name) and node.of == "local"]
    return (
        len(function.body) == 1
        and len(nodes) <= SMALL
        and not function.cached
        and all(uses.count(name) <= 1 or isinstance(given[name], Lit | Name) for name in given)
    )


def kind(annotation: ast.expr | None) -> Kind:
    return cast(Kind, ast.unparse(annotation).lower() if annotation else "none")

"""The kernel's files, parsed: their functions, their protocols, and the records they expect."""

import ast
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from fishbook.compiler import kernel

RETRIES = 20


@dataclass
class KernelText:
    """`members` has each protocol's attributes and methods; `records`, each name's protocol."""

    functions: dict[str, ast.FunctionDef] = field(default_factory=dict)
    members: dict[str, dict[str, ast.FunctionDef | None]] = field(default_factory=dict)
    records: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    homes: dict[str, str] = field(default_factory=dict)
    """Each function's file."""

    def add(self, home: str, source: str) -> None:
        for tree in parsed(source).body:
            match tree:
                case ast.FunctionDef(name):
                    assert name not in self.functions, f"the kernel defines {name} twice"
                    self.functions[name], self.homes[name] = tree, home
                case ast.Assign([ast.Name(name)], ast.Constant(int(number))):
                    self.numbers[name] = number
                case ast.Assign([ast.Tuple(names)], numbers):
                    values = ast.literal_eval(numbers)
                    self.numbers.update(zip(map(ast.unparse, names), values, strict=True))
                case ast.ClassDef(name, bases, body=body):
                    members = self.members[name] = {}
                    if any(ast.unparse(base) == "Cited" for base in bases):
                        members.update(reason=None, name=None)
                    for member in body:
                        match member:
                            case ast.FunctionDef(method):
                                members[method] = member
                            case ast.AnnAssign(ast.Name(attribute)):
                                members[attribute] = None
                case ast.AnnAssign(ast.Name(name), ast.Name(protocol), ast.Call(ast.Name("given"))):
                    self.records[name] = protocol


@cache
def kernel_text() -> KernelText:
    text = KernelText()
    for path in sorted(Path(kernel.__file__).parent.rglob("*.py")):
        text.add(path.stem, path.read_text(encoding="utf-8"))
    return text


def parsed(source: str) -> ast.Module:
    """Some versions of Python raise SystemError if another thread parses at the same moment."""
    for _ in range(RETRIES):
        with suppress(SystemError):
            return ast.parse(source)
    return ast.parse(source)

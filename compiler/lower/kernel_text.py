"""The kernel's files: their functions, their protocols, and the records they expect."""

import ast
import gc
import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from fishbook.compiler import kernel

_PARSING = Lock()
_FUNCTION = re.compile(r"^(?:@.*\n)*def (\w+).*\n(?:[ )].*\n|\n)*", re.MULTILINE)


@dataclass
class KernelText:
    """`members` has each protocol's attributes and methods; `records`, each name's protocol."""

    functions: dict[str, str] = field(default_factory=dict)
    """Each is left as text, since a game needs only some of them."""
    members: dict[str, dict[str, ast.FunctionDef | None]] = field(default_factory=dict)
    records: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, int] = field(default_factory=dict)
    homes: dict[str, str] = field(default_factory=dict)
    """Each function's file."""

    def add(self, home: str, source: str) -> None:
        for function in _FUNCTION.finditer(source):
            name = function[1]
            assert name not in self.functions, f"the kernel defines {name} twice"
            self.functions[name], self.homes[name] = function[0], home
        for tree in parsed(_FUNCTION.sub("", source)).body:
            match tree:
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


@lru_cache(maxsize=2048)
def parsed(source: str) -> ast.Module:
    """The tree is shared, and must not be changed.

    Python 3.11.7 raises SystemError if a second parse starts inside the first
    (CPython's issue 106905). Only the garbage collector lets other code run there, so it waits.
    """
    with _PARSING:
        collecting = gc.isenabled()
        gc.disable()
        try:
            return ast.parse(source)
        finally:
            if collecting:
                gc.enable()

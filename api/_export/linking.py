"""Joins ES modules into one classic script, which is all that a page opened from disk may run.

It knows only the two forms that the table and the generated modules use, each at the start of a
line: `import { a, b } from "./x.js";`, and `export` before a function, a class or a constant.
"""

import posixpath
import re
from collections.abc import Mapping

from fishbook.dsl.resolve import BUNDLED

_TABLE = BUNDLED.parent / "web" / "table"
_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function|class|const) ([\w$]+)", re.MULTILINE)
_SHEET = re.compile(r'^@import "(\.[^"]+)";$', re.MULTILINE)


def styles() -> str:
    """The table's style sheets, as one."""
    return _SHEET.sub(lambda found: _text(found[1]), _text("table.css"))


def linked(entry: str, given: Mapping[str, str] | None = None) -> str:
    """The table's module of this name, after all that it imports. `given` texts stand for files."""
    numbers: dict[str, int] = {}
    parts: list[str] = []

    def include(name: str) -> int:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            return f"const {{{found[1].replace(' as ', ': ')}}} = module{include(other)};"

        if name not in numbers:
            text = (given or {}).get(name) or _text(name)
            names = ", ".join(found[2] for found in _EXPORT.finditer(text))
            body = _EXPORT.sub(r"\1 \2", _IMPORT.sub(imported, text))
            numbers[name] = number = len(numbers)
            parts.append(f"const module{number} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();")
        return numbers[name]

    include(entry)
    return "\n".join(['"use strict";', *parts])


def _text(name: str) -> str:
    return (_TABLE / name).read_text(encoding="utf-8")

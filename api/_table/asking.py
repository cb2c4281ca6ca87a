"""Lines out to the person at the table, and lines back."""

import io
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

from fishbook._console.terminal import say
from fishbook.dsl.diagnostics import printable


def show(lines: Iterable[str]) -> None:
    say("\n".join(lines))


def at_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def ask(prompt: str) -> str:
    """A line of input, whatever bytes it holds. Raises `EOFError` when there is no more."""
    if sys.stdin is None:
        raise EOFError
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
        with suppress(io.UnsupportedOperation):
            sys.stdin.reconfigure(errors="replace")
    if at_keyboard():
        with suppress(ImportError):
            import_module("readline")  # gives `input` the arrow keys
        return printable(input(prompt)).strip()
    say(prompt, newline=False)
    if not (line := sys.stdin.readline()):
        raise EOFError
    line = printable(line.removeprefix("\ufeff")).strip()
    say(line[:200])
    return line


def whole_number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 else None

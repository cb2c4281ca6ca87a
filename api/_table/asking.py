"""Lines out to the person at the table, and lines back."""

import io
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module

import click

from fishbook._console.terminal import say
from fishbook.dsl.diagnostics import printable

_BLANK_LINES = 100


def show(lines: Iterable[str]) -> None:
    say("\n".join(lines))


def at_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def is_attended() -> bool:
    """Whether someone is typing, and can be waited for. Piped moves need no pauses."""
    return sys.stdin is not None and sys.stdin.isatty()


def wipe() -> None:
    """Leaves nothing for the next person: on the screen, above it, or behind the arrow keys."""
    if readline := sys.modules.get("readline"):
        with suppress(AttributeError):
            readline.clear_history()
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        click.echo("\x1b[H\x1b[2J\x1b[3J", nl=False, color=True)
    else:
        say("\n" * _BLANK_LINES if is_attended() else "")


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

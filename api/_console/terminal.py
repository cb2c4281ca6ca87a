"""What commands print and write."""

import json
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any, NoReturn, TextIO

import click

from fishbook.dsl.diagnostics import Diagnostic, RulebookError, printable
from fishbook.dsl.model import Rulebook

_FALLBACKS = {
    "♣": "C", "♦": "D", "♥": "H", "♠": "S", "│": "|", "─": "-", "–": "-", "—": "-", "−": "-",
    "‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "±": "+/-", "×": "x", "→": "->",
}  # fmt: skip
_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan", "gutter": "blue"}


def coloured(stream: TextIO) -> bool:
    """Whether the stream is a terminal whose user wants colour."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def carried(text: str, stream: TextIO) -> str:
    """The text, with letters for the suit symbols and the like if the stream cannot carry them."""
    encoding = getattr(stream, "encoding", None) or "utf-8"

    def fit(char: str) -> str:
        try:
            char.encode(encoding)
        except UnicodeEncodeError:
            unaccented = unicodedata.normalize("NFD", char).encode("ascii", "ignore").decode()
            return _FALLBACKS.get(char) or (unaccented if unaccented.isalpha() else "?")
        return char

    return text if text.isascii() else "".join(map(fit, text))


def say(text: str = "", *, newline: bool = True) -> None:
    """Prints to standard output. `click.style` colours are removed where they are not wanted."""
    click.echo(carried(text, sys.stdout), nl=newline, color=coloured(sys.stdout))


def complain(text: str = "", *, newline: bool = True) -> None:
    """As `say`, to standard error."""
    click.echo(carried(text, sys.stderr), nl=newline, err=True, color=coloured(sys.stderr))


def say_data(text: str) -> None:
    """Prints what a program will read: as UTF-8, whatever the console's encoding."""
    takes_bytes = hasattr(sys.stdout, "buffer")
    click.echo(text.encode(errors="replace") if takes_bytes else text, nl=False)


def say_json(value: Any) -> None:
    say_data(json.dumps(value, indent=2) + "\n")


def fail(message: str, status: int = 1) -> NoReturn:
    """Ends the command with an error that has no place in a file."""
    complain(f"{click.style('error:', fg='red', bold=True)} {message}")
    sys.exit(status)


def fault_in_play(message: str, rulebooks: Iterable[Rulebook]) -> str:
    """An error met in play, starting with the place of the last rule that it cites, if any.

    A generated module knows only its rulebooks' names, and not where they are.
    """
    lines = [printable(line) for line in message.splitlines()] or [""]
    reason, place = message.partition("\n")[0], ""
    for rulebook in rulebooks:
        for span, text in [(rulebook.span, ""), *((o.span, o.text) for o in rulebook.origins)]:
            cited = f"({PurePath(span.file).name}:{span.line}"
            if f"{cited}: {text})" in reason or f"{cited})" in reason:
                place = printable(f"{span}: ")
    return f"{place}{click.style('error:', fg='red', bold=True)} " + "\n".join(lines)


def report(diagnostics: Iterable[Diagnostic]) -> None:
    def paint(text: str, part: str) -> str:
        return click.style(text, fg=_COLOURS.get(part), bold=part != "gutter")

    for diagnostic in diagnostics:
        complain(diagnostic.render(paint) + "\n")


@contextmanager
def reporting_faults() -> Iterator[None]:
    """Turns a `RulebookError` into its diagnostics and exit status 1."""
    try:
        yield
    except RulebookError as error:
        report(error.diagnostics)
        sys.exit(1)

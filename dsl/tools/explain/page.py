"""An account of a game, and how it is printed: for a terminal, or as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, get_args

import click

from fishbook.dsl.diagnostics import printable

Section: TypeAlias = Literal[
    "Players", "Cards", "Deal", "Play", "Capturing", "Building", "Restrictions", "Calls",
    "During play", "End of the deal", "Scoring", "Winning", "Terms", "Readings", "Left out",
]  # fmt: skip
SECTIONS: tuple[Section, ...] = get_args(Section)

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_COLOURS = {"New": "green", "Now": "green", "Was": "red", "Gone": "red"}


class Gist(NamedTuple):
    """A transcriber's sentence, for so many points. It stands where the one of this `topic` did."""

    text: str
    size: int
    topic: str


@dataclass(frozen=True)
class Point:
    """One thing that players are told.

    Two points say the same if their `meaning` is equal; one with none only leads in to others.
    `topic` pairs it with its counterpart in another game. Points that share a `sequence` apply in
    order. `inferred` holds the reasons, and `change` says how it stands to another game.
    `written` has the rules behind it in their author's words, and `gist` a sentence to stand for
    it and its fellows. One that `defines` a word is needed only where another has it in `terms`.
    """

    section: Section
    text: str
    name: str = ""
    topic: str = ""
    meaning: object = None
    sequence: str = ""
    inferred: tuple[str, ...] = ()
    change: str = ""
    written: tuple[str, ...] = ()
    gist: Gist | None = None
    terms: frozenset[str] = frozenset()
    defines: str = ""


@dataclass(frozen=True)
class Page:
    title: str
    preface: tuple[str, ...]
    points: tuple[Point, ...]

    def sections(self) -> Iterator[tuple[str, list[Point]]]:
        for section in SECTIONS:
            if points := [point for point in self.points if point.section == section]:
                yield section, points

    def reasons(self) -> dict[str, int]:
        """Why rules are inferred, numbered in the order they are met."""
        met = (why for _, points in self.sections() for point in points for why in point.inferred)
        return {why: number for number, why in enumerate(dict.fromkeys(met), 1)}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "!", "?")) else ".")


def escaped(text: str) -> str:
    """Markdown that shows just this text."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def _mark(point: Point, reasons: dict[str, int]) -> str:
    numbers = sorted({reasons[why] for why in point.inferred})
    return f"[inferred {', '.join(map(str, numbers))}]" if numbers else ""


def as_markdown(page: Page) -> str:
    reasons = page.reasons()
    blocks = [f"# {escaped(page.title)}", *map(escaped, page.preface)]
    for section, points in page.sections():
        lines = []
        for point in points:
            name, mark = point.name and sentence(point.name), _mark(point, reasons)
            parts = [
                point.change and f"*{point.change}:*",
                name and f"**{escaped(name)}**",
                escaped(point.text),
                mark and f"*{mark}*",
            ]
            lines.append("- " + " ".join(filter(None, parts)))
            lines += [f"  - *Written:* {escaped(rule)}" for rule in point.written]
        blocks += [f"## {section}", "\n".join(lines)]
    if reasons:
        notes = [f"{number}. {escaped(sentence(why))}" for why, number in reasons.items()]
        blocks += ["## Why rules are inferred", "\n".join(notes)]
    return "\n\n".join(blocks)


def as_text(page: Page, columns: int) -> str:
    """Wrapped to a width, with `click.style` colours."""
    reasons = page.reasons()
    lines = [click.style(printable(page.title), bold=True, underline=True)]
    for paragraph in page.preface:
        lines += textwrap.wrap(printable(paragraph), columns)
    for section, points in page.sections():
        lines += ["", click.style(section, bold=True, fg="cyan")]
        for point in points:
            change = point.change and f"{point.change}:"
            words = [
                *(click.style(word, fg=_COLOURS.get(point.change)) for word in change.split()),
                *(click.style(w, bold=True) for w in _words(point.name and sentence(point.name))),
                *_words(point.text),
            ]
            if mark := _mark(point, reasons):
                words.append(click.style(mark, fg="yellow"))
            lines += _wrapped("  -", words, columns)
            for rule in point.written:
                dim = [click.style(word, dim=True) for word in _words(rule)]
                lines += _wrapped("      Written:", dim, columns)
    if reasons:
        lines += ["", click.style("Why rules are inferred", bold=True, fg="cyan")]
    for why, number in reasons.items():
        lines += _wrapped(f"  {number}.", _words(sentence(why)), columns)
    return "\n".join(lines)


def _words(text: str) -> list[str]:
    return printable(text).split()


def _wrapped(bullet: str, words: Iterable[str], columns: int) -> list[str]:
    """As `textwrap` does, except that colours take no room."""
    lines, used = [bullet], len(bullet)
    for word in words:
        width = 1 + len(click.unstyle(word))
        if used + width > columns and used > len(bullet):
            lines.append(" " * len(bullet))
            used = len(bullet)
        lines[-1] += " " + word
        used += width
    return lines

"""`explain RULES as "SENTENCE"`: what players read in place of some rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from fishbook.dsl.diagnostics import Fault, Faults
from fishbook.dsl.english import quoted
from fishbook.dsl.resolve.citations import read_citation
from fishbook.dsl.resolve.entries import SPACES, Entry
from fishbook.dsl.resolve.in_force import Layers, listed_names, unknown_rule
from fishbook.dsl.syntax import Statement, plain_name, rule_key, tidy_spaces, without_article

_FORM = re.compile(r'([^"“”]*[^"“”\s,])[\s,]+as\s*["“](.*)["”]\.?', re.IGNORECASE)


class Summary(NamedTuple):
    """`entries` are the very rules that it was written for, in the file of this `level`."""

    text: str
    entries: tuple[Entry, ...]
    level: int
    reading: str | None


def summary_parts(statement: Statement) -> re.Match[str] | None:
    """The names, then the sentence."""
    return _FORM.fullmatch(statement.text)


def read_summaries(layers: Layers, faults: Faults) -> list[Summary]:
    """Those of the game and its forebears, oldest first."""
    found: list[Summary] = []
    for level, source in enumerate(layers.sources):
        told: dict[tuple[Entry, str | None], Statement] = {}
        for statement, reading in _lines(list(source.document.content)):
            with faults:
                summary = _summary(statement, layers, level, reading)
                for entry in summary.entries:
                    if (first := told.setdefault((entry, reading), statement)) is not statement:
                        note = first.whole.note("it is first given here")
                        what = f"a sentence for {quoted(entry.name)}"
                        raise Fault("said-twice", statement.whole, [note], what=what)
                found.append(summary)
    return found


def _lines(statements: list[Statement]) -> Iterator[tuple[Statement, str | None]]:
    for statement in statements:
        if statement.kind == "explain":
            yield statement, None
        elif statement.kind == "reading":
            choice = "".join(statement.text.lower().split()).removesuffix(".")
            yield from ((line, choice) for line in statement.content if line.kind == "explain")


def _summary(statement: Statement, layers: Layers, level: int, reading: str | None) -> Summary:
    read_citation(statement)
    parts = summary_parts(statement)
    if not parts or not parts[2].strip():
        raise Fault("bad-summary", statement.whole)
    known = [entry for entry in layers.entries if entry.level <= level and entry.kind != "law"]
    entries = []
    for start, end in listed_names(parts[1], layers):
        name = tidy_spaces(parts[1][start:end])
        handles = {(space, rule_key(name)) for space in SPACES}
        named = [entry for entry in known if handles & entry.handles.keys()]
        if not named:
            rules = {each: entry for entry in known for each in entry.handles.values()}
            raise unknown_rule(name, statement.at(start, end), rules)
        spelt = without_article(plain_name(name))
        named = [entry for entry in named if spelt in entry.handles.values()] or named
        for space in SPACES:  # a call, its counter and its rule may share a name
            fellows = [entry for entry in named if (space, rule_key(name)) in entry.handles]
            usual = [each for each in fellows if each.reading in (None, reading)]
            entries += usual[-1:] or fellows[:1]
    return Summary(tidy_spaces(parts[2]), tuple(dict.fromkeys(entries)), level, reading)

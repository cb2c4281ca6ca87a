"""A source text beside the lines of the rulebooks that cite it."""

from __future__ import annotations

import os
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path
from typing import Literal

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic, Fault, RulebookError, Spot
from fishbook.dsl.english import counted
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import Rulebook
from fishbook.dsl.resolve import Citation, Lines, Source, locate, read_citation, read_lines
from fishbook.dsl.syntax import NEWLINE, Statement, decode, tidy_spaces

SOURCE_BYTES = 10_000_000

ClaimKind = Literal["rule", "law", "reading", "left out", "no rule", "example"]
Standing = Literal["cited", "left out", "no rule", "unaccounted"]
_KINDS: dict[str, ClaimKind] = {
    "rule": "rule", "drop": "rule", "reading": "reading", "leaves out": "left out",
    "no rule in": "no rule", "example": "example",
}  # fmt: skip
_STANDINGS: dict[ClaimKind, Standing] = {
    "rule": "cited", "law": "cited", "reading": "cited", "left out": "left out",
    "no rule": "no rule",
}  # fmt: skip
"""What each kind makes of a passage that it names, strongest first. An example is no rule."""


@dataclass(frozen=True, eq=False)
class Claim:
    """A line of a rulebook, with the `lines` of this source that it names.

    For a passage with no rule, `text` is the reason.
    """

    game: str
    kind: ClaimKind
    text: str
    spot: Spot
    reading: str | None
    lines: Lines
    inferred: str | None


@dataclass(frozen=True)
class Excerpt:
    """Lines that the same claims name, by number, without the blank ones.

    Of those claims, the ones that did not name the passage before are `new`.
    """

    lines: tuple[tuple[int, str], ...]
    claims: tuple[Claim, ...]
    new: tuple[Claim, ...]

    @property
    def standing(self) -> Standing:
        kinds = {claim.kind for claim in self.claims}
        return next((each for kind, each in _STANDINGS.items() if kind in kinds), "unaccounted")

    @property
    def range(self) -> tuple[int, int]:
        return self.lines[0][0], self.lines[-1][0]


@dataclass
class Concordance:
    """`games` maps each title to its `source` line. `uncited` rules have no citation at all."""

    file: str
    games: dict[str, str] = field(default_factory=dict)
    passages: list[Excerpt] = field(default_factory=list)
    inferred: list[Claim] = field(default_factory=list)
    uncited: list[Claim] = field(default_factory=list)
    faults: list[Diagnostic] = field(default_factory=list)

    def count(self, standing: Standing) -> int:
        return sum(len(each.lines) for each in self.passages if each.standing == standing)

    def first_written(self, number: int) -> int:
        """The first line from this one on that is not blank."""
        index = bisect_left(self.passages, number, key=lambda passage: passage.range[1])
        lines = self.passages[index].lines if index < len(self.passages) else ()
        return next((each for each, _ in lines if each >= number), number)

    @property
    def rows(self) -> list[Excerpt]:
        """For showing: a passage that nothing new names runs on from the one before."""
        rows: list[Excerpt] = []
        for passage in self.passages:
            if rows and not passage.new and passage.standing == rows[-1].standing:
                rows[-1] = replace(rows[-1], lines=rows[-1].lines + passage.lines)
            else:
                rows.append(passage)
        return rows

    @property
    def unaccounted(self) -> list[Excerpt]:
        """Neighbours are joined, though different examples may name them."""
        runs = groupby(self.passages, lambda passage: passage.standing == "unaccounted")
        return [
            Excerpt(tuple(line for passage in run for line in passage.lines), (), ())
            for wanted, run in runs
            if wanted
        ]


def line_numbers(lines: Lines) -> str:
    """As "line 3" or "lines 3-5, 9"."""
    ranges = [str(first) if first == last else f"{first}-{last}" for first, last in lines]
    return f"line{'' if len(lines) == 1 and ranges[0].isdigit() else 's'} {', '.join(ranges)}"


def read_source(file: str) -> list[str]:
    """A text's lines. Raises `RulebookError`."""
    try:
        with open(file, "rb") as opened:
            data = opened.read(SOURCE_BYTES + 1)
        if len(data) <= SOURCE_BYTES:
            return decode(data, file, NEWLINE).removesuffix("\n").split("\n")
        reason = f"it is larger than {SOURCE_BYTES // 1_000_000} MB"
    except OSError as error:
        reason = str(error.strerror or error).lower()
    span = Spot.start_of(file).span
    raise RulebookError([Diagnostic(span, f"cannot read this source: {reason}", code="bad-source")])


def games_citing(file: str) -> list[str]:
    """The bundled games whose `source` line names this file."""
    return [name for name in bundled_names() if _names(load_rulebook(name), file)]


def _names(rulebook: Rulebook, file: str) -> bool:
    named = (rulebook.source_file or "").replace("\\", "/")
    return Path(named).name.casefold() == Path(file).name.casefold()


def concordance(file: str, rulebooks: Sequence[str]) -> Concordance:
    """For these games and those they extend. Raises `RulebookError`.

    A game's `lines` point into this text if its `source` line names the file; or, for one of
    `rulebooks` itself, if it names none.
    """
    text, found = read_source(file), Concordance(file)
    claims: dict[tuple[str, int], Claim] = {}
    for name in rulebooks:
        checked = Checked(locate(name))
        rulebook = checked.rulebook()
        assert checked.layers
        in_force = _in_force(checked, rulebook)
        for source in checked.layers.sources[1:]:
            own = source is checked.layers.sources[-1]
            book = rulebook if own else load_rulebook(source.file)
            if cites := _names(book, file) or (own and book.source_file is None):
                found.games[book.title] = book.source
            for statement, reading in _statements(source):
                if not (cites or own or id(statement) in in_force):
                    continue
                key = os.path.realpath(source.file), statement.lines[0].number
                if key not in claims or (cites and not claims[key].lines):
                    claims[key] = _claim(found, source, statement, reading, cites)
                    if statement.kind == "rule" and own and not statement.citation:
                        found.uncited += [claims[key]] * (claims[key].kind == "rule")
    if not found.games:
        raise RulebookError([_other_source(load_rulebook(name), file) for name in rulebooks])
    found.inferred = [claim for claim in claims.values() if claim.inferred is not None]
    found.passages = _passages(text, list(claims.values()))
    found.faults += _false_citations(found, text, list(claims.values()))
    return found


def _other_source(rulebook: Rulebook, file: str) -> Diagnostic:
    message = f"{rulebook.title} cites {rulebook.source_file}, not {Path(file).name}"
    hint = 'If they are one text, change the name in the "source" line.'
    return Diagnostic(rulebook.span, message, hint, "other-source")


def _in_force(checked: Checked, rulebook: Rulebook) -> set[int]:
    """The statements of the rules that some reading puts in force, by identity."""
    choices = [{name: choice} for name, each in rulebook.readings.items() for choice in each]
    games = [checked.game(each) for each in [{}, *choices]]
    return {id(entry.written) for game in games for entry in game.names.origins}


def _statements(source: Source) -> Iterator[tuple[Statement, str | None]]:
    for statement in source.document.content:
        if statement.kind in _KINDS:
            yield statement, None
        if statement.kind == "reading":
            yield from ((line, tidy_spaces(statement.text)) for line in statement.content)


def _claim(
    found: Concordance, source: Source, statement: Statement, reading: str | None, cites: bool
) -> Claim:
    kind, text, citation = _KINDS[statement.kind], tidy_spaces(statement.body), Citation()
    if kind == "rule" and statement.text[:4].lower() == "law ":
        kind = "law"
    try:
        if kind == "no rule":
            text = statement.citation
            citation = Citation(lines=read_lines(statement.text, statement.whole, whole=True))
        else:
            citation = read_citation(statement)
    except Fault as fault:
        found.faults.append(fault.diagnostic)
    lines = citation.lines if cites else ()
    return Claim(source.title, kind, text, statement.whole, reading, lines, citation.inferred)


def _passages(text: list[str], claims: list[Claim]) -> list[Excerpt]:
    naming: dict[int, list[Claim]] = {}
    for claim in sorted(claims, key=lambda claim: claim.kind == "example"):
        ranges = [range(first, min(last, len(text)) + 1) for first, last in claim.lines]
        for number in set().union(*ranges):
            naming.setdefault(number, []).append(claim)
    written = [(number, line.rstrip()) for number, line in enumerate(text, 1) if line.strip()]
    passages: list[Excerpt] = []
    for named_by, lines in groupby(written, lambda line: tuple(naming.get(line[0], ()))):
        earlier = set(passages[-1].claims if passages else ())
        new = tuple(claim for claim in named_by if claim not in earlier)
        passages.append(Excerpt(tuple(lines), named_by, new))
    return passages


def _false_citations(
    found: Concordance, text: list[str], claims: list[Claim]
) -> Iterator[Diagnostic]:
    def fault(claim: Claim, message: str, *notes: Claim) -> Diagnostic:
        cited = tuple(each.spot.note("it is cited here") for each in notes)
        span, source = claim.spot.span, claim.spot.source
        return Diagnostic(span, message, code="bad-citation", source=source, notes=cited)

    name = Path(found.file).name
    for claim in claims:
        for first, last in claim.lines:
            named = line_numbers(((first, last),))
            if last > len(text):
                yield fault(
                    claim, f"this names {named}, but {name} has {counted(len(text), 'line')}"
                )
            elif claim.kind != "no rule" and not "".join(text[first - 1 : last]).strip():
                yield fault(claim, f"this names {named}, where {name} is blank")
    for passage in found.passages:
        rules = [claim for claim in passage.claims if _STANDINGS.get(claim.kind) == "cited"]
        for claim in passage.claims:
            if claim.kind == "no rule" and (own := [r for r in rules if r.game == claim.game]):
                named = line_numbers((passage.range,))
                yield fault(
                    claim, f"there is said to be no rule in {named}, yet a rule cites it", own[0]
                )

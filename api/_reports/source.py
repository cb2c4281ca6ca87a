"""What `verify --source` finds: as text, as JSON, and as a page."""

import os
import shutil
import textwrap
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

import click

from fishbook._console.terminal import report, say
from fishbook._console.writing import write_output
from fishbook.dsl.diagnostics import Diagnostic, RulebookError, printable
from fishbook.dsl.english import counted
from fishbook.harness.audit import (
    Claim,
    Concordance,
    Excerpt,
    concordance,
    games_citing,
    line_numbers,
)
from fishbook.harness.verify import with_source

_WIDTHS = (60, 160)
_MARGIN = 6


def chosen_games(file: str, rulebooks: tuple[str, ...], page: Path | None) -> tuple[str, ...]:
    """The rulebooks given, or else the bundled ones that cite the file."""
    inputs = [Path(each) for each in (file, *rulebooks) if os.path.exists(each)]
    if page and os.path.exists(page) and any(map(page.samefile, inputs)):
        raise click.UsageError(f"--html would overwrite {page}.")
    if not (games := rulebooks or tuple(games_citing(file))):
        raise click.UsageError(f"No bundled game cites {Path(file).name}: name a RULEBOOK.")
    return games


def run(
    file: str, rulebooks: Sequence[str], page: Path | None, force: bool, as_json: bool
) -> tuple[bool, dict[str, Any]]:
    """Gives whether every citation is sound, and the findings as JSON."""
    try:
        found = concordance(file, rulebooks)
    except RulebookError as error:
        faults = [with_source(each) for each in error.diagnostics if _is_ours(each, file)]
        report([] if as_json else faults)  # a rulebook's own faults are in its verdict
        return False, {"file": file, "faults": [fault.as_json() for fault in faults]}
    if page:
        write_output(page, _page(found), force)
    if not as_json:
        if not page:
            _print_beside(found)
        _print_findings(found)
        if page:
            say(f"Wrote {printable(str(page))}.")
    return not found.faults, _as_json(found)


def _is_ours(fault: Diagnostic, file: str) -> bool:
    return fault.code == "other-source" or fault.span.file == file


def _print_beside(found: Concordance) -> None:
    columns = min(max(shutil.get_terminal_size((120, 24)).columns, _WIDTHS[0]), _WIDTHS[1])
    width = (columns - _MARGIN - 3) // 2
    say()
    for passage in found.rows:
        left = [
            f"{'' if index else number:>{_MARGIN - 1}} {part}"
            for number, line in passage.lines
            for index, part in enumerate(_wrapped(line, width))
        ]
        right = [part for note in _notes(found, passage) for part in _wrapped(note, width, "  ")]
        for source, note in zip_longest(left, right, fillvalue=""):
            row = f"{source:<{_MARGIN + width}} │ {note}".rstrip()
            say(click.style(row, fg="red") if passage.standing == "unaccounted" else row)


def _print_findings(found: Concordance) -> None:
    for heading, lines in (
        ("Not accounted for:", [_opening(found, each) for each in found.unaccounted]),
        ("Inferred:", [f"{_placed(each)}\n    {_reason(each)}" for each in found.inferred]),
        ("Neither cited nor inferred:", list(map(_placed, found.uncited))),
    ):
        if lines:
            say("\n".join(["", heading, *(f"  {line}" for line in lines)]))
    say()
    report(found.faults)
    say(f"{printable(found.file)}: {', '.join(_summary(found))}")


def _wrapped(text: str, width: int, indent: str = "") -> list[str]:
    return textwrap.wrap(printable(text), width, subsequent_indent=indent) or [""]


def _notes(found: Concordance, passage: Excerpt) -> Iterator[str]:
    if passage.standing == "unaccounted":
        yield "NOT ACCOUNTED FOR"
    elif not passage.new:
        yield "(as above)"
    for claim in passage.new:
        game = f"{claim.game}, " if len(found.games) > 1 else ""
        reading = f"reading {claim.reading}: " if claim.reading else ""
        text = f"no rule: {claim.text}".rstrip(": ") if claim.kind == "no rule" else claim.text
        inferred = "" if claim.inferred is None else ", partly inferred"
        yield f"{reading}{text} ({game}{line_numbers(claim.lines)}{inferred})"


def _opening(found: Concordance, passage: Excerpt) -> str:
    words = textwrap.shorten(passage.lines[0][1], 60, placeholder=" ...")
    return printable(f"{found.file}:{passage.range[0]}: {line_numbers((passage.range,))}: {words}")


def _placed(claim: Claim) -> str:
    return printable(f"{claim.spot.span.file}:{claim.spot.span.line}: {claim.text}")


def _reason(claim: Claim) -> str:
    return printable(claim.inferred or "no reason is given")


def _summary(found: Concordance) -> Iterator[str]:
    yield f"{counted(found.count('cited'), 'line')} cited"
    if number := found.count("left out"):
        yield f"{number:,} left out"
    yield f"{found.count('no rule'):,} with no rule"
    yield f"{found.count('unaccounted') or 'none'} unaccounted for"
    yield f"{counted(len(found.inferred), 'inference')}"
    if found.faults:
        yield click.style(counted(len(found.faults), "false citation"), fg="red", bold=True)


def _as_json(found: Concordance) -> dict[str, Any]:
    def claim(each: Claim) -> dict[str, Any]:
        place = {"file": each.spot.span.file, "line": each.spot.span.line}
        said = {"game": each.game, "kind": each.kind, "text": each.text, "reading": each.reading}
        return {**said, **place, "lines": each.lines, "inferred": each.inferred}

    return {
        "file": found.file,
        "passages": [
            {"lines": each.range, "standing": each.standing, "by": list(map(claim, each.claims))}
            for each in found.passages
        ],
        "unaccounted": [each.range for each in found.unaccounted],
        "inferred": list(map(claim, found.inferred)),
        "uncited": list(map(claim, found.uncited)),
        "faults": [fault.as_json() for fault in found.faults],
    }


def _page(found: Concordance) -> str:
    """One file that loads nothing and runs nothing, and names no folder of this machine."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    jinja.filters.update(line_numbers=line_numbers, file_name=lambda file: Path(file).name)
    jinja.globals.update(counted=counted)
    page = jinja.get_template("source.html.j2").render(found=found)
    return page.encode(errors="replace").decode()

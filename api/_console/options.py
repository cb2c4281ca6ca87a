"""Options that several commands share."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import click

from fishbook._console.terminal import fail, reporting_faults
from fishbook._console.writing import check_output
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.model import Rulebook


def parse_readings(choices: Iterable[str]) -> dict[str, str]:
    """`NAME=CHOICE` words as a dict. Anything else is wrong usage."""
    readings: dict[str, str] = {}
    for text in choices:
        name, _, choice = (part.strip().lower() for part in text.partition("="))
        if not name or not choice:
            raise click.BadParameter(f"write a reading as NAME=CHOICE, not {text!r}")
        if readings.setdefault(name, choice) != choice:
            raise click.BadParameter(f"{name!r} is given two different choices")
    return readings


def split_readings(written: str, readings: Mapping[str, str]) -> tuple[str, dict[str, str]]:
    """`scopa:capture=fewest,prime=any-suits` as a rulebook, and these readings with its own."""
    found = re.fullmatch(r"(?i)(.+\.rules|.+?):([^/\\:]*=[^/\\]*)", written)
    if found is None or written.lower().endswith(".rules") or os.path.exists(written):
        return written, dict(readings)
    return found[1], {**readings, **parse_readings(re.split("[,:]", found[2]))}


reading_option = click.option(
    "--reading",
    "readings",
    multiple=True,
    metavar="NAME=CHOICE",
    callback=lambda context, parameter, choices: parse_readings(choices),
    help="Choose a reading of the rules. May be repeated.",
)
"""Gives the command `readings: dict[str, str]`."""

folder_option = click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    metavar="DIR",
    help="The folder to write into, made if need be.  [default: the current one]",
)
"""Gives the command `folder: Path`."""

as_played_option = click.option(
    "--as-played",
    is_flag=True,
    help="Use the rules that the record carries, even if their file is there and has changed.",
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite a file that is read-only, or not Fishbook's own."
)
"""Gives the command `force: bool`."""

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
"""Gives the command `as_json: bool`."""


def open_rulebook(rulebook: str, readings: Mapping[str, str] | None = None) -> Rulebook:
    """Loads a rulebook as it was typed, or prints its faults and ends the command with status 1."""
    from fishbook.dsl.load import load_rulebook

    with reporting_faults():
        return load_rulebook(*split_readings(rulebook, readings or {}))


def check_outputs(as_json: bool, csv: str | None, page: str | None, force: bool) -> None:
    """Refuses before the work what could not be written after it, or would destroy an input."""
    if as_json and csv == "-":
        raise click.UsageError("--json takes standard output, so give --csv a file")
    if page == "-":
        raise click.UsageError("give --html a file")
    named = [file for file in (csv, page) if file is not None and file != "-"]
    paths = [Path(os.path.realpath(file)) for file in named]
    if len(set(paths)) < len(paths):
        raise click.UsageError("give each output a file of its own")
    for file, path in zip(named, paths, strict=True):
        if kind := {".rules": "a rulebook", ".jsonl": "a case file"}.get(path.suffix.lower()):
            raise click.UsageError(f"{file} is {kind}'s name; choose another for the output")
        if file.endswith(("/", os.sep)):
            raise click.UsageError(f"{file} is a folder's name; give the output a file in it")
        if os.path.exists(file or "."):
            writable = os.path.isfile(file) or (os.access(file, os.W_OK) and not path.is_dir())
        else:
            folder = next(parent for parent in path.parents if os.path.exists(parent))
            writable = folder.is_dir() and os.access(folder, os.W_OK)
        if not writable:
            fail(printable(f"cannot write {file}"))
        check_output(Path(file), force)

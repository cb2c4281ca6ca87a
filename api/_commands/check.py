"""`fishbook check`."""

import sys
from pathlib import Path

import click

from fishbook._console.options import json_option, reading_option, split_readings
from fishbook._console.terminal import complain, report, say, say_json
from fishbook._console.writing import is_read_only, write_atomically
from fishbook.dsl.diagnostics import Diagnostic, Fault, RulebookError, printable
from fishbook.dsl.english import counted
from fishbook.dsl.load import check_rulebook
from fishbook.dsl.resolve import locate, read_text
from fishbook.dsl.syntax import saved_as


@click.command("check")
@click.argument("rulebooks", metavar="RULEBOOK...", nargs=-1, required=True)
@reading_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Reword each doubtful phrase to say what it means now.")
@click.option("--force", is_flag=True, help="With --fix, rewrite a file even if it is read-only.")
@json_option
def command(
    rulebooks: tuple[str, ...],
    readings: dict[str, str],
    strict: bool,
    fix: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Report every fault in a rulebook, without compiling it.

    RULEBOOK is a bundled name or a path to a .rules file. It is checked under each of its readings
    in turn, and under those given with --reading together. Its examples are read but not run: for
    that, use `fishbook verify`.

    With --fix, each phrase that could be taken two ways is first rewritten in its file, as the
    explicit one that means the same. The game does not change, so read the warnings beforehand.

    The exit status is 1 if there is an error. With --json, the faults are printed as a list.
    """
    if force and not fix:
        raise click.UsageError("--force is only for --fix")
    found: dict[Diagnostic, None] = {}
    failed = False
    for rulebook in dict.fromkeys(rulebooks):
        if fix:
            failed |= not _clarify(*split_readings(rulebook, readings), force, as_json)
        diagnostics = check_rulebook(*split_readings(rulebook, readings))
        if not as_json:
            report(each for each in diagnostics if each not in found)
            say(f"{printable(rulebook)}: {_summary(diagnostics)}")
        found.update(dict.fromkeys(diagnostics))
    if as_json:
        say_json([each.as_json() for each in found])
    if failed or any(strict or each.severity == "error" for each in found):
        sys.exit(1)


def _clarify(name: str, readings: dict[str, str], force: bool, quietly: bool) -> bool:
    """False if the file needs rewriting and is left as it is. Other faults are for the check."""
    from fishbook.dsl.tools.clarifying import clarified

    file = locate(name)
    path = Path(file)
    if path.exists() and not (path.is_file() or path.is_dir()):
        raise click.UsageError(f"{name} is not a plain file, so --fix cannot rewrite it")
    try:
        text, settled = clarified(file, read_text(file), readings)
    except (Fault, RulebookError):
        return True
    if not settled:
        return True
    if file != name:
        raise click.UsageError(f"{name} is a bundled game: give the path of a file to rewrite")
    if is_read_only(path) and not force:
        why = "this file is read-only, so it is left as it is; --force rewrites it"
    else:
        try:
            write_atomically(path, saved_as(path.read_bytes(), text))
        except UnicodeEncodeError:
            why = 'this file\'s encoding cannot hold the new words; "fishbook fmt" makes it UTF-8'
        else:
            (complain if quietly else say)(
                f"{printable(name)}: reworded {counted(settled, 'phrase')}"
            )
            return True
    complain(f"{printable(file)}:1:1: error: {why}")
    return False


def _summary(diagnostics: tuple[Diagnostic, ...]) -> str:
    counts = {kind: sum(d.severity == kind for d in diagnostics) for kind in ("error", "warning")}
    parts = [f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts.items() if count]
    return ", ".join(parts) or "no faults"

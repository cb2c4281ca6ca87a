"""`fishbook check`."""

import sys

import click

from fishbook._console.options import json_option, reading_option, split_readings
from fishbook._console.terminal import report, say, say_json
from fishbook.dsl.diagnostics import Diagnostic, printable
from fishbook.dsl.load import check_rulebook


@click.command("check")
@click.argument("rulebooks", metavar="RULEBOOK...", nargs=-1, required=True)
@reading_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_option
def command(
    rulebooks: tuple[str, ...], readings: dict[str, str], strict: bool, as_json: bool
) -> None:
    """Report every fault in a rulebook, without compiling it.

    RULEBOOK is a bundled name or a path to a .rules file. It is checked under each of its readings
    in turn, and under those given with --reading together. Its examples are read but not run: for
    that, use `fishbook verify`.

    The exit status is 1 if there is an error. With --json, the faults are printed as a list.
    """
    found: dict[Diagnostic, None] = {}
    for rulebook in dict.fromkeys(rulebooks):
        diagnostics = check_rulebook(*split_readings(rulebook, readings))
        if not as_json:
            report(each for each in diagnostics if each not in found)
            say(f"{printable(rulebook)}: {_summary(diagnostics)}")
        found.update(dict.fromkeys(diagnostics))
    if as_json:
        say_json([each.as_json() for each in found])
    if any(strict or each.severity == "error" for each in found):
        sys.exit(1)


def _summary(diagnostics: tuple[Diagnostic, ...]) -> str:
    counts = {kind: sum(d.severity == kind for d in diagnostics) for kind in ("error", "warning")}
    parts = [f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts.items() if count]
    return ", ".join(parts) or "no faults"

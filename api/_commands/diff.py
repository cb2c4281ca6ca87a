"""`fishbook diff`: a small case on which two games differ."""

import sys
from typing import Any

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import json_option, open_rulebook, reading_option
from fishbook._console.progress import progress_bar, seed_option
from fishbook._console.terminal import say, say_json
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Origin
from fishbook.harness.cases import case_steps
from fishbook.harness.search import Search, find_difference, responsible


@click.command("diff")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@reading_option
@seed_option
@click.option(
    "--seconds",
    type=click.IntRange(1, 1_000_000),
    default=5,
    show_default=True,
    metavar="N",
    help="Give up after so long.",
)
@json_option
def command(
    first: str, second: str, readings: dict[str, str], seed: int, seconds: int, as_json: bool
) -> None:
    """Find a small case on which two games differ.

    A and B are rulebooks, and either may be followed by readings of its own. Shows what happens
    in each game and the rules responsible. The exit status is 1 if a difference is found.

    The search is by chance, from built positions and whole deals. Finding nothing is no proof that
    the games are the same.

    \b
      fishbook diff scopa scopa:capture=fewest
      fishbook diff cassino mine.rules
    """
    ours, theirs = (open_rulebook(side, readings) for side in (first, second))
    with progress_bar("searching") as progress:
        search = find_difference(ours, theirs, seed=seed, seconds=seconds, progress=progress)
    rules = responsible(ours, theirs, search.difference) if search.difference else ([], [])
    if as_json:
        say_json(_as_json(search, (first, second), rules))
    else:
        _print(search, ours, (first, second), rules)
    sys.exit(1 if search.difference else INTERRUPTED if search.interrupted else 0)


def _print(
    search: Search,
    rulebook: Rulebook,
    names: tuple[str, str],
    rules: tuple[list[Origin], list[Origin]],
) -> None:
    if (found := search.difference) is None:
        searched = f"{counted(search.positions, 'position')} and {counted(search.deals, 'deal')}"
        say(f"{'Stopped. ' if search.interrupted else ''}No difference found in {searched}.")
        say("The games may still differ: --seconds searches longer, and --seed elsewhere.")
        return
    say(f"The games differ in {found.about}:\n")
    for line in case_steps(rulebook, found.case):
        say(f"  {printable(line)}")
    for name, outcome, origins in zip(names, found.outcomes, rules, strict=True):
        say(f"\n{click.style(printable(name), bold=True)}")
        for line in outcome:
            say(f"  {printable(line)}")
        for origin in origins:
            named = origin.text if origin.name == origin.text else f"{origin.name}: {origin.text}"
            say(f"  {click.style('by', fg='cyan')} {printable(named)}")
            say(click.style(f"     {printable(str(origin.span))}", dim=True))


def _as_json(
    search: Search, names: tuple[str, str], rules: tuple[list[Origin], list[Origin]]
) -> dict[str, Any]:
    answer: dict[str, Any] = {"differ": search.difference is not None, "case": None}
    if found := search.difference:
        answer |= {"case": found.case.as_json(), "about": found.about}
        answer["games"] = [
            {
                "game": name,
                "outcome": outcome,
                "rules": [
                    {"name": o.name, "text": o.text, "file": o.span.file, "line": o.span.line}
                    for o in origins
                ],
            }
            for name, outcome, origins in zip(names, found.outcomes, rules, strict=True)
        ]
    searched = {"positions": search.positions, "deals": search.deals}
    return answer | {"searched": searched, "interrupted": search.interrupted}

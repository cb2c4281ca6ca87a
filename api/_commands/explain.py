"""`fishbook explain`."""

import shutil
import sys
from collections.abc import Mapping

import click

from fishbook._console.options import reading_option, split_readings
from fishbook._console.terminal import reporting_faults, say, say_data
from fishbook.dsl.tools.explain import Page, as_markdown, as_text, contrast, explain, for_players

_WIDEST = 100


@click.command("explain", short_help="Print a game as plain rules for players.")
@click.argument("rulebook")
@click.option("--against", metavar="GAME", help="Show only how it differs from this game.")
@reading_option
@click.option("--markdown", is_flag=True, help="Print Markdown, as UTF-8.")
@click.option(
    "--as-written",
    is_flag=True,
    help="Put each rule's own words under its meaning, and let no summary stand in for it.",
)
def command(
    rulebook: str, against: str | None, readings: dict[str, str], markdown: bool, as_written: bool
) -> None:
    """Print the whole of RULEBOOK as plain rules for players, inherited ones included.

    Each rule is said back as it was understood, not as it was written, so that a misreading
    shows. Rules that the source does not give are marked as inferred. --reading applies to
    RULEBOOK; either game may also be written with its readings, as scopa:capture=fewest.

    \b
    Examples:
      fishbook explain scopa
      fishbook explain mine.rules --against scopa --as-written
      fishbook explain scopa --reading capture=fewest --against scopa
      fishbook explain tenteret --markdown > tenteret.md
    """
    page, title = _account(rulebook, readings)
    if against is not None:
        other, other_title = _account(against, {})
        if title == other_title and rulebook != against:
            title, other_title = rulebook, against
        page = contrast(page, other, title, other_title)
    page = for_players(page, as_written)
    if markdown:
        say_data(as_markdown(page) + "\n")
    else:
        columns = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else _WIDEST
        say(as_text(page, max(20, min(columns, _WIDEST))))


def _account(written: str, readings: Mapping[str, str]) -> tuple[Page, str]:
    """A game's page, and its title with any readings that were asked for."""
    name, chosen = split_readings(written, readings)
    with reporting_faults():
        page = explain(name, chosen)
    asked = ", ".join(f"{reading}={choice}" for reading, choice in chosen.items())
    return page, f"{page.title} ({asked})" if asked else page.title

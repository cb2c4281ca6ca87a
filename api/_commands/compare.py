"""`fishbook compare`: what a change of rules does to the game."""

import sys
from pathlib import Path
from typing import Any

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import check_outputs, json_option, open_rulebook, reading_option
from fishbook._console.playtests import (
    MOST_DEALS,
    play_tasks,
    playing_options,
    reporting_play,
    say_table,
    seat_bots,
    seat_players,
    write_csv,
)
from fishbook._console.terminal import complain, fail, say, say_json
from fishbook._console.writing import write_output
from fishbook.dsl.diagnostics import printable
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate import (
    FEWEST_BATCHES,
    TOPICS,
    GameComparison,
    Series,
    comparison_csv,
    comparison_page,
    conclusion,
    require_plots,
    setting,
    shown,
    verdict,
)

_USUAL_DEALS = 2000
_USUAL_SKILL_DEALS = 1000


def _enough(context: click.Context, option: click.Parameter, count: int | None) -> int | None:
    if count and count < FEWEST_BATCHES:
        raise click.BadParameter(f"it takes at least {FEWEST_BATCHES} to judge the noise")
    return count


@click.command("compare")
@click.argument("a")
@click.argument("b")
@reading_option
@click.option(
    "--deals",
    type=click.IntRange(1, MOST_DEALS),
    default=_USUAL_DEALS,
    callback=_enough,
    metavar="N",
    help=f"How many deals of each game to play.  [default: {_USUAL_DEALS}]",
)
@click.option(
    "--skill",
    default="greedy",
    show_default=True,
    metavar="BOT",
    help="The bot that plays against random ones, to show how much skill pays.",
)
@click.option(
    "--skill-deals",
    type=click.IntRange(0, MOST_DEALS),
    callback=_enough,
    metavar="N",
    help=f"How many deals it plays; 0 for none.  [default: as --deals, up to {_USUAL_SKILL_DEALS}]",
)
@click.option(
    "--matches",
    type=click.IntRange(0, MOST_DEALS),
    default=0,
    callback=_enough,
    metavar="N",
    help="Also play N whole matches of each, to compare their length.",
)
@playing_options
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False),
    metavar="FILE",
    help="Also write one self-contained page of plots.",
)
@json_option
def command(
    a: str,
    b: str,
    readings: dict[str, str],
    deals: int,
    skill: str,
    skill_deals: int | None,
    matches: int,
    players: int | None,
    bots: str,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    backend: str,
    csv: str | None,
    force: bool,
    html: str | None,
    as_json: bool,
) -> None:
    """Play two games on the same decks, and say what changed.

    A and B are bundled names or paths, and may end in readings, as in scopa:capture=fewest.
    --reading applies to both. Each change comes with a 95% interval, and whether it is beyond
    noise. The exit status is 0 whether or not anything changed.

    \b
    Examples:
      fishbook compare scopa mine.rules
      fishbook compare tablanette tablanette:account=phillips --html accounts.html
    """
    check_outputs(as_json, csv, html, force)
    if html is not None:
        with reporting_play():
            require_plots()
    games = [Game(open_rulebook(text, readings), native=backend == "native") for text in (a, b)]
    count = seat_players(games, players)
    if "," in skill:
        raise click.BadParameter("name one bot", param_hint="--skill")
    skill = seat_bots(games[0], count, skill, "--skill")[0]
    first, second = (Series(game, count, seat_bots(game, count, bots), seed) for game in games)
    skill_deals = min(deals, _USUAL_SKILL_DEALS) if skill_deals is None else skill_deals
    comparison = GameComparison(first, second, deals, skill, skill_deals, matches)
    seconds, interrupted = play_tasks(list(comparison.tasks()), jobs, scheduler)
    if not comparison.has_enough:
        fail("stopped before enough was played to compare", INTERRUPTED)
    report = comparison.report(seconds) | {"backend": backend, "interrupted": interrupted}
    if as_json:
        say_json(report)
    elif csv != "-":
        _say_report(report)
    if csv is not None:
        write_csv(csv, comparison_csv(report), force)
    if html is not None:
        write_output(Path(html), comparison_page(comparison, report), force)
    if interrupted:
        complain(f"Stopped early: these figures are for {report['deals']:,} deals.")
        sys.exit(INTERRUPTED)


def _say_report(report: dict[str, Any]) -> None:
    for game in "ab":
        say(f"{game.upper()}: {click.style(printable(report[game]['title']), bold=True)}")
    say(printable(setting(report)) + "\n")
    rows = [["", "A", "B", "Change", "95% interval", ""]]
    for topic, heading in TOPICS.items():
        if measures := [measure for measure in report["measures"] if measure["topic"] == topic]:
            rows.append([heading])
            rows += [[f"  {each['name']}", *shown(each), verdict(each)] for each in measures]
    say_table(rows)
    say("\n" + conclusion(report))

"""`fishbook simulate`: many deals between bots, and what they show."""

import sys
from collections.abc import Mapping
from typing import Any

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import check_outputs, json_option, open_rulebook, reading_option
from fishbook._console.playtests import (
    MOST_DEALS,
    play_tasks,
    playing_options,
    say_table,
    seat_bots,
    seat_players,
    write_csv,
)
from fishbook._console.terminal import complain, fail, say, say_json
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate import Results, Series, Task, summarise, summary_csv

_USUAL_DEALS = 1000
_AS_MANY = "as many as --deals"


def _match_count(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    if text in (None, _AS_MANY):
        return text
    return click.IntRange(1, MOST_DEALS)(text, option, context)


@click.command("simulate")
@click.argument("rulebook")
@reading_option
@click.option(
    "--deals",
    type=click.IntRange(1, MOST_DEALS),
    metavar="N",
    help=f"How many deals to play.  [default: {_USUAL_DEALS}]",
)
@click.option(
    "--matches",
    is_flag=False,
    flag_value=_AS_MANY,
    callback=_match_count,
    metavar="[N]",
    help="Play N whole matches instead; without N, as many as --deals says.",
)
@click.option("--rotate", is_flag=True, help="Move the bots round a seat after each deal or match.")
@playing_options
@json_option
def command(
    rulebook: str,
    readings: dict[str, str],
    deals: int | None,
    matches: int | str | None,
    rotate: bool,
    players: int | None,
    bots: str,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    backend: str,
    csv: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play many deals between bots, and measure the game.

    Reports win rates and seat advantage with 95% intervals, ties, the spread of scores, length,
    branching and each rule's share of the points. Ctrl-C reports on what has been played.

    \b
    Examples:
      fishbook simulate scopa --deals 10000
      fishbook simulate scopa --bots greedy,random --rotate
      fishbook simulate mine.rules --matches 200 --csv mine.csv
    """
    if isinstance(matches, int) and deals:
        raise click.UsageError("give a number of deals or a number of matches, not both")
    check_outputs(as_json, csv, None, force)
    game = Game(open_rulebook(rulebook, readings), native=backend == "native")
    players = seat_players([game], players)
    series = Series(game, players, seat_bots(game, players, bots), seed, rotate, bool(matches))
    count = matches if isinstance(matches, int) else deals or _USUAL_DEALS
    results = Results(len(series.bots))
    seconds, interrupted = play_tasks([Task(series, range(count), results)], jobs, scheduler)
    if not results.by_seat().deals:
        fail("stopped before anything was played", INTERRUPTED)
    summary = summarise(series, results, seconds) | {"backend": backend, "interrupted": interrupted}
    if as_json:
        say_json(summary)
    elif csv != "-":
        _say_summary(summary)
    if csv is not None:
        write_csv(csv, summary_csv(summary), force)
    if interrupted:
        complain(f"Stopped early: these figures are for {summary['deals']:,} deals.")
        sys.exit(INTERRUPTED)


def _say_summary(summary: Mapping[str, Any]) -> None:
    played = counted(summary["deals"], "deal")
    if "matches" in summary:
        played = f"{counted(summary['matches'], 'match', 'matches')} of {played} in all"
    bots = summary["bots"]
    alike = len(set(bots)) == 1
    played += f" in {summary['seconds']:.1f} s"
    say(click.style(printable(summary["title"]), bold=True), newline=False)
    say(f" for {summary['players']}: {played}, seed {summary['seed']}.")
    together = f", widened to hold for all {len(bots)} sides at once" if len(bots) > 2 else ""
    say(f"Bots: {printable(', '.join(bots))}. Ranges are 95% intervals{together}.\n")
    if not alike:
        heading = ["Bot", "Wins", "Of decided deals", "Score"]
        say_table(
            [heading]
            + [
                [f"  {s['bot']}", _rate(s["win_rate"]), _rate(s["share_of_decided"]), _score(s)]
                for s in summary["sides"]
            ]
        )
        say()
    if len(bots) == 1:
        (side,) = summary["seats"]
        say(f"Deals won         {_rate(side['win_rate'])}")
        say(f"Score             {_spread(side['score'])}")
    else:
        _say_seats(summary)
    say(f"Moves in a deal   {_spread(summary['length'])}")
    say("Moves on offer    {mean:.1f} on average, at most {most:,}".format(**summary["branching"]))
    if "matches" in summary:
        say(f"Deals in a match  {_spread(summary['deals_per_match'])}\n")
        rest = "  tied" if len(bots) > 1 else "  lost"
        rates = enumerate(summary["match_win_rates"])
        say_table(
            [["Side", "Matches won"]]
            + [[f"  {side} ({bots[side]})", _rate(rate)] for side, rate in rates]
            + [[rest, f"{summary['match_ties'] / summary['matches']:.1%}"]]
        )
    if summary["rules"]:
        say()
        say_table(
            [["Rule", "Points a deal", "Share"]]
            + [
                [f"  {rule['name']}", f"{rule['points_per_deal']:,.2f}", f"{rule['share']:.1%}"]
                for rule in summary["rules"]
            ]
        )


def _say_seats(summary: Mapping[str, Any]) -> None:
    say_table(
        [["Seat", "Wins", "Advantage", "Score"]]
        + [
            [f"  {s['name']}", _rate(s["win_rate"]), _rate(s["advantage"], "+z"), _score(s)]
            for s in summary["seats"]
        ]
        + [["  ties", _rate(summary["tie_rate"]), "", ""]]
    )
    say("Advantage is the share of decided deals, less an even share. Score is mean ± deviation.")
    if len(set(summary["bots"])) > 1 and not (summary["rotate"] or "matches" in summary):
        say("The bots kept their seats, so it mixes seat and skill: --rotate parts them.")
    say()
    say(f"Winning margin    {_spread(summary['margin'])}")


def _rate(estimate: Mapping[str, Any], sign: str = "") -> str:
    if estimate["value"] is None:
        return "-"
    value, low, high = (f"{100 * figure:{sign}.1f}" for figure in estimate.values())
    return f"{value}% ({low} to {high})"


def _score(part: Mapping[str, Any]) -> str:
    return f"{part['score']['mean']['value']:z,.2f} ± {part['score']['deviation']:,.2f}"


def _spread(spread: Mapping[str, Any]) -> str:
    if spread["least"] == spread["most"]:
        return f"always {spread['least']:,}"
    return (
        f"{spread['mean']['value']:,.1f} on average, from {spread['least']:,} to {spread['most']:,}"
    )

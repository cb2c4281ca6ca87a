"""`fishbook simulate`: many deals between bots, and what they show."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import check_outputs, json_option, open_rulebook, reading_option
from fishbook._console.playtests import (
    MOST_DEALS,
    one_bot,
    play_tasks,
    playing_options,
    seat_bots,
    seat_players,
    write_csv,
)
from fishbook._console.terminal import complain, fail, say_json
from fishbook._console.writing import write_output
from fishbook._reports.simulation import say_summary
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate import (
    Ladder,
    Results,
    Series,
    Task,
    count_rules,
    simulation_page,
    summarise,
    summary_csv,
)

_USUAL_DEALS = 1000
_COUNTED_DEALS, _COUNTED_MATCHES = 1000, 200
_SKILLED_BOT, _SKILL_DEALS = "expert:20000", 200
_UNSAID = "a number was not given"


def _count(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    if text is None or text == _UNSAID:
        return text
    if any(map(str.isalpha, text)):
        raise click.BadParameter(f"{text!r} is not a number; a RULEBOOK goes before this option")
    return click.IntRange(int(option.name == "matches"), MOST_DEALS)(text, option, context)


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
    flag_value=_UNSAID,
    callback=_count,
    metavar="[N]",
    help="Play N whole matches instead; without N, as many as --deals says.",
)
@click.option("--rotate", is_flag=True, help="Move the bots round a seat after each deal or match.")
@click.option(
    "--rules",
    is_flag=False,
    flag_value=_UNSAID,
    callback=_count,
    metavar="[N]",
    help="Count how often each rule fires and what it decides, in the first N deals or matches: "
    f"without N, up to {_COUNTED_DEALS} deals or {_COUNTED_MATCHES} matches. "
    "--html does so too, unless N is 0.",
)
@click.option(
    "--skill",
    is_flag=False,
    flag_value=_SKILLED_BOT,
    metavar="[BOT]",
    help=f"See whether card sense pays: BOT, or else {_SKILLED_BOT}, plays greedy and random.",
)
@click.option(
    "--skill-deals",
    type=click.IntRange(1, MOST_DEALS),
    metavar="N",
    help=f"How many deals each such pair plays.  [default: {_SKILL_DEALS}]",
)
@playing_options
@json_option
def command(
    rulebook: str,
    readings: dict[str, str],
    deals: int | None,
    matches: int | str | None,
    rotate: bool,
    rules: int | str | None,
    skill: str | None,
    skill_deals: int | None,
    players: int | None,
    bots: str,
    seed: int,
    jobs: int | None,
    scheduler: str | None,
    backend: str,
    csv: str | None,
    html: str | None,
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
      fishbook simulate mine.rules --bots greedy --rules
      fishbook simulate mine.rules --skill --html mine.html
      fishbook simulate mine.rules --matches 200 --csv mine.csv
    """
    if isinstance(matches, int) and deals:
        raise click.UsageError("give a number of deals or a number of matches, not both")
    check_outputs(as_json, csv, html, force)
    game = Game(open_rulebook(rulebook, readings), native=backend == "native")
    players = seat_players([game], players)
    series = Series(game, players, seat_bots(game, players, bots), seed, rotate, bool(matches))
    count = matches if isinstance(matches, int) else deals or _USUAL_DEALS
    results = Results(len(series.bots))
    if rules == _UNSAID or (rules is None and html is not None):
        rules = _COUNTED_MATCHES if matches else _COUNTED_DEALS
    tasks = _counting(Task(series, range(count), results), min(int(rules or 0), count))
    ladder = None
    if skill is not None or skill_deals:
        skill = one_bot(game, players, _SKILLED_BOT if skill is None else skill, "--skill")
        if skill == "random":
            raise click.BadParameter("name a bot that thinks", param_hint="--skill")
        ladder = Ladder(series, skill, skill_deals or _SKILL_DEALS)
    seconds, interrupted = play_tasks(
        [*tasks, *(ladder.tasks() if ladder else ())], jobs, scheduler
    )
    if not results.by_seat().deals:
        fail("stopped before anything was played", INTERRUPTED)
    summary = summarise(series, results, seconds) | {"backend": backend, "interrupted": interrupted}
    for task in tasks:
        if task.series.tracer and task.results.rules.deals:
            summary["rule_counts"] = count_rules(task.series, task.results.rules)
    if ladder and (rungs := ladder.report()):
        summary["skill"] = rungs
    if as_json:
        say_json(summary)
    elif csv != "-":
        say_summary(summary)
    if csv is not None:
        write_csv(csv, summary_csv(summary), force)
    if html is not None:
        write_output(Path(html), simulation_page(summary, results), force)
    if interrupted:
        complain(f"Stopped early: these figures are for {summary['deals']:,} deals.")
        sys.exit(INTERRUPTED)


def _counting(task: Task, count: int) -> list[Task]:
    """The same results, and the rules counted in so many of Python's deals."""
    if not count:
        return [task]
    from fishbook.harness.audit import FiringCounter

    series, numbers, results = task
    traced = replace(series, portable=True, weighed=True, tracer=FiringCounter)
    if series.game.native:
        return [task, Task(traced, numbers[:count], Results(len(series.bots)))]
    return [Task(traced, numbers[:count], results), Task(series, numbers[count:], results)]

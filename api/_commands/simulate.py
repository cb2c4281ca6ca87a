"""`fishbook simulate`: many deals between bots, and what they show."""

import sys
import textwrap
from collections.abc import Mapping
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
    say_table,
    seat_bots,
    seat_players,
    short,
    write_csv,
)
from fishbook._console.terminal import complain, fail, say, say_json
from fishbook._console.writing import write_output
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate import (
    Ladder,
    Results,
    Series,
    Task,
    card_sense_finding,
    count_rules,
    rung_name,
    scoring_rules,
    simulation_page,
    summarise,
    summary_csv,
    wording,
)

_USUAL_DEALS = 1000
_COUNTED_DEALS, _COUNTED_MATCHES = 1000, 200
_SKILLED_BOT, _SKILL_DEALS = "expert:20000", 200
_WIDTH, _NAME_WIDTH = 96, 36
_UNSAID = "a number was not given"


def _count(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    if text in (None, _UNSAID):
        return text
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
        _say_summary(summary)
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


def _say_summary(summary: Mapping[str, Any]) -> None:
    bots = summary["bots"]
    alike = len(set(bots)) == 1
    played = f"{wording.how_much(summary)} in {summary['seconds']:.1f} s"
    say(click.style(printable(summary["title"]), bold=True), newline=False)
    say(f" for {summary['players']}: {played}, seed {summary['seed']}.")
    together = f", widened to hold for all {len(bots)} sides at once" if len(bots) > 2 else ""
    say(f"Bots: {printable(', '.join(bots))}. Ranges are 95% intervals{together}.\n")
    if not alike:
        heading = ["Bot", "Wins", "Of decided deals", "Score"]
        say_table(
            [heading]
            + [
                [
                    f"  {s['bot']}",
                    wording.rate(s["win_rate"]),
                    wording.rate(s["share_of_decided"]),
                    _score(s),
                ]
                for s in summary["sides"]
            ]
        )
        say()
    if len(bots) == 1:
        (side,) = summary["seats"]
        say(f"Deals won         {wording.rate(side['win_rate'])}")
        say(f"Score             {wording.spread(side['score'])}")
    else:
        _say_seats(summary)
    say(f"Moves in a deal   {wording.spread(summary['length'])}")
    say("Moves on offer    {mean:.1f} on average, at most {most:,}".format(**summary["branching"]))
    if "matches" in summary:
        say(f"Deals in a match  {wording.spread(summary['deals_per_match'])}\n")
        rest = "  tied" if len(bots) > 1 else "  lost"
        rates = enumerate(summary["match_win_rates"])
        say_table(
            [["Side", "Matches won"]]
            + [[f"  {side} ({bots[side]})", wording.rate(rate)] for side, rate in rates]
            + [[rest, f"{summary['match_ties'] / summary['matches']:.1%}"]]
        )
    if counts := summary.get("rule_counts"):
        _say_counts(counts)
    elif summary["rules"]:
        say()
        say_table(
            [["Rule", "Points a deal", "Share"]]
            + [
                [f"  {rule['name']}", f"{rule['points_per_deal']:,.2f}", f"{rule['share']:.1%}"]
                for rule in summary["rules"]
            ]
        )
    if skill := summary.get("skill"):
        _say_skill(skill)


def _say_counts(counts: Mapping[str, Any]) -> None:
    say(f"\nThe rules, in {counted(counts['deals'], 'deal')}:")
    say_table(
        [["Rule", "Fires in", "Times a deal"]]
        + [
            [_named(rule), wording.rate(rule["fires_in"]), wording.amount(rule["times"])]
            for rule in counts["rules"]
        ]
    )
    say(textwrap.fill(wording.RULE_NOTES["firing"], _WIDTH))
    if rules := scoring_rules(counts):
        say()
        say_table(
            [["Rule", "Points a deal", "Swing", "Changes who wins"]]
            + [
                [
                    _named(rule),
                    *(wording.amount(rule[key]) for key in ("points", "swing")),
                    wording.rate(rule["changes_winner"]),
                ]
                for rule in rules
            ]
        )
        say(textwrap.fill(wording.RULE_NOTES["points"], _WIDTH))


def _named(rule: Mapping[str, Any]) -> str:
    return "  " + short(rule["name"], _NAME_WIDTH)


def _say_skill(skill: Mapping[str, Any]) -> None:
    say()
    say_table(
        [["Card sense", "Deals", "Of decided deals" if skill["even_share"] else "Won"]]
        + [
            [f"  {rung_name(r)}", f"{r['deals']:,}", wording.rate(r["share"])]
            for r in skill["rungs"]
        ]
    )
    say(textwrap.fill(printable(card_sense_finding(skill)), _WIDTH))


def _say_seats(summary: Mapping[str, Any]) -> None:
    say_table(
        [["Seat", "Wins", "Advantage", "Score"]]
        + [
            [
                f"  {s['name']}",
                wording.rate(s["win_rate"]),
                wording.rate(s["advantage"], "+z"),
                _score(s),
            ]
            for s in summary["seats"]
        ]
        + [["  ties", wording.rate(summary["tie_rate"]), "", ""]]
    )
    say("Advantage is the share of decided deals, less an even share. Score is mean ± deviation.")
    if summary["seats_mix_skill"]:
        say(textwrap.fill(wording.why_seats_mix_skill(summary), _WIDTH))
    say()
    say(f"Winning margin    {wording.spread(summary['margin'])}")


def _score(part: Mapping[str, Any]) -> str:
    return f"{part['score']['mean']['value']:z,.2f} ± {part['score']['deviation']:,.2f}"

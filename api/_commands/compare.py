"""`fishbook compare`: what a change of rules does to the game."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from typing import Any

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import check_outputs, json_option, open_rulebook, reading_option
from fishbook._console.playtests import (
    MOST_DEALS,
    one_bot,
    play_tasks,
    playing_options,
    reporting_play,
    seat_bots,
    seat_players,
    write_csv,
)
from fishbook._console.terminal import complain, fail, reporting_faults, say_json
from fishbook._console.writing import write_output
from fishbook._reports.comparison import say_pair, say_variants
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.model import Rulebook
from fishbook.dsl.tools.varying import MOST_VARIANTS, NotVariable, Variant, Variation, variation_of
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate import (
    FEWEST_BATCHES,
    Comparison,
    GameComparison,
    Series,
    comparison_csv,
    comparison_page,
    require_plots,
    variants,
    variants_page,
)

_USUAL_DEALS = 2000
_USUAL_SKILL_DEALS = 1000


def _enough(context: click.Context, option: click.Parameter, count: int | None) -> int | None:
    if count and count < FEWEST_BATCHES:
        raise click.BadParameter(f"it takes at least {FEWEST_BATCHES} to judge the noise")
    return count


@click.command("compare")
@click.argument("rulebooks", nargs=-1, required=True, metavar="A [B]...")
@click.option(
    "--vary",
    multiple=True,
    metavar="RULE=VALUES",
    help="Compare A with itself over a number in one rule, as scopa=0..4, target=11,16,21 or "
    "target=50..150:25; or, given just a reading's name, over its choices.",
)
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
    help="The bot that plays against weaker ones, to show how much skill pays.",
)
@click.option(
    "--against",
    default="random",
    show_default=True,
    metavar="BOT",
    help="Whom it plays. --skill expert:20000 --against greedy measures card sense.",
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
@json_option
def command(
    rulebooks: tuple[str, ...],
    vary: tuple[str, ...],
    readings: dict[str, str],
    deals: int,
    skill: str,
    against: str,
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
    """Play games on the same decks, and say what changed from the first.

    Each is a bundled name or a path, and may end in readings, as in scopa:capture=fewest.
    --reading applies to all. Each change comes with a 95% interval, and whether it is beyond
    noise. The exit status is 0 whether or not anything changed.

    \b
    Examples:
      fishbook compare scopa mine.rules
      fishbook compare scopa mine.rules yours.rules --bots greedy
      fishbook compare scopa --vary scopa=0..4 --html sweeps.html
      fishbook compare tablanette tablanette:account=phillips --html accounts.html
    """
    _check_usage(rulebooks, vary)
    is_pair = len(rulebooks) == 2
    check_outputs(as_json, csv, html, force)
    if html is not None and is_pair:
        with reporting_play():
            require_plots()
    books = [open_rulebook(text, readings) for text in rulebooks]
    variation = _varied(books[0], vary[0]) if vary else None
    if variation:
        games = [_game_of(variant, backend == "native") for variant in variation.variants]
    else:
        games = [Game(book, native=backend == "native") for book in books]
    count = seat_players(games, players)
    skill = one_bot(games[0], count, skill, "--skill")
    against = one_bot(games[0], count, against, "--against")
    series = [Series(game, count, seat_bots(game, count, bots), seed) for game in games]
    skill_deals = min(deals, _USUAL_SKILL_DEALS) if skill_deals is None else skill_deals
    comparison: Comparison
    if is_pair:
        comparison = GameComparison(
            series[0], series[1], deals, skill, skill_deals, matches, against
        )
    else:
        comparison = Comparison(
            [replace(each, portable=True, weighed=True) for each in series],
            deals,
            skill,
            skill_deals,
            matches,
            against=against,
            baseline=variation.baseline if variation else 0,
            aliases=[{v.rule: variation.name} for v in variation.variants] if variation else (),
        )
    seconds, interrupted = play_tasks(list(comparison.tasks()), jobs, scheduler)
    if not comparison.has_enough:
        fail("stopped before enough was played to compare", INTERRUPTED)
    report = comparison.report(seconds) | {"backend": backend, "interrupted": interrupted}
    if not is_pair:
        _label(report, variation)
    if as_json:
        say_json(report)
    elif csv != "-":
        (say_pair if is_pair else say_variants)(report)
    if csv is not None:
        write_csv(csv, (comparison_csv if is_pair else variants.variants_csv)(report), force)
    if html is not None:
        page = comparison_page(comparison, report) if is_pair else variants_page(report)
        write_output(Path(html), page, force)
    if interrupted:
        complain(f"Stopped early: these figures are for {report['deals']:,} deals.")
        sys.exit(INTERRUPTED)


def _check_usage(rulebooks: Sequence[str], vary: Sequence[str]) -> None:
    if len(vary) > 1:
        raise click.UsageError("--vary takes one number or reading at a time")
    if vary and len(rulebooks) > 1:
        raise click.UsageError("--vary makes the variants of one game, so name only that")
    if not vary and len(rulebooks) == 1:
        raise click.UsageError("name another game to compare it with, or give --vary RULE=0..4")
    if len(rulebooks) > MOST_VARIANTS:
        raise click.UsageError(f"at most {MOST_VARIANTS} games can be compared at once")


def _varied(rulebook: Rulebook, request: str) -> Variation:
    try:
        with reporting_faults():
            return variation_of(rulebook, request)
    except NotVariable as error:
        message = "\n".join(map(printable, str(error).split("\n")))
        raise click.BadParameter(message, param_hint="--vary") from None


def _game_of(variant: Variant, native: bool) -> Game:
    """No file has a varied number, so its records carry the rules."""
    texts = variant.rulebook.texts
    return Game(variant.rulebook, texts[0][0] if variant.rule and texts else None, native=native)


def _label(report: dict[str, Any], variation: Variation | None) -> None:
    labels = [each.label for each in variation.variants] if variation else ascii_uppercase
    for variant, label in zip(report["variants"], labels, strict=False):
        variant["label"] = label
    report["varied"] = variation and {"name": variation.name, "text": variation.text}

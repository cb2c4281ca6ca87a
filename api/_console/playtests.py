"""What `simulate` and `compare` share: their options, and running the deals."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import SystemRandom
from typing import Any, TypeVar

import click

from fishbook._console.options import force_option
from fishbook._console.sharing import cores
from fishbook._console.terminal import complain, fail, fault_in_play, say, say_data
from fishbook._console.writing import write_output
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.dsl.model import Rulebook
from fishbook.playtest.bots import UnknownBot
from fishbook.playtest.engine import Game, PlaytestError
from fishbook.playtest.extras import MissingExtra
from fishbook.playtest.simulate import Series, Task, cluster, make_bots, run, this_machine

MOST_DEALS = 10**15
_MOST_JOBS = 1024
_PLAIN_PROGRESS_SECONDS = 10

F = TypeVar("F", bound=Callable[..., Any])


def playing_options(command: F) -> F:
    """Gives the command `players`, `bots`, `seed`, `jobs`, `scheduler`, `backend` and outputs."""
    options = [
        click.option("--players", type=int, metavar="N", help="[default: the usual number]"),
        click.option(
            "--bots",
            default="random",
            show_default=True,
            metavar="A,B",
            help="One bot for each side, or one for all: random, greedy, ismcts, ismcts:BUDGET, "
            "expert, expert:BUDGET, or your own MODULE:CALLABLE.",
        ),
        click.option(
            "--seed",
            type=int,
            metavar="S",
            default=lambda: SystemRandom().randrange(10**6),
            help="Gives the same result every time.  [default: a new one, which is printed]",
        ),
        click.option(
            "--jobs",
            type=click.IntRange(1, _MOST_JOBS),
            metavar="N",
            help="Processes to play in.  [default: one for each core]",
        ),
        click.option(
            "--scheduler",
            metavar="ADDRESS",
            help="Play on the workers of this Dask scheduler, such as tcp://127.0.0.1:8786.",
        ),
        click.option(
            "--backend",
            type=click.Choice(["python", "native"]),
            default="python",
            show_default=True,
            help="native plays the bundled bots in C. It needs "
            "a C compiler. In a plain run, a seed gives other deals than with python.",
        ),
        click.option(
            "--csv",
            type=click.Path(dir_okay=False, allow_dash=True, readable=False),
            is_flag=False,
            flag_value="-",
            metavar="[FILE]",
            help="Write the figures as CSV, to FILE or else to standard output.",
        ),
        click.option(
            "--html",
            type=click.Path(dir_okay=False, readable=False),
            metavar="FILE",
            help="Also write one self-contained page of plots.",
        ),
        force_option,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def seat_players(games: Sequence[Game], players: int | None) -> int:
    """The number asked for, or else a usual one that all the games allow."""
    books = [game.rulebook for game in games]
    wanted = [*(book.usual_players for book in books), *books[0].players]
    for count in wanted if players is None else [players]:
        if all(count in book.players for book in books):
            return count
    allowed = "; ".join(
        dict.fromkeys(
            f"{book.title} is for {' or '.join(map(str, book.players))}" for book in books
        )
    )
    if players is None:
        every = "both games" if len(books) == 2 else "all the games"
        raise click.UsageError(f"no number of players suits {every}: {allowed}")
    raise click.BadParameter(f"{allowed}, not {players}", param_hint="--players")


def seat_bots(game: Game, players: int, bots: str, option: str = "--bots") -> tuple[str, ...]:
    """A bot's name for each side."""
    names, sides = tuple(bots.split(",")), game.sides(players)
    if len(names) not in (1, sides):
        wanted = f"{sides} bots or one for all" if sides > 1 else "one bot"
        raise click.BadParameter(
            f"{game.rulebook.title} for {players} has {counted(sides, 'side')}, so name {wanted}, "
            f"not {len(names)}",
            param_hint=option,
        )
    try:
        seated = make_bots(Series(game, players, names, seed=0))
    except UnknownBot as error:
        raise click.BadParameter(str(error), param_hint=option) from None
    return tuple(bot.name for bot in seated) * (sides // len(names))


def one_bot(game: Game, players: int, bot: str, option: str) -> str:
    if "," in bot:
        raise click.BadParameter("name one bot", param_hint=option)
    return seat_bots(game, players, bot, option)[0]


def play_tasks(
    tasks: Sequence[Task], jobs: int | None, scheduler: str | None
) -> tuple[float, bool]:
    """The seconds that play took, and whether Ctrl-C cut it short. A fault ends the command."""
    if jobs and scheduler is not None:
        raise click.UsageError("--jobs is for this machine; with --scheduler, every worker plays")
    total = sum(len(task.numbers) for task in tasks)
    workers = (
        this_machine(min(jobs or cores(), total), {task.series for task in tasks})
        if scheduler is None
        else cluster(scheduler)
    )
    began = ended = time.perf_counter()
    with reporting_play(task.series.game.rulebook for task in tasks):
        try:
            with workers as ready, _progress(total) as advance:
                began = ended = time.perf_counter()
                for size in run(ready, tasks):
                    ended = time.perf_counter()
                    advance(size)
        except KeyboardInterrupt:
            return ended - began, True
    return ended - began, False


@contextmanager
def reporting_play(rulebooks: Iterable[Rulebook] = ()) -> Iterator[None]:
    try:
        yield
    except MissingExtra as error:
        fail(str(error))
    except PlaytestError as error:
        complain(fault_in_play(error.message, rulebooks))
        if error.record is not None:
            complain(
                "  Save the next line in a file, and `fishbook replay` will step through it to "
                f"the fault.\n{json.dumps(error.record)}"
            )
        sys.exit(1)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal; elsewhere, a line now and then."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True)
        with Progress(console=console, transient=True, redirect_stdout=False) as bar:
            playing = bar.add_task("Playing", total=total)
            yield lambda size: bar.advance(playing, size)
        return
    done, told = 0, time.monotonic()

    def advance(size: int) -> None:
        nonlocal done, told
        done += size
        if time.monotonic() - told > _PLAIN_PROGRESS_SECONDS:
            told = time.monotonic()
            complain(f"played {done:,} of {total:,}")

    yield advance


def write_csv(target: str, text: str, force: bool) -> None:
    if target == "-":
        say_data(text.replace("\r\n", "\n"))
    else:
        write_output(Path(target), text, force)


def short(name: str, width: int) -> str:
    """A rule with no name goes by its words, which can be many."""
    return name if len(name) <= width else name[: width - 1] + "…"


def say_table(rows: Iterable[Sequence[str]]) -> None:
    """The first column to the left and the others to the right. A row of one cell is a heading."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [
        max(map(len, column)) for column in zip(*(r for r in rows if len(r) > 1), strict=True)
    ]
    for first, *rest in rows:
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=False)]
        line = "  ".join([first.ljust(widths[0]), *cells]).rstrip()
        say(line if first.startswith(" ") else click.style(line, bold=True))

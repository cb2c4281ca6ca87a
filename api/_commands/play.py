"""`fishbook play`."""

import os
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from random import Random

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import as_played_option, force_option, reading_option, split_readings
from fishbook._console.terminal import complain, fail, fault_in_play, reporting_faults, say
from fishbook._console.writing import is_read_only
from fishbook._table.company import Earlier, read_people, read_seats, seat_company
from fishbook._table.matches import MatchLog
from fishbook._table.records import Judge, Notebook, carrying, open_game, read_records
from fishbook._table.sitting import Left, Sitting
from fishbook.dsl.diagnostics import RulebookError, printable
from fishbook.harness.cases import Case
from fishbook.playtest.engine import Game, History, PlaytestError, Record

_OF_A_MATCH = ("totals", "winners")


@click.command("play", short_help="Play a deal or a match, against bots or each other.")
@click.argument("rulebook", metavar="[RULEBOOK]", required=False)
@click.option("--match", "whole", is_flag=True, help="Play a whole match, not just one deal.")
@click.option("--players", type=int, metavar="N", help="By default, the game's usual number.")
@click.option(
    "--people",
    metavar="N|A,B",
    help="How many people share this terminal, or their names. Bots have the other seats.",
)
@click.option(
    "--seat",
    metavar="N[,N]",
    help="Yours, or one for each person. Seat 0 leads. By default, people have the first seats.",
)
@click.option(
    "--bots",
    metavar="A,B",
    help="One bot for all the other seats, or one for each: random, greedy (the default), ismcts, "
    "expert, either of those with :BUDGET, or MODULE:CALLABLE.",
)
@click.option("--seed", type=int, help="Fixes the deck and the bots' choices.")
@click.option(
    "--save",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new file for the record. By default GAME-1.jsonl, or the next that is free.",
)
@force_option
@click.option(
    "--resume",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Go on from a record, or from any case.",
)
@click.option("--line", type=int, metavar="N", help="Which case to resume, in a file of several.")
@as_played_option
@reading_option
def command(
    rulebook: str | None,
    whole: bool,
    players: int | None,
    people: str | None,
    seat: str | None,
    bots: str | None,
    seed: int | None,
    save: Path | None,
    force: bool,
    resume: Path | None,
    line: int | None,
    as_played: bool,
    readings: dict[str, str],
) -> None:
    """Play a deal or a match, seeing only what your seat would see.

    Type a move or its number; or hint, undo, score, help or quit. The record is saved after every
    move, so Ctrl-C loses nothing, and no other file is replaced unless --force is given.

    \b
    Examples:
      fishbook play scopa
      fishbook play scopa --match --people Ann,Bob
      fishbook play mine.rules --players 4 --seat 3 --bots ismcts
      fishbook play --resume scopa-1.jsonl
    """
    if rulebook is not None:
        rulebook, readings = split_readings(rulebook, readings)
    seats = () if seat is None else read_seats(seat)
    names = () if people is None else read_people(people)
    case = None
    if resume is not None:
        case, start = _resumed(resume, line, Judge(rulebook, readings, carried=as_played))
        if earlier := Earlier.of(case.name):
            if len(seats or names or earlier.seats) == len(earlier.seats):
                seats = seats or earlier.seats
                names = names if any(names) else earlier.names or names
            if not bots and len(seats or names) < _last(start).deal.players:
                bots = earlier.trusted_bots()
            seed = earlier.seed if seed is None else seed
        if players not in (None, recorded := _last(start).deal.players):
            fail(f"the record is of {recorded} players, not {players}", 2)
    seed = Random().randrange(10**9) if seed is None else seed
    if resume is None:
        if rulebook is None or line is not None:
            raise click.UsageError(
                "name a RULEBOOK, or a record with --resume (which --line needs)"
            )
        start = _dealt(open_game(rulebook, readings), players, len(seats or names), seed)
    if whole and isinstance(start, History):
        start = _as_match(start)
    game, deal = _last(start).game, _last(start).deal
    if not seats and case is not None and len(names) < 2:
        seats = (start.match.seats[deal.turn] if isinstance(start, MatchLog) else deal.turn,)
    seats = seats or tuple(range(len(names) or 1))
    company = seat_company(game, deal.players, seats, names, bots, seed)
    notebook = _notebook(game, save, force, case, own_rules=rulebook is None and not readings)
    rules = carrying(game)

    def keep(record: Record) -> None:
        notebook.save({"name": company.title, **record, **rules})

    keep(start.record())
    if not notebook.is_saved:
        fail("the record needs a file: name another with --save", 2)
    seated = company.title if company.bots else company.title.replace(" against nobody", "")
    say(printable(f"{game.title}: you are {seated}. Type help for help."))
    sys.exit(_sit(Sitting(start, company, keep), notebook))


def _last(start: History | MatchLog) -> History:
    return start.histories[-1] if isinstance(start, MatchLog) else start


def _as_match(history: History) -> MatchLog:
    if isinstance(history.start, Mapping):
        fail("a match starts from a deck, and this case starts from a position: drop --match", 2)
    return MatchLog.of(history.game, history.deal.players, history.start).at(history)


def _resumed(file: Path, line: int | None, judge: Judge) -> tuple[Case, History | MatchLog]:
    case, *others = read_records(file, line)
    if others and others[0].line == case.line:
        fail(printable(f"{file} holds several cases on one line: put each on its own"), 2)
    if others:
        fail(printable(f"{file} holds {len(others) + 1} cases: choose one with --line"), 2)
    history, stopped, _, log, _ = judge.hear(case)
    with reporting_faults():
        if stopped or history is None:
            raise RulebookError(stopped)
    return case, log or history


def _dealt(game: Game, players: int | None, people: int, seed: int) -> History:
    if players is None:
        counts = (game.rulebook.usual_players, *game.rulebook.players)
        players = next((count for count in counts if count >= people), people)
    if players not in game.rulebook.players:
        allowed = " or ".join(map(str, game.rulebook.players))
        fail(printable(f"{game.rulebook.title} is for {allowed} players, not {players}"), 2)
    try:
        _, deck = game.deal(players, Random(str(seed)))
    except PlaytestError as error:
        complain(fault_in_play(error.message, [game.rulebook]))
        sys.exit(1)
    return History.of(game, players, deck)


def _notebook(
    game: Game, save: Path | None, force: bool, case: Case | None, *, own_rules: bool
) -> Notebook:
    """A resumed file is written to only if it holds nothing but a record that `play` wrote."""
    if case is not None and own_rules and Earlier.of(case.name):
        file = Path(case.file)
        theirs = {"legal", "illegal", "moves", "credit", *(() if case.deals else _OF_A_MATCH)}
        plain = theirs.isdisjoint(case.as_json())
        if (
            plain
            and case.column == 1
            and file.is_file()
            and (save is None or save.resolve() == file.resolve())
        ):
            content = file.read_bytes()
            if len(content.strip().splitlines()) == 1 and not is_read_only(file):
                return Notebook(file, holds=content)
    if save is None:
        stem = re.sub(r"[^\w-]+", "-", game.rulebook.name).strip("-")[:100] or "deal"
        return Notebook(Path(f"{stem}.jsonl"), numbered=True)
    if force and save.is_file():
        return Notebook(save, holds=save.read_bytes())
    if os.path.lexists(save):
        fail(
            printable(f"{save} exists already: name a new file, or go on from it with --resume"), 2
        )
    return Notebook(save)


def _sit(sitting: Sitting, notebook: Notebook) -> int:
    """Plays to the end or until left, says where its record is, and gives the exit status."""
    status, rules_failed = 0, False
    try:
        sitting.run()
    except Left:
        pass
    except (EOFError, KeyboardInterrupt) as error:
        status = 0 if isinstance(error, EOFError) else INTERRUPTED
        say()
    except (PlaytestError, sitting.history.game.module.RulesError) as error:
        status, rules_failed = 1, sitting.has_broken_down or not isinstance(error, PlaytestError)
        complain(fault_in_play(str(error), [sitting.history.game.rulebook]))
    finally:
        sitting.save(sitting.record())
    if not notebook.is_saved:
        notebook.show_unsaved()
        return status or 1
    path = str(notebook.path)
    word = shlex.quote(os.path.join(os.curdir, path) if path.startswith("-") else path)
    if sitting.is_over or rules_failed:
        say(printable(f"Saved. To step through it: fishbook replay {word}"))
    else:
        bots = sitting.company.bots.values()
        if any(bot.is_users for bot in bots):
            word += " --bots " + shlex.quote(",".join(bot.name for bot in bots))
        say(printable(f"Saved. To go on: fishbook play --resume {word}"))
    return status

"""`fishbook play`."""

import os
import re
import shlex
import sys
from pathlib import Path
from random import Random

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import as_played_option, force_option, reading_option, split_readings
from fishbook._console.terminal import complain, fail, fault_in_play, reporting_faults, say
from fishbook._console.writing import is_read_only
from fishbook._table.records import Judge, Notebook, carrying, open_game, read_records
from fishbook._table.sitting import Left, Sitting
from fishbook.dsl.diagnostics import RulebookError, printable
from fishbook.harness.cases import Case
from fishbook.playtest.bots import Bot, UnknownBot, make_bot
from fishbook.playtest.engine import Game, History, PlaytestError, Record

_NAME = re.compile(r"seat ([0-9]{1,2}) against (.+), seed (-?[0-9]{1,100})")
"""The name of a record that `play` wrote: all that resuming needs beyond the case itself."""

_BUILT_IN = re.compile(r"random|greedy|(ismcts|expert)(:[0-9]+)?")


@click.command("play", short_help="Play a deal against bots.")
@click.argument("rulebook", metavar="[RULEBOOK]", required=False)
@click.option("--players", type=int, metavar="N", help="By default, the game's usual number.")
@click.option("--seat", type=int, metavar="N", help="Yours. Seat 0, the default, leads.")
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
    players: int | None,
    seat: int | None,
    bots: str | None,
    seed: int | None,
    save: Path | None,
    force: bool,
    resume: Path | None,
    line: int | None,
    as_played: bool,
    readings: dict[str, str],
) -> None:
    """Play one deal against bots, seeing only what your seat would see.

    Type a move or its number; or hint, undo, score, help or quit. The record is saved after every
    move, so Ctrl-C loses nothing, and no other file is replaced unless --force is given.

    \b
    Examples:
      fishbook play scopa
      fishbook play mine.rules --players 4 --seat 3 --bots ismcts
      fishbook play --resume scopa-1.jsonl
    """
    if rulebook is not None:
        rulebook, readings = split_readings(rulebook, readings)
    case = None
    if resume is not None:
        case, history = _resumed(resume, line, Judge(rulebook, readings, carried=as_played))
        if players not in (None, history.deal.players):
            fail(f"the record is of {history.deal.players} players, not {players}", 2)
        if earlier := _NAME.fullmatch(case.name or ""):
            seat = int(earlier[1]) if seat is None else seat
            bots = bots or _earlier_bots(earlier[2])
            seed = int(earlier[3]) if seed is None else seed
    seed = Random().randrange(10**9) if seed is None else seed
    if resume is None:
        if rulebook is None or line is not None:
            raise click.UsageError(
                "name a RULEBOOK, or a record with --resume (which --line needs)"
            )
        history = _dealt(open_game(rulebook, readings), players, seed)
    if seat is None:
        seat = 0 if case is None else history.deal.turn
    opponents = _seated(history, seat, bots or "greedy")
    names = [bot.name for bot in opponents.values()] or ["nobody"]
    name = f"seat {seat} against {','.join(names if len(set(names)) > 1 else names[:1])}"
    name += f", seed {seed}"
    notebook = _notebook(
        history.game, save, force, case, own_rules=rulebook is None and not readings
    )

    def keep(record: Record) -> None:
        notebook.save({"name": name, **record, **carrying(history.game)})

    keep(history.record())
    if not notebook.is_saved:
        fail("the record needs a file: name another with --save", 2)
    say(printable(f"{history.game.title}: you are {name}. Type help for help."))
    sys.exit(_sit(Sitting(history, seat, opponents, seed, keep), notebook))


def _resumed(file: Path, line: int | None, judge: Judge) -> tuple[Case, History]:
    case, *others = read_records(file, line)
    if others and others[0].line == case.line:
        fail(printable(f"{file} holds several cases on one line: put each on its own"), 2)
    if others:
        fail(printable(f"{file} holds {len(others) + 1} cases: choose one with --line"), 2)
    history, stopped, *_ = judge.hear(case)
    with reporting_faults():
        if stopped or history is None:
            raise RulebookError(stopped)
    return case, history


def _earlier_bots(names: str) -> str:
    if not all(_BUILT_IN.fullmatch(name) for name in names.split(",")):
        reason = "a record is never trusted to name code to run"
        fail(
            printable(
                f"this deal was played against {names}: name the bots with --bots, as {reason}"
            ),
            2,
        )
    return names


def _dealt(game: Game, players: int | None, seed: int) -> History:
    players = game.rulebook.usual_players if players is None else players
    if players not in game.rulebook.players:
        counts = " or ".join(map(str, game.rulebook.players))
        fail(printable(f"{game.rulebook.title} is for {counts} players, not {players}"), 2)
    try:
        _, deck = game.deal(players, Random(str(seed)))
    except PlaytestError as error:
        complain(fault_in_play(error.message, [game.rulebook]))
        sys.exit(1)
    return History.of(game, players, deck)


def _seated(history: History, seat: int, bots: str) -> dict[int, Bot]:
    players = history.deal.players
    if not 0 <= seat < players:
        fail(f"there is no seat {seat}: the seats are 0 to {players - 1}", 2)
    seats, names = [other for other in range(players) if other != seat], bots.split(",")
    if len(names) not in (1, len(seats)):
        each = f", or {len(seats)} for the other seats in turn" if len(seats) > 1 else ""
        fail(f"--bots names {len(names)} bots: name one{each}", 2)
    try:
        return {s: make_bot(names[n % len(names)], history.game) for n, s in enumerate(seats)}
    except UnknownBot as error:
        fail(printable(error.message), 2)


def _notebook(
    game: Game, save: Path | None, force: bool, case: Case | None, *, own_rules: bool
) -> Notebook:
    """A resumed file is written to only if it holds nothing but a record that `play` wrote."""
    if case is not None and own_rules and _NAME.fullmatch(case.name or ""):
        file = Path(case.file)
        plain = (
            case.as_json()
            .keys()
            .isdisjoint({"legal", "illegal", "moves", "credit", "deals", "totals", "winners"})
        )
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
    """Plays until the deal ends or is left, says where its record is, and gives the exit status."""
    status, rules_failed = 0, False
    try:
        sitting.run()
    except Left:
        pass
    except (EOFError, KeyboardInterrupt) as error:
        status = 0 if isinstance(error, EOFError) else INTERRUPTED
        say()
    except (PlaytestError, sitting.history.game.module.RulesError) as error:
        status, rules_failed = 1, not isinstance(error, PlaytestError)
        complain(fault_in_play(str(error), [sitting.history.game.rulebook]))
    finally:
        sitting.save(sitting.record())
    if not notebook.is_saved:
        notebook.show_unsaved()
        return status or 1
    path = str(notebook.path)
    word = shlex.quote(os.path.join(os.curdir, path) if path.startswith("-") else path)
    if sitting.history.deal.over or rules_failed:
        say(printable(f"Saved. To step through it: fishbook replay {word}"))
    else:
        if any(bot.is_users for bot in sitting.bots.values()):
            word += " --bots " + shlex.quote(",".join(bot.name for bot in sitting.bots.values()))
        say(printable(f"Saved. To go on: fishbook play --resume {word}"))
    return status

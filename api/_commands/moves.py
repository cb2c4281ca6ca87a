"""`fishbook moves`."""

import re
import sys
from collections.abc import Iterable
from types import ModuleType
from typing import Any

import click

from fishbook._console.options import json_option, open_rulebook, reading_option
from fishbook._console.terminal import (
    complain,
    fail,
    fault_in_play,
    reporting_faults,
    say,
    say_json,
)
from fishbook.compiler.loading import load_module
from fishbook.dsl.diagnostics import printable

BUILD = re.compile(r"(.+?)\s+for\s+([0-9]{1,7})(?:\s+bound\s+to((?:[\s,]+[0-9]{1,2})+))?\s*", re.I)


def read_build(text: str) -> dict[str, Any]:
    if not (parts := BUILD.fullmatch(text)):
        raise click.BadParameter(f'write a build like "3H 5S for 8 bound to 1", not {text!r}')
    seats = (parts[3] or "").replace(",", " ").split()
    return {"cards": parts[1], "value": int(parts[2]), "bound": [int(seat) for seat in seats]}


def verdict(module: ModuleType, deal: Any, move: str) -> dict[str, Any]:
    try:
        deal.copy().play(move)
    except module.IllegalMove as error:
        return {"move": move, "legal": False, "reason": str(error)}
    except module.RulesError:
        deal.legal_moves()  # raises if the fault lies in this position, and not in the next
    return {"move": move, "legal": True, "reason": None}


@click.command("moves", short_help="List the legal moves in a position, or say why one is not.")
@click.argument("name", metavar="RULEBOOK")
@click.option("--hand", required=True, metavar="CARDS", help="The hand to play from, at seat 0.")
@click.option("--table", default="", metavar="CARDS", help="The loose cards; a stack bottom first.")
@click.option(
    "--build",
    "builds",
    multiple=True,
    metavar="BUILD",
    callback=lambda context, parameter, texts: [read_build(text) for text in texts],
    help='A build, as "3H 5S for 8 bound to 1". May be repeated.',
)
@click.option(
    "--pile", "piles", multiple=True, metavar="CARDS", help="A pile. Repeat for each seat, from 0."
)
@click.option("--stock", default="", metavar="CARDS", help="The stock, top first.")
@click.option("--players", type=int, metavar="N", help="By default, the game's usual number.")
@click.option(
    "--why", "doubts", multiple=True, metavar="MOVE", help="Say whether and why MOVE is illegal."
)
@reading_option
@json_option
def command(
    name: str,
    hand: str,
    table: str,
    builds: list[dict[str, Any]],
    piles: tuple[str, ...],
    stock: str,
    players: int | None,
    doubts: tuple[str, ...],
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """List the legal moves for a hand and table, or say which rule forbids a move.

    Cards that are not named are out of play, so the other hands are empty. With --why, the exit
    status is 1 if a move is illegal.

    \b
    Examples:
      fishbook moves scopa --hand "5D 7C" --table "2C 3H 5S"
      fishbook moves scopa --hand "5D 7C" --table "2C 3H 5S" --why "5D takes 2C 3H"
      fishbook moves cassino --hand "8D 2C" --table 6H --build "3H 5S for 8"
    """
    rulebook = open_rulebook(name, readings)
    with reporting_faults():
        module = load_module(rulebook)
    players = rulebook.usual_players if players is None else players
    if players not in rulebook.players:
        counts = " or ".join(map(str, rulebook.players))
        fail(printable(f"{rulebook.title} is for {counts} players, not {players}"), 2)
    if not hand.strip(" ,-"):
        fail("the hand is empty, so it has no moves", 2)
    position = {
        "hands": [hand, *[""] * (players - 1)],
        "table": table,
        "builds": builds,
        "piles": [*piles, *[""] * (players - len(piles))],
        "stock": stock,
        "ready": True,
    }
    try:
        deal = module.Deal.from_position(position)
        if doubts:
            report_verdicts([verdict(module, deal, move) for move in doubts], as_json)
        else:
            report_moves(map(str, deal.legal_moves()), as_json)
    except module.RulesError as error:
        complain(fault_in_play(str(error), [rulebook]))
        sys.exit(1)
    except ValueError as error:
        fail(printable(str(error)), 2)


def report_moves(moves: Iterable[str], as_json: bool) -> None:
    if as_json:
        say_json(list(moves))
    else:
        say("\n".join(moves))


def report_verdicts(verdicts: list[dict[str, Any]], as_json: bool) -> None:
    if as_json:
        say_json(verdicts)
    else:
        for each in verdicts:
            say(printable(each["reason"] or f"{each['move']} is legal"))
    if not all(each["legal"] for each in verdicts):
        sys.exit(1)

"""`fishbook replay`."""

import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import as_played_option, reading_option, split_readings
from fishbook._console.terminal import fail, report, say
from fishbook._table.asking import ask, at_keyboard, show, whole_number
from fishbook._table.records import Hearing, Judge, read_records
from fishbook._table.scene import PAGE, Scene
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.harness.cases import Case
from fishbook.playtest.engine import History


@click.command("replay", short_help="Step through a record, and check its moves.")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--line", type=int, metavar="N", help="Only the record on this line of the file.")
@click.option("--seat", type=int, metavar="N", help="Show only what this seat could see.")
@click.option(
    "--step/--no-step",
    default=None,
    help="Wait for Enter after each move. This is the default on a terminal.",
)
@click.option("--rulebook", metavar="RULEBOOK", help="Judge by these rules, not the record's own.")
@as_played_option
@reading_option
def command(
    file: Path,
    line: int | None,
    seat: int | None,
    step: bool | None,
    rulebook: str | None,
    as_played: bool,
    readings: dict[str, str],
) -> None:
    """Step through the records in FILE, and name the first illegal move of each and its rule.

    A record is what `fishbook play` saves, or any other case. The exit status is 1 if a move is
    illegal, or if the scores are not those recorded.

    \b
    Examples:
      fishbook replay scopa-1.jsonl
      fishbook replay scopa-1.jsonl --no-step --reading capture=fewest
    """
    if rulebook is not None:
        rulebook, readings = split_readings(rulebook, readings)
    stepping = at_keyboard() if step is None else step
    judge, failed = Judge(rulebook, readings, carried=as_played), False
    try:
        for place, case in enumerate(read_records(file, line)):
            say("\n" if place else "", newline=False)
            hearing = judge.hear(case)
            stays = _present_all(case, hearing, seat, stepping)
            report(hearing.faults)
            failed = failed or bool(hearing.faults)
            if not stays:
                break
    except KeyboardInterrupt:
        say()
        sys.exit(INTERRUPTED)
    sys.exit(1 if failed else 0)


def _present_all(case: Case, hearing: Hearing, seat: int | None, stepping: bool) -> bool:
    """Shows each deal of a record that was reached. False if the person asks to stop."""
    histories = hearing.log.histories if hearing.log else filter(None, [hearing.history])
    for number, history in enumerate(histories):
        deal = case
        if case.deals:
            name = f"{case.name}, deal {number + 1}" if case.name else f"deal {number + 1}"
            deal = replace(case.deals[number], name=name)
            say("\n" if number else "", newline=False)
        if not _present(deal, history, seat, stepping):
            return False
    if match := hearing.match:
        say(f"\nThe match, by the sides of its first deal: {', '.join(map(str, match.totals))}.")
        if match.over:
            say(f"Won by: {', '.join(f'side {side}' for side in match.winners) or 'nobody'}.")
    return True


def _present(case: Case, history: History, seat: int | None, stepping: bool) -> bool:
    """Shows the legal part of a record. False if the person asks to stop."""
    players, made = history.deal.players, len(history.moments) - 1
    if seat is not None and not 0 <= seat < players:
        fail(f"there is no seat {seat}: the seats are 0 to {players - 1}", 2)
    scene = Scene(history.game, players, seat)
    say(printable(history.game.title + (f": {case.name}" if case.name else "")))
    show(_frame(history, 0, scene))
    shown = _step_through(history, scene) if stepping else 0
    if shown is None:
        return False
    for number in range(shown + 1, made + 1):
        first, *rest = scene.move(history, number)
        show([f"{number:>3}. {first}", *(f"   {line}" for line in rest)])
    whole = made == len(case.play or ())
    if history.deal.over:
        show(["", *scene.ending(history)])
    else:
        if shown < made:
            show(["", *scene.layout(history)])
        show(["", *(scene.score_sheet(history) if whole else _alternatives(history, scene))])
    if whole:
        rest_of_deal = "" if history.deal.over else f" Seat {history.deal.turn} is to move."
        say(f"{counted(made, 'move')}, none illegal.{rest_of_deal}")
    return True


def _frame(history: History, number: int, scene: Scene) -> list[str]:
    if number == 0:
        return [
            *scene.gains([], history.moments[0].view(scene.seat)),
            *scene.layout(history.until(0)),
        ]
    first, *rest = scene.move(history, number)
    return ["", f"{number}. {first}", *rest, "", *scene.layout(history.until(number))]


def _step_through(history: History, scene: Scene) -> int | None:
    """Follows the person about the record. Gives the last move shown, or None if they quit."""
    at, last = 0, len(history.moments) - 1
    while last:
        try:
            word = ask(f"[{at}/{last}] Enter, back, a move's number, end or quit: ").lower()
        except EOFError:
            say()
            break
        if word in ("q", "quit", "exit"):
            return None
        onward = word in ("", "n", "next")
        if word in ("e", "end") or (onward and at == last):
            break
        wanted = at + 1 if onward else at - 1 if word in ("b", "back") else whole_number(word)
        if wanted is None or not 0 <= wanted <= last:
            say(f"The moves run from 1 to {last}, and 0 is the start.")
        else:
            at = wanted
            show(_frame(history, at, scene))
    return at


def _alternatives(history: History, scene: Scene) -> list[str]:
    turn = history.deal.turn
    if scene.seat in (None, turn):
        with suppress(history.game.module.RulesError):
            moves = list(
                map(str, history.deal.legal_moves() if scene.seat is None else history.offer())
            )
            lines = [f"  {scene.cards.text(move)}" for move in moves[:PAGE]]
            if len(moves) > PAGE:
                lines.append(f"  and {len(moves) - PAGE:,} more")
            return [f"Seat {turn} could play:", *lines]
    return [f"Seat {turn} is to move."]

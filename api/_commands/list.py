"""`fishbook list`."""

import shutil
import textwrap

import click

from fishbook._console.options import json_option, open_rulebook
from fishbook._console.terminal import say, say_json
from fishbook.dsl.english import listed
from fishbook.dsl.load import bundled_names
from fishbook.dsl.model import Rulebook


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """List the bundled games.

    Each is shown with its players, its readings (the default choice first), and any rule of the
    real game that it leaves out.
    """
    games = [open_rulebook(name) for name in bundled_names()]
    if as_json:
        say_json([_described(game) for game in games])
        return
    names, titles = max(len(game.name) for game in games), max(len(game.title) for game in games)
    width = max(shutil.get_terminal_size((100, 24)).columns, 60)
    for game in games:
        name = click.style(game.name.ljust(names), bold=True)
        say(f"{name}  {game.title.ljust(titles)}  {_players(game.players)} players")
        notes = [f"reading {each}={'|'.join(choices)}" for each, choices in game.advertised.items()]
        for note in notes + [f"leaves out {omission}" for omission in game.omissions]:
            lines = textwrap.wrap(note, width - 6, subsequent_indent="  ", break_on_hyphens=False)
            say(click.style(textwrap.indent("\n".join(lines), "    "), dim=True))


def _players(counts: tuple[int, ...]) -> str:
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{counts[0]} to {counts[-1]}" if unbroken else listed(counts)


def _described(game: Rulebook) -> dict[str, object]:
    return {
        "name": game.name,
        "title": game.title,
        "players": game.players,
        "path": game.span.file,
        "readings": game.advertised,
        "leaves_out": game.omissions,
    }

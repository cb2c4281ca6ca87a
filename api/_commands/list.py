"""`fishbook list`."""

import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby

import click

from fishbook._console.options import json_option
from fishbook._console.terminal import fail, say, say_json
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import did_you_mean, listed, quoted
from fishbook.dsl.tools.catalogue import FIRST_SHELF, Listing, catalogue


@click.command("list")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List the bundled games, by family.

    Each is shown with its players, its home, its other names and its readings (the default choice
    first), how thin its sources are, and any rule of the real game that it leaves out. WORDs choose
    those with all of them in a name, a country or a family, with or without accents.

    \b
      fishbook list
      fishbook list italy
      fishbook list xeri
    """
    everything = catalogue()
    games = [game for game in everything if game.fits(words)]
    if as_json:
        say_json([_described(game) for game in games])
        return
    if not games:
        facts = {fact for game in everything for fact in (game.name, *game.countries)}
        hint = did_you_mean(" ".join(words), sorted(facts))
        fail(printable(f"no bundled game fits {quoted(' '.join(words))}. {hint}".strip()))
    names, titles = max(len(game.name) for game in games), max(len(game.title) for game in games)
    width = max(shutil.get_terminal_size((100, 24)).columns, 60)
    for shelf, group in groupby(games, key=lambda game: game.shelf):
        heading = f"From {shelf}" if shelf == FIRST_SHELF else f"The family of {shelf}"
        say("\n" * (shelf != games[0].shelf) + click.style(heading, underline=True))
        for game in group:
            name = click.style(game.name.ljust(names), bold=True)
            say(f"{name}  {game.title.ljust(titles)}  {_players(game.players)}")
            for note in _notes(game):
                lines = textwrap.wrap(
                    note, width - 6, subsequent_indent="  ", break_on_hyphens=False
                )
                say(click.style(textwrap.indent("\n".join(lines), "    "), dim=True))


def _players(counts: list[int]) -> str:
    unbroken = len(counts) > 2 and counts[-1] - counts[0] == len(counts) - 1
    return f"{f'{counts[0]} to {counts[-1]}' if unbroken else listed(counts)} players"


def _notes(game: Listing) -> Iterator[str]:
    home = f"played in {listed(game.countries, 'and')}"
    yield f"{home}; also called {listed(game.other_names)}" if game.other_names else home
    if game.attested != "well":
        yield f"attested {game.attested}, {game.evidence}"
    yield from (f"reading {each}={'|'.join(choices)}" for each, choices in game.readings.items())
    yield from (f"leaves out {omission}" for omission in game.leaves_out)


def _described(game: Listing) -> dict[str, object]:
    facts = {key: fact for key, fact in asdict(game).items() if key not in ("shelf", "extends")}
    return {**facts, "path": str(game.path)}

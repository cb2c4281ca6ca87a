"""`fishbook new`."""

import os
import re
import shlex
import unicodedata
from contextlib import suppress
from pathlib import Path

import click

from fishbook._console.options import folder_option, force_option
from fishbook._console.terminal import fail, reporting_faults, say
from fishbook._console.writing import write_atomically
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError, printable
from fishbook.dsl.model import Rulebook
from fishbook.dsl.resolve import bundled_path, locate
from fishbook.dsl.syntax import tidy_spaces
from fishbook.harness.search import Advice, first_variant

_ADVICE = Advice(
    (
        "A rule with a new name is added to the game; one with an old name replaces that rule.",
        '"drop NAME" removes a rule. "fishbook explain" shows them all, with their names.',
    ),
    ('"fishbook verify" plays each example. "/" separates the players\' hands.',),
)


@click.command("new", short_help="Start a variant of a game.")
@click.argument("name")
@click.option(
    "--from",
    "game",
    required=True,
    metavar="GAME",
    help="The game to vary: one that `fishbook list` shows, or a .rules file.",
)
@folder_option
@force_option
def command(name: str, game: str, folder: Path, force: bool) -> None:
    """Write NAME.rules: a variant of GAME with one house rule and one example, ready to change.

    An existing file is overwritten only with --force.

    \b
    Examples:
      fishbook new mine --from scopa
      fishbook new "Kitchen Cassino" --from cassino
      fishbook new harder --from mine.rules -o variants
    """
    stem, title = _names(name)
    path = folder / f"{stem}.rules"
    if os.path.lexists(path) and not force:
        advice = "choose another name, or give --force to overwrite it"
        fail(printable(f"{path} already exists, and is left as it is: {advice}"))
    parent = Checked(locate(game))
    with reporting_faults():
        book = parent.rulebook()
    heading = f"game {title} extends {_link(book, folder)}"
    _check_heading(path, heading, title, book)
    text = first_variant(str(path), heading, parent, _ADVICE)
    if text is None:
        hint = f"`fishbook verify {shlex.quote(game)}` may show why"
        fail(printable(f"found no move in {book.title} to make an example of: {hint}"))
    write_atomically(path, text, new=not force)
    file = printable(shlex.quote(f"./{path}" if str(path).startswith("-") else str(path)))
    say(f"wrote {printable(str(path))}")
    say(f"Change its rule in any text editor, then run: fishbook verify {file}")


def _names(name: str) -> tuple[str, str]:
    """The file's stem and the game's title."""
    name = tidy_spaces(unicodedata.normalize("NFC", re.sub(r"(?i)\.rules$", "", name)))
    if "/" in name or "\\" in name:
        raise click.BadParameter("give the folder with -o DIR, not in the name", param_hint="NAME")
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in name)
    stem = "-".join(kept.lower().split())
    if not stem or printable(name) != name:
        raise click.BadParameter("a name needs a letter, and only plain text", param_hint="NAME")
    if name != stem:
        return stem, name
    return stem, " ".join(word.capitalize() for word in re.split("[-_]+", name) if word) or name


def _link(parent: Rulebook, folder: Path) -> str:
    """How a file in the folder names the parent."""
    file = parent.span.file
    for name in (parent.title, parent.name):
        if bundled_path(name) == file:
            return name
    home, base = os.path.split(file)
    link = os.path.join(os.path.realpath(home), base)
    with suppress(ValueError):  # it may be on another drive
        link = os.path.relpath(link, os.path.realpath(folder))
    link = link.replace(os.sep, "/")
    return link if "/" in link or link.endswith(".rules") else f"./{link}"


def _check_heading(path: Path, heading: str, title: str, parent: Rulebook) -> None:
    """A title or a path may hold something that means more in a rulebook."""
    layers = Checked(str(path), f"game {title}").layers
    if not (layers and layers.sources[-1].heading and layers.sources[-1].title == title):
        message = f'"game {title}" would not be read as a title: choose another'
        raise click.BadParameter(message, param_hint="NAME")
    with suppress(RulebookError):
        ancestors = Checked(str(path), heading).rulebook().ancestors
        if ancestors and os.path.realpath(ancestors[0][1]) == os.path.realpath(parent.span.file):
            return
    fail(printable(f'a rulebook cannot start "{heading}": rename {parent.span.file}'))

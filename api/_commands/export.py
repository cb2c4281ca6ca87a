"""`fishbook export`."""

from pathlib import Path

import click

from fishbook._console.options import check_outputs, force_option, open_rulebook, reading_option
from fishbook._console.terminal import fail, reporting_faults, say
from fishbook._console.writing import write_output
from fishbook._export import page, parcel
from fishbook.compiler.targets.js import UnfitError
from fishbook.compiler.targets.python import module_name
from fishbook.dsl.diagnostics import printable


@click.command("export", short_help="Write one web page that plays a game.")
@click.argument("rulebook")
@click.option(
    "-o", "--output", "file", metavar="FILE.html", help="The page to write.  [default: GAME.html]"
)
@force_option
@reading_option
def command(rulebook: str, file: str | None, force: bool, readings: dict[str, str]) -> None:
    """Write a page that plays RULEBOOK in a web browser, with no server and no network.

    It holds the game, its rules in words and the bots. Send it to a friend as it is.

    \b
    Examples:
      fishbook export scopa
      fishbook export mine.rules -o mine.html
    """
    if file == "-":
        raise click.UsageError("give -o a file")
    book = open_rulebook(rulebook, readings)
    file = f"{module_name(book.name).replace('_', '-')}.html" if file is None else file
    check_outputs(False, None, file, force)
    try:
        with reporting_faults():
            text = page(parcel(book))
    except UnfitError as error:
        fail(printable(f"{book.span.file} cannot be exported: {error}"))
    write_output(Path(file), text, force)
    say(printable(f"wrote {file}"))

"""`fishbook fmt`."""

import sys
from pathlib import Path

import click

from fishbook._console.terminal import complain, report, say
from fishbook._console.writing import is_read_only, write_atomically
from fishbook.dsl.diagnostics import Fault, RulebookError, printable
from fishbook.dsl.resolve import bundled_path, locate, read_text
from fishbook.dsl.tools.formatting import format_text


@click.command("fmt")
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Change nothing; fail if a file would change.")
@click.option("--force", is_flag=True, help="Rewrite a file even if it is read-only.")
def command(files: tuple[str, ...], check: bool, force: bool) -> None:
    """Rewrite rulebooks in the one standard form.

    Spacing, letter case and the spelling of cards are made regular, and the file is saved as UTF-8.
    Comments, meaning and Windows line ends are kept. A file that is read-only, or has a line that
    cannot be read, is left as it is. A folder stands for the .rules files in it.
    """
    failed = False
    for name in dict.fromkeys(each for file in files for each in _rulebooks(file)):
        file = name if Path(name).is_file() else locate(name)
        if file != name and file == bundled_path(name) and not check:
            raise click.UsageError(f"{name} is a bundled game: give the path of a file to rewrite")
        try:
            wanted = format_text(read_text(file), file).encode()
        except Fault as fault:
            report([fault.diagnostic])
            failed = True
            continue
        except RulebookError as error:
            report(error.diagnostics)
            failed = True
            continue
        if not Path(file).is_file():
            raise click.UsageError(f"{name} is not a plain file")
        saved = Path(file).read_bytes()
        wanted = wanted.replace(b"\n", _line_end(saved))
        if saved == wanted:
            continue
        if check:
            pairs = zip(saved.split(b"\n"), [*wanted.split(b"\n"), None], strict=False)
            line = next(
                (n for n, (old, new) in enumerate(pairs, 1) if old != new), saved.count(b"\n") + 1
            )
            complain(f'{printable(file)}:{line}:1: not in the standard form; run "fishbook fmt"')
            failed = True
        elif is_read_only(Path(file)) and not force:
            advice = "it is left as it is; --force rewrites it"
            complain(f"{printable(file)}:1:1: error: this file is read-only, so {advice}")
            failed = True
        else:
            write_atomically(Path(file), wanted)
            say(f"formatted {printable(file)}")
    if failed:
        sys.exit(1)


def _line_end(saved: bytes) -> bytes:
    """CRLF if most lines end so, in whichever encoding."""
    narrow = saved.replace(b"\0", b"")
    return b"\r\n" if 2 * narrow.count(b"\r\n") > narrow.count(b"\n") else b"\n"


def _rulebooks(name: str) -> list[str]:
    found = sorted(map(str, Path(name).glob("*.rules"))) if Path(name).is_dir() else []
    return found or [name]

"""`fishbook lsp`."""

import signal
import sys

import click

from fishbook._console.terminal import complain, fail
from fishbook.playtest.extras import MissingExtra, require


@click.command("lsp", short_help="Run the language server, for an editor.")
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors add it
def command() -> None:
    """Run the language server over standard input and output. An editor starts it for you.

    It shows faults and failing examples as you type, completes and explains words, goes to
    inherited rules, formats and highlights. It needs the lsp extra.

    Have your editor run `fishbook lsp` for files that end in .rules.
    """
    try:
        require("pygls.lsp.server", "lsp", "the language server")
    except MissingExtra as error:
        fail(str(error))
    from fishbook._lsp.server import serve

    if sys.stdin.isatty():
        complain("Waiting for an editor to speak on standard input. Ctrl-C stops.")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python would wait for the thread that reads
    sys.exit(serve())

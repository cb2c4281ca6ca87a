"""How a command ends when it is stopped from outside."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

INTERRUPTED = 130
PIPE_CLOSED = 141
"""The exit statuses after Ctrl-C and after `| head`, as shells have them. Neither is a finding."""


@contextmanager
def ending_quietly() -> Iterator[None]:
    """Whatever stops a command from outside, it ends without a traceback."""
    try:
        yield
    except KeyboardInterrupt:
        with suppress(OSError):
            click.echo("Stopped.", err=True)
        _drop_output()
        sys.exit(INTERRUPTED)
    except OSError as error:
        sys.exit(report_refusal(error))


def report_refusal(error: OSError) -> int:
    """Says what the system refused, if there is anywhere to say it. Returns the exit status."""
    from fishbook._console.terminal import complain
    from fishbook.dsl.diagnostics import printable

    if not isinstance(error, BrokenPipeError):
        file = f"{error.filename}: " if error.filename else ""
        reason = printable(f"{file}{error.strerror or error}")
        with suppress(OSError):
            complain(f"{click.style('error:', fg='red', bold=True)} {reason}")
    _drop_output()
    return PIPE_CLOSED if isinstance(error, BrokenPipeError) else 1


def _drop_output() -> None:
    """Python would try again on leaving to write what could not be written, and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

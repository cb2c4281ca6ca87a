"""The `fishbook` command. A subcommand is imported only when it is run, to start quickly."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

COMMANDS = (
    "list", "new", "check", "fmt", "explain", "moves", "compile", "verify", "diff",
    "play", "replay", "simulate", "compare", "lsp",
)  # fmt: skip

INTERRUPTED = 130
PIPE_CLOSED = 141
"""The exit statuses after Ctrl-C and after `| head`, as shells have them. Neither is a finding."""


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"fishbook._commands.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            for nearest in get_close_matches(args[0].lower(), COMMANDS, n=1):
                ctx.fail(f"No such command {args[0]!r}. Did you mean {nearest!r}?")
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        for stream, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
            if getattr(sys, stream) is None:  # closed by the shell
                setattr(sys, stream, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
        with _ending_quietly():
            return super().main(*args, **kwargs)

    # Around these two steps, click's `main` would turn Ctrl-C and a closed pipe into status 1.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_quietly():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _ending_quietly():
            return super().invoke(ctx)


@contextmanager
def _ending_quietly() -> Iterator[None]:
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


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fishbook")
def main() -> None:
    """Write, check, compile and playtest the rules of fishing card games."""

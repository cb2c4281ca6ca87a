"""The `fishbook` command. A subcommand is imported only when it is run, to start quickly."""

import gc
import os
import sys
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from fishbook._console.ending import ending_quietly

COMMANDS = (
    "list", "new", "check", "fmt", "explain", "moves", "compile", "verify", "diff",
    "export", "play", "replay", "simulate", "compare", "lsp",
)  # fmt: skip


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
        gc.set_threshold(20_000)  # what a command loads it mostly keeps, so looking often is waste
        with ending_quietly():
            return super().main(*args, **kwargs)

    # Around these two steps, click's `main` would turn Ctrl-C and a closed pipe into status 1.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with ending_quietly():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with ending_quietly():
            return super().invoke(ctx)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="fishbook")
def main() -> None:
    """Write, check, compile and playtest the rules of fishing card games."""

"""What the long checks share: seeds, progress, and running again on every save."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.terminal import complain
from fishbook.dsl.diagnostics import printable

_QUIET_SECONDS = 0.5
_POLL_SECONDS = 0.15
_LABEL_WIDTH = 30  # a long path would crowd the bar off the line

seed_option = click.option(
    "--seed", type=int, default=0, show_default=True, help="The seed of the random search."
)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to tell the share done. A bar shows on a terminal, if the work is slow."""
    began = time.monotonic()
    show: Callable[[float], None] | None = None
    with ExitStack() as stack:

        def progress(done: float) -> None:
            nonlocal show
            if show is None and time.monotonic() - began > _QUIET_SECONDS and sys.stderr.isatty():
                show = _start_bar(stack, label)
            if show is not None:
                show(done)

        yield progress


def _start_bar(stack: ExitStack, label: str) -> Callable[[float], None]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    bar = stack.enter_context(Progress(*columns, console=Console(stderr=True), transient=True))
    task = bar.add_task(printable(label[-_LABEL_WIDTH:]), total=1)
    return lambda done: bar.update(task, completed=done)


def watch(run: Callable[[], int], files: Callable[[], Iterable[str]]) -> None:
    """Runs now and after every change to one of the files, until Ctrl-C."""
    seen: dict[str, object] = {}
    with suppress(KeyboardInterrupt):
        while True:
            seen = _stamps([*seen, *files()])
            if run() == INTERRUPTED:
                return
            complain("Watching for changes. Ctrl-C stops.")
            while _stamps(seen) == seen:
                time.sleep(_POLL_SECONDS)
            time.sleep(_POLL_SECONDS)  # an editor may save in several steps
            complain()


def _stamps(files: Iterable[str]) -> dict[str, object]:
    stamps: dict[str, object] = dict.fromkeys(files)
    for file in stamps:
        with suppress(OSError, ValueError):
            status = os.stat(file)
            stamps[file] = status.st_mtime_ns, status.st_size, status.st_ino
    return stamps

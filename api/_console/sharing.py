"""Sharing a command's work among this machine's cores."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from typing import TypeVar

from fishbook._console.progress import progress_bar
from fishbook._console.terminal import fail

Job = TypeVar("Job")
Result = TypeVar("Result")
_MOST_PROCESSES = 61 if sys.platform == "win32" else 1024
_PATIENCE = 0.2


def cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_PROCESSES)


def shared_out(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """The results in order, with a bar while one is awaited. No process outlives the caller."""
    others = set(multiprocessing.active_children())
    calm = signal.SIGINT, signal.SIG_IGN
    with ProcessPoolExecutor(min(cores(), len(jobs)), None, signal.signal, calm) as pool:
        try:
            started = [pool.submit(work, job) for job in jobs]
            for number, awaited in enumerate(started, 1):
                with progress_bar(f"{number} of {len(jobs)}") as progress:
                    while not wait([awaited], _PATIENCE).done:
                        progress(sum(each.done() for each in started) / len(jobs))
                yield awaited.result()
        except BrokenExecutor:
            fail("a worker process died: it was killed, or ran out of memory")
        finally:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()

"""Shares deals out among workers, a chunk at a time, and gathers the results in order."""

import multiprocessing
import os
import signal
import sys
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import NamedTuple, Protocol, TypeAlias

from fishbook.playtest.engine import PlaytestError, engine
from fishbook.playtest.simulate.deals import Series, make_bots, play
from fishbook.playtest.simulate.tally import Results

_CHUNK_SECONDS = 0.25
_SHORTEST_SECONDS = 0.02
_GROWTH = 16
_MOST_ON_WINDOWS = 61
"""`ProcessPoolExecutor` refuses more there."""

Played: TypeAlias = tuple[Results, float] | PlaytestError
"""A chunk's results and the seconds they took, or why there are none."""


class Workers(Protocol):
    @property
    def count(self) -> int:
        """How many chunks can be played at once."""

    @property
    def backlog(self) -> int:
        """How many chunks are left out while the oldest is awaited."""

    def start(self, series: Series, numbers: range) -> Callable[[], Played]:
        """Hands a chunk out, and gives the function that waits for it."""


class Task(NamedTuple):
    """Some of a series, and the results to add it to."""

    series: Series
    numbers: range
    results: Results


def run(workers: Workers, tasks: Iterable[Task]) -> Iterator[int]:
    """Plays the tasks, giving the size of each chunk once it has been added to its results.

    Chunks are sized by the pace so far, and only the workers' backlog is out at a time.
    """
    paces: dict[Series, Pace] = {}
    waiting: deque[tuple[Task, int, Callable[[], Played]]] = deque()

    def gather() -> int:
        task, size, wait = waiting.popleft()
        played = wait()
        if isinstance(played, PlaytestError):
            raise played
        task.results.add(played[0])
        paces[task.series].learn(size, played[1])
        return size

    for task in tasks:
        pace, start, stop = (
            paces.setdefault(task.series, Pace()),
            task.numbers.start,
            task.numbers.stop,
        )
        while start < stop:
            size = pace.size(stop - start, workers.count)
            waiting.append((task, size, workers.start(task.series, range(start, start + size))))
            start += size
            while len(waiting) > workers.backlog:
                yield gather()
    while waiting:
        yield gather()


class Pace:
    def __init__(self) -> None:
        self.largest = 0
        self.per_second = 0.0

    def learn(self, size: int, seconds: float) -> None:
        self.largest = max(self.largest, size)
        self.per_second = size / max(seconds, 1e-4)

    def size(self, left: int, workers: int) -> int:
        """Chunks shrink towards the end, so that the workers finish together."""
        share = max(left / (2 * workers), self.per_second * _SHORTEST_SECONDS)
        size = min(self.per_second * _CHUNK_SECONDS, _GROWTH * self.largest, share, left)
        return max(1, int(size))


def play_chunk(series: Series, numbers: range) -> Played:
    began = time.perf_counter()
    try:
        results = play(series, numbers)
    except PlaytestError as error:
        return PlaytestError(error.message, error.record)
    return results, time.perf_counter() - began


class ThisProcess:
    count, backlog = 1, 0

    def start(self, series: Series, numbers: range) -> Callable[[], Played]:
        return partial(play_chunk, series, numbers)


class Processes:
    def __init__(self, pool: ProcessPoolExecutor, count: int) -> None:
        self.pool, self.count, self.backlog = pool, count, 3 * (count - 1)

    def start(self, series: Series, numbers: range) -> Callable[[], Played]:
        return self.pool.submit(play_chunk, series, numbers).result


@contextmanager
def this_machine(jobs: int, series: Iterable[Series]) -> Iterator[Workers]:
    """So many processes, ready to play these series. None outlives the `with` block."""
    series = list(series)
    build_libraries(series)
    if jobs == 1:
        yield ThisProcess()
        return
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_prepare, initargs=(series,)) as pool:
        try:
            try:
                for started in [pool.submit(int) for _ in range(jobs)]:
                    started.result()
            except OSError as error:
                raise PlaytestError(f"cannot start {jobs} processes: {error}") from None
            yield Processes(pool, jobs)
        except BaseException as error:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()
            if isinstance(error, BrokenExecutor):
                raise PlaytestError(
                    "a worker process died: it was killed, or a bot crashed it"
                ) from None
            raise


def build_libraries(series: Iterable[Series]) -> None:
    for each in series:
        if each.game.native and not each.portable:
            engine(each.game, each.players)
        elif each.game.native and any(bot.thinker for bot in make_bots(each)):
            engine(each.game, each.players, True)


def _prepare(series: list[Series]) -> None:
    """Leaves Ctrl-C to the parent, and ends with it however it ends.

    Receiving the series is what compiles their games, before any deal is timed.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    build_libraries(series)

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    Thread(target=follow_parent, daemon=True).start()

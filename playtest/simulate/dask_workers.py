"""Workers on a Dask distributed cluster.

Dask plays a lost worker's chunks again elsewhere, and a chunk's results are counted once.
"""

import logging
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any

from fishbook.playtest.bots import reserving_random
from fishbook.playtest.engine import PlaytestError
from fishbook.playtest.extras import require
from fishbook.playtest.simulate.deals import Series, make_bots
from fishbook.playtest.simulate.runner import Played, Workers, play_chunk

CONNECTING_SECONDS = 10.0
WORKERLESS_SECONDS = 60.0
_POLL_SECONDS = 1.0
_BACKLOG = 24
"""Chunks for each thread. An adaptive cluster grows only while each has over 5 seconds of work."""
_SAME_VERSION = "\n  Its scheduler and workers all need this version of Fishbook."


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """The workers of the scheduler at this address, once there is at least one."""
    distributed = require("distributed", "cluster", "--scheduler")
    if not address.strip():
        raise PlaytestError("the scheduler's address is empty; write it as tcp://HOST:PORT")
    log = logging.getLogger("distributed")
    level = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        try:
            client = distributed.Client(address, timeout=CONNECTING_SECONDS, set_as_default=False)
        except Exception as error:
            raise PlaytestError(
                f"cannot reach a Dask scheduler at {address}: {error}\n"
                "  Start one with `dask scheduler`, and give the address that it prints."
            ) from None
        try:
            yield Cluster(client, address)
        finally:
            with suppress(Exception):
                client.close(timeout=2)
    finally:
        log.setLevel(level)


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self.client, self.address = client, address
        self.threads = self.gathered = 0
        self.counted = self.staffed = time.monotonic()
        with self.explaining():
            if not self.recount():
                # An adaptive cluster starts a worker only for a task, and keeps it for the result.
                self.summons = client.submit(int, pure=False)
                self.result_of(self.summons)
                self.recount()

    @property
    def count(self) -> int:
        return self.threads + 1  # one to spare, to cover the trip through the scheduler

    @property
    def backlog(self) -> int:
        """Short at first, when the pace is unknown and chunks are small."""
        return min(3 * self.threads + self.gathered, _BACKLOG * self.count)

    def recount(self) -> int:
        self.threads = sum(self.client.nthreads().values())
        self.counted = time.monotonic()
        if self.threads:
            self.staffed = self.counted
        elif self.counted - self.staffed > WORKERLESS_SECONDS:
            raise PlaytestError(
                f"the scheduler at {self.address} has had no workers for {WORKERLESS_SECONDS:.0f} "
                f"seconds\n  Start some with `dask worker {self.address}`."
            )
        return self.threads

    def start(self, series: Series, numbers: range) -> Callable[[], Played]:
        with self.explaining():
            future = self.client.submit(play_parcel, pickle.dumps((series, numbers)), pure=False)
        return partial(self.wait, future)

    def wait(self, future: Any) -> Played:
        with self.explaining():
            played: Played = self.result_of(future)
        self.gathered += 1
        return played

    def result_of(self, future: Any) -> Any:
        while True:
            if time.monotonic() - self.counted > _POLL_SECONDS:
                self.recount()
            try:
                return future.result(timeout=_POLL_SECONDS)
            except Exception as error:
                # By its type alone, a task's own error would pass for one of the connection.
                if future.status == "error":
                    raise self.failure(future.exception()) from None
                if not isinstance(error, TimeoutError):
                    raise

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Words what goes wrong between here and the scheduler."""
        try:
            yield
        except PlaytestError:
            raise
        except Exception as error:
            reason = getattr(error, "reason", None)
            lost = isinstance(error, OSError) or reason == "scheduler-connection-lost"
            if lost or self.client.status != "running":
                raise PlaytestError(f"lost touch with the scheduler at {self.address}") from None
            if isinstance(error, CancelledError):
                how = "was restarted" if reason == "scheduler-restart" else "cancelled the work"
                raise PlaytestError(f"the cluster at {self.address} {how}") from None
            raise self.failure(error) from None

    def failure(self, error: BaseException) -> PlaytestError:
        from distributed import KilledWorker

        if isinstance(error, PlaytestError):
            return error
        if isinstance(error, KilledWorker):
            return PlaytestError(
                f"every worker that was given some of the deals died, the last at "
                f"{error.last_worker.address}: it was killed, ran out of memory, or a bot "
                "crashed it\n  Its log may say which."
            )
        cause = f"{type(error).__name__}: {error}".removesuffix(": ")
        advice = _SAME_VERSION if _lacks_our_code(error) else ""
        return PlaytestError(f"the cluster at {self.address} could not play: {cause}{advice}")


def _lacks_our_code(error: BaseException | None) -> bool:
    """Whether unpickling missed a module of ours, or a name in one."""
    if isinstance(error, ImportError | AttributeError) and "'fishbook" in str(error):
        return True
    return error is not None and _lacks_our_code(error.__cause__)


def play_parcel(parcel: bytes) -> Played:
    """The chunk travels as bytes, so that the scheduler does not compile its game."""
    from distributed.protocol import compression  # it samples large messages with `randint`

    series, numbers = pickle.loads(parcel)
    has_users = any(bot.is_users for bot in make_bots(series))
    with reserving_random(compression) if has_users else nullcontext():
        return play_chunk(series, numbers)

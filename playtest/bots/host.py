"""What a user's bot shares with the process around it: standard output and the `random` module."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from threading import RLock, local
from types import ModuleType
from typing import Any

_USERS_CODE = RLock()
_this_thread = local()


@contextmanager
def hosting() -> Iterator[None]:
    """Runs users' code one thread at a time, and keeps what it prints out of the report."""
    with _USERS_CODE, redirect_stdout(sys.stderr):
        yield


@contextmanager
def lending_random() -> Iterator[None]:
    """Hosts bots for which the `random` module will be seeded, and puts it back as it was."""
    with hosting():
        state = random.getstate()
        try:
            yield
        finally:
            random.setstate(state)


@contextmanager
def reserving_random(*importers: ModuleType) -> Iterator[None]:
    """Keeps the `random` module's generator for this thread. Others carry on with a copy of it.

    A Dask worker draws from the module between a bot's draws, to time its heartbeats for one. It
    is the others that are turned aside, since a bot may hold a function imported from the module.
    `importers` are the modules that hold such functions for the other threads.
    """
    with _USERS_CODE:
        spare = random.Random()
        spare.setstate(random.getstate())
        functions = {name: getattr(random, name) for name in random.__all__ if hasattr(spare, name)}
        places = [
            (module, name)
            for module in (random, *importers)
            for name, function in functions.items()
            if getattr(module, name, None) is function
        ]
        try:
            _this_thread.has_random = True
            for module, name in places:
                setattr(module, name, _by_thread(functions[name], getattr(spare, name)))
            yield
        finally:
            _this_thread.has_random = False
            functions["setstate"](spare.getstate())
            for module, name in places:
                setattr(module, name, functions[name])


def _by_thread(reserved: Callable[..., Any], spare: Callable[..., Any]) -> Callable[..., Any]:
    def draw(*args: Any, **kwargs: Any) -> Any:
        return (reserved if getattr(_this_thread, "has_random", False) else spare)(*args, **kwargs)

    return draw

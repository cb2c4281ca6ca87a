"""Builds C text into a library with the system's compiler, and keeps it in the user's cache.

A library is named `KEY-DIGEST.so`. The key covers all that decides what is built. The digest is of
the file itself, since loading a damaged library would crash. A build is moved into place whole, so
any number may run at once.
"""

import _ctypes
import ctypes
import os
import platform
import shlex
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from fishbook.compiler.targets.printing import cache_folder

COMPILERS = ("cc", "gcc", "clang")
FLAGS = ("-std=gnu11", "-O2", "-shared", "-fPIC", "-fvisibility=hidden")
FOR_THIS_PROCESSOR = "-march=native"
LIBRARIES_KEPT = 200
_ABANDONED_SECONDS = 3600
_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class BuildError(Exception):
    """There is no C compiler, or it gave no library that can be loaded."""


def compiler() -> list[str]:
    """The command in `CC`, or else the first compiler on the path."""
    named = _words("CC")
    for name, *rest in [named] if named else [[name] for name in COMPILERS]:
        if path := shutil.which(name):
            return [os.path.abspath(path), *rest]
    if named:
        raise BuildError(f"the native back end needs a C compiler, and CC={named[0]} is not found")
    raise BuildError(
        "the native back end needs a C compiler, and none is on the path: "
        "install gcc or clang, or name one in CC"
    )


def load_library(source: str) -> ctypes.CDLL:
    command = [*compiler(), *FLAGS, *_words("CFLAGS")]
    program = os.stat(command[0])
    key = _digest(repr((source, command, program.st_mtime_ns, _processor())).encode())
    if kept := cache_folder("native"):
        with suppress(OSError):  # the cache is only a shortcut
            return _load_from(kept, key, command, source)
    try:
        with _workshop() as folder:
            return _load_from(folder, key, command, source)
    except OSError as error:
        raise BuildError(f"the native back end cannot build or load its library: {error}") from None


def unload_with(owner: object, library: ctypes.CDLL) -> None:
    """Gives back the library's memory once its owner has gone."""
    if close := getattr(_ctypes, "dlclose", None):
        weakref.finalize(owner, close, library._handle).atexit = False


def _load_from(folder: Path, key: str, command: Sequence[str], source: str) -> ctypes.CDLL:
    _sweep(folder)
    for path in folder.glob(f"{key}-*.so"):
        with suppress(OSError):
            if path.name == f"{key}-{_digest(path.read_bytes())}.so":
                return ctypes.CDLL(str(path))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _workshop(folder) as workshop:
        built = _build(workshop, command, source)
        path = built.replace(folder / f"{key}-{_digest(built.read_bytes())}.so")
    library = ctypes.CDLL(str(path))
    with suppress(OSError):
        for old in sorted(folder.glob("*.so"), key=os.path.getmtime)[:-LIBRARIES_KEPT]:
            old.unlink()
    return library


@contextmanager
def _workshop(parent: Path | None = None) -> Iterator[Path]:
    """A folder for one build. A signal that would end the process first has it removed."""
    received: list[int] = []

    def unwind(number: int, frame: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    may_catch = threading.current_thread() is threading.main_thread()
    caught = [each for each in _ENDINGS if may_catch and signal.getsignal(each) == signal.SIG_DFL]
    try:
        for number in caught:
            signal.signal(number, unwind)
        with tempfile.TemporaryDirectory(dir=parent, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


def _sweep(folder: Path) -> None:
    """Removes the workshops of builds that were killed outright."""
    for workshop in folder.glob(f"{tempfile.gettempprefix()}*"):
        with suppress(OSError):
            if time.time() - workshop.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(workshop)


def _build(workshop: Path, command: Sequence[str], source: str) -> Path:
    text, library = workshop / "game.c", workshop / "game.so"
    text.write_text(source, encoding="ascii")
    place = command.index(FLAGS[0])
    for tuning in ([FOR_THIS_PROCESSOR], []):
        done = subprocess.run(
            [*command[:place], *tuning, *command[place:], text.name, "-o", library.name],
            cwd=workshop,
            env=os.environ | {"TMPDIR": str(workshop)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )
        if done.returncode == 0 and library.exists():
            return library
    said = "".join(f"\n  {line}" for line in done.stderr.splitlines()[:10])
    raise BuildError(f"{command[0]} could not build the native back end (it needs GNU C){said}")


def _words(variable: str) -> list[str]:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise BuildError(f"cannot read {variable}: {str(error).lower()}") from None


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]


@cache
def _processor() -> str:
    """Tells apart machines that share a cache, but perhaps not their instructions."""
    with suppress(OSError), open("/proc/cpuinfo", encoding="ascii", errors="replace") as lines:
        for line in lines:
            if line.startswith(("flags", "Features")):
                return f"{platform.libc_ver()} {line}"
    return f"{platform.machine()} {platform.node()}"

"""Writing files: in one step, and never over someone's own unless told to."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from fishbook._console.terminal import fail
from fishbook.dsl.diagnostics import printable

_OPENINGS = (
    r'""".*\n\nCompiled by Fishbook from .*\. Change the rulebook, not this file\.\n',
    r"// Compiled by Fishbook from .*\. Change the rulebook, not this file\.\n",
    r"<!DOCTYPE html>\n(?:<.*\n){4}<meta .*default-src 'none'; .*\n(?:<meta .*\n)*"
    r"<title>.*, (?:compared|playtested|beside its rules)</title>\n",
    r"<!DOCTYPE html>\n<!-- Exported by Fishbook\. Change the rulebook, not this file\. -->\n",
    r"game,measure,of,value,low,high\n(?!(?s:.*)\ngame,measure,)",
    r"game_a,game_b,topic,measure,a,b,change,low,high,p,beyond_noise\n(?!(?s:.*)\ngame_a,)",
    r"variant,game,topic,measure,value,low,high,change,.*\n(?!(?s:.*)\nvariant,game,)",
)
"""How every release starts a module, a page and a table. Tables that were stacked are not ours."""
_SAMPLE_BYTES = 1_000_000


def is_read_only(path: Path) -> bool:
    """By its mode too, which the system lets an administrator ignore."""
    return path.is_file() and not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def check_output(path: Path, force: bool) -> None:
    """Ends the command with an error if writing to this path would destroy someone's work."""
    if os.path.isdir(path):
        _cannot_write(path, "it is a folder")
    if force or not os.path.isfile(path):
        return
    if not _is_ours(path):
        advice = "choose another name or folder, or give --force to overwrite it"
        fail(printable(f"{path} was not written by Fishbook, and is left as it is: {advice}"))
    if is_read_only(path):
        fail(printable(f"{path} is read-only, and is left as it is: --force overwrites it"))


def write_output(path: Path, content: str, force: bool) -> None:
    """Writes a module, a page or a table, which may take the place of an earlier one."""
    check_output(path, force)
    write_atomically(path, content)


def write_atomically(path: Path, content: str | bytes, *, new: bool = False) -> None:
    """Replaces a file in one step, or ends the command with an error and leaves it as it was.

    Text is written as UTF-8. Missing folders are made, links followed and permissions kept. A `new`
    file replaces nothing, not even one that another program has just made.
    """
    data = content.encode() if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        if not new and path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device is written to, never replaced
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
        if new:
            path.touch(exist_ok=False)
        with suppress(FileNotFoundError):
            draft.chmod(target.stat().st_mode & 0o777)
        draft.replace(target)
    except OSError as error:
        _cannot_write(path, str(error.strerror or error))
    finally:
        with suppress(OSError):
            draft.unlink()


def _is_ours(path: Path) -> bool:
    """An empty file counts, since it holds nothing to lose."""
    try:
        with path.open("rb") as file:
            text = file.read(_SAMPLE_BYTES).decode(errors="replace").replace("\r\n", "\n")
    except OSError:
        return False
    return not text or any(re.match(opening, text) for opening in _OPENINGS)


def _cannot_write(path: Path, reason: str) -> NoReturn:
    fail(printable(f"cannot write {path}: {reason}"))

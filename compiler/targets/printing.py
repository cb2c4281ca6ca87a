"""The Jinja2 settings that every target shares, and a cache of its compiled templates."""

import marshal
import os
import sys
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import jinja2
from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket


def templates(*folders: Path) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(folders),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # folding constants takes longer than one rendering gains by it
        bytecode_cache=KeptTemplates(folders[0].parent),
    )
    jinja.filters["form"] = lambda step: type(step).__name__
    return jinja


def cache_folder(name: str) -> Path | None:
    """Where the user's cache keeps such things, if there is a home for it."""
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(home, "fishbook", name) if os.path.isabs(home) else None


class KeptTemplates(BytecodeCache):
    """A file for each template: a seal, and then its code. No rulebook has any part in these.

    The seal covers the code and all that it was made from, so a stale or damaged file is replaced.
    That includes the target's filters, since Jinja applies a filter to a literal as it compiles.
    """

    def __init__(self, target: Path) -> None:
        self.made_by = sha256(repr((sys.version, jinja2.__version__)).encode())
        for path in (Path(__file__), *sorted(target.glob("*.py"))):
            with suppress(OSError):  # it may be installed as bytecode alone
                self.made_by.update(path.read_bytes())

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return filename or name

    def path(self, bucket: Bucket) -> Path | None:
        folder, (*_, target, _, name) = cache_folder("templates"), Path(bucket.key).parts
        return folder and folder / f"{target}-{name}.{sys.implementation.cache_tag}"

    def seal(self, bucket: Bucket, code: bytes) -> bytes:
        seal = self.made_by.copy()
        seal.update(ascii((bucket.key, bucket.checksum)).encode() + code)
        return seal.digest()

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            kept = path.read_bytes() if (path := self.path(bucket)) else b""
            seal, code = kept[: self.made_by.digest_size], kept[self.made_by.digest_size :]
            if seal == self.seal(bucket, code):
                bucket.code = marshal.loads(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if path := self.path(bucket):
            with suppress(OSError):  # the cache is only a shortcut
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=path.parent) as folder:
                    whole, code = Path(folder, path.name), marshal.dumps(bucket.code)
                    whole.write_bytes(self.seal(bucket, code) + code)
                    whole.replace(path)

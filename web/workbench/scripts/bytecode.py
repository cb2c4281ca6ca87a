"""Run in Pyodide by the build, so that a visitor's browser has no Python to compile."""

import io
import marshal
import zipfile
from importlib.util import MAGIC_NUMBER


def module(name: str, source: bytes, optimize: int = 0) -> bytes:
    """A .pyc file, for use without its source."""
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def archive(name: str, zipped: bytes) -> bytes:
    """The same zip file with bytecode for sources, and no docstrings."""
    made = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(zipped)) as old, zipfile.ZipFile(made, "w") as new:
        for path in old.namelist():
            data = old.read(path)
            if path.endswith(".py"):
                optimize = 0 if "pyodide" in path else 2  # it reads its own docstrings
                path, data = f"{path}c", module(f"{name}/{path}", data, optimize)
            new.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)
    return made.getvalue()

import json

import pytest
from click.testing import CliRunner

from fishbook._cli import main


@pytest.fixture
def run(folder):
    def run(line, *typed):
        keys = b"".join((x if isinstance(x, bytes) else x.encode()) + b"\n" for x in typed)
        return CliRunner().invoke(main, line.split(), input=keys, catch_exceptions=False)

    return run


@pytest.fixture
def case(folder):
    def write(file="case.jsonl", **keys):
        with (folder / file).open("a") as opened:
            opened.write(json.dumps({"game": "little.rules", "over": False, **keys}) + "\n")

    return write

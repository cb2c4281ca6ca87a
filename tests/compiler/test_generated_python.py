"""The Python generated for a few unlike games, kept in snapshots/ to be read in review.

To write the files anew, run `pytest --update-snapshots` and read the difference.
"""

from pathlib import Path

import pytest
from click.testing import CliRunner

from fishbook._cli import main

SNAPSHOTS = Path(__file__).parents[1] / "snapshots"
GAMES = {
    "scopa": "sums and duties",
    "cassino": "builds",
    "pisti": "a stack, hidden cards and cards set aside",
    "chinese-ten": "a turned card",
}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_module_reads_as_recorded(game, tmp_path, updating):
    result = CliRunner().invoke(main, ["compile", game, "-o", str(tmp_path)])
    assert result.exit_code == 0, result.output
    (module,) = tmp_path.glob("*.py")
    snapshot = SNAPSHOTS / module.name
    if updating:
        snapshot.write_bytes(module.read_bytes())
    assert module.read_text(encoding="utf-8") == snapshot.read_text(encoding="utf-8")

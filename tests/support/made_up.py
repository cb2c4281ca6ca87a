"""Small made-up games that between them use every part which the bundled games may not."""

from pathlib import Path

MADE_UP = {
    path.stem: str(path)
    for path in sorted(Path(__file__).parents[1].glob("harness/rulebooks/*.rules"))
}

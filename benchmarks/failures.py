"""How the time to verify grows with the number of failing cases and examples.

Run `python benchmarks/failures.py`. Times are CPU time, the best of several runs.
"""

import json
import tempfile
import time
from pathlib import Path

from fishbook.harness.verdict import verify_cases, verify_rulebook

RUNS = 3
CASE = {"game": "scopa", "position": {"hands": ["5C", "KH"], "table": "5D"}, "scores": [9, 0]}
EXAMPLE = "example number {}\n  hands 5C / KH\n  table 5D\n  scores are 9, 0\n"


def texts(count: int) -> dict[str, str]:
    return {
        "lines.jsonl": f"{json.dumps(CASE)}\n" * count,
        "array.json": json.dumps([CASE] * count),
        "examples.rules": "game Mine extends Scopa\n" + "".join(map(EXAMPLE.format, range(count))),
    }


def seconds(path: Path, count: int) -> float:
    times = []
    for run in range(RUNS):
        path.write_text(texts(count)[path.name] + "\n" * run)  # so that no text is remembered
        start = time.process_time()
        is_rulebook = path.suffix == ".rules"
        verdict = verify_rulebook(str(path), effort=0) if is_rulebook else verify_cases(path)
        times.append(time.process_time() - start)
        assert verdict.failed == count, verdict.faults[0]
    return min(times)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name in texts(0):
            small, large = (seconds(Path(folder, name), count) for count in (1_000, 10_000))
            print(f"{name}: 1,000 in {small:.2f} s; 10,000 take {large / small:.1f} times as long")


if __name__ == "__main__":
    main()

"""How long checking a rulebook takes: from a cold start, in a running process, and as it grows.

Run `python benchmarks/checking.py`. Times are CPU time, the best of several runs.
"""

import resource
import subprocess
import sys
import time
from collections.abc import Callable

from fishbook.dsl.load import bundled_names, check_rulebook
from fishbook.dsl.resolve import locate, read_text
from fishbook.dsl.syntax import parse, read_document, split_words

RUNS = 5
LOAD = "from fishbook.dsl.load import load_rulebook; load_rulebook('scopa')"


def cold() -> float:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = used()
    subprocess.run([sys.executable, "-c", LOAD], check=True)
    return used() - start


def checking(name: str, text: str, afresh: bool = True) -> float:
    """Unless `afresh`, all but one line of the text has just been checked, as in an editor."""
    times = []
    for run in range(RUNS):
        for remembered in (parse, read_document, split_words) if afresh else ():
            remembered.cache_clear()
        start = time.process_time()
        faults = check_rulebook(name, text=f"{text}\nalso score {1000 + run} for most cards\n")
        times.append(time.process_time() - start)
        errors = [fault for fault in faults if fault.severity == "error"]
        assert not errors, errors[0]
    return min(times)


def rules(count: int) -> str:
    kinds = (
        "bonus {0}: when a card captures, if the cards taken hold a King, also score {0}",
        "prize {0}: also score {0} for each red Ace",
        "ban {0}: a court may not trail if the match score is more than {0}",
        "word{0} means the number of cards in the pile plus {0}",
    )
    return "".join(kinds[n % len(kinds)].format(n) + "\n" for n in range(count))


def examples(count: int) -> str:
    cards = [rank + suit for rank in "A234567JQK" for suit in "CDHS"]
    return "".join(
        f"example number {n}\n  hands {cards[n % 20]} / {cards[20 + n // 20 % 20]}\n"
        f"  match scores {n}, 0\n  play {cards[n % 20]}\n  scores are 0, 0\n"
        for n in range(count)
    )


def growth(label: str, make: Callable[[int], str]) -> None:
    small, large = (
        checking("mine.rules", "game Mine extends Scopa\n" + make(n)) for n in (200, 2000)
    )
    print(f"200 {label}: {small * 1000:.0f} ms; 2,000 take {large / small:.1f} times as long")


def main() -> None:
    print(f"load Scopa in a new process: {min(cold() for _ in range(RUNS)):.2f} s")
    texts = {name: read_text(locate(name)) for name in bundled_names()}
    for afresh, label in ((True, "a text not seen before"), (False, "after an edit")):
        times = sorted((checking(name, text, afresh), name) for name, text in texts.items())
        median, (worst, name) = times[len(times) // 2][0], times[-1]
        print(
            f"check, {label}: median {median * 1000:.0f} ms, worst {worst * 1000:.0f} ms ({name})"
        )
    growth("rules", rules)
    growth("examples", examples)


if __name__ == "__main__":
    main()

"""Runs some of a text's examples: as many as fit in a moment, so that other jobs get a turn."""

import time
from dataclasses import replace

from fishbook._editing import SLOW
from jobs._drafts import draft

_SECONDS = 0.06


def run(text: str, numbers: list[int], compiled: bool) -> list[dict[str, object] | None]:
    """The problem, if any, of each of the first few of these."""
    page = draft(text)
    examples, start = page.checked.rulebook().examples, time.monotonic()
    results: list[dict[str, object] | None] = []
    for number in numbers:
        found = page.examiner.run(examples[number], compiled)
        if found and found.code == SLOW:
            found = replace(found, hint="Save the rulebook, and give it to fishbook verify.")
        results.append(page.problem(found) if found else None)
        if time.monotonic() - start > _SECONDS:
            break
    return results

"""Plays random deals in search of one that breaks a law or cannot go on, as `verify` does."""

from collections.abc import Generator
from random import Random

from fishbook.harness.search import BROKEN_LAW, breach_of, hunt
from fishbook.harness.verdict import LAW_BUDGET, MIRRORED_STARTS
from fishbook.harness.verify import GameUnderTest
from jobs._drafts import draft

Report = dict[str, object]


def run(text: str) -> Generator[Report, None, Report]:
    page = draft(text)
    game = GameUnderTest(page.checked.rulebook())
    laws, symmetries = game.rulebook.laws, game.rulebook.symmetries
    problems: list[object] = []
    spent = deals = tried = 0

    def report() -> Report:
        share = (min(spent / LAW_BUDGET, 1) + tried) / (1 + len(symmetries))
        count = len(laws) + len(symmetries)
        return {"share": share, "deals": deals, "laws": count, "problems": problems}

    for cost, faults in hunt(game, Random("laws 0"), LAW_BUDGET):
        spent, deals = spent + cost, deals + 1
        problems += map(page.problem, faults)
        if any(fault.code != BROKEN_LAW for fault in faults):
            return report()
        if faults or deals % 10 == 1:
            yield report()
    for law in symmetries:
        if fault := breach_of(law, game.reference, Random("alike 0"), MIRRORED_STARTS):
            problems.append(page.problem(fault))
        tried += 1
        yield report()
    return report()

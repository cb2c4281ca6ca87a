"""Whether thought is rewarded: a searching bot against one that grabs and one that guesses."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from fishbook.playtest.simulate import stats
from fishbook.playtest.simulate.deals import Series
from fishbook.playtest.simulate.runner import Task
from fishbook.playtest.simulate.tally import Results
from fishbook.playtest.simulate.wording import rate


class Ladder:
    """Each bot plays each weaker one, in every seat in turn. With one side, each plays alone."""

    def __init__(self, series: Series, bot: str, deals: int) -> None:
        self.bot, self.sides, self.deals = bot, len(series.bots), deals
        bots = list(dict.fromkeys(["random", *(["greedy"] * (bot != "random")), bot]))
        tables = [(one, *[other] * (self.sides - 1)) for one in bots for other in bots]
        if self.sides > 1:
            tables = [each for each in tables if bots.index(each[0]) > bots.index(each[1])]
        self.rungs = {
            replace(series, bots=table, rotate=True, matches=False, portable=True): Results(
                self.sides
            )
            for table in tables
        }

    def tasks(self) -> Iterator[Task]:
        return (Task(series, range(self.deals), results) for series, results in self.rungs.items())

    def report(self) -> dict[str, Any] | None:
        """None if some rung was not reached."""
        rungs: list[dict[str, Any]] = []
        for series, results in self.rungs.items():
            if not (tally := results.by_bot()).deals:
                return None
            rungs.append(
                {
                    "bot": series.bots[0],
                    "against": series.bots[1] if self.sides > 1 else None,
                    "deals": tally.deals,
                    "share": stats.proportion(
                        tally.wins[0], sum(tally.wins) if self.sides > 1 else tally.deals
                    ),
                    "score": stats.mean(tally.scores[0], tally.totals[0]),
                }
            )
        own = [rung["share"] for rung in rungs if rung["bot"] == self.bot]
        others = [rung["share"]["high"] for rung in rungs if rung["bot"] != self.bot]
        bar = 1 / self.sides if self.sides > 1 else max(others)
        return {
            "bot": self.bot,
            "even_share": 1 / self.sides if self.sides > 1 else None,
            "rungs": rungs,
            "pays": all((share["low"] or 0) > bar for share in own),
        }


def rung_name(rung: Mapping[str, Any]) -> str:
    return f"{rung['bot']} v {rung['against']}" if rung["against"] else str(rung["bot"])


def card_sense_finding(skill: Mapping[str, Any]) -> str:
    bot, even = skill["bot"], skill["even_share"]
    start = "Card sense pays" if skill["pays"] else "Card sense was not shown to pay"
    if even is None:
        *others, own = skill["rungs"]
        best = max(others, key=lambda rung: rung["share"]["value"])
        rival = f"{best['bot']} {rate(best['share'])}"
        return f"{start}: {bot} wins {rate(own['share'])} of deals, and {rival}."
    own = [rung for rung in skill["rungs"] if rung["bot"] == bot]
    hardest = min(own, key=lambda rung: rung["share"]["low"] or 0)
    if hardest["share"]["value"] is None:
        return f"{start}: no deal between {bot} and {hardest['against']} was decided."
    more = "" if skill["pays"] or hardest["share"]["high"] < even else " More deals may tell."
    return (
        f"{start}: {bot} takes {rate(hardest['share'])} of the decided deals"
        f" from {hardest['against']}, where an even share is {even:.0%}.{more}"
    )

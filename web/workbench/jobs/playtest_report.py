"""What the batches played so far show. None, until there are enough to judge the noise."""

from collections import Counter
from typing import Any

from fishbook.dsl.english import counted
from fishbook.playtest.simulate import (
    TOPICS,
    GameComparison,
    Task,
    conclusion,
    setting,
    shown,
    summarise,
    verdict,
)
from jobs._parents import parent
from jobs._playtests import Setup, games, playtest

Counts = dict[str, Any]
"""As `Counts` in src/panels/playtest/batches.ts."""


def run(text: str, setup: Setup, counts: list[Counts | None]) -> dict[str, object] | None:
    comparison, tasks = playtest(text, setup)
    played = range(len(games(text, setup["players"])))
    for number, task in enumerate(tasks):
        if batch := counts[number if len(played) > 1 else number // 2]:
            _count(task, batch)
    if not comparison.has_enough:
        return None
    report = comparison.report(0)
    titles = report["a"]["title"], report["b"]["title"]
    told = setting(report, *titles)
    measures = [
        each | {"shown": shown(each), "verdict": verdict(each)} for each in report["measures"]
    ]
    return {
        "setting": told if len(played) > 1 else told.replace(" each, on the same decks", "", 1),
        "conclusion": conclusion(report, titles[1]) if len(played) > 1 else _why_alone(text, setup),
        "findings": [_findings(comparison, report, game) for game in played],
        "even": 1 / len(report["a"]["bots"]) if report["same_sides"] else 0,
        "topics": [
            {"topic": topic, "title": title, "measures": chosen}
            for topic, title in TOPICS.items()
            if (chosen := [each for each in measures if each["topic"] == topic])
        ],
        "spreads": _spreads(comparison, played),
    }


def _why_alone(text: str, setup: Setup) -> str:
    if older := parent(text):
        players = counted(setup["players"], "player")
        return f"{older.rulebook().title} is not for {players}, so it was not played."
    return ""


def _count(task: Task, counts: Counts) -> None:
    series, _, results = task
    results.match_lengths.update(dict(counts["matches"]))
    for tally, seating in zip(results.seatings, counts["seatings"], strict=True):
        for scores, winners, times in seating["results"]:
            tally.count_result(scores, winners, series.game.rulebook.lowest_wins, times)
        tally.lengths.update(dict(seating["lengths"]))
        tally.stakes.update(dict(seating["stakes"]))
        tally.options += seating["options"]


def _findings(comparison: GameComparison, report: dict[str, Any], game: int) -> dict[str, str]:
    """Whether the seats are fair, and whether skill pays, in one of the games."""
    series = comparison.series[game]
    sides = len(series.bots)
    found: dict[str, str] = {}
    if sides == 1:
        return found
    seats = summarise(series, comparison.trials["deals"].total(game), 0)["seats"]
    best = max(seats, key=lambda seat: seat["wins"])
    if (share := best["share_of_decided"])["value"] is None:
        found["seats"] = "No deal had a winner."
    elif best["advantage"]["low"] > 0:
        found["seats"] = f"The game favours {best['name']}, with {_share(share)} of the wins."
    else:
        found["seats"] = f"None is shown to be favoured. The best has {_share(share)} of the wins."
    for each in (measure for measure in report["measures"] if measure["topic"] == "skill"):
        share, even = each["ab"[game]], 1 / sides if report["same_sides"] else 0
        pays = "It pays" if share["low"] > even else "It is not shown to pay"
        how = "wins {} of deals against" if report["same_sides"] else "has an edge of {} over"
        found["skill"] = f"{pays}: {report['skill']} {how.format(_share(share))} random play."
    return found


def _share(estimate: dict[str, float]) -> str:
    return "{value:.1%} ({low:.1%} to {high:.1%})".format(**estimate)


def _spreads(comparison: GameComparison, played: range) -> list[dict[str, object]]:
    tallies = [comparison.trials["deals"].total(game).by_seat() for game in played]
    spreads = [("The length of a deal", "moves", [each.lengths for each in tallies])]
    if comparison.same_sides:
        scores = [sum(each.scores, Counter[int]()) for each in tallies]
        spreads.insert(0, ("A side’s score in a deal", "points", scores))
    if matches := comparison.trials.get("matches"):
        lengths = [matches.total(game).match_lengths for game in played]
        spreads.append(("The length of a match", "deals", lengths))
    return [
        {"title": title, "unit": unit, "games": [sorted(each.items()) for each in histograms]}
        for title, unit, histograms in spreads
        if any(len(each) > 1 for each in histograms)
    ]

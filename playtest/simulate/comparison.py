"""Games played on the same decks: what changed, and whether it is beyond noise.

Deals are counted in batches, the same deals for every game. Leaving out one batch at a time shows
how far each change could be luck, and gives credit for the shared decks.

A side's share of the wins or of the points falls as sides are added, whatever the rules. So games
with different numbers of sides get measures of their own, which allow for that.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import sqrt
from statistics import fmean
from typing import Any, Literal, TypeAlias

from fishbook.dsl.english import counted
from fishbook.playtest.simulate import stats
from fishbook.playtest.simulate.deals import Series
from fishbook.playtest.simulate.runner import Task
from fishbook.playtest.simulate.summary import describe, seat_name, seats_of, to_csv
from fishbook.playtest.simulate.tally import PlayTally, Results

BATCHES = 40
FEWEST_BATCHES = 10
_BY_RULE = ("rules", "upsets")

Unit: TypeAlias = Literal["rate", "number"]
Figures: TypeAlias = dict[tuple[str, str, Unit], float]
"""By topic, name and unit."""
Measure: TypeAlias = Callable[[Series, Results], Figures]


@dataclass
class Matchup:
    """One kind of play in every game. `batches[b][g]` is batch b of game g."""

    series: Sequence[Series]
    count: int
    measure: Measure

    def __post_init__(self) -> None:
        batches = min(BATCHES, self.count)
        edges = [self.count * batch // batches for batch in range(batches + 1)]
        self.numbers = [range(start, stop) for start, stop in pairwise(edges)]
        self.batches = [[Results(len(each.bots)) for each in self.series] for _ in self.numbers]

    def finished(self) -> list[list[Results]]:
        """The batches that all the games have played to the end."""
        return [
            batch
            for batch, numbers in zip(self.batches, self.numbers, strict=True)
            if all(self.played(results) == len(numbers) for results in batch)
        ]

    def played(self, results: Results) -> int:
        if self.series[0].matches:
            return results.match_lengths.total()
        return sum(tally.deals for tally in results.seatings)

    def total(self, game: int, batches: Sequence[Sequence[Results]] | None = None) -> Results:
        whole = Results(len(self.series[game].bots))
        for batch in self.finished() if batches is None else batches:
            whole.add(batch[game])
        return whole


class Comparison:
    """Each game against the `baseline`, which is one of them.

    `skill` names the bot that plays `skill_deals` `against` others, in each seat in turn.
    `aliases` has, for each game, the common names of any rules that it calls otherwise.
    """

    def __init__(
        self,
        series: Sequence[Series],
        deals: int,
        skill: str,
        skill_deals: int,
        matches: int,
        *,
        against: str = "random",
        baseline: int = 0,
        aliases: Sequence[Mapping[str, str]] = (),
    ) -> None:
        def skilled(each: Series) -> Series:
            bots = (skill, *[against] * (len(each.bots) - 1))
            return replace(each, bots=bots, rotate=True, weighed=False)

        self.series, self.skill, self.against, self.baseline = series, skill, against, baseline
        self._aliases = aliases or [{}] * len(series)
        first = series[baseline]
        whole = [replace(each, matches=True, weighed=False) for each in series]
        sides = [[seats_of(each, n) for n in range(len(each.bots))] for each in series]
        self.same_sides = all(each == sides[0] for each in sides)
        of_deals: Measure
        if self.same_sides:  # the seats go by their names in the baseline
            of_deals, of_skill = lambda series, results: _of_deals(first, results), _of_skill
        else:
            of_deals, of_skill = _of_any_deals, _of_edge
        if not self.same_sides and 1 in map(len, sides):  # one game has nobody to beat
            of_deals, skill_deals = _of_any_play, 0
        trials = {
            "deals": (series, deals, of_deals),
            "skill_deals": (list(map(skilled, series)), skill_deals, of_skill),
            "matches": (whole, matches, _of_matches),
        }
        self.trials = {key: Matchup(*trial) for key, trial in trials.items() if trial[1]}

    def tasks(self) -> Iterator[Task]:
        """Batch by batch, so that a run cut short has some of everything."""
        for batch in range(BATCHES):
            for trial in self.trials.values():
                if batch < len(trial.batches):
                    for series, results in zip(trial.series, trial.batches[batch], strict=True):
                        yield Task(series, trial.numbers[batch], results)

    @property
    def has_enough(self) -> bool:
        return all(len(trial.finished()) >= FEWEST_BATCHES for trial in self.trials.values())

    def report(self, seconds: float) -> dict[str, Any]:
        first = self.series[0]
        measures = [each for trial in self.trials.values() for each in self._measures(trial)]
        changes = [change for measure in measures for change in measure["changes"] if change]
        verdicts = stats.beyond_noise([change["p"] for change in changes])
        for change, verdict in zip(changes, verdicts, strict=True):
            change["beyond_noise"] = verdict
        played = {key: trial.played(trial.total(0)) for key, trial in self.trials.items()}
        return {
            "variants": [describe(each) | {"bots": list(each.bots)} for each in self.series],
            "baseline": self.baseline,
            "players": first.players,
            "seed": first.seed,
            "same_decks": len({each.game.pack(first.players) for each in self.series}) == 1,
            "same_sides": self.same_sides,
            "skill": self.skill,
            "against": self.against,
            **{"deals": 0, "skill_deals": 0, "matches": 0} | played,
            "seconds": seconds,
            "measures": measures,
        }

    def _measures(self, trial: Matchup) -> Iterator[dict[str, Any]]:
        batches = trial.finished()
        samples = [batches, *(batches[:out] + batches[out + 1 :] for out in range(len(batches)))]
        games = [
            [self._figures(trial, game, sample) for sample in samples]
            for game in range(len(trial.series))
        ]
        seats = stats.questions(max(len(series.bots) for series in trial.series))
        for key in dict.fromkeys(key for game in (games[self.baseline], *games) for key in game[0]):
            topic, name, unit = key
            among = seats if topic == "seats" else 1
            values = [[figures.get(key, 0.0) for figures in game] for game in games]
            changes: list[dict[str, Any] | None] = []
            for index, game in enumerate(values):
                gaps = [new - old for old, new in zip(values[self.baseline], game, strict=True)]
                change, chance = stats.jackknife(gaps[0], gaps[1:], among)
                changes.append(None if index == self.baseline else {**change, "p": chance})
            yield {
                "topic": topic,
                "name": name,
                "unit": unit,
                "values": [stats.jackknife(game[0], game[1:], among)[0] for game in values],
                "changes": changes,
            }

    def _figures(self, trial: Matchup, game: int, batches: Sequence[Sequence[Results]]) -> Figures:
        results, aliases = trial.total(game, batches), self._aliases[game]
        figures = trial.measure(trial.series[game], results)
        for rule, upsets in sorted(results.rules.upsets.items(), key=lambda x: (-x[1], x[0])):
            figures["upsets", rule, "rate"] = upsets / results.rules.deals
        return {
            (topic, aliases.get(name, name) if topic in _BY_RULE else name, unit): figure
            for (topic, name, unit), figure in figures.items()
        }


class GameComparison(Comparison):
    """Of two games, whose report calls them `a` and `b`."""

    def __init__(
        self,
        first: Series,
        second: Series,
        deals: int,
        skill: str,
        skill_deals: int,
        matches: int,
        against: str = "random",
    ) -> None:
        super().__init__((first, second), deals, skill, skill_deals, matches, against=against)

    def report(self, seconds: float) -> dict[str, Any]:
        report = super().report(seconds)
        del report["baseline"]
        for measure in report["measures"]:
            (a, b), (_, change) = measure.pop("values"), measure.pop("changes")
            verdict = {key: change.pop(key) for key in ("p", "beyond_noise")}
            measure |= {"a": a, "b": b, "change": change, **verdict}
        return dict(zip("ab", report.pop("variants"), strict=True)) | report


def _of_deals(series: Series, results: Results) -> Figures:
    tally, sides = results.by_seat(), len(series.bots)
    figures: Figures = {}
    for side, wins in enumerate(tally.wins):
        name = f"{seat_name(series, side)} win{'s' * (len(seats_of(series, side)) == 1)}"
        figures["seats", name, "rate"] = wins / tally.deals
    if sides > 1:
        figures["seats", "ties", "rate"] = tally.ties / tally.deals
    spread = sqrt(fmean(stats.deviation(scores) ** 2 for scores in tally.scores))
    figures["play", "mean score", "number"] = sum(tally.totals) / (sides * tally.deals)
    figures["play", "deviation of scores", "number"] = spread
    if sides > 1:
        figures["play", "winning margin", "number"] = stats.average(tally.margins)
    return figures | _of_play(tally)


def _of_any_deals(series: Series, results: Results) -> Figures:
    """For any sides but one alone. Ties, margins and one side's scores would depend on them."""
    tally, game = results.by_seat(), series.game
    dealers = game.rulebook.seating(series.players)[game.dealer(series.players)]
    figures: Figures = {
        ("seats", "the leader's edge", "rate"): _edge(tally, 0),
        ("seats", "the dealer's edge", "rate"): _edge(tally, dealers),
    }
    return figures | _of_any_play(series, results)


def _of_any_play(series: Series, results: Results) -> Figures:
    tally = results.by_seat()
    figures: Figures = {("play", "all sides' scores", "number"): sum(tally.totals) / tally.deals}
    return figures | _of_play(tally)


def _of_play(tally: PlayTally) -> Figures:
    figures: Figures = {}
    figures["play", "moves in a deal", "number"] = stats.average(tally.lengths)
    figures["play", "moves on offer", "number"] = tally.options / (tally.moves or 1)
    for rule, points in sorted(tally.stakes.items(), key=lambda item: (-item[1], item[0])):
        figures["rules", rule, "number"] = points / tally.deals
    return figures


def _of_skill(series: Series, results: Results) -> Figures:
    tally = results.by_bot()
    if len(series.bots) == 1:
        return {("skill", f"{series.bots[0]} wins", "rate"): tally.wins[0] / tally.deals}
    return {("skill", f"{series.bots[0]} beats {series.bots[1]}", "rate"): _share(tally, 0)}


def _of_edge(series: Series, results: Results) -> Figures:
    name = f"{series.bots[0]}'s edge over {series.bots[1]}"
    return {("skill", name, "rate"): _edge(results.by_bot(), 0)}


def _share(tally: PlayTally, side: int) -> float:
    """A tie counts as an even share, so that a side with no edge wins one deal in `sides`."""
    return (tally.wins[side] + tally.ties / len(tally.wins)) / tally.deals


def _edge(tally: PlayTally, side: int) -> float:
    """0 for an even share of the wins and 1 for all of them, however many sides there are."""
    even = 1 / len(tally.wins)
    return (_share(tally, side) - even) / (1 - even)


def _of_matches(series: Series, results: Results) -> Figures:
    return {("matches", "deals in a match", "number"): stats.average(results.match_lengths)}


TOPICS = {
    "seats": "Who wins",
    "play": "Scores and play",
    "rules": "Points in a deal, by rule",
    "upsets": "Deals in which a rule changes who wins",
    "skill": "What skill is worth",
    "matches": "Matches",
}


def shown(measure: dict[str, Any]) -> tuple[str, str, str, str]:
    """A measure's two values, its change and the change's interval, for people to read."""
    scale, digits, mark = (100, 1, "%") if measure["unit"] == "rate" else (1, 2, "")
    a, b = (f"{measure[game]['value'] * scale:z,.{digits}f}{mark}" for game in "ab")
    change, low, high = (f"{end * scale:+z,.{digits}f}" for end in measure["change"].values())
    return a, b, change, f"{low} to {high}"


def verdict(measure: dict[str, Any]) -> str:
    if measure["beyond_noise"]:
        return "beyond noise"
    return "within noise" if any(measure["change"].values()) else "the same"


def conclusion(report: dict[str, Any], second: str = "B") -> str:
    changed = sum(measure["beyond_noise"] for measure in report["measures"])
    if changed:
        text = f"{changed} of {len(report['measures'])} measures changed beyond noise."
    else:
        text = "Nothing changed beyond noise; more deals may show a smaller change."
    # With one side, more wins may only mean an easier game.
    for measure in report["measures"] if len(report["a"]["bots"]) > 1 else ():
        if measure["topic"] == "skill" and measure["beyond_noise"]:
            more = "more" if measure["change"]["value"] > 0 else "less"
            text += f" Skill pays {more} in {second}."
        elif measure["topic"] == "skill":
            text += " Skill was not shown to pay more in either."
    return text


def setting(report: dict[str, Any], first: str = "A", second: str = "B") -> str:
    """How the figures were got, in a sentence or two."""
    games = report.get("variants") or [report["a"], report["b"]]
    decks = "on the same decks" if report["same_decks"] else "on decks of their own packs"
    text = f"{report['deals']:,} deals each, {decks}, for {counted(report['players'], 'player')}"
    text += f" ({', '.join(games[0]['bots'])}); seed {report['seed']}."
    if report["skill_deals"]:
        text += f" Skill: {report['skill_deals']:,} more, ties shared."
    if report["matches"]:
        text += f" Matches: {report['matches']:,}."
    if not report["same_sides"]:
        counts = a, b, *_ = [len(game["bots"]) for game in games]
        sides = "The sides differ"
        if a != b and "a" in report:
            sides = f"{first} has {counted(a, 'side')} and {second} has {b}"
        if min(counts) == 1:
            text += f" {sides}, so wins and skill are not compared."
        else:
            text += f" {sides}, so wins are given as edges:"
            text += " 0% is an even share, and 100% is every deal."
        text += " Ties, margins and one side's scores are not compared."
    return text


def comparison_csv(report: dict[str, Any]) -> str:
    heading = ["game_a", "game_b", "topic", "measure", "a", "b", "change", "low", "high", "p"]
    games = [report["a"]["title"], report["b"]["title"]]
    rows = [
        [
            *games,
            m["topic"],
            m["name"],
            m["a"]["value"],
            m["b"]["value"],
            *m["change"].values(),
            m["p"],
            m["beyond_noise"],
        ]
        for m in report["measures"]
    ]
    return to_csv([*heading, "beyond_noise"], rows)

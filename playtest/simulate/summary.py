"""What a simulation found, as a JSON-ready dict and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from fishbook.playtest.simulate import stats
from fishbook.playtest.simulate.card_sense import rung_name
from fishbook.playtest.simulate.deals import Series
from fishbook.playtest.simulate.rule_counts import rule_figures
from fishbook.playtest.simulate.tally import PlayTally, Results


def describe(series: Series) -> dict[str, Any]:
    game = series.game
    readings = {name: game.rulebook.chosen[name] for name in game.rulebook.advertised}
    return {"game": game.rulebook.name, "title": game.title, "readings": readings}


def seats_of(series: Series, side: int) -> list[int]:
    seating = series.game.rulebook.seating(series.players)
    return [seat for seat, each in enumerate(seating) if each == side]


def seat_name(series: Series, side: int) -> str:
    *others, last = seats = seats_of(series, side)
    name = f"seats {', '.join(map(str, others))} and {last}" if others else f"seat {last}"
    roles = ["leads"] * (0 in seats) + ["deals"] * (series.game.dealer(series.players) in seats)
    return f"{name} ({' and '.join(roles)})" if roles and len(series.bots) > 1 else name


def summarise(series: Series, results: Results, seconds: float) -> dict[str, Any]:
    """A side is one bot's, wherever it sat. There must be at least one deal."""
    tally, seated, sides = results.by_bot(), results.by_seat(), len(series.bots)
    deals, decided, stakes = tally.deals, sum(tally.wins), tally.stakes.total()
    among = stats.questions(sides)
    summary = describe(series) | {
        "players": series.players,
        "bots": list(series.bots),
        "rotate": series.rotate,
        "seed": series.seed,
        "deals": deals,
        "seconds": seconds,
        "wins": tally.wins,
        "ties": tally.ties,
        "mean_scores": [total / deals for total in tally.totals],
        "sides": [{"bot": bot} | _fortunes(tally, side) for side, bot in enumerate(series.bots)],
        "seats": [
            {"name": seat_name(series, side), "wins": seated.wins[side]}
            | _fortunes(seated, side)
            | {"advantage": stats.proportion(seated.wins[side], decided, 1 / sides, among)}
            for side in range(sides)
        ],
        "seats_mix_skill": _mixes_seat_and_skill(series),
        "tie_rate": stats.proportion(tally.ties, deals),
        "margin": _spread(tally.margins),
        "length": _spread(tally.lengths),
        "branching": {"mean": tally.options / (tally.moves or 1), "most": tally.widest},
        "rules": [
            {"name": name, "points_per_deal": points / deals, "share": points / stakes}
            for name, points in sorted(tally.stakes.items(), key=lambda item: (-item[1], item[0]))
            if points
        ],
    }
    if series.matches:
        played = results.match_lengths.total()
        summary |= {
            "matches": played,
            "match_wins": results.match_wins,
            "match_ties": played - sum(results.match_wins),
            "match_win_rates": [
                stats.proportion(wins, played, among=among) for wins in results.match_wins
            ],
            "deals_per_match": _spread(results.match_lengths),
        }
    return summary


def _mixes_seat_and_skill(series: Series) -> bool:
    """Unlike bots must share the seats evenly, which they do not if the result picks the dealer."""
    is_even = series.rotate and not (series.matches and series.game.has_field("next_dealer"))
    return len(set(series.bots)) > 1 and not is_even


def _fortunes(tally: PlayTally, side: int) -> dict[str, Any]:
    among = stats.questions(len(tally.wins))
    return {
        "win_rate": stats.proportion(tally.wins[side], tally.deals, among=among),
        "share_of_decided": stats.proportion(tally.wins[side], sum(tally.wins), among=among),
        "score": _spread(tally.scores[side], tally.totals[side], among),
    }


def _spread(
    histogram: Mapping[int, int], total: int | None = None, among: int = 1
) -> dict[str, Any]:
    return {
        "mean": stats.mean(histogram, total, among),
        "deviation": stats.deviation(histogram),
        "least": min(histogram),
        "most": max(histogram),
    }


def summary_csv(summary: Mapping[str, Any]) -> str:
    """One figure a row, so that the files of several runs can be stacked."""
    rows = []
    for measure, of, figure in _figures(summary):
        cells = figure.values() if isinstance(figure, dict) else (figure, None, None)
        rows.append([summary["title"], measure, of, *cells])
    return to_csv(["game", "measure", "of", "value", "low", "high"], rows)


def _figures(summary: Mapping[str, Any]) -> Iterator[tuple[str, str, Any]]:
    def spread(name: str, of: str, figures: Mapping[str, Any]) -> list[tuple[str, str, Any]]:
        return [(f"{name}_{key}", of, figure) for key, figure in figures.items()]

    for key in ("players", "seed", "deals", "ties", "tie_rate", "matches", "match_ties"):
        if key in summary:
            yield key, "", summary[key]
    sides = [
        side | {"name": f"side {index} ({side['bot']})", "wins": summary["wins"][index]}
        for index, side in enumerate(summary["sides"])
    ]
    for part in (*sides, *summary["seats"]):
        for key in ("wins", "win_rate", "share_of_decided", "advantage"):
            if key in part:
                yield key, part["name"], part[key]
        yield from spread("score", part["name"], part["score"])
    for key in ("margin", "length", "branching", "deals_per_match"):
        yield from spread(key, "", summary.get(key, {}))
    for side, rate in zip(sides, summary.get("match_win_rates", ()), strict=False):
        yield "match_win_rate", side["name"], rate
    for rule in summary["rules"]:
        yield "points_per_deal", rule["name"], rule["points_per_deal"]
        yield "share_of_points", rule["name"], rule["share"]
    if counts := summary.get("rule_counts"):
        yield from rule_figures(counts)
    for rung in (summary.get("skill") or {}).get("rungs", ()):
        yield "skill_share", rung_name(rung), rung["share"]


def to_csv(heading: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(heading)
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return out.getvalue()


def _inert(cell: Any) -> Any:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    if not isinstance(cell, str):
        return cell
    risky = cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{cell}" if risky else cell

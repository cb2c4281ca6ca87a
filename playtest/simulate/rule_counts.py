"""What each rule did in some deals: how often it fired, and what it decided."""

from collections.abc import Iterator, Mapping
from typing import Any

from fishbook.playtest.simulate import stats
from fishbook.playtest.simulate.deals import Series, tracer_of
from fishbook.playtest.simulate.tally import RuleTally

_FIGURES = ("fires_in", "times", "points", "swing", "changes_winner")


def count_rules(series: Series, tally: RuleTally) -> dict[str, Any]:
    """In the rulebook's order. A rule that gave no points has None for what they decided."""
    rules = []
    for origin in tracer_of(series).rules:
        name = origin.name
        times, points = tally.histogram(name, "times"), tally.histogram(name, "points")
        if times[0] == tally.deals and origin.game == "prelude":
            continue  # it is in every game, and no news that this one has no use for it
        rule: dict[str, Any] = dict.fromkeys(_FIGURES) | {
            "fires_in": stats.proportion(tally.deals - times[0], tally.deals),
            "times": stats.amount(times),
        }
        if points[0] < tally.deals:
            rule |= {
                "points": stats.amount(points),
                "swing": stats.amount(tally.histogram(name, "swing")),
                "changes_winner": stats.proportion(tally.upsets[name], tally.deals),
            }
        rules.append({"name": name, "text": origin.text} | rule)
    return {"deals": tally.deals, "rules": rules}


def scoring_rules(counts: Mapping[str, Any]) -> list[dict[str, Any]]:
    """The most decisive first."""
    rules = [rule for rule in counts["rules"] if rule["points"]]
    return sorted(rules, key=lambda r: (-r["changes_winner"]["value"], -r["swing"]["value"]))


def rule_figures(counts: Mapping[str, Any]) -> Iterator[tuple[str, str, Any]]:
    yield "deals_counted", "", counts["deals"]
    for rule in counts["rules"]:
        yield from ((key, rule["name"], rule[key]) for key in _FIGURES if rule[key])

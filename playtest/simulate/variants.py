"""What the report on many variants says, in words and as CSV."""

from collections.abc import Mapping
from typing import Any

from fishbook.dsl.english import listed
from fishbook.playtest.simulate.summary import to_csv
from fishbook.playtest.simulate.wording import give_or_take


def is_range(report: Mapping[str, Any]) -> bool:
    return bool(report["varied"] and report["varied"]["text"])


def name_of(report: Mapping[str, Any], index: int) -> str:
    """As "B", "N=2" or "capture=fewest"."""
    label: str = report["variants"][index]["label"]
    if not report["varied"]:
        return label
    return f"{'N' if is_range(report) else report['varied']['name']}={label}"


def is_constant(measure: Mapping[str, Any]) -> bool:
    return not any(c[key] for c in measure["changes"] if c for key in ("value", "low", "high"))


def is_marked(measure: Mapping[str, Any], index: int) -> bool:
    return bool(measure["changes"][index] and measure["changes"][index]["beyond_noise"])


def leading_measures(report: Mapping[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """With their titles: what the varied rule decides, and what skill is worth."""
    name = report["varied"]["name"] if is_range(report) else None
    titled = []
    for measure in report["measures"]:
        if measure["topic"] == "upsets" and measure["name"] == name:
            titled.append((f"Deals in which “{name}” changes who wins", measure))
        elif measure["topic"] == "skill":
            titled.append((f"What skill is worth: {measure['name']}", measure))
    return sorted(titled, key=lambda each: each[1]["topic"] == "skill")


def conclusions(report: Mapping[str, Any]) -> list[str]:
    places, base = range(len(report["variants"])), name_of(report, report["baseline"])
    measures = report["measures"]
    changed = sum(any(is_marked(measure, at) for at in places) for measure in measures)
    lines = [f"Against {base}, {changed} of {len(measures)} measures changed beyond noise."]
    if all(map(is_constant, measures)):
        lines = ["The variants played exactly alike in these deals."]
        if not report["matches"]:
            lines[0] += " A rule of the match shows only with --matches N."
        return lines
    if not changed:
        lines = [f"Against {base}, nothing changed beyond noise; more deals may show a change."]
    has_rivals = all(len(variant["bots"]) > 1 for variant in report["variants"])
    for _, measure in leading_measures(report):
        if measure["topic"] == "upsets":
            first, last = (give_or_take(measure["values"][at], "rate") for at in (0, -1))
            lines.append(
                f"“{measure['name']}” changes who wins in {first} of deals at {name_of(report, 0)},"
                f" and in {last} at {name_of(report, -1)}."
            )
        elif has_rivals:  # with one side, more wins may only mean an easier game
            ways: dict[str, list[str]] = {}
            for at in filter(lambda at: is_marked(measure, at), places):
                way = "more" if measure["changes"][at]["value"] > 0 else "less"
                ways.setdefault(way, []).append(name_of(report, at))
            said = ", and ".join(f"{way} in {listed(names, 'and')}" for way, names in ways.items())
            lines.append(
                f"Skill pays {said}."
                if ways
                else "No variant was shown to change what skill is worth."
            )
    return lines


def variants_csv(report: Mapping[str, Any]) -> str:
    heading = ["variant", "game", "topic", "measure", "value", "low", "high"]
    heading += ["change", "change_low", "change_high", "p", "beyond_noise"]
    rows = [
        [
            name_of(report, at),
            variant["title"],
            measure["topic"],
            measure["name"],
            *measure["values"][at].values(),
            *(measure["changes"][at] or dict.fromkeys(range(5))).values(),
        ]
        for measure in report["measures"]
        for at, variant in enumerate(report["variants"])
    ]
    return to_csv(heading, rows)

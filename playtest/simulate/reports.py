"""A simulation, or a comparison of many variants, as one page that draws its own plots."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fishbook.playtest.simulate import charts, variants, wording
from fishbook.playtest.simulate.card_sense import rung_name
from fishbook.playtest.simulate.comparison import TOPICS, setting
from fishbook.playtest.simulate.findings import findings
from fishbook.playtest.simulate.rule_counts import scoring_rules
from fishbook.playtest.simulate.tally import Results


def simulation_page(summary: Mapping[str, Any], results: Results) -> str:
    tally, counts = results.by_seat(), summary.get("rule_counts")
    shapes = [
        ("A side’s score in a deal", "points", sum(tally.scores, Counter[int]())),
        ("The winning margin", "points", tally.margins),
        ("The length of a deal", "moves", tally.lengths),
        ("The length of a match", "deals", results.match_lengths),
    ]
    return _render(
        "simulation.html.j2",
        summary=summary,
        findings=list(findings(summary)),
        shapes=[(*about, charts.histogram(each)) for *about, each in shapes if len(each) > 1],
        counts=counts,
        scoring=scoring_rules(counts) if counts else [],
        rung_name=rung_name,
    )


def variants_page(report: dict[str, Any]) -> str:
    values = (
        [int(each["label"]) for each in report["variants"]] if variants.is_range(report) else []
    )
    across = charts.Scale(values[0], values[-1], 1) if values else None
    return _render(
        "variants.html.j2",
        report=report,
        topics=TOPICS,
        setting=setting(report),
        places=[across.at(value) for value in values] if across else [],
        variants=variants,
    )


def _render(template: str, **given: Any) -> str:
    templates = Environment(
        loader=PackageLoader("fishbook.playtest.simulate"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {"scale_for": charts.scale_for, "wording": wording}
    return templates.get_template(template).render(given)

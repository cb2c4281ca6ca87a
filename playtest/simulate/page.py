"""A comparison of two games as one self-contained page of plots."""

import io
import warnings
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from fishbook.playtest.extras import require
from fishbook.playtest.simulate.comparison import (
    TOPICS,
    Comparison,
    conclusion,
    setting,
    shown,
    verdict,
)

_COLOURS = {"a": "#0072b2", "b": "#e69f00"}
_EDGE = "edge in % (0: an even share of the wins)"
_MOST_BINS = 40
_MOST_BARS = 20
_STYLE = {
    "text.parse_math": False,  # a rule's name is never a formula
    "svg.fonttype": "none",
    "svg.hashsalt": "fishbook",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
}


def require_plots() -> Any:
    return require("matplotlib", "plots", "--html")


def comparison_page(comparison: Comparison, report: dict[str, Any]) -> str:
    matplotlib = require_plots()
    with matplotlib.rc_context(matplotlib.rcParamsDefault | _STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # the browser draws the text, in its own fonts
        plots = [(title, _address(axes)) for title, axes in _plots(comparison, report)]
    templates = Environment(
        loader=PackageLoader("fishbook.playtest.simulate"),
        autoescape=True,
        undefined=StrictUndefined,
    )
    return templates.get_template("comparison.html.j2").render(
        report=report,
        plots=plots,
        topics=TOPICS,
        colours=_COLOURS,
        setting=setting(report),
        conclusion=conclusion(report),
        shown=shown,
        verdict=verdict,
    )


def _plots(comparison: Comparison, report: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    def topic(name: str) -> list[dict[str, Any]]:
        return [measure for measure in report["measures"] if measure["topic"] == name]

    same_sides, rivals = comparison.same_sides, len(report["a"]["bots"]) > 1
    if topic("seats"):
        yield TOPICS["seats"], _bars(topic("seats"), "% of deals" if same_sides else _EDGE, 100)
    if topic("skill") and not rivals:
        yield TOPICS["skill"], _bars(topic("skill"), "% of deals won", 100)
    elif topic("skill") and same_sides:
        axes = _bars(topic("skill"), "% of deals won, ties shared (dashed: no skill)", 100)
        axes.set_xlim(0, 100)
        axes.axvline(100 / len(report["a"]["bots"]), color="#444", linestyle="--", linewidth=1)
        yield TOPICS["skill"], axes
    elif topic("skill"):
        yield TOPICS["skill"], _bars(topic("skill"), _EDGE, 100)
    tallies = [comparison.trials["deals"].total(game).by_seat() for game in (0, 1)]
    if same_sides:
        scores = [sum(tally.scores, Counter[int]()) for tally in tallies]
        yield "A side's score in a deal", _histograms(scores, "points")
    if same_sides and rivals:
        yield "The winning margin", _histograms([tally.margins for tally in tallies], "points")
    if topic("rules"):
        rules = sorted(topic("rules"), key=lambda rule: -rule["a"]["value"] - rule["b"]["value"])
        yield TOPICS["rules"], _bars(rules[:_MOST_BARS], "points won or lost", 1)
    if trial := comparison.trials.get("matches"):
        lengths = [trial.total(game).match_lengths for game in (0, 1)]
        yield "The length of a match", _histograms(lengths, "deals")
    elif any(len(tally.lengths) > 1 for tally in tallies):
        yield "The length of a deal", _histograms([tally.lengths for tally in tallies], "moves")


def _axes(height: float = 3.0) -> Any:
    figure = require("matplotlib.figure", "plots", "--html").Figure
    return figure(figsize=(5.2, height), layout="constrained").add_subplot()


def _bars(measures: Sequence[Mapping[str, Any]], unit: str, scale: int) -> Any:
    axes = _axes(max(3.0, 0.9 + 0.36 * len(measures)))
    for game, offset in (("a", -0.2), ("b", 0.2)):
        estimates = [measure[game] for measure in measures]
        axes.barh(
            [row + offset for row in range(len(measures))],
            [scale * each["value"] for each in estimates],
            xerr=[scale * (each["high"] - each["value"]) for each in estimates],
            height=0.38,
            color=_COLOURS[game],
            label=game.upper(),
            error_kw={"linewidth": 1, "capsize": 2},
        )
    axes.set_yticks(range(len(measures)), [_label(measure["name"]) for measure in measures])
    spare = max(0.0, (3 - len(measures)) / 2)
    axes.set_ylim(len(measures) - 0.4 + spare, -0.6 - spare)
    if unit == _EDGE:
        axes.axvline(0, color="#444", linewidth=1)
    else:
        axes.set_xlim(left=0)
    axes.set_xlabel(unit)
    return axes


def _label(name: str) -> str:
    name = "".join(char if char.isprintable() else " " for char in name)
    return name if len(name) <= 30 else name[:29] + "…"


def _histograms(histograms: Sequence[Mapping[int, int]], unit: str) -> Any:
    least, most = min(map(min, histograms)), max(map(max, histograms))
    width = ceil((most - least + 1) / _MOST_BINS)
    bins = (most - least) // width + 1
    edges = [least - 0.5 + width * index for index in range(bins + 1)]
    axes = _axes()
    for game, histogram in zip("ab", histograms, strict=True):
        shares, count = [0.0] * bins, sum(histogram.values())
        for value, times in histogram.items():
            shares[(value - least) // width] += 100 * times / count
        axes.stairs(shares, edges, color=_COLOURS[game], fill=True, alpha=0.25)
        axes.stairs(shares, edges, color=_COLOURS[game], linewidth=1.5, label=game.upper())
    axes.xaxis.get_major_locator().set_params(integer=True)
    axes.set_xlabel(unit if width == 1 else f"{unit}, in steps of {width:,}")
    axes.set_ylabel("% of the time")
    return axes


def _address(axes: Any) -> str:
    """The plot as an image that the page itself holds."""
    axes.figure.legend(loc="outside upper right", ncols=2)
    image = io.BytesIO()
    axes.figure.savefig(image, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + b64encode(image.getvalue()).decode()

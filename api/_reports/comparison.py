"""What `compare` found, of two games or of many, on the terminal."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import click

from fishbook._console.playtests import say_table, short
from fishbook._console.terminal import say
from fishbook.dsl.diagnostics import printable
from fishbook.playtest.simulate import (
    TOPICS,
    conclusion,
    setting,
    shown,
    variants,
    verdict,
    wording,
)

_WIDTH, _NAME_WIDTH, _PLOT_WIDTH = 96, 36, 48


def say_pair(report: dict[str, Any]) -> None:
    for game in "ab":
        say(f"{game.upper()}: {click.style(printable(report[game]['title']), bold=True)}")
    say(printable(setting(report)) + "\n")
    rows = [["", "A", "B", "Change", "95% interval", ""]]
    for topic, heading in TOPICS.items():
        if measures := [measure for measure in report["measures"] if measure["topic"] == topic]:
            rows.append([heading])
            rows += [[f"  {each['name']}", *shown(each), verdict(each)] for each in measures]
    say_table(rows)
    say("\n" + conclusion(report))


def say_variants(report: dict[str, Any]) -> None:
    names = [variants.name_of(report, at) for at in range(len(report["variants"]))]
    if varied := report["varied"]:
        title = click.style(printable(report["variants"][report["baseline"]]["title"]), bold=True)
        about = f"{varied['name']}: {varied['text']}" if varied["text"] else varied["name"]
        say(f"{title}, varying {printable(about)}")
    for variant in () if varied else report["variants"]:
        say(f"{variant['label']}: {click.style(printable(variant['title']), bold=True)}")
    _say_filled(
        f"{setting(report)} ± is a 95% interval, and * marks a change from"
        f" {names[report['baseline']]} that is beyond noise."
    )
    for topic, heading in TOPICS.items():
        if measures := [each for each in report["measures"] if each["topic"] == topic]:
            say("\n" + click.style(heading, bold=True))
            _say_measures(names, measures)
    for title, measure in variants.leading_measures(report):
        if not variants.is_constant(measure):
            say("\n" + click.style(printable(title), bold=True))
            _say_plot(names, measure["values"])
    say()
    for line in variants.conclusions(report):
        _say_filled(line)


def _say_filled(text: str, indent: str = "") -> None:
    say(textwrap.fill(printable(text), _WIDTH, initial_indent=indent, subsequent_indent=indent))


def _say_measures(names: Sequence[str], measures: Sequence[Mapping[str, Any]]) -> None:
    """A column for each that varies, in as many tables as it takes to fit."""
    labels = ["  ", *(f"  {name}" for name in names)]
    tables, same = [[labels]], []
    for measure in measures:
        cells = [wording.give_or_take(each, measure["unit"]) for each in measure["values"]]
        name = short(measure["name"], _NAME_WIDTH)
        if variants.is_constant(measure):
            same.append(f"{name} {cells[0]}")
            continue
        marks = ("*" if variants.is_marked(measure, at) else " " for at in range(len(names)))
        column = [f"{name} ", *map("".join, zip(cells, marks, strict=True))]
        if tables[-1][1:] and sum(max(map(len, c)) + 2 for c in [*tables[-1], column]) > _WIDTH:
            tables.append([labels])
        tables[-1].append(column)
    for columns in tables:
        if columns[1:]:
            say_table(zip(*columns, strict=True))
    if same:
        _say_filled(f"The same in all: {'; '.join(same)}", "  ")


def _say_plot(names: Sequence[str], rates: Sequence[Mapping[str, float]]) -> None:
    low, high = min(each["low"] for each in rates), max(each["high"] for each in rates)
    margin = max(map(len, names))
    for name, rate in zip(names, rates, strict=True):
        start, middle, end = (
            round(_PLOT_WIDTH * (rate[key] - low) / (high - low or 1))
            for key in ("low", "value", "high")
        )
        whisker = " " * start + "─" * (middle - start) + "o" + "─" * (end - middle)
        say(f"  {printable(name):<{margin}}  {rate['value']:z6.1%}  │{whisker}")

"""Figures as people read them, on a terminal or a page."""

from collections.abc import Mapping
from typing import Any

from fishbook.dsl.english import counted

RULE_NOTES = {
    "firing": "A rule that allows a move fires when the move is made; one that forbids, on a turn "
    "when it takes a move away; any other, when it changes something.",
    "points": "Swing is the gap between the sides that get most and least from a rule. It changes "
    "who wins if the same deal, less its points, would have other winners or a tie.",
}


def rate(estimate: Mapping[str, Any], sign: str = "") -> str:
    if estimate["value"] is None:
        return "-"
    value, low, high = (f"{100 * estimate[key]:{sign}.1f}" for key in ("value", "low", "high"))
    return f"{value}% ({low} to {high})"


def amount(estimate: Mapping[str, Any]) -> str:
    text = f"{estimate['value']:z,.2f}"
    if estimate["low"] == estimate["high"]:
        return text
    return f"{text} ({estimate['low']:z,.2f} to {estimate['high']:z,.2f})"


def spread(figures: Mapping[str, Any]) -> str:
    least, most = figures["least"], figures["most"]
    if least == most:
        return f"always {least:,}"
    return f"{figures['mean']['value']:,.1f} on average, from {least:,} to {most:,}"


def give_or_take(estimate: Mapping[str, Any], unit: str) -> str:
    """For an interval that reaches as far either way."""
    scale, digits, mark = (100, 1, "%") if unit == "rate" else (1, 2, "")
    value, reach = estimate["value"] * scale, (estimate["high"] - estimate["value"]) * scale
    return f"{value:z,.{digits}f}{mark} ±{reach:,.{digits}f}"


def how_much(summary: Mapping[str, Any]) -> str:
    played = counted(summary["deals"], "deal")
    if "matches" in summary:
        return f"{counted(summary['matches'], 'match', 'matches')} of {played} in all"
    return played


def why_seats_mix_skill(summary: Mapping[str, Any]) -> str:
    cause, advice = "The bots kept their seats", "--rotate parts them"
    if "matches" in summary:
        cause = "Unlike bots may not have shared the seats evenly"
        advice = "play single deals with --rotate, or give every side the same bot"
    return f"{cause}, so any advantage mixes seat and skill: {advice}."

"""What `simulate` found, on the terminal."""

import textwrap
from collections.abc import Mapping
from typing import Any

import click

from fishbook._console.playtests import say_table, short
from fishbook._console.terminal import say
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.simulate import card_sense_finding, rung_name, scoring_rules, wording

_WIDTH, _NAME_WIDTH = 96, 36


def say_summary(summary: Mapping[str, Any]) -> None:
    bots = summary["bots"]
    alike = len(set(bots)) == 1
    played = f"{wording.how_much(summary)} in {summary['seconds']:.1f} s"
    say(click.style(printable(summary["title"]), bold=True), newline=False)
    say(f" for {summary['players']}: {played}, seed {summary['seed']}.")
    together = f", widened to hold for all {len(bots)} sides at once" if len(bots) > 2 else ""
    say(f"Bots: {printable(', '.join(bots))}. Ranges are 95% intervals{together}.\n")
    if not alike:
        heading = ["Bot", "Wins", "Of decided deals", "Score"]
        say_table(
            [heading]
            + [
                [
                    f"  {s['bot']}",
                    wording.rate(s["win_rate"]),
                    wording.rate(s["share_of_decided"]),
                    _score(s),
                ]
                for s in summary["sides"]
            ]
        )
        say()
    if len(bots) == 1:
        (side,) = summary["seats"]
        say(f"Deals won         {wording.rate(side['win_rate'])}")
        say(f"Score             {wording.spread(side['score'])}")
    else:
        _say_seats(summary)
    say(f"Moves in a deal   {wording.spread(summary['length'])}")
    say("Moves on offer    {mean:.1f} on average, at most {most:,}".format(**summary["branching"]))
    if "matches" in summary:
        say(f"Deals in a match  {wording.spread(summary['deals_per_match'])}\n")
        rest = "  tied" if len(bots) > 1 else "  lost"
        rates = enumerate(summary["match_win_rates"])
        say_table(
            [["Side", "Matches won"]]
            + [[f"  {side} ({bots[side]})", wording.rate(rate)] for side, rate in rates]
            + [[rest, f"{summary['match_ties'] / summary['matches']:.1%}"]]
        )
    if counts := summary.get("rule_counts"):
        _say_counts(counts)
    elif summary["rules"]:
        say()
        say_table(
            [["Rule", "Points a deal", "Share"]]
            + [
                [f"  {rule['name']}", f"{rule['points_per_deal']:,.2f}", f"{rule['share']:.1%}"]
                for rule in summary["rules"]
            ]
        )
    if skill := summary.get("skill"):
        _say_skill(skill)


def _say_counts(counts: Mapping[str, Any]) -> None:
    say(f"\nThe rules, in {counted(counts['deals'], 'deal')}:")
    say_table(
        [["Rule", "Fires in", "Times a deal"]]
        + [
            [_named(rule), wording.rate(rule["fires_in"]), wording.amount(rule["times"])]
            for rule in counts["rules"]
        ]
    )
    say(textwrap.fill(wording.RULE_NOTES["firing"], _WIDTH))
    if rules := scoring_rules(counts):
        say()
        say_table(
            [["Rule", "Points a deal", "Swing", "Changes who wins"]]
            + [
                [
                    _named(rule),
                    *(wording.amount(rule[key]) for key in ("points", "swing")),
                    wording.rate(rule["changes_winner"]),
                ]
                for rule in rules
            ]
        )
        say(textwrap.fill(wording.RULE_NOTES["points"], _WIDTH))


def _named(rule: Mapping[str, Any]) -> str:
    return "  " + short(rule["name"], _NAME_WIDTH)


def _say_skill(skill: Mapping[str, Any]) -> None:
    say()
    say_table(
        [["Card sense", "Deals", "Of decided deals" if skill["even_share"] else "Won"]]
        + [
            [f"  {rung_name(r)}", f"{r['deals']:,}", wording.rate(r["share"])]
            for r in skill["rungs"]
        ]
    )
    say(textwrap.fill(printable(card_sense_finding(skill)), _WIDTH))


def _say_seats(summary: Mapping[str, Any]) -> None:
    say_table(
        [["Seat", "Wins", "Advantage", "Score"]]
        + [
            [
                f"  {s['name']}",
                wording.rate(s["win_rate"]),
                wording.rate(s["advantage"], "+z"),
                _score(s),
            ]
            for s in summary["seats"]
        ]
        + [["  ties", wording.rate(summary["tie_rate"]), "", ""]]
    )
    say("Advantage is the share of decided deals, less an even share. Score is mean ± deviation.")
    if summary["seats_mix_skill"]:
        say(textwrap.fill(wording.why_seats_mix_skill(summary), _WIDTH))
    say()
    say(f"Winning margin    {wording.spread(summary['margin'])}")


def _score(part: Mapping[str, Any]) -> str:
    return f"{part['score']['mean']['value']:z,.2f} ± {part['score']['deviation']:,.2f}"

"""What a simulation shows, in a sentence for each question that a designer asks."""

from collections.abc import Iterator, Mapping
from typing import Any

from fishbook.dsl.english import counted, listed
from fishbook.playtest.simulate.card_sense import card_sense_finding
from fishbook.playtest.simulate.rule_counts import scoring_rules
from fishbook.playtest.simulate.wording import rate, why_seats_mix_skill

_NAMED = 3


def findings(summary: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Each question, and its answer."""
    if len(summary["bots"]) == 1:
        yield "Can it be won?", f"{rate(summary['seats'][0]['win_rate'])} of deals are won."
    else:
        yield "Is it fair?", _fairness(summary)
    if counts := summary.get("rule_counts"):
        if (rules := scoring_rules(counts)) and rules[0]["changes_winner"]["value"]:
            name, share = rules[0]["name"], rate(rules[0]["changes_winner"])
            yield (
                "What decides it?",
                f"Most often “{name}”: it changes who wins in {share} of deals.",
            )
        idle = [f"“{rule['name']}”" for rule in counts["rules"] if not rule["fires_in"]["value"]]
        if len(idle) > _NAMED + 1:
            idle[_NAMED:] = [f"{len(idle) - _NAMED} more"]
        answer = f"{listed(idle, 'and')} never fired" if idle else "Every rule fired"
        yield "Is every rule used?", f"{answer} in {counted(counts['deals'], 'deal')}."
    if skill := summary.get("skill"):
        yield "Does card sense pay?", card_sense_finding(skill)


def _fairness(summary: Mapping[str, Any]) -> str:
    if summary["seats_mix_skill"]:
        return f"These deals cannot say. {why_seats_mix_skill(summary)}"
    favoured = [seat for seat in summary["seats"] if (seat["advantage"]["low"] or 0) > 0]
    if favoured:
        best = max(favoured, key=lambda seat: seat["advantage"]["value"])
        return f"The advantage is with {best['name']}: {rate(best['advantage'], '+z')}."
    for seat in summary["seats"]:
        if (seat["advantage"]["high"] or 0) < 0:
            return f"The odds are against {seat['name']}: {rate(seat['advantage'], '+z')}."
    return "No seat was shown to have an advantage."

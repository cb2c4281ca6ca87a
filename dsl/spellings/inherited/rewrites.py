"""A rule for points in other words, with blanks for what a sentence changes in it."""

from __future__ import annotations

import re

from fishbook.dsl.spellings.inherited.finding import feats_of, points_of, rewritten
from fishbook.dsl.spellings.sentence import Earlier
from fishbook.dsl.syntax import Node

_CONTESTS = ("for_most", "for_fewest", "for_best", "for_lowest")


def _in_place_of(rule: Earlier, node: Node, words: str) -> str:
    """The rule with other words for a phrase, and for its article."""
    before = re.sub(r"(?i)\b(?:the|an?)\s+$", "", rule.statement.text[: node.start])
    return rewritten(rule, len(before), node.end, words)


def priced(rule: Earlier) -> str | None:
    points = points_of(rule)
    is_plain = points and points.kind == "numbers"
    return rewritten(rule, points.start, points.end, "$points") if points and is_plain else None


def price(rule: Earlier) -> str | None:
    """Just the number that an event scores."""
    points = points_of(rule) if rule.tree.kind == "event" and priced(rule) else None
    return points and rule.text(points)


def reckoned(rule: Earlier) -> str | None:
    """An event whose points vary, with a blank for the usual number, or else for them all."""
    points = points_of(rule)
    if rule.tree.kind != "event" or not points or points.kind == "numbers":
        return None
    if points.kind in ("choice", "doubling", "redoubling"):
        points = points.children[2 if points.kind == "choice" and points.children[2:] else 0]
    return _in_place_of(rule, points, "$points")


def doubled(rule: Earlier) -> str | None:
    text, points = priced(rule), points_of(rule)
    return text and points and text.replace("$points", str(2 * points.children[0].value))


def special(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := points_of(rule)):
        return None
    usual = rule.text(points)
    return rewritten(rule, points.start, points.end, f"$points if $case , otherwise {usual}")


def special_at_scoring(rule: Earlier) -> str | None:
    if rule.tree.kind != "closing" or not (text := priced(rule)):
        return None
    usual = rule.tree.children[0].children[0].value
    return text.replace("$points", f"( $points if $case , otherwise {usual} )")


def two_prices(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := points_of(rule)):
        return None
    return _in_place_of(rule, points, "$points if $case , otherwise $usual")


def capped(rule: Earlier) -> str | None:
    """An event that scores just so many times in a deal."""
    if not (effects := rule.tree.find("effects")) or not points_of(rule):
        return None
    scoring = rule.text(effects)
    counted = f"if the tally is less than $limit , {scoring} , then add 1 to the tally"
    return f"the tally is $counter // {rewritten(rule, effects.start, effects.end, counted)}"


def without_a_suit(rule: Earlier) -> str | None:
    """A contest in which a side counts 0 in some case, without that case."""
    best = rule.tree.find("for_best")
    choice = best and next((node for node in best.walk() if node.kind == "choice"), None)
    if not choice or [node.value for node in choice.children[0].children] != [0]:
        return None
    return (
        rewritten(rule, choice.start, choice.children[2].start, "") if choice.children[2:] else None
    )


def twice(rule: Earlier) -> str | None:
    if rule.tree.kind != "event" or not (points := points_of(rule)) or points.kind != "numbers":
        return None
    return rewritten(rule, points.end, points.end, ", doubled if $case")


def provided(rule: Earlier) -> str | None:
    if effects := rule.tree.find("effects"):
        return rewritten(rule, effects.start, effects.start, "$proviso ,")
    end = len(rule.statement.text)
    return rewritten(rule, end, end, "$proviso") if rule.tree.kind == "closing" else None


def unconditional(rule: Earlier) -> str | None:
    effects, proviso = rule.tree.find("effects"), rule.tree.find("unless")
    return effects and proviso and rewritten(rule, proviso.start, effects.start, "")


def tied(rule: Earlier) -> str | None:
    reward = rule.tree.find(*_CONTESTS)
    return reward and rewritten(rule, reward.children[0].end, reward.end, "$tie")


def contest(rule: Earlier) -> str | None:
    reward, points = rule.tree.find(*_CONTESTS), points_of(rule)
    return reward and points and rewritten(rule, points.end, reward.children[0].end, "for $feat")


def tallied(rule: Earlier) -> str | None:
    """Points that are held back until the deal is scored."""
    effects, points = rule.tree.find("effects"), points_of(rule)
    if not effects or not points:
        return None
    earned = rule.text(points)
    kept = rewritten(rule, effects.start, effects.end, f"add {earned} to the tally")
    return f"the tally is a counter for each side // {kept} // score the tally $proviso"


def for_a_sweep(rule: Earlier) -> str | None:
    return provided(rule) if rule.tree.kind == "event" and ("sweep",) in feats_of(rule) else None


def closing_name(rule: Earlier) -> str | None:
    return rule.statement.label if rule.tree.kind == "closing" else None

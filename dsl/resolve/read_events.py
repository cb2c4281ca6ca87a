"""Trees to events, `score` rules and laws."""

import re
from itertools import pairwise
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.model import both, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.names import Need
from fishbook.dsl.resolve.read_calls import supplied_by_calls
from fishbook.dsl.resolve.read_cards import supplied_by
from fishbook.dsl.resolve.read_effects import effects
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.syntax import Node


def event(rule: Clauses, tree: Node) -> r.Event:
    opening = tree.children[0]
    moment: Any = "call" if opening.kind == "called" else opening.kind.replace("_", " ")
    calls = rule.calls(opening.children[0]) if moment == "call" else []
    supplied: list[Need] = ["free hands", "card", "move"] if moment == "move" else ["free hands"]
    ranges = []
    for each in tree.children:
        if each.kind == "each":
            ranges.append(rule.range(each.children[0]))
            supplied += supplied_by(ranges[-1])
            if ranges[-1] == "build":
                raise Fault("each-build", rule.entry.at(each))
    parts = [tree, *(each for each in tree.children if each.kind == "branch")]
    for before, branch in pairwise(parts):
        if not before.find("if", "unless"):
            raise Fault("stray-otherwise", rule.entry.at(branch))
    with rule.having(*supplied, *supplied_by_calls(calls)):
        condition = _when(rule, tree) if moment == "move" else rule.provisos(tree)
        first = _effects(rule, tree, moment)
        others = tuple(r.Branch(rule.provisos(b), _effects(rule, b, moment)) for b in parts[1:])
    names, repeats = tuple(call.name for call in calls), tree.find("while", "until") is not None
    at_once = tree.find("simultaneous")
    if at_once and (repeats or any(over.endswith("in turn") for over in ranges)):
        other = '"while" or "until"' if repeats else '"in turn"'
        raise Fault("not-at-once", rule.entry.at(at_once), other=other)
    return r.Event(
        rule.origin, moment, tuple(ranges), condition, first, names, others, repeats, bool(at_once)
    )


def _effects(rule: Clauses, part: Node, moment: str) -> tuple[r.Effect, ...]:
    node = part.find("effects")
    assert node
    return effects(rule, node, moment)


def _when(rule: Clauses, tree: Node) -> p.When:
    cards, verb = tree.children[0].children
    subject = rule.cards(cards)
    doing: p.Condition | None = None
    if term := verb.find("NAME"):
        doing = rule.condition(term)
    elif verb.words != "is played":
        doing = p.Flag(verb.words)
    return p.When(subject, doing, tuple(rule.each_proviso(tree)))


def closing(rule: Clauses, tree: Node) -> r.Scoring:
    counted = tree.find("for_each")
    reward = tree.find("for_most", "for_fewest", "for_best", "for_lowest", "for_all")
    with rule.having("free hands"):
        points = rule.number(tree.children[0])
        each = rule.winnable(counted.children[0]) if counted else None
        if each and counted and (past := counted.find("past")):
            won = p.Count(both(p.Held("pile", "player"), each))
            excess = p.Arithmetic("past", won, rule.number(past.children[0]))
            points, each = p.Arithmetic("times", points, excess), None
        earned = _earned(rule, reward) if reward else None
        shared = bool(reward and reward.find("shared"))
        tied = reward.find("if_tied") if reward else None
        if_tied = rule.number(tied.children[0]) if tied else None
        condition, at_once = rule.provisos(tree), tree.find("simultaneous") is not None
        return r.Scoring(rule.origin, points, each, earned, condition, shared, if_tied, at_once)


def _earned(rule: Clauses, reward: Node) -> p.Condition:
    what, ties = reward.children[0], reward.find("ties", "shared", "if_tied") is not None
    if reward.kind in ("for_best", "for_lowest"):
        return p.Leads(rule.number(what), ties, reward.kind == "for_lowest")
    if reward.kind == "for_all":
        cards = rule.winnable(what)
        several = len(fixed_faces(cards) or "..") > 1
        says_any = what.kind == "list" and re.search(
            r"\bor\b", rule.entry.text(what), re.IGNORECASE
        )
        article = rule.entry.article_before(what)
        says_all = re.match(r"for\s+all\b", rule.entry.text(reward), re.IGNORECASE)
        if (
            several
            and not says_all
            and (says_any or article == "a" or (what.kind == "NAME" and not article))
        ):
            raise Fault("all-or-any", rule.entry.at(what))
        return p.Won(cards)
    if len(what.children) > limits.TIE_BREAKS + 1:
        raise Fault(
            "rule-too-large", rule.entry.at(what), limit=limits.TIE_BREAKS, what="tie-breaks"
        )
    return p.Most(tuple(map(rule.winnable, what.children)), reward.kind == "for_fewest", ties)


def law(rule: Clauses, tree: Node) -> r.Law:
    with rule.having("free hands"):
        return r.Law(rule.origin, rule.condition(tree.children[0]))


def symmetry(rule: Clauses, node: Node) -> r.Symmetry:
    suits = tuple(dict.fromkeys(face.suit for face in rule.names.faces if face.suit))
    if every := node.find("equals", "equals_alike"):
        if not every.words.startswith("suits"):
            return r.Symmetry(rule.origin, ())
        named = suits
    else:
        spots = [(each.value, rule.entry.at(each)) for each in node.children]
        named = tuple(dict.fromkeys(rule.names.look_up(*spot).text for spot in spots))
    if len(named) < 2 or not {*named} <= {*suits}:
        raise Fault("not-suits", rule.entry.at(node))
    return r.Symmetry(rule.origin, named)

"""Trees to the rules for moves."""

import re
from collections.abc import Callable
from typing import Any, Literal

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.model import ANYWHERE, fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.names import Need
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.syntax import Node

_BUILDINGS: dict[str, Any] = {
    "may start build": "start", "may raise build": "raise", "may lower build": "lower",
    "may add to build": "add", "may lower loose card": "lower loose",
}  # fmt: skip
_PLURAL = re.compile(r"that (?:total|make)\b", re.IGNORECASE)


def _subject(rule: Clauses, node: Node) -> p.Cards:
    with rule.having("card"):
        return rule.cards(node)


def _proviso(rule: Clauses, tree: Node, *more: Need) -> p.Condition | None:
    with rule.having("card", "move", *more):
        return rule.provisos(tree)


def _takeable(rule: Clauses, node: Node) -> p.Cards:
    cards = rule.cards(node)
    if not zones(cards) & {"table", "pile"}:
        hint = 'To win cards from elsewhere, use an event: "when a card captures, capture ...".'
        where = "on the table or in a pile"
        raise Fault("out-of-reach", rule.entry.at(node), where=where, hint=hint)
    return cards


def _take(rule: Clauses, tree: Node) -> r.Take:
    each, pool_node = tree.find("each"), tree.find("pool")
    groups, target = tree.find("groups"), tree.find("totals", "makes_with_it")
    over = each.children[0].words if each else None
    if each and over not in ("opponent", "other side"):
        raise Fault("bad-each", rule.entry.at(each))
    if groups and not target:
        raise Fault(
            "bad-groups", rule.entry.at(groups), why="this does not say what a group totals"
        )
    more: list[Need] = ["opponent"] if each else []
    total: p.Number | None = None
    with rule.having("card", *more):
        subject = rule.cards(tree.children[1 if each else 0])
        everything = p.Fixed(frozenset(face.text for face in rule.names.faces), "card")
        pool = _takeable(rule, pool_node.children[0]) if pool_node else everything
        if target:
            total = rule.number(target.children[0])
            if target.kind == "makes_with_it":
                total = p.WithIt(total)
    quantity = _quantity(rule, tree, pool)
    if target and not groups and quantity != (1,) and _PLURAL.match(rule.entry.text(target)):
        raise Fault("each-or-together", rule.entry.at(target))
    condition, instead = _proviso(rule, tree, *more), tree.find("instead") is not None
    return r.Take(
        rule.origin, subject, quantity, groups is not None, pool, total, condition, instead, over
    )


def _quantity(
    rule: Clauses, tree: Node, pool: p.Cards
) -> tuple[int, ...] | Literal["any", "every"]:
    written, taken = tree.find("quantity"), tree.find("groups", "pool")
    assert taken
    if written is None:
        article = rule.entry.article_before(taken)
        if article == "a" and rule.entry.text(taken).lower() != "groups":
            return (1,)
        whole = zones(pool) != ANYWHERE or article == "the" or len(fixed_faces(pool) or ()) == 1
        if taken.kind == "groups" or not whole:
            raise Fault("how-many", rule.entry.at(taken))
        return "every"
    amount = written.children[0]
    if amount.kind == "many":
        return "any" if amount.words == "any" else "every"
    what = "the number taken"
    sizes = tuple(sorted({rule.within(n, 1, limits.PACK_CARDS, what) for n in amount.children}))
    if taken.kind == "groups" and sizes != (1,):
        why = "a card takes one group, any groups or every group"
        raise Fault("bad-groups", rule.entry.at(written), why=why)
    return sizes


def _also_take(rule: Clauses, tree: Node) -> r.AlsoTake:
    subject = _subject(rule, tree.children[0])
    with rule.having("card", "move"):
        cards = _takeable(rule, tree.children[1])
    return r.AlsoTake(rule.origin, subject, cards, _proviso(rule, tree))


def _trail(rule: Clauses, tree: Node) -> r.Trail:
    return r.Trail(rule.origin, _subject(rule, tree.children[0]), _proviso(rule, tree))


def _build(rule: Clauses, tree: Node) -> r.Build:
    subject, how = _subject(rule, tree.children[0]), _BUILDINGS[tree.children[1].words]
    touched: list[Need] = ["build"] if how in ("raise", "lower", "add") else []
    groups = tree.find("with_groups") is not None
    return r.Build(rule.origin, subject, how, groups, _proviso(rule, tree, *touched))


def _builds_for(rule: Clauses, tree: Node) -> r.BuildsFor:
    return r.BuildsFor(rule.origin, _subject(rule, tree.children[0]))


def _ban(rule: Clauses, tree: Node) -> r.Ban:
    kind = tree.children[1].words.replace("be played", "play")
    return r.Ban(rule.origin, _subject(rule, tree.children[0]), kind, _proviso(rule, tree))


def _chooser(rule: Clauses, node: Node) -> p.Cards | None:
    return None if node.kind == "whole_hand" else _subject(rule, node)


def _compulsion(rule: Clauses, tree: Node) -> r.Compulsion:
    return r.Compulsion(rule.origin, _chooser(rule, tree.children[0]))


def _preference(rule: Clauses, tree: Node) -> r.Preference:
    chooser, extreme, measure = tree.children
    subject = _chooser(rule, chooser)
    with rule.having("card", "move"):
        return r.Preference(rule.origin, subject, extreme.words == "greatest", rule.number(measure))


def _burial(rule: Clauses, tree: Node) -> r.Burial:
    with rule.having():
        return r.Burial(rule.origin, rule.cards(tree.children[0]))


PLAYS: dict[str, Callable[[Clauses, Node], r.Rule]] = {
    "take": _take, "also_take": _also_take, "trail": _trail, "build": _build,
    "builds_for": _builds_for, "ban": _ban, "compulsion": _compulsion, "preference": _preference,
    "burial": _burial,
}  # fmt: skip

"""Trees to the rules for moves."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.model import ANYWHERE, fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.resolve.read_cards import supplied_by
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.syntax import Node

_BUILDINGS: dict[str, Any] = {
    "may start build": "start", "may raise build": "raise", "may lower build": "lower",
    "may add to build": "add", "may lower loose card": "lower loose",
    "may raise loose card": "raise loose", "may add to loose card": "add loose",
    "may be lowered by build": "lowered", "may be lowered by loose card": "lowered loose",
    "may be build by itself": "alone",
}  # fmt: skip
_PLURAL = re.compile(r"that (?:total|make)\b", re.IGNORECASE)


def _subject(rule: Clauses, node: Node) -> p.Cards:
    with rule.having("card"):
        return rule.cards(node)


def _proviso(rule: Clauses, tree: Node, *more: Need) -> p.Condition | None:
    with rule.having("card", "move", "offers", *more):
        return rule.provisos(tree)


def _every_card(rule: Clauses) -> p.Cards:
    return p.Fixed(frozenset(face.text for face in rule.names.faces), "card")


def _played(rule: Clauses, node: Node) -> tuple[Node, r.Together | None]:
    """The cards that a rule is about, and how many of them a move plays, if not one."""
    if node.kind != "together":
        return node, None
    counts = rule.counts(node.children[0], limits.TOGETHER, "the number of cards played")
    alike = node.find("alike")
    if alike and (attribute := alike.find("ATTRIBUTE")) and rule.aspect(attribute) != "rank":
        found, wanted = "another attribute", "the one that is a card's rank"
        raise Fault("wrong-kind", rule.entry.at(attribute), found=found, wanted=wanted)
    together = r.Together(tuple(sorted(counts)), alike is not None)
    return node.children[1], None if counts == (1,) else together


def _each(rule: Clauses, tree: Node) -> tuple[p.Range | None, list[Need]]:
    over = rule.range(each.children[0]) if (each := tree.find("each")) else None
    return over, supplied_by(over) if over else []


def _takeable(rule: Clauses, node: Node) -> p.Cards:
    cards = rule.cards(node)
    if not zones(cards) & {"table", "pile", "zone"}:
        hint = 'To win cards from elsewhere, use an event: "when a card captures, capture ...".'
        where = "on the table or in a pile"
        raise Fault("out-of-reach", rule.entry.at(node), where=where, hint=hint)
    return cards


def _take(rule: Clauses, tree: Node) -> r.Take:
    (over, more), pool_node = _each(rule, tree), tree.find("pool")
    groups, target = tree.find("groups"), tree.find("totals", "makes_with_it")
    played, together = _played(rule, tree.children[1 if over else 0])
    if groups and not target:
        raise Fault(
            "bad-groups", rule.entry.at(groups), why="this does not say what a group totals"
        )
    total: p.Number | None = None
    with rule.having("card", *more):
        subject = rule.cards(played)
        pool = _takeable(rule, pool_node.children[0]) if pool_node else _every_card(rule)
        if target:
            total = rule.number(target.children[0])
            if target.kind == "makes_with_it":
                total = p.WithIt(total)
    quantity = _quantity(rule, tree, pool)
    if target and not groups and quantity != (1,) and _PLURAL.match(rule.entry.text(target)):
        raise Fault("each-or-together", rule.entry.at(target))
    condition, instead = _proviso(rule, tree, *more), tree.find("instead") is not None
    return r.Take(
        rule.origin, subject, quantity, groups is not None, pool, total, condition, instead, over,
        together,
    )  # fmt: skip


def reserve_captures(names: Names, rules: dict[Entry, r.Rule]) -> None:
    """Takes the cards that capture `in no other way` out of the other rules for capturing."""
    takes = {entry: rule for entry, rule in rules.items() if isinstance(rule, r.Take)}
    sole = {entry: entry.tree for entry in takes if entry.tree and entry.tree.find("sole")}
    for entry, tree in sole.items():
        rule = Clauses(names, entry)
        reserved = _subject(rule, _played(rule, tree.children[1 if tree.find("each") else 0])[0])
        for other in takes.keys() - sole.keys():
            subject = p.Combine("except", takes[other].subject, reserved)
            rules[other] = takes[other] = replace(takes[other], subject=subject)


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
    sizes = _amount(rule, written)
    if taken.kind == "groups" and sizes not in ((1,), "any", "every"):
        why = "a card takes one group, any groups or every group"
        raise Fault("bad-groups", rule.entry.at(written), why=why)
    return sizes


def _amount(rule: Clauses, written: Node) -> tuple[int, ...] | Literal["any", "every"]:
    amount = written.children[0]
    if amount.kind == "many":
        return "any" if amount.words == "any" else "every"
    what = "the number taken"
    return tuple(sorted({rule.within(n, 1, limits.PACK_CARDS, what) for n in amount.children}))


def _also_take(rule: Clauses, tree: Node) -> r.AlsoTake:
    (over, more), written = _each(rule, tree), tree.find("quantity")
    played, taken = [n for n in tree.children if n.kind not in ("each", "quantity", "if", "unless")]
    with rule.having("card", *more):
        subject = rule.cards(played)
    alone = [node for node in taken.walk() if node.find("chosen")] == [taken] and not written
    choice: list[Need] = ["choice"] if alone else []
    with rule.having("card", "move", *more, *choice):
        cards = _takeable(rule, taken)
    amount = _amount(rule, written) if written else "every"
    quantity = None if amount == "every" else amount
    return r.AlsoTake(rule.origin, subject, cards, _proviso(rule, tree, *more), over, quantity)


def _trail(rule: Clauses, tree: Node) -> r.Trail:
    played, together = _played(rule, tree.children[0])
    subject = _subject(rule, played)
    return r.Trail(rule.origin, subject, _proviso(rule, tree, "captures known"), together)


def _face_down(rule: Clauses, tree: Node) -> r.FaceDown:
    subject = _subject(rule, tree.children[0])
    return r.FaceDown(rule.origin, subject, _proviso(rule, tree, "captures known"))


def _build(rule: Clauses, tree: Node) -> r.Build:
    played, way = tree.children[:2]
    by_call, how = played.kind == "by_call", _BUILDINGS[way.words]
    if by_call and how not in ("start", "add", "add loose"):
        raise Fault("needs-a-card", rule.entry.at(way))
    subject = _every_card(rule) if by_call else _subject(rule, played)
    touched: list[Need] = ["build"] if how in ("raise", "lower", "add", "lowered") else []
    groups, using, material = tree.find("with_groups"), tree.find("using"), None
    if using:
        material = _subject(rule, using.children[0])
        if not zones(material) & {"pile", "zone"} or zones(material) == ANYWHERE:
            hint = 'Name where they lie, as in "using the top of each opponent\'s pile".'
            where = "said to be in a pile or a place"
            raise Fault("out-of-reach", rule.entry.at(using.children[0]), where=where, hint=hint)
    condition = _proviso(rule, tree, "captures known", *touched)
    every, joins = bool(groups and "every" in groups.words), tree.find("joining") is not None
    return r.Build(
        rule.origin, subject, how, groups is not None, condition, every, joins, material, by_call
    )


def _unbound(rule: Clauses, tree: Node) -> r.Unbound:
    return r.Unbound(rule.origin, _proviso(rule, tree, "captures known", "build"))


def _builds_for(rule: Clauses, tree: Node) -> r.BuildsFor:
    return r.BuildsFor(rule.origin, _subject(rule, tree.children[0]))


def _ban(rule: Clauses, tree: Node) -> r.Ban:
    kind = tree.children[1].words.replace("be played", "play")
    known: list[Need] = ["captures known"] if kind in ("trail", "build") else []
    known += ["build"] if kind == "build" else []
    return r.Ban(rule.origin, _subject(rule, tree.children[0]), kind, _proviso(rule, tree, *known))


def _chooser(rule: Clauses, node: Node) -> p.Cards | None:
    return None if node.kind == "whole_hand" else _subject(rule, node)


def _compulsion(rule: Clauses, tree: Node) -> r.Compulsion:
    return r.Compulsion(rule.origin, _chooser(rule, tree.children[0]))


def _duty(rule: Clauses, tree: Node) -> r.Duty:
    subject = _chooser(rule, tree.children[0])
    with rule.having("card", "move", "offers", "captures known", "build"):
        return r.Duty(rule.origin, subject, rule.condition(tree.children[1]))


def _preference(rule: Clauses, tree: Node) -> r.Preference:
    chooser, extreme, measure, *among = tree.children
    subject = _chooser(rule, chooser)
    with rule.having("card", "move"):
        greatest, number = extreme.words == "greatest", rule.number(measure)
        same = rule.number(among[0].children[0]) if among else None
        return r.Preference(rule.origin, subject, greatest, number, same)


def _burial(rule: Clauses, tree: Node) -> r.Burial:
    with rule.having():
        return r.Burial(rule.origin, rule.cards(tree.children[0]))


PLAYS: dict[str, Callable[[Clauses, Node], r.Rule]] = {
    "take": _take, "also_take": _also_take, "trail": _trail, "build": _build,
    "builds_for": _builds_for, "ban": _ban, "compulsion": _compulsion, "preference": _preference,
    "burial": _burial, "face_down": _face_down, "unbound": _unbound, "duty": _duty,
}  # fmt: skip

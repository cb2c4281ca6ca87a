"""Trees to events, `score` rules and laws."""

import re
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.names import Need
from fishbook.dsl.resolve.read_parts import supplied_by
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.resolve.terms import check_size
from fishbook.dsl.syntax import Node

_SIGNALS: dict[str, Any] = {
    "turn up card": "turn up", "deal again": "deal again", "end deal": "end", "win match": "win",
}  # fmt: skip
_AFTER_A_MOVE = (("move",), 'It can only follow a move, as in "when a card is played".')
_DURING_PLAY = (("opening", "dealt", "turn", "move"), "Play is already over at the end.")
_MOMENTS = {
    "play again": _AFTER_A_MOVE,
    "turn up card": _AFTER_A_MOVE,
    "deal again": (("opening",), 'A deal can only be thrown in "at the opening".'),
    "end deal": _DURING_PLAY,
    "give_turn": _DURING_PLAY,
}


def event(rule: Clauses, tree: Node) -> r.Event:
    opening = tree.children[0]
    moment: Any = opening.kind
    supplied: list[Need] = ["free hands", "card", "move"] if moment == "move" else ["free hands"]
    ranges = []
    for each in tree.children:
        if each.kind == "each":
            ranges.append(each.children[0].words)
            supplied += supplied_by(ranges[-1])
            if ranges[-1] == "build":
                raise Fault("each-build", rule.entry.at(each))
    with rule.having(*supplied):
        condition = _when(rule, tree) if moment == "move" else rule.provisos(tree)
        effects = [_effect(rule, node, moment) for node in tree.children[-1].children]
    return r.Event(rule.origin, moment, tuple(ranges), condition, tuple(effects))


def _when(rule: Clauses, tree: Node) -> p.When:
    cards, verb = tree.children[0].children
    subject = rule.cards(cards)
    doing: p.Condition | None = None
    if term := verb.find("NAME"):
        doing = rule.condition(term)
    elif verb.words != "is played":
        doing = p.Flag(verb.words)
    return p.When(subject, doing, tuple(rule.each_proviso(tree)))


def _party(rule: Clauses, node: Node) -> r.Party:
    named = node.children[1] if len(node.children) > 1 else None
    party: r.Party = named.words if named and named.kind == "everyone" else rule.seat(named)
    return party


def _effect(rule: Clauses, node: Node, moment: str) -> r.Effect:
    first, last = node.children[0], node.children[-1]
    moments, why = _MOMENTS.get(
        first.words if first.kind == "signal" else node.kind, ((moment,), "")
    )
    if moment not in moments:
        word = quoted(rule.entry.text(node))
        raise Fault("wrong-moment", rule.entry.at(node), word=word, why=why)
    match node.kind:
        case "score":
            return r.Score(rule.number(first), _party(rule, node))
        case "deduct":
            return r.Deduct(rule.number(first), _party(rule, node))
        case "collect":
            return r.Collect(rule.number(first), _party(rule, node))
        case "pay":
            return r.Pay(rule.number(first), _party(rule, node))
        case "pay_into":
            return _payment(rule, first, last)
        case "set_counter":
            counter, seat = rule.counter(first)
            return r.SetCounter(counter.name, seat, rule.number(last), add=False)
        case "add_to_counter":
            counter, seat = rule.counter(last)
            return r.SetCounter(counter.name, seat, rule.number(first), add=True)
        case "move_cards":
            held = last.kind == "held"
            place = last.children[-1].words if held else last.words.split()[-1]
            return r.MoveCards(rule.cards(first), place, rule.seat(last.find("seat")))
        case "capture_cards":
            return r.CaptureCards(rule.cards(first))
        case "draw" | "deal_to_table":
            return r.Draw(rule.number(first), "hand" if node.kind == "draw" else "table")
        case "show" | "hide":
            if any(face.copies > 1 for face in rule.names.faces):
                notes = [
                    e.note("the copies come from here") for e, _ in rule.names.of_kind("pack_has")
                ]
                raise Fault("copies-unseen", rule.entry.at(node), notes[-1:])
            return r.Reveal(rule.cards(first), node.kind == "show")
        case "give_turn":
            return r.GiveTurn(rule.seat(first))
    return r.PlayAgain() if first.words == "play again" else r.Signal(_SIGNALS[first.words])


def _payment(rule: Clauses, amount: Node, into: Node) -> r.PayInto:
    number, (counter, seat) = rule.number(amount), rule.counter(into)
    check_size(rule.names, rule.entry, number)
    parts = list(p.parts(number))
    if any(isinstance(part, p.Points) for part in parts) and any(
        isinstance(part, p.Counted) and part.counter == counter.name for part in parts
    ):
        raise Fault("tangled-payment", rule.entry.at(amount))
    return r.PayInto(number, counter.name, seat)


def closing(rule: Clauses, tree: Node) -> r.Scoring:
    counted = tree.find("for_each")
    reward = tree.find("for_most", "for_fewest", "for_best", "for_all")
    with rule.having("free hands"):
        points = rule.number(tree.children[0])
        each = rule.winnable(counted.children[0]) if counted else None
        earned = _earned(rule, reward) if reward else None
        return r.Scoring(rule.origin, points, each, earned, rule.provisos(tree))


def _earned(rule: Clauses, reward: Node) -> p.Condition:
    what, ties = reward.children[0], reward.find("ties") is not None
    if reward.kind == "for_best":
        return p.Leads(rule.number(what), ties)
    if reward.kind == "for_all":
        cards = rule.winnable(what)
        several = len(fixed_faces(cards) or "..") > 1
        says_any = what.kind == "list" and re.search(
            r"\bor\b", rule.entry.text(what), re.IGNORECASE
        )
        article = rule.entry.article_before(what)
        if several and (says_any or article == "a" or (what.kind == "NAME" and not article)):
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

"""Trees to events, `score` rules and laws."""

import re
from collections.abc import Iterator
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces, is_any_card, joined
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.names import Need
from fishbook.dsl.resolve.read_parts import negative, supplied_by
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
        condition = rule.provisos(tree, list(_move(rule, opening)) if moment == "move" else ())
        effects = [e for node in tree.children[-1].children for e in _effects(rule, node, moment)]
    return r.Event(rule.origin, moment, tuple(ranges), condition, tuple(effects))


def _move(rule: Clauses, moment: Node) -> Iterator[p.Condition]:
    subject, doing = rule.cards(moment.children[0]), moment.children[1]
    if not is_any_card(subject):
        yield p.Among(p.Place("played"), subject)
    if term := doing.find("NAME"):
        yield rule.condition(term)
    elif doing.words != "is played":
        yield p.Flag(doing.words)


def _party(rule: Clauses, node: Node) -> r.Party:
    named = node.children[1] if len(node.children) > 1 else None
    party: r.Party = named.words if named and named.kind == "everyone" else rule.seat(named)
    return party


def _effects(rule: Clauses, node: Node, moment: str) -> list[r.Effect]:
    first, last = node.children[0], node.children[-1]
    moments, why = _MOMENTS.get(
        first.words if first.kind == "signal" else node.kind, ((moment,), "")
    )
    if moment not in moments:
        word = quoted(rule.entry.text(node))
        raise Fault("wrong-moment", rule.entry.at(node), word=word, why=why)
    match node.kind:
        case "score":
            return [r.Score(rule.number(first), _party(rule, node))]
        case "deduct":
            return [r.Score(negative(rule.number(first)), _party(rule, node))]
        case "collect":
            return [r.Collect(rule.number(first), _party(rule, node))]
        case "pay":
            return [r.Collect(negative(rule.number(first)), _party(rule, node))]
        case "pay_into":
            return _payment(rule, first, last)
        case "set_counter":
            counter, seat = rule.counter(first)
            return [r.SetCounter(counter.name, seat, rule.number(last), add=False)]
        case "add_to_counter":
            counter, seat = rule.counter(last)
            return [r.SetCounter(counter.name, seat, rule.number(first), add=True)]
        case "move_cards":
            held = last.kind == "held"
            place = last.children[-1].words if held else last.words.split()[-1]
            return [r.MoveCards(rule.cards(first), place, rule.seat(last.find("seat")))]
        case "capture_cards":
            return [r.CaptureCards(rule.cards(first))]
        case "draw" | "deal_to_table":
            return [r.Draw(rule.number(first), "hand" if node.kind == "draw" else "table")]
        case "show" | "hide":
            if any(face.copies > 1 for face in rule.names.faces):
                notes = [
                    e.note("the copies come from here") for e, _ in rule.names.of_kind("pack_has")
                ]
                raise Fault("copies-unseen", rule.entry.at(node), notes[-1:])
            return [r.Reveal(rule.cards(first), node.kind == "show")]
        case "give_turn":
            return [r.GiveTurn(rule.seat(first))]
    return [
        r.GiveTurn("player") if first.words == "play again" else r.Signal(_SIGNALS[first.words])
    ]


def _payment(rule: Clauses, amount: Node, into: Node) -> list[r.Effect]:
    """Two effects, in an order that lets both see the same amount."""
    number, (counter, seat) = rule.number(amount), rule.counter(into)
    check_size(rule.names, rule.entry, number)
    parts = list(p.parts(number))
    loss, gain = r.Score(negative(number), "player"), r.SetCounter(counter.name, seat, number, True)
    if not any(isinstance(part, p.Points) for part in parts):
        return [loss, gain]
    if any(isinstance(part, p.Counted) and part.counter == counter.name for part in parts):
        raise Fault("tangled-payment", rule.entry.at(amount))
    return [gain, loss]


def closing(rule: Clauses, tree: Node) -> r.Event:
    reward = tree.find("for_each", "for_most", "for_fewest", "for_best", "for_all")
    with rule.having("free hands"):
        points, earned = rule.number(tree.children[0]), None
        if reward and reward.kind == "for_each":
            points = p.Arithmetic("times", points, rule.in_pile(reward.children[0]))
        elif reward:
            earned = _earned(rule, reward)
        conditions = [each for each in (rule.provisos(tree), earned) if each]
    condition = joined("and", conditions) if conditions else None
    return r.Event(rule.origin, "closing", ("side",), condition, (r.Score(points, "player"),))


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
        return p.Among(cards, p.Held("pile", "player"))
    if len(what.children) > limits.TIE_BREAKS + 1:
        raise Fault(
            "rule-too-large", rule.entry.at(what), limit=limits.TIE_BREAKS, what="tie-breaks"
        )
    measure: p.Number = rule.in_pile(what.children[0])
    above_any_count = p.Constant(sum(face.copies for face in rule.names.faces) + 1)
    for rival in what.children[1:]:
        weighted = p.Arithmetic("times", measure, above_any_count)
        measure = p.Arithmetic("plus", weighted, rule.in_pile(rival))
    return p.Leads(measure if reward.kind == "for_most" else negative(measure), ties)


def law(rule: Clauses, tree: Node) -> r.Law:
    with rule.having("free hands"):
        return r.Law(rule.origin, rule.condition(tree.children[0]))

"""Trees to the effects of events."""

from typing import Any

from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import Counter, fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.read_cards import NO_CARDS
from fishbook.dsl.resolve.read_numbers import ZERO
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.resolve.terms import check_size
from fishbook.dsl.syntax import Node

_SIGNALS: dict[str, Any] = {
    "turn up card": "turn up", "end deal": "end", "end deal without scoring": "halt",
    "win match": "win", "lose match": "lose", "declare deal drawn": "draw",
    "reverse order of play": "reverse",
}  # fmt: skip
"""Any other is named by its own words."""
_ORDERS: dict[str, Any] = {"in reverse order": "reverse", "as they lie": "lying"}
_LIST, _QUEUES = "list of cards", ("queue of numbers", "queue of seats")

_TURNS = ("move", "call", "after turn")
_PLAY = ("before deal", "before hands", "opening", "dealt", "turn", *_TURNS)
_AFTER_A_MOVE = (_TURNS, 'It can only follow a move, as in "when a card is played".')
_DURING_PLAY = (_PLAY, "Play is already over at the end.")
_BEFORE_SCORING = ((*_PLAY, "end"), 'The deal is over by then. Use "at the end".')
_MOMENTS = {
    "play again": _AFTER_A_MOVE,
    "turn up card": _AFTER_A_MOVE,
    "deal again": (("opening",), 'A deal can only be thrown in "at the opening".'),
    "end deal": _DURING_PLAY,
    "give_turn": _DURING_PLAY,
    "skip": _DURING_PLAY,
    "reverse order of play": _DURING_PLAY,
    "end deal without scoring": _BEFORE_SCORING,
    "ask": _BEFORE_SCORING,
}


def effects(rule: Clauses, node: Node, moment: str) -> tuple[r.Effect, ...]:
    for each in node.children:
        what = each.children[0].words if each.kind == "give_signal" else each.kind
        moments, why = _MOMENTS.get(what, ((moment,), ""))
        if moment not in moments:
            word = quoted(rule.entry.text(each))
            raise Fault("wrong-moment", rule.entry.at(each), word=word, why=why)
    return tuple(_effect(rule, each) for each in node.children)


def _effect(rule: Clauses, node: Node) -> r.Effect:
    first, last = node.children[0], node.children[-1]
    second = node.children[1] if node.children[1:] else None
    match node.kind:
        case "score":
            return r.Score(rule.number(first), rule.party(second))
        case "deduct":
            return r.Deduct(rule.number(first), rule.party(second))
        case "collect":
            return r.Collect(rule.number(first), rule.party(second))
        case "pay":
            return r.Pay(rule.number(first), rule.party(second))
        case "pay_into":
            return _payment(rule, first, last)
        case "multiply":
            party = first.words if first.kind == "everyone" else rule.owner(node)
            return r.Multiply(rule.number(last), party)
        case "set" | "clear":
            return _setting(rule, first, second)
        case "add":
            return _adding(rule, first, last)
        case "subtract":
            counter, seat = rule.variable(last, "a counter", "counter")
            less = p.Arithmetic("minus", ZERO, rule.number(first))
            return r.SetCounter(counter.name, seat, less, add=True)
        case "remove":
            kept, seat = rule.variable(last, "a list of cards", _LIST, "queue of numbers")
            if kept.queue:
                return r.Advance(kept.name, seat, rule.number(first))
            return r.SetCards(kept.name, seat, rule.cards(first), "remove")
        case "advance":
            queue, seat = rule.variable(first, "a queue", *_QUEUES)
            return r.Advance(queue.name, seat)
        case "move_cards":
            return _moving(rule, node)
        case "capture_cards":
            return r.CaptureCards(rule.cards(first))
        case "draw" | "deal_to_table":
            return r.Draw(rule.number(first), "hand" if node.kind == "draw" else "table")
        case "deal_to":
            return _dealing(rule, rule.number(first), last)
        case "show" | "hide":
            return _revealing(rule, node)
        case "let_count":
            return r.Let(_wild(rule, first), rule.number(last), None)
        case "let_stand":
            return r.Let(_wild(rule, first), None, rule.cards(last))
        case "let_be":
            return r.Let(_wild(rule, first), ZERO, None)
        case "ask":
            calls = tuple(call.name for call in rule.calls(node.children[1]))
            return r.Ask(rule.party(first), calls, last.kind == "at_once")
        case "give_turn":
            return r.GiveTurn(rule.seat(first))
        case "give_deal":
            return r.GiveDeal(rule.seat(first))
        case "skip":
            return r.Skip(rule.seat(first))
    if first.words == "play again":
        return r.PlayAgain()
    return r.Signal(_SIGNALS.get(first.words, first.words))


def _payment(rule: Clauses, amount: Node, into: Node) -> r.PayInto:
    number, (counter, seat) = rule.number(amount), rule.variable(into, "a counter", "counter")
    check_size(rule.names, rule.entry, number)
    payment = r.PayInto(number, counter.name, seat)
    if payment.reads_score and any(
        isinstance(part, p.Counted) and part.counter == counter.name for part in p.parts(number)
    ):
        raise Fault("tangled-payment", rule.entry.at(amount))
    return payment


def _setting(rule: Clauses, what: Node, to: Node | None) -> r.Effect:
    """With nothing to set it `to`, it goes back to how it started."""
    if what.kind == "seat" and what.words == r.LAST_TAKER:
        return r.SetSeat(r.LAST_TAKER, "player", rule.seat(to) if to else "nobody")
    sorts = ("counter", "seat", _LIST, *(_QUEUES if to else ()))
    kept, seat = rule.variable(what, "a variable", *sorts)
    if isinstance(kept, Counter) or kept.kind == "number":
        return r.SetCounter(kept.name, seat, rule.number(to) if to else ZERO, add=False)
    if kept.kind == "seat":
        return r.SetSeat(kept.name, seat, rule.seat(to) if to else "nobody")
    return r.SetCards(kept.name, seat, rule.cards(to) if to else NO_CARDS, "set")


def _adding(rule: Clauses, more: Node, to: Node) -> r.Effect:
    kept, seat = rule.variable(to, "a counter, list or queue", "counter", _LIST, *_QUEUES)
    if isinstance(kept, Counter):
        return r.SetCounter(kept.name, seat, rule.number(more), add=True)
    if kept.kind == "cards":
        return r.SetCards(kept.name, seat, rule.cards(more), "add")
    return r.Append(kept.name, seat, rule.seat(more) if kept.kind == "seat" else rule.number(more))


def _moving(rule: Clauses, node: Node) -> r.MoveCards:
    cards, where, *rest = node.children
    order: Any = _ORDERS[rest[0].words] if rest else "pack"
    under, zone = where.kind == "under", None
    to = where.children[0] if under and where.children else where
    place: Any = "table"
    if to.kind == "owned":
        place, zone = "zone", rule.variable(to, "a place", "place")[0]
    elif to.kind != "under":
        place = to.children[-1].words if to.kind == "held" else to.words.split()[-1]
    if under and place in ("table", "pile"):
        rule.need("table stack" if place == "table" else "pile stack", where)
    elif under and not (zone and zone.stacked):
        raise Fault("not-a-stack", rule.entry.at(to))
    name = zone.name if zone else ""
    return r.MoveCards(rule.cards(cards), place, rule.owner(to), name, under, order)


def _dealing(rule: Clauses, count: p.Number, to: Node) -> r.Draw:
    if to.kind not in ("held", "owned", "gathered"):
        return r.Draw(count, "hand", rule.party(to))
    party = to.children[0].words if to.kind == "gathered" else rule.owner(to)
    if to.children[-1].kind == "holding":
        return r.Draw(count, to.children[-1].words, party)
    rule.kept(to.children[-1], to if to.kind == "gathered" else None)
    return r.Draw(count, "zone", party, rule.variable(to, "a place", "place")[0].name)


def _revealing(rule: Clauses, node: Node) -> r.Reveal:
    """The top or bottom of the stock is reached without saying so."""
    cards = rule.cards(node.children[0])
    check_size(rule.names, rule.entry, cards)
    to = next((rule.party(each) for each in node.children[1:] if each.kind != "in_stock"), None)
    stock = node.find("in_stock") is not None or any(
        isinstance(part, p.End | p.Streak) and zones(part) == {"stock"} for part in p.parts(cards)
    )
    return r.Reveal(cards, node.kind == "show", to, stock and "stock" in zones(cards))


def _wild(rule: Clauses, node: Node) -> p.Cards:
    cards, wild = rule.cards(node), rule.names.wild
    if not rule.names.incomplete and not (wild and (fixed_faces(cards) or wild) <= wild):
        raise Fault("not-wild", rule.entry.at(node))
    return cards

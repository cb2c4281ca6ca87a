"""Trees to numbers."""

from __future__ import annotations

from typing import Any

from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import listed, quoted
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.context import Value
from fishbook.dsl.resolve.read_cards import NEEDS, NO_CARDS, CardPhrases, supplied_by
from fishbook.dsl.syntax import Node

ZERO = p.Constant(0)
_FACTS: dict[str, Any] = {
    "that build 's value": "that build's value", "number named": "value named",
    "deal number": "deal",
}  # fmt: skip


class NumberPhrases(CardPhrases):
    def _number(self, node: Node) -> Value:
        return p.Constant(node.value)

    def _numbers(self, node: Node) -> Value:
        if len(node.children) > 1:
            hint = f"Choose {listed(child.value for child in node.children[:8])}."
            fields = {"found": "a list of numbers", "wanted": "one number", "hint": hint}
            raise Fault("wrong-kind", self.entry.at(node), (), **fields)
        return p.Constant(node.children[0].value)

    def _its(self, node: Node) -> Value:
        what = node.children[1]
        if what.kind != "SCALE":
            word = self.entry.text(what).lower()
            hint = f'For the cards that share it, write "of its {word}".'
            fields = {"found": f"a {word}", "wanted": "cards or a number", "hint": hint}
            raise Fault("wrong-kind", self.entry.at(node), (), **fields)
        self.need("card", node)
        table = self.scale(what)
        return p.Its(p.PLAYING_VALUE if table == p.VALUE else table)

    def _fact(self, node: Node) -> Value:
        name = _FACTS.get(node.words, node.words)
        if name in NEEDS:
            self.need(NEEDS[name], node)
        return p.Fact(name)

    def _first_number(self, node: Node) -> Value:
        return p.Counted(self.variable(node, "a queue", "queue of numbers")[0].name, "player")

    def _times_called(self, node: Node) -> Value:
        seat, call = node.children[0], node.children[-1]
        return p.Called(self.names.call(call.value, self.entry.at(call)).name, self.seat(seat))

    def _points_of(self, node: Node) -> Value:
        span: Any = node.children[-1].words.partition("score")[0].strip() or "deal"
        return p.Points(span, self.owner(node))

    def _count_of(self, node: Node) -> Value:
        return p.Count(self.cards(node.children[0]))

    def _count_where(self, node: Node) -> Value:
        over = self.range(node.children[0])
        if len(node.children) == 1:
            return p.Fact("players") if over == "player" else p.HowMany(over, None)
        with self.supplying(supplied_by(over)):
            return p.HowMany(over, self.condition(node.children[1]))

    def _tally_of(self, node: Node) -> Value:
        how, scale, cards = node.children
        return p.Tally(how.words, self.scale(scale), self.cards(cards))

    def _fold_of(self, node: Node) -> Value:
        how, over, number = node.children
        if number.kind == "arithmetic" and number.children[1].words != "times":
            sign = number.children[1]
            raise Fault(
                "needs-brackets", self.entry.at(sign), word=quoted(sign.words), how=how.words
            )
        with self.supplying(supplied_by(steps := self.range(over))):
            return p.Fold(how.words.removesuffix(" by"), steps, self.number(number))

    def _arithmetic(self, node: Node) -> Value:
        left, how, right = node.children
        if left.kind == "pick" or (left.kind == "arithmetic" and left.children[-1].kind == "pick"):
            raise Fault("pick-brackets", self.entry.at(how), word=quoted(how.words))
        return p.Arithmetic(how.words, self.number(left), self.number(right))

    def _pick(self, node: Node) -> Value:
        how, left, right = node.children
        return p.Arithmetic(how.words.removesuffix(" of"), self.number(left), self.number(right))

    def _excess(self, node: Node) -> Value:
        number, past = node.children
        return p.Arithmetic("past", self.number(number), self.number(past.children[0]))

    def _power(self, node: Node) -> Value:
        return p.Arithmetic("power", self.number(node.children[0]), self.number(node.children[1]))

    def _doubling(self, node: Node) -> Value:
        return p.Doubled(self.number(node.children[0]), self.condition(node.children[1]))

    def _redoubling(self, node: Node) -> Value:
        number, times = map(self.number, node.children)
        return p.Arithmetic("times", number, p.Arithmetic("power", p.Constant(2), times))

    def _choice(self, node: Node) -> Value:
        then, condition, *rest = node.children
        first = self.value(then)
        if isinstance(first, p.Cards) and not (rest and rest[0].kind == "numbers"):
            test = self.condition(condition)
            return p.CardsChoice(test, first, self.cards(rest[0]) if rest else NO_CARDS)
        if not isinstance(first, p.Number):
            raise self.mismatch(then, first, "a number")
        return p.Choice(self.condition(condition), first, self.number(rest[0]) if rest else ZERO)

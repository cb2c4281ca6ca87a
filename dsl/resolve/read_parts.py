"""Trees to conditions, which completes the reading of phrases."""

from __future__ import annotations

from typing import Any

from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import (
    joined,
)
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.context import SEATS, Value, kind_of
from fishbook.dsl.resolve.read_cards import COMPARISONS, PLACES, supplied_by
from fishbook.dsl.resolve.read_numbers import ZERO, NumberPhrases
from fishbook.dsl.syntax import Node


def _is_it(node: Node) -> bool:
    return node.kind == "place" and node.words == "it"


def _one_list(nodes: tuple[Node, ...]) -> Node:
    items = [item for node in nodes for item in (node.children if node.kind == "list" else [node])]
    return Node("list", tuple(items), nodes[0].start, nodes[-1].end)


class Phrasing(NumberPhrases):
    def _either(self, node: Node) -> Value:
        return joined("or", [self.condition(child) for child in node.children])

    def _both(self, node: Node) -> Value:
        """Its "and" may end a list instead: `A, B and C`, or `holds all of A and B`."""
        if all(map(self._is_listed, node.children)):
            return self._list(_one_list(node.children))
        tests: list[Node] = []
        for child in node.children:
            last = tests[-1] if tests and tests[-1].kind == "holds_all" else None
            if last and self._is_listed(last.children[1]) and self._is_listed(child):
                cards = _one_list((last.children[1], child))
                tests[-1] = last._replace(children=(last.children[0], cards), end=child.end)
            else:
                tests.append(child)
        return joined("and", [self.condition(test) for test in tests])

    def _is_listed(self, node: Node) -> bool:
        """Whether it is cards, with no `in` or `except` that could reach back over the list."""
        if node.kind == "NAME":
            return isinstance(self.value(node), p.Cards)
        return node.kind in ("FACE", "kind", "list", "through")

    def _is(self, node: Node) -> Value:
        first, verb, *_, last = node.children
        denied, comparison = verb.words != "is", node.find("comparison")
        condition: p.Condition
        if comparison:
            how = COMPARISONS[comparison.words]
            condition = p.Compare(how, self.number(first), self.number(last))
            return p.Not(condition) if denied else condition
        if last.kind == "numbers" and len(last.children) > 1:
            condition = p.OneOf(self.number(first), tuple(n.value for n in last.children))
            return p.Not(condition) if denied else condition
        right = self.value(last)
        if isinstance(right, p.Condition) and _is_it(first):
            return p.Not(right) if denied else right  # this "it" is no card, as in "it is raining"
        left = self.value(first)
        if isinstance(left, p.Number) and isinstance(right, p.Number):
            return p.Compare("!=" if denied else "==", left, right)
        if isinstance(left, p.Cards) and isinstance(right, p.Cards):
            condition = p.Among(left, right)
        elif isinstance(left, SEATS) and isinstance(right, SEATS):
            condition = p.SameSeat(right, left) if left == "nobody" else p.SameSeat(left, right)
        elif isinstance(left, SEATS) and isinstance(right, p.ConditionTerm):
            theirs = p.NumberFor(left, p.Choice(right, p.Constant(1), ZERO))
            condition = right if left == "player" else p.Compare(">", theirs, ZERO)
        elif isinstance(left, p.Condition):
            raise self.mismatch(first, left, "a set of cards, a number or a seat")
        elif (
            isinstance(left, p.Cards) and isinstance(right, p.Number) and left != p.Place("played")
        ):
            raise self.mismatch(first, left, "a number")
        else:
            raise self.mismatch(last, right, kind_of(left))
        return p.Not(condition) if denied else condition

    def _is_in(self, node: Node) -> Value:
        cards, verb, others = node.children
        condition: p.Condition
        if others.kind in ("NAME", "owned") and isinstance(first := self.value(others), p.Counted):
            named = others if others.kind == "owned" else others._replace(children=(others,))
            self.variable(named, "a set of cards or a queue", "queue of numbers")
            condition = p.Queued(first.counter, first.seat, self.number(cards))
        else:
            condition = p.Among(self.cards(cards), self.cards(others))
        return condition if verb.words == "is" else p.Not(condition)

    def _is_in_state(self, node: Node) -> Value:
        subject, verb, state = node.children
        condition: p.Condition
        if state.words == "empty":
            return p.Empty(self.cards(subject), denied=verb.words != "is")
        if state.words == "bound to that build":
            condition = p.Bound(self.seat(subject))
            self.need("build", state)
        elif state.words.startswith("first"):
            if not _is_it(subject):
                self._must_be(subject, "it")
            condition = p.Flag(state.words.replace(" move", ""))
        else:
            self._must_be(subject, "that build" if state.words == "single" else "it")
            condition = p.Flag(state.words)
        return condition if verb.words == "is" else p.Not(condition)

    def _must_be(self, node: Node, words: str) -> None:
        value = self.value(node)
        if value != p.Place(PLACES.get(words, words)):
            found = "another set of cards" if isinstance(value, p.Cards) else kind_of(value)
            raise Fault("wrong-kind", self.entry.at(node), found=found, wanted=quoted(words))

    def _does(self, node: Node) -> Value:
        self._must_be(node.children[0], "it")
        self.need("move", node)
        return p.Flag(node.children[1].words)

    def _holds(self, node: Node) -> Value:
        holder, *amount, held = node.children
        sets = self.cards(holder), self.cards(held)
        if not amount:
            return p.HoldsAll(*sets) if held.kind.startswith("whole") else p.Holds(*sets, None)
        comparison, last = amount[0].find("comparison"), amount[0].children[-1]
        how: Any = COMPARISONS[comparison.words] if comparison else "=="
        return p.Holds(*sets, (how, 0 if last.kind == "none" else last.value))

    def _holds_all(self, node: Node) -> Value:
        return p.HoldsAll(*map(self.cards, node.children))

    def _divides(self, node: Node) -> Value:
        return p.Divides(self.cards(node.children[0]), self.number(node.children[1]))

    def _able(self, node: Node) -> Value:
        seat, ability = node.children
        if self.seat(seat) != "player":
            fields = {"found": "another seat", "wanted": '"the player"'}
            raise Fault("wrong-kind", self.entry.at(seat), (), **fields)
        self.need("free hands", node)
        flag = p.Flag("can capture")
        return flag if ability.words == "can capture" else p.Not(flag)

    def _card_able(self, node: Node) -> Value:
        self.need("captures known", node)
        flag = p.Flag("it can capture")
        return flag if node.words == "it can capture" else p.Not(flag)

    def _declared(self, node: Node) -> Value:
        return p.Not(p.Flag("declared")) if node.words.startswith("no ") else p.Flag("declared")

    def _has_played(self, node: Node) -> Value:
        return p.Not(p.Flag("has played")) if " not " in node.words else p.Flag("has played")

    def _has_called(self, node: Node) -> Value:
        times = self.number(node._replace(kind="times_called"))
        return p.Compare(">" if node.children[1].words == "has called" else "==", times, ZERO)

    def _has_most(self, node: Node) -> Value:
        lead, which, cards = node.children
        return p.Most((self.winnable(cards),), which.words == "fewest", lead.words != "player has")

    def _has_best(self, node: Node) -> Value:
        lead, which, number = node.children
        return p.Leads(self.number(number), lead.words != "player has", which.words == "lowest")

    def _there_is(self, node: Node) -> Value:
        *denied, over, condition = node.children
        found: p.Condition
        if over.kind == "any_move":
            with self.supplying(["card", "move", "value", "named", "captures known"]):
                found = p.Offered(self.condition(condition))
                if "offers" in self.needs:
                    raise Fault("nested-offer", self.entry.at(self.needs["offers"][0]))
            self.need("offers", node)
        else:
            with self.supplying(supplied_by(steps := self.range(over))):
                found = p.Exists(steps, self.condition(condition))
        return p.Not(found) if denied else found

"""Asking for the kind of phrase that a place needs, and noting what it leans on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from fishbook.dsl.diagnostics import Fault, Note, Spot
from fishbook.dsl.english import quoted
from fishbook.dsl.model import Counter, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.syntax import RANKS, Node, comparison_hint

Value: TypeAlias = p.Phrase | p.Seat

COUNTING_RANKS = list(RANKS)[1:10]


def kind_of(value: Value) -> str:
    if isinstance(value, str):
        return "a seat"
    if isinstance(value, p.Cards):
        return "a set of cards"
    return "a number" if isinstance(value, p.Number) else "a condition"


class Context:
    """The reading of one rule, which `Phrasing` completes. Its methods raise `Fault`.

    `needs` gathers what they lean on: the place in this rule, and within a term, if it is in one.
    """

    def __init__(self, names: Names, entry: Entry) -> None:
        self.names, self.entry = names, entry
        self.needs: dict[Need, tuple[Node, Spot | None]] = {}

    def value(self, node: Node) -> Value:
        read: Callable[[Node], Value] = getattr(self, f"_{node.kind.lower()}")
        return read(node)

    def cards(self, node: Node) -> p.Cards:
        if isinstance(value := self.value(node), p.Cards):
            return value
        raise self.mismatch(node, value, "a set of cards")

    def number(self, node: Node) -> p.Number:
        if isinstance(value := self.value(node), p.Number):
            return value
        raise self.mismatch(node, value, "a number")

    def condition(self, node: Node) -> p.Condition:
        if isinstance(value := self.value(node), p.Condition):
            return value
        raise self.mismatch(node, value, "a condition")

    def seat(self, node: Node | None) -> p.Seat:
        seat: p.Seat = node.words if node else "player"
        if node and seat == "that opponent":
            self.need("opponent", node)
        return seat

    def counter(self, node: Node) -> tuple[Counter, p.Seat]:
        seat, name = node.find("seat"), node.children[-1]
        counter = self.names.counters.get(name.value)
        if counter is None:
            found = self.value(name)
            what = "a term" if isinstance(found, p.NumberTerm) else kind_of(found)
            hint = 'A counter is declared as in "the pool is a counter".'
            raise Fault(
                "wrong-kind", self.entry.at(name), found=what, wanted="a counter", hint=hint
            )
        if seat and counter.owner is None:
            note = self.names.words[name.value].note("it is declared here")
            raise Fault("shared-counter", self.entry.at(node), [note], word=quoted(counter.name))
        return counter, self.seat(seat)

    def winnable(self, node: Node) -> p.Cards:
        cards = self.cards(node)
        if "pile" not in zones(cards):
            hint = 'This looks only in the pile. For cards elsewhere, use "the number of".'
            raise Fault("out-of-reach", self.entry.at(node), where="in a pile", hint=hint)
        return cards

    def need(self, need: Need, node: Node, inner: Spot | None = None) -> None:
        self.needs.setdefault(need, (node, inner))

    @contextmanager
    def supplying(self, needs: list[Need]) -> Iterator[None]:
        outer, self.needs = self.needs, {}
        yield
        self.needs = {**{k: v for k, v in self.needs.items() if k not in needs}, **outer}

    def mismatch(self, node: Node, value: Value, wanted: str) -> Fault:
        found, text, hint = kind_of(value), self.entry.text(node), ""
        notes: list[Note] = []
        entry = self.names.words.get(node.value) if node.kind == "NAME" else None
        if entry:
            notes.append(entry.note(f"it is defined as {found} here"))
        if (found, wanted) == ("a set of cards", "a number"):
            is_rank = isinstance(value, p.Fixed) and value.label in COUNTING_RANKS
            hint = f'Write "the number of {text}", or "the total value of {text}".'
            hint = (
                "Numbers are written in digits. Two to Ten are always ranks." if is_rank else hint
            )
        elif isinstance(value, p.Constant) and wanted == "a set of cards":
            if 1 <= value.number <= 10:
                hint = f'Ranks are spelt out: write "{list(RANKS)[value.number - 1]}".'
        elif (found, wanted) == ("a condition", "a number"):
            hint = 'Write "1 if", and then the condition, in brackets.'
        elif (found, wanted) == ("a number", "a condition"):
            hint = comparison_hint(self.entry.statement)
            hint = hint or f'Compare it with something, as in "{text} is at least 1".'
        elif (found, wanted) == ("a set of cards", "a condition"):
            hint = f'Say something of them, as in "the hand holds {text}".'
            line = self.entry.statement.text.lower()
            if "and" in line[: node.start].split()[-2:] + line[node.end :].split()[:1]:
                hint = f'Here "and" joins conditions, such as "the pile holds {text}".\n'
                hint += 'To list cards here, use "or".'
        elif (found, wanted) == ("a seat", "a set of cards"):
            hint = f'Write "the {text}\'s hand", or "the {text}\'s pile".'
        if entry and entry.level > self.entry.level:
            hint = f"Define it as {wanted}, or replace this rule too."
        hint = hint if len(text) <= 40 else ""
        return Fault(
            "wrong-kind", self.entry.at(node), notes, found=found, wanted=wanted, hint=hint
        )

"""Asking for the kind of phrase that a place needs, and noting what it leans on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from fishbook.dsl.diagnostics import AlreadyReported, Fault, Note, Spot
from fishbook.dsl.english import quoted
from fishbook.dsl.model import Counter, Variable, Zone, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.syntax import RANKS, Node, comparison_hint

Value: TypeAlias = p.Phrase | p.Seat

SEATS = (str, p.Remembered, p.Beside)
COUNTING_RANKS = list(RANKS)[1:10]


def kind_of(value: Value) -> str:
    if isinstance(value, SEATS):
        return "a seat"
    if isinstance(value, p.Cards):
        return "a set of cards"
    return "a number" if isinstance(value, p.Number) else "a condition"


def sort_of(kept: Counter | Variable | Zone) -> str:
    """As it is declared."""
    if isinstance(kept, Variable):
        single = "list of cards" if kept.kind == "cards" else "seat"
        return f"queue of {kept.kind}s" if kept.queue else single
    return "counter" if isinstance(kept, Counter) else "place"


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
        if node is None:
            return "player"
        if isinstance(value := self.value(node), SEATS):
            return value
        raise self.mismatch(node, value, "a seat")

    def owner(self, node: Node) -> p.Seat:
        """The seat in `the dealer's ...`, or the player."""
        whose = node.find("whose")
        return self.seat(whose.children[0] if whose else None)

    def party(self, node: Node | None) -> p.Party:
        party: p.Party = node.words if node and node.kind == "everyone" else self.seat(node)
        return party

    def kept(self, name: Node, owned: Node | None = None) -> Counter | Variable | Zone | None:
        """The variable or place with this name. `owned` is a phrase that gives it an owner."""
        names, key = self.names, name.value
        names.look_up(key, self.entry.at(name))
        found = names.counters.get(key) or names.variables.get(key) or names.zones.get(key)
        if found and owned and found.owner is None:
            note = names.words[key].note("it is declared here")
            raise Fault("shared-counter", self.entry.at(owned), [note], word=quoted(found.name))
        return found

    def variable(self, node: Node, wanted: str, *sorts: str) -> tuple[Any, p.Seat]:
        """What a phrase such as `the dealer's pool` names, and its owner. See `sort_of`."""
        name = node.children[-1]
        if name.kind == "keyword":
            raise self.mismatch(node, self.value(node), wanted)
        found = self.kept(name, node if node.find("whose") else None)
        if found and sort_of(found) in sorts:
            return found, self.owner(node)
        if found:
            what = f"a {sort_of(found)}"
        else:
            value = self.value(name._replace(kind="NAME"))
            what = "a term" if isinstance(value, p.NumberTerm) else kind_of(value)
        hint = f'A {sorts[0]} is declared as in "the pool is a {sorts[0]}".'
        raise Fault("wrong-kind", self.entry.at(name), found=what, wanted=wanted, hint=hint)

    def aspect(self, node: Node) -> str:
        """What cards are matched by: "rank", "suit", or a table."""
        word = node.children[0] if node.kind == "aspect" else node
        if word.kind == "SCALE":
            return self.scale(word)
        if word.kind == "ATTRIBUTE":
            return self.names.aspect(word.value, self.entry.at(word))
        return str(word.value)

    def rank_or_suit(self, node: Node) -> Any:
        if (aspect := self.aspect(node)) not in ("rank", "suit"):
            raise Fault("not-rank-or-suit", self.entry.at(node), name=aspect)
        return aspect

    def range(self, node: Node) -> Any:
        attribute = node.find("ATTRIBUTE")
        return self.rank_or_suit(attribute) if attribute else node.words

    def scale(self, node: Node) -> str:
        scale = self.names.layers.vocabulary.scales[node.value]
        if scale.text in self.names.values:
            return scale.text
        if self.names.incomplete:
            raise AlreadyReported
        raise self.names.meaningless(scale, self.entry.at(node))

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

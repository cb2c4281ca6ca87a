"""The parts of one rule, each read in the context that it has there."""

from collections.abc import Iterator
from contextlib import contextmanager

from fishbook.dsl.diagnostics import AlreadyReported, Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import fixed_faces, joined
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.resolve.read_parts import Phrasing
from fishbook.dsl.resolve.terms import check_size, define_terms
from fishbook.dsl.syntax import Node

_WHY: dict[Need, str] = {
    "card": 'No card is being played here. Only the rules for moves, and "when" a card is played,\n'
    "have one.",
    "move": 'There is no move to speak of here. Ask about it in an "if" after a rule for moves,\n'
    'or "when" a card is played.',
    "rank": 'It needs a range of ranks, such as "for each rank" or "there is a rank where".',
    "suit": 'It needs a range of suits, such as "for each suit" or "there is a suit where".',
    "build": 'It needs "there is a build where", or a rule that raises, lowers or adds to a build.',
    "opponent": 'It needs a range, such as "for each opponent" or "there is an opponent where".',
    "free hands": "What can be captured is settled by the rules for moves and the deal, so they\n"
    'cannot ask. To force a capture, write "a card must capture if it can".',
    "table stack": 'The table has a top only after the rule "the table is a stack".',
    "pile stack": 'A pile has a top only after the rule "the piles are stacks".',
}


class Clauses(Phrasing):
    def __init__(self, names: Names, entry: Entry) -> None:
        super().__init__(names, entry)
        self.origin = names.origins[entry]
        define_terms(names, entry)

    @contextmanager
    def having(self, *supplied: Need) -> Iterator[None]:
        """Phrases read inside this may lean on these things, and on no others."""
        self.needs = {}
        yield
        for need, (node, inner) in self.needs.items():
            if need not in supplied and need not in self.names.given:
                if need.endswith("stack") and self.names.incomplete:
                    raise AlreadyReported
                word = quoted(self.entry.text(node))
                notes = [inner.note(f"{word} leans on this")] if inner else []
                key = ("table",) if need == "table stack" else ("piles",)
                if need.endswith("stack") and (
                    gone := self.names.rules.dropped.get(("setting", key))
                ):
                    notes.append(gone.note("the stack is dropped here"))
                raise Fault("no-context", self.entry.at(node), notes, word=word, why=_WHY[need])

    def provisos(self, node: Node) -> p.Condition | None:
        """The `if` and `unless` clauses of a rule as one condition."""
        conditions = list(self.each_proviso(node))
        return joined("and", conditions) if conditions else None

    def each_proviso(self, node: Node) -> Iterator[p.Condition]:
        for child in node.children:
            if child.kind in ("if", "unless"):
                condition = self.condition(child.children[0])
                yield condition if child.kind == "if" else p.Not(condition)

    def fixed(self, node: Node) -> frozenset[str]:
        cards = self.cards(node)
        check_size(self.names, self.entry, cards)
        if (faces := fixed_faces(cards)) is None:
            raise Fault("not-fixed", self.entry.at(node))
        return faces

    def within(self, node: Node, low: int, high: int, what: str) -> int:
        """A number as written, which must be in a range."""
        number: int = node.value
        if not low <= number <= high:
            raise Fault("out-of-range", self.entry.at(node), what=what, low=low, high=high)
        return number

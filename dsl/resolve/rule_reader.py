"""The parts of one rule, each read in the context that it has there."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import AlreadyReported, Fault, diagnostic
from fishbook.dsl.english import listed, quoted
from fishbook.dsl.model import Call, fixed_faces, joined
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.resolve.read_cards import NEEDS
from fishbook.dsl.resolve.read_parts import Phrasing
from fishbook.dsl.resolve.terms import check_size, define_terms
from fishbook.dsl.syntax import Edit, Node, edited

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
    "value": 'There is no move to speak of here. Ask about it in an "if" after a rule for moves,\n'
    '"when" a card is played, or in a rule about a call that names a number.',
    "named": "It needs a rule about a call that names cards, a rank or a suit.",
    "offers": 'A rule for moves can ask what is on offer only after its "if" or "unless".',
    "captures known": 'Only the "if" or "unless" of a rule on trailing or building can ask this,\n'
    'or a "move where".',
    "choice": 'A run can be chosen only as all that a card "also takes".',
    "two players": 'This game is not only for two. Write "the next player", or go through\n'
    '"each opponent" and write "that opponent".',
    "table stack": 'The table has a top only after the rule "the table is a stack".',
    "pile stack": 'A pile has a top only after the rule "the piles are stacks".',
}
_THE_OPPONENT = re.compile(r"\b(?:(?:the|an)\s+)opponent\b", re.IGNORECASE)
_PICKING = ("first", "top", "bottom", "end_cards")
"""From "each opponent's hand", these would pick once among all their cards."""
_IMPLIED: dict[Need, Need] = {"move": "value", "free hands": "offers"}


class Clauses(Phrasing):
    def __init__(self, names: Names, entry: Entry) -> None:
        super().__init__(names, entry)
        self.origin = names.origins[entry]
        define_terms(names, entry)

    @contextmanager
    def having(self, *supplied: Need) -> Iterator[None]:
        """Phrases read inside this may lean on these things, and on no others."""
        self.needs = {}
        supplied += tuple(more for need, more in _IMPLIED.items() if need in supplied)
        yield
        for need, (node, inner) in self.needs.items():
            if need not in supplied and need not in self.names.given:
                if need == "two players" and not inner and self._is_any_opponent(node):
                    self._warn_of_opponents(node)
                    continue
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

    def _is_any_opponent(self, node: Node) -> bool:
        """Unless it is in the plural, or may be a slip for "that opponent"."""
        ranges = (
            [n.words for n in self.entry.tree.walk() if n.kind == "range"]
            if self.entry.tree
            else []
        )
        is_plural = self.entry.text(node).lower().endswith("s")
        return not is_plural and not any(NEEDS.get(each) == "opponent" for each in ranges)

    def _warn_of_opponents(self, node: Node) -> None:
        statement, text = self.entry.statement, self.entry.statement.text
        spans = [found.span() for found in _THE_OPPONENT.finditer(text)]
        just_one = [Edit(*span, "the next player") for span in spans]
        fixes = [edited(statement, "just the next player, as now", just_one, keeps_meaning=True)]
        tree = self.entry.tree or node
        if not any(each.kind in _PICKING for each in tree.walk()):
            every = [Edit(*span, "each opponent") for span in spans]
            fixes.append(edited(statement, "every opponent", every))
        elif sum(len(each.children) for each in tree.walk() if each.kind == "effects") == 1:
            every = [Edit(*span, "that opponent") for span in spans]
            every.append(Edit(tree.children[0].end, tree.children[0].end, ", for each opponent"))
            fixes.append(edited(statement, "every opponent", every))
        found = diagnostic("which-opponent", self.entry.at(node))
        self.names.faults.record(replace(found, fixes=tuple(fixes)))

    def provisos(self, node: Node) -> p.Condition | None:
        """The `if` and `unless` clauses of a rule as one condition."""
        conditions = list(self.each_proviso(node))
        return joined("and", conditions) if conditions else None

    def each_proviso(self, node: Node) -> Iterator[p.Condition]:
        for child in node.children:
            if child.kind in ("if", "unless", "while", "until"):
                condition = self.condition(child.children[0])
                yield condition if child.kind in ("if", "while") else p.Not(condition)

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

    def counts(self, node: Node, high: int, what: str) -> tuple[int, ...]:
        """The numbers of `2, 3 or 5 to 8`, or of one such range, as written."""
        counts: list[int] = []
        for count in node.children if node.kind == "counts" else [node]:
            ends = [self.within(number, 1, high, what) for number in count.children]
            if ends[0] > ends[-1]:
                why, hint = "this range runs backwards", f'Write "{ends[-1]} to {ends[0]}".'
                raise Fault("bad-players", self.entry.at(count), why=why, hint=hint)
            counts += range(ends[0], ends[-1] + 1)
        return tuple(dict.fromkeys(counts))

    def seated(self, tree: Node, allowed: tuple[int, ...]) -> tuple[int, ...]:
        """Those of the allowed numbers of players that a rule is for."""
        if not (seated := tree.find("seated")):
            return allowed
        counts = self.counts(seated.children[0], limits.PLAYERS, "the number of players")
        return self.allowed(seated, counts, allowed)

    def allowed(
        self, node: Node, counts: tuple[int, ...], allowed: tuple[int, ...]
    ) -> tuple[int, ...]:
        """A variant may allow fewer counts than its parent has rules for."""
        players = self.names.first("players")
        wrong = [count for count in counts if count not in allowed]
        if wrong and any(allowed) and players and players.recency[:2] <= self.entry.recency[:2]:
            why = f"this game is for {listed(allowed)} players, not {wrong[0]}"
            raise Fault(
                "bad-players", self.entry.at(node), [players.note("as is said here")], why=why
            )
        return tuple(count for count in counts if count in allowed)

    def calls(self, node: Node) -> list[Call]:
        """In the order declared."""
        said = [self.names.call(each.value, self.entry.at(each)) for each in node.children]
        return [call for call in self.names.calls.values() if call in said]

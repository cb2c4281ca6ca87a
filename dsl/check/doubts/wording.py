"""One rule's words beside their meaning, and the means to reword it."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from fishbook.dsl.diagnostics import AlreadyReported, Fault, Faults, Fix, Note
from fishbook.dsl.english import quoted
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve import Entry, Phrasing, ResolvedGame
from fishbook.dsl.syntax import ARTICLES, Edit, Node, edited, renaming, rule_key, tidy_spaces

_LAST_WORD = re.compile(r"([^\W_]+)[\s(]*$")
_UNIT = re.compile(r"\s+(?:points?|pts?)\b", re.IGNORECASE)
_NAMED = {"rank named": p.Place("that rank"), "suit named": p.Place("that suit")}
_OPENING = ("within", "except", "list", "both", "brackets")

IN_PLAIN_WORDS = Edit(0, 0, "")
"""Any edit puts an everyday wording into the plain words that it stands for. This does no more."""


class Before(NamedTuple):
    """The word before a phrase, in lower case, with "a" for "an"."""

    word: str
    start: int
    end: int


@lru_cache(maxsize=1)
def _repeated(game: ResolvedGame) -> set[Entry]:
    alike: dict[object, list[Entry]] = {}
    for entry, rule in game.rules.items():
        alike.setdefault(
            (type(rule), *(v for k, v in vars(rule).items() if k != "origin")), []
        ).append(entry)
    return {entry for entries in alike.values() if entries[1:] for entry in entries}


@lru_cache(maxsize=1)
def _by_name(game: ResolvedGame) -> dict[object, list[Entry]]:
    """The rules outside readings, in force or not."""
    named: dict[object, list[Entry]] = {}
    for entry in game.names.layers.entries:
        for handle in entry.handles if not entry.reading else ():
            named.setdefault(handle, []).append(entry)
    return named


class _Reading(Phrasing):
    """Tells `the rank named`, which is every card of some rank, from `the cards named`."""

    def _place(self, node: Node) -> Any:
        return _NAMED.get(node.words) or super()._place(node)

    def _attribute_named(self, node: Node) -> p.Cards:
        return _NAMED[f"{self.rank_or_suit(node.children[0])} named"]


class Wording:
    """`rule` is None for a term, a setting or the like."""

    def __init__(self, game: ResolvedGame, entry: Entry, faults: Faults) -> None:
        assert entry.tree
        self.game, self.entry, self.tree, self.faults = game, entry, entry.tree, faults
        self.rule = game.rules.get(entry)
        self.source = entry.statement.text

    # The tree and what it means

    @cached_property
    def _nodes(self) -> list[Node]:
        return list(self.tree.walk())

    def nodes(self, *kinds: str) -> list[Node]:
        return [node for node in self._nodes if node.kind in kinds]

    @cached_property
    def _parents(self) -> dict[int, Node]:
        return {id(child): node for node in self._nodes for child in node.children}

    def around(self, node: Node) -> Iterator[Node]:
        """The nodes that this one is in, innermost first."""
        while parent := self._parents.get(id(node)):
            yield (node := parent)

    def parent(self, node: Node) -> Node:
        return self._parents.get(id(node), self.tree)

    def value(self, node: Node) -> object:
        """What a node means, or None if it is no phrase."""
        phrasing = _Reading(self.game.names, self.entry)
        try:
            return phrasing.value(node) if hasattr(phrasing, f"_{node.kind.lower()}") else None
        except (Fault, AlreadyReported):
            return None

    def cards(self, node: Node) -> p.Cards | None:
        return value if isinstance(value := self.value(node), p.Cards) else None

    def of(self, entry: Entry) -> "Wording":
        return Wording(self.game, entry, self.faults)

    def definition(self, node: Node) -> "Wording | None":
        """Of the term that a node names."""
        entry = self.game.names.words.get(node.value) if node.kind == "NAME" else None
        return self.of(entry) if entry and entry.kind == "term" else None

    @cached_property
    def replaced(self) -> Entry | None:
        """The earlier rule whose name this one has."""
        named = _by_name(self.game)
        namesakes = (each for handle in self.entry.handles for each in named.get(handle, ()))
        older = [each for each in namesakes if each.recency[:2] < self.entry.recency[:2]]
        return max(older, key=lambda each: each.recency, default=None)

    @property
    def is_repeated(self) -> bool:
        """Whether another rule says the very same, which has a warning of its own."""
        return self.entry in _repeated(self.game)

    # The words

    def text(self, node: Node) -> str:
        return self.entry.text(node)

    def before(self, node: Node) -> Before:
        """Brackets are passed over."""
        while node.kind in _OPENING:
            node = node.children[0]
        found = _LAST_WORD.search(self.source, max(0, node.start - 120), node.start)
        word = found[1].lower() if found else ""
        return Before("a" if word == "an" else word, *(found.span(1) if found else (0, 0)))

    def start(self, node: Node) -> int:
        """Where a phrase starts, with its article."""
        before = self.before(node)
        return min(before.start, node.start) if before.word in ARTICLES else node.start

    def end(self, node: Node) -> int:
        """Where a phrase ends, with the "points" of `score 2 points`."""
        unit = _UNIT.match(self.source, node.end)
        return unit.end() if unit else node.end

    def phrase(self, node: Node, edits: Iterable[Edit] = ()) -> str:
        """A node's words with their article, after any edits within them."""
        start, text = self.start(node), self.source[: node.end]
        for edit in sorted(edits, reverse=True):
            text = text[: edit.start] + edit.words + text[edit.end :]
        return tidy_spaces(text[start:])

    def amount(self, node: Node) -> str:
        """A number's words, fit to be multiplied."""
        return self.phrase(node) if node.kind == "numbers" else f"({self.phrase(node)})"

    def says(self, words: str, start: int = 0, end: int | None = None) -> bool:
        """Whether a pattern of whole words is in the rule, or in that part of it."""
        text = tidy_spaces(self.source[start:end])
        return re.search(rf"(?<![\w-])(?:{words})(?![\w-])", text, re.IGNORECASE) is not None

    def wrote(self, words: str) -> bool:
        """The same of the writer's own words, before any spelling was put into plain ones."""
        return re.search(rf"\b(?:{words})\b", self.entry.written.text, re.IGNORECASE) is not None

    # Rewording

    def put(self, node: Node, words: str) -> Edit:
        """In place of a phrase and its article."""
        return Edit(self.start(node), node.end, words)

    def ahead(self, node: Node, words: str) -> Edit:
        return Edit(self.start(node), self.start(node), words)

    def behind(self, node: Node, words: str) -> Edit:
        return Edit(self.end(node), self.end(node), words)

    def last(self, words: str) -> Edit:
        end = len(self.source.rstrip().removesuffix(".").rstrip())
        return Edit(end, end, words)

    def other(self, title: str, *edits: Edit, **rules: Any) -> Fix:
        """A fix that gives the rule another meaning. `rules` are any `above` or `below` it."""
        return edited(self.entry.statement, title, edits, **rules)

    def same(self, title: str, *edits: Edit, **rules: Any) -> Fix:
        """The fix that says outright what the rule means now."""
        return self.other(f"{title}, as now", *edits, keeps_meaning=True, **rules)

    def in_place_of(self, old: Entry) -> Fix:
        """The fix by which this rule replaces another: it takes its name, or else drops it."""
        title, name = f"in place of {quoted(old.name)}", rule_key(self.entry.name)
        examples = self.entry.source.document.of_kind("example")
        steps = (rule_key(step.body) for example in examples for step in example.content)
        is_cited = any(step[: len(name) + 1] == (*name, "score") for step in steps)
        if old.statement.label and old.recency[:2] < self.entry.recency[:2] and not is_cited:
            return self.other(title, renaming(self.entry.statement, old.name))
        return self.other(title, above=[f"drop {old.name}"])

    def restated(self, rules: Iterable[tuple[Entry, str]]) -> list[str]:
        """Lines that replace inherited rules by these texts, under the readings in force."""
        blocks: dict[str, list[str]] = {"": []}
        for old, text in rules:
            blocks.setdefault(self._reading_of(old), []).append(f"{old.name}: {text}")
        lines = blocks.pop("")
        for name, block in blocks.items():
            lines += [f"reading {name}={self.game.chosen[name]}", *(f"  {rule}" for rule in block)]
        return lines

    def _reading_of(self, old: Entry) -> str:
        """The reading that decides whether a rule is in force, if any does."""
        layers, keys = self.game.names.layers, {key for _, key in old.handles}
        for changes, reading, _ in layers.blocks:
            is_open = reading and layers.advertised.get(reading.name) is reading
            if reading and is_open and any(rule_key(each.name) in keys for each in changes):
                return reading.name
        return ""

    def warn(
        self,
        code: str,
        node: Node | None,
        fixes: Iterable[Fix],
        notes: Iterable[Note] = (),
        **fields: object,
    ) -> None:
        statement = self.entry.statement
        spot = statement.at(self.start(node), node.end) if node else self.entry.spot
        self.faults.add(code, spot, notes, fixes=fixes, **fields)

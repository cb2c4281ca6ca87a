"""A rule as its writer worded it, and the plain words that are made from it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from fishbook.dsl.syntax import (
    ARTICLES,
    PLAIN,
    RANKS,
    STANDARD,
    Name,
    Node,
    Statement,
    Vocabulary,
    words_of,
)

COUNTING_RANKS = {rank.lower() for rank in list(RANKS)[1:10]}
_BEFORE_A_COUNT = (
    "all", "both", "than", "least", "most", "exactly", "only", "just", "take", "capture", "has",
    "hold", "over", "under", "above", "below",
)  # fmt: skip
_OF_THE_DEAL = (
    "pack_lacks", "pack_has", "own_pack", "target", "dealing", "refill", "draw", "deal_to",
    "together", "counting", "players",
)  # fmt: skip
"""Of the writer's own rules, only those with these parts bear on a spelling."""
_LOWEST_WINS = re.compile(
    r"(?i)\b(?:(?:lowest|low) (?:total )?(?:score|total)|(?:fewest|least) points) wins?"
    r"(?: the (?:game|match))?\W*$"
)


class Piece(NamedTuple):
    """A word, and the place of the writer's words that it stands for. A table `made` some."""

    text: str
    start: int
    end: int
    made: bool = True


class Phrase(NamedTuple):
    """Plain words for part of a sentence. `cost` counts spellings, and `notes` tell doubts."""

    pieces: tuple[Piece, ...]
    doubt: int = 0
    cost: int = 0
    notes: tuple[str, ...] = ()


class Earlier(NamedTuple):
    """A rule that is in force where the sentence stands."""

    statement: Statement
    tree: Node
    inherited: bool

    def text(self, node: Node) -> str:
        return self.statement.text[node.start : node.end]


class Sentence:
    """Two are equal if they must be read alike, as when a file is checked anew to try a fix."""

    def __init__(
        self,
        statement: Statement,
        vocabulary: Vocabulary,
        earlier: Sequence[Earlier],
        passed: frozenset[int] = frozenset(),
    ) -> None:
        """The words at the `passed` places are left out."""
        self.statement, self.vocabulary = statement, vocabulary
        self.earlier = [
            rule
            for rule in earlier
            if rule.inherited or any(node.kind in _OF_THE_DEAL for node in rule.tree.walk())
        ]
        every = words_of(statement, vocabulary)
        self.words = tuple(word for at, word in enumerate(every) if at not in passed)
        self.stems = tuple(word.stem for word in self.words)
        self.marks = vocabulary.marks(self.words)

    @cached_property
    def _identity(self) -> tuple[object, ...]:
        vocabulary = self.vocabulary
        names = tuple((name.key, name.sort, name.text) for name in vocabulary.names.values())
        terms = tuple(each.text for each in vocabulary.definitions.values())
        rules = tuple((rule.statement.body, rule.inherited) for rule in self.earlier)
        return self.statement.body, self.words, self.marks, names, terms, rules, self.lowest_wins

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sentence) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @cached_property
    def lowest_wins(self) -> bool:
        """A rulebook often says so last of all, in a rule that has not been read yet."""
        document = self.vocabulary.document
        own = document.of_kind("rule") if document else ()
        is_inherited = any(rule.tree.kind == "lowest_wins" for rule in self.earlier)
        return is_inherited or any(_LOWEST_WINS.search(rule.text) for rule in own)

    @cached_property
    def articles(self) -> list[str]:
        """Before each word and the end: "a", "the" or nothing."""
        text = self.statement.text.translate(PLAIN).lower()
        ends = [0, *(word.end for word in self.words)]
        starts = [*(word.start for word in self.words), len(text)]
        gaps = [text[end:start].split() or [""] for end, start in zip(ends, starts, strict=True)]
        return [gap[-1].replace("an", "a") if gap[-1] in ARTICLES else "" for gap in gaps]

    @cached_property
    def defined(self) -> set[int]:
        """The words that are part of one of the rulebook's own names."""
        return {
            index + step
            for index in range(len(self.words))
            for length, name in self.names_at(index)
            if is_own(name)
            for step in range(length)
        }

    def is_a_count(self, index: int) -> bool:
        """Whether a word such as "four" is no rank here, as in "all four"."""
        before = self.stems[index - 1] if index and not self.articles[index] else ""
        return before in _BEFORE_A_COUNT and self.words[index].plain in COUNTING_RANKS

    def names_at(self, index: int) -> list[tuple[int, Name]]:
        marks = self.marks[index] if index < len(self.marks) else ()
        named = [mark for mark in marks if mark.terminal in ("NAME", "SEAT_NAME")]
        return [(mark.length, self.vocabulary.names[mark.value]) for mark in named]

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Of these words in the text; or if there are none, of the nearest."""
        first = min(start, len(self.words) - 1)
        return self.words[first].start, self.words[max(first, end - 1)].end

    def made(self, text: str, start: int, end: int) -> Phrase:
        return Phrase(tuple(Piece(word, *self.place(start, end)) for word in text.split()))

    def copied(self, start: int, end: int) -> Phrase:
        """These words as written, with the articles between them."""
        pieces = []
        for index, word in enumerate(self.words[start:end], start):
            if index > start and self.articles[index]:
                pieces.append(Piece(self.articles[index], word.start, word.end, False))
            text = "'s" if word.plain == "'s" else self.statement.text[word.start : word.end]
            pieces.append(Piece(text, word.start, word.end, False))
        return Phrase(tuple(pieces))


def is_own(name: Name) -> bool:
    """Whether a game defined it, and it is not just a new meaning for a word of the prelude."""
    return name.key not in STANDARD and name.key not in _PRELUDE


_PRELUDE = {
    ("red",), ("black",), ("numeral",), ("court",), ("sweep",), ("top", "card"), ("last", "card"),
    ("rest", "of", "hand"),
}  # fmt: skip

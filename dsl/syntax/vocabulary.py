"""The names that a file can use: its own, and those of the games it extends."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple, TypeAlias

from fishbook.dsl.diagnostics import Spot
from fishbook.dsl.english import is_slip
from fishbook.dsl.model import SYMBOLS
from fishbook.dsl.model.parts import VALUE
from fishbook.dsl.syntax.parser import Mark, Marks
from fishbook.dsl.syntax.statements import Document, Statement
from fishbook.dsl.syntax.tokens import (
    Key,
    Word,
    key_of,
    plain_name,
    split_words,
    stem,
    without_article,
)

RANKS = {
    "Ace": "A", "Two": "2", "Three": "3", "Four": "4", "Five": "5", "Six": "6", "Seven": "7",
    "Eight": "8", "Nine": "9", "Ten": "T", "Jack": "J", "Queen": "Q", "King": "K",
}  # fmt: skip
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}

Sort: TypeAlias = Literal["term", "counter", "rank", "suit", "card", "scale"]
_DECLARED: tuple[Sort, ...] = ("counter", "rank", "suit", "card")
_LONGEST_SLIPPED = 5
_LETTERS = {symbol: letter for letter, symbol in SYMBOLS.items()}


class Name(NamedTuple):
    """`length` counts its words where it is declared, and `code` is what follows `written`."""

    key: Key
    text: str
    sort: Sort
    spot: Spot | None = None
    length: int = 0
    code: str = ""


STANDARD: dict[Key, Name] = {
    **{(stem(r.lower()),): Name((stem(r.lower()),), r, "rank", code=c) for r, c in RANKS.items()},
    **{(stem(s),): Name((stem(s),), s, "suit", code=code) for s, code in SUITS.items()},
}


def declared(statement: Statement, loosely: bool = False) -> Name | None:
    """The name that a rule declares. With `loosely`, in spite of a slip in its keywords."""
    words = split_words(statement.text)
    for index, word in enumerate(words[1 : _LONGEST_SLIPPED + 1 if loosely else None], 1):
        if word.stem == "mean" or (loosely and is_slip(word.plain, "means")):
            return _name(statement, words[:index], "term")
        if word.stem == "is" or (loosely and is_slip(word.plain, "is")):
            rest = [each for each in words[index:] if each.plain != ","]
            for sort in _DECLARED:
                keywords = ("is", sort) if sort == "counter" else ("is", sort, "written")
                wrong = [(w.plain, k) for w, k in zip(rest, keywords, strict=False) if w.stem != k]
                missing = max(0, len(keywords) - len(rest))
                if (
                    len(rest) > 1
                    and len(wrong) + missing <= loosely
                    and all(is_slip(*pair) for pair in wrong)
                ):
                    code = rest[-1].plain.upper() if len(rest) > 3 and sort != "counter" else ""
                    return _name(statement, words[:index], sort)._replace(code=code)
    return None


def declared_scale(statement: Statement, loosely: bool = False) -> Name | None:
    words = split_words(statement.text)
    for index, word in enumerate(words[:-1]):
        if word.stem == "toward" or (loosely and is_slip(word.plain, "towards")):
            return _name(statement, words[index + 1 :], "scale")
    return None


def _name(statement: Statement, words: tuple[Word, ...], sort: Sort) -> Name:
    start, end = words[0].start, words[-1].end
    text = without_article(plain_name(statement.text[start:end]))
    text = text.title() if sort in ("rank", "card") else text
    return Name(key_of(words), text, sort, statement.at(start, end), len(words))


class Vocabulary:
    def __init__(
        self, inherited: Vocabulary | None = None, document: Document | None = None
    ) -> None:
        self.document = document
        self.names: dict[Key, Name] = dict(inherited.names if inherited else STANDARD)
        self.scales: dict[Key, Name] = (
            dict(inherited.scales) if inherited else {(VALUE,): Name((VALUE,), VALUE, "scale")}
        )
        self.suit_symbols = "".join(SYMBOLS.values())
        """Those that no name has for a word of its own, as in `♦ means diamonds`."""
        self._lengths: dict[str, set[int]] = {}
        self._literals: dict[str, tuple[Mark, ...]] = {}
        self._codes: dict[str, set[str]] = {"rank": set(), "suit": set(), "card": set()}
        for name in [*self.names.values(), *self.scales.values()]:
            self.add(name)
        for sort, codes in inherited._codes.items() if inherited else ():
            self._codes[sort] |= codes

    def add(self, name: Name) -> None:
        if name.sort == "scale":
            self.scales.setdefault(name.key, name)
        elif name.spot is None or name.key not in STANDARD:
            self.names[name.key] = name
        self.suit_symbols = "".join(each for each in self.suit_symbols if each not in name.key)
        self._lengths.setdefault(name.key[0], set()).add(len(name.key))
        if name.code:
            self._codes[name.sort].add(name.code)
            self._literals.clear()

    def face(self, word: str) -> str | None:
        """The card that a word spells, in output form. It may have been taken out of the pack."""
        text = word.upper()
        if text in self._codes["card"]:
            return text
        if text[0] in _LETTERS:
            text = text[1:] + text[0]
        rank, suit = text[:-1], _LETTERS.get(text[-1], text[-1])
        rank = "T" if rank == "10" else rank
        return rank + suit if rank in self._codes["rank"] and suit in self._codes["suit"] else None

    def is_own_card(self, face: str) -> bool:
        """Whether it is outside the suits."""
        return face in self._codes["card"]

    def marks(self, words: tuple[Word, ...], new: int = 0) -> Marks:
        """The names, cards and numbers at each word. The first `new` words declare a name."""
        stems = key_of(words)
        marks = []
        for index, word in enumerate(words):
            here = []
            if index == 0 and new:
                here.append(Mark("NEW", new, stems[:new]))
            if index and stems[index - 1] == "written":
                here.append(Mark("CODE", 1, word.plain.upper()))
            for length in self._lengths.get(word.stem, ()):
                key = stems[index : index + length]
                if len(key) == length and key in self.names:
                    here.append(Mark("NAME", length, key))
                if len(key) == length and key in self.scales:
                    here.append(Mark("SCALE", length, key))
            if word.plain not in self._literals:
                self._literals[word.plain] = self._literal(word)
            is_name = here and word.number is not None and not word.is_only_a_number
            marks.append((*here, *(() if is_name else self._literals[word.plain])))
        return tuple(marks)

    def _literal(self, word: Word) -> tuple[Mark, ...]:
        if face := self.face(word.plain):
            return (Mark("FACE", 1, face),)
        return () if word.number is None else (Mark("NUMBER", 1, word.number),)


def looks_like_a_card(word: str) -> bool:
    return bool(re.fullmatch(r"[♣♦♥♠]\w{0,2}|\w{1,2}[♣♦♥♠]|[0-9]{1,2}[a-z]", word.lower()))


def named_rule(words: tuple[Word, ...]) -> int:
    """How many words name a rule in a line of an example, as in `sweep scores 5, 0`."""
    stems = key_of(words)
    length = len(stems) - 1 - stems[::-1].index("score") if "score" in stems else 0
    return 0 if stems[:length] == ("match",) or stems[:1] == ("counter",) else length

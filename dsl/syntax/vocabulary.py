"""The names that a file can use: its own, and those of the games it extends."""

from __future__ import annotations

import re
from itertools import dropwhile
from typing import Literal, NamedTuple, TypeAlias

from fishbook.dsl.diagnostics import Spot
from fishbook.dsl.english import is_slip
from fishbook.dsl.model import SYMBOLS
from fishbook.dsl.model.parts import VALUE
from fishbook.dsl.syntax.parser import Mark, Marks
from fishbook.dsl.syntax.statements import Document, Statement
from fishbook.dsl.syntax.tokens import (
    PLAIN,
    Key,
    Word,
    key_of,
    plain_name,
    split_words,
    stem,
    tidy_spaces,
    without_article,
)

RANKS = {
    "Ace": "A", "Two": "2", "Three": "3", "Four": "4", "Five": "5", "Six": "6", "Seven": "7",
    "Eight": "8", "Nine": "9", "Ten": "T", "Jack": "J", "Queen": "Q", "King": "K",
}  # fmt: skip
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}

Sort: TypeAlias = Literal[
    "term", "counter", "rank", "suit", "card", "scale", "call", "seat", "list", "queue", "place",
    "attribute", "trait", "own card",
]  # fmt: skip
"""A queue of seats is a "seat", and a "trait" is a value of an attribute."""
_DECLARED: tuple[Sort, ...] = ("counter", "rank", "suit", "card")
_PARTS: dict[Key, Sort] = {
    ("shared", "counter"): "counter",
    ("counter",): "counter", ("call",): "call", ("seat",): "seat", ("place",): "place",
    ("list", "of", "card"): "list", ("queue", "of", "number"): "queue",
    ("queue", "of", "seat"): "seat",
}  # fmt: skip
_BEFORE_A_CONDITION = {"if", "unless", "where", "when", "while", "until", "law", "("}
_JOINTS = (",", "and", "or")
_LONGEST_SLIPPED = 5
_LETTERS = {symbol: letter for letter, symbol in SYMBOLS.items()}


class Name(NamedTuple):
    """`length` counts its words where it opens the line, and `code` is what follows `written`.

    A trait's `code` is the name of its attribute.
    """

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
            if (part := _part(rest[1:])) and _BEFORE_A_CONDITION.isdisjoint(key_of(words[:index])):
                return _name(statement, words[:index], part)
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


def _part(words: list[Word]) -> Sort | None:
    if any(word.number is not None for word in words[1:2]):  # `the teams are seats 0 and 2`
        return None
    stems = tuple(dropwhile(("secret", "stacked").__contains__, key_of(words)))
    return next((sort for key, sort in _PARTS.items() if stems[: len(key)] == key), None)


def _list_start(stems: Key) -> int:
    """Where the new names start, in `the pack is made of ...` and `a card's month is ...`."""
    is_attribute = stems[:2] == ("card", "'s") and stems[3:4] == ("is",) and stems[4:5] != ("its",)
    return 4 if is_attribute or stems[:4] == ("pack", "is", "made", "of") else 0


def declared_list(statement: Statement) -> list[Name]:
    """The cards of a pack of the rulebook's own; or an attribute, and then its traits."""
    words = split_words(statement.text)
    if not (start := _list_start(key_of(words))):
        return []
    items = [word for word in words[start:] if word.plain not in _JOINTS]
    if words[0].stem == "pack":
        return [_name(statement, (word,), "own card") for word in items]
    attribute = _name(statement, words[2:3], "attribute")._replace(length=0)
    traits = [_name(statement, (word,), "trait")._replace(code=attribute.text) for word in items]
    return [attribute, *traits]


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
    if sort in ("trait", "own card"):
        text = tidy_spaces(statement.text[start:end].translate(PLAIN))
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
        self.calls: dict[Key, Name] = dict(inherited.calls if inherited else {})
        self.attributes: dict[Key, Name] = dict(inherited.attributes if inherited else {})
        self.definitions: dict[Key, Statement] = dict(inherited.definitions if inherited else {})
        """The latest rule that gives each name."""
        self._own_cards: dict[str, str] = dict(inherited._own_cards if inherited else {})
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
        if name.sort in ("call", "attribute"):
            (self.calls if name.sort == "call" else self.attributes)[name.key] = name
            return
        if name.sort == "own card":
            self._own_cards[name.text.lower()] = name.text
            self._own_cards.setdefault(name.key[0], name.text)
            self._literals.clear()
            return
        if name.sort == "scale":
            self.scales.setdefault(name.key, name)
        elif name.spot is None or name.key not in STANDARD:
            self.names[name.key] = name
        self.suit_symbols = "".join(each for each in self.suit_symbols if each not in name.key)
        self._lengths.setdefault(name.key[0], set()).add(len(name.key))
        if name.code and name.sort != "trait":
            self._codes[name.sort].add(name.code)
            self._literals.clear()

    def face(self, word: str) -> str | None:
        """The card that a word spells, in output form. It may have been taken out of the pack."""
        if own := self._own_cards.get(word.lower()) or self._own_cards.get(stem(word.lower())):
            return own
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
        return face in self._codes["card"] or face.lower() in self._own_cards

    def marks(self, words: tuple[Word, ...], new: int = 0) -> Marks:
        """The names, cards and numbers at each word. The first `new` words declare a name."""
        stems = key_of(words)
        marks = []
        free = _list_start(stems) or (stems.index("call") + 2 if "call" in stems else len(stems))
        for index, word in enumerate(words):
            here = []
            if index == 0 and new:
                here.append(Mark("NEW", new, stems[:new]))
            if index and stems[index - 1] == "written":
                here.append(Mark("CODE", 1, word.plain.upper()))
            for length in self._lengths.get(word.stem, ()):
                key = stems[index : index + length]
                if len(key) == length and key in self.names:
                    sort = self.names[key].sort
                    here.append(Mark("SEAT_NAME" if sort == "seat" else "NAME", length, key))
                    if sort == "trait":
                        here.append(Mark("TRAIT", length, key))
                if len(key) == length and key in self.scales:
                    here.append(Mark("SCALE", length, key))
            if word.plain not in self._literals:
                self._literals[word.plain] = self._literal(word)
            is_name = here and word.number is not None and not word.is_only_a_number
            here += () if is_name else self._literals[word.plain]
            for terminal, known in (("CALL_NAME", self.calls), ("ATTRIBUTE", self.attributes)):
                if (word.stem,) in known:
                    here.append(Mark(terminal, 1, (word.stem,)))
            if index >= free and word.plain not in (*_JOINTS, ";", "is"):
                here.append(Mark("WORD", 1, word.plain))
            marks.append(tuple(here))
        return tuple(marks)

    def _literal(self, word: Word) -> tuple[Mark, ...]:
        if face := self.face(word.plain):
            return (Mark("FACE", 1, face),)
        copy = re.fullmatch("(.+)#([0-9]{1,3})", word.plain)
        if copy and (face := self.face(copy[1])):
            return (Mark("COPY", 1, f"{face}#{int(copy[2])}"),)
        return () if word.number is None else (Mark("NUMBER", 1, word.number),)


def looks_like_a_card(word: str) -> bool:
    return bool(re.fullmatch(r"[♣♦♥♠]\w{0,2}|\w{1,2}[♣♦♥♠]|[0-9]{1,2}[a-z]", word.lower()))


def named_rule(words: tuple[Word, ...]) -> int:
    """How many words name a rule in a line of an example, as in `sweep scores 5, 0`."""
    stems = key_of(words)
    length = len(stems) - 1 - stems[::-1].index("score") if "score" in stems else 0
    return 0 if stems[:length] == ("match",) or stems[:1] == ("counter",) else length

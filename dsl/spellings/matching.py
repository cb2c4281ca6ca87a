"""Every way in which the tables account for a whole sentence."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TypeAlias

from fishbook.dsl.spellings.given import GIVEN
from fishbook.dsl.spellings.sentence import Phrase, Piece, Sentence
from fishbook.dsl.spellings.table import (
    Choice,
    Hole,
    Literal,
    Look,
    Meaning,
    Pattern,
    Sign,
    Template,
    table,
)

OPEN, CLOSE = "⟦", "⟧"
"""Brackets that are left out where they make no difference."""
PUNCTUATION = (",", ";", "-", "(", ")")
_KEPT = 6
"""Readings of one stretch as one sort."""
_IDLE = 3
_STEPS = 30_000
"""Partial matches, after which a sentence is given up."""

_State: TypeAlias = tuple[int, tuple[tuple[str, Phrase], ...]]
"""How far a pattern has come, and the phrase in each of its holes."""


class _GivenUp(Exception):
    pass


@lru_cache(maxsize=512)
def phrasings(sentence: Sentence) -> tuple[Phrase, ...] | None:
    """The sentence in plain words, the likeliest first; or None if it is too tangled."""
    matcher, length = _Matcher(sentence), len(sentence.words)
    try:
        whole = [
            phrase
            for end, phrase in matcher.phrases("RULE", 0)
            if sentence.stems[end:] in ((), (")",)) and length
        ]
        done = [each for phrase in whole for each in matcher.completed(phrase)]
    except _GivenUp:
        return None
    return tuple(sorted(done, key=_rank))


@lru_cache(maxsize=512)
def idle_words(sentence: Sentence) -> list[frozenset[int]]:
    """The first few stretches that may add nothing, such as "simply"."""
    matcher, starts = _Matcher(sentence), range(len(sentence.words))
    found = [range(at, end) for at in starts for end, _ in matcher.phrases("IDLE", at)]
    return [frozenset(each) for each in found[:_IDLE]]


@lru_cache(maxsize=64)
def reach(sentence: Sentence) -> int:
    """How many of its words could be the start of a rule."""
    matcher = _Matcher(sentence)
    with suppress(_GivenUp):
        matcher.phrases("RULE", 0)
    return matcher.furthest


def _rank(phrase: Phrase) -> tuple[int, int]:
    return phrase.doubt, phrase.cost


class _Matcher:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._table = sentence, table()
        self._found: dict[tuple[str, int], list[tuple[int, Phrase]]] = {}
        self._steps = self._looking = self.furthest = 0

    def phrases(self, sort: str, start: int) -> list[tuple[int, Phrase]]:
        """Each phrase of a sort that starts at this word, and where it ends."""
        if (sort, start) not in self._found:
            given = GIVEN.get(sort)
            found = given(self._sentence, start) if given else self._spelt(sort, start)
            kept: dict[int, dict[tuple[str, ...], Phrase]] = {}
            for end, phrase in sorted(found, key=lambda each: _rank(each[1])):
                if len(here := kept.setdefault(end, {})) < _KEPT * (1 + (sort == "RULE")):
                    here.setdefault(tuple([piece.text for piece in phrase.pieces]), phrase)
            self._found[sort, start] = [(end, p) for end in kept for p in kept[end].values()]
        return self._found[sort, start]

    def completed(self, phrase: Phrase) -> Iterator[Phrase]:
        """With each blank that has a sort of its own filled from it."""
        blank = next(
            (p for p in phrase.pieces if p.text in self._table.sorts and p.text[0] == "$"), None
        )
        if blank is None:
            yield phrase
            return
        for _, usual in self.phrases(blank.text, 0):
            words = tuple(blank._replace(text=piece.text) for piece in usual.pieces)
            pieces = _filled(phrase.pieces, blank.text, words)
            doubt, notes = phrase.doubt + usual.doubt, phrase.notes + usual.notes
            yield from self.completed(Phrase(pieces, doubt, phrase.cost, notes))

    def _spelt(self, sort: str, start: int) -> Iterator[tuple[int, Phrase]]:
        for pattern, meanings in self._table.sorts[sort]:
            for end, holes in self._match(pattern, [(start, ())]):
                for meaning in meanings:
                    phrase = self._phrase(meaning, holes, start, end)
                    if sort in self._table.bracketed and len(phrase.pieces) > 1:
                        phrase = phrase._replace(pieces=_bracketed(phrase.pieces))
                    yield end, phrase

    def _match(self, pattern: Pattern, states: list[_State]) -> list[_State]:
        sentence = self._sentence
        words, length = sentence.words, len(sentence.words)
        for element in pattern:
            if isinstance(element, Literal):
                states = [
                    (at + 1, holes)
                    for at, holes in states
                    if at < length
                    and (words[at].plain if element.exact else words[at].stem) in element.words
                    and at not in sentence.defined
                ]
            elif isinstance(element, Hole):
                states = [
                    (end, (*holes, (element.name, phrase)))
                    for at, holes in states
                    for end, phrase in self.phrases(element.sort, at)
                ]
            elif isinstance(element, Choice):
                states = [state for way in element.ways for state in self._match(way, states)]
            elif isinstance(element, Look):
                ahead, wanted = element
                self._looking += 1
                states = [s for s in states if bool(self._match(ahead, [(s[0], ())])) == wanted]
                self._looking -= 1
            else:
                states = [(end, holes) for at, holes in states for end in self._past(element, at)]
            if not states:
                break
            if not self._looking:
                self.furthest = max(self.furthest, *[at for at, _ in states])
            self._steps += len(states)
            if self._steps > _STEPS:
                raise _GivenUp
        return states

    def _past(self, sign: Sign, at: int) -> range:
        stems = self._sentence.stems
        if sign.sign == "...":
            return range(at, len(stems) + 1)
        if sign.sign != ",":
            return range(at, at + (self._sentence.articles[at] == sign.sign))
        while at < len(stems) and stems[at] in PUNCTUATION:
            at += 1
        return range(at, at + 1)

    def _phrase(
        self, meaning: Meaning, holes: tuple[tuple[str, Phrase], ...], start: int, end: int
    ) -> Phrase:
        parts = [phrase for _, phrase in holes]
        if meaning.template is None:
            pieces = tuple([piece for phrase in parts for piece in phrase.pieces])
        else:
            said = {name: phrase.pieces for name, phrase in holes}
            pieces = _written(meaning.template, said, self._sentence.place(start, end))
        notes = tuple([note for phrase in parts for note in phrase.notes])
        return Phrase(
            pieces,
            meaning.doubt + sum([phrase.doubt for phrase in parts]),
            bool(pieces and meaning.template) + sum([phrase.cost for phrase in parts]),
            (*notes, meaning.note) if meaning.note else notes,
        )


def _written(
    template: Template, holes: dict[str, tuple[Piece, ...]], place: tuple[int, int]
) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for part in template:
        if isinstance(part, str):
            pieces.append(Piece(part, *place))
            continue
        words = holes.get(part.name, ())
        fills = {blank: _written(fill, holes, place) for blank, fill in part.fills.items()}
        if words:
            words = fills.get("before", ()) + words + fills.get("after", ())
        words = words or fills.get("else", ())
        for blank, fill in fills.items():
            words = _filled(words, f"${blank}", fill)
        pieces += words
    return tuple(pieces)


def _filled(pieces: tuple[Piece, ...], blank: str, words: tuple[Piece, ...]) -> tuple[Piece, ...]:
    return tuple([new for old in pieces for new in (words if old.text == blank else (old,))])


def _bracketed(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    depth = 0
    for index, piece in enumerate(pieces):
        depth += (piece.text == OPEN) - (piece.text == CLOSE)
        if not depth:
            if index == len(pieces) - 1:
                return pieces
            break
    place = min(piece.start for piece in pieces), max(piece.end for piece in pieces)
    return (Piece(OPEN, *place), *pieces, Piece(CLOSE, *place))

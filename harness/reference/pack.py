"""A game's cards, as the reference interpreter holds them."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Mapping

from fishbook.dsl.model import Notation, Rulebook
from fishbook.dsl.model.parts import PLAYING_VALUE, VALUE

Card = int
"""A place in the pack, which runs by rank and then suit. Copies of a face are different cards."""
CardSet = frozenset[Card]

NO_CARDS: CardSet = frozenset()
UNSEEN = "??"
_SUITS = ("clubs", "diamonds", "hearts", "spades")


class Pack:
    """The cards that so many play with, or all of them. It never changes.

    `wild` has, for some cards, the number that they count or the face that they stand for.
    `faces`, `ranks`, `suits` and the values go by that; `texts` and `copies` do not.
    """

    def __init__(self, rulebook: Rulebook, players: int | None = None) -> None:
        self._rulebook = rulebook
        self._by_text = {face.text: face for face in rulebook.pack}
        self.notation = Notation.of(rulebook)
        copies = rulebook.copies(players or 0)
        self.texts = [face.text for face in rulebook.pack for _ in range(copies.get(face.text, 0))]
        self.cards = range(len(self.texts))
        self.copies = self._sorted_by(self.texts, self._by_text)
        self._take_as({})

    def with_wild(self, wild: Mapping[Card, int | str]) -> Pack:
        pack = copy.copy(self)
        pack._take_as(wild)
        return pack

    def _take_as(self, wild: Mapping[Card, int | str]) -> None:
        rulebook, self.wild = self._rulebook, wild
        models = {card: model for card, model in wild.items() if isinstance(model, str)}
        self.faces = [self._by_text[models.get(card, self.texts[card])] for card in self.cards]
        ranks = rulebook.rank_codes or [face.rank for face in rulebook.pack]
        self.ranks = self._sorted_by([face.rank for face in self.faces], ranks)
        found = [face.suit for face in rulebook.pack if face.suit]
        suits = rulebook.suit_codes or [suit for suit in (*_SUITS, *found) if suit in found]
        self.suits = self._sorted_by([face.suit for face in self.faces], suits)
        self._values = {
            name: [table.get(face.text, ()) for face in self.faces]
            for name, table in rulebook.values.items()
        }
        for card, number in wild.items():
            if isinstance(number, int):
                self._values[VALUE][card] = self._values[PLAYING_VALUE][card] = (number,)
        self._named: dict[frozenset[str], CardSet] = {}

    @staticmethod
    def _sorted_by(features: Iterable[str | None], names: Iterable[str]) -> dict[str, CardSet]:
        heaps = dict.fromkeys(names, NO_CARDS)
        for card, name in enumerate(features):
            if name in heaps:
                heaps[name] |= {card}
        return heaps

    def values(self, card: Card, table: str = VALUE) -> tuple[int, ...]:
        return self._values[table][card]

    def totals(self, cards: Iterable[Card], table: str = VALUE) -> set[int]:
        """Every total of one value for each card."""
        totals = {0}
        for card in cards:
            totals = {so_far + value for so_far in totals for value in self.values(card, table)}
        return totals

    def scale(self, table: str) -> range:
        """From the lowest value printed on a card of the whole pack to the highest."""
        values = [n for text in self._by_text for n in self._rulebook.values[table].get(text, ())]
        return range(min(values, default=0), max(values, default=-1) + 1)

    def named(self, faces: frozenset[str]) -> CardSet:
        if faces not in self._named:
            self._named[faces] = frozenset(
                c for c in self.cards if self.texts[c] in faces or self.faces[c].text in faces
            )
        return self._named[faces]

    def like(self, cards: Iterable[Card], by: str) -> CardSet:
        """Those that share with any of these its "rank", its "suit", or a value in a table."""
        if by == "rank":
            return NO_CARDS.union(*[self.ranks[self.faces[card].rank] for card in cards])
        if by == "suit":
            return NO_CARDS.union(*[self.suits.get(self.faces[c].suit or "", ()) for c in cards])
        return self.worth({value for card in cards for value in self.values(card, by)}, by)

    def worth(self, numbers: set[int], table: str = VALUE) -> CardSet:
        return frozenset(c for c in self.cards if not numbers.isdisjoint(self.values(c, table)))

    def pick(self, faces: Iterable[str], among: Iterable[Card]) -> CardSet:
        """For each face, the first copy among these cards that is not yet picked, if any is."""
        picked, order = set[Card](), list(among)
        for face in faces:
            picked.update([c for c in order if self.texts[c] == face and c not in picked][:1])
        return frozenset(picked)

    def write(self, cards: Iterable[Card]) -> str:
        return " ".join([self.texts[card] for card in cards])

    def read(self, cards: str | Iterable[str]) -> tuple[str, ...]:
        """Cards as a user may write them, in output form. Raises `ValueError`."""
        return self.notation.cards(cards if isinstance(cards, str) else " ".join(cards))

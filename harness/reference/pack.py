"""A game's cards, as the reference interpreter holds them."""

from collections.abc import Iterable

from fishbook.dsl.model import Notation, Rulebook
from fishbook.dsl.model.parts import VALUE

Card = int
"""A place in the pack, which runs by rank and then suit. Copies of a face are different cards."""
CardSet = frozenset[Card]

NO_CARDS: CardSet = frozenset()
UNSEEN = "??"
_SUITS = ("clubs", "diamonds", "hearts", "spades")


class Pack:
    def __init__(self, rulebook: Rulebook) -> None:
        self.notation = Notation(rulebook.pack)
        self.faces = [face for face in rulebook.pack for _ in range(face.copies)]
        self.texts = [face.text for face in self.faces]
        self.cards = range(len(self.faces))
        self.copies = self._sorted_by("text")
        self.ranks = self._sorted_by("rank")
        suits = self._sorted_by("suit")
        self.suits = {suit: suits[suit] for suit in (*_SUITS, *suits) if suit in suits}
        self._values = {
            name: [table.get(text, ()) for text in self.texts]
            for name, table in rulebook.values.items()
        }
        self._named: dict[frozenset[str], CardSet] = {}

    def _sorted_by(self, feature: str) -> dict[str, CardSet]:
        heaps: dict[str, CardSet] = {}
        for card, face in enumerate(self.faces):
            if (name := getattr(face, feature)) is not None:
                heaps[name] = heaps.get(name, NO_CARDS) | {card}
        return heaps

    def values(self, card: Card, table: str = VALUE) -> tuple[int, ...]:
        return self._values[table][card]

    def can_total(self, cards: Iterable[Card], total: int) -> bool:
        totals = {0}
        for card in cards:
            totals = {so_far + value for so_far in totals for value in self.values(card)}
        return total in totals

    def named(self, faces: frozenset[str]) -> CardSet:
        if faces not in self._named:
            self._named[faces] = frozenset(c for c in self.cards if self.texts[c] in faces)
        return self._named[faces]

    def write(self, cards: Iterable[Card]) -> str:
        return " ".join([self.texts[card] for card in cards])

    def read(self, cards: str | Iterable[str]) -> tuple[str, ...]:
        """Cards as a user may write them, in output form. Raises `ValueError`."""
        return self.notation.cards(cards if isinstance(cards, str) else " ".join(cards))

"""Cards and moves: the many ways they may be typed, and the one way they are shown."""

import re
from collections.abc import Iterable

from fishbook.dsl.model.rulebook import Face

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_PLAIN = str.maketrans("♧♢♡♤", "♣♦♥♠", "\ufe0e\ufe0f")
_SPACED = re.compile(r"(?<!\S)(?:[♣♦♥♠]\s+(?:10|\w)|(?:10|\w)\s+[♣♦♥♠])(?!\S)")


class NotationError(ValueError):
    """`word` is the word at fault, or empty if the whole text is."""

    def __init__(self, message: str, word: str = "") -> None:
        super().__init__(message)
        self.word = word


def spellings(face: Face) -> list[str]:
    """Every way to type a face, in capitals."""
    if face.suit is None:
        return [face.text]
    rank, suit = face.text[:-1], face.text[-1]
    ranks = [rank, "10"] if rank == "T" else [rank]
    forms = [each + suit for each in ranks]
    if symbol := SYMBOLS.get(suit):
        forms += [each + symbol for each in ranks] + [symbol + each for each in ranks]
    return forms


def _words(text: str) -> list[str]:
    """`♦ 10` is one word."""
    plain = text.translate(_PLAIN).replace(",", " ")
    return _SPACED.sub(lambda card: "".join(card[0].split()), plain).split()


class Notation:
    """Reads the cards and moves of one pack, and gives them back in output form."""

    def __init__(self, pack: Iterable[Face]) -> None:
        faces = tuple(pack)
        self._order = {face.text: index for index, face in enumerate(faces)}
        self._faces = {form: face.text for face in faces for form in spellings(face)}

    def find(self, word: str) -> str | None:
        """The card that a word spells, if it is one of this pack."""
        return self._faces.get(word.strip().translate(_PLAIN).upper())

    def card(self, word: str) -> str:
        card = self.find(word)
        if card is None:
            raise NotationError(f"{word!r} is not a card of this pack", word)
        return card

    def cards(self, text: str) -> tuple[str, ...]:
        """The cards of a list, in the order typed. "-" is none."""
        words = _words(text)
        return () if words == ["-"] else tuple(map(self.card, words))

    def ordered(self, cards: Iterable[str]) -> tuple[str, ...]:
        """Cards already in output form, by rank and then suit."""
        return tuple(sorted(cards, key=self._order.__getitem__))

    def move(self, text: str) -> str:
        match _words(text):
            case [card]:
                return self.card(card)
            case [card, verb, *taken] if verb.lower() == "takes" and taken:
                return f"{self.card(card)} takes {self._listed(taken)}"
            case [card, verb, value, on, *joined] if (
                (verb.lower(), on.lower()) == ("builds", "on")
                and re.fullmatch("[0-9]{1,7}", value)
                and joined
            ):
                return f"{self.card(card)} builds {int(value)} on {self._listed(joined)}"
        raise NotationError(
            f"{text.strip()!r} is not a move: write 7H, 8S takes 2D 6C, or 3D builds 8 on 5C"
        )

    def _listed(self, words: list[str]) -> str:
        return " ".join(self.ordered(map(self.card, words)))

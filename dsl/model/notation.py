"""Cards and moves: the many ways they may be typed, and the one way they are shown."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

from fishbook.dsl.model.rulebook import Call, Face, Rulebook

SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_PLAIN = str.maketrans("♧♢♡♤", "♣♦♥♠", "\ufe0e\ufe0f")
_NUMBER = re.compile("[0-9]{1,7}")
_SPACED = re.compile(r"(?<!\S)(?:[♣♦♥♠]\s+(?:10|\w)|(?:10|\w)\s+[♣♦♥♠])(?!\S)")


class NotationError(ValueError):
    """`word` is the word at fault, or empty if the whole text is."""

    def __init__(self, message: str, word: str = "") -> None:
        super().__init__(message)
        self.word = word


def spellings(face: Face) -> list[str]:
    """Every way to type a face, in capitals."""
    if face.suit is None or face.name:
        return [face.text.upper()]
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
        self._calls: dict[str, str | None] = {}
        self._codes: dict[str | None, dict[str, str]] = {}

    @classmethod
    def of(cls, rulebook: Rulebook) -> Notation:
        """For the game's calls too."""
        return cls(rulebook.pack).with_calls(
            rulebook.calls, rulebook.rank_codes, rulebook.suit_codes
        )

    def with_calls(
        self, calls: Iterable[Call], rank_codes: Mapping[str, str], suit_codes: Mapping[str, str]
    ) -> Notation:
        """Learns these calls, and gives itself back."""
        self._calls = {call.name: call.names for call in calls}
        for sort, codes in (("rank", rank_codes), ("suit", suit_codes)):
            forms = {name.upper(): code for name, code in codes.items()}
            forms |= {code.upper(): code for code in codes.values()}
            others = {"T": "10"} if sort == "rank" else SYMBOLS
            self._codes[sort] = {others[c]: c for c in codes.values() if c in others} | forms
        return self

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
        words = _words(text)
        if self._calls and words[1:] and words[0].lower() == "call":
            return self._call(words[1].lower(), words[2:])
        verb = next((i for i, w in enumerate(words) if w.lower() in ("takes", "builds")), None)
        played, rest = words[:verb], [] if verb is None else words[verb:]
        match [word.lower() for word in rest]:
            case [] if len(played) == 1 or (played and all(map(self.find, played))):
                return self._listed(played)
            case ["takes", _, *_] if played:
                return f"{self._listed(played)} takes {self._listed(rest[1:])}"
            case ["builds", value] if len(played) == 1 and _NUMBER.fullmatch(value):
                return f"{self._listed(played)} builds {int(value)}"
            case ["builds", value, "on", _, *_] if len(played) == 1 and _NUMBER.fullmatch(value):
                return f"{self._listed(played)} builds {int(value)} on {self._listed(rest[3:])}"
        raise NotationError(
            f"{text.strip()!r} is not a move: write 7H, 8S takes 2D 6C, or 3D builds 8 on 5C"
        )

    def _call(self, name: str, words: list[str]) -> str:
        if name not in self._calls:
            raise NotationError(f"{name!r} is not a call: there is {', '.join(self._calls)}", name)
        names = self._calls[name]
        match names, words:
            case None, []:
                return f"call {name}"
            case "number", [number] if _NUMBER.fullmatch(number.removeprefix("-")):
                return f"call {name} {int(number)}"
            case "rank" | "suit", [_, *_] if code := self._codes[names].get(
                " ".join(words).upper()
            ):
                return f"call {name} {code}"
            case "cards", [_, *_]:
                return f"call {name} {self._listed(words)}"
            case "build", [number, _, *_] if _NUMBER.fullmatch(number):
                return f"call {name} {int(number)} {self._listed(words[1:])}"
        wanted = {None: "nothing", "cards": "cards", "build": "a number and cards"}
        raise NotationError(f"the call {name} names {wanted.get(names, f'a {names}')}")

    def _listed(self, words: list[str]) -> str:
        return " ".join(self.ordered(map(self.card, words)))

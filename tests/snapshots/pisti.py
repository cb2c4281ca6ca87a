"""Pişti

Compiled by Fishbook from pisti.rules. Change the rulebook, not this file.
Reading: cut=unseen
Reading: revision=2
Reading: variation=none

    deal = Deal(seed=7)
    while not deal.over:
        deal.play(deal.legal_moves()[0])
    print(deal.scores())
"""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from hashlib import shake_128
from operator import index as _whole_number
from struct import Struct
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, TypeVar, cast

__all__ = [
    "CALLS", "CARDS", "PACK", "PACKS", "PLAYERS", "TITLE",
    "Card", "Deal", "Event", "IllegalMove", "Match", "MatchPosition", "MatchView", "Move",
    "Position", "RulesError", "View",
]  # fmt: skip

TITLE = "Pişti"
_GAME = "Pişti, cut=unseen, revision=2, variation=none"
PLAYERS: tuple[int, ...] = (2, 3, 4)
_SIDES = {2: 2, 3: 3, 4: 2}
CALLS: tuple[str, ...] = ()
PACK: tuple[str, ...] = (
    "AC", "AD", "AH", "AS", "2C", "2D", "2H", "2S",
    "3C", "3D", "3H", "3S", "4C", "4D", "4H", "4S",
    "5C", "5D", "5H", "5S", "6C", "6D", "6H", "6S",
    "7C", "7D", "7H", "7S", "8C", "8D", "8H", "8S",
    "9C", "9D", "9H", "9S", "TC", "TD", "TH", "TS",
    "JC", "JD", "JH", "JS", "QC", "QD", "QH", "QS",
    "KC", "KD", "KH", "KS",
)
PACKS = dict.fromkeys(PLAYERS, PACK)
CARDS: dict[str, Card] = {
    "AC": {"name": "Ace of clubs", "rank": "Ace", "suit": "clubs"},
    "AD": {"name": "Ace of diamonds", "rank": "Ace", "suit": "diamonds"},
    "AH": {"name": "Ace of hearts", "rank": "Ace", "suit": "hearts"},
    "AS": {"name": "Ace of spades", "rank": "Ace", "suit": "spades"},
    "2C": {"name": "Two of clubs", "rank": "Two", "suit": "clubs"},
    "2D": {"name": "Two of diamonds", "rank": "Two", "suit": "diamonds"},
    "2H": {"name": "Two of hearts", "rank": "Two", "suit": "hearts"},
    "2S": {"name": "Two of spades", "rank": "Two", "suit": "spades"},
    "3C": {"name": "Three of clubs", "rank": "Three", "suit": "clubs"},
    "3D": {"name": "Three of diamonds", "rank": "Three", "suit": "diamonds"},
    "3H": {"name": "Three of hearts", "rank": "Three", "suit": "hearts"},
    "3S": {"name": "Three of spades", "rank": "Three", "suit": "spades"},
    "4C": {"name": "Four of clubs", "rank": "Four", "suit": "clubs"},
    "4D": {"name": "Four of diamonds", "rank": "Four", "suit": "diamonds"},
    "4H": {"name": "Four of hearts", "rank": "Four", "suit": "hearts"},
    "4S": {"name": "Four of spades", "rank": "Four", "suit": "spades"},
    "5C": {"name": "Five of clubs", "rank": "Five", "suit": "clubs"},
    "5D": {"name": "Five of diamonds", "rank": "Five", "suit": "diamonds"},
    "5H": {"name": "Five of hearts", "rank": "Five", "suit": "hearts"},
    "5S": {"name": "Five of spades", "rank": "Five", "suit": "spades"},
    "6C": {"name": "Six of clubs", "rank": "Six", "suit": "clubs"},
    "6D": {"name": "Six of diamonds", "rank": "Six", "suit": "diamonds"},
    "6H": {"name": "Six of hearts", "rank": "Six", "suit": "hearts"},
    "6S": {"name": "Six of spades", "rank": "Six", "suit": "spades"},
    "7C": {"name": "Seven of clubs", "rank": "Seven", "suit": "clubs"},
    "7D": {"name": "Seven of diamonds", "rank": "Seven", "suit": "diamonds"},
    "7H": {"name": "Seven of hearts", "rank": "Seven", "suit": "hearts"},
    "7S": {"name": "Seven of spades", "rank": "Seven", "suit": "spades"},
    "8C": {"name": "Eight of clubs", "rank": "Eight", "suit": "clubs"},
    "8D": {"name": "Eight of diamonds", "rank": "Eight", "suit": "diamonds"},
    "8H": {"name": "Eight of hearts", "rank": "Eight", "suit": "hearts"},
    "8S": {"name": "Eight of spades", "rank": "Eight", "suit": "spades"},
    "9C": {"name": "Nine of clubs", "rank": "Nine", "suit": "clubs"},
    "9D": {"name": "Nine of diamonds", "rank": "Nine", "suit": "diamonds"},
    "9H": {"name": "Nine of hearts", "rank": "Nine", "suit": "hearts"},
    "9S": {"name": "Nine of spades", "rank": "Nine", "suit": "spades"},
    "TC": {"name": "Ten of clubs", "rank": "Ten", "suit": "clubs"},
    "TD": {"name": "Ten of diamonds", "rank": "Ten", "suit": "diamonds"},
    "TH": {"name": "Ten of hearts", "rank": "Ten", "suit": "hearts"},
    "TS": {"name": "Ten of spades", "rank": "Ten", "suit": "spades"},
    "JC": {"name": "Jack of clubs", "rank": "Jack", "suit": "clubs"},
    "JD": {"name": "Jack of diamonds", "rank": "Jack", "suit": "diamonds"},
    "JH": {"name": "Jack of hearts", "rank": "Jack", "suit": "hearts"},
    "JS": {"name": "Jack of spades", "rank": "Jack", "suit": "spades"},
    "QC": {"name": "Queen of clubs", "rank": "Queen", "suit": "clubs"},
    "QD": {"name": "Queen of diamonds", "rank": "Queen", "suit": "diamonds"},
    "QH": {"name": "Queen of hearts", "rank": "Queen", "suit": "hearts"},
    "QS": {"name": "Queen of spades", "rank": "Queen", "suit": "spades"},
    "KC": {"name": "King of clubs", "rank": "King", "suit": "clubs"},
    "KD": {"name": "King of diamonds", "rank": "King", "suit": "diamonds"},
    "KH": {"name": "King of hearts", "rank": "King", "suit": "hearts"},
    "KS": {"name": "King of spades", "rank": "King", "suit": "spades"},
}

# A card is its index in PACK, and a set of cards is an int with those bits.
_Cards: TypeAlias = int
_BIT = [1 << card for card in range(len(PACK))]

# The rules that give points. What the nth gave a side is at n * 3 + side in a deal's points.
_LEDGER: tuple[str, ...] = (
    "bonus",
    "cards",
    "big ten",
    "good two",
    "honours",
)

_POSITION_KEYS = (
    "hands", "table", "stock", "piles", "last_taker", "left", "totals",
    "hidden", "shown", "seen", "aside", "builds", "winner", "round",
    "next", "previous", "steps", "turned", "turn", "points", "over",
    "ready", "seat", "counters",
)
_FOREIGN_KEYS: list[str] = ["builds", "winner", "next", "turned", "counters"]

_USEFUL: tuple[int, ...] = (
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff,
)
_SAME_RANK: tuple[int, ...] = (
    0xf, 0xf, 0xf, 0xf, 0xf0, 0xf0, 0xf0, 0xf0, 0xf00, 0xf00, 0xf00, 0xf00, 0xf000, 0xf000, 0xf000,
    0xf000, 0xf0000, 0xf0000, 0xf0000, 0xf0000, 0xf00000, 0xf00000, 0xf00000, 0xf00000, 0xf000000,
    0xf000000, 0xf000000, 0xf000000, 0xf0000000, 0xf0000000, 0xf0000000, 0xf0000000, 0xf00000000,
    0xf00000000, 0xf00000000, 0xf00000000, 0xf000000000, 0xf000000000, 0xf000000000, 0xf000000000,
    0xf0000000000, 0xf0000000000, 0xf0000000000, 0xf0000000000, 0xf00000000000, 0xf00000000000,
    0xf00000000000, 0xf00000000000, 0xf000000000000, 0xf000000000000, 0xf000000000000,
    0xf000000000000,
)
_RULE_MATCHING = "matching"
_JACK_CARDS = 0xf0000000000
_RULE_CLEARING = "clearing"
_WHY_NO_CAPTURE = (
    "that capture is not allowed by the rule \"matching\" (pisti.rules:20: a card takes the table "
    "if the top card is of its rank) or the rule \"clearing\" (pisti.rules:21: a Jack takes the "
    "table)"
)
_WHY_NO_BUILD = "no rule of the game (pisti.rules:1) allows that build"
_WHY_COMPULSION = (
    "it breaks the rule \"compulsion\" (pisti.rules:22: a card must capture if it can)"
)
_WHY_NOT_HELD = "that card is not in the hand of the seat to move"
_WHY_NOT_THERE = "not all of those cards are face up on the table"
_RULE_TRAILING = "trailing"
_RULE_DEAL = "deal"
_RULE_FOUR_JACKS = "four jacks"
_RULE_FACE_DOWN = "face down"
_RULE_PASSING_JACKS = "passing jacks"
_WHY_ENDLESS_PASSING_JACKS = (
    "the deal has not ended after 10,000 turns, the limit; play is kept going by the rule "
    "\"passing jacks\" (pisti.rules:14: at the opening, while the top card is a Jack, show the top "
    "card, then move the top card aside)"
)
_RULE_TURNING_UP = "turning up"
_FOR_BONUS = 0
_RULE_SHARING = "sharing"
_RULE_REMAINDER = "remainder"
_FOR_CARDS = 3
_TD_CARDS = 0x2000000000
_FOR_BIG_TEN = 6
_CARD_2C = 0x10
_FOR_GOOD_TWO = 9
_FOR_HONOURS = 12
_ACE_OR_JACK_CARDS = 0xf000000000f
_THROWN_IN_BY = (
    "the rule \"four jacks\" (pisti.rules:12: at the opening, if the table is Jacks, deal again)"
)
_ENDLESS_MATCH = "nobody has won the match (pisti.rules:32) after 10,000 deals, the limit"


class Card(TypedDict):
    name: str
    rank: str
    suit: str


class Build(TypedDict):
    cards: str
    value: int
    bound: list[int]
    single: bool


class Spot(TypedDict):
    """A place, and the seat or side that owns it if any does."""

    place: str
    seat: int | None


class Position(TypedDict):
    hands: list[str]
    table: str
    stock: str
    piles: list[str]
    last_taker: int | None
    left: NotRequired[str]
    totals: NotRequired[list[int]]
    hidden: str
    shown: str
    seen: list[str]
    aside: str
    builds: list[Build]
    turn: int
    points: list[dict[str, int]]
    over: bool


class View(TypedDict):
    seat: int
    hands: list[str]
    table: str
    stock: str
    piles: list[str]
    last_taker: int | None
    left: NotRequired[str]
    totals: NotRequired[list[int]]
    hidden: str
    shown: str
    seen: list[str]
    aside: str
    builds: list[Build]
    turn: int
    points: list[dict[str, int]]
    over: bool


MoveEvent = TypedDict(
    "MoveEvent",
    {"kind": Literal["move"], "rule": str, "cards": list[str], "from": Spot, "to": Spot},
)


class ScoreEvent(TypedDict):
    kind: Literal["score"]
    rule: str
    side: int
    points: int


class SetEvent(TypedDict):
    kind: Literal["set"]
    rule: str
    key: str
    value: Any


Event: TypeAlias = MoveEvent | ScoreEvent | SetEvent


class _MatchSoFar(TypedDict):
    number: int
    seats: list[int]
    totals: list[int]
    over: bool
    winners: list[int]


class MatchPosition(_MatchSoFar):
    deal: Position
    seed: str


class MatchView(_MatchSoFar):
    deal: View


class IllegalMove(ValueError):
    """A move was refused, and the deal is as it was."""


class RulesError(ValueError):
    """The rules leave a seat with no move, never end, or pass a limit."""

    position: Position


_Kind: TypeAlias = Literal["trail", "capture", "build", "call"]
# Each kind of move that plays cards, and its text, by whether it takes cards and has a value.
_FORMS: dict[tuple[bool, bool], tuple[_Kind, str]] = {
    (False, False): ("trail", "{cards}"),
    (True, False): ("capture", "{cards} takes {taken}"),
    (True, True): ("build", "{cards} builds {value} on {taken}"),
}


class Move(tuple[int, _Cards, int]):
    """A move, whose `str` is its text. It holds a lead, the cards taken and a value."""

    __slots__ = ()

    @property
    def kind(self) -> _Kind:
        return _FORMS[bool(self[1]), bool(self[2])][0]

    @property
    def call(self) -> str | None:
        return None

    @property
    def cards(self) -> tuple[str, ...]:
        """Those played."""
        return (PACK[self[0]],)

    @property
    def taken(self) -> tuple[str, ...]:
        """The cards taken, or built on."""
        return tuple([PACK[card] for card in _cards_of[self[1]]])

    @property
    def value(self) -> int | None:
        return self[2] or None

    def _worded(self, cards: str, taken: str) -> str:
        form = _FORMS[bool(self[1]), bool(self[2])][1]
        return form.format(cards=cards, taken=taken, value=self[2])

    def __str__(self) -> str:
        return self._worded(PACK[self[0]], _text(self[1])) if self[1] or self[2] else PACK[self[0]]

    def __repr__(self) -> str:
        return f"<Move {self}>"


_NUMBERED = {text: PACK.index(text) for text in PACK}
_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")


def _text(cards: _Cards, unseen: _Cards = 0) -> str:
    seen = [PACK[card] for card in _cards_of[cards & ~unseen]]
    return " ".join(seen + ["??"] * (cards & unseen).bit_count())


def _text_in_order(cards: Iterable[int], unseen: _Cards) -> str:
    return " ".join(["??" if unseen >> card & 1 else PACK[card] for card in cards])


def _expect(value: object, kind: Any, complaint: str) -> Any:
    if isinstance(value, kind):
        return value
    raise ValueError(f"{complaint}, not {value!r}")


def _read_card(word: object) -> int:
    """The card that a word spells: AS, 10d, ♦10 or T♦."""
    text = word.strip().upper() if isinstance(word, str) else ""
    if text not in _NUMBERED:
        text = text[1:] + text[0] if text.startswith(tuple("♣♦♥♠♧♢♡♤")) else text
        text = text.translate(_LETTERS).replace("10", "T", 1)
    if text not in _NUMBERED:
        raise ValueError(f"{word!r} is not a card of this pack")
    return _NUMBERED[text]


def _read_cards(words: object, used: set[int]) -> list[int]:
    """The cards in a text or a list, none of which may be among those used so far."""
    if isinstance(words, str):
        words = [] if words.strip() == "-" else words.replace(",", " ").split()
    cards = []
    for word in _expect(words, list | tuple, 'cards are written like "2C 8H"'):
        card = _NUMBERED[word] if word.__class__ is str and word in _NUMBERED else _read_card(word)
        if card in used:
            raise ValueError(f"{PACK[card]} is named twice")
        used.add(card)
        cards.append(card)
    return cards


_PARTS = {"cards": r"\S+", "taken": ".+", "value": "[0-9]{1,7}"}


def _fit(form: str, text: str, **parts: str) -> dict[str, str] | None:
    """The parts of a move's text, if it is of this form."""
    slots = {name: f"(?P<{name}>{pattern})" for name, pattern in (_PARTS | parts).items()}
    found = re.fullmatch(form.format_map(slots), text, re.IGNORECASE)
    return None if found is None else found.groupdict()


def _read_move(text: str) -> Move:
    if text in _NUMBERED:
        return Move((_NUMBERED[text], 0, 0))
    text = " ".join(text.replace(",", " ").split())
    for _, form in reversed(_FORMS.values()):
        parts = _fit(form, text)
        if parts and int(parts.get("value", 1)):
            taken = _set_of(_read_cards(parts.get("taken", "").split(), set()))
            return Move((_read_card(parts["cards"]), taken, int(parts.get("value", 0))))
    raise ValueError(
        "a move is written like 7H, 8S takes 2D 6C, or 3D builds 8 on 5C"
    )


def _read_number(value: Any, name: str, choices: Sequence[int] | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    number = _whole_number(value)
    if choices is not None and number not in choices:
        allowed = f"from {choices[0]} to {choices[-1]}"
        if len(choices) < 3 or len(choices) <= choices[-1] - choices[0]:
            allowed = " or ".join(map(str, choices))
        raise ValueError(f"{name} must be {allowed}, not {number}")
    return number


def _read_list(value: object, name: str, *lengths: int) -> Sequence[Any]:
    items: Sequence[Any] = _expect(value, list | tuple, f"{name} must be a list")
    if lengths and len(items) not in lengths:
        wanted = " or ".join(map(str, sorted(set(lengths))))
        raise ValueError(f"{name} must have {wanted} entries, not {len(items)}")
    return items


def _read_object(value: object, name: str, keys: Sequence[str]) -> dict[str, Any]:
    """The entries of a mapping, less those that are null."""
    entries = _expect(value, dict | Mapping, f"{name} must be an object")
    for key in entries:
        if key not in keys:
            raise ValueError(f"{name} cannot have {key!r}; it may have: {', '.join(keys) or '-'}")
    return {key: item for key, item in entries.items() if item is not None}


def _read_flag(value: object, name: str) -> bool:
    return bool(_expect(value, bool, f"{name} must be true or false"))


_Answer = TypeVar("_Answer")
_MEMORY = 300_000  # what the memos may hold between them, in units of about 100 bytes
_memos: list[_Memo[Any]] = []
_memory_used = 0


class _Memo(dict[int, _Answer]):
    """A function asked as `memo[argument]`. When the memos outgrow _MEMORY, all start afresh."""

    __slots__ = ("function",)

    def __init__(self, function: Callable[[int], _Answer]) -> None:
        self.function = function

    def __missing__(self, argument: int) -> _Answer:
        global _memory_used
        if _memory_used > _MEMORY:
            _memory_used = 0
            for memo in _memos:
                memo.clear()
        answer = self[argument] = self.function(argument)
        _memory_used += 2 + len(answer) if isinstance(answer, (list, tuple)) else 1
        return answer


def _memo(function: Callable[[int], _Answer]) -> _Memo[_Answer]:
    _memos.append(memo := _Memo(function))
    return memo


class _CardLists(dict[_Cards, list[int]]):
    """The cards of each set, in order. Only small sets come up often enough to be kept."""

    def __missing__(self, cards: _Cards) -> list[int]:
        found, rest = [], cards
        while rest:
            card = rest.bit_length() - 1
            rest ^= _BIT[card]
            found.append(card)
        found.reverse()
        if len(found) <= 3 and len(self) < 25_000:
            self[cards] = found
        return found


_cards_of = _CardLists()


def _set_of(cards: Iterable[int]) -> _Cards:
    return sum(map(_BIT.__getitem__, cards))


_sort_keys = Struct("<52I").unpack


def _shuffled(seed: str, attempt: int, players: int) -> list[int]:
    """The pack in an order that the seed alone decides, on any machine and any Python."""
    text = f"{seed} {attempt}".encode(errors="replace")
    keys = _sort_keys(shake_128(text).digest(208))
    return sorted(range(52), key=keys.__getitem__)


def _seed_text(seed: int | str | None) -> str:
    if seed is None:
        return os.urandom(16).hex()
    return str(seed if isinstance(seed, (int, float, str)) else _whole_number(seed))


def _merged(some: list[_Cards], others: list[_Cards]) -> list[_Cards]:
    both: list[_Cards] = []
    both.extend(some)
    both.extend(others)
    return sorted(dict.fromkeys(both))


def _take_clearing(card: int, table: _Cards) -> list[_Cards]:
    # Rule "clearing", pisti.rules:21: a Jack takes the table
    found: list[_Cards] = []
    if _BIT[card] & _JACK_CARDS and table:
        found.append(table)
    return found


def _may_take_clearing(card: int, table: _Cards, taken: _Cards) -> bool:
    return bool(_BIT[card] & _JACK_CARDS and not taken & ~table and taken == table)


def _leaders(points: list[int]) -> list[int]:
    """Of the sides that are not out, as bits."""
    sides: list[int] = []
    for side in range(len(points)):
        if not sides or points[side] > points[sides[0]]:
            sides = [side]
        elif points[side] == points[sides[0]]:
            sides.append(side)
    return sides


class Deal:
    """One deal, from the first cards to the final scores.

    `deck` is the whole pack, top card first. Without it the pack is shuffled, by `seed` if given.
    """

    __slots__ = (
        "_aside",
        "_clock",
        "_hands",
        "_hidden",
        "_laid",
        "_last_taker",
        "_left",
        "_moves",
        "_piles",
        "_points",
        "_seen",
        "_shown",
        "_sides",
        "_stock",
        "_table",
        "_totals",
        "over",
        "players",
        "turn",
    )
    players: int
    _sides: int
    _hands: list[_Cards]
    turn: int
    _table: _Cards
    _stock: list[int]
    _piles: list[_Cards]
    _last_taker: int
    _points: list[int]
    over: bool
    _left: _Cards
    _totals: list[int]
    _hidden: _Cards
    _shown: _Cards
    _laid: list[int]
    _clock: int
    _seen: list[_Cards]
    _aside: _Cards
    _moves: tuple[Move, ...]  # those last listed, which need no check
    _game = _GAME  # for its bots to know it by
    _watched = False

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        deck: str | Sequence[str] | None = None,
    ) -> None:
        if type(players) is not int or players not in PLAYERS:
            players = 4 if players is None else _read_number(players, "players", PLAYERS)
        if deck is None:
            self._shuffle_and_open(players, _seed_text(seed), None)
        else:
            self._open_deck(players, deck, None)

    def legal_moves(self) -> tuple[Move, ...]:
        """The moves open to the seat whose turn it is, in a fixed order; none once over."""
        if self.over:
            return ()
        try:
            seat = self.turn
            table = self._table
            cards = self._hands[seat]
            moves: list[Move] = []
            for card in _cards_of[cards]:
                moves.extend(self._offers(card, table & _USEFUL[card]))
            listed = self._moves = tuple(moves)
        except RulesError as error:
            raise self._breakdown(str(error)) from None
        if not listed:
            raise self._stuck()
        return listed

    def play(self, move: Move | str) -> None:
        """Makes a move, given as such or as text, and then takes every forced step."""
        try:
            if type(move) is not Move or move not in self._moves:
                move = self._checked(str(move))
            self._moves = ()
            card, taken = move[0], move[1]
            seat = self.turn
            played = _BIT[card]
            self._hands[seat] ^= played
            self._hidden &= ~played
            if taken:
                self._table ^= taken
                self._piles[seat] |= taken | played
                self._last_taker = seat
            else:
                self._table |= played
            self._lay(played)
            # Rule "bonus", pisti.rules:25: when a card makes a pişti, unless it is the last
            # card, score 20 if it is a Jack, otherwise 10
            if (
                taken.bit_count() == 1
                and taken
                and not taken & ~_SAME_RANK[card]
                and (self._stock or any(self._hands))
            ):
                self._points[_FOR_BONUS + seat % self._sides] += (
                    20 if _BIT[card] & _JACK_CARDS else 10
                )
            # Rule "sharing", pisti.rules:41: when a card captures, if the piles except (it or
            # the cards taken) are empty, show the cards taken to the partner
            if taken and not sum(self._piles) & ~(_BIT[card] | taken):
                if self._watched:
                    self._mark(_RULE_SHARING)
                seen = taken & (self._table | sum(self._hands) | sum(self._piles))
                if self._sides < self.players:
                    self._seen[
                        (seat + self._sides) % self.players if self._sides < self.players else -1
                    ] |= seen
            self.turn = (seat + 1) % self.players
            if not self._hands[self.turn]:
                self._settle()
        except RulesError as error:
            raise self._breakdown(str(error)) from None

    def events(self, move: Move | str, seat: int | None = None) -> list[Event]:
        """What a move would do, as far as `seat` would see. It shows what will be drawn."""
        if seat is not None:
            seat = _read_number(seat, "seat", range(self.players))
        watched = _Watched.__new__(_Watched)
        for name in Deal.__slots__:
            held = getattr(self, name)
            setattr(watched, name, held.copy() if isinstance(held, list) else held)
        try:
            if type(move) is not Move or move not in self._moves:
                move = self._checked(str(move))
            rule = move.call or self._rule_for(*move)
        except RulesError as error:
            raise self._breakdown(str(error)) from None
        if seat is not None and self._told(move, seat) != self._told(move, self.turn):
            rule = "??"
        watched.rules, watched.states = [rule], [self]
        watched.play(move)
        return _changes(watched, seat)

    def scores(self) -> list[int]:
        """Points by side: those made so far, and the final ones once over."""
        return [sum(self._points[side::3]) for side in range(self._sides)]

    def score_sheet(self) -> list[dict[str, int]]:
        """For each side, its points by the rule that gave them."""
        columns = [self._points[side::3] for side in range(self._sides)]
        return [{_LEDGER[at]: n for at, n in enumerate(column) if n} for column in columns]

    @property
    def winners(self) -> list[int]:
        """The sides that won the deal, or none yet."""
        return self._deal_winners(self.scores()) if self.over else []

    def side_of(self, seat: int) -> int:
        return _read_number(seat, "seat", range(self.players)) % self._sides

    def copy(self) -> Deal:
        """An independent deal in the same state."""
        twin = object.__new__(type(self))
        twin.players = self.players
        twin._sides = self._sides
        twin._hands = self._hands.copy()
        twin.turn = self.turn
        twin._table = self._table
        twin._stock = self._stock.copy()
        twin._piles = self._piles.copy()
        twin._last_taker = self._last_taker
        twin._points = self._points.copy()
        twin.over = self.over
        twin._left = self._left
        twin._totals = self._totals
        twin._hidden = self._hidden
        twin._shown = self._shown
        twin._laid = self._laid.copy()
        twin._clock = self._clock
        twin._seen = self._seen.copy()
        twin._aside = self._aside
        twin._moves = self._moves
        return twin

    def __copy__(self) -> Deal:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Deal:
        return self.copy()

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """A pickle from an earlier Fishbook may lack some of the state."""
        self._clear(state[1]["players"])
        for name, value in state[1].items():
            if name in self.__slots__:
                setattr(self, name, value)

    def __repr__(self) -> str:
        return f"Deal.from_position({self.position()})"

    def _mark(self, rule: str) -> None:
        """Only a `_Watched` deal is told."""

    def _clear(self, players: int) -> None:
        self.players = players
        self._sides = _SIDES[players]
        self._hands = [0] * players
        self.turn = 0
        self._table = 0
        self._stock = []
        self._piles = [0] * players
        self._last_taker = -1
        self._points = [0] * 15
        self.over = False
        self._left = 0
        self._totals = [0] * self._sides
        self._hidden = 0
        self._shown = 0
        self._laid = [0] * 52
        self._clock = 0
        self._seen = [0] * players
        self._aside = 0
        self._moves = ()

    def _open(self, players: int, stock: list[int], earlier: Deal | None) -> bool:
        """Deals from this stock, after an earlier deal of the match if any. False if thrown in."""
        self._clear(players)
        self._stock = stock
        if earlier:
            moved = earlier._seats_moved()
            self._totals = _passed_on(earlier._match_scores(), moved)
        try:
            return self._open_deal()
        except RulesError as error:
            raise self._breakdown(str(error)) from None

    def _open_deck(self, players: int, deck: str | Sequence[str], earlier: Deal | None) -> None:
        cards = _read_cards(deck, set())
        if missing := _set_of(range(len(PACK))) ^ _set_of(cards):
            raise ValueError(f"a deck must hold the whole pack, and this lacks {_text(missing)}")
        if not self._open(players, cards[::-1], earlier):
            raise ValueError(f"this deck is thrown in by {_THROWN_IN_BY}")

    def _shuffle_and_open(self, players: int, seed: str, earlier: Deal | None) -> None:
        for attempt in range(10000):
            if self._open(players, _shuffled(seed, attempt, players), earlier):
                return
        raise self._breakdown(
            f"the deal was thrown in 10,000 times, the limit, by {_THROWN_IN_BY}"
        )

    def _checked(self, text: str) -> Move:
        if self.over:
            raise IllegalMove(f"{text!r} cannot be played: the deal is over")
        if "??" in text:
            return self._unmasked(text)
        try:
            move = _read_move(text)
        except ValueError as error:
            raise IllegalMove(f"{text!r} is not a move: {error}") from None
        if reason := self._objection(*move):
            raise IllegalMove(f"{move} is illegal: {reason}")
        return move

    def _stuck(self) -> RulesError:
        card = _cards_of[self._hands[self.turn]][0]
        return self._breakdown(
            f"seat {self.turn} has no move: {PACK[card]} can take nothing, and cannot be trailed "
            f"because {self._objection(card, 0, 0)}"
        )

    def _breakdown(self, reason: str) -> RulesError:
        position = self.position()
        error = RulesError(f"{reason}\nThe position: {json.dumps(position)}")
        error.position = position
        return error

    def _match_scores(self) -> list[int]:
        return [sum(points) for points in zip(self._totals, self.scores(), strict=True)]

    def _seats_moved(self) -> int:
        """How many seats everyone moves down for the next deal."""
        return 1

    def _match_over(self, totals: list[int], deals: int) -> bool:
        return bool(self._match_winners(totals, deals))

    def _gain(self, move: Move) -> int:
        return self.copy()._appraise(*move)

    def visible_moves(self) -> list[str]:
        """The moves as text, with ?? for each card that the mover cannot see."""
        texts = [self._told(move, self.turn) for move in self.legal_moves()]
        # Their order, and their number, would be a clue to the cards.
        return sorted(set(texts)) if "??" in "".join(texts) else texts

    def _told(self, move: Move, seat: int) -> str:
        """A legal move's text, as this seat may know it."""
        cards, taken = move.cards, move[1]
        return move._worded(" ".join(cards), _text(taken, self._unseen_by(seat)) if taken else "")

    def _unmasked(self, text: str) -> Move:
        """The move that a text with ?? means. If several fit, nobody can foresee which."""

        def words(text: str) -> list[str]:
            found = []
            for word in text.replace(",", " ").split():
                try:
                    found.append(PACK[_read_card(word)])
                except ValueError:
                    found.append(word.lower())
            return sorted(found)

        fits = [m for m in self.legal_moves() if words(self._told(m, self.turn)) == words(text)]
        if not fits:
            raise IllegalMove(f"{text} is illegal: no such move is on offer")
        state = json.dumps(self.position())
        return min(fits, key=lambda move: shake_128(f"{state} {move}".encode()).digest(8))

    def position(self) -> Position:
        """Everything about the deal, ready for JSON and for `from_position`."""
        return cast("Position", self._describe(0, None))

    def view(self, seat: int) -> View:
        """The position, with ?? for whatever this seat cannot see."""
        seat = _read_number(seat, "seat", range(self.players))
        return cast("View", {"seat": seat, **self._describe(self._unseen_by(seat), seat)})

    def _describe(self, unseen: _Cards, viewer: int | None) -> dict[str, Any]:
        position: dict[str, Any] = {
            "hands": [_text(each, unseen) for each in self._hands],
            "turn": self.turn,
            "table": self._stack_text(self._table, unseen),
            "builds": [],
            "stock": _text_in_order(reversed(self._stock), unseen),
            "piles": [_text(each, unseen) for each in self._piles],
            "last_taker": self._last_taker if self._last_taker > -1 else None,
            "points": self.score_sheet(),
            "over": self.over,
            "hidden": _text(self._hidden, unseen),
            "shown": _text(self._shown, unseen),
            "seen": [_text(each, unseen) for each in self._seen],
            "aside": _text(self._aside, unseen),
        }
        if self.over:
            position["left"] = _text(self._left, unseen)
        if any(self._totals):
            position["totals"] = self._totals.copy()
        return position

    def _stack_text(self, cards: _Cards, unseen: _Cards) -> str:
        return _text_in_order(sorted(_cards_of[cards], key=self._laid.__getitem__), unseen)

    @classmethod
    def from_position(cls, position: Mapping[str, Any]) -> Deal:
        """A deal from between two moves. Opening rules are not applied; forced steps are."""
        given = _read_object(position, "a position", _POSITION_KEYS)
        if "hands" not in given:
            raise ValueError('a position must have "hands", with the cards of each seat')
        for key in _FOREIGN_KEYS:
            if given.get(key, "") not in ("", [], (), {}):
                raise ValueError(f"a position of this game cannot have {key!r}")
        deal = object.__new__(cls)
        deal._clear(len(_read_list(given["hands"], "hands", *PLAYERS)))
        deal._take_entries(given)
        ready = _read_flag(given.get("ready", False), "ready")
        try:
            if not (deal.over or (ready and deal._hands[deal.turn])):
                deal._settle()
        except RulesError as error:
            raise deal._breakdown(str(error)) from None
        return deal

    def _take_entries(self, given: dict[str, Any]) -> None:
        used: set[int] = set()
        seats, sides = range(self.players), range(self._sides)

        def read(words: object, name: str, is_place: bool = True) -> list[int]:
            try:
                return _read_cards(words, used if is_place else set())
            except ValueError as error:
                raise ValueError(f"in the position's {name}, {error}") from None

        def place(words: object, name: str) -> _Cards:
            cards = read(words, name)
            for card in cards:
                self._clock += 1
                self._laid[card] = self._clock
            return _set_of(cards)

        def mention(words: object, name: str) -> _Cards:
            return _set_of(read(words, name, is_place=False))

        self.turn = _read_number(given.get("turn", 0), "turn", seats)
        self.over = _read_flag(given.get("over", False), "over")
        sheets = _read_list(given.get("points", [{}] * len(sides)), "points", len(sides))
        for side, sheet in enumerate(sheets):
            for rule, points in _read_object(sheet, "points", _LEDGER).items():
                self._points[_LEDGER.index(rule) * 3 + side] = _read_number(points, "points")
        if "hands" in given:
            self._hands = [
                place(item, "hands") for item in _read_list(given["hands"], "hands", len(seats))
            ]
        if "table" in given:
            self._table = place(given["table"], "table")
        if "stock" in given:
            self._stock = read(given["stock"], "stock")[::-1]
        if "piles" in given:
            piles = _read_list(given["piles"] or [""] * len(seats), "piles", len(seats), len(sides))
            for seat, pile in enumerate(piles):
                self._piles[seat] |= place(pile, "piles")
        if "last_taker" in given:
            self._last_taker = _read_number(given["last_taker"], "last_taker", seats)
        if self.over and "left" in given:
            self._left = mention(given["left"], "left")
        if "totals" in given:
            self._totals = [
                _read_number(item, "totals") for item in _read_list(
                    given["totals"], "totals", len(sides)
                )
            ]
        if "hidden" in given:
            self._hidden = mention(given["hidden"], "hidden")
        if "shown" in given:
            self._shown = mention(given["shown"], "shown")
        if "seen" in given:
            self._seen = [
                mention(item, "seen") for item in _read_list(given["seen"], "seen", len(seats))
            ]
        if "aside" in given:
            self._aside = place(given["aside"], "aside")

    def _deal_hands(self, share: int) -> None:
        stock = self._stock
        for holder in range(self.players):
            hand = 0
            for _ in range(share):
                hand |= _BIT[stock.pop()]
            self._hands[holder] = hand

    def _lay(self, cards: _Cards) -> None:
        """Notes the order in which cards go onto a stack."""
        for card in _cards_of[cards]:
            self._clock += 1
            self._laid[card] = self._clock

    def _draw(self, wanted: int) -> _Cards:
        """Takes cards off the stock, as far as it goes."""
        cards = 0
        for _ in range(min(wanted, len(self._stock))):
            card = self._stock.pop()
            cards |= _BIT[card]
            self._lay(_BIT[card])
        return cards

    def _deal_table(self, wanted: int) -> None:
        """Until it holds so many cards."""
        self._table |= self._draw(wanted)

    def _forget_sight(self, cards: _Cards) -> None:
        self._shown &= ~cards
        for seat in range(len(self._seen)):
            self._seen[seat] &= ~cards

    def _hide(self, cards: _Cards) -> None:
        self._hidden |= cards
        self._forget_sight(cards)

    def _top_card(self, cards: _Cards) -> _Cards:
        top = -1
        for card in _cards_of[cards]:
            if top < 0 or self._laid[card] > self._laid[top]:
                top = card
        return _BIT[top] if top >= 0 else 0

    def _show(self, cards: _Cards) -> None:
        self._shown |= cards
        self._hidden &= ~cards

    def _pick_up(self, cards: _Cards) -> _Cards:
        """Takes these cards from wherever they are, and gives those that were in play."""
        found = 0
        found |= cards & self._table
        self._table &= ~cards
        found |= cards & self._aside
        self._aside &= ~cards
        if found != cards:
            for owner in range(len(self._hands)):
                found |= cards & self._hands[owner]
                self._hands[owner] &= ~cards
            for owner in range(len(self._piles)):
                found |= cards & self._piles[owner]
                self._piles[owner] &= ~cards
        index = len(self._stock)
        while index and found != cards:
            index -= 1
            if cards & _BIT[self._stock[index]]:
                found |= _BIT[self._stock[index]]
                self._stock.pop(index)
        return found

    def _lift(self, cards: _Cards) -> _Cards:
        """Picks cards up, to go on top of whatever they are put on."""
        found = self._pick_up(cards)
        self._lay(found)
        return found

    def _opening(self) -> bool:
        """Gives False if the deal is thrown in."""
        # Rule "four jacks", pisti.rules:12: at the opening, if the table is Jacks, deal again
        if self._table and not self._table & ~_JACK_CARDS:
            if self._watched:
                self._mark(_RULE_FOUR_JACKS)
            return False
        # Rule "face down", pisti.rules:13: at the opening, hide the table
        if self._watched:
            self._mark(_RULE_FACE_DOWN)
        self._hide(self._table & (self._table | sum(self._hands) | sum(self._piles)))
        # Rule "passing jacks", pisti.rules:14: at the opening, while the top card is a Jack,
        # show the top card, then move the top card aside
        if self._top_card(self._table) and not self._top_card(self._table) & ~_JACK_CARDS:
            laps = 0
            while self._top_card(self._table) and not self._top_card(self._table) & ~_JACK_CARDS:
                laps += 1
                if laps > 10000:
                    raise RulesError(_WHY_ENDLESS_PASSING_JACKS)
                if self._watched:
                    self._mark(_RULE_PASSING_JACKS)
                self._show(
                    self._top_card(self._table)
                    & (self._table | sum(self._hands) | sum(self._piles))
                )
                lifted = self._lift(self._top_card(self._table))
                self._aside |= lifted
        # Rule "turning up", pisti.rules:17: at the opening, show the top card, then move the
        # cards set aside to the table, then move the upcard to the table
        if self._watched:
            self._mark(_RULE_TURNING_UP)
        self._show(
            self._top_card(self._table) & (self._table | sum(self._hands) | sum(self._piles))
        )
        lifted = self._lift(self._aside)
        self._table |= lifted
        lifted = self._lift(self._top_card(self._table & ~_JACK_CARDS))
        self._table |= lifted
        return True

    def _refill(self) -> bool:
        """Deals more hands, and gives False if there are none to deal."""
        if not self._stock:
            return False
        self.turn = 0
        if self._watched:
            self._mark(_RULE_DEAL)
        share = 4
        stock = self._stock
        if share * self.players > len(stock):
            share = len(stock) // self.players
            self._deal_hands(share)
            self._table |= self._draw(self.players)
        else:
            for holder in range(self.players):
                hand = _BIT[stock.pop()]
                hand |= _BIT[stock.pop()]
                hand |= _BIT[stock.pop()]
                hand |= _BIT[stock.pop()]
                self._hands[holder] = hand
        return share > 0

    def _side_pile(self, seat: int) -> _Cards:
        if self._sides == self.players:
            return self._piles[seat]
        cards = 0
        for member in range(seat % self._sides, self.players, self._sides):
            cards |= self._piles[member]
        return cards

    def _leader_cards(self) -> int:
        leader = -1
        best = 0
        for side in range(self._sides):
            number = self._side_pile(side).bit_count()
            if side == 0 or number > best:
                leader = side
                best = number
            elif number == best:
                leader = -1
        return leader

    def _score_piles(self) -> None:
        # Rule "cards", pisti.rules:28: score 3 for most cards
        side = self._leader_cards()
        if side >= 0:
            self._points[_FOR_CARDS + side] += 3
        # Rule "big ten", pisti.rules:29: score 3 for ♦10
        for side in range(self._sides):
            if _TD_CARDS & self._side_pile(side):
                self._points[_FOR_BIG_TEN + side] += 3
        # Rule "good two", pisti.rules:30: score 2 for ♣2
        for side in range(self._sides):
            if _CARD_2C & self._side_pile(side):
                self._points[_FOR_GOOD_TWO + side] += 2
        # Rule "honours", pisti.rules:31: score 1 for each Ace or Jack
        for side in range(self._sides):
            self._points[_FOR_HONOURS + side] += (
                _ACE_OR_JACK_CARDS & self._side_pile(side)
            ).bit_count()

    def _finish(self) -> None:
        self._lay(0)
        self._left = self._table
        # Rule "remainder", prelude.rules:14: at the end, move the table to the last taker's
        # pile
        if self._watched:
            self._mark(_RULE_REMAINDER)
        if self._last_taker >= 0:
            lifted = self._lift(self._table)
            self._piles[self._last_taker] |= lifted
        self._score_piles()
        self.over = True

    def _settle(self) -> None:
        """Takes forced steps until a seat has a choice to make or the deal is over."""
        while True:
            if self._hands[self.turn]:
                return
            elif sum(self._hands):
                self.turn = (self.turn + 1) % self.players
            elif not self._refill():
                break
        self._finish()

    def _open_deal(self) -> bool:
        """Deals from a full stock, and gives False if the deal is thrown in."""
        # Rule "deal", pisti.rules:9: deal 4 each and 4 to the table
        if self._watched:
            self._mark(_RULE_DEAL)
        self._deal_hands(min(4, len(self._stock) // self.players))
        self._deal_table(4)
        if not self._opening():
            return False
        self._settle()
        return True

    def _take_matching(self, card: int, table: _Cards) -> list[_Cards]:
        # Rule "matching", pisti.rules:20: a card takes the table if the top card is of its rank
        found: list[_Cards] = []
        if (
            self._top_card(self._table)
            and not self._top_card(self._table) & ~_SAME_RANK[card]
            and table
        ):
            found.append(table)
        return found

    def _offered_captures(self, card: int, table: _Cards) -> list[_Cards]:
        """What this card may take, before any rule chooses among its captures."""
        every: list[_Cards] = []
        found = self._take_matching(card, table)
        if found:
            every = _merged(every, found) if every else found
        found = _take_clearing(card, table)
        if found:
            every = _merged(every, found) if every else found
        return every

    def _offers(self, card: int, table: _Cards) -> list[Move]:
        """One card's moves."""
        moves: list[Move] = []
        for taken in self._offered_captures(card, table):
            moves.append(Move((card, taken, 0)))
        # Rule "compulsion", pisti.rules:22: a card must capture if it can
        if moves:
            return moves
        moves.append(Move((card, 0, 0)))
        return moves

    def _may_take_matching(self, card: int, table: _Cards, taken: _Cards) -> bool:
        return bool(
            self._top_card(self._table)
            and not self._top_card(self._table) & ~_SAME_RANK[card]
            and not taken & ~table
            and taken == table
        )

    def _capture_objection(self, card: int, taken: _Cards) -> str:
        table = self._table
        allowed = False
        if not allowed:
            allowed = self._may_take_matching(card, table, taken)
        if not allowed:
            allowed = _may_take_clearing(card, table, taken)
        if not allowed:
            return _WHY_NO_CAPTURE
        return ""

    def _duty_broken(self, card: int, taken: _Cards, value: int) -> str:
        if (value or not taken) and self._offered_captures(card, self._table):
            return _WHY_COMPULSION
        return ""

    def _stock_cards(self) -> _Cards:
        cards = 0
        for card in self._stock:
            cards |= _BIT[card]
        return cards

    def _unseen_by(self, seat: int) -> _Cards:
        """The cards that this seat cannot see."""
        own = self._hands[seat]
        unseen = (sum(self._hands) & ~own) | self._stock_cards()
        if self._hidden:
            unseen |= self._hidden & ~(own | self._piles[seat])
        return unseen & ~(self._shown | self._seen[seat])

    def _card_objection(self, card: int, taken: _Cards, value: int) -> str:
        seat = self.turn
        played = _BIT[card]
        held = played & self._hands[self.turn]
        if not held:
            return _WHY_NOT_HELD
        if taken & ~self._table:
            return _WHY_NOT_THERE
        if value:
            reason = _WHY_NO_BUILD
        elif taken:
            reason = self._capture_objection(card, taken)
        else:
            reason = ""
        if not reason:
            reason = self._duty_broken(card, taken, value)
        unseen = self._hidden
        return _WHY_NOT_THERE if unseen and reason and taken & self._unseen_by(seat) else reason

    def _objection(self, card: int, taken: _Cards, value: int) -> str:
        """Why this move is not legal, if it is not."""
        return self._card_objection(card, taken, value)

    def _points_from(self, start: int) -> int:
        """One side's points, from this place in the ledger on."""
        total = 0
        for index in range(start, len(self._points), 3):
            total += self._points[index]
        return total

    def _appraise(self, card: int, taken: _Cards, value: int) -> int:
        """The mover's lead were the deal scored after this move, cards taken breaking ties.

        It spoils the deal.
        """
        seat = self.turn
        mine = seat % self._sides
        played = _BIT[card]
        self._hands[seat] ^= played
        self._hidden &= ~played
        if taken:
            self._table ^= taken
            self._piles[seat] |= taken | played
            self._last_taker = seat
        else:
            self._table |= played
        self._lay(played)
        # Rule "bonus", pisti.rules:25: when a card makes a pişti, unless it is the last card,
        # score 20 if it is a Jack, otherwise 10
        if (
            taken.bit_count() == 1
            and taken
            and not taken & ~_SAME_RANK[card]
            and (self._stock or any(self._hands))
        ):
            self._points[_FOR_BONUS + seat % self._sides] += 20 if _BIT[card] & _JACK_CARDS else 10
        # Rule "sharing", pisti.rules:41: when a card captures, if the piles except (it or the
        # cards taken) are empty, show the cards taken to the partner
        if taken and not sum(self._piles) & ~(_BIT[card] | taken):
            if self._watched:
                self._mark(_RULE_SHARING)
            seen = taken & (self._table | sum(self._hands) | sum(self._piles))
            if self._sides < self.players:
                self._seen[
                    (seat + self._sides) % self.players if self._sides < self.players else -1
                ] |= seen
        for other in range(self.players):
            self._piles[other] &= ~self._hidden
        self._score_piles()
        lead = self._points_from(mine) * self._sides
        for other in range(self._sides):
            lead -= self._points_from(other)
        return 256 * lead + (0 if value else taken.bit_count())

    def _deal_winners(self, scores: list[int]) -> list[int]:
        """The sides that have won a deal that is over, with these scores."""
        return _leaders(scores)

    def _match_winners(self, totals: list[int], deals: int) -> list[int]:
        """The sides that have won the match, with these totals after so many deals."""
        past: list[int] = []
        for side in range(len(totals)):
            past.append(totals[side] - 151)
        ahead = _leaders(past)
        for margin in past:
            if margin >= 0 and len(ahead) == 1:
                return ahead
        return []

    def _rule_for(self, card: int, meant: _Cards, value: int) -> str:
        """The name of the first rule that allows a legal move of cards."""
        if meant:
            if self._may_take_matching(card, self._table, meant):
                return _RULE_MATCHING
            if _may_take_clearing(card, self._table, meant):
                return _RULE_CLEARING
        return _RULE_TRAILING


# Keys that say where play has got to, and so are given once, at the end of a move.
_COURSE_KEYS = (
    "previous", "first_move", "steps", "next", "left",
    "asked", "answers", "stage", "mover", "ready", "turn", "over",
)
_Spot: TypeAlias = tuple[str, str, "int | None"]  # a position's key, the place, and its owner


class _Watched(Deal):
    """A deal that keeps a copy of itself whenever a rule is about to change it."""

    __slots__ = ("rules", "states")
    rules: list[str]
    states: list[Deal]
    _watched = True

    def _mark(self, rule: str) -> None:
        self.rules.append(rule)
        self.states.append(self.copy())


def _spots(deal: Deal) -> dict[_Spot, tuple[list[int], bool]]:
    """The cards in each place, as a position lists them, and whether their order matters."""
    spots: dict[_Spot, tuple[list[int], bool]] = {}
    for owner, cards in enumerate(deal._hands):
        spots["hands", "hands", owner] = _cards_of[cards], False
    spots["table", "table", None] = sorted(_cards_of[deal._table], key=deal._laid.__getitem__), True
    spots["stock", "stock", None] = deal._stock[::-1], True
    for owner, cards in enumerate(deal._piles):
        spots["piles", "piles", owner] = _cards_of[cards], False
    spots["aside", "aside", None] = _cards_of[deal._aside], False
    return spots


def _transfers(
    rule: str, deals: tuple[Deal, Deal], unseen: tuple[_Cards, _Cards], secret: _Cards
) -> tuple[list[Event], set[str]]:
    """The cards that moved, and the keys of those places which that alone does not put right."""

    def texts(cards: list[int], unseen: _Cards) -> list[str]:
        return ["??" if unseen >> card & 1 else PACK[card] for card in cards]

    before, after = map(_spots, deals)
    home = {card: spot for spot, (cards, _) in before.items() for card in cards}
    shown = {spot: texts(cards, unseen[0]) for spot, (cards, _) in before.items()}
    events: list[Event] = []
    for spot, (cards, ordered) in after.items():
        come = [card for card in cards if home[card] != spot]
        for source in before if not ordered else dict.fromkeys(home[card] for card in come):
            moved = texts([card for card in come if home[card] == source], secret)
            if moved:
                moved.sort(key=lambda text: text == "??" and not ordered)
                for text in moved:
                    shown[source].remove(text if text in shown[source] else "??")
                shown[spot] += moved
                start: Spot = {"place": source[1], "seat": source[2]}
                end: Spot = {"place": spot[1], "seat": spot[2]}
                events.append(
                    {"kind": "move", "rule": rule, "cards": moved, "from": start, "to": end}
                )
    amiss = set()
    for spot, (cards, ordered) in after.items():
        arranged = list if ordered else sorted
        if arranged(shown[spot]) != arranged(texts(cards, unseen[1])):
            amiss.add(spot[0])
    return events, amiss


def _changes(watched: _Watched, seat: int | None) -> list[Event]:
    deals = [*watched.states, watched]
    unseen = [0 if seat is None else deal._unseen_by(seat) for deal in deals]
    secret = unseen[0] & unseen[-1]  # a card in sight only between two rules is not seen
    unseen = [cards | secret for cards in unseen]
    positions = [deal._describe(cards, seat) for deal, cards in zip(deals, unseen, strict=True)]
    plain = {key for key, place, _ in _spots(watched) if place != "builds"}
    events: list[Event] = []

    def report(rule: str, key: str, before: dict[str, Any], after: dict[str, Any]) -> None:
        if before.get(key) != after.get(key):
            events.append({"kind": "set", "rule": rule, "key": key, "value": after.get(key)})

    for at, rule in enumerate(watched.rules):
        before, after = positions[at : at + 2]
        pair = deals[at], deals[at + 1]
        moved, amiss = _transfers(rule, pair, (unseen[at], unseen[at + 1]), secret)
        events += moved
        for key in before | after:
            if key in amiss:
                events.append({"kind": "set", "rule": rule, "key": key, "value": after[key]})
            elif key not in (*plain, *_COURSE_KEYS, "points"):
                report(rule, key, before, after)
        for line, (old, new) in enumerate(zip(pair[0]._points, pair[1]._points, strict=True)):
            if new != old:
                name, side = _LEDGER[line // 3], line % 3
                events.append({"kind": "score", "rule": name, "side": side, "points": new - old})
    for key in _COURSE_KEYS:
        report(watched.rules[0], key, positions[0], positions[-1])
    return events


def _passed_on(numbers: list[int], moved: int) -> list[int]:
    """Numbers by seat or side, once everyone has moved down so many seats."""
    return numbers[moved % len(numbers) :] + numbers[: moved % len(numbers)]


class Match:
    """Deals until the game is won. Players and sides are numbered as in the first deal."""

    __slots__ = ("_passes", "_seed", "deal")

    def __init__(
        self,
        players: int | None = None,
        *,
        seed: int | str | None = None,
        deck: str | Sequence[str] | None = None,
    ) -> None:
        self._seed = _seed_text(seed)
        self._passes = 0
        self.deal = Deal(players, seed=self._seed, deck=deck)

    @property
    def seats(self) -> list[int]:
        """Who sits at each seat of the current deal."""
        return _passed_on(list(range(self.deal.players)), self._passes)

    @property
    def totals(self) -> list[int]:
        """Each side's points from the deals that have ended."""
        points = self.deal._match_scores() if self.deal.over else self.deal._totals
        return _passed_on(points, -self._passes)

    @property
    def winners(self) -> list[int]:
        """The sides that have won: none yet, or perhaps none at all."""
        deal = self.deal
        if not deal.over:
            return []
        sides = deal._match_winners(deal._match_scores(), self._passes + 1)
        return sorted((side + self._passes) % deal._sides for side in sides)

    @property
    def over(self) -> bool:
        return self.deal.over and self.deal._match_over(self.deal._match_scores(), self._passes + 1)

    def next_deal(self, deck: str | Sequence[str] | None = None) -> Deal:
        """Passes the deal on, carries over what the rules say, and gives the new deal."""
        earlier = self.deal
        if not earlier.over:
            raise ValueError("this deal is still in play")
        if self.over:
            raise ValueError("the match is over")
        if self._passes + 1 >= 10000:
            raise earlier._breakdown(_ENDLESS_MATCH)
        deal = object.__new__(Deal)
        if deck is None:
            deal._shuffle_and_open(earlier.players, f"{self._seed}/{self._passes + 1}", earlier)
        else:
            deal._open_deck(earlier.players, deck, earlier)
        self.deal = deal
        self._passes += 1
        return deal

    def position(self) -> MatchPosition:
        """Everything about the match, later shuffles included, ready for JSON."""
        return {"deal": self.deal.position(), "seed": self._seed, **self._so_far()}

    def view(self, seat: int) -> MatchView:
        """As much of that as this seat of the current deal may know."""
        return {"deal": self.deal.view(seat), **self._so_far()}

    def _so_far(self) -> _MatchSoFar:
        return {
            "number": self._passes + 1,
            "seats": self.seats,
            "totals": self.totals,
            "over": self.over,
            "winners": self.winners,
        }

    @classmethod
    def from_position(cls, position: Mapping[str, Any]) -> Match:
        """Only `deal` is required. What follows from it, if given, must agree with it."""
        keys = ("deal", "seed", "number", "seats", "totals", "over", "winners")
        given = _read_object(position, "a match's position", keys)
        if "deal" not in given:
            raise ValueError('the position of a match must have "deal"')
        match = object.__new__(cls)
        match.deal = Deal.from_position(given["deal"])
        match._seed = _seed_text(_expect(given.get("seed"), str | int | None, "seed must be text"))
        number = given.get("number", 1)
        match._passes = _read_number(number, "number", range(1, 10001)) - 1
        for key, due in match._so_far().items():
            if json.dumps(given.get(key, due), default=repr) != json.dumps(due):
                raise ValueError(f"by the rest of the position, {key} must be {json.dumps(due)}")
        return match

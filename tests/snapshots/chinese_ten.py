"""Chinese Ten

Compiled by Fishbook from chinese-ten.rules. Change the rulebook, not this file.
Reading: alike=together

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
from functools import partial
from hashlib import shake_128
from operator import index as _whole_number
from struct import Struct
from typing import Any, Literal, NotRequired, TypeAlias, TypedDict, TypeVar, cast

__all__ = [
    "CALLS", "CARDS", "PACK", "PACKS", "PLAYERS", "TITLE",
    "Card", "Deal", "Event", "IllegalMove", "Match", "MatchPosition", "MatchView", "Move",
    "Position", "RulesError", "View",
]  # fmt: skip

TITLE = "Chinese Ten"
_GAME = "Chinese Ten, alike=together"
PLAYERS: tuple[int, ...] = (2, 3, 4)
_SIDES = {2: 2, 3: 3, 4: 4}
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

# The rules that give points. What the nth gave a side is at n * 4 + side in a deal's points.
_LEDGER: tuple[str, ...] = (
    "difference",
    "red aces",
    "high reds",
    "low reds",
    "spade ace",
    "club ace",
)

_POSITION_KEYS = (
    "hands", "table", "stock", "piles", "last_taker", "left", "totals",
    "turned", "builds", "winner", "round", "next", "previous", "hidden",
    "shown", "steps", "aside", "turn", "points", "over", "ready",
    "seat", "counters",
)
_FOREIGN_KEYS: list[str] = ["builds", "winner", "next", "hidden", "shown", "counters"]

_MOST_MOVES = 100000
_WHY_TOO_MANY = (
    "more than 100,000 moves, the limit for one position, follow from the rule \"making ten\" "
    "(chinese-ten.rules:12: an Ace through Nine takes one card that makes 10 with it) and the rule "
    "\"pairing\" (chinese-ten.rules:13: a Ten or court takes one card of its rank)"
)
_BY_VALUE: tuple[int, ...] = (
    0x0, 0xf, 0xf0, 0xf00, 0xf000, 0xf0000, 0xf00000, 0xf000000, 0xf0000000, 0xf00000000,
    0xf000000000,
)
_VALUE: tuple[int, ...] = (
    1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 8, 8,
    9, 9, 9, 9, 10, 10, 10, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
)
_USEFUL: tuple[int, ...] = (
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff, 0xfffffffffffff,
    0xfffffffffffff, 0xf000000000, 0xf000000000, 0xf000000000, 0xf000000000, 0xf0000000000,
    0xf0000000000, 0xf0000000000, 0xf0000000000, 0xf00000000000, 0xf00000000000, 0xf00000000000,
    0xf00000000000, 0xf000000000000, 0xf000000000000, 0xf000000000000, 0xf000000000000,
)
_SELF_MATCHER_CARDS = 0xffff0000f0000
_SAME_RANK: tuple[int, ...] = (
    0xf, 0xf, 0xf, 0xf, 0xf0, 0xf0, 0xf0, 0xf0, 0xf00, 0xf00, 0xf00, 0xf00, 0xf000, 0xf000, 0xf000,
    0xf000, 0xf0000, 0xf0000, 0xf0000, 0xf0000, 0xf00000, 0xf00000, 0xf00000, 0xf00000, 0xf000000,
    0xf000000, 0xf000000, 0xf000000, 0xf0000000, 0xf0000000, 0xf0000000, 0xf0000000, 0xf00000000,
    0xf00000000, 0xf00000000, 0xf00000000, 0xf000000000, 0xf000000000, 0xf000000000, 0xf000000000,
    0xf0000000000, 0xf0000000000, 0xf0000000000, 0xf0000000000, 0xf00000000000, 0xf00000000000,
    0xf00000000000, 0xf00000000000, 0xf000000000000, 0xf000000000000, 0xf000000000000,
    0xf000000000000,
)
_WHY_THREE_ALIKE = (
    "it breaks the rule \"three alike\" (chinese-ten.rules:32: a self matcher takes 3 cards of its "
    "rank instead)"
)
_RULE_THREE_ALIKE = "three alike"
_ACE_THROUGH_NINE_CARDS = 0xfffffffff
_RULE_MAKING_TEN = "making ten"
_TEN_OR_COURT_CARDS = 0xffff000000000
_RULE_PAIRING = "pairing"
_WHY_NO_CAPTURE = (
    "that capture is not allowed by the rule \"making ten\" (chinese-ten.rules:12: an Ace through "
    "Nine takes one card that makes 10 with it) or the rule \"pairing\" (chinese-ten.rules:13: a "
    "Ten or court takes one card of its rank) or the rule \"three alike\" (chinese-ten.rules:32: a "
    "self matcher takes 3 cards of its rank instead)"
)
_WHY_NO_BUILD = "no rule of the game (chinese-ten.rules:1) allows that build"
_WHY_COMPULSION = (
    "it breaks the rule \"compulsion\" (chinese-ten.rules:14: a card must capture if it can)"
)
_WHY_NOT_HELD = "that card is not in the hand of the seat to move"
_WHY_NOT_TURNED = "the card turned up must be played first"
_WHY_NOT_THERE = "not all of those cards are on the table"
_RULE_TRAILING = "trailing"
_RULE_DEAL = "deal"
_RANKS: tuple[int, ...] = (
    0xf, 0xf0, 0xf00, 0xf000, 0xf0000, 0xf00000, 0xf000000, 0xf0000000, 0xf00000000, 0xf000000000,
    0xf0000000000, 0xf00000000000, 0xf000000000000,
)
_RULE_FOUR_ALIKE = "four alike"
_RULE_TURNING = "turning"
_RULE_REMAINDER = "remainder"
_FOR_DIFFERENCE = 0
_FOR_RED_ACES = 4
_RED_ACE_CARDS = 0x6
_FOR_HIGH_REDS = 8
_RED_NINE_THROUGH_KING_CARDS = 0x6666600000000
_FOR_LOW_REDS = 12
_RED_TWO_THROUGH_EIGHT_CARDS = 0x66666660
_AS_CARDS = 0x8
_FOR_SPADE_ACE = 16
_AC_CARDS = 0x1
_FOR_CLUB_ACE = 20
_THROWN_IN_BY = "no rule"
_ENDLESS_MATCH = "nobody has won the match (chinese-ten.rules:1) after 10,000 deals, the limit"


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
    turned: str | None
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
    turned: str | None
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
_pool: dict[Move, Move] = {}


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
            _pool.clear()
        answer = self[argument] = self.function(argument)
        _memory_used += 2 + len(answer) if isinstance(answer, (list, tuple)) else 1
        return answer


def _memo(function: Callable[[int], _Answer]) -> _Memo[_Answer]:
    _memos.append(memo := _Memo(function))
    return memo


def _memo_by_card(function: Callable[[int, int], _Answer]) -> list[_Memo[_Answer]]:
    return [_memo(partial(function, card)) for card in range(len(PACK))]


def _pooled(moves: list[Move]) -> tuple[Move, ...]:
    """Equal moves are kept once, however many answers hold them."""
    return tuple(map(_pool.setdefault, moves, moves))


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


def _lowest(cards: _Cards) -> int:
    return (cards & -cards).bit_length() - 1


def _quotient(number: int, divisor: int) -> int:
    return number // divisor if divisor else 0


def _total_value(cards: _Cards) -> int:
    amount = 0
    while cards:
        amount += _VALUE[(cards & -cards).bit_length() - 1]
        cards &= cards - 1
    return amount


def _pick(found: list[_Cards], pool: _Cards, wanted: int, chosen: _Cards) -> None:
    """Adds each way to bring so many more cards to what is chosen."""
    if wanted == 0:
        found.append(chosen)
        if len(found) > _MOST_MOVES:
            raise RulesError(_WHY_TOO_MANY)
        return
    while pool.bit_count() >= wanted:
        first = _BIT[(pool & -pool).bit_length() - 1]
        pool &= pool - 1
        _pick(found, pool, wanted - 1, chosen | first)


def _choices(pool: _Cards, fewest: int, most: int) -> list[_Cards]:
    """The sets of these cards that have from `fewest` to `most` of them."""
    found: list[_Cards] = []
    for wanted in range(fewest, min(most, pool.bit_count()) + 1):
        _pick(found, pool, wanted, 0)
    return found


def _take_three_alike(card: int, table: _Cards) -> list[_Cards]:
    # Rule "three alike", chinese-ten.rules:32: a self matcher takes 3 cards of its rank instead
    found: list[_Cards] = []
    if _BIT[card] & _SELF_MATCHER_CARDS:
        pool = table & _SAME_RANK[card]
        if pool:
            found = _choices(pool, 3, 3)
    return found


def _cards_worth_value(number: int) -> _Cards:
    return _BY_VALUE[number] if number >= 0 and number < 11 else 0


def _take_making_ten(card: int, table: _Cards) -> list[_Cards]:
    # Rule "making ten", chinese-ten.rules:12: an Ace through Nine takes one card that makes 10
    # with it
    found: list[_Cards] = []
    if _BIT[card] & _ACE_THROUGH_NINE_CARDS:
        own = _VALUE[card]
        if own:
            total = 10 - own
            pool = table & _cards_worth_value(total)
            if pool:
                found = _choices(pool, 1, 1)
    return found


def _merged(some: list[_Cards], others: list[_Cards]) -> list[_Cards]:
    both: list[_Cards] = []
    both.extend(some)
    both.extend(others)
    return sorted(dict.fromkeys(both))


def _take_pairing(card: int, table: _Cards) -> list[_Cards]:
    # Rule "pairing", chinese-ten.rules:13: a Ten or court takes one card of its rank
    found: list[_Cards] = []
    if _BIT[card] & _TEN_OR_COURT_CARDS:
        pool = table & _SAME_RANK[card]
        if pool:
            found = _choices(pool, 1, 1)
    return found


def _offered_captures(card: int, table: _Cards) -> list[_Cards]:
    """What this card may take, before any rule chooses among its captures."""
    found = _take_three_alike(card, table)
    if found:
        return found
    every: list[_Cards] = []
    found = _take_making_ten(card, table)
    if found:
        every = (
            _merged(every, found)
            if every
            else found
            if len(found) == 1
            else sorted(dict.fromkeys(found))
        )
    found = _take_pairing(card, table)
    if found:
        every = (
            _merged(every, found)
            if every
            else found
            if len(found) == 1
            else sorted(dict.fromkeys(found))
        )
    return every


def _captures(card: int, table: _Cards) -> list[_Cards]:
    return _offered_captures(card, table)


@_memo_by_card
def _offers(card: int, table: _Cards) -> tuple[Move, ...]:
    """One card's moves."""
    moves: list[Move] = []
    for taken in _captures(card, table):
        moves.append(Move((card, taken, 0)))
    # Rule "compulsion", chinese-ten.rules:14: a card must capture if it can
    if moves:
        return _pooled(moves)
    moves.append(Move((card, 0, 0)))
    return _pooled(moves)


def _may_take_three_alike(card: int, table: _Cards, taken: _Cards) -> bool:
    if _BIT[card] & _SELF_MATCHER_CARDS:
        pool = table & _SAME_RANK[card]
        if not taken & ~pool and taken.bit_count() == 3:
            return True
    return False


def _may_take_making_ten(card: int, table: _Cards, taken: _Cards) -> bool:
    if _BIT[card] & _ACE_THROUGH_NINE_CARDS:
        own = _VALUE[card]
        if own:
            total = 10 - own
            pool = table & _cards_worth_value(total)
            if not taken & ~pool and taken.bit_count() == 1:
                return True
    return False


def _may_take_pairing(card: int, table: _Cards, taken: _Cards) -> bool:
    if _BIT[card] & _TEN_OR_COURT_CARDS:
        pool = table & _SAME_RANK[card]
        if not taken & ~pool and taken.bit_count() == 1:
            return True
    return False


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
        "_hands",
        "_last_taker",
        "_left",
        "_moves",
        "_piles",
        "_points",
        "_sides",
        "_stock",
        "_table",
        "_totals",
        "_turned",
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
    _turned: _Cards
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
            players = 2 if players is None else _read_number(players, "players", PLAYERS)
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
            cards = self._turned or self._hands[seat]
            moves: tuple[Move, ...] = ()
            while cards:
                card = cards.bit_length() - 1
                cards ^= _BIT[card]
                moves = _offers[card][table & _USEFUL[card]] + moves
            listed = self._moves = moves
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
            turned = self._turned
            if self._turned:
                self._turned = 0
            else:
                self._hands[seat] ^= played
            if taken:
                self._table ^= taken
                self._piles[seat] |= taken | played
                self._last_taker = seat
            else:
                self._table |= played
            # Rule "turning", chinese-ten.rules:16: when a card is played, unless it is turned,
            # turn up a card
            if not turned:
                if self._watched:
                    self._mark(_RULE_TURNING)
                if not self._turned:
                    self._turned = self._draw(1)
            if not self._turned:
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
        watched.rules, watched.states = [rule], [self]
        watched.play(move)
        return _changes(watched, seat)

    def scores(self) -> list[int]:
        """Points by side: those made so far, and the final ones once over."""
        return [sum(self._points[side::4]) for side in range(self._sides)]

    def score_sheet(self) -> list[dict[str, int]]:
        """For each side, its points by the rule that gave them."""
        columns = [self._points[side::4] for side in range(self._sides)]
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
        twin._turned = self._turned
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
        self._points = [0] * 24
        self.over = False
        self._left = 0
        self._totals = [0] * self._sides
        self._turned = 0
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
        try:
            move = _read_move(text)
        except ValueError as error:
            raise IllegalMove(f"{text!r} is not a move: {error}") from None
        if reason := self._objection(*move):
            raise IllegalMove(f"{move} is illegal: {reason}")
        return move

    def _stuck(self) -> RulesError:
        card = _cards_of[self._turned or self._hands[self.turn]][0]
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
        return list(map(str, self.legal_moves()))

    def _told(self, move: Move, seat: int) -> str:
        return str(move)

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
            "table": _text(self._table, unseen),
            "builds": [],
            "stock": _text_in_order(reversed(self._stock), unseen),
            "piles": [_text(each, unseen) for each in self._piles],
            "last_taker": self._last_taker if self._last_taker > -1 else None,
            "points": self.score_sheet(),
            "over": self.over,
            "turned": _text(self._turned & -self._turned) or None,
        }
        if self.over:
            position["left"] = _text(self._left, unseen)
        if any(self._totals):
            position["totals"] = self._totals.copy()
        return position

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
            if not (deal.over or (ready and deal._hands[deal.turn]) or deal._turned):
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
            return _set_of(cards)

        def mention(words: object, name: str) -> _Cards:
            return _set_of(read(words, name, is_place=False))

        self.turn = _read_number(given.get("turn", 0), "turn", seats)
        self.over = _read_flag(given.get("over", False), "over")
        sheets = _read_list(given.get("points", [{}] * len(sides)), "points", len(sides))
        for side, sheet in enumerate(sheets):
            for rule, points in _read_object(sheet, "points", _LEDGER).items():
                self._points[_LEDGER.index(rule) * 4 + side] = _read_number(points, "points")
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
        if "turned" in given:
            self._turned = place(given["turned"], "turned")
            if self._turned.bit_count() > 1:
                raise ValueError("a position can have only one card as turned")
        place(given.get("aside", ""), "aside")  # out of play

    def _deal_hands(self, share: int) -> None:
        stock = self._stock
        for holder in range(self.players):
            hand = 0
            for _ in range(share):
                hand |= _BIT[stock.pop()]
            self._hands[holder] = hand

    def _draw(self, wanted: int) -> _Cards:
        """Takes cards off the stock, as far as it goes."""
        cards = 0
        for _ in range(min(wanted, len(self._stock))):
            card = self._stock.pop()
            cards |= _BIT[card]
        return cards

    def _deal_table(self, wanted: int) -> None:
        """Until it holds so many cards."""
        self._table |= self._draw(wanted)

    def _pick_up(self, cards: _Cards) -> _Cards:
        """Takes these cards from wherever they are, and gives those that were in play."""
        found = 0
        found |= cards & self._table
        self._table &= ~cards
        found |= cards & self._turned
        self._turned &= ~cards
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

    def _capture_cards(self, seat: int, cards: _Cards) -> None:
        cards = self._pick_up(cards)
        if cards:
            self._piles[seat] |= cards
            self._last_taker = seat

    def _opening(self, seat: int) -> bool:
        """Gives False if the deal is thrown in."""
        # Rule "four alike", chinese-ten.rules:34: at the opening, for each rank, if the table
        # holds 4 self matchers of that rank, capture the table
        for rank in _RANKS:
            if (self._table & (_SELF_MATCHER_CARDS & rank)).bit_count() == 4:
                if self._watched:
                    self._mark(_RULE_FOUR_ALIKE)
                self._capture_cards(seat, self._table)
        return True

    def _score_piles(self) -> None:
        # Rule "red aces", chinese-ten.rules:18: score 20 for each red Ace
        for side in range(self._sides):
            self._points[_FOR_RED_ACES + side] += (
                20 * (_RED_ACE_CARDS & self._piles[side]).bit_count()
            )
        # Rule "high reds", chinese-ten.rules:19: score 10 for each red Nine through King
        for side in range(self._sides):
            self._points[_FOR_HIGH_REDS + side] += (
                10 * (_RED_NINE_THROUGH_KING_CARDS & self._piles[side]).bit_count()
            )
        # Rule "low reds", chinese-ten.rules:20: score the total value of the red Two through
        # Eight in the pile
        for side in range(self._sides):
            self._points[_FOR_LOW_REDS + side] += _total_value(
                _RED_TWO_THROUGH_EIGHT_CARDS & self._piles[side]
            )
        # Rule "spade ace", chinese-ten.rules:21: score 30 for ♠A if the number of players is
        # at least 3
        for side in range(self._sides):
            if self.players >= 3 and _AS_CARDS & self._piles[side]:
                self._points[_FOR_SPADE_ACE + side] += 30
        # Rule "club ace", chinese-ten.rules:23: score 40 for ♣A if the number of players is 4
        for side in range(self._sides):
            if self.players == 4 and _AC_CARDS & self._piles[side]:
                self._points[_FOR_CLUB_ACE + side] += 40

    def _finish(self) -> None:
        self._table |= self._turned
        self._turned = 0
        self._left = self._table
        # Rule "remainder", prelude.rules:14: at the end, move the table to the last taker's
        # pile
        if self._watched:
            self._mark(_RULE_REMAINDER)
        if self._last_taker >= 0:
            lifted = self._pick_up(self._table)
            self._piles[self._last_taker] |= lifted
        # Rule "difference", chinese-ten.rules:27: at the end, for each player, deduct par
        for player in range(self.players):
            self._points[_FOR_DIFFERENCE + player] -= (
                105 if self.players == 2 else 80 if self.players == 3 else 70
            )
        self._score_piles()
        self.over = True

    def _settle(self) -> None:
        """Takes forced steps until a seat has a choice to make or the deal is over."""
        while True:
            if self._hands[self.turn]:
                return
            elif sum(self._hands):
                self.turn = (self.turn + 1) % self.players
            else:
                break
        self._finish()

    def _open_deal(self) -> bool:
        """Deals from a full stock, and gives False if the deal is thrown in."""
        seat = self.players - 1
        # Rule "deal", chinese-ten.rules:10: deal 24 divided by the number of players each and
        # 4 to the table, once
        if self._watched:
            self._mark(_RULE_DEAL)
        self._deal_hands(min(_quotient(24, self.players), len(self._stock) // self.players))
        self._deal_table(4)
        if not self._opening(seat):
            return False
        self._settle()
        return True

    def _capture_objection(self, card: int, taken: _Cards) -> str:
        table = self._table
        allowed = False
        outranked = ""
        if not allowed:
            allowed = _may_take_three_alike(card, table, taken)
        if not (allowed or outranked) and _take_three_alike(card, table):
            outranked = _WHY_THREE_ALIKE
        if not allowed:
            allowed = _may_take_making_ten(card, table, taken)
        if not allowed:
            allowed = _may_take_pairing(card, table, taken)
        if not allowed:
            return _WHY_NO_CAPTURE
        return outranked

    def _duty_broken(self, card: int, taken: _Cards, value: int) -> str:
        if (value or not taken) and _offered_captures(card, self._table):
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
        return (sum(self._hands) & ~own) | self._stock_cards()

    def _card_objection(self, card: int, taken: _Cards, value: int) -> str:
        played = _BIT[card]
        held = played & (self._turned or self._hands[self.turn])
        if not held:
            return _WHY_NOT_TURNED if self._turned else _WHY_NOT_HELD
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
        return reason

    def _objection(self, card: int, taken: _Cards, value: int) -> str:
        """Why this move is not legal, if it is not."""
        return self._card_objection(card, taken, value)

    def _pay_early(self) -> None:
        """Those events of the end that only give points."""
        for player in range(self.players):
            self._points[_FOR_DIFFERENCE + player] -= (
                105 if self.players == 2 else 80 if self.players == 3 else 70
            )

    def _points_from(self, start: int) -> int:
        """One side's points, from this place in the ledger on."""
        total = 0
        for index in range(start, len(self._points), 4):
            total += self._points[index]
        return total

    def _appraise(self, card: int, taken: _Cards, value: int) -> int:
        """The mover's lead were the deal scored after this move, cards taken breaking ties.

        It spoils the deal.
        """
        seat = self.turn
        played = _BIT[card]
        turned = self._turned
        if self._turned:
            self._turned = 0
        else:
            self._hands[seat] ^= played
        if taken:
            self._table ^= taken
            self._piles[seat] |= taken | played
            self._last_taker = seat
        else:
            self._table |= played
        # Rule "turning", chinese-ten.rules:16: when a card is played, unless it is turned,
        # turn up a card
        if not turned:
            if self._watched:
                self._mark(_RULE_TURNING)
            if not self._turned:
                self._turned = self._draw(1)
        self._pay_early()
        self._score_piles()
        lead = self._points_from(seat) * self._sides
        for other in range(self._sides):
            lead -= self._points_from(other)
        return 256 * lead + (0 if value else taken.bit_count())

    def _deal_winners(self, scores: list[int]) -> list[int]:
        """The sides that have won a deal that is over, with these scores."""
        return _leaders(scores)

    def _match_winners(self, totals: list[int], deals: int) -> list[int]:
        """The sides that have won the match, with these totals after so many deals."""
        is_last = deals >= self.players
        return _leaders(totals) if is_last else []

    def _rule_for(self, card: int, meant: _Cards, value: int) -> str:
        """The name of the first rule that allows a legal move of cards."""
        if meant:
            if _may_take_three_alike(card, self._table, meant):
                return _RULE_THREE_ALIKE
            if _may_take_making_ten(card, self._table, meant):
                return _RULE_MAKING_TEN
            if _may_take_pairing(card, self._table, meant):
                return _RULE_PAIRING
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
    spots["table", "table", None] = _cards_of[deal._table], False
    spots["stock", "stock", None] = deal._stock[::-1], True
    for owner, cards in enumerate(deal._piles):
        spots["piles", "piles", owner] = _cards_of[cards], False
    spots["turned", "turned", None] = _cards_of[deal._turned], False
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
                name, side = _LEDGER[line // 4], line % 4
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

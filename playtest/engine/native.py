"""A game's C library, as Python sees it. templates/exports.j2 is the other side."""

import ctypes
import struct
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import islice
from pathlib import Path
from threading import RLock
from typing import NamedTuple, cast

from fishbook.compiler.lower import lower
from fishbook.compiler.plan import Plan
from fishbook.compiler.targets.c import (
    LIMB_BITS,
    BuildError,
    library_text,
    limbs,
    load_library,
    stored_fields,
    unload_with,
)
from fishbook.compiler.targets.python import attribute
from fishbook.playtest.engine.game import GAMES_KEPT, Deal, Game, Move, PlaytestError

DRIVER = Path(__file__).parent / "templates"
IN_USE = RLock()
"""A library holds one deal, so this is held from setting that up to reading the last of it."""

_MASKS = ("cards", "bits", "sets")
_LISTS = ("ints", "sets")


class Stop(IntEnum):
    BROKEN = 1
    STUCK = 2
    THROWN_IN = 3
    TOO_LARGE = 4
    NO_ROOM = 5


_OWN_LIMITS = {
    Stop.TOO_LARGE: "a number has outgrown the native back end's 64 bits",
    Stop.NO_ROOM: "one position needs more memory than the native back end's 256 MB",
}


class Stopped(PlaytestError):
    """Play in C cannot go on. Playing the same moves in Python says more, unless `is_own_limit`."""

    def __init__(self, why: Stop, reason: str) -> None:
        self.why, self.is_own_limit = why, why in _OWN_LIMITS
        if self.is_own_limit:
            reason = f"{_OWN_LIMITS[why]}; --backend python has no such limit"
        super().__init__(reason or "the seat to move has no move")


class Thinker(NamedTuple):
    """A bundled bot, by its place in `plan.BOTS`."""

    kind: int
    budget: int


class Ending(NamedTuple):
    length: int
    options: int
    widest: int
    winners: list[int]
    scores: list[int]


@lru_cache(maxsize=1)
def _plan_of(game: Game, bots: bool) -> Plan:
    return lower(game.rulebook, bots=bots)


class Engine:
    def __init__(self, game: Game, players: int, bots: bool = False) -> None:
        self.game, self.players, self.plan = game, players, _plan_of(game, bots)
        try:
            library = load_library(library_text(self.plan, players, DRIVER))
        except BuildError as error:
            raise PlaytestError(str(error)) from None
        unload_with(self, library)
        self._library = library
        library.fishbook_reason.restype = ctypes.c_char_p
        size = ctypes.c_int64.in_dll(library, "words_length").value
        self._bytes = memoryview((ctypes.c_int64 * size).in_dll(library, "words")).cast("B")
        self._words = self._bytes.cast("q")
        self._shifts = range(0, limbs(self.plan) * LIMB_BITS, LIMB_BITS)
        self._fields = [
            (attribute(field.name), field.kind, not field.length)
            for field in stored_fields(self.plan)
        ]

    def call(self, name: str, *words: int) -> list[int]:
        """Raises `Stopped` if the rules break down."""
        try:
            struct.pack_into(f"{len(words)}q", self._bytes, 0, *words)
        except struct.error:
            raise Stopped(Stop.TOO_LARGE, "") from None
        written = getattr(self._library, f"fishbook_{name}")()
        if written < 0:
            raise Stopped(Stop(-written), (self._library.fishbook_reason() or b"").decode())
        return self._words[:written].tolist()

    def split(self, masks: Sequence[int]) -> Sequence[int]:
        if len(self._shifts) == 1:
            return masks
        return [mask >> shift & (1 << LIMB_BITS) - 1 for mask in masks for shift in self._shifts]

    def read_mask(self, words: Iterator[int]) -> int:
        return sum(next(words) << shift for shift in self._shifts)

    def read_moves(self, words: Iterable[int]) -> list[Move]:
        rest, move = iter(words), self.game.module.Move
        return [move((card, self.read_mask(rest), next(rest))) for card in rest]

    def load(self, deal: Deal, seed: int = 0) -> None:
        """Copies a deal into the library."""
        words = [seed]
        for name, kind, grows in self._fields:
            items = getattr(deal, name)
            if kind not in _LISTS:
                items = (items,)
            elif grows:
                words.append(len(items))
            words += self.split(items) if kind in _MASKS else items
        self.call("load", *words)

    def save(self, deal: Deal) -> None:
        """Makes a deal for as many players the same as the library's."""
        words = iter(self.call("save"))
        for name, kind, grows in self._fields:
            length = 1 if kind not in _LISTS else next(words) if grows else len(getattr(deal, name))
            if kind in _MASKS and len(self._shifts) > 1:
                items = [self.read_mask(words) for _ in range(length)]
            else:
                items = list(islice(words, length))
            setattr(deal, name, items if kind in _LISTS else type(getattr(deal, name))(items[0]))
        deal._moves = ()

    def open(self, deck: Sequence[str]) -> None:
        """Deals from this deck, in which a card's copies come in their order."""
        cards: list[int] = []
        for text in deck:
            card = self.plan.cards.index(text)
            while card in cards:
                card += 1
            cards.append(card)
        self.call("open", *reversed(cards))

    def legal_moves(self) -> list[Move]:
        return self.read_moves(self.call("moves"))

    def play(self, move: Move) -> None:
        """Makes a move, which must be legal."""
        card, taken, value = cast(tuple[int, int, int], move)
        self.call("make", card, *self.split([taken]), value)

    def seat(self, thinkers: Sequence[Thinker | None]) -> None:
        """Says who plays each seat from now on. None is the random bot."""
        if self.plan.mind:
            self.call("seat", *(word for each in thinkers for word in each or (0, 0)))

    def finish(self) -> Ending:
        """Lets the bots play the deal out."""
        while not (words := self.call("finish")):
            pass
        length, options, widest, won, *scores = words
        winners = [side for side in range(len(scores)) if won >> side & 1]
        return Ending(length, options, widest, winners, scores)

    def record(self) -> tuple[int, list[str], list[Move]]:
        """The number of the deal in play, its deck, and the moves made since it was set up."""
        number, *words = self.call("record")
        size = len(self.plan.deck(self.players))
        deck = [self.plan.cards[card] for card in reversed(words[:size])]
        return number, deck, self.read_moves(words[size:])


@lru_cache(maxsize=GAMES_KEPT)
def engine(game: Game, players: int, bots: bool = False) -> Engine:
    """Builds the library on first use. Raises `PlaytestError` if that cannot be done.

    Without `bots` it builds sooner, and has only the random one.
    """
    return Engine(game, players, bots)


def choose(game: Game, deal: Deal, thinker: Thinker, seed: int, memory: list[int]) -> int:
    """Which of the legal moves a bot makes. That and its new memory are the same as in Python."""
    with IN_USE:
        library = engine(game, deal.players, True)
        try:
            library.load(deal)
            at, *memory[:] = library.call("choose", *thinker, seed, len(memory), *memory)
            return at
        except Stopped as stop:
            if stop.is_own_limit:
                raise
            raise deal._breakdown(stop.message) from None

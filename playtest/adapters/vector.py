"""Many deals stepped at once in C. templates/driver.j2 is the other side."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence, Sized
from operator import index
from random import Random
from threading import Lock
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fishbook.compiler.lower import lower
from fishbook.compiler.targets.c import load_library, unload_with
from fishbook.playtest.adapters.observations import Array
from fishbook.playtest.adapters.seating import Seating
from fishbook.playtest.adapters.vector_text import vector_text
from fishbook.playtest.engine import Stop, Stopped

Shown = tuple[Array, NDArray[np.int8], NDArray[np.int64]]
Deck = str | Sequence[str]

_IN_USE = Lock()
"""Environments of one game may share a library, whose caches are not safe between threads."""


class VectorEnvironment:
    """Each row of its arrays is one deal, seen by the seat that is to act."""

    def __init__(self, seating: Seating, envs: int, seed: int | None) -> None:
        if isinstance(envs, bool) or not hasattr(envs, "__index__") or envs < 1:
            raise ValueError(f"envs must be a whole number, 1 or more, not {envs!r}")
        self.envs, self.players = index(envs), seating.players
        self.action_names = seating.actions.names
        self.observation_size = seating.layout.size
        self._seating, self._plan = seating, lower(seating.game.rulebook)
        self._rng = Random(None if seed is None else index(seed))
        self._library = load_library(vector_text(seating, self._plan))
        unload_with(self, self._library)
        self._library.fishbook_reason.restype = ctypes.c_char_p
        self._tables: NDArray[Any] | None = None

    def reset(self, decks: Sequence[Deck | None] | None = None) -> Shown:
        """Deals anew: from each deck given, and otherwise from a shuffled pack."""
        decks = [None] * self.envs if decks is None else decks
        if isinstance(decks, str) or not isinstance(decks, Sized) or len(decks) != self.envs:
            raise ValueError(f"decks must be a list of {self.envs}, one for each deal")
        cards = np.zeros((self.envs, len(self._plan.deck(self.players))), np.uint8)
        for row, deck in enumerate(decks):
            if deck is not None:
                cards[row] = self._stock(row, deck)
        fixed = np.array([deck is not None for deck in decks])
        seeds = np.array([self._rng.getrandbits(64) for _ in decks], np.uint64)
        # A set of more than 64 cards must lie on a boundary of 16 bytes, as these items do.
        self._tables = np.zeros(self.envs * -(-self._word("table_bytes") // 16), np.complex128)
        shown = self._blank()
        self._call("reset", seeds, fixed, cards, *shown)
        return shown

    def step(self, actions: ArrayLike) -> tuple[*Shown, Array, NDArray[np.bool_]]:
        """Takes an action in each deal. One that ends has its rewards, and is dealt anew."""
        chosen = np.asarray(actions)
        if chosen.shape != (self.envs,) or chosen.dtype.kind not in "iu":
            raise ValueError(f"actions must be {self.envs} whole numbers, one for each deal")
        shown = self._blank()
        rewards, done = np.empty((self.envs, self.players), np.float32), np.empty(self.envs, bool)
        row = self._call("step", np.ascontiguousarray(chosen, np.int64), *shown, rewards, done)
        if row is not None:
            action, names = int(chosen[row]), self.action_names
            name = f" ({names[action]})" if 0 <= action < len(names) else ""
            raise ValueError(f"action {action}{name} is not legal in deal {row}; none was taken")
        return *shown, rewards, done

    def observation_parts(self, observation: Array) -> dict[str, Array]:
        """The named parts of the observations, or of one row of them."""
        return self._seating.layout.parts(observation)

    def _blank(self) -> Shown:
        return (
            np.empty((self.envs, self.observation_size), np.float32),
            np.empty((self.envs, len(self.action_names)), np.int8),
            np.empty(self.envs, np.int64),
        )

    def _stock(self, row: int, deck: Deck) -> list[int]:
        """Top card last, with a card's copies in their order."""
        try:
            texts = self._seating.deck(deck)
            if self._seating.game.module.Deal(self.players, deck=texts).over:
                raise ValueError("this deck ends the deal before the first move")
        except ValueError as error:
            raise ValueError(f"deck {row}: {error}") from None
        first = self._plan.cards.index
        return [first(text) + texts[:at].count(text) for at, text in enumerate(texts)][::-1]

    def _word(self, name: str) -> int:
        return ctypes.c_int64.in_dll(self._library, name).value

    def _call(self, name: str, *arrays: NDArray[Any]) -> int | None:
        """The row of an illegal action, if there is one."""
        if self._tables is None:
            raise ValueError("there are no deals: call reset()")
        tables, *rest = (ctypes.c_void_p(each.ctypes.data) for each in (self._tables, *arrays))
        with _IN_USE:
            function = getattr(self._library, f"fishbook_{name}")
            outcome = function(tables, ctypes.c_int64(self.envs), *rest)
            if not outcome:
                return None
            row, reason = self._word("stopped_at"), self._library.fishbook_reason() or b""
        if outcome > 0:
            return row
        self._tables = None
        why = Stopped(Stop(-outcome), reason.decode()).message.partition("; --backend")[0]
        raise self._seating.game.module.RulesError(f"in deal {row}, {why}")

"""A rulebook made ready to play: its module, its decks and its records."""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from random import Random
from threading import Lock
from typing import Any, TypeAlias, cast

from fishbook.compiler.loading import load_bots, module_from_source, python_source
from fishbook.compiler.runtime import Bots, Module
from fishbook.compiler.runtime import Deal as Deal
from fishbook.compiler.runtime import Match as Match
from fishbook.compiler.runtime import Move as Move
from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.parts import parts
from fishbook.dsl.resolve import is_bundled
from fishbook.dsl.tools.heading import heading_of

Record: TypeAlias = dict[str, Any]

GAMES_KEPT = 32
"""More than can be compared at once, since a worker plays each of those in turn."""


class PlaytestError(Exception):
    """Play cannot go on. `record` is a case that leads up to the fault, if play had begun."""

    def __init__(self, message: str, record: Record | None = None) -> None:
        super().__init__(message, record)
        self.message, self.record = message, record

    def __str__(self) -> str:
        return self.message


def has_secrets(rulebook: Rulebook) -> bool:
    """Whether it declares a secret counter, variable, place or call."""
    kinds = (rulebook.counters, rulebook.variables, rulebook.zones, rulebook.calls)
    return any(each.secret for kind in kinds for each in kind)


class Game:
    """A pickled game carries its rules, so the machine that receives it needs no file.

    `reference` names the rulebook in a record: a bundled name, a full path, or one of its `texts`,
    which the record then carries. If `native`, whatever can be played in C is.
    """

    def __init__(
        self, rulebook: Rulebook, reference: str | None = None, *, native: bool = False
    ) -> None:
        self.rulebook, self.native = rulebook, native
        self.reference = reference or _reference(rulebook)
        source = python_source(rulebook)
        self.fingerprint = sha256(source.encode()).digest()
        self.module = cast(Module, module_from_source(source))
        _remember(self)

    @cached_property
    def bots(self) -> Bots:
        return load_bots(self.module, self.rulebook)

    @property
    def readings(self) -> dict[str, str]:
        """The readings chosen, other than the defaults."""
        choices = self.rulebook.readings
        return {
            k: v for k, v in self.rulebook.chosen.items() if k in choices and v != choices[k][0]
        }

    @property
    def title(self) -> str:
        readings = ", ".join(f"{name}={choice}" for name, choice in self.readings.items())
        return f"{self.rulebook.title} ({readings})" if readings else self.rulebook.title

    def sides(self, players: int) -> int:
        return self.rulebook.sides(players)

    def dealer(self, players: int) -> int:
        return 0 if self.rulebook.leader_deals else players - 1

    def pack(self, players: int) -> tuple[str, ...]:
        """The cards that so many play with, in order."""
        return self.module.PACKS[players]

    @cached_property
    def parts(self) -> tuple[object, ...]:
        """The rules of play, and every phrase and effect in them."""
        return tuple(parts(self.rulebook.rules))

    @cached_property
    def reaches_unseen(self) -> bool:
        """Whether moves can name cards of places that are not open, even with none face down."""
        rulebook = self.rulebook
        naming = any(call.names == "cards" for call in rulebook.calls)
        return naming or any(zone.secret for zone in rulebook.zones)

    @cached_property
    def may_veil(self) -> bool:
        """Whether any move could ever name a card that its maker cannot see."""
        return self.reaches_unseen or self.has_field("hidden")

    def has_field(self, name: str) -> bool:
        """Whether its deals keep this field of the plan."""
        return hasattr(self.module.Deal, f"_{name}")

    def shuffle(self, players: int, rng: Random) -> list[str]:
        """The pack in a random order, top card first."""
        chance = rng.random
        return sorted(self.pack(players), key=lambda card: chance())

    def deal(self, players: int, rng: Random) -> tuple[Deal, list[str]]:
        """A new deal and its deck, shuffled again as often as the rules throw it in."""
        for _ in range(limits.STEPS):
            deck = self.shuffle(players, rng)
            try:
                return self.module.Deal(players, deck=deck), deck
            except self.module.RulesError as error:
                raise PlaytestError(str(error), self.record(players, deck, [])) from None
            except ValueError as error:
                reason = error
        raise PlaytestError(f"{limits.STEPS:,} decks in a row were refused, the limit: {reason}")

    def decks(self, players: int, seed: int | str) -> Iterator[list[str]]:
        """Those that `Deal(players, seed=seed)` tries, until one is not thrown in."""
        for attempt in range(limits.STEPS):
            stock = self.module._shuffled(str(seed), attempt, players)
            yield [self.module.PACK[card] for card in reversed(stock)]

    def deck_of(self, players: int, seed: int) -> list[str]:
        """The deck that `Deal(players, seed=seed)` is dealt from, or breaks down on."""
        for deck in self.decks(players, seed):
            with suppress(ValueError):  # thrown in
                with suppress(self.module.RulesError):
                    self.module.Deal(players, deck=deck)
                break
        return deck

    def record(
        self, players: int, start: Sequence[str] | Mapping[str, Any], moves: Iterable[Move | str]
    ) -> Record:
        """The case in which these moves are played, from a deck or from a position."""
        record = heading_of(self.rulebook)
        if self.reference != record["game"]:
            record["game"] = self.reference
            record.pop("rulebooks", None)
        if isinstance(start, Mapping):
            record["position"] = dict(start)
        else:
            record |= {"players": players, "deck": " ".join(start)}
        return record | {"play": [str(move) for move in moves]}

    @cached_property
    def _parcel(self) -> bytes:
        return pickle.dumps(replace(self.rulebook, examples=(), laws=(), passages=()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack, (self._parcel, self.reference, self.fingerprint, self.native)


_recent: dict[tuple[str, bytes, bool], Game] = {}
"""The games last made here, so that a worker compiles a game once and keeps its caches."""
_UNPACKING = Lock()


def _remember(game: Game) -> None:
    _recent[game.reference, game.fingerprint, game.native] = game
    for key in list(_recent)[:-GAMES_KEPT]:
        _recent.pop(key, None)


def _unpack(parcel: bytes, reference: str, fingerprint: bytes, native: bool) -> Game:
    with _UNPACKING:  # a worker's threads are all sent the game at once
        known = _recent.get((reference, fingerprint, native))
        game = known or Game(pickle.loads(parcel), reference, native=native)
    if game.fingerprint != fingerprint:
        raise PlaytestError("a worker has another version of Fishbook; install the same on each")
    return game


def _reference(rulebook: Rulebook) -> str:
    file = Path(rulebook.span.file)
    if is_bundled(rulebook.span.file) or not file.exists():
        return rulebook.texts[0][0] if rulebook.texts else rulebook.name
    return str(file.resolve())

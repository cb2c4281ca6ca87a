"""Rulebooks and their modules, each made once for one run of checks."""

import copy
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from fishbook.dsl.diagnostics import Diagnostic, RulebookError
from fishbook.dsl.load import load_rulebook
from fishbook.dsl.model import Rulebook
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import decode
from fishbook.harness.reference import (
    Firing,
    IllegalMove,
    Reference,
    ReferenceDeal,
    ReferenceMatch,
    RulesError,
)


class GameUnderTest:
    """A rulebook, with the two programs that play it."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self._matches: dict[int, Any] = {}

    @cached_property
    def module(self) -> Any:
        from fishbook.compiler.loading import load_module

        return load_module(self.rulebook)

    @cached_property
    def reference(self) -> Reference:
        return Reference(self.rulebook)

    def as_match(self, deal: Any) -> Any:
        """A match whose first deal this is. Raises the module's `RulesError` if none can start."""
        if deal.players not in self._matches:
            try:
                self._matches[deal.players] = self.module.Match(deal.players, seed=0)
            except self.module.RulesError as error:
                self._matches[deal.players] = error
        if isinstance(match := self._matches[deal.players], Exception):
            raise match
        match = copy.copy(match)
        match.deal = deal
        return match


class Interpreted(GameUnderTest):
    """A game whose examples run on the reference interpreter, so that nothing is compiled.

    Given a `trace`, its deals add to that whatever a rule does.
    """

    def __init__(self, rulebook: Rulebook, trace: list[Firing] | None = None) -> None:
        super().__init__(rulebook)
        reference = self.reference

        class Deal:
            def __new__(cls, players: int, deck: list[str]) -> Any:
                return reference.deal(players, deck, trace)

            @staticmethod
            def from_position(position: Mapping[str, Any]) -> ReferenceDeal:
                return reference.from_position(position, trace)

        self.module = SimpleNamespace(
            Deal=Deal, IllegalMove=IllegalMove, RulesError=RulesError, PLAYERS=rulebook.players
        )

    def as_match(self, deal: Any) -> Any:
        return ReferenceMatch(self.reference, deal)


class Shelf:
    def __init__(self) -> None:
        self._games: dict[object, GameUnderTest | RulebookError] = {}

    def game(
        self,
        rulebook: str | Path,
        readings: Mapping[str, str] | None = None,
        carried: Mapping[str, str] | None = None,
    ) -> GameUnderTest:
        """Raises `RulebookError`."""
        key = (str(rulebook), frozenset((readings or {}).items()), *(carried or {}).items())
        if key not in self._games:
            try:
                self._games[key] = GameUnderTest(load_rulebook(rulebook, readings, carried=carried))
            except RulebookError as error:
                self._games[key] = error
        if isinstance(game := self._games[key], RulebookError):
            raise RulebookError(game.diagnostics)
        return game


def with_source(fault: Diagnostic) -> Diagnostic:
    """The fault with the lines that it and its notes point to, if their files can be read."""
    notes = tuple(replace(note, source=note.source or _line(note.span)) for note in fault.notes)
    return replace(fault, source=fault.source or _line(fault.span), notes=notes)


def _line(span: Span) -> str:
    try:
        status = Path(span.file).stat()
        stamp = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        return _lines(span.file, stamp)[span.line - 1]
    except (OSError, ValueError, IndexError):
        return ""


@lru_cache(maxsize=8)
def _lines(file: str, stamp: object) -> list[str]:
    """A file is decoded once, however many faults it has, until its `stamp` changes."""
    path = Path(file)
    return decode(path.read_bytes(), file).split("\n") if path.is_file() else []

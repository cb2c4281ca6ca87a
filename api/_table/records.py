"""Opening a record, following its moves, and keeping the record of play."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from fishbook._console.options import open_rulebook
from fishbook._console.terminal import complain, fail, reporting_faults, say
from fishbook._console.writing import write_atomically
from fishbook._table.matches import MatchLog
from fishbook.compiler.runtime import Match
from fishbook.dsl.diagnostics import Diagnostic, RulebookError, printable
from fishbook.dsl.load import load_rulebook
from fishbook.dsl.model import Notation
from fishbook.dsl.resolve import is_path
from fishbook.harness.cases import (
    Case,
    as_played,
    earlier_revisions,
    has_changed,
    named_revision,
    read_cases,
)
from fishbook.playtest.engine import Deal, Game, History, Record

_AS_PLAYED = "--as-played uses the rules that the record carries."


def read_records(file: Path, line: int | None) -> list[Case]:
    """The cases of a file, or the one on a line of it."""
    with reporting_faults():
        cases = read_cases(file)
    if line is None:
        return cases
    if not (cases := [case for case in cases if case.line <= line <= case.span().end_line]):
        fail(printable(f"{file} has no record on line {line}"), 2)
    return cases


def open_game(rulebook: str, readings: Mapping[str, str]) -> Game:
    with reporting_faults():
        return Game(open_rulebook(rulebook, readings))


class Hearing(NamedTuple):
    """How far a record goes by some rules, what stopped it, and what it has wrong at its end.

    In the record of a match, `history` is of the last deal reached, and `log` has them all.
    """

    history: History | None
    stopped: Sequence[Diagnostic] = ()
    misrecorded: Sequence[Diagnostic] = ()
    log: MatchLog | None = None
    match: Match | None = None

    @property
    def faults(self) -> list[Diagnostic]:
        return [*self.stopped, *self.misrecorded]


class Judge:
    """Follows records by their own rules, or by those that the command line names."""

    def __init__(
        self, rulebook: str | None, readings: Mapping[str, str], *, carried: bool = False
    ) -> None:
        """With `carried`, the rules that a record carries come before the file that it names."""
        if carried and rulebook is not None:
            fail("--as-played keeps to the record's own rules, so it takes no other rulebook", 2)
        self._rulebook, self._readings, self._carried = rulebook, readings, carried
        self._games: dict[object, Game] = {}

    def hear(self, case: Case) -> Hearing:
        """Where no revision is named and only an earlier one will do, uses that and says so."""
        case = as_played(case) if self._carried else case
        readings = {**(case.readings or {}), **self._readings}
        try:
            rules = self._game(case, readings).rulebook
            if self._rulebook is None:  # else the record's revision is of another game
                readings = named_revision(case, rules) | readings
                if has_changed(case, rules):
                    note = f"{case.game} has changed since, and is used as it is now"
                    say(printable(f"{case.file}:{case.line}: {note}. {_AS_PLAYED}"))
            hearing = _hear(case, self._game(case, readings))
        except RulebookError as error:
            return Hearing(None, error.diagnostics)
        for earlier in earlier_revisions(rules, readings) if hearing.faults else ():
            with suppress(RulebookError):  # a variant may need the corrected rules
                if not (old := _hear(case, self._game(case, readings | earlier))).faults:
                    ((name, number),) = earlier.items()
                    note = f"this record stands only under the old rules of {rules.title}"
                    using = f"so it is played by those ({name}={number})"
                    say(printable(f"{case.file}:{case.line}: {note}, {using}."))
                    return old
        return hearing

    def _game(self, case: Case, readings: Mapping[str, str]) -> Game:
        rulebook = case.rulebook if self._rulebook is None else self._rulebook
        if rulebook is None:
            hint = 'Give it a "game", or name a rulebook on the command line.'
            raise RulebookError([case.fault("this record does not say what game it is", hint=hint)])
        carried = case.carried if self._rulebook is None else None
        key = (rulebook, frozenset(readings.items()), *(carried or {}).items())
        if key not in self._games:
            try:
                self._games[key] = Game(load_rulebook(rulebook, readings, carried=carried))
            except RulebookError as error:
                if self._rulebook is not None:
                    raise
                hint = _AS_PLAYED if case.fallback and not carried else ""
                fault = case.fault("the game of this record cannot be loaded", "game", 0, hint)
                raise RulebookError([fault, *error.diagnostics]) from None
        return self._games[key]


def _hear(case: Case, game: Game) -> Hearing:
    faults: list[Diagnostic] = []
    last: History | None = None
    log: MatchLog | None = None
    try:
        for part in case.deals or (case,):
            with _starting(case, part, game):
                if case.deals:
                    deck = _deck(game, part)
                    log = log.dealt(deck) if log else MatchLog.of(game, case.players, deck)
                    last = log.histories[-1]
                elif case.position is not None:
                    last = History.of(game, None, case.position)
                else:
                    last = History.of(game, case.players, _deck(game, case))
            for history in _follow(part, last):
                last, log = history, log and log.at(history)
            if log:
                faults += _misrecorded(part, last.deal)
    except RulebookError as error:
        return Hearing(last, error.diagnostics, faults, log)
    assert last
    faults += _misrecorded(case, last.deal)
    match = log.match if log else None
    if match is None and (case.totals is not None or case.winners is not None):
        with _starting(case, case, game):
            match = game.module.Match(last.deal.players, seed=0)
        match.deal = last.deal
    if match:
        faults += _differences(case, {"totals": match.totals, "winners": match.winners})
    return Hearing(last, (), faults, log, match)


def _deck(game: Game, case: Case) -> tuple[str, ...]:
    return Notation(game.rulebook.pack).cards(case.deck or "")


@contextmanager
def _starting(case: Case, deal: Case, game: Game) -> Iterator[None]:
    """Puts the blame for a deal that cannot start. `deal` is the case, or one of its deals."""
    try:
        yield
    except ValueError as error:
        key = "deck" if deal.position is None else "position"
        if case.players not in (None, *game.rulebook.players):
            deal, key = case, "players"
        reason, _, position = str(error).partition("\n")
        fault = deal.fault(f"the deal cannot start: {reason}", key, hint=position)
        raise RulebookError([fault]) from None


def _misrecorded(case: Case, deal: Deal) -> list[Diagnostic]:
    faults = []
    if case.over not in (None, deal.over):
        state = "over" if deal.over else "not over"
        faults.append(case.fault(f"after these moves the deal is {state}", "over"))
    return faults + _differences(case, {"scores": deal.scores()})


def _differences(case: Case, found: Mapping[str, list[int]]) -> list[Diagnostic]:
    faults = []
    for key, numbers in found.items():
        recorded = getattr(case, key)
        if recorded is not None and (sorted if key == "winners" else list)(recorded) != numbers:
            faults.append(
                case.fault(f"the rules give the {key} {numbers}, not {list(recorded)}", key)
            )
    return faults


def _follow(case: Case, history: History) -> Iterator[History]:
    """The history after each move. Raises `RulebookError` at the first fault."""
    notation = Notation.of(history.game.rulebook)
    for index, text in enumerate(case.play or ()):
        try:
            with suppress(ValueError):  # the deal says best what is wrong with it
                text = notation.move(text)
            history = history.after(text)
        except ValueError as error:
            reason, _, position = str(error).partition("\n")
            mover = "" if history.deal.over else f", by seat {history.deal.turn}"
            fault = case.fault(f"move {index + 1}{mover}: {reason}", "play", index, position)
            raise RulebookError([fault]) from None
        yield history


def carrying(game: Game) -> Record:
    """What a record that names a file adds, so as to open without it."""
    texts = dict(game.rulebook.texts)
    if not texts or game.reference in texts:
        return {}
    return {"fallback": next(iter(texts)), "rulebooks": texts}


class Notebook:
    """The file that play is saved to. It replaces only what it knows to be its own."""

    def __init__(self, path: Path, *, numbered: bool = False, holds: bytes | None = None) -> None:
        """`holds` is the content of a file that may be replaced."""
        self.path = self._first = path
        self._own = [] if holds is None else [holds]
        self._numbered = numbered
        self._unsaved: str | None = None

    def save(self, record: Record) -> None:
        """Writes the record; or, if that cannot be done, says so once and holds on to it."""
        link = {"game": self._reference(record["game"])} if "fallback" in record else {}
        text = json.dumps(record | link) + "\n"
        try:
            if not self._own or self._content() not in self._own:
                self._claim()
            if self._unsaved is None or os.access(self.path.parent, os.W_OK):
                self._own.append(text.encode())  # first, since Ctrl-C can come at any moment
                write_atomically(self.path, text)
                self._own, self._unsaved = self._own[-1:], None
                return
        except OSError as error:
            if self._unsaved is None:
                complain(printable(f"error: cannot write {self.path}: {error.strerror or error}"))
        except SystemExit:
            pass  # the cause has been printed
        self._unsaved = json.dumps(record)

    @property
    def is_saved(self) -> bool:
        return self._unsaved is None

    def show_unsaved(self) -> None:
        complain("The record could not be saved. Here it is, to put in a file of your own:")
        say(self._unsaved or "")

    def _content(self) -> bytes | None:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return None

    def _claim(self) -> None:
        """Creates an empty file under the first name that is free."""
        first, wanted = self._first, self.path
        first.parent.mkdir(parents=True, exist_ok=True)
        for number in count(1):
            path = first.with_name(f"{first.stem}-{number}{first.suffix}")
            if number == 1 and not self._numbered:
                path = first
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
        if path != wanted and (self._own or not self._numbered):
            complain(printable(f"{wanted} was changed by something else; saving to {path}"))
        self.path, self._own = path, [b""]

    def _reference(self, game: str) -> str:
        """A rulebook's path from the record's folder, so that the two can move together."""
        try:
            path = os.path.relpath(game, os.path.realpath(self.path.parent))
        except ValueError:  # on another drive
            return game
        return path if is_path(path) else os.path.join(os.curdir, path)

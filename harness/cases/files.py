"""Reading and writing case files: JSON objects, each a case or a game record."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Diagnostic, RulebookError
from fishbook.dsl.resolve import is_path
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import NEWLINE, decode
from fishbook.harness.cases.splitting import QUOTED, WORD_PROCESSED, extents, pieces

_POSITION_KEYS = (
    "hands", "turn", "table", "builds", "stock", "piles", "last_taker", "points", "over", "left",
    "totals", "winner", "round", "counters", "turned", "previous", "next", "aside", "hidden",
    "shown", "ready", "steps", "calls", "places", "variables", "seen", "wild", "skips", "reversed",
    "deal", "first_move", "won", "drawn", "lost", "losers", "last_deal", "next_dealer", "asked",
    "stage", "mover", "answers",
)  # fmt: skip


def _list_of(kind: type) -> Callable[[object], bool]:
    return lambda value: isinstance(value, list) and all(type(item) is kind for item in value)


_TEXT = ("text in quotes", lambda value: isinstance(value, str))
_MOVES = ('a list of moves, such as ["7H", "8S takes 2D 6C"]', _list_of(str))
_KEYS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    "name": _TEXT,
    "game": ("a game's name or path", lambda value: isinstance(value, str) and bool(value.strip())),
    "readings": (
        'an object such as {"name": "choice"}',
        lambda value: isinstance(value, dict) and _list_of(str)(list(value.values())),
    ),
    "revision": ("a whole number", lambda value: type(value) is int),
    "position": ('an object such as {"hands": ["2C", "4D"]}', lambda value: type(value) is dict),
    "players": ("a whole number", lambda value: type(value) is int),
    "deck": ("text or a list of cards", lambda value: type(value) is str or _list_of(str)(value)),
    "deals": (
        'a list of deals, such as [{"deck": "...", "play": ["7H"], "scores": [1, 0]}]',
        lambda value: bool(value) and _list_of(dict)(value),
    ),
    "play": _MOVES,
    "legal": _MOVES,
    "illegal": _MOVES,
    "moves": _MOVES,
    "scores": ("a list of whole numbers, one for each side", _list_of(int)),
    "over": ("true or false", lambda value: type(value) is bool),
    "totals": ("a list of whole numbers, one for each side", _list_of(int)),
    "winners": ("a list of sides, such as [0]", _list_of(int)),
    "credit": _TEXT,
    "fallback": _TEXT,
    "rulebooks": (
        'an object such as {"mine.rules": "game Mine extends scopa"}',
        lambda value: isinstance(value, dict) and _list_of(str)(list(value.values())),
    ),
}
_DEAL_KEYS = ("deck", "play", "scores")
_CARRIED_NAME = re.compile(r"(?:(?!\.\.?/)[^/\\:\0]+/)*[^/\\:\0]+\.rules", re.IGNORECASE)
_NAME_HOLDERS = (
    "readings", "counters", "variables", "places", "calls", "wild", "points", "rulebooks",
)  # fmt: skip
"""Their own keys are a rulebook's names, which are kept as they are written."""


@dataclass(frozen=True)
class Case:
    """One case of a file. Cards and moves are as written; a key left out is None.

    Each of its `deals` is a case in turn, with a deck and perhaps moves and scores.

    `source` is its text, which starts at `line` and `column` of `file`, whose text is `file_lines`.
    """

    name: str | None = None
    game: str | None = None
    readings: Mapping[str, str] | None = None
    revision: int | None = None
    position: Mapping[str, Any] | None = None
    players: int | None = None
    deck: str | None = None
    play: tuple[str, ...] | None = None
    legal: tuple[str, ...] | None = None
    illegal: tuple[str, ...] | None = None
    moves: tuple[str, ...] | None = None
    scores: tuple[int, ...] | None = None
    over: bool | None = None
    credit: str | None = None
    deals: tuple[Case, ...] | None = None
    totals: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    fallback: str | None = None
    rulebooks: Mapping[str, str] | None = None
    file: str = field(default="", compare=False)
    line: int = field(default=1, compare=False)
    column: int = field(default=1, compare=False)
    source: str = field(default="", compare=False, repr=False)
    file_lines: Sequence[str] = field(default=(), compare=False, repr=False)

    @property
    def rulebook(self) -> str | None:
        """`game` as `load_rulebook` needs it: a path is relative to the case's file."""
        if self.carried:
            return self._within(self._carried_game)
        if self.game is None or not is_path(game := self.game.strip()):
            return self.game
        return os.path.join(os.path.dirname(self.file), game)

    @property
    def carried(self) -> dict[str, str] | None:
        """`rulebooks` as `load_rulebook` needs them; None if only a needless `fallback`."""
        beside = os.path.join(os.path.dirname(self.file), (self.game or "").strip())
        if not self.rulebooks or (self.fallback and os.path.isfile(beside)):
            return None
        return {self._within(name): text for name, text in self.rulebooks.items()}

    @property
    def _carried_game(self) -> str:
        return (self.fallback or self.game or "").strip()

    def _within(self, name: str) -> str:
        """A path that goes through the case's own file, so that no other file can have it."""
        return os.path.join(self.file or os.devnull, name)

    def as_json(self) -> dict[str, Any]:
        given = {key: value for key in _KEYS if (value := getattr(self, key)) is not None}
        if self.deals:
            given["deals"] = [deal.as_json() for deal in self.deals]
        return {key: list(value) if type(value) is tuple else value for key, value in given.items()}

    def span(self, key: str = "", index: int | None = None) -> Span:
        """The place of the whole case, of a key, or of one text in a key's list."""
        source = self.source
        if self.deals and key:  # which have keys of the same names
            for start, end in _deal_extents(source, len(self.deals)):
                source = source[:start] + " " * (end - start) + source[end:]
        whole, texts = _places(source, key)
        return self.span_of(*(texts[index] if index is not None and index < len(texts) else whole))

    def span_of(self, start: int, end: int) -> Span:
        """The place of a stretch of `source`."""

        def point(offset: int) -> tuple[int, int]:
            margin = self.source.rfind("\n", 0, offset)
            column = offset + self.column if margin < 0 else offset - margin
            return self.line + self.source.count("\n", 0, offset), column

        return Span(self.file, *point(start), *point(end))

    def line_at(self, span: Span) -> str:
        return self.file_lines[span.line - 1] if self.file_lines else self.source

    def fault(
        self, message: str, key: str = "", index: int | None = None, hint: str = ""
    ) -> Diagnostic:
        span = self.span(key, index)
        return Diagnostic(span, message, hint, "bad-case", source=self.line_at(span))


@lru_cache(maxsize=8)
def _places(source: str, key: str) -> tuple[tuple[int, int], list[tuple[int, int]]]:
    """Where a key is, or failing that the whole case; and where the texts after the key are."""
    source = source.translate(WORD_PROCESSED)
    if key and (found := re.search(rf'"{re.escape(key)}"(?=\s*:)', source, re.IGNORECASE)):
        texts = re.compile(QUOTED).finditer(source, found.end())
        return found.span(), [text.span() for text in texts]
    return (len(source) - len(source.lstrip()), len(source.rstrip())), []


def _deal_extents(source: str, deals: int) -> list[tuple[int, int]]:
    """Where each deal is; or, if they cannot be told apart, the whole case for each."""
    plain = source.translate(WORD_PROCESSED)
    found = []
    if key := re.search(r'"\s*deals\s*"\s*:', plain, re.IGNORECASE):
        found = [
            (key.end() + a, key.end() + b) for a, b in islice(extents(plain[key.end() :]), deals)
        ]
    return found if len(found) == deals else [(0, len(source))] * deals


def case_lines(cases: Iterable[Case]) -> str:
    """The text of a case file."""
    return "".join(json.dumps(case.as_json()) + "\n" for case in cases)


def read_cases(path: str | Path) -> list[Case]:
    """Every case of a file. Raises `RulebookError` with all its faults, if it has any."""
    cases, faults = scan_cases(path)
    if faults:
        raise RulebookError(faults)
    return cases


def scan_cases(path: str | Path) -> tuple[list[Case], list[Diagnostic]]:
    """The well-formed cases of a file, and the faults of the rest."""
    entries = case_entries(path)
    faults = [fault for entry in entries if isinstance(entry, list) for fault in entry]
    return [entry for entry in entries if isinstance(entry, Case)], faults


def case_entries(path: str | Path) -> list[Case | list[Diagnostic]]:
    """In the file's order, each case or what is wrong with it; or what is wrong with the file."""
    file = str(path)
    if file.lower().endswith(".rules"):
        return [[Case(file=file).fault("this is a rulebook, not a file of cases or records")]]
    try:
        with open(path, "rb") as opened:
            data = opened.read(limits.CASE_FILE_BYTES + 1)
        if len(data) > limits.CASE_FILE_BYTES:
            message = f"this file is over the limit of {limits.CASE_FILE_BYTES // 10**6} MB"
            return [[Case(file=file).fault(message, hint="Split the cases over several files.")]]
        text = decode(data, file, NEWLINE)
    except OSError as error:
        return [[Case(file=file).fault(f"this file cannot be read: {error.strerror or error}")]]
    except RulebookError as error:
        return [list(error.diagnostics)]
    lines = text.split("\n")
    entries: list[Case | list[Diagnostic]] = []
    for line, column, source in pieces(lines):
        place = Case(file=file, line=line, column=column, source=source, file_lines=lines)
        try:
            entries.append(_case(place))
        except RulebookError as error:
            entries.append(list(error.diagnostics))
    return entries or [[Case(file=file).fault("this file holds no cases")]]


def _case(place: Case) -> Case:
    if not place.source:
        raise RulebookError([place.fault('the file ends before the "]" that closes its cases')])
    given = _parse(place)
    if not isinstance(given, dict):
        raise RulebookError([place.fault("a case is one JSON object, from { to }")])
    case = _filled(place, given, _KEYS, "a case")
    if faults := _incomplete(case) + _miscarried(case):
        raise RulebookError(faults)
    if not _checks_something(case):
        hint = 'Name a move in "play", "legal" or "illegal", or give "moves", "scores" or "over".'
        raise RulebookError([case.fault("this case checks nothing", hint=hint)])
    return case


def _filled(place: Case, given: dict[str, Any], keys: Iterable[str], what: str) -> Case:
    faults = _unknown_keys(place, given, keys, what)
    given = {key: value for key, value in given.items() if value is not None and key in keys}
    for key, (wanted, fits) in _KEYS.items():
        if key in given and not fits(given[key]):
            faults.append(place.fault(f'"{key}" must be {wanted}', key))
    if isinstance(given.get("position"), dict):
        faults += _unknown_keys(place, given["position"], _POSITION_KEYS, "a position")
    if faults:
        raise RulebookError(faults)
    if isinstance(given.get("deck"), list):
        given["deck"] = " ".join(given["deck"])
    if deals := given.get("deals"):
        given["deals"] = []
        for deal, (start, end) in zip(deals, _deal_extents(place.source, len(deals)), strict=True):
            span = place.span_of(start, end)
            inner = replace(
                place, line=span.line, column=span.column, source=place.source[start:end]
            )
            given["deals"].append(_filled(inner, deal, _DEAL_KEYS, "a deal"))
    fields: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in given.items()}
    return replace(place, **fields)


def _parse(place: Case) -> Any:
    def tidy(value: Any, holder: str = "") -> Any:
        """Objects come as tuples of pairs."""
        if not isinstance(value, tuple):
            return [tidy(item, holder) for item in value] if isinstance(value, list) else value
        found: dict[str, Any] = {}
        for written, item in value:
            key = written.strip().lower()
            ours = holder not in _NAME_HOLDERS and (key in _KEYS or key in _POSITION_KEYS)
            if (key := key if ours else written) in found:
                raise RulebookError([place.fault(f'"{key}" is given twice', key)])
            found[key] = tidy(item, key)
        return found

    def number(text: str) -> float:
        """Data frames and spreadsheets write 2 as 2.0."""
        value = float(text)
        return int(value) if value.is_integer() else value

    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_float=number, strict=False)
    try:
        try:
            return tidy(decoder.decode(place.source))
        except json.JSONDecodeError:
            return tidy(decoder.decode(place.source.translate(WORD_PROCESSED)))
    except RulebookError:
        raise
    except json.JSONDecodeError as error:
        span = place.span_of(error.pos, error.pos + 1)
        message = f"this is not JSON: {error.msg.lower().removesuffix(' at')}"
        fault = Diagnostic(span, message, code="bad-case", source=place.line_at(span))
    except RecursionError:
        fault = place.fault("this line is nested too deeply")
    except ValueError:
        fault = place.fault("this line holds a number that is too long")
    raise RulebookError([fault])


def _unknown_keys(
    place: Case, given: Iterable[str], known: Iterable[str], what: str
) -> list[Diagnostic]:
    faults, keys = [], list(known)
    for key in given:
        if key not in keys:
            nearest = get_close_matches(key.lower(), keys, n=1)
            hint = f'Did you mean "{nearest[0]}"?' if nearest else f"Its keys: {', '.join(keys)}."
            faults.append(place.fault(f'{what} has no key "{key}"', key, hint=hint))
    return faults


def _incomplete(case: Case) -> list[Diagnostic]:
    given = case.as_json()
    if case.deals:
        for key in sorted(given.keys() & {"position", "deck", "play"}):
            return [case.fault(f'a case with "deals" has no "{key}" of its own', key)]
        return [deal.fault('this deal needs a "deck"') for deal in case.deals if deal.deck is None]
    if "position" in given and "deck" in given:
        return [case.fault('a case starts from a "position" or a "deck", not both', "deck")]
    if "position" not in given and "deck" not in given:
        return [case.fault('this case needs a "position", or "players" and a "deck"')]
    hands = given.get("position", {}).get("hands")
    if isinstance(hands, list) and given.get("players", len(hands)) != len(hands):
        return [case.fault(f"the position has {len(hands)} hands", "players")]
    return []


def _miscarried(case: Case) -> list[Diagnostic]:
    if case.rulebooks is None:
        return [case.fault('"fallback" needs "rulebooks"', "fallback")] if case.fallback else []
    for name in case.rulebooks:
        if not _CARRIED_NAME.fullmatch(name):
            message = f'{json.dumps(name[:80])} cannot be the name of one of the "rulebooks"'
            hint = 'A name ends in ".rules", and is neither a full path nor one with "..".'
            return [case.fault(message, "rulebooks", hint=hint)]
    if case.game is None or case._carried_game not in case.rulebooks:
        key = "fallback" if case.fallback and case.game else "game"
        hint = f"The record carries {', '.join(list(case.rulebooks)[:9]) or 'none'}."
        return [case.fault(f'"{key}" must name one of the "rulebooks"', key, hint=hint)]
    return []


def _checks_something(case: Case) -> bool:
    answers = case.play, case.moves, case.scores, case.over, case.totals, case.winners
    stated = any(answer is not None for answer in answers)
    return (
        stated or bool(case.legal or case.illegal) or any(map(_checks_something, case.deals or ()))
    )

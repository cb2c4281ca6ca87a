"""Reading and writing case files: JSON Lines, one case or game record a line."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.decode import NEWLINE, decode
from fishbook.dsl.diagnostics import Diagnostic, RulebookError
from fishbook.dsl.sources import is_path
from fishbook.dsl.span import Span

_POSITION_KEYS = (
    "hands", "turn", "table", "builds", "stock", "piles", "last_taker", "points", "over", "left",
    "totals", "winner", "round", "counters", "turned", "previous", "next", "aside", "hidden",
    "shown", "ready", "steps",
)  # fmt: skip
_WORD_PROCESSED = str.maketrans("“”„\u00a0\u202f\u2009\ufeff", '"""    ')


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
    "position": ('an object such as {"hands": ["2C", "4D"]}', lambda value: type(value) is dict),
    "players": ("a whole number", lambda value: type(value) is int),
    "deck": ("text or a list of cards", lambda value: type(value) is str or _list_of(str)(value)),
    "play": _MOVES,
    "legal": _MOVES,
    "illegal": _MOVES,
    "moves": _MOVES,
    "scores": ("a list of whole numbers, one for each side", _list_of(int)),
    "over": ("true or false", lambda value: type(value) is bool),
    "credit": _TEXT,
}


@dataclass(frozen=True)
class Case:
    """One line of a case file. Cards and moves are as written; a key left out is None.

    `file`, `line` and `source` say where it was read from.
    """

    name: str | None = None
    game: str | None = None
    readings: Mapping[str, str] | None = None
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
    file: str = field(default="", compare=False)
    line: int = field(default=1, compare=False)
    source: str = field(default="", compare=False, repr=False)

    @property
    def rulebook(self) -> str | None:
        """`game` as `load_rulebook` needs it: a path is relative to the case's file."""
        if self.game is None or not is_path(game := self.game.strip()):
            return self.game
        return os.path.join(os.path.dirname(self.file), game)

    def as_json(self) -> dict[str, Any]:
        given = {key: value for key in _KEYS if (value := getattr(self, key)) is not None}
        return {key: list(value) if type(value) is tuple else value for key, value in given.items()}

    def span(self, key: str = "", index: int | None = None) -> Span:
        """The place of the whole case, of a key, or of one text in a key's list."""
        source = self.source.translate(_WORD_PROCESSED)
        start, end = len(source) - len(source.lstrip()), len(source.rstrip())
        if key and (found := re.search(rf'"{re.escape(key)}"(?=\s*:)', source, re.IGNORECASE)):
            start, end = found.span()
            texts = list(re.compile(r'"(?:[^"\\]|\\.)*"').finditer(source, end))
            if index is not None and index < len(texts):
                start, end = texts[index].span()
        return Span(self.file, self.line, start + 1, self.line, end + 1)

    def fault(
        self, message: str, key: str = "", index: int | None = None, hint: str = ""
    ) -> Diagnostic:
        return Diagnostic(self.span(key, index), message, hint, "bad-case", source=self.source)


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
    file = str(path)
    if file.lower().endswith(".rules"):
        return [], [Case(file=file).fault("this is a rulebook, not a file of cases or records")]
    try:
        with open(path, "rb") as opened:
            data = opened.read(limits.CASE_FILE_BYTES + 1)
        if len(data) > limits.CASE_FILE_BYTES:
            message = f"this file is over the limit of {limits.CASE_FILE_BYTES // 10**6} MB"
            return [], [Case(file=file).fault(message, hint="Split the cases over several files.")]
        text = decode(data, file, NEWLINE)
    except OSError as error:
        return [], [Case(file=file).fault(f"this file cannot be read: {error.strerror or error}")]
    except RulebookError as error:
        return [], list(error.diagnostics)
    if not text.strip():
        return [], [Case(file=file).fault("this file holds no cases")]
    cases: list[Case] = []
    faults: list[Diagnostic] = []
    for number, source in enumerate(text.split("\n"), start=1):
        place = Case(file=file, line=number, source=source)
        if not cases and not faults and source.strip() in ("{", "[", "[{"):
            hint = "Write each case as one JSON object on one line, with no list around them."
            return [], [place.fault("a case cannot run over several lines", hint=hint)]
        try:
            if source.strip():
                cases.append(_case(place))
        except RulebookError as error:
            faults += error.diagnostics
    return cases, faults


def _case(place: Case) -> Case:
    given = _parse(place)
    if not isinstance(given, dict):
        raise RulebookError([place.fault("a case is one JSON object, from { to }")])
    faults = _unknown_keys(place, given, _KEYS, "a case")
    given = {key: value for key, value in given.items() if value is not None}
    for key, (wanted, fits) in _KEYS.items():
        if key in given and not fits(given[key]):
            faults.append(place.fault(f'"{key}" must be {wanted}', key))
    if isinstance(given.get("position"), dict):
        faults += _unknown_keys(place, given["position"], _POSITION_KEYS, "a position")
    if faults := faults or _incomplete(place, given):
        raise RulebookError(faults)
    if isinstance(given.get("deck"), list):
        given["deck"] = " ".join(given["deck"])
    fields: dict[str, Any] = {k: tuple(v) if type(v) is list else v for k, v in given.items()}
    return Case(**fields, file=place.file, line=place.line, source=place.source)


def _parse(place: Case) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for written, value in pairs:
            key = written.strip().lower()
            key = key if key in _KEYS or key in _POSITION_KEYS else written
            if key in found:
                raise RulebookError([place.fault(f'"{key}" is given twice', key)])
            found[key] = value
        return found

    def number(text: str) -> float:
        """Data frames and spreadsheets write 2 as 2.0."""
        value = float(text)
        return int(value) if value.is_integer() else value

    decoder = json.JSONDecoder(object_pairs_hook=without_repeats, parse_float=number, strict=False)
    try:
        try:
            return decoder.decode(place.source)
        except json.JSONDecodeError:
            return decoder.decode(place.source.translate(_WORD_PROCESSED))
    except RulebookError:
        raise
    except json.JSONDecodeError as error:
        span = Span(place.file, place.line, error.pos + 1, place.line, error.pos + 2)
        message = f"this is not JSON: {error.msg.lower().removesuffix(' at')}"
        fault = Diagnostic(span, message, code="bad-case", source=place.source)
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


def _incomplete(place: Case, given: Mapping[str, Any]) -> list[Diagnostic]:
    if "position" in given and "deck" in given:
        return [place.fault('a case starts from a "position" or a "deck", not both', "deck")]
    if "position" not in given and "deck" not in given:
        return [place.fault('this case needs a "position", or "players" and a "deck"')]
    hands = given.get("position", {}).get("hands")
    if isinstance(hands, list) and given.get("players", len(hands)) != len(hands):
        return [place.fault(f"the position has {len(hands)} hands", "players")]
    lists_a_move = given.get("legal") or given.get("illegal")
    if not (lists_a_move or given.keys() & {"play", "moves", "scores", "over"}):
        hint = 'Name a move in "play", "legal" or "illegal", or give "moves", "scores" or "over".'
        return [place.fault("this case checks nothing", hint=hint)]
    return []

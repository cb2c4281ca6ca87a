"""The pytest plugin, which collects rulebooks and case files as tests.

pytest loads it in every project where Fishbook is installed. So it imports nothing more until it
meets a likely file, and it leaves alone other programs' files that end in `.rules` or `.jsonl`.
Only pytest uses it, through its hooks.
"""

import json
import re
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import pytest

_SAMPLE_BYTES = 262_144
_PLAIN = str.maketrans("“”„\u00a0\u202f\u2009\u200b\ufeff\ufffd", '"""      ')
_GAME_LINE = re.compile(r"game\s+[^\s=:{]", re.IGNORECASE)
_SETTING = re.compile(r"players\s+\d|deal\s+\d+\s+each", re.IGNORECASE)
_EXPECTATIONS = {"legal", "illegal", "moves", "scores", "over", "totals", "winners"}


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    is_ours = {".rules": _is_rulebook, ".jsonl": _holds_cases}.get(file_path.suffix.lower())
    if is_ours is None or not (parent.session.isinitpath(file_path) or is_ours(_sample(file_path))):
        return None
    from fishbook._pytest_plugin.items import CaseFile, RulebookFile

    kind = RulebookFile if is_ours is _is_rulebook else CaseFile
    return kind.from_parent(parent, path=file_path)


def _sample(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(_SAMPLE_BYTES)
    except OSError:
        return ""
    return data.decode(json.detect_encoding(data), "replace").translate(_PLAIN)


def _is_rulebook(text: str) -> bool:
    """It opens with a `game` line; or, being at fault, has one further down, and a setting."""
    lines = [line.strip() for line in text.splitlines()]
    said = [line for line in lines if line and not line.startswith(("#", "```", "~~~"))]
    headings = [index for index, line in enumerate(said) if _GAME_LINE.match(line)]
    return bool(headings) and (headings[0] == 0 or any(map(_SETTING.match, said)))


def _holds_cases(text: str) -> bool:
    """One case is enough, so that the faults of the rest are reported. They may be in an array."""
    decoder = json.JSONDecoder(strict=False)
    for start in (text, *text.splitlines()):
        with suppress(ValueError, RecursionError):
            found, _ = decoder.raw_decode(start.lstrip("[ \t\r\n"))
            if isinstance(found, dict) and _is_case(found):
                return True
    return False


def _is_case(found: dict[str, Any]) -> bool:
    """Other card programs log a `game` and a `deck` too, so it takes two more signs."""
    case = {key.strip().lower(): value for key, value in found.items() if value is not None}
    game, has_position = case.get("game"), isinstance(case.get("position"), dict)
    if not isinstance(game, str) or not (has_position or case.keys() & {"deck", "deals"}):
        return False
    from fishbook.dsl.resolve import bundled_path
    from fishbook.harness.cases import Case

    signs = (
        bundled_path(game.strip()) is not None,
        case.keys() <= {field.name for field in fields(Case)},
        has_position and "hands" in case["position"] and not _EXPECTATIONS.isdisjoint(case),
    )
    return game.strip().lower().endswith(".rules") or sum(signs) >= 2

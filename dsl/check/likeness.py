"""The working rules, of the bundled games and the recipes, that are most like a refused one."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from fishbook.dsl.resolve import BUNDLED
from fishbook.dsl.syntax import RANKS, SUITS, Statement, read_document, split_words, tidy_spaces

RECIPES = BUNDLED.parent / "docs" / "recipes"
_RECIPE = re.compile(r"^#+ ([^\n]*)|^```rules\n(.*?)^```", re.MULTILINE | re.DOTALL)
_SHOWN = 3
_LONGEST = 130
_LEAST_LIKENESS = 2
_USUAL_LENGTH = 8
_IDLE = {
    "is", "it", "its", "of", "to", "in", "on", "up", "by", "as", "at", "be", "and", "or", "that",
    "then", "with", "for", "from", "mean", "so", "do",
}  # fmt: skip
_SAME = {
    word: group.split()[0]
    for group in (
        "capture take taken captured capturing taking win won", "trail discard trailed trailing",
        "score point get gain earn award bonus", "deduct lose subtract penalty cost",
        "may can allowed", "not cannot never no t", "player you your they their whoever",
        "opponent other", "sweep clear", "pack deck", "holds has contain", "court face picture",
        "each every all per", "when whenever after if", "play played playing", "match game",
        "call choose pass announce declare", "move put give swap steal", "show reveal open",
        " ".join(["ranked", *map(str.lower, RANKS)]), " ".join(["suited", *SUITS]),
    )
    for word in [each.stem for each in split_words(group)]
}  # fmt: skip


class _Rule(NamedTuple):
    text: str
    place: str
    words: frozenset[str]


def working_rules_like(statement: Statement) -> list[tuple[str, str]]:
    """Each with where it is found. A rare word that they share counts for most."""
    rules, weights = _rules()
    words = _words(statement.text)

    def likeness(rule: _Rule) -> float:
        shared = sum(weights[word] for word in sorted(words & rule.words))
        return shared / (1 + len(rule.words - words) / _USUAL_LENGTH)

    best: dict[frozenset[str], _Rule] = {}
    for rule in sorted(rules, key=likeness, reverse=True):
        if len(best) == _SHOWN or likeness(rule) < _LEAST_LIKENESS:
            break
        best.setdefault(_words(rule.text), rule)
    return [(rule.text, rule.place) for rule in best.values()]


def _words(text: str) -> frozenset[str]:
    words = [word for word in split_words(text) if word.plain[0].isalpha()]
    stems = [_SAME.get(word.stem, word.stem) for word in words if word.stem not in _IDLE]
    return frozenset(re.sub(r"(?<=\w{3})(?:ed|ing|e)$", "", stem) for stem in stems)


@cache
def _rules() -> tuple[list[_Rule], dict[str, float]]:
    rules = [rule for page in sorted(RECIPES.glob("*.md")) for rule in _recipes(page)]
    for file in sorted(BUNDLED.rglob("*.rules")):
        rules += _rules_in(file.read_text("utf-8"), file.stem, "")
    counts = Counter(word for rule in rules for word in rule.words)
    return rules, {word: math.log(len(rules) / count) for word, count in counts.items()}


def _recipes(page: Path) -> Iterator[_Rule]:
    """A recipe's title says in everyday words what its rules do."""
    title = ""
    for heading, text in _RECIPE.findall(page.read_text("utf-8")):
        title = heading or title
        yield from _rules_in(text, f'recipe "{title}"', title)


def _rules_in(text: str, place: str, title: str) -> Iterator[_Rule]:
    for outer in read_document.__wrapped__("", text).content:
        for rule in outer.content if outer.kind == "reading" else (outer,):
            said = tidy_spaces(rule.text)
            if rule.kind == "rule" and len(said) <= _LONGEST and not said.startswith("law "):
                yield _Rule(said, place, _words(f"{said} {title}"))

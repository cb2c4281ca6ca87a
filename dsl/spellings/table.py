"""The tables of spellings, in the notation that grammar/spellings/README.md gives."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from fishbook import grammar
from fishbook.dsl.syntax import ARTICLES, split_words

FOLDER = Path(grammar.__file__).parent / "spellings"
_PATTERN = re.compile(r'"[^"]*"|\.\.\.|[\[\]()|,&!]|[^\s\[\]()|,]+')
_TEMPLATE = re.compile(r"\{\w+:|[(),}]|[^\s(),{}]+")
_HOLE = re.compile(r"([A-Z][A-Z_]*)[0-9]?")


class Literal(NamedTuple):
    """One of these stems, or if `exact` of these words."""

    words: frozenset[str]
    exact: bool = False


class Sign(NamedTuple):
    """`,` for any punctuation or none, `...` for any words, or the article that must come."""

    sign: str


class Hole(NamedTuple):
    sort: str
    name: str


class Choice(NamedTuple):
    ways: tuple[Pattern, ...]


class Look(NamedTuple):
    ahead: Pattern
    wanted: bool


Pattern: TypeAlias = tuple["Literal | Sign | Hole | Choice | Look", ...]


class Use(NamedTuple):
    """A hole's words in a template, with the words for each of its blanks."""

    name: str
    fills: dict[str, Template]


Template: TypeAlias = tuple["str | Use", ...]


class Meaning(NamedTuple):
    """With no `template`, the words of the holes in order. `doubt` is 0 if it is the only one."""

    template: Template | None
    doubt: int = 0
    note: str = ""


class Spelling(NamedTuple):
    pattern: Pattern
    meanings: tuple[Meaning, ...]


class Table(NamedTuple):
    """`stems` are those of every word in a pattern, and `words` the same as written."""

    sorts: dict[str, list[Spelling]]
    bracketed: set[str]
    stems: set[str]
    words: set[str]


@cache
def table() -> Table:
    found = Table({}, set(), set(), set())
    for path in sorted(FOLDER.glob("*.spellings")):
        text = re.sub(r"(?m)^#.*", "", path.read_text("utf-8"))
        for line in re.sub(r"\n {3,}", " ", text).split("\n"):
            if line.startswith(" "):
                next(reversed(found.sorts.values())).append(_spelling(line, found))
            elif sort := line.strip("():"):
                assert sort not in found.sorts, sort
                found.sorts[sort] = []
                if line.startswith("("):
                    found.bracketed.add(sort)
    return found


def _spelling(line: str, found: Table) -> Spelling:
    pattern, *rest = re.split(r"([=?])>", line)
    holes = {token for token in _PATTERN.findall(pattern) if _HOLE.fullmatch(token)}
    meanings = []
    for place, (arrow, text) in enumerate(zip(rest[::2], rest[1::2], strict=True), 1):
        words, _, note = text.partition(" -- ")
        template = _template(iter(_TEMPLATE.findall(words)), holes)
        meanings.append(Meaning(template, 0 if arrow == "=" else place, note.strip()))
    whole = _choice(iter(_PATTERN.findall(pattern)), found)
    return Spelling(whole, tuple(meanings) or (Meaning(None),))


def _choice(tokens: Iterator[str], found: Table) -> Pattern:
    """As far as the bracket that closes it."""
    ways: list[Pattern] = [()]
    for token in tokens:
        if token in ")]":
            break
        if token == "|":
            ways.append(())
        else:
            ways[-1] += _element(token, tokens, found)
    return ways[0] if len(ways) == 1 else (Choice(tuple(ways)),)


def _element(token: str, tokens: Iterator[str], found: Table) -> Pattern:
    if token == "(":
        return _choice(tokens, found)
    if token == "[":
        return (Choice((_choice(tokens, found), ())),)
    if token in "&!":
        return (Look(_element(next(tokens), tokens, found), token == "&"),)
    if token in (",", "...", '"a"', '"the"'):
        return (Sign(token.strip('"')),)
    if hole := _HOLE.fullmatch(token):
        return (Hole(hole[1], token),)
    if token in ARTICLES:
        return ()
    exact = token.startswith('"')
    written = token.strip('"').split("/")
    words = [word for each in written for word in split_words(each)]
    assert len(words) == len(written) and token.islower() == any(map(str.isalpha, token)), token
    found.stems.update(word.stem for word in words)
    found.words.update(written)
    return (Literal(frozenset(word.plain if exact else word.stem for word in words), exact),)


def _template(tokens: Iterator[str], holes: set[str]) -> Template:
    """As far as the brace that closes it."""
    parts: list[str | Use] = []
    for token in tokens:
        if token == "}":
            break
        if token.startswith("{"):
            assert isinstance(parts[-1], Use), token
            parts[-1].fills[token[1:-1]] = _template(tokens, holes)
        else:
            parts.append(Use(token, {}) if token in holes else token)
    return tuple(parts)

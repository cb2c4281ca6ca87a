"""What an editor asks of a text: what each word is, what may come next, where a name is defined.

Lines and columns count from 1, in characters. A faulty text gets the best answer there is.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Faults, Spot, TooManyFaults
from fishbook.dsl.resolve import (
    Entry,
    Layers,
    bundled_names,
    lineage,
    listed_names,
    summary_parts,
    with_fitting_wording,
)
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import (
    OPENERS,
    GrammarName,
    Key,
    Node,
    Sort,
    Statement,
    Stuck,
    Vocabulary,
    declared,
    declared_list,
    expected,
    grammar,
    named_rule,
    parse,
    read_document,
    rule_key,
    split_words,
    tidy,
    tidy_spaces,
    words_of,
    written_out,
)

WordKind: TypeAlias = Literal[
    "keyword", "rule", "term", "counter", "scale", "rank", "suit", "card", "number", "game",
    "reading", "text", "citation", "comment", "call",
]  # fmt: skip
_KINDS: dict[Sort, WordKind] = {
    "term": "term", "counter": "counter", "rank": "rank", "suit": "suit", "card": "card",
    "seat": "counter", "list": "counter", "queue": "counter", "place": "counter", "trait": "suit",
    "call": "call", "attribute": "scale", "scale": "scale", "own card": "card",
}  # fmt: skip


class Token(NamedTuple):
    """It never runs over a line's end. `defining` is true where a name is given, not used."""

    span: Span
    kind: WordKind
    text: str
    defining: bool = False


class Suggestion(NamedTuple):
    text: str
    kind: WordKind


class Definition(NamedTuple):
    """`text` is the rule with its name, on one line; `game` is the title of its rulebook."""

    spot: Spot
    text: str
    game: str
    citation: str = ""


class Buffer:
    """One text, with the names that it and the games it extends declare."""

    def __init__(self, file: str, text: str, layers: Layers | None = None) -> None:
        self.document = read_document(file, tidy(text))
        self._outermost = set(map(id, self.document.statements))
        self.layers = layers
        with suppress(TooManyFaults):
            faults = Faults()
            if not layers and (sources := lineage(file, text, faults)):
                self.layers = Layers(with_fitting_wording(sources), faults)
        self.vocabulary = self.layers.vocabulary if self.layers else Vocabulary()
        self._respelt = {
            entry.written.lines: entry
            for entry in (self.layers.entries if self.layers else ())
            if entry.statement.original and entry.source.file == file and not entry.is_implied
        }

    def statements(self) -> Iterator[Statement]:
        for statement in self.document.statements:
            yield statement
            yield from statement.children

    def leaves(self, statement: Statement) -> list[Node]:
        """The names, cards and numbers of a rule or step: as parsed, or else as they look."""
        words = words_of(statement, self.vocabulary)[: limits.RULE_WORDS]
        language, new = _language(statement, self.vocabulary)
        marks = self.vocabulary.marks(words, new)
        entry = self._respelt.get(statement.lines)
        if not entry and isinstance(tree := parse(language, words, marks), Node):
            return [node for node in tree.walk() if node.kind.isupper()]
        found: list[Node] = []
        for index, every in enumerate(marks):
            here = [mark for mark in every if mark.terminal != "WORD"]
            if here and not (found and found[-1].end > words[index].start):
                mark = max(here, key=lambda mark: mark.length)
                end = words[index + mark.length - 1].end
                found.append(Node(mark.terminal, (), words[index].start, end, mark.value))
        if entry:  # its "three" may be no rank
            meant = {node.value for node in entry.tokens}
            numbers = {entry.statement.places[n.start] for n in entry.tokens if n.kind == "NUMBER"}
            return [
                n
                for n in found
                if n.value in meant and (n.kind == "NUMBER" or (n.start, n.end) not in numbers)
            ]
        return found

    def tokens(self, first: int = 1, last: int = sys.maxsize) -> list[Token]:
        """Of the statements that touch these lines, in order, without articles or punctuation."""
        found: list[Token] = []
        for statement in self.statements():
            if statement.lines[-1].number < first or statement.lines[0].number > last:
                continue
            for start, end, kind, defining in self._parts(statement):
                found += _cut(statement, statement.at(start, end).span, kind, defining)
            for line in statement.lines:
                end = len(line.text) - len(line.comment)
                after = line.margin + len(line.body)
                pieces: list[tuple[int, int, WordKind]] = [(after, end, "citation")]
                for start, stop, kind in [*pieces, (end, len(line.text), "comment")]:
                    span = Span(statement.file, line.number, start + 1, line.number, stop + 1)
                    found += _cut(statement, span, kind, False)
        return sorted(found, key=lambda token: (token.span.line, token.span.column))

    def _parts(self, statement: Statement) -> Iterator[tuple[int, int, WordKind, bool]]:
        text, offset = statement.text, statement.offset
        if not statement.body:
            return
        if opening := statement.body[:offset].rstrip().rstrip(":"):
            is_rule = statement.kind == "rule"
            yield -offset, len(opening) - offset, "rule" if is_rule else "keyword", is_rule
        if statement.kind in ("rule", "step"):
            yield from self._words(statement)
        elif statement.kind == "drop":
            for start, end in listed_names(text, self.layers):
                yield start, end, "reading" if _reading_in(text[start:end]) else "rule", False
        elif statement.kind == "explain" and (parts := summary_parts(statement)):
            for start, end in listed_names(parts[1], self.layers):
                yield start, end, "rule", False
            joint = text.lower().index("as", parts.end(1))
            yield joint, joint + 2, "keyword", False
            yield joint + 2, len(text), "text", False
        elif statement.kind == "game" and (found := re.match(r"(.*)\b(extends)\s", text, re.I)):
            yield *found.span(1), "game", True
            yield *found.span(2), "keyword", False
            yield found.end(), len(text), "game", False
        elif text:
            kinds: dict[str, WordKind] = {
                "game": "game",
                "reading": "reading",
                "no rule in": "citation",
            }
            defining = statement.kind in ("game", "reading") and id(statement) in self._outermost
            yield 0, len(text), kinds.get(statement.kind, "text"), defining

    def _words(self, statement: Statement) -> Iterator[tuple[int, int, WordKind, bool]]:
        leaves = self.leaves(statement)
        kinds: dict[str, WordKind] = {
            "FACE": "card",
            "CODE": "card",
            "NUMBER": "number",
            "SCALE": "scale",
            "ATTRIBUTE": "scale",
            "COPY": "card",
            "WORD": "card",
            "CALL_NAME": "call",
        }
        is_rule = statement.kind == "rule"
        new = declared(statement) if is_rule else None
        listed = declared_list(statement) if is_rule and not new else []
        for leaf in leaves:
            kind = kinds.get(leaf.kind)
            if listed and leaf.kind == "WORD":
                yield leaf.start, leaf.end, _KINDS[listed[-1].sort], True
                continue
            if leaf.kind == "NEW":
                kind = _KINDS[new.sort] if new else "rule"
            elif kind is None:
                name = self.vocabulary.names.get(leaf.value)
                kind = _KINDS[name.sort] if name else "term"
            yield leaf.start, leaf.end, kind, leaf.kind == "NEW" and is_rule
        stems = grammar(_language(statement, self.vocabulary)[0]).stems
        covered = {index for leaf in leaves for index in range(leaf.start, leaf.end)}
        for word in words_of(statement, self.vocabulary):
            if word.start not in covered and word.stem in stems and word.plain[-1].isalpha():
                yield word.start, word.end, "keyword", False

    def next_words(self, line: int, column: int) -> list[Suggestion]:
        """What may stand at this place, in place of the word being typed. The caller filters."""
        lines = [each.text for statement in self.statements() for each in statement.lines]
        if not 1 <= line <= len(lines):
            return []
        typed = re.sub(r"[^\s(,;/=:]*$", "", lines[line - 1][: column - 1])
        document = read_document(self.document.file, "\n".join([*lines[: line - 1], typed + "…"]))
        block = document.statements[-1]
        statement = block.children[-1] if block.children else block
        if statement.lines[-1].comment or statement.lines[-1].citation is not None:
            return []
        text = statement.text.removesuffix("…")
        if statement.kind in ("rule", "step"):
            found = self._next_in_rule(statement, text)
            if not text.strip() and statement.label is None:
                openers = {"example": ("reading",), "reading": ("drop",)}.get(block.kind, OPENERS)
                found += [Suggestion(word, "keyword") for word in openers]
                ending = " scores" if statement.kind == "step" else ":"
                found += [Suggestion(name + ending, "rule") for name in self._rule_names(True)]
            return found
        readings = self.layers.advertised if self.layers else {}
        if statement.kind == "drop":
            found = [Suggestion(name, "rule") for name in self._rule_names(False)]
            if _reading_in(text.rpartition(",")[2] + "…"):
                return [Suggestion(name, "reading") for name in readings]
            return found + [Suggestion(f"reading {name}", "reading") for name in readings]
        if statement.kind == "reading":
            name, equals, _ = text.lower().partition("=")
            if equals:
                known = readings.get(name.strip())
                return [
                    Suggestion(choice, "reading") for choice in (known.choices if known else ())
                ]
            return [
                Suggestion(f"{n}={c}", "reading") for n in readings for c in readings[n].choices
            ]
        if statement.kind == "game" and text.lower().split()[-1:] == ["extends"]:
            return [Suggestion(name, "game") for name in bundled_names()]
        return (
            [Suggestion("extends", "keyword")] if statement.kind == "game" and text.strip() else []
        )

    def _rule_names(self, labelled: bool) -> list[str]:
        handles = self.layers.names if self.layers else {}
        return [
            entry.handles[handle]
            for handle, entry in handles.items()
            if handle[0] != "law" and (handle[0] == "rule" or not labelled)
            if handle[0] != "rule" or entry.statement.label
        ]

    def _next_in_rule(self, statement: Statement, text: str) -> list[Suggestion]:
        suits = self.vocabulary.suit_symbols
        words = split_words(text, statement.kind != "step", suits)[: limits.RULE_WORDS]
        language, new = _language(statement, self.vocabulary)
        marks = self.vocabulary.marks(words, min(new, len(words)))
        stuck = grammar(language).parse(words, marks, finish=False)
        assert isinstance(stuck, Stuck)
        wanted = expected(words, self.vocabulary, language, stuck)
        if wanted.index < len(words):
            may_declare = language == "rulebook" and len(words) <= 4 and not new
            return [Suggestion(w, "keyword") for w in ("means", "is a counter") if may_declare]
        vocabulary = self.vocabulary
        tables = [vocabulary.names, vocabulary.scales, vocabulary.attributes]
        tables += [vocabulary.calls] if "CALL_NAME" in wanted.terminals else []
        names = {_spelt(name.text): name for table in tables for name in table.values()}
        found = [
            Suggestion(name.text, _KINDS[name.sort])
            if (name := names.get(phrase.lower()))
            else Suggestion(written_out(phrase), "keyword")
            for phrase in wanted.phrases
            if phrase[-1].isalnum()
        ]
        for entry in self.layers.entries if self.layers else ():
            for name in entry.members:
                terminal = "TRAIT" if name.sort == "trait" else "FACE"
                if terminal in wanted.terminals or (
                    language == "example" and "WORD" in wanted.terminals
                ):
                    found.append(Suggestion(name.text, _KINDS[name.sort]))
            if entry.kind == "card" and entry.word and "FACE" in wanted.terminals:
                found.append(Suggestion(entry.word.code, "card"))
        return list(dict.fromkeys(found))

    def definition(self, line: int, column: int) -> Definition | None:
        """What the name at this place stands for. On a rule's own name: the rule it replaces."""
        token = next(
            (
                each
                for each in self.tokens(line, line)
                if each.span.line == line and each.span.column <= column <= each.span.end_column
                if each.kind != "keyword" or column < each.span.end_column
            ),
            None,
        )
        if token is None or self.layers is None:
            return None
        layers, key = self.layers, rule_key(token.text)
        own = next((e for e in layers.entries if _holds(e, self.document.file, line)), None)
        if token.kind == "game":
            parent = layers.sources[-2] if len(layers.sources) > 2 and not token.defining else None
            heading = parent.heading if parent else None
            return (
                Definition(parent.spot, heading.body, parent.title) if parent and heading else None
            )
        if token.kind == "reading":
            name, _, choice = (_reading_in(token.text) or token.text.lower()).partition("=")
            for source in layers.sources:
                for each in source.document.of_kind("reading"):
                    parts = [part.strip() for part in each.text.lower().split("=")]
                    if parts[0] == name.strip() and choice.strip() in ("", parts[-1]):
                        return Definition(each.whole, each.body, source.title, each.citation)
            return None
        stems = tuple(word.stem for word in split_words(token.text))
        if own and (token.defining or (token.kind == "keyword" and own.word is None)):
            earlier = layers.entries[: layers.entries.index(own)]
            found = [each for each in earlier if each.handles.keys() & own.handles.keys()]
        elif token.kind == "rule":
            named = layers.named(key)
            found = [
                each for each in layers.entries if named and named.handles.keys() & each.handles
            ]
        else:
            face = self.vocabulary.face(token.text.partition("#")[0])
            found = [each for each in layers.entries if _declares(each, token.kind, stems, face)]
        usual = [each for each in found if each.reading in (None, own.reading if own else None)]
        if not (found := usual or found):
            return None
        statement = found[-1].written
        text, title = tidy_spaces(statement.body), found[-1].source.title
        return Definition(statement.whole, text, title, statement.citation)


def _spelt(name: str) -> str:
    return " ".join(word.plain for word in split_words(name))


def _declares(entry: Entry, kind: WordKind, stems: Key, face: str | None) -> bool:
    """A call, a variable and a trait may all be spelt alike."""
    for name in filter(None, (entry.word, *entry.members)):
        if name.sort in ("own card", "card") and face in (name.text, name.code):
            return kind == "card"
        if name.key == stems and kind in (
            _KINDS[name.sort],
            "card" if name.sort == "trait" else "",
        ):
            return True
    return kind == "scale" and entry.kind == "counting" and entry.scale == stems


def _holds(entry: Entry, file: str, line: int) -> bool:
    lines = entry.statement.lines
    return entry.source.file == file and lines[0].number <= line <= lines[-1].number


def _reading_in(text: str) -> str:
    found = re.match(r"\s*readings?\s+(\S.*)", text, re.IGNORECASE)
    return found[1].lower() if found else ""


def _language(statement: Statement, vocabulary: Vocabulary) -> tuple[GrammarName, int]:
    """The grammar of a statement, and how many of its first words are a new name."""
    if statement.kind == "step":
        return "example", named_rule(words_of(statement, vocabulary))
    name = declared(statement)
    return "rulebook", name.length if name else 0


def _cut(statement: Statement, span: Span, kind: WordKind, defining: bool) -> Iterator[Token]:
    """A token for each line that a span touches, without the spaces at its ends."""
    for line in statement.lines:
        if span.line <= line.number <= span.end_line:
            start = span.column - 1 if line.number == span.line else line.margin
            last = line.number == span.end_line
            text = line.text[start : span.end_column - 1 if last else line.margin + len(line.body)]
            start += len(text) - len(text.lstrip()) + 1
            if text := text.strip():
                place = Span(span.file, line.number, start, line.number, start + len(text))
                yield Token(place, kind, text, defining)

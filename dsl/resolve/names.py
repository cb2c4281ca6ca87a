"""What the names of one game mean, under one choice of readings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from fishbook.dsl.diagnostics import AlreadyReported, Fault, Faults, Spot
from fishbook.dsl.english import quoted
from fishbook.dsl.model import Call, Counter, Face, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Origin
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.in_force import InForce, Layers
from fishbook.dsl.syntax import STANDARD, Key, Name, Node, tidy_spaces

Need: TypeAlias = Literal[
    "card", "move", "rank", "suit", "build", "opponent", "free hands", "table stack", "pile stack",
    "value", "named", "offers", "captures known", "choice", "two players",
]  # fmt: skip
"""What a phrase leans on, which the rule around it must supply."""


class Size(NamedTuple):
    """Of a phrase with its terms written out: parts; and levels of phrases, terms and ranges."""

    parts: int = 0
    height: int = 0
    terms: int = 0
    ranges: int = 0


class Term(NamedTuple):
    phrase: p.CardsTerm | p.NumberTerm | p.ConditionTerm
    needs: dict[Need, Spot]


@dataclass
class Names:
    """`terms` fills as they are checked; one with a fault is None.

    `aspects` gives what each attribute is matched by: "rank", "suit", or a table of its own.
    """

    layers: Layers
    rules: InForce
    faults: Faults
    origins: dict[Entry, Origin]
    words: dict[Key, Entry]
    faces: tuple[Face, ...] = ()
    values: Mapping[str, Mapping[str, tuple[int, ...]]] = field(default_factory=dict)
    counters: dict[Key, Counter] = field(default_factory=dict)
    variables: dict[Key, Variable] = field(default_factory=dict)
    zones: dict[Key, Zone] = field(default_factory=dict)
    calls: dict[Key, Call] = field(default_factory=dict)
    aspects: dict[Key, str] = field(default_factory=dict)
    wild: frozenset[str] = frozenset()
    ranks: tuple[str, ...] = ()
    given: frozenset[Need] = frozenset()
    terms: dict[Key, Term | None] = field(default_factory=dict)
    sizes: dict[str, Size] = field(default_factory=dict)

    @classmethod
    def of(cls, layers: Layers, rules: InForce, faults: Faults) -> Names:
        words: dict[Key, Entry] = {}
        for entry in rules.entries:
            is_word = entry.word and entry.word.sort not in ("call", "attribute")
            for name in [entry.word] if entry.word and is_word else entry.members:
                first = words.get(name.key, entry)
                if first is not entry and first.level and name.spot:  # the prelude's give way
                    note, why = first.note("the other is here"), "It already names something else."
                    faults.add("bad-name", name.spot, [note], word=quoted(name.text), why=why)
                words[name.key] = entry
        return cls(layers, rules, faults, _origins(rules.entries), words)

    def of_kind(self, *kinds: str) -> Iterator[tuple[Entry, Node]]:
        for entry in self.rules.entries:
            if entry.tree and entry.tree.kind in kinds:
                yield entry, entry.tree

    def first(self, kind: str) -> Entry | None:
        return next((entry for entry, _ in self.of_kind(kind)), None)

    @cached_property
    def incomplete(self) -> bool:
        """Whether some rule could not be read, so that nothing can be called missing."""
        return self.layers.sources[-1].heading is None or not all(
            e.tree for e in self.rules.entries
        )

    def look_up(self, key: Key, spot: Spot) -> Name:
        if key in STANDARD:
            return STANDARD[key]
        entry = self.words.get(key)
        if entry is None or entry.kind == "own_pack":
            raise self.meaningless(self.layers.vocabulary.names[key], spot)
        if entry.tree is None or entry.word is None:
            raise AlreadyReported
        return next((each for each in entry.members if each.key == key), entry.word)

    def call(self, key: Key, spot: Spot) -> Call:
        if key in self.calls:
            return self.calls[key]
        if any(("call", key) in entry.handles for entry in self.rules.entries):
            raise AlreadyReported
        raise self.meaningless(self.layers.vocabulary.calls[key], spot)

    def aspect(self, key: Key, spot: Spot) -> str:
        if key in self.aspects:
            return self.aspects[key]
        if self.incomplete:
            raise AlreadyReported
        raise self.meaningless(self.layers.vocabulary.attributes[key], spot)

    def meaningless(self, name: Name, spot: Spot) -> Fault:
        """For a name that some rule declares, though none in force does."""
        old = self.layers.names.get(("word", name.key))
        if name.sort in ("call", "attribute", "trait"):
            old = next((e for e in self.layers.entries if name in (e.word, *e.members)), None)
        if name.sort == "scale":
            old = next((e for e in self.layers.entries if e.scale == name.key), None)
        gone = next((self.rules.dropped.get(h) for h in old.handles), None) if old else None
        if gone:
            notes = [gone.note("its definition is dropped here")]
        else:
            notes = [name.spot.note("it is defined only under this reading")] if name.spot else []
        hint, line = "", (spot.span.file, spot.span.line)
        for user in self.rules.entries if gone and gone.span.file != spot.span.file else ():
            if user.statement.label and (user.spot.span.file, user.spot.span.line) == line:
                hint = f'Define it again, or remove this rule with "drop {user.name}".'
        return Fault("dropped-word", spot, notes, word=quoted(name.text), hint=hint)

    def faces_where(self, sort: str, name: str) -> frozenset[str]:
        """`sort` is "suit", "rank", "card", or the name of an attribute."""
        if sort not in ("suit", "rank", "card"):
            return frozenset([face.text for face in self.faces if (sort, name) in face.attributes])
        if sort == "suit":
            return frozenset([face.text for face in self.faces if face.suit == name])
        return frozenset([face.text for face in self.faces if face.rank == name])


def _origins(entries: list[Entry]) -> dict[Entry, Origin]:
    """Where a rule shares its name with a word, a setting or a law, the rule keeps it."""
    taken = {entry.name for entry in entries if next(iter(entry.handles))[0] == "rule"}
    origins = {}
    for entry in entries:
        space, name = next(iter(entry.handles))[0], entry.name
        if space != "rule":
            while name in taken:
                name = f"{name} {space}"
            taken.add(name)
        text, span = tidy_spaces(entry.written.text), entry.spot.span
        origins[entry] = Origin(
            name, text, span, entry.source.name, entry.reading, *entry.citation, entry.kind
        )
    return origins

"""A file's rules as parsed and named, before it is known which of them are in force."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeAlias

from fishbook.dsl.diagnostics import Fault, Faults, Note, Spot
from fishbook.dsl.english import quoted
from fishbook.dsl.model.parts import PLAYING_VALUE, VALUE
from fishbook.dsl.resolve.citations import Citation, read_citation
from fishbook.dsl.resolve.sources import Source
from fishbook.dsl.syntax import (
    PLAIN,
    STANDARD,
    Key,
    Name,
    Node,
    Statement,
    Vocabulary,
    declared,
    declared_list,
    declared_scale,
    grammar,
    plain_name,
    read,
    rule_key,
    split_words,
    try_reading,
)

if TYPE_CHECKING:
    from fishbook.dsl.resolve.wordings import Wordings

Space: TypeAlias = Literal["rule", "setting", "word", "law", "call", "attribute"]
"""Names in different spaces never meet: the rule `sweep:` does not replace the word "sweep"."""
SPACES: tuple[Space, ...] = ("rule", "setting", "word", "law", "call", "attribute")
Handle: TypeAlias = tuple[Space, Key]

SETTINGS = {
    "players": "players", "dealing": "deal", "table_is_stack": "table",
    "piles_are_stacks": "piles", "target": "target", "lowest_wins": "winner",
    "own_pack": "pack", "refill": "refill", "endless": "target",
}  # fmt: skip
"""The name that each kind of setting has of itself."""
_STANDARD = Vocabulary()
_ONE_WORD = re.compile(r"[^\W\d_](?:-?[^\W_]){0,39}")
_ARTICLE_ALONE = re.compile(r"\b(?<!-)(an?|the)\s*(?:,|\.?$|\s(?:and|or)\s)", re.IGNORECASE)


@dataclass(eq=False)
class Entry:
    """A rule. `tree` is None if it could not be read. `level` rises with each `extends`.

    It is replaced or dropped by any of its `handles`, each given with its name as shown.
    `members` are the cards or the traits that it lists, and `word` is any other name that it gives.
    If it was worded in an everyday way, `statement` has it in plain words, and `implied` are the
    declarations that it takes for granted.
    """

    source: Source
    level: int
    statement: Statement
    reading: str | None
    word: Name | None = None
    members: tuple[Name, ...] = ()
    tree: Node | None = None
    citation: Citation = field(default_factory=Citation)
    handles: dict[Handle, str] = field(default_factory=dict)
    implied: list[Entry] = field(default_factory=list)
    is_implied: bool = False

    @property
    def written(self) -> Statement:
        """In the writer's own words, if there are any."""
        return self.statement if self.is_implied else self.statement.written

    @property
    def kind(self) -> str:
        return self.tree.kind if self.tree else "unread"

    @cached_property
    def tokens(self) -> list[Node]:
        return [node for node in self.tree.walk() if node.value is not None] if self.tree else []

    @property
    def scale(self) -> Key:
        """The table that a rule of values fills."""
        towards = self.tree.find("towards") if self.tree else None
        return towards.children[0].value if towards else (VALUE,)

    @property
    def name(self) -> str:
        return next(iter(self.handles.values()))

    @property
    def spot(self) -> Spot:
        return self.statement.whole

    @property
    def recency(self) -> tuple[int, bool, int]:
        """Of several rules that clash, the greatest by this is the one to blame."""
        return self.level, self.reading is not None, self.statement.lines[0].number

    def at(self, node: Node) -> Spot:
        return self.statement.at(node.start, node.end)

    def text(self, node: Node) -> str:
        return " ".join(self.statement.text[node.start : node.end].split())

    def article_before(self, node: Node) -> str:
        """The grammar passes over "a" and "the", but now and then one tells what is meant."""
        before = (
            self.statement.text[max(0, node.start - 80) : node.start]
            .translate(PLAIN)
            .lower()
            .split()[-1:]
        )
        return {"a": "a", "an": "a", "the": "the"}.get("".join(before), "")

    def note(self, message: str) -> Note:
        return self.spot.note(message)


def read_entries(
    entries: list[Entry], vocabulary: Vocabulary, faults: Faults, wordings: Wordings
) -> None:
    """Parses and names the rules of one file, adding what they declare to the vocabulary."""
    for entry in entries:
        entry.word = declared(entry.statement)
        if entry.word:
            vocabulary.definitions[entry.word.key] = entry.statement
        for name in filter(None, (entry.word, declared_scale(entry.statement))):
            with faults:
                _check_name(name)
                vocabulary.add(name)
    for entry in entries:
        _declare_list(entry, vocabulary, faults)
    for entry in entries:
        entry.tree = try_reading(entry.statement, vocabulary, entry.word)
    hitches = wordings.respell()
    entries = [each for entry in entries for each in (*entry.implied, entry)]
    entries = [entry for entry in entries if entry.statement.kind == "rule"]
    unread = [entry for entry in entries if entry.tree is None]
    for entry in unread:  # a slip in a definition must not be blamed on each use of it
        entry.word = entry.word or declared(entry.statement, loosely=True)
        for name in filter(None, (entry.word, declared_scale(entry.statement, loosely=True))):
            if (
                name.key in vocabulary.names
                and name is entry.word
                and not declared(entry.statement)
            ):
                entry.word = None
            elif not _is_reserved(name):
                vocabulary.add(name)
    for entry in unread:
        with faults:
            if entry in hitches:
                raise hitches[entry]
            entry.tree = read(entry.statement, vocabulary, entry.word)
    for entry in entries:
        with faults:
            entry.citation = read_citation(entry.statement)
        if entry.statement.label == "":
            why = "Put a name before the colon, or leave the colon out."
            faults.add(
                "bad-name", entry.statement.at(-entry.statement.offset, -1), word='""', why=why
            )
        if entry.word and (_is_standard(entry.word) or _is_reserved(entry.word)):
            entry.word = entry.tree = None
        _name(entry)


def _declare_list(entry: Entry, vocabulary: Vocabulary, faults: Faults) -> None:
    members: dict[str, Name] = {}
    names = [] if entry.word else declared_list(entry.statement)
    if names and (lost := _ARTICLE_ALONE.search(entry.statement.text)):
        why, spot = "It would be passed over as an article.", entry.statement.at(*lost.span(1))
        faults.add("bad-name", spot, word=quoted(lost[1]), why=why)
    for name in names:
        assert name.spot
        with faults:
            if name.sort == "attribute":
                entry.word = name
                if name.text in ("rank", "suit"):
                    continue
                if name.key in vocabulary.scales:
                    why = "It is already a table of values."
                    raise Fault("bad-name", name.spot, word=quoted(name.text), why=why)
            _check_name(name)
            if name.sort != "attribute" and members.setdefault(name.text.lower(), name) is not name:
                raise Fault("said-twice", name.spot, what=quoted(name.text))
            vocabulary.add(name)
    entry.members = tuple(members.values())


def _name(entry: Entry) -> None:
    statement, handles = entry.statement, entry.handles
    is_law = entry.kind == "law" or statement.text[:4].lower() == "law "
    space: Space = "law" if is_law else "rule"
    if entry.word:
        sort = entry.word.sort
        own: Space = "call" if sort == "call" else "attribute" if sort == "attribute" else "word"
        handles[own, entry.word.key] = entry.word.text
    for label in filter(None, (statement.label, entry.written.label)):
        handles[space, rule_key(label)] = plain_name(label)
    if setting := SETTINGS.get(entry.kind):
        handles["setting", rule_key(setting)] = setting
    if not handles:
        text = entry.written.text
        handles[space, rule_key(text)] = plain_name(text).removesuffix(".")


def _is_standard(name: Name) -> bool:
    return name.sort not in ("scale", "call") and name.key in STANDARD


def _is_reserved(name: Name) -> bool:
    if name.sort in ("call", "attribute"):
        return name.text in ("and", "or", "if", "unless", "is")
    if name.sort == "place" and name.text in ("aside", "turned"):
        return True
    if name.sort == "scale":
        return name.text in ("rank", "suit", PLAYING_VALUE)
    if not all(part in grammar("rulebook").stems for part in name.key):
        return False
    words = split_words(f"law {name.text}")
    alone = len(name.key) == 1 and name.key[0] in (
        "and",
        "or",
        "if",
        "is",
        "of",
        "not",
        "no",
        "then",
    )
    return alone or isinstance(
        grammar("rulebook").parse(words, ((),) * len(words), core=True), Node
    )


def _check_name(name: Name) -> None:
    assert name.spot
    words = split_words(name.text)
    if _is_standard(name):
        why = f"It is already a {STANDARD[name.key].sort}."
    elif _is_reserved(name):
        why = "It already has a meaning in the language."
    elif name.sort in ("call", "attribute", "trait") and not _ONE_WORD.fullmatch(name.text):
        why = "It must be one word of up to 40 letters and digits, and start with a letter."
        why += " Join several with hyphens."
    elif name.sort == "own card" and not (_ONE_WORD.fullmatch(name.text) and name.text.isascii()):
        why = "A card's name is a letter from A to Z, then such letters, digits and hyphens."
    elif name.sort == "own card" and name.text.lower() in ("takes", "builds", "on", "call"):
        why = "It is a word that moves are written with."
    elif not words or words[0].is_only_a_number or _STANDARD.face(name.text):
        why = "A name may not be a card, or start with a number."
    elif any(part in "(),;/" for part in name.key):
        why = "A name is made of words alone."
    else:
        return
    raise Fault("bad-name", name.spot, word=quoted(name.text), why=why)

"""Putting a file's everyday wordings into plain words, where they have one meaning."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Diagnostic, Fault, Fix, Note, diagnostic
from fishbook.dsl.english import quoted
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import (
    Statement,
    Vocabulary,
    declared,
    edited,
    read_document,
    renaming,
    rule_key,
    try_reading,
)

if TYPE_CHECKING:
    from fishbook.dsl.spellings import Respelling

_OPENS_A_RULE = re.compile(r"(?i)(?:if|unless)\s")


class Wordings:
    """Of one file's `entries`. A rule that reads as it stands is left alone, unless `refused`."""

    def __init__(
        self,
        entries: list[Entry],
        vocabulary: Vocabulary,
        inherited: Callable[[], list[Entry]],
        refused: Collection[Span],
    ) -> None:
        self.vocabulary, self._entries = vocabulary, entries
        self._find_inherited, self._refused = inherited, refused

    @cached_property
    def inherited(self) -> list[Entry]:
        return self._find_inherited()

    def meanings(self, statement: Statement) -> Iterator[Respelling]:
        """What a statement of this file may mean, the likeliest first."""
        from fishbook.dsl.spellings import Earlier, respellings  # most rulebooks never need it

        line = statement.lines[0].number
        above = [e for e in self._entries if e.statement.lines[0].number < line and not e.reading]
        earlier = [
            Earlier(entry.statement, entry.tree, is_inherited)
            for is_inherited, entries in ((True, self.inherited), (False, above))
            for entry in entries
            if entry.tree
        ]
        return respellings(statement, self.vocabulary, earlier)

    def has_one_meaning(self, entry: Entry) -> bool:
        found = next(self.meanings(entry.statement), None)
        return found is not None and not found.hitch

    def respell(self) -> dict[Entry, Fault]:
        """Gives the fault of each rule that has a meaning which cannot just be taken."""
        waiting = [
            entry
            for entry in self._entries
            if entry.tree is None or (self._refused and entry.spot.span in self._refused)
        ]
        waiting.sort(key=lambda entry: entry.word is None)
        while True:
            left: list[Entry] = []
            hitches: dict[Entry, Fault] = {}
            is_worth_another_try = False
            for entry in waiting:
                is_given_up = len(left) >= limits.UNSPELT
                if not is_given_up and (fault := self._run_together(entry)):
                    left.append(entry)
                    hitches[entry] = fault
                    continue
                found = None if is_given_up else next(self.meanings(entry.statement), None)
                if found and not found.hitch:
                    is_worth_another_try |= self._take(entry, found) and bool(left)
                    continue
                left.append(entry)
                if found:
                    hitches[entry] = self._fault(entry.statement, found)
            if not is_worth_another_try:
                return hitches
            waiting = left

    def _run_together(self, entry: Entry) -> Fault | None:
        """A rule that starts with "if" is taken to go on from the one above it."""
        file, lines = entry.statement.file, entry.statement.lines
        for at, line in enumerate(lines[1:], 1) if entry.tree is None else ():
            if not _OPENS_A_RULE.match(line.body) or lines[at - 1].body.endswith(","):
                continue
            texts = ["\n".join(each.text for each in part) for part in (lines[:at], lines[at:])]
            margin = "\n" * (lines[0].number - 1)
            first, second = (next(read_document(file, margin + it).content) for it in texts)
            if self._is_a_rule(first) and self._is_a_rule(second):
                fix = Fix("as two rules", lines[0].number, "\n\n".join(texts), lines[-1].number)
                start = len(first.text) + 1
                spot = entry.statement.at(start, start + len(line.body.split()[0]))
                return Fault("runs-on", spot, fixes=[fix])
        return None

    def _is_a_rule(self, statement: Statement) -> bool:
        tree = try_reading(statement, self.vocabulary, declared(statement))
        return bool(tree or next(self.meanings(statement), None))

    def _take(self, entry: Entry, found: Respelling) -> bool:
        """Whether it declares a name, which other rules may be waiting for."""
        *declarations, entry.statement = found.rules
        entry.implied = [
            Entry(entry.source, entry.level, each, entry.reading, is_implied=True)
            for each in declarations
        ]
        for each in (*entry.implied, entry) if entry.statement.kind == "rule" else ():
            if name := declared(each.statement):
                each.word = name
                self.vocabulary.add(name)
                self.vocabulary.definitions[name.key] = each.statement
            each.tree = try_reading(each.statement, self.vocabulary, each.word)
        return any(each.word for each in (*entry.implied, entry))

    def _fault(self, statement: Statement, found: Respelling) -> Fault:
        if found.hitch == "several":
            return Fault("several-rules", statement.whole)
        if not (name := found.replaces):
            return Fault("doubtful-wording", statement.whole)
        notes = self._noted(name, "this rule would still stand")
        return Fault("meant-to-replace", statement.whole, notes, name=quoted(name))

    def renamings(self) -> Iterator[Diagnostic]:
        """A warning for each rule that replaces another by what it says, in spite of its name."""
        for entry in self._entries:
            name, written = entry.statement.label, entry.written
            if name and written.label and rule_key(name) != rule_key(written.label):
                notes = self._noted(name, "this rule is replaced")
                found = diagnostic("replaces-rule", written.opening, notes, name=quoted(name))
                fix = edited(written, "under that name", [renaming(written, name)])
                yield replace(found, fixes=(fix,))

    def _noted(self, name: str, message: str) -> list[Note]:
        return [e.note(message) for e in self.inherited if ("rule", rule_key(name)) in e.handles]

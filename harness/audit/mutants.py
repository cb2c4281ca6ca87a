"""Mutants: a rulebook with one slip in it, and whether its examples notice.

A mutant is made as text and read by the ordinary loader, so it is a rulebook that someone could
have written. Its examples run on the reference interpreter, and nothing is compiled.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.model import Example, Rulebook
from fishbook.dsl.resolve import locate
from fishbook.dsl.syntax import Statement
from fishbook.harness.audit.slips import Slip, slips_in_drop, slips_in_rule
from fishbook.harness.search import changes
from fishbook.harness.verify import Interpreted, run_example

Readings: TypeAlias = tuple[tuple[str, str], ...]


class Version:
    """One text of a rulebook, under any readings. Raises `RulebookError`."""

    def __init__(self, file: str, text: str | None = None) -> None:
        self.checked = Checked(file, text)
        self._games: dict[Readings, Interpreted] = {}
        self._rulebooks: dict[Readings, Rulebook] = {}
        self.default = self.rulebook(())

    def rulebook(self, readings: Readings) -> Rulebook:
        if readings not in self._rulebooks:
            self._rulebooks[readings] = self.checked.rulebook(dict(readings))
        return self._rulebooks[readings]

    def passes(self, example: Example) -> bool:
        readings = tuple(example.readings.items())
        try:
            if readings not in self._games:
                self._games[readings] = Interpreted(self.rulebook(readings))
            return run_example(self._games[readings], example) is None
        except RulebookError:
            return False


class Original(Version):
    """The rulebook as written. `readings` are tried besides the defaults and each single choice."""

    def __init__(self, rulebook: str, readings: Mapping[str, str] | None = None) -> None:
        super().__init__(locate(rulebook))
        assert self.checked.layers
        self.layers = self.checked.layers
        self.source = self.layers.sources[-1]
        choices = {name: self.default.readings[name] for name in self.layers.answered_for}
        single = [((name, choice),) for name, each in choices.items() for choice in each[1:]]
        asked = tuple((readings or {}).items())
        self.variations: list[Readings] = list(dict.fromkeys([asked, (), *single]))
        self._examples = list(self.default.examples)

    def slips(self) -> Iterator[Slip]:
        """Those of this file's own rules, in the order of its lines."""
        rules = {
            id(entry.written): entry
            for entry in self.layers.entries
            if entry.source is self.source and entry.kind != "law"
        }
        pack = self.checked.game({}).pack.possible
        for statement in self._statements:
            if statement.kind == "drop":
                yield from slips_in_drop(statement)
            elif entry := rules.get(id(statement)):
                yield from slips_in_rule(entry, pack, self.layers.vocabulary)

    @cached_property
    def _statements(self) -> list[Statement]:
        """All but examples and summaries, with each reading followed by its lines."""
        content = [each for each in self.source.document.content if each.kind != "example"]
        lines = [line for each in content for line in (each, *each.content)]
        return [line for line in lines if line.kind != "explain"]

    def text(self, slip: Slip, examples: bool = True) -> str:
        """The file with the slip made."""
        blocks = self.source.document.of_kind("example") if examples else []
        lines = []
        for statement in [*self._statements, *(s for b in blocks for s in (b, *b.content))]:
            first = statement.lines[0]
            if statement is not slip.statement.written:
                lines += [line.text for line in statement.lines]
            elif slip.text is not None:
                opening = first.text[: first.margin] + slip.statement.body[: slip.statement.offset]
                lines.append(opening + slip.text)
        return "\n".join(lines) + "\n"

    def mutant(self, slip: Slip) -> Version | None:
        """Without its examples, which are slow to read; None if the checker refuses the slip."""
        try:
            return Version(self.checked.file, self.text(slip, examples=False))
        except RulebookError:
            return None

    def catches(self, slip: Slip, mutant: Version) -> bool:
        """Whether `verify` would fault one of the examples."""
        if all(_reads_alike(*pair) for pair in self.beside(mutant)):
            for index, example in enumerate(self._examples):
                if not mutant.passes(example):
                    self._examples.insert(0, self._examples.pop(index))  # the next slip is nearby
                    return True
            if slip.text is not None:
                return False
        try:
            whole = Version(self.checked.file, self.text(slip))
        except RulebookError:
            return True
        return not all(map(whole.passes, whole.default.examples))

    def beside(self, mutant: Version) -> Iterator[tuple[Rulebook, Rulebook]]:
        """The two games, under each of the variations."""
        for readings in self.variations:
            try:
                yield self.rulebook(readings), mutant.rulebook(readings)
            except RulebookError:
                continue

    def changed(self, mutant: Version) -> Sequence[tuple[Rulebook, Rulebook]]:
        """Those pairs whose checked rules are not the same."""
        return [
            (ours, replace(theirs, examples=()))
            for ours, theirs in self.beside(mutant)
            if any(changes(ours, theirs)) or ours.usual_players != theirs.usual_players
        ]


def _reads_alike(one: Rulebook, other: Rulebook) -> bool:
    """Whether an example's lines mean the same in both games."""

    def setting(game: Rulebook) -> object:
        seats = game.players, game.usual_players, game.partnerships, game.teams, game.own_piles
        names = (
            [(each.name, each.owner) for each in game.counters],
            [(each.name, each.owner, each.kind, each.queue) for each in game.variables],
            [(each.name, each.owner, each.stacked) for each in game.zones],
            [(each.name, each.names) for each in game.calls],
        )
        stacks = game.table_is_stack, game.piles_are_stacks, game.as_they_lie
        return seats, names, game.pack, game.packs, game.wild, stacks

    return setting(one) == setting(other)

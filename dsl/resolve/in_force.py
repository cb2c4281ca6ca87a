"""Which rules are in force: `extends`, replacing, `drop` and readings."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, TypeAlias

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault, Faults, Spot
from fishbook.dsl.english import (
    did_you_mean,
    is_english,
    is_misspelling,
    is_slip,
    listed,
    nearest,
    quoted,
)
from fishbook.dsl.resolve.entries import SPACES, Entry, Handle, read_entries
from fishbook.dsl.resolve.sources import Source, added_readings, earlier_file, last_bundled
from fishbook.dsl.resolve.wordings import Wordings
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import (
    PLAIN,
    STANDARD,
    Key,
    Statement,
    Vocabulary,
    key_of,
    misspelt_definition,
    plain_name,
    rule_key,
    split_words,
    tidy_spaces,
    without_article,
)

_CHOICE = re.compile(r"\s*(\w[\w'-]*)\s*=\s*(\w[\w'-]*)\s*")
_LISTED = 12
_SHORT_NAME = 25
_REVISION = "revision"


class Drop(NamedTuple):
    name: str
    spot: Spot


Amendment: TypeAlias = Entry | Drop


@dataclass(eq=False)
class Reading:
    """`choices` are in the order written, each with its place. A `fixed` one keeps the first.

    An `added` one came to a bundled game after its release.
    """

    name: str
    choices: dict[str, Spot] = field(default_factory=dict)
    fixed: bool = False
    added: bool = False


class Block(NamedTuple):
    """A file's own changes, or those of one choice of a reading."""

    changes: list[Amendment]
    reading: Reading | None = None
    choice: str = ""


class InForce(NamedTuple):
    """`dropped` has the place where each name that is no longer in force was dropped."""

    entries: list[Entry]
    dropped: dict[Handle, Spot]


def read_choice(statement: Statement, faults: Faults) -> tuple[str, str]:
    """The name and choice on a `reading` line. Raises `Fault`."""
    check_keyword(statement, faults)
    found = _CHOICE.fullmatch(tidy_spaces(statement.text.translate(PLAIN)).removesuffix("."))
    if not found:
        raise Fault("bad-reading", statement.whole)
    return found[1].lower(), found[2].lower()


def check_keyword(statement: Statement, faults: Faults) -> None:
    written = statement.body.split()[0]
    if written.lower() != statement.kind:
        hint = f'Did you mean "{statement.kind}"?'
        faults.add("unknown-word", statement.opening, word=quoted(written), hint=hint)


class Layers:
    """Everything that a game and its forebears say, under any readings."""

    def __init__(
        self, sources: list[Source], faults: Faults, refused: Collection[Span] = ()
    ) -> None:
        """The rules at the `refused` places read as they stand, but make no sense so."""
        self.sources = sources
        self.wordings: dict[Source, Wordings] = {}
        self._refused = refused
        self.vocabulary = Vocabulary()
        self.readings: dict[str, Reading] = {}
        self.revision: Reading | None = None
        """The reading in which a bundled game keeps its rules from before a correction."""
        self.blocks: list[Block] = []
        self.entries: list[Entry] = []
        self.names: dict[Handle, Entry] = {}
        """Every name that some rule has had, with the latest such rule."""
        self.unsure = False
        """Whether some `reading` line could not be read."""
        game = last_bundled(sources)
        self.reworded = game if earlier_file(game) else None
        """The bundled game, if its old revisions are in a file of their own."""
        self.bookkeeping = earlier_file(game, "-counters")
        """Rules that keep up the counters of that file, for positions and observations."""
        self._faults = faults
        self._used: set[Key] = set()
        self._laws_left: set[tuple[str, Key]] = set()
        """Forebears' laws, which are not inherited, though their own files may drop them."""
        for level, source in enumerate(sources):
            first = len(self.blocks)
            self._add(level, source)
            if source is self.reworded:
                self._add_earlier(level, source, first)

    def _add_earlier(self, level: int, game: Source, first_block: int) -> None:
        """The bookkeeping may use the game's words, and runs before its rules."""
        earlier = earlier_file(game)
        assert earlier
        self.revision = self.readings[_REVISION] = Reading(_REVISION)
        for line in earlier.document.of_kind("reading"):
            name, choice = read_choice(line, self._faults)
            if name == _REVISION:
                self.revision.choices[choice] = line.whole
        if self.bookkeeping:
            self._add(level, self.bookkeeping)
            self.blocks.insert(first_block, self.blocks.pop())

    @property
    def advertised(self) -> dict[str, Reading]:
        """The readings to tell people of."""
        return {name: each for name, each in self.readings.items() if each is not self.revision}

    @property
    def has_spellings(self) -> bool:
        return any(entry.statement.original for entry in self.entries)

    @property
    def answered_for(self) -> dict[str, Reading]:
        """The readings that the game must work under. A user's need not suit what came later."""
        if not self.sources[-1].is_bundled:
            return {name: each for name, each in self.advertised.items() if not each.added}
        return self.advertised if self.reworded else self.readings

    def _make_default(self, name: str, choice: str, spot: Spot) -> None:
        self.check_choice(name, choice, spot)
        reading = self.readings[name]
        if reading is self.revision:
            hint = "A game extends the latest revision. Choose an older one with --reading."
            raise Fault("misplaced-line", spot, where="in the heading", hint=hint)
        reading.choices = {choice: reading.choices[choice], **reading.choices}

    def _add(self, level: int, source: Source) -> None:
        said: set[str] = set()
        for name, choice, spot in source.choices:
            with self._faults:
                if name in said:
                    raise Fault("said-twice", spot, what=f"the reading {quoted(name)}")
                said.add(name)
                self._make_default(name, choice, spot)
        groups: list[tuple[Statement | None, str | None, list[Statement]]] = [(None, None, [])]
        for statement in source.document.content:
            if statement.kind in ("rule", "drop") and statement is not source.heading:
                groups[0][2].append(statement)
            elif statement.kind == "reading":
                label = None
                with self._faults:
                    label = "=".join(read_choice(statement, self._faults))
                self.unsure |= label is None
                groups.append((statement, label, self._changes_in(statement)))
        entries = {
            id(statement): Entry(source, level, statement, label)
            for _, label, statements in groups
            for statement in statements
            if statement.kind == "rule" and self._is_wanted(statement, source)
        }
        self.vocabulary = Vocabulary(self.vocabulary, source.document)
        inherited = partial(self._by_default, len(self.blocks))
        wordings = Wordings(list(entries.values()), self.vocabulary, inherited, self._refused)
        self.wordings[source] = wordings
        read_entries(list(entries.values()), self.vocabulary, self._faults, wordings)
        for warning in wordings.renamings() if source is self.sources[-1] else ():
            self._faults.record(warning)
        every = [each for entry in entries.values() for each in (*entry.implied, entry)]
        self.entries += [entry for entry in every if entry.statement.kind == "rule"]
        self._used = {
            node.value for e in entries.values() for node in e.tokens if node.kind == "NAME"
        }
        if not source.is_bundled:
            self._give_way([label for _, label, _ in groups if label])
        own: dict[str, Spot] = {}
        for opening, label, statements in groups:
            changes = self._changes(statements, entries, source, opening is None)
            if opening is None:
                self.blocks.append(Block(changes))
            elif label is not None:
                if (first := own.setdefault(label, opening.whole)) != opening.whole:
                    note = first.note("it is first given here")
                    self._faults.add("said-twice", opening.whole, [note], what="this choice")
                self._add_choice(opening, label, changes, source)
        self._check_reading_names(source)

    def _by_default(self, blocks: int) -> list[Entry]:
        """The rules in force after so many blocks."""
        return self.in_force(self.chosen({}), blocks).entries

    def _check_reading_names(self, source: Source) -> None:
        """A slip in one `reading` line would quietly make a new reading, always in force."""
        for reading in sorted(self.readings.values(), key=lambda each: len(each.name)):
            line, *others = reading.choices.values()
            for like in self.answered_for.values() if not others else ():
                if line.span.file == source.file and is_slip(reading.name, like.name):
                    notes = [next(iter(like.choices.values())).note("the other is here")]
                    names = {"defined": quoted(reading.name), "used": quoted(like.name)}
                    self._faults.add("spelt-two-ways", line, notes, **names)
                    self.unsure = True
                    return

    def _is_wanted(self, statement: Statement, source: Source) -> bool:
        if not statement.body:
            self._faults.add("stray-citation", statement.cited)
            return False
        if source is self.sources[-1] or statement.text[:4].lower() != "law ":
            return True
        self._laws_left.add((source.file, rule_key(statement.label or statement.text)))
        return False

    def _changes_in(self, reading: Statement) -> list[Statement]:
        for child in reading.content:
            if child.kind not in ("rule", "drop", "explain"):
                hint = "A reading holds only rules. Start this line at the margin."
                self._faults.add("misplaced-line", child.whole, where="in a reading", hint=hint)
        return [child for child in reading.content if child.kind in ("rule", "drop")]

    def _add_choice(
        self, line: Statement, label: str, changes: list[Amendment], source: Source
    ) -> None:
        name, choice = label.split("=")
        if not source.is_bundled:
            self._free(name)
        reading = self.readings.setdefault(name, Reading(name))
        reading.added = source.is_bundled and (source.name, name) in added_readings()
        if source.is_bundled and name == _REVISION:
            self.revision = reading
        is_new = choice not in reading.choices
        if is_new and sum(len(each.choices) for each in self.readings.values()) >= limits.CHOICES:
            if not reading.choices:
                del self.readings[name]
            if not self.unsure:
                self._faults.add("too-many-readings", line.whole, limit=limits.CHOICES)
            self.unsure = True
            return
        if is_new and reading.choices and not any(line.content) and source is self.sources[-1]:
            default = next(iter(reading.choices))
            if not any(
                b.changes for b in self.blocks if (b.reading, b.choice) == (reading, default)
            ):
                self._faults.add("empty-reading", line.whole)
        reading.choices.setdefault(choice, line.whole)
        self.blocks.append(Block(changes, reading, choice))

    def _give_way(self, labels: list[str]) -> None:
        """A user's reading stays their own when the game it extends gains one of that name."""
        pairs = [label.split("=") for label in labels]
        for name, reading in list(self.readings.items()):
            choices = {choice for each, choice in pairs if each == name}
            if reading.added and len(choices) > 1 and choices.isdisjoint(reading.choices):
                self.readings.pop(name).fixed = True

    def _free(self, name: str) -> None:
        """A user's reading stays their own when the game it extends comes to have revisions."""
        if self.revision and self.readings.get(name) is self.revision:
            del self.readings[name]
            while self.revision.name in (name, *self.readings):
                self.revision.name = f"base-{self.revision.name}"
            self.readings[self.revision.name] = self.revision

    def _changes(
        self, statements: list[Statement], entries: dict[int, Entry], source: Source, top: bool
    ) -> list[Amendment]:
        changes: list[Amendment] = []
        here: dict[Handle, Entry] = {}
        inherited = [(h, e) for h, e in self.names.items() if e.source is not source]
        for statement in statements:
            said = entries.get(id(statement))
            if (plain := said.statement if said else statement).kind == "drop":
                changes += self._drops(plain, top)
                continue
            for entry in (*said.implied, said) if said else ():
                for handle, name in entry.handles.items():
                    if (first := here.setdefault(handle, entry)) is not entry:
                        note = first.note("the first is here")
                        self._faults.add("same-name", entry.spot, [note], name=quoted(name))
                    if handle not in self.names and source is self.sources[-1]:
                        self._check_likeness(entry, handle, inherited)
                    self.names[handle] = entry
                changes.append(entry)
        return changes

    def _check_likeness(
        self, entry: Entry, handle: Handle, inherited: list[tuple[Handle, Entry]]
    ) -> None:
        name = entry.handles[handle]
        if len(name) < 4 or not (entry.statement.label or entry.word):
            return
        for other, old in inherited if handle[1] not in self._used or not entry.word else ():
            like = old.handles[other]
            alike = other[0] == handle[0] and old.kind == entry.kind and is_misspelling(name, like)
            if alike and not any(map(str.isdigit, name + like)):
                spot = (
                    entry.word.spot if entry.word and entry.word.spot else entry.statement.opening
                )
                note = old.note("this rule still stands")
                self._faults.add("near-name", spot, [note], name=quoted(like))
                return

    def _drops(self, statement: Statement, top: bool) -> list[Drop]:
        text = statement.text
        if not text.strip():
            self._faults.add("empty-line", statement.whole, keyword='"drop"', what="a rule's name")
        if self.named(rule_key(text)):
            return [Drop(text, statement.at(0, len(text)))]
        drops, of_readings = [], False
        for start, end in listed_names(text, self):
            name, spot = tidy_spaces(text[start:end]).removesuffix("."), statement.at(start, end)
            first, _, rest = name.translate(PLAIN).lower().strip().partition(" ")
            known = self.named(rule_key(name))
            with self._faults:
                if not known and rest and first in ("reading", "readings"):
                    of_readings = True
                    self._fix(rest, spot, top)
                elif not known and of_readings and name.lower() in self.readings:
                    self._fix(name.lower(), spot, top)
                elif known:
                    drops.append(Drop(name, spot))
                elif (statement.file, rule_key(name)) not in self._laws_left:
                    rules = {each.handles[handle]: each for handle, each in self.names.items()}
                    # Dropping the likely rule keeps faults that would follow out of the report.
                    drops += [Drop(each, spot) for each in rules if is_slip(name.lower(), each)][:1]
                    readings = [f"reading {each}" for each in self.advertised]
                    raise unknown_rule(name, spot, rules, readings)
        return drops

    def named(self, key: Key) -> Entry | None:
        """The latest rule to have had this name, in force or not."""
        return next((self.names[s, key] for s in SPACES if (s, key) in self.names), None)

    def _fix(self, name: str, spot: Spot, top: bool) -> None:
        if not top:
            hint = "A reading cannot drop another. Start this line at the margin."
            raise Fault("misplaced-line", spot, where="in a reading", hint=hint)
        self.check_choice(name, None, spot)
        self.readings.pop(name).fixed = True

    def check_choice(self, name: str, choice: str | None, spot: Spot) -> None:
        """Raises `Fault` unless the game has this reading, and this choice of it."""
        reading = self.readings.get(name)
        if reading is None:
            near = [self.readings[each] for each in self.readings if is_slip(name, each)]
            hint = did_you_mean(name, self.readings) or (
                f"This game has {listed(map(quoted, self.advertised), 'and')}."
                if self.advertised
                else "This game has no readings."
            )
            notes = [s.note("it is given here") for r in near[:1] for s in r.choices.values()]
            raise Fault("unknown-reading", spot, notes[:1], name=quoted(name), hint=hint)
        if choice is not None and choice not in reading.choices:
            for each, line in reading.choices.items():
                if fault := misspelt_definition(choice, spot, each, line, self.vocabulary.document):
                    raise fault
            near_choices = [s for each, s in reading.choices.items() if is_slip(choice, each)]
            hint = did_you_mean(choice, reading.choices)
            hint = hint or f"Choose {listed(map(quoted, reading.choices))}."
            notes = [each.note("it is given here") for each in near_choices[:1]]
            fields = {"name": quoted(name), "choice": quoted(choice), "hint": hint}
            raise Fault("unknown-reading-choice", spot, notes, **fields)

    def chosen(self, choices: Mapping[str, str]) -> dict[str, str]:
        """The choice in force for every reading."""
        return {n: choices.get(n) or next(iter(r.choices)) for n, r in self.readings.items()}

    def _borrowed(self, term: Entry | None) -> set[Key]:
        """The words that a later file uses in everyday wordings, which restate inherited rules."""
        users = (e for e in self.entries if term and e.level > term.level and e.statement.original)
        return {node.value for entry in users for node in entry.tokens if node.kind == "NAME"}

    def in_force(self, chosen: Mapping[str, str], blocks: int | None = None) -> InForce:
        places: list[Entry | None] = []
        index: dict[Handle, int] = {}
        dropped: dict[Handle, Spot] = {}

        def remove(place: int, spot: Spot) -> None:
            old, places[place] = places[place], None
            for handle in old.handles if old else ():
                del index[handle]
                dropped[handle] = spot

        for changes, reading, choice in self.blocks[:blocks]:
            if reading:
                wanted = next(iter(reading.choices)) if reading.fixed else chosen[reading.name]
                if choice != wanted:
                    continue
            for change in changes:
                if isinstance(change, Drop):
                    key, name = rule_key(change.name), without_article(plain_name(change.name))
                    found = [(space, key) for space in SPACES if (space, key) in index]
                    found.sort(key=lambda handle: self.names[handle].handles[handle] != name)
                    if reading and key in self._borrowed(self.names.get(("word", key))):
                        continue
                    if found:  # of the rule "honours" and the word "honour", the one spelt so
                        remove(index[found[0]], change.spot)
                    continue
                replaced = sorted({index[each] for each in change.handles if each in index})
                for place in replaced:
                    remove(place, change.spot)
                if not replaced:
                    replaced = [len(places)]
                    places.append(None)
                places[replaced[0]] = change
                index.update(dict.fromkeys(change.handles, replaced[0]))
        return InForce([entry for entry in places if entry], dropped)


def unknown_rule(
    name: str, spot: Spot, rules: dict[str, Entry], others: Iterable[str] = ()
) -> Fault:
    known = [*rules, *others]
    if is_english(name):  # no slip, but maybe a part of the name
        words = {*key_of(split_words(name))}
        short = [each for each in known if words and len(each) <= _SHORT_NAME]
        near = [each for each in short if words <= {*key_of(split_words(each))}][:1]
    else:
        near = nearest(name, known)
    notes = []
    if near and (like := rules.get(near[0])):
        definition = like.word.spot if like.word else like.statement.opening
        if misspelt := misspelt_definition(name, spot, near[0], definition, like.source.document):
            return misspelt
        notes.append(like.note(f"{quoted(near[0])} is here"))
    short = [each for each in reversed(rules) if len(each) <= _SHORT_NAME]
    shown = [*map(quoted, short[:_LISTED]), *(["others"] if len(short) > _LISTED else [])]
    hint = f"There are {listed(shown, 'and')}." if shown else ""
    hint = f"Did you mean {quoted(near[0])}?" if near else hint
    if key_of(split_words(name)) in STANDARD:
        hint = f'To take cards out of the pack, write "the pack has no {without_article(name)}".'
    return Fault("unknown-rule", spot, notes, name=quoted(name), hint=hint)


def listed_names(text: str, layers: Layers | None) -> Iterable[tuple[int, int]]:
    """Where each name of a list is. "and" parts two names unless it is part of one."""
    for part in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", text):
        start = part.start()
        if not (layers and layers.named(rule_key(part[0]))):
            for joint in re.finditer(r"(?:^|\s)and\s+", part[0], re.IGNORECASE):
                if joint.start():
                    yield start, part.start() + joint.start()
                start = part.start() + joint.end()
        yield start, part.end()

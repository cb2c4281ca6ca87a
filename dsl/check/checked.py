"""A whole rulebook, checked under each of its readings."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from fishbook.dsl import limits
from fishbook.dsl.check.trials import Trials
from fishbook.dsl.diagnostics import (
    ERRORS,
    Diagnostic,
    Faults,
    Fix,
    RulebookError,
    Spot,
    TooManyFaults,
    diagnostic,
)
from fishbook.dsl.model import Background, Example, Passage, Rulebook
from fishbook.dsl.resolve import (
    Entry,
    Layers,
    ResolvedGame,
    Source,
    Summary,
    lineage,
    portable_texts,
    read_background,
    read_example,
    read_lines,
    read_summaries,
    with_earlier_wording,
    with_fitting_wording,
)
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import read_document, tidy_spaces

_SOURCE_FILE = re.compile(r"(.*?),? in [\"“']?(\S+?\.txt)[\"”']?", re.IGNORECASE)
_SENSELESS = (
    "spelt-number", "wrong-kind", "no-context", "run-together", "never-both", "one-or-all",
    "out-of-reach", "each-or-together",
)  # fmt: skip


class Checked:
    """`layers` is None if the file, or one that it extends, could not be had.

    With `earlier`, a bundled game that has been reworded is read in its earlier wording.
    `carried` texts stand in for every file that is not bundled.
    """

    def __init__(
        self,
        file: str,
        text: str | None = None,
        *,
        earlier: bool = False,
        carried: Mapping[str, str] | None = None,
    ) -> None:
        self.file, self._is_earlier, self._carried = file, earlier, carried
        self._essences: dict[object, object] = {}
        self._read(text, ())
        if refused := self._senseless():
            self._read(text, refused)
            if (failed := {each.spot.span for each in self._faulty()}) & refused:
                self._read(text, refused - failed)

    def _read(self, text: str | None, refused: Collection[Span]) -> None:
        file = self.file
        self.layers: Layers | None = None
        self.summaries: list[Summary] = []
        self._background = Background()
        self._faults = Faults()
        self._games: dict[tuple[tuple[str, str], ...], ResolvedGame] = {}
        self._examples: list[Example] = []
        self._passages: list[Passage] = []
        self._sources: list[Source] = []
        with suppress(TooManyFaults):
            worded = with_earlier_wording if self._is_earlier else with_fitting_wording
            self._lineage = lineage(file, text, self._faults, self._carried)
            self._sources = worded(self._lineage)
            if self._sources:
                self.layers = Layers(self._sources, self._faults, refused)
            if self.layers and len(self._sources) > 1:
                self._check(self.layers)

    def _faulty(self, codes: Collection[str] = ERRORS) -> list[Entry]:
        """The rules that have errors of these kinds."""
        lines = {(e.span.file, e.span.line) for e in self._errors() if e.code in codes}
        return [
            entry
            for entry in (self.layers.entries if self.layers and lines else ())
            if any((entry.source.file, line.number) in lines for line in entry.statement.lines)
        ]

    def _senseless(self) -> set[Span]:
        """The rules that parse, but make sense only as everyday words: "three Kings"."""
        layers = self.layers
        return {
            entry.spot.span
            for entry in self._faulty(_SENSELESS)[: limits.FAULTS]
            if layers and entry.tree and not entry.statement.original
            if layers.wordings[entry.source].has_one_meaning(entry)
        }

    def _check(self, layers: Layers) -> None:
        faults, own = self._faults, layers.sources[-1]
        for source in layers.sources:
            _check_heading(source, faults)
        for line in own.document.of_kind("no rule in"):
            with faults:
                lines = read_lines(line.text, line.whole, whole=True)
                self._passages.append(Passage(line.whole.span, lines, line.citation))
        self._background = read_background(own.document, faults)
        self.summaries = read_summaries(layers, faults)
        self.game({})
        for name, reading in layers.answered_for.items():
            for choice in reading.choices:
                self.game({name: choice})
        for block in own.document.of_kind("example"):
            if own.is_common:
                hint = "Examples are not inherited. Put it in a game that extends these rules."
                faults.add("misplaced-line", block.whole, where="in common rules", hint=hint)
            elif example := read_example(block, layers, self.game, faults):
                self._examples.append(example)

    def example(self, text: str) -> Example:
        """An example that the file does not have, read as if it did. Raises `RulebookError`."""
        self.rulebook()
        assert self.layers
        faults, example = Faults(), None
        with suppress(TooManyFaults):
            block = read_document(self.file, text).of_kind("example")[0]
            example = read_example(block, self.layers, self.game, faults)
        if example is None:
            raise RulebookError(each for each in faults.found.values() if each.severity == "error")
        return example

    def game(self, choices: Mapping[str, str]) -> ResolvedGame:
        """The game under these readings. A fault that only they bring about says so."""
        assert self.layers
        chosen = self.layers.chosen(choices)
        key = tuple(chosen.items())
        if key not in self._games:
            known = len(self._faults.found)
            self._games[key] = ResolvedGame(self.layers, chosen, self._faults)
            self._blame_readings(known, chosen)
        return self._games[key]

    def _blame_readings(self, known: int, chosen: Mapping[str, str]) -> None:
        assert self.layers
        defaults, found = self.layers.chosen({}), self._faults.found
        notes = tuple(
            self.layers.readings[name].choices[choice].note("it happens under this reading")
            for name, choice in chosen.items()
            if choice != defaults[name]
        )
        for key in list(found)[known:] if notes else ():
            found[key] = replace(found[key], notes=found[key].notes + notes)

    def warn(self) -> None:
        """Adds the warnings that take a second look at the whole game."""
        from fishbook.dsl.check.doubts import find_doubts
        from fishbook.dsl.check.warnings import warn

        for game in self._games.values() if not self._faults.errors else ():
            known = len(self._faults.found)
            find_doubts(game, self._faults)
            if not self._sources[-1].is_common:
                warn(game, self._faults)
            self._blame_readings(known, game.chosen)

    def untried_fixes(self) -> list[Fix]:
        """Every fix proposed for this file, whether or not it would compile."""
        own = (each for each in self._faults.found.values() if each.span.file == self.file)
        return [fix for each in own for fix in each.fixes]

    def compiles(self, fix: Fix) -> bool:
        """Whether a rewritten rule of this file would be free of errors, and cause none."""
        return bool(self._sources) and self._trials.compiles(fix)

    @cached_property
    def _trials(self) -> Trials:
        return Trials(self.file, self.text, self._errors(), self._tried)

    @property
    def text(self) -> str:
        """Of the file, with plain line ends."""
        return self._sources[-1].document.text if self._sources else ""

    def _tried(self, text: str, must_be_the_same: bool) -> list[Diagnostic] | None:
        other = self.with_text(text)
        return None if must_be_the_same and not self.plays_as(other) else other._errors()

    def plays_as(self, other: Checked) -> bool:
        """Whether the two are sound, and the same game under each of this one's readings."""
        from fishbook.dsl.check.essence import essence

        if self._faults.errors or other._faults.errors:
            return False
        for key, game in self._games.items():
            if key not in self._essences:
                self._essences[key] = essence(game)
            if self._essences[key] != essence(other.game(game.chosen)):
                return False
        return True

    def names_as(self, other: Checked) -> bool:
        """Whether every rule in force here has the same name there."""
        return all(
            {origin.name for origin in game.names.origins.values()}
            <= {origin.name for origin in other.game(game.chosen).names.origins.values()}
            for game in self._games.values()
        )

    def with_text(self, text: str) -> Checked:
        """Another text in this one's place, checked under the same readings."""
        other = Checked(self.file, text, carried=self._carried)
        for chosen in list(self._games) if other.layers else ():
            other.choose({k: v for k, v in chosen if other.layers and k in other.layers.readings})
        return other

    def _errors(self) -> list[Diagnostic]:
        return [each for each in self._faults.found.values() if each.severity == "error"]

    def _vetted(self, found: Diagnostic) -> Diagnostic:
        if found.fixes and self._sources:
            return self._trials.vetted(found)
        return replace(found, fixes=())

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """In the order of the files and their lines."""
        files: dict[str, int] = {source.file: index for index, source in enumerate(self._sources)}
        found = list(self._faults.found.values())
        if self.layers and (self._faults.errors or (found and self.layers.has_spellings)):
            from fishbook.dsl.check.offers import helped

            found = helped(found, self.layers, self.compiles)
        found = [self._linked(self._vetted(each)) for each in found]
        found.sort(key=lambda d: (files.get(d.span.file, -1), d.span.line, d.span.column))
        if sum(each.severity == "error" for each in found) >= limits.FAULTS:
            last = Spot(found[-1].span)
            found.append(diagnostic("too-many-faults", last, limit=limits.FAULTS))
        return tuple(found)

    def _linked(self, found: Diagnostic) -> Diagnostic:
        """A fault in an inherited file also shows how this one comes to it."""
        link = self._sources[-1].link if self._sources else None
        if link and self.file not in [found.span.file, *(note.span.file for note in found.notes)]:
            return replace(found, notes=(*found.notes, link.note("it is inherited here")))
        return found

    def choose(self, readings: Mapping[str, str] | None) -> dict[str, str]:
        """Checks the game under readings that a caller asks for, and gives them tidied."""
        choices = _tidied(readings)
        if self.layers and not self._faults.errors:
            with suppress(TooManyFaults):
                if len(self._sources) == 1:
                    self._faults.add("no-game-line", Spot.start_of(self.file))
                for name, choice in choices.items():
                    with self._faults:
                        self.layers.check_choice(name, choice, Spot(self._sources[-1].spot.span))
                if not self._faults.errors:
                    self.game(choices)
        return choices

    def worded_for(self, readings: Mapping[str, str] | None) -> tuple[Checked, dict[str, str]]:
        """Itself, or for an old revision the earlier wording; with the readings to ask of that."""
        choices, layers = _tidied(readings), self.layers
        revision = layers.revision if layers and layers.reworded else None
        if not (layers and revision and not revision.fixed and not self._faults.errors):
            return self, choices
        if choices.get(revision.name) not in list(revision.choices)[1:]:
            return self, choices
        defaults = layers.chosen({})  # of which some may be newer than that wording
        return self._earlier, {k: v for k, v in choices.items() if v != defaults.get(k)}

    @cached_property
    def _earlier(self) -> Checked:
        text = self._sources[-1].document.text
        return Checked(self.file, text, earlier=True, carried=self._carried)

    def rulebook(self, readings: Mapping[str, str] | None = None) -> Rulebook:
        """Raises `RulebookError`."""
        worded, readings = self.worded_for(readings)
        if worded is not self:
            return worded.rulebook(readings)
        choices = self.choose(readings)
        if self._sources and self._sources[-1].is_common:
            raise RulebookError([diagnostic("not-a-game", self._sources[-1].spot)])
        if self._faults.errors:
            raise RulebookError(each for each in self.diagnostics() if each.severity == "error")
        game, own = self.game(choices), self._sources[-1]
        names, seating = game.names, game.seating
        assert self.layers and seating and game.dealing
        source = "".join(tidy_spaces(line.text) for line in own.document.of_kind("source"))
        named_file = _SOURCE_FILE.fullmatch(source)
        omissions = [line for each in self._sources for line in each.document.of_kind("leaves out")]
        revision = self.layers.revision
        return Rulebook(
            name=own.name,
            title=own.title,
            span=own.spot.span,
            source=named_file[1] if named_file else source,
            background=self._background,
            source_file=named_file[2] if named_file else None,
            ancestors=tuple((each.name, each.file) for each in self._sources[-2:0:-1]),
            readings={name: tuple(each.choices) for name, each in self.layers.readings.items()},
            chosen=dict(game.chosen),
            revisions=_revisions(self.layers),
            revision_reading=revision.name if revision and not revision.fixed else None,
            players=seating.counts,
            usual_players=seating.usual,
            partnerships=seating.partnerships,
            pack=game.pack.faces,
            values=game.pack.values,
            dealing=game.dealing,
            table_is_stack="table stack" in names.given,
            piles_are_stacks="pile stack" in names.given,
            last_builder_only=names.first("last_builder_only") is not None,
            builds_in_sums=names.first("builds_in_sums") is not None,
            counters=tuple(names.counters.values()),
            rules=tuple(game.rules.values()),
            target=game.length.target,
            deals=game.length.deals,
            lowest_wins=names.first("lowest_wins") is not None,
            origins=tuple(o for entry, o in names.origins.items() if entry.kind != "law"),
            laws=tuple(game.laws),
            symmetries=tuple(game.symmetries),
            examples=tuple(self._examples),
            passages=tuple(self._passages),
            omissions=tuple(dict.fromkeys(tidy_spaces(line.text) for line in omissions)),
            calls=tuple(names.calls.values()),
            variables=tuple(names.variables.values()),
            zones=tuple(names.zones.values()),
            teams=seating.teams,
            packs=game.pack.packs,
            rank_codes=game.pack.rank_codes,
            suit_codes=game.pack.suit_codes,
            wild=tuple(face.text for face in game.pack.faces if face.text in names.wild),
            sums_condition=game.sums_condition,
            own_piles=names.first("own_piles") is not None,
            as_they_lie=names.first("as_they_lie") is not None,
            leader_deals=names.first("leader_deals") is not None,
            refill=game.refill,
            goal=game.length.goal,
            reworded=self.layers.reworded.file if self.layers.reworded else None,
            texts=portable_texts(self._lineage),
            endless=names.first("endless") is not None,
        )


def _tidied(readings: Mapping[str, str] | None) -> dict[str, str]:
    return {str(k).strip().lower(): str(v).strip().lower() for k, v in (readings or {}).items()}


def _revisions(layers: Layers) -> tuple[int, ...]:
    if reading := layers.revision:
        return tuple(map(int, reading.choices))[: 1 if reading.fixed else None]
    return (1,) if layers.sources[1].is_bundled else ()


def _check_heading(source: Source, faults: Faults) -> None:
    document = source.document
    for lines, what in (
        (document.of_kind("game"), "the game's title"),
        (document.of_kind("source"), "the source"),
    ):
        for line in lines[1:]:
            if line.kind == "game" and (number := re.search("[0-9]+", line.text)):
                hint = f'For the target score, write "game is {number[0]}".'
                faults.add("misplaced-line", line.whole, where="below the heading", hint=hint)
                continue
            faults.add(
                "said-twice", line.whole, [lines[0].whole.note("it is first given here")], what=what
            )
    for line in [*document.of_kind("source"), *document.of_kind("leaves out")]:
        if not line.text.strip():
            faults.add("empty-line", line.whole, keyword=f'"{line.kind}"', what="some words")

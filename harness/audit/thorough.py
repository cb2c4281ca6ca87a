"""What a rulebook's examples leave unchecked: idle rules, and slips that would pass."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Literal, NamedTuple

from fishbook.dsl.diagnostics import Diagnostic, Spot
from fishbook.dsl.resolve import PRELUDE, Entry
from fishbook.harness.audit.firing import fired_at_random, fired_in
from fishbook.harness.audit.mutants import Original, Readings
from fishbook.harness.audit.questions import Inquiry, Question
from fishbook.harness.audit.slips import Slip
from fishbook.harness.reference import Reference

TRIES = 600
"""Starts from which to look for a rule's firing, or for a mutant's difference."""
_OTHER_READINGS = 8
"""Once a mutant is searched under one reading, each other gets this many times fewer starts."""
_TRACED = ("term", "dealing")
"""Besides the rules of play, the interpreter reports on these."""

Fate = Literal["refused", "caught", "missed", "same", "untold"]


class Trial(NamedTuple):
    """What became of a slip.

    refused: it is no rulebook. caught: an example fails. missed: the game changes, and no example
    fails. same: the checked rules come out identical. untold: a search found no difference.
    """

    slip: Slip
    fate: Fate
    question: Question | None = None


class Idle(NamedTuple):
    """A rule that does nothing, with the checker's `proof` if it has one."""

    name: str
    spot: Spot
    proof: Diagnostic | None = None


@dataclass
class Survey:
    """`planned` counts the slips, some of which have no trial if the work was `interrupted`."""

    tries: int
    planned: int = 0
    trials: list[Trial] = field(default_factory=list)
    unexercised: list[Idle] = field(default_factory=list)
    unfired: list[Idle] = field(default_factory=list)
    interrupted: bool = False

    def with_fate(self, *fates: Fate) -> list[Trial]:
        return [trial for trial in self.trials if trial.fate in fates]

    @property
    def share(self) -> float | None:
        """Caught, out of the slips that are caught or known to change the game."""
        changing = len(self.with_fate("caught", "missed"))
        return len(self.with_fate("caught")) / changing if changing else None


def survey(
    rulebook: str,
    readings: Mapping[str, str] | None = None,
    seed: int = 0,
    effort: float = 1,
    progress: Callable[[float], None] = lambda done: None,
) -> Survey:
    """Of a rulebook whose examples pass. Ctrl-C ends it early. Raises `RulebookError`."""
    found = Survey(tries=max(round(TRIES * effort), 1))
    try:
        original = Original(rulebook, readings)
        slips = list(original.slips())
        found.planned = len(slips)
        untraced = _find_idle_rules(original, found, seed, progress)
        _add_proofs(original, found)
        inquiry = Inquiry(seed)
        for slip in slips:
            progress(len(found.trials) / len(slips))
            found.trials.append(_try(original, slip, inquiry, found.tries))
        noticed = {id(trial.slip.statement) for trial in found.with_fate("caught")}
        tested = {id(t.slip.statement) for t in found.trials if t.question and t.question.example}
        found.unexercised += [_idle(e) for e in untraced if id(e.statement) in tested - noticed]
        found.unexercised.sort(key=lambda idle: idle.spot.span.line)
    except KeyboardInterrupt:
        found.interrupted = True
    return found


def _try(original: Original, slip: Slip, inquiry: Inquiry, tries: int) -> Trial:
    if (mutant := original.mutant(slip)) is None:
        return Trial(slip, "refused")
    if not (pairs := original.changed(mutant)):
        return Trial(slip, "same")
    if original.catches(slip, mutant):
        return Trial(slip, "caught")
    for index, pair in enumerate(pairs):
        if question := inquiry.question(*pair, tries // _OTHER_READINGS if index else tries):
            return Trial(slip, "missed", question)
    return Trial(slip, "untold")


def _find_idle_rules(
    original: Original, found: Survey, seed: int, progress: Callable[[float], None]
) -> list[Entry]:
    """Returns the file's other rules, such as settings, whose use only their mutants can show."""
    examples = [each for each in original.default.examples if not each.pending]
    variations = [*original.variations, *[tuple(each.readings.items()) for each in examples]]
    traced = {readings: _traced(original, readings) for readings in dict.fromkeys(variations)}
    games = {readings: Reference(original.rulebook(readings)) for readings in traced}
    exercised: set[Entry] = set()
    for example in examples:
        readings = tuple(example.readings.items())
        names = fired_in(games[readings], example)
        exercised |= {entry for name, entry in traced[readings].items() if name in names}
    every = dict.fromkeys(entry for rules in traced.values() for entry in rules.values())
    idle = [entry for entry in every if entry not in exercised]
    own = [entry for entry in idle if entry.source is original.source]
    unfired = {e for e in idle if e in own or (e.kind != "term" and e.source.file != PRELUDE)}
    searched: set[Entry] = set()
    for readings, rules in traced.items():
        sought = {name for name, entry in rules.items() if entry in unfired}
        fresh = any(rules[name] not in searched for name in sought)
        searched |= {rules[name] for name in sought}
        starts = fired_at_random(games[readings], set(sought), Random(f"firing {seed}"))
        tries = found.tries if fresh else found.tries // _OTHER_READINGS
        for fired in islice(starts, tries if sought else 0):
            progress(0)
            unfired -= {rules[name] for name in sought & fired}
            if not (sought := sought - fired):
                break
    found.unfired = [_idle(entry) for entry in idle if entry in unfired]
    found.unexercised = [_idle(entry) for entry in own if entry not in unfired]
    return [e for e in original.layers.entries if e.source is original.source and e not in every]


def _add_proofs(original: Original, found: Survey) -> None:
    """The checker knows of rules that others shadow, values and packs among them."""
    original.checked.warn()
    proofs = [each for each in original.checked.diagnostics() if each.code == "shadowed-rule"]
    searched = {idle.spot for idle in found.unfired}
    traced = {entry for each in original.variations for entry in _traced(original, each).values()}
    for entry in original.layers.entries:
        place = entry.spot.span.file, entry.spot.span.line
        proof = next((p for p in proofs if (p.span.file, p.span.line) == place), None)
        if proof and (entry.spot in searched or entry not in traced):
            found.unfired = [idle for idle in found.unfired if idle.spot != entry.spot]
            found.unfired.append(Idle(entry.name, entry.spot, proof))


def _traced(original: Original, readings: Readings) -> dict[str, Entry]:
    """The rules in force that the interpreter reports on, by the names it uses."""
    game = original.checked.game(dict(readings))
    bookkeeping = original.layers.bookkeeping
    origins = [each for each in game.names.origins.items() if each[0].source is not bookkeeping]
    return {o.name: entry for entry, o in origins if entry in game.rules or entry.kind in _TRACED}


def _idle(entry: Entry) -> Idle:
    return Idle(entry.name, entry.spot)

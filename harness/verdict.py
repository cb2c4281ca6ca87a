"""Every check of one rulebook, or of one case file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import InitVar, dataclass, field
from pathlib import Path
from random import Random

from fishbook.dsl.diagnostics import Diagnostic, RulebookError
from fishbook.harness.cases import case_entries
from fishbook.harness.search import (
    BROKEN_LAW,
    Disagreement,
    Leak,
    breach_of,
    check_match,
    diagnose,
    diagnose_leak,
    hunt,
    lockstep,
    probe_secrecy,
)
from fishbook.harness.verify import GameUnderTest, Shelf, run_case, run_example, with_source

LOCKSTEP_BUDGET = 500
LAW_BUDGET = 150_000
MIRRORED_STARTS = 200

Progress = Callable[[float], None]
"""Is told what share of the work is done."""
Listener = Callable[[Diagnostic], None]
"""Is told each fault as soon as it is found."""


@dataclass
class Verdict:
    """What has been checked so far, and the faults found.

    `failed` counts examples or cases. `moves` were played by both the module and the reference,
    and the `laws` were tried on `deals`. `pending` names the examples that fail, as they say.
    """

    name: str
    examples: int = 0
    cases: int = 0
    failed: int = 0
    moves: int = 0
    laws: int = 0
    deals: int = 0
    matches: int = 0
    faults: list[Diagnostic] = field(default_factory=list)
    interrupted: bool = False
    pending: list[str] = field(default_factory=list)
    listener: InitVar[Listener | None] = None

    def __post_init__(self, listener: Listener | None) -> None:
        self._listener = listener
        self._known = set(self.faults)

    def add(self, faults: Iterable[Diagnostic]) -> None:
        for fault in map(with_source, faults):
            if fault not in self._known:
                self._known.add(fault)
                self.faults.append(fault)
                if self._listener:
                    self._listener(fault)


def verify_rulebook(
    rulebook: str,
    readings: Mapping[str, str] | None = None,
    seed: int = 0,
    effort: float = 1,
    progress: Progress = lambda done: None,
    listener: Listener | None = None,
) -> Verdict:
    """Runs the examples, then random play under `readings`, unless `effort` is 0.

    Ctrl-C ends it early.
    """
    verdict, shelf = Verdict(rulebook, listener=listener), Shelf()
    try:
        game = shelf.game(rulebook, readings)
        for example in game.rulebook.examples:
            failure = run_example(shelf.game(rulebook, example.readings), example)
            verdict.examples += 1
            if failure:
                verdict.failed += 1
                verdict.add([failure])
            elif example.pending:
                verdict.pending.append(example.name)
        if effort:
            check_play(game, verdict, seed, effort, progress)
    except RulebookError as error:
        verdict.add(error.diagnostics)
    except KeyboardInterrupt:
        verdict.interrupted = True
    return verdict


def check_play(
    game: GameUnderTest,
    verdict: Verdict,
    seed: int = 0,
    effort: float = 1,
    progress: Progress = lambda done: None,
) -> None:
    """Adds to the verdict what random play shows. `effort` multiplies the budgets."""
    spent, budget = 0, max(round(LAW_BUDGET * effort), 1)
    verdict.laws = len(game.rulebook.laws) + len(game.rulebook.symmetries)
    for cost, faults in hunt(game, Random(f"laws {seed}"), budget):
        spent += cost
        verdict.deals += 1
        verdict.add(faults)
        progress(min(spent / budget, 1) / 2)
        if any(fault.code != BROKEN_LAW for fault in faults):
            return
    for law in game.rulebook.symmetries:
        tries = max(round(MIRRORED_STARTS * effort), 1)
        verdict.add(filter(None, [breach_of(law, game.reference, Random(f"alike {seed}"), tries)]))
    spent, budget = 0, max(round(LOCKSTEP_BUDGET * effort), 1)
    for walked in lockstep(game, Random(f"lockstep {seed}"), budget):
        spent += walked.work
        verdict.moves += len(walked.case.play or ())
        if walked.disagreement:
            verdict.add([diagnose(game, walked.disagreement, walked.case, verdict.name)])
            return
        progress(0.5 + min(spent / budget, 1) / 2)
    rng = Random(f"matches {seed}")
    for players in game.rulebook.players:
        try:
            with suppress(game.module.RulesError):  # so rare that the hunt for it found none
                check_match(game, players, rng)
                verdict.matches += 1
        except Disagreement as disagreement:
            verdict.add([diagnose(game, disagreement, None, verdict.name)])
            return
    rng = Random(f"secrets {seed}")
    try:
        for players in game.rulebook.players * max(round(effort), 1):
            probe_secrecy(game, players, rng)
    except Leak as leak:
        verdict.add([diagnose_leak(game, leak)])


def verify_cases(
    path: str | Path,
    game: str | None = None,
    readings: Mapping[str, str] | None = None,
    progress: Progress = lambda done: None,
    listener: Listener | None = None,
) -> Verdict:
    """Runs a case file. A case that names no game is of `game`, under `readings`."""
    verdict, shelf = Verdict(str(path), listener=listener), Shelf()
    try:
        entries = case_entries(path)
        for done, entry in enumerate(entries):
            faults = entry if isinstance(entry, list) else run_case(shelf, entry, game, readings)
            if not isinstance(entry, list) or faults[0].source:  # else the whole file is at fault
                verdict.cases += 1
                verdict.failed += bool(faults)
            verdict.add(faults)
            progress(done / len(entries))
    except KeyboardInterrupt:
        verdict.interrupted = True
    return verdict

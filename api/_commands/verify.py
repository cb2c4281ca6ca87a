"""`fishbook verify`: examples, laws, the reference interpreter and case files."""

import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import click

from fishbook._console.ending import INTERRUPTED
from fishbook._console.options import (
    check_outputs,
    force_option,
    json_option,
    reading_option,
    split_readings,
)
from fishbook._console.progress import progress_bar, seed_option, watch
from fishbook._console.sharing import cores, shared_out
from fishbook._console.terminal import complain, report, say, say_json
from fishbook._reports import source as _concordance
from fishbook._reports import thorough as _thorough
from fishbook.dsl.diagnostics import Diagnostic, RulebookError, printable
from fishbook.dsl.english import counted
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook
from fishbook.harness.cases import scan_cases
from fishbook.harness.verdict import Verdict, verify_cases, verify_rulebook

_SHOWN_FAULTS = 50
_WORTH_SHARING = 4
_CASE_FILES = (".jsonl", ".json", ".ndjson")


@dataclass(frozen=True)
class Request:
    """What the command was asked to check. Each rulebook comes with its readings."""

    rulebooks: Sequence[tuple[str, Mapping[str, str]]]
    case_files: Sequence[str]
    readings: Mapping[str, str]
    seed: int
    effort: float
    as_json: bool
    thorough: bool
    source: str | None
    page: Path | None
    force: bool


@click.command("verify")
@click.argument("rulebooks", nargs=-1, metavar="[RULEBOOK]...")
@click.option(
    "--cases",
    "case_files",
    multiple=True,
    metavar="FILE",
    help="Run a file of cases, as JSON Lines or one JSON array. May be repeated.",
)
@reading_option
@seed_option
@click.option(
    "--effort",
    type=click.IntRange(0, 1_000_000),
    default=1,
    show_default=True,
    metavar="N",
    help="Play N times as much at random. 0 runs only the examples.",
)
@click.option(
    "--thorough",
    is_flag=True,
    help="Also list idle rules, and the slips of transcription that the examples would miss.",
)
@click.option(
    "--source",
    type=click.Path(exists=True, dir_okay=False),
    help="Also set this text beside the rules that cite it, and list what none accounts for.",
)
@click.option(
    "--html",
    type=click.Path(dir_okay=False, readable=False),
    help="With --source, write that to FILE as one self-contained page.",
)
@force_option
@click.option("--watch", "watching", is_flag=True, help="Run again whenever a file is saved.")
@json_option
def command(
    rulebooks: tuple[str, ...],
    case_files: tuple[str, ...],
    readings: dict[str, str],
    seed: int,
    effort: int,
    thorough: bool,
    source: str | None,
    html: str | None,
    force: bool,
    watching: bool,
    as_json: bool,
) -> None:
    """Check games against their examples and laws.

    Runs each worked example on the generated module, hunts for a deal that breaks a law or cannot
    go on, and plays the module against the reference interpreter. Examples run under their own
    readings; --reading applies to the rest.

    With no RULEBOOK, verifies every bundled game, or those that cite the --source, or only the
    --cases. Several games are shared among the machine's cores. A name that ends in .jsonl or
    .json is taken for a file of cases.

    \b
      fishbook verify scopa
      fishbook verify mine.rules --watch
      fishbook verify chinese-ten --reading alike=literal
      fishbook verify mine.rules --thorough
      fishbook verify mine.rules --source book.txt --html book.html
      fishbook verify --cases records.jsonl
    """
    case_files += tuple(name for name in rulebooks if name.lower().endswith(_CASE_FILES))
    rulebooks = tuple(name for name in rulebooks if not name.lower().endswith(_CASE_FILES))
    page = None if html is None else Path(html)
    if readings and not rulebooks and not case_files:
        raise click.UsageError("--reading needs a RULEBOOK to apply to.")
    if watching and as_json:
        raise click.UsageError("--watch and --json cannot be used together.")
    if thorough and not effort:
        raise click.UsageError("--thorough searches at random, which --effort 0 forbids.")
    if page and not source:
        raise click.UsageError("--html needs a --source to show.")
    if source:
        rulebooks = _concordance.chosen_games(source, rulebooks, page)
    check_outputs(as_json, None, html, force)
    names = rulebooks or (() if case_files else bundled_names())
    if thorough and not names:
        raise click.UsageError("--thorough needs a RULEBOOK.")
    named = [split_readings(name, readings) for name in dict.fromkeys(names)]
    run = Request(named, case_files, readings, seed, effort, as_json, thorough, source, page, force)
    if watching:
        watch(lambda: _verify(run), lambda: _files(run))
    else:
        sys.exit(_verify(run))


def _verify(run: Request) -> int:
    """Prints each verdict as it comes, and returns the exit status."""
    verdicts: list[Verdict] = []
    surveys: dict[int, dict[str, Any]] = {}
    for index, verdict in enumerate(_verdicts(run)):
        verdicts.append(verdict)
        if not run.as_json:
            _print(verdict)
        if run.thorough and index < len(run.rulebooks):
            readings = run.rulebooks[index][1]
            surveys[index] = _thorough.run(verdict, readings, run.seed, run.effort, run.as_json)
        if verdict.interrupted:
            break
    faulty = sum(bool(verdict.faults) for verdict in verdicts)
    interrupted = any(verdict.interrupted for verdict in verdicts)
    cited, source = True, {}
    if run.source and not interrupted:
        games = [name for name, _ in run.rulebooks]
        cited, source["source"] = _concordance.run(
            run.source, games, run.page, run.force, run.as_json
        )
    if run.as_json:
        results = [
            {
                **asdict(replace(each, faults=[])),
                "faults": [fault.as_json() for fault in each.faults],
            }
            | surveys.get(index, {})
            for index, each in enumerate(verdicts)
        ]
        say_json({"ok": cited and not faulty and not interrupted, "results": results, **source})
    elif len(verdicts) > 1 and not interrupted and (cited or faulty):
        say(f"{faulty} of {len(verdicts)} failed." if faulty else f"All {len(verdicts)} passed.")
    return INTERRUPTED if interrupted else int(faulty > 0 or not cited)


def _verdicts(run: Request) -> Iterator[Verdict]:
    is_shared = len(run.rulebooks) >= _WORTH_SHARING and cores() > 1 and not run.thorough
    if is_shared:
        yield from _shared_verdicts(run)
    for name, readings in () if is_shared else run.rulebooks:
        shown = _Shown(partial(_warn, name, readings, run.thorough))
        listener = None if run.as_json else shown.add
        with progress_bar(name) as progress:
            verdict = verify_rulebook(name, readings, run.seed, run.effort, progress, listener)
        if listener and not verdict.faults and not verdict.interrupted:
            shown.preface()
        yield verdict
    game, readings = run.rulebooks[0] if len(run.rulebooks) == 1 else (None, run.readings)
    for path in run.case_files:
        listener = None if run.as_json else _Shown().add
        with progress_bar(path) as progress:
            verdict = verify_cases(path, game, readings, progress, listener)
        yield verdict


def _shared_verdicts(run: Request) -> Iterator[Verdict]:
    done = 0
    try:
        for verdict, warnings in shared_out(partial(_examine, run), run.rulebooks):
            if not run.as_json:
                report([*warnings, *verdict.faults[:_SHOWN_FAULTS]])
            done += 1
            yield verdict
    except KeyboardInterrupt:
        yield Verdict(run.rulebooks[min(done, len(run.rulebooks) - 1)][0], interrupted=True)


def _examine(run: Request, game: tuple[str, Mapping[str, str]]) -> tuple[Verdict, list[Diagnostic]]:
    warnings = [] if run.as_json else _warnings(*game, thorough=False)
    return verify_rulebook(*game, run.seed, run.effort), warnings


@dataclass
class _Shown:
    """Prints the first faults of one verdict as they come, after its `preface`."""

    preface: Callable[[], None] = lambda: None
    count: int = 0

    def add(self, fault: Diagnostic) -> None:
        self.count += 1
        if self.count == 1:
            self.preface()
        if self.count <= _SHOWN_FAULTS:
            report([fault])


def _warn(name: str, readings: Mapping[str, str], thorough: bool) -> None:
    report(_warnings(name, readings, thorough))


def _warnings(name: str, readings: Mapping[str, str], thorough: bool) -> list[Diagnostic]:
    """What `check` would warn of. Errors are in the verdict, and idle rules in the survey."""
    with suppress(RulebookError):
        warnings = [each for each in check_rulebook(name, readings) if each.severity == "warning"]
        return [each for each in warnings if not (thorough and each.code == "shadowed-rule")]
    return []


def _print(verdict: Verdict) -> None:
    if (unshown := len(verdict.faults) - _SHOWN_FAULTS) > 0:
        complain(f"... and {unshown:,} more; --json gives them all.\n")
    if verdict.interrupted:
        mark = click.style("stopped", fg="yellow", bold=True)
    elif verdict.faults:
        mark = click.style("FAILED", fg="red", bold=True)
    else:
        mark = click.style("ok", fg="green", bold=True)
    say(f"{printable(verdict.name)}: {mark}" + "".join(f", {part}" for part in _summary(verdict)))
    for title in verdict.pending:
        say(f"  {click.style('does not hold yet', fg='yellow')}: {printable(title)}")


def _summary(verdict: Verdict) -> Iterator[str]:
    for number, noun in ((verdict.examples, "example"), (verdict.cases, "case")):
        if number:
            failing = f"{verdict.failed:,} failing of " if verdict.failed else ""
            yield failing + counted(number, noun)
    if verdict.pending:
        yield f"{len(verdict.pending):,} known not to hold yet"
    if not (verdict.examples or verdict.cases or verdict.faults or verdict.interrupted):
        yield "no examples"
    if verdict.deals:
        laws = f"{counted(verdict.laws, 'law')} tried on " if verdict.laws else ""
        yield laws + counted(verdict.deals, "deal")
    if verdict.moves:
        yield f"{counted(verdict.moves, 'move')} compared with the reference"


def _files(run: Request) -> set[str]:
    """Every file whose change could change the verdicts."""
    files = {*run.case_files, *filter(None, [run.source])}
    games = {name for name, _ in run.rulebooks}
    cases = [case for path in run.case_files for case in scan_cases(path)[0]]
    games |= {case.rulebook for case in cases if case.rulebook and not case.carried}
    for game in games:
        try:
            rulebook = load_rulebook(game)
            files |= {rulebook.span.file, *[file for _, file in rulebook.ancestors]}
        except RulebookError as error:
            for fault in error.diagnostics:
                files |= {game, fault.span.file, *[note.span.file for note in fault.notes]}
    return files

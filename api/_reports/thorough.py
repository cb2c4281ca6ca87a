"""`verify --thorough`: what it finds, as text and as JSON."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import click

from fishbook._console.progress import progress_bar
from fishbook._console.terminal import reporting_faults, say
from fishbook.dsl.diagnostics import Diagnostic, Spot, printable
from fishbook.dsl.english import counted, quoted
from fishbook.harness.audit import Idle, Question, Survey, Trial, survey
from fishbook.harness.verdict import Verdict

_COLOURS = {"warning": "yellow", "note": "cyan", "gutter": "blue"}


def run(
    verdict: Verdict, readings: Mapping[str, str], seed: int, effort: float, as_json: bool
) -> dict[str, Any]:
    """Surveys the verdict's rulebook, and gives what to add to its JSON."""
    if verdict.interrupted or verdict.failed or (verdict.faults and not verdict.deals):
        if not (as_json or verdict.interrupted):
            say(f"{printable(verdict.name)}: --thorough waits until those faults are mended")
        return {"thorough": None}
    with reporting_faults(), progress_bar(f"{verdict.name}: slips") as progress:
        found = survey(verdict.name, readings, seed, effort, progress)
    verdict.interrupted = found.interrupted
    if not as_json:
        _print(verdict.name, found)
    return {"thorough": _as_json(found)}


def _paint(text: str, part: str) -> str:
    return click.style(text, fg=_COLOURS.get(part), bold=part != "gutter")


def _warn(spot: Spot, message: str) -> None:
    say(Diagnostic(spot.span, message, severity="warning", source=spot.source).render(_paint))


def _print(name: str, found: Survey) -> None:
    starts = f"{found.tries:,} random deals and positions"
    for idle in found.unfired:
        if idle.proof:
            message = f"{quoted(idle.name)} can never fire: {idle.proof.message}"
            say(replace(idle.proof, message=message).render(_paint))
        else:
            _warn(idle.spot, f"{quoted(idle.name)} never fires, in the examples or in {starts}")
        say()
    for idle in found.unexercised:
        _warn(idle.spot, f"no example exercises {quoted(idle.name)}")
        say()
    caught_by: dict[Question, list[Trial]] = {}
    for trial in found.with_fate("missed"):
        assert trial.question
        caught_by.setdefault(trial.question, []).append(trial)
    for question, trials in caught_by.items():
        for trial in trials:
            _warn(trial.slip.spot, f"the examples would miss {trial.slip.said}")
        if question.example:
            slips = "it" if len(trials) == 1 else "them"
            say(f"  This would catch {slips}, once you answer it from the source:\n")
            say("".join(f"  {printable(line)}\n" for line in question.example))
        else:
            say(f"  It changes {question.about}, which no example can ask.\n")
    for trials, heading in (
        (found.with_fate("untold"), f"Not told from the rulebook in {starts}, and not counted:"),
        (found.with_fate("same"), "The same rules in other words, and not counted:"),
    ):
        if trials:
            lines = [printable(f"  {trial.slip.spot.span}: {trial.slip.said}") for trial in trials]
            say("\n".join([heading, *lines, ""]))
    say(f"{printable(name)}: {', '.join(_summary(found))}")


def _summary(found: Survey) -> Iterator[str]:
    if found.interrupted:
        stopped = click.style("stopped", fg="yellow", bold=True)
        yield f"{stopped} after {len(found.trials):,} of {counted(found.planned, 'slip')}"
    if found.share is None:
        yield "no slip is known to change the game"
    else:
        caught, changing = found.with_fate("caught"), found.with_fate("caught", "missed")
        percent = math.floor(100 * len(caught) / len(changing))
        yield f"the examples catch {len(caught):,} of {counted(len(changing), 'slip')} ({percent}%)"
    if untold := found.with_fate("untold"):
        yield f"{len(untold):,} more not told apart"
    if found.unexercised:
        yield f"{counted(len(found.unexercised), 'rule')} not exercised"
    if found.unfired:
        yield f"{counted(len(found.unfired), 'rule')} never fired"


def _as_json(found: Survey) -> dict[str, Any]:
    def rules(idle: list[Idle]) -> list[dict[str, Any]]:
        return [{"rule": each.name, **vars(each.spot.span)} for each in idle]

    def slip(trial: Trial) -> dict[str, Any]:
        lines = trial.question.example if trial.question else ()
        example = "\n".join(lines) or None
        return {"slip": trial.slip.said, **vars(trial.slip.spot.span), "example": example}

    return {
        "unexercised": rules(found.unexercised),
        "never_fired": rules(found.unfired),
        "caught": len(found.with_fate("caught")),
        "refused": len(found.with_fate("refused")),
        "missed": list(map(slip, found.with_fate("missed"))),
        "untold": list(map(slip, found.with_fate("untold"))),
        "same": list(map(slip, found.with_fate("same"))),
        "share": found.share,
    }

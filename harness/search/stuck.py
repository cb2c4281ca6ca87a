"""Why play cannot go on: the rule to blame, and a position that shows it.

The module finds that a seat has no move or that a deal never ends. The reference then plays that
position with a trace, which tells which rules are at work.
"""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Diagnostic, Note
from fishbook.dsl.model import rules as r
from fishbook.dsl.model.rules import Origin
from fishbook.harness.cases import Case, as_start, example_lines
from fishbook.harness.reference import Endless, Firing, NoMove, Position
from fishbook.harness.search import chance
from fishbook.harness.search.shrink import shrink
from fishbook.harness.verify import GameUnderTest

_LONG_PLAY = 100
_ENDLESS_ATTEMPTS = 40
_NOTES = 3
_BUSY = ("moved", "signalled", "asked", "counted", "scored", "revealed", "offered")


def cannot_go_on(game: GameUnderTest, error: Any, record: Case) -> Diagnostic:
    """`error` is the module's `RulesError`, and `record` the deal as far as it was played."""
    position = as_start(error.position or {})
    if position.get("hands"):
        position = chance.Positions([game.rulebook]).shared(position) or position
    case = Case(position=position) if position.get("hands") else record
    if not record.play and (fault := _never_dealt(game, record)):
        return fault
    if (banning := _stopping(game, case)) is not None:
        return _no_move(game, case, banning)
    if not _goes_on(game, case) and _goes_on(game, record):  # it broke down between two moves
        case = record
    if culprits := _prolonging(game, case):
        case = shrink(case, lambda smaller: _goes_on(game, smaller), attempts=_ENDLESS_ATTEMPTS)
        message = f"a deal does not end within {limits.STEPS:,} turns"
        cause = f'The rule "{culprits[0].name}" keeps it going, from this position on:'
        steps = ["the deal is over  # or what should happen next"]
        return _fault(game, culprits, message, cause, "the deal never ends", case, steps)
    steps = ["the deal is not over"]
    message = str(error).split("\n")[0]
    named = [each for each in game.rulebook.origins if f'the rule "{each.name}"' in message]
    return _fault(game, named, message, "As an example:", "play cannot go on", case, steps)


def _fault(
    game: GameUnderTest,
    culprits: list[Origin],
    message: str,
    cause: str,
    title: str,
    case: Case,
    steps: list[str],
) -> Diagnostic:
    hint = "\n".join([cause, "", *example_lines(title, game.rulebook, case, steps)])
    span = culprits[0].span if culprits else game.rulebook.span
    notes = tuple(Note(each.span, "this rule has a part in it") for each in culprits[1:][:_NOTES])
    return Diagnostic(span, message, hint, "cannot-go-on", notes=notes)


def _never_dealt(game: GameUnderTest, record: Case) -> Diagnostic | None:
    trace: list[Firing] = []
    with suppress(ValueError):
        game.reference.start(record, trace)
        return None
    ran = {firing.rule for firing in trace if firing.did == "ran"}
    culprits = [
        event.origin
        for event in game.rulebook.rules_of(r.Event)
        if event.origin.name in ran and r.Signal("deal again") in event.every_effect
    ]
    if not culprits:
        return None
    message = f"a deal is thrown in {limits.STEPS:,} times running"
    steps = ["the deal is not thrown in"]
    return _fault(game, culprits, message, "This is one of them:", "a deal stands", record, steps)


def _stopping(game: GameUnderTest, case: Case) -> set[str] | None:
    """If the seat to move has no move, the bans at work."""
    trace: list[Firing] = []
    try:
        game.reference.start(case, trace).legal_moves()
    except NoMove:
        return {firing.rule for firing in trace if firing.did == "banned"}
    except ValueError:
        pass
    return None


def _no_move(game: GameUnderTest, case: Case, banning: set[str]) -> Diagnostic:
    case = shrink(case, lambda smaller: smaller if _stopping(game, smaller) == banning else None)
    deal = game.reference.start(case)
    position: Position = deal.position()
    card = position["turned"] or position["hands"][deal.turn].split()[0]
    bans = [ban.origin for ban in game.rulebook.rules_of(r.Ban) if ban.origin.name in banning]
    trails = [rule.origin for rule in game.rulebook.rules_of(r.Trail)]
    if bans:
        cause = f'The rule "{bans[-1].name}" forbids what is left to seat {deal.turn}:'
    else:
        cause = f"Seat {deal.turn} can take nothing, and no rule lets {card} be trailed:"
    steps = [f"{card} is legal  # or whichever move should be"]
    message = "a seat can be left with no move"
    return _fault(game, bans[::-1] or trails, message, cause, "a seat has no move", case, steps)


def _goes_on(game: GameUnderTest, case: Case, trace: list[Firing] | None = None) -> Case | None:
    """The case, if play from it lasts far longer than its cards could."""
    rng = Random(0)
    try:
        deal = game.reference.replay(case, trace)
        for _ in range(_LONG_PLAY + 2 * len(deal.state.in_play())):
            if deal.over:
                return None
            deal.play(chance.choose(rng, deal.legal_moves()))
    except ValueError as error:
        return case if isinstance(error, Endless) else None
    return case


def _prolonging(game: GameUnderTest, case: Case) -> list[Origin]:
    """The rules that bring cards back into play, move the turn, ask or repeat, busiest first."""
    trace: list[Firing] = []
    if not _goes_on(game, case, trace):
        return []
    busy = Counter(firing.rule for firing in trace if firing.did in _BUSY)
    events = [
        event.origin
        for event in game.rulebook.rules_of(r.Event)
        if event.repeats or any(_prolongs(event, effect) for effect in event.every_effect)
    ]
    calls = [rule.origin for rule in game.rulebook.rules_of(r.MayCall)]
    ranked = [sorted(each, key=lambda origin: -busy[origin.name]) for each in (events, calls)]
    return [origin for each in ranked for origin in each if busy[origin.name]]


def _prolongs(event: r.Event, effect: r.Effect) -> bool:
    if isinstance(effect, r.MoveCards):
        return effect.place in ("hand", "stock")
    return isinstance(effect, r.Ask) or (isinstance(effect, r.GiveTurn) and event.moment == "turn")

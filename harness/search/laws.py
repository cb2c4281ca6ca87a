"""Hunting for a deal that breaks a law: a rulebook's own, or one that every game must keep.

The module plays the deals, since it is fast, and the reference works the laws out.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Law
from fishbook.harness.cases import (
    OUR_FAULT,
    Case,
    as_start,
    case_lines,
    departures,
    example_lines,
    in_words,
)
from fishbook.harness.reference import Scope, every_part
from fishbook.harness.search import chance
from fishbook.harness.search.against_reference import diagnose, replay
from fishbook.harness.search.matches import LONG_MATCH
from fishbook.harness.search.shrink import lesser_positions
from fishbook.harness.search.stuck import cannot_go_on
from fishbook.harness.verify import GameUnderTest, cards_in

BROKEN_LAW = "broken-law"
_DEAL_COST = 100
_SHARE_IN_MATCHES = 0.3


class Hunted(NamedTuple):
    """One deal: what it cost, and the laws that it is the first to break."""

    cost: int
    faults: list[Diagnostic]


def hunt(game: GameUnderTest, rng: Random, budget: int) -> Iterator[Hunted]:
    """Plays a deal at each player count, and more until the budget is spent or play breaks down.

    A deal costs a fixed sum, and 1 for each move that was on offer.
    """
    rulebook, module = game.rulebook, game.module
    unbroken = list(rulebook.laws)
    later = _later_deals(game, rng) if _remembers(rulebook) else None
    deals = 0
    while budget > 0 or deals < len(rulebook.players):
        players = rulebook.players[deals % len(rulebook.players)]
        start = Case(players=players, deck=" ".join(chance.deck(rng, rulebook, players)))
        cost = _DEAL_COST
        played: list[object] = []
        try:
            if later and deals >= len(rulebook.players) and rng.random() < _SHARE_IN_MATCHES:
                deal = next(later)
                start = Case(position=deal.position())
            elif (deal := _open(module, start, rng)) is None:
                deals += budget <= 0
                budget -= cost
                continue
            while not deal.over:
                moves = deal.legal_moves()
                cost += len(moves)
                played.append(chance.choose(rng, moves))
                deal.play(played[-1])
        except module.RulesError as error:
            yield Hunted(cost, [cannot_go_on(game, error, _record(start, played))])
            return
        except Exception:
            found = replay(game, _record(start, played))
            if found.disagreement is None:
                raise
            yield Hunted(cost, [diagnose(game, found.disagreement, found.case, rulebook.name)])
            return
        deals += 1
        budget -= cost
        position = deal.position()
        pack, cards = Counter(rulebook.copies(deal.players)), Counter(cards_in(position))
        if cards != pack:
            yield Hunted(cost, [_lost_cards(game, _record(start, played), pack, cards)])
            return
        broken = []
        if unbroken:
            scope = game.reference.from_position(position).scope()
            broken = [law for law in unbroken if not scope.holds(law.condition)]
        for law in broken:
            unbroken.remove(law)
        yield Hunted(cost, [_breach(game, law, _record(start, played)) for law in broken])


def _remembers(rulebook: Rulebook) -> bool:
    """Whether a deal can depend on the deals before it."""
    parts = [*every_part(rulebook), *p.parts(rulebook.laws)]
    totals = any(isinstance(part, p.Points) and part.span == "match" for part in parts)
    kept = [each.kept for each in rulebook.counters] + [each.kept for each in rulebook.variables]
    at_once = rulebook.goal is not None and rulebook.goal.at_once
    return totals or any(kept) or at_once or p.Fact("deal") in parts


def _later_deals(game: GameUnderTest, rng: Random) -> Iterator[Any]:
    """The deals of one match after another. Each must be played out before the next."""
    while True:
        match = game.module.Match(rng.choice(game.rulebook.players), seed=rng.getrandbits(32))
        for _ in range(LONG_MATCH):
            yield match.deal
            if match.over:
                break
            match.next_deal()


def _open(module: Any, start: Case, rng: Random) -> Any:
    """A deal from the deck; or None if it is thrown in, once it is clear that not all are."""
    try:
        return module.Deal(start.players, deck=start.deck)
    except module.RulesError:
        raise
    except ValueError:
        module.Deal(start.players, seed=rng.getrandbits(32))
        return None


def _record(start: Case, played: list[object]) -> Case:
    return replace(start, play=tuple(map(str, played)))


def _lost_cards(
    game: GameUnderTest, record: Case, pack: Counter[str], found: Counter[str]
) -> Diagnostic:
    readings = departures(game.rulebook) or None
    lines = [
        f"lost: {in_words(' '.join(pack - found))}",
        f"gained: {in_words(' '.join(found - pack))}",
        OUR_FAULT,
        case_lines([replace(record, game=game.rulebook.name, readings=readings)]),
    ]
    message = "a deal does not end with the cards it began with"
    return Diagnostic(game.rulebook.span, message, "\n".join(lines), "lost-card")


def _breach(game: GameUnderTest, law: Law, record: Case) -> Diagnostic:
    """The law is about whole deals, so a smaller case must come to the very same figures."""

    def figures(case: Case) -> list[int] | None:
        with suppress(ValueError):
            deal = game.reference.replay(case)
            if deal.over and not deal.scope().holds(law.condition):
                return _figures(deal.scope(), law.condition)
        return None

    case, whole = record, figures(record)
    stages = game.reference.stages(record)
    positions = chance.Positions([game.rulebook])
    for made, position in reversed(list(enumerate(stages if whole is not None else []))):
        start = positions.shared(as_start(position))
        later = Case(position=start, play=(record.play or ())[made:])
        if figures(later) == whole:
            case = _with_smaller_piles(later, lambda smaller: figures(smaller) == whole)
            break
    lines = [f"Its figures come to {in_words(whole)}."] if whole else []
    if stages and stages[0]["table"]:
        lines.append(f"The deal's first table was {stages[0]['table']}.")
    steps = ["the deal is over"]
    with suppress(ValueError):
        end = game.reference.replay(case)
        steps.append(f"table is {in_words(end.position()['table'])}")
        steps.append(f"scores are {in_words(end.scores())}  # as the rules stand: is that right?")
    example = example_lines(f"{law.origin.name} is broken", game.rulebook, case, steps)
    message = f'a deal breaks the law "{law.origin.name}"'
    hint = "\n".join([*lines, "As an example:", "", *example])
    return Diagnostic(law.origin.span, message, hint, BROKEN_LAW)


def _figures(scope: Scope, condition: p.Condition) -> list[int]:
    """The numbers that a condition compares, other than those written in it."""
    match condition:
        case p.Compare():
            sides = (condition.left, condition.right)
            return [scope.number(side) for side in sides if not isinstance(side, p.Constant)]
        case p.Logic():
            left, right = _figures(scope, condition.left), _figures(scope, condition.right)
            return left if left == right else left + right
        case p.Not():
            return _figures(scope, condition.condition)
        case p.ConditionTerm():
            return _figures(scope, condition.meaning)
        case p.Exists():
            each = scope.each(condition.range)
            return [n for inner in each for n in _figures(inner, condition.condition)]
        case p.Among():
            return [len(scope.cards(condition.cards) - scope.cards(condition.others))]
    return []


def _with_smaller_piles(case: Case, same: Callable[[Case], bool]) -> Case:
    while True:
        lesser = lesser_positions(dict(case.position or {}), only="piles")
        smaller = next((c for each in lesser if same(c := replace(case, position=each))), None)
        if smaller is None:
            return case
        case = smaller

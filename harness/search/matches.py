"""Whole matches: the module plays them, and the reference keeps its own account."""

from random import Random
from typing import Any

from fishbook.dsl.model.rules import Event, PayInto, SetCounter, Signal
from fishbook.harness.search import chance
from fishbook.harness.search.against_reference import Disagreement, agree
from fishbook.harness.verify import GameUnderTest

_ENDINGS = 60
LONG_MATCH = 30
"""A match of more deals than this is left unfinished."""


def check_match(game: GameUnderTest, players: int, rng: Random) -> int:
    """Plays one match, and returns how many deals it took. Raises `Disagreement`."""
    match = game.module.Match(players, seed=rng.getrandbits(32))
    sides = len(match.totals)
    _check_endings(game, players, sides, rng)
    totals = [0] * sides
    kept: dict[str, list[int]] = {}
    for played in range(LONG_MATCH):
        deal = match.deal
        seats = [(seat + played) % players for seat in range(players)]
        agree("the seats of a match", list(match.seats), seats)
        opening = game.reference.from_position(deal.position()).state
        carried = [totals[seat % sides] for seat in seats[:sides]]
        agree("the match scores carried into a deal", opening.totals, carried)
        for name, numbers in kept.items():
            agree(f"the counter {name} in a new deal", opening.counters[name], numbers)
        if not deal.over:
            _refuses_next_deal(match, "while a deal is in play")
        while not deal.over:
            deal.play(chance.choose(rng, deal.legal_moves()))
        end = game.reference.from_position(deal.position())
        for side, score in enumerate(end.scores()):
            totals[seats[side] % sides] += score
        outright = None if end.state.winner is None else seats[end.state.winner] % sides
        winners = game.reference.match_winners(totals, played + 1, players, outright)
        agree("a match's totals", list(match.totals), totals)
        agree("a match's winners", list(match.winners), winners)
        agree("whether a match is over", match.over, bool(winners))
        if winners:
            _refuses_next_deal(match, "after the match")
            return played + 1
        kept = _carried_over(game, end.state.counters)
        match.next_deal()
    return LONG_MATCH


def _check_endings(game: GameUnderTest, players: int, sides: int, rng: Random) -> None:
    """Totals close to the target and to one another, which one match would seldom reach."""
    target, length = game.rulebook.target or 0, game.rulebook.deals or players
    for _ in range(_ENDINGS):
        totals = [target + rng.choice([-9, -2, -1, -1, 0, 0, 1]) for _ in range(sides)]
        deals = max(1, length + rng.choice([-1, 0]))
        outright = rng.randrange(sides) if rng.random() < 0.1 and _can_win_outright(game) else None
        ended = game.module.Deal.from_position(
            {"hands": [""] * players, "over": True, "winner": outright}
        )
        winners = ended._match_winners(totals, deals)
        due = game.reference.match_winners(totals, deals, players, outright)
        agree(f"a match's winners at {totals} after deal {deals}", list(winners), due)


def _can_win_outright(game: GameUnderTest) -> bool:
    return any(Signal("win") in event.effects for event in game.rulebook.rules_of(Event))


def _refuses_next_deal(match: Any, when: str) -> None:
    try:
        match.next_deal()
    except ValueError:
        return
    raise Disagreement(f"dealing {when}", "deals", "refuses")


def _carried_over(game: GameUnderTest, counters: dict[str, list[int]]) -> dict[str, list[int]]:
    """How the counters stand in the next deal, but for those that its first events may change."""
    changed = {
        effect.counter
        for event in game.rulebook.rules_of(Event)
        for effect in event.effects
        if isinstance(effect, SetCounter | PayInto) and event.moment != "move"
    }
    return {
        each.name: [number * each.kept for number in [*numbers[1:], numbers[0]]]
        for each in game.rulebook.counters
        if each.name not in changed and (numbers := counters[each.name])
    }

"""Whole matches: the module plays them, and the reference keeps its own account."""

from random import Random
from typing import Any

from fishbook.dsl.model.rules import Event, PayInto, SetCounter, Signal
from fishbook.harness.reference import Position, ReferenceMatch, every_part, match_result
from fishbook.harness.search import chance
from fishbook.harness.search.against_reference import Disagreement, agree, compare_results
from fishbook.harness.verify import GameUnderTest

_ENDINGS = 60
LONG_MATCH = 30
"""A match of more deals than this is left unfinished."""


def check_match(game: GameUnderTest, players: int, rng: Random) -> int:
    """Plays one match, and returns how many deals it took. Raises `Disagreement`."""
    match = game.module.Match(players, seed=rng.getrandbits(32))
    sides = len(match.totals)
    _check_endings(game, players, rng)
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
        winners = sorted(seats[side] % sides for side in match_result(end, played + 1).winners)
        agree("a match's totals", list(match.totals), totals)
        agree("a match's winners", list(match.winners), winners)
        agree("whether a match is over", match.over, bool(winners))
        if winners:
            _refuses_next_deal(match, "after the match")
            return played + 1
        kept = _carried_over(game, end.state.counters)
        match.next_deal()
    return LONG_MATCH


def _check_endings(game: GameUnderTest, players: int, rng: Random) -> None:
    """Totals close to the target and to one another, which one match would seldom reach."""
    rulebook, sides = game.rulebook, range(game.rulebook.sides(players))
    signals = {part.name for part in every_part(rulebook) if isinstance(part, Signal)}
    for _ in range(_ENDINGS):
        position: Position = {"hands": [""] * players, "over": True}
        targets = chance.targets(game.reference, players)
        position["totals"] = [n + rng.choice([-9, -2, -1, -1, 0, 0, 1]) for n in targets]
        if "deal" in game.reference.keys:
            position["deal"] = max(1, (rulebook.deals or players) + rng.choice([-1, 0]))
        results: dict[str, Position] = {
            "win": {"winner": rng.choice(sides)},
            "lose": {"losers": sorted(set(rng.choices(sides, k=2)))},
            "end match": {"last_deal": True},
            "lose deal": {"lost": sorted(set(rng.choices(sides, k=2)))},
            "win deal": {"won": rng.choice(sides)},
            "draw": {"drawn": True},
        }
        del results[rng.choice(["win deal", "draw"])]
        for signal in sorted(signals & results.keys()):
            position |= results[signal] if rng.random() < 0.2 else {}
        deal, due = game.module.Deal.from_position(position), game.reference.from_position(position)
        ending = {key: value for key, value in position.items() if key not in ("hands", "over")}
        agree(f"a deal's winners at {ending}", list(deal.winners), due.winners)
        match, account = game.as_match(deal), ReferenceMatch(game.reference, due)
        compare_results("a match's", match, account, f" at {ending}")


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

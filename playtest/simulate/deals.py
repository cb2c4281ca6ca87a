"""Plays numbered deals and matches. What happens in one depends only on the seed and its number."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Protocol, TypeAlias

from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Origin
from fishbook.playtest.bots import Bot, BotFault, hosting, lending_random, make_bot
from fishbook.playtest.engine import Deal, Game, Move, PlaytestError
from fishbook.playtest.simulate import native_deals
from fishbook.playtest.simulate.tally import PlayTally, Results, RuleTally

_RESULTS_HELD = 1024

Course: TypeAlias = tuple[Iterable[Sequence[str]], Sequence[str]]
"""A deal's decks, up to the first that is not thrown in, and its moves."""


class Tracer(Protocol):
    rules: list[Origin]

    def firings(self, players: int, deals: Iterable[Course]) -> Iterator[Counter[str]]:
        """How often each rule fires, in each deal of a match."""


@dataclass(frozen=True)
class Series:
    """Deals, or whole `matches`, between one bot for each side.

    With `rotate`, the bots take turns to lead (in a match, to lead its first deal).
    If `portable`, the deals are Python's whatever the back end, and only the thinking is in C.
    One that is can be `weighed`, to count what each rule's points decide, and then have a `tracer`.
    """

    game: Game
    players: int
    bots: tuple[str, ...]
    seed: int
    rotate: bool = False
    matches: bool = False
    portable: bool = False
    weighed: bool = False
    tracer: Callable[[Rulebook], Tracer] | None = None

    def stream(self, number: int) -> int:
        """The seed of one deal or match."""
        return (2 * abs(self.seed) + (self.seed < 0)) << 64 | number


def play(series: Series, numbers: range) -> Results:
    """These deals or matches of the series. Raises `PlaytestError` if one cannot be finished."""
    sides = len(series.bots)
    results = Results(sides)
    bots = make_bots(series)
    with lending_random() if any(bot.is_users for bot in bots) else nullcontext():
        if series.matches:
            for number in numbers:
                play_match(series, bots, number, results)
            return results
        step = sides if series.rotate else 1
        faults = []
        for first in numbers[:step]:
            leader = first % step
            seated = bots[leader:] + bots[:leader]
            try:
                results.seatings[leader] = play_deals(
                    series, seated, range(first, numbers.stop, step), results.rules
                )
            except NumberedFault as fault:
                faults.append(fault)
        if faults:
            raise min(faults, key=lambda fault: fault.number)
    return results


def make_bots(series: Series) -> list[Bot]:
    with hosting():
        return [make_bot(name, series.game) for name in series.bots]


class NumberedFault(PlaytestError):
    number: int


def play_deals(series: Series, bots: Sequence[Bot], numbers: range, rules: RuleTally) -> PlayTally:
    """These deals, with the bots in the order seated."""
    game, players = series.game, series.players
    table, tally, rng = Table(game, bots, series.portable), PlayTally(len(bots)), Random(0)
    if table.in_c:
        try:
            return native_deals.play_deals(game, players, bots, series.seed, numbers)
        except native_deals.FaultyDeal as fault:
            raise _numbered(fault.error, series, fault.number) from None
    for start in range(0, len(numbers), _RESULTS_HELD):
        results: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
        for number in numbers[start : start + _RESULTS_HELD]:
            seed = series.stream(number)
            rng.seed(seed)
            try:
                deal = game.module.Deal(players, seed=seed)
                moves = table.play_out(deal, (), rng, tally)
            except (PlaytestError, game.module.RulesError) as error:
                # Writing out every deck would slow play, so only a faulty deal's is found.
                played = (getattr(error, "record", None) or {}).get("play", ())
                record = game.record(players, game.deck_of(players, seed), played)
                raise _numbered(PlaytestError(str(error), record), series, number) from None
            results[tuple(deal.scores()), tuple(deal.winners)] += 1
            if series.weighed:
                rules.count_points(deal)
            if series.tracer:
                _trace(series, number, [(seed, moves)], rules)
        for (scores, winners), times in results.items():
            tally.count_result(scores, winners, game.rulebook.lowest_wins, times)
    return tally


def play_match(series: Series, bots: list[Bot], number: int, results: Results) -> None:
    game, sides = series.game, len(bots)
    rng = Random(series.stream(number))
    first = number % sides if series.rotate else 0
    seed = rng.getrandbits(64)
    deals: list[tuple[int | str, list[Move]]] = []
    try:
        match = game.module.Match(series.players, seed=seed)
        while True:
            deal, leader = match.deal, (first + match.seats[0]) % sides
            tally = results.seatings[leader]
            table = Table(game, bots[leader:] + bots[:leader], series.portable)
            moves = table.play_out(deal, deal.position(), rng, tally)
            tally.count_result(deal.scores(), deal.winners, game.rulebook.lowest_wins)
            deals.append((f"{seed}/{len(deals)}" if deals else seed, moves))
            if series.weighed:
                results.rules.count_points(deal)
            if match.over:
                break
            match.next_deal()
    except PlaytestError as error:
        raise _numbered(error, series, number) from None
    except game.module.RulesError as error:
        raise _numbered(PlaytestError(str(error)), series, number) from None
    if series.tracer:
        _trace(series, number, deals, results.rules)
    results.match_lengths[len(deals)] += 1
    if len(match.winners) == 1:
        results.match_wins[(first + match.winners[0]) % sides] += 1


@lru_cache(maxsize=4)
def tracer_of(series: Series) -> Tracer:
    assert series.tracer
    return series.tracer(series.game.rulebook)


def _trace(
    series: Series, number: int, deals: Sequence[tuple[int | str, list[Move]]], rules: RuleTally
) -> None:
    """Of one deal, or those of one match, each given as its seed and its moves."""
    game, players = series.game, series.players
    courses = [(game.decks(players, seed), list(map(str, moves))) for seed, moves in deals]
    try:
        for fired in tracer_of(series).firings(players, courses):
            rules.count_firings(fired)
    except ValueError as error:
        message = f"the rules cannot be counted, as the reference interpreter stopped: {error}"
        raise _numbered(PlaytestError(message), series, number) from None


def _numbered(error: PlaytestError, series: Series, number: int) -> NumberedFault:
    name = f"{'match' if series.matches else 'deal'} {number + 1} of seed {series.seed}"
    record = error.record and {"name": name} | error.record
    fault = NumberedFault(f"{error}\n  This was in {name}.", record)
    fault.number = number
    return fault


class Table:
    """A bot for each side."""

    def __init__(self, game: Game, bots: Sequence[Bot], portable: bool = False) -> None:
        self.game, self.bots = game, bots
        self.all_random = all(bot.is_random for bot in bots)
        self.in_c = not portable and native_deals.can_play(game, bots)
        self.has_users = any(bot.is_users for bot in bots)

    def play_out(
        self, deal: Deal, start: Sequence[str] | Mapping[str, Any], rng: Random, tally: PlayTally
    ) -> list[Move]:
        """Plays a deal out, and counts all but its result. Gives the moves, unless made in C."""
        if self.in_c:
            native_deals.play_out(self.game, self.bots, deal, start, rng, tally)
            return []
        if self.has_users:
            random.seed(rng.getrandbits(64))
        bots = [self.bots[side] for side in self.game.rulebook.seating(deal.players)]
        all_random = self.all_random
        memories: list[list[int]] = [] if all_random else [[] for _ in bots]
        chance, legal_moves, make = rng.random, deal.legal_moves, deal.play
        played: list[Move] = []
        options, widest = 0, tally.widest
        try:
            while moves := legal_moves():
                count = len(moves)
                options += count
                if count > widest:
                    widest = count
                if all_random:
                    move = moves[int(chance() * count)]
                else:
                    move = bots[deal.turn].choose_among(deal, moves, rng, memories[deal.turn])
                played.append(move)
                make(move)
        except (BotFault, self.game.module.RulesError) as error:
            record = self.game.record(deal.players, start, played)
            raise PlaytestError(str(error), record) from None
        tally.options += options
        tally.widest = widest
        tally.lengths[len(played)] += 1
        tally.count_sheet(deal.score_sheet())
        return played

"""Plays numbered deals and matches. What happens in one depends only on the seed and its number."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from random import Random
from typing import Any

from fishbook.playtest.bots import Bot, BotFault, hosting, lending_random, make_bot
from fishbook.playtest.engine import Deal, Game, Move, PlaytestError
from fishbook.playtest.simulate import native_deals
from fishbook.playtest.simulate.tally import PlayTally, Results

_RESULTS_HELD = 1024


@dataclass(frozen=True)
class Series:
    """Deals, or whole `matches`, between one bot for each side.

    With `rotate`, the bots take turns to lead (in a match, to lead its first deal).
    """

    game: Game
    players: int
    bots: tuple[str, ...]
    seed: int
    rotate: bool = False
    matches: bool = False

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
                    series, seated, range(first, numbers.stop, step)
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


def play_deals(series: Series, bots: Sequence[Bot], numbers: range) -> PlayTally:
    """These deals, with the bots in the order seated."""
    game, players = series.game, series.players
    if native_deals.can_play(game, bots):
        try:
            return native_deals.play_deals(game, players, bots, series.seed, numbers)
        except native_deals.FaultyDeal as fault:
            raise _numbered(fault.error, series, fault.number) from None
    table, tally, rng = Table(game, bots), PlayTally(len(bots)), Random(0)
    for start in range(0, len(numbers), _RESULTS_HELD):
        results: Counter[tuple[tuple[int, ...], tuple[int, ...]]] = Counter()
        for number in numbers[start : start + _RESULTS_HELD]:
            seed = series.stream(number)
            rng.seed(seed)
            try:
                deal = game.module.Deal(players, seed=seed)
                table.play_out(deal, (), rng, tally)
            except (PlaytestError, game.module.RulesError) as error:
                # Writing out every deck would slow play, so only a faulty deal's is found.
                played = (getattr(error, "record", None) or {}).get("play", ())
                record = game.record(players, game.deck_of(players, seed), played)
                raise _numbered(PlaytestError(str(error), record), series, number) from None
            results[tuple(deal.scores()), tuple(deal.winners)] += 1
        for (scores, winners), times in results.items():
            tally.count_result(scores, winners, game.rulebook.lowest_wins, times)
    return tally


def play_match(series: Series, bots: list[Bot], number: int, results: Results) -> None:
    game, sides = series.game, len(bots)
    rng = Random(series.stream(number))
    first = number % sides if series.rotate else 0
    deals = 0
    try:
        match = game.module.Match(series.players, seed=rng.getrandbits(64))
        while True:
            deal, leader = match.deal, (first + match.seats[0]) % sides
            tally = results.seatings[leader]
            Table(game, bots[leader:] + bots[:leader]).play_out(deal, deal.position(), rng, tally)
            tally.count_result(deal.scores(), deal.winners, game.rulebook.lowest_wins)
            deals += 1
            if match.over:
                break
            match.next_deal()
    except PlaytestError as error:
        raise _numbered(error, series, number) from None
    except game.module.RulesError as error:
        raise _numbered(PlaytestError(str(error)), series, number) from None
    results.match_lengths[deals] += 1
    if len(match.winners) == 1:
        results.match_wins[(first + match.winners[0]) % sides] += 1


def _numbered(error: PlaytestError, series: Series, number: int) -> NumberedFault:
    name = f"{'match' if series.matches else 'deal'} {number + 1} of seed {series.seed}"
    record = error.record and {"name": name} | error.record
    fault = NumberedFault(f"{error}\n  This was in {name}.", record)
    fault.number = number
    return fault


class Table:
    """A bot for each side."""

    def __init__(self, game: Game, bots: Sequence[Bot]) -> None:
        self.game, self.bots = game, bots
        self.all_random = all(bot.is_random for bot in bots)
        self.in_c = native_deals.can_play(game, bots)
        self.has_users = any(bot.is_users for bot in bots)

    def play_out(
        self, deal: Deal, start: Sequence[str] | Mapping[str, Any], rng: Random, tally: PlayTally
    ) -> None:
        """Plays a deal to its end, and counts everything but its result."""
        if self.in_c:
            native_deals.play_out(self.game, self.bots, deal, start, rng, tally)
            return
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

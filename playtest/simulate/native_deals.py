"""Whole deals between bundled bots, played in C."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import shake_128
from random import Random
from typing import Any

from fishbook.playtest.bots import Bot
from fishbook.playtest.engine import (
    IN_USE,
    Deal,
    Engine,
    Game,
    Move,
    PlaytestError,
    Stop,
    Stopped,
    engine,
)
from fishbook.playtest.simulate.tally import PlayTally, rounded


class FaultyDeal(Exception):
    def __init__(self, number: int, error: PlaytestError) -> None:
        self.number, self.error = number, error


def can_play(game: Game, bots: Sequence[Bot]) -> bool:
    return game.native and not any(bot.is_users for bot in bots)


def play_deals(
    game: Game, players: int, bots: Sequence[Bot], seed: int, numbers: range
) -> PlayTally:
    """What happens in a deal depends only on the seed and its number. Raises `FaultyDeal`."""
    key = int.from_bytes(shake_128(hex(seed).encode()).digest(8), signed=True)
    with IN_USE:
        library = _seated(game, players, bots)
        series = (key, numbers.start, numbers.step, len(numbers))
        if not any(bot.thinker and bot.thinker.budget for bot in bots):
            with suppress(Stopped):
                return _tally(library, len(bots), series, one_at_a_time=False)
        try:
            return _tally(library, len(bots), series, one_at_a_time=True)
        except Stopped as stop:
            number, deck, moves = library.record()
            raise FaultyDeal(number, _fault(game, players, stop, deck, moves)) from None


def play_out(
    game: Game, bots: Sequence[Bot], deal: Deal, start: Any, rng: Random, tally: PlayTally
) -> None:
    """As `Table.play_out`."""
    with IN_USE:
        library = _seated(game, deal.players, bots)
        try:
            library.load(deal, rng.getrandbits(63))
        except Stopped as stop:
            raise _fault(game, deal.players, stop, start, []) from None
        try:
            ending = library.finish()
        except Stopped as stop:
            raise _fault(game, deal.players, stop, start, library.record()[2]) from None
        library.save(deal)
    tally.options += ending.options
    tally.widest = max(tally.widest, ending.widest)
    tally.lengths[ending.length] += 1
    tally.count_sheet(deal.score_sheet())


def _seated(game: Game, players: int, bots: Sequence[Bot]) -> Engine:
    if all(bot.is_random for bot in bots):
        return engine(game, players)
    library = engine(game, players, True)
    library.seat([bots[side].thinker for side in game.rulebook.seating(players)])
    return library


def _tally(library: Engine, sides: int, series: Sequence[int], *, one_at_a_time: bool) -> PlayTally:
    """Playing several deals at a time is quicker, but does not show which is the first to fail."""
    tally, left = PlayTally(sides), 1
    library.call("begin", *series, one_at_a_time)
    while left:
        left, *counts = library.call("play")
        _count(tally, library.plan.ledger, counts)
    return tally


def _count(tally: PlayTally, ledger: Sequence[str], counts: Sequence[int]) -> None:
    """Adds a tally as engine/templates/tally.j2 keeps it."""
    sides, words = len(tally.wins), iter(counts)
    tally.options += next(words)
    tally.widest = max(tally.widest, next(words))
    for side in range(sides):
        tally.wins[side] += next(words)
    for rule in ledger:
        if stake := next(words):
            tally.stakes[rule] += stake
    for topic, number, times in zip(words, words, words, strict=True):
        if topic < sides:
            tally.totals[topic] += number * times
            tally.scores[topic][rounded(number)] += times
        elif topic == sides:
            tally.margins[rounded(number)] += times
        else:
            tally.lengths[number] += times
            tally.deals += times


def _fault(
    game: Game,
    players: int,
    stop: Stopped,
    start: Sequence[str] | Mapping[str, Any],
    moves: Sequence[Move],
) -> PlaytestError:
    """Plays the same moves in Python, whose error shows the position."""
    deals = game.module.Deal
    try:
        if stop.why is Stop.THROWN_IN:
            game.deal(players, Random(0))
            return PlaytestError(f"the deal was thrown in too many times by {stop}")
        deal = (
            deals.from_position(start) if isinstance(start, Mapping) else deals(players, deck=start)
        )
        for move in moves:
            deal.legal_moves()
            deal.play(move)
        deal.legal_moves()
    except PlaytestError as error:
        return error
    except game.module.RulesError as error:
        return PlaytestError(str(error), game.record(players, start, moves))
    except ValueError:  # C stopped while dealing from a deck that is thrown in
        pass
    return PlaytestError(stop.message, game.record(players, start, moves))

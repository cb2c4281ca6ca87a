"""Whole matches: the module plays them, and the reference keeps its own account."""

import re
from random import Random
from typing import Any

from fishbook.dsl.model.rules import Signal
from fishbook.harness.reference import Position, ReferenceMatch, every_part
from fishbook.harness.search import chance
from fishbook.harness.search.against_reference import (
    BothStop,
    Disagreement,
    agree,
    both,
    compare_positions,
    compare_results,
)
from fishbook.harness.verify import GameUnderTest

_ENDINGS = 60
_SHUFFLES = 200
LONG_MATCH = 30
"""A match of more deals than this is left unfinished."""


def check_match(game: GameUnderTest, players: int, rng: Random) -> int:
    """Plays one match, and returns how many deals it took. Raises `Disagreement`."""
    _check_endings(game, players, rng)
    match: Any = None
    account: Any = None

    def open_module(deck: list[str]) -> Any:
        return match.next_deal(deck=deck) if match else game.module.Match(players, deck=deck)

    def open_reference(deck: list[str]) -> Any:
        return account.next_deal(deck) if account else game.reference.deal(players, deck)

    for played in range(LONG_MATCH):
        for _ in range(_SHUFFLES):
            deck = chance.deck(rng, game.rulebook, players)
            try:
                ours, theirs = both("a match's next deal", game, open_module, open_reference, deck)
                break
            except BothStop:  # it was thrown in
                continue
        else:
            return played
        match, account = match or ours, account or ReferenceMatch(game.reference, theirs)
        deal = match.deal
        agree("the seats of a match", list(match.seats), account.seats)
        openings = (_whichever_copies(each.position()) for each in (deal, account.deal))
        compare_positions(game, "a match's next deal", *openings)
        if not deal.over:
            _refuses_next_deal(match, "while a deal is in play")
        while not deal.over:
            deal.play(chance.choose(rng, deal.legal_moves()))
        account.deal = game.reference.from_position(deal.position())
        compare_results("a match's", match, account)
        if account.over:
            _refuses_next_deal(match, "after the match")
            return played + 1
    return LONG_MATCH


def _whichever_copies(position: Position) -> Position:
    """The end of a deal does not say which copies a kept list holds, once they are shuffled."""

    def plain(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(plain, value))
        return re.sub(r"#\d+", "", value) if isinstance(value, str) else value

    if "variables" not in position:
        return position
    return position | {"variables": {k: plain(v) for k, v in position["variables"].items()}}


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

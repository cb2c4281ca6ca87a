"""A playtest of a text's game, as `fishbook compare` would set it up. The page plays the deals."""

from functools import lru_cache
from typing import Any

from fishbook.dsl.check import Checked
from fishbook.playtest.engine import Game
from fishbook.playtest.simulate import GameComparison, Series, Task
from jobs._drafts import checked
from jobs._parents import parent

Setup = dict[str, Any]

_MOST_SKILL_DEALS = 1000
_DEALS_FOR_A_MATCH = 10


@lru_cache(maxsize=2)
def _game(text: str) -> Game:
    return Game(checked(text).rulebook())


def games(text: str, players: int) -> list[Game]:
    """Its parent, if it has one that so many can play; and last, itself."""
    older = parent(text)
    if older and players in older.rulebook().players:
        return [_bundled(older), _game(text)]
    return [_game(text)]


@lru_cache(maxsize=2)
def _bundled(game: Checked) -> Game:
    return Game(game.rulebook())


def playtest(text: str, setup: Setup) -> tuple[GameComparison, list[Task]]:
    """A game alone is compared with itself: it has the same measures, and no changes."""
    players, deals, played = setup["players"], setup["deals"], games(text, setup["players"])
    first, second = (
        Series(game, players, (setup["bots"],) * game.sides(players), setup["seed"])
        for game in (played[0], played[-1])
    )
    skill_deals = min(deals, _MOST_SKILL_DEALS) if setup["skill"] else 0
    matches = deals // _DEALS_FOR_A_MATCH if setup["matches"] else 0
    comparison = GameComparison(first, second, deals, setup["skill"], skill_deals, matches)
    return comparison, list(comparison.tasks())

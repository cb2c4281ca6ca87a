"""The JavaScript modules for a playtest, and the batches of deals to play with them."""

from collections.abc import Generator
from functools import lru_cache

from fishbook.compiler.lower import lower
from fishbook.compiler.targets import js
from fishbook.playtest.engine import Game
from jobs import Refusal
from jobs._playtests import Setup, games, playtest


def run(text: str, setup: Setup) -> Generator[str, None, dict[str, object]]:
    """Yields the title of each game as it comes to be compiled."""
    played, modules = games(text, setup["players"]), []
    thinks = bool(setup["skill"]) or setup["bots"] != "random"
    for game in played:
        yield game.title
        try:
            modules.append({"game": _module(game), "bots": _bots(game) if thinks else None})
        except js.UnfitError as error:
            raise Refusal(f"{game.title} cannot be played in a browser: {error}.") from None
    batches = [
        {
            "game": played.index(series.game),
            "players": series.players,
            "bots": series.bots,
            "rotate": series.rotate,
            "matches": series.matches,
            "seed": str(series.stream(numbers.start)),
            "first": numbers.start,
            "count": len(numbers),
        }
        for series, numbers, _ in playtest(text, setup)[1][:: 1 if len(played) > 1 else 2]
    ]
    return {"titles": [game.title for game in played], "modules": modules, "batches": batches}


@lru_cache(maxsize=4)
def _module(game: Game) -> str:
    return js.module_text(lower(game.rulebook))


@lru_cache(maxsize=4)
def _bots(game: Game) -> str:
    return js.bots_text(lower(game.rulebook, bots=True))

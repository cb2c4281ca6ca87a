"""The bots. Each is handed one seat's view and the moves on offer, and never the deal."""

import inspect
import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, TypeAlias

from fishbook.playtest.bots.ismcts import search
from fishbook.playtest.engine import Deal, Game, Move, PlaytestError, Sight, move_worth

BUILT_IN = ("random", "greedy", "ismcts")
USUAL_BUDGET = 100
MOST_BUDGET = 1_000_000
_GUESSES = 20

Strategy: TypeAlias = Callable[[Sight, Sequence[Any], Random], Any]


class UnknownBot(PlaytestError):
    """A bot's name that cannot be read, or whose code cannot be loaded."""


class BotFault(PlaytestError):
    """A user's bot raised an exception, or chose a move that is not on offer."""


@dataclass(frozen=True)
class Bot:
    """`strategy` is None for the random bot, which has no use for a view."""

    name: str
    game: Game
    strategy: Strategy | None = None
    is_users: bool = False

    def choose(self, deal: Deal, rng: Random) -> Move:
        """One of `deal.legal_moves()`, for the seat to move. The deal is left as it was."""
        return self.choose_among(deal, deal.legal_moves(), rng)

    def choose_among(self, deal: Deal, moves: Sequence[Move], rng: Random) -> Move:
        if self.strategy is None:
            return moves[int(rng.random() * len(moves))]
        if len(moves) == 1 and not self.is_users:
            return moves[0]
        sight = Sight(self.game, deal.view(deal.turn))
        offer = sight.offer(deal, moves)
        return offer[self.strategy(sight, list(offer), rng)]


def make_bot(name: str, game: Game) -> Bot:
    """`random`, `greedy`, `ismcts`, `ismcts:BUDGET` or `module:callable`; or `UnknownBot`."""
    name = name.strip()
    first, colon, rest = name.partition(":")
    kind = first.lower()
    if kind == "ismcts":
        budget = _budget(rest) if colon else USUAL_BUDGET
        return Bot(name.lower(), game, partial(search, game=game, budget=budget))
    if kind in BUILT_IN and not colon:
        return Bot(kind, game, partial(_greedy, game=game) if kind == "greedy" else None)
    if kind in BUILT_IN and rest.isdecimal():
        raise UnknownBot(f"the {kind} bot takes no budget; only ismcts does")
    if first and rest:
        return Bot(name, game, _users_strategy(name, _find(first, rest)), is_users=True)
    nearest = get_close_matches(kind, BUILT_IN, n=1)
    raise UnknownBot(
        f"there is no bot called {name!r}"
        + (f" (did you mean {nearest[0]}?)" if nearest else "")
        + "; the bots are random, greedy, ismcts, ismcts:BUDGET and your own MODULE:CALLABLE"
    )


def _budget(text: str) -> int:
    if text.isdecimal() and len(text) < 10 and 1 <= int(text) <= MOST_BUDGET:
        return int(text)
    raise UnknownBot(f"the budget of ismcts is a number from 1 to {MOST_BUDGET:,}, not {text!r}")


def _greedy(sight: Sight, offered: Sequence[Any], rng: Random, game: Game) -> Any:
    """The move with the best immediate gain, in a deal that fits the view.

    Of equals, it takes the cards that are worth most, or lays down the one that is worth least.
    """
    gains, allowed, worth = {}, set(offered), move_worth(game)
    for _ in range(_GUESSES):
        try:
            deal = sight.imagine(rng)
            there = sight.offer(deal, deal.legal_moves())
            gains = {
                name: (deal._gain(move), worth(move))
                for name, move in there.items()
                if name in allowed
            }
        except sight.game.module.RulesError:
            continue
        if len(gains) == len(offered):
            break
    best = max(gains.values(), default=None)
    return rng.choice([move for move in offered if gains.get(move) == best])


def _find(module: str, attribute: str) -> Callable[..., Any]:
    name = f"{module}:{attribute}"
    if module.endswith(".py") or "/" in module or "\\" in module:
        raise UnknownBot(f"cannot load the bot {name}: name a module, as for import, not a file")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        found: Any = import_module(module)
        for part in attribute.split("."):
            found = getattr(found, part)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise UnknownBot(f"cannot load the bot {name}: {_describe(error)}") from None
    if not callable(found):
        raise UnknownBot(f"the bot {name} is not a function")
    function: Callable[..., Any] = found
    return function


def _users_strategy(name: str, function: Callable[..., Any]) -> Strategy:
    try:
        parameters = set(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        parameters = set()

    def strategy(sight: Sight, offered: Sequence[Any], rng: Random) -> Any:
        by_text = {str(move): move for move in offered}
        extras = {"rng": rng, "game": sight.game.module}
        wanted = {key: value for key, value in extras.items() if key in parameters}
        try:
            choice = function(sight.view, list(by_text), **wanted)
            text = str(choice)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotFault(f"the bot {name} raised {_describe(error)}") from None
        if text not in by_text:
            with suppress(ValueError):  # it may be spelt another way
                text = str(sight.game.module._read_move(text))
        if text not in by_text:
            shown = "; ".join(list(by_text)[:12]) + ("; …" if len(by_text) > 12 else "")
            answer = repr(choice[:200]) if isinstance(choice, str) else reprlib.repr(choice)
            raise BotFault(
                f"the bot {name} returned {answer}, which is not a legal move (on offer: {shown})"
            )
        return by_text[text]

    return strategy


def _describe(error: BaseException) -> str:
    """The exception, and the line of the user's code that it came from."""
    text = type(error).__name__
    with suppress(Exception):  # its __str__ is the user's code too
        text = f"{text}: {error}".removesuffix(": ")
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.filename != __file__ and "importlib" not in frame.filename
    ]
    if not frames:
        return text
    own = [frame for frame in frames if frame.filename == frames[0].filename][-1]
    return f"{text} ({own.filename}:{own.lineno})"

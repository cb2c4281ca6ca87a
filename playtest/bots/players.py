"""The bots by name. The bundled ones are the kernel's. A user's sees a view, never the deal."""

import inspect
import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from importlib import import_module
from importlib.util import find_spec
from random import Random
from typing import Any, TypeAlias

from fishbook.compiler.plan import BOTS, MOST_BUDGETS
from fishbook.playtest.engine import (
    Deal,
    Game,
    History,
    Move,
    PlaytestError,
    Sight,
    Thinker,
    native,
)

_SEEDS = 2**31 - 1

Strategy: TypeAlias = Callable[[Sight, Sequence[Any], Random], Any]


class UnknownBot(PlaytestError):
    """A bot's name that cannot be read, or whose code cannot be loaded."""


class BotFault(PlaytestError):
    """A user's bot raised an exception, or chose a move that is not on offer."""


@dataclass(frozen=True)
class Bot:
    """A bundled bot has a `thinker`, unless it is the random one. A user's has a `strategy`."""

    name: str
    game: Game
    thinker: Thinker | None = None
    strategy: Strategy | None = None

    @property
    def is_users(self) -> bool:
        return self.strategy is not None

    @property
    def is_random(self) -> bool:
        return not (self.thinker or self.strategy)

    def choose(self, deal: Deal, rng: Random, memory: list[int] | None = None) -> Move:
        """One of `deal.legal_moves()`, for the seat to move. The deal is left as it was.

        `memory` is that seat's, empty at the start of a deal. It is brought up to date.
        """
        return self.choose_among(deal, deal.legal_moves(), rng, [] if memory is None else memory)

    def choose_among(
        self, deal: Deal, moves: Sequence[Move], rng: Random, memory: list[int]
    ) -> Move:
        if self.strategy:
            sight = Sight(self.game, deal.view(deal.turn))
            offer = sight.offer(deal, moves)
            return offer[self.strategy(sight, list(offer), rng)]
        if not self.thinker:
            return moves[int(rng.random() * len(moves))]
        if len(moves) == 1 and not memory:
            return moves[0]
        seed = rng.randrange(1, _SEEDS)
        if self.game.native:
            return moves[native.choose(self.game, deal, self.thinker, seed, memory)]
        return moves[self.game.bots._choose(deal, moves, *self.thinker, seed, memory)[0]]

    def memory_of(self, history: History) -> list[int]:
        """What it would remember, had it made the moves of the seat that is now to move."""
        memory: list[int] = []
        if self.thinker and self.thinker.kind == list(BOTS).index("expert"):
            for number, before in enumerate(history.moments[:-1], 1):
                if before.deal.turn == history.deal.turn:
                    made = [history.move(number)]
                    self.game.bots._choose(before.deal, made, *self.thinker, number, memory)
        return memory


def make_bot(name: str, game: Game) -> Bot:
    """A bundled bot, perhaps with `:BUDGET`, or `module:callable`; or `UnknownBot`."""
    name = name.strip()
    first, colon, rest = name.partition(":")
    kind = first.lower()
    # A user's module could be called "expert" before the bot was.
    is_module = kind == "expert" and rest[:1].isidentifier() and _can_import(first)
    if kind in BOTS and (not colon or kind in MOST_BUDGETS) and not is_module:
        thinker = Thinker(list(BOTS).index(kind), _budget(kind, rest) if colon else BOTS[kind])
        return Bot(name.lower(), game, thinker if thinker.kind else None)
    if kind in BOTS and rest.isdecimal():
        raise UnknownBot(f"the {kind} bot takes no budget; only ismcts and expert do")
    if first and rest:
        return Bot(name, game, strategy=_users_strategy(name, _find(first, rest)))
    nearest = get_close_matches(kind, BOTS, n=1)
    raise UnknownBot(
        f"there is no bot called {name!r}"
        + (f" (did you mean {nearest[0]}?)" if nearest else "")
        + "; the bots are random, greedy, ismcts, ismcts:BUDGET, expert, expert:BUDGET"
        " and your own MODULE:CALLABLE"
    )


def _budget(kind: str, text: str) -> int:
    most = MOST_BUDGETS[kind]
    if text.isdecimal() and len(text) < 12 and 1 <= int(text) <= most:
        return int(text)
    raise UnknownBot(f"the budget of {kind} is a number from 1 to {most:,}, not {text!r}")


def _look_in_current_folder() -> None:
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())


def _can_import(module: str) -> bool:
    _look_in_current_folder()
    return module in sys.modules or find_spec(module) is not None


def _find(module: str, attribute: str) -> Callable[..., Any]:
    name = f"{module}:{attribute}"
    if module.endswith(".py") or "/" in module or "\\" in module:
        raise UnknownBot(f"cannot load the bot {name}: name a module, as for import, not a file")
    _look_in_current_folder()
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

"""Fishbook: a language for the rules of fishing card games."""

from collections.abc import Mapping as _Mapping
from os import PathLike as _PathLike
from types import ModuleType as _ModuleType
from typing import TYPE_CHECKING as _TYPE_CHECKING

from fishbook.dsl.diagnostics import RulebookError

if _TYPE_CHECKING:
    from fishbook.compiler.runtime import Bot as _Bot

__all__ = ["RulebookError", "bot", "load"]


def load(rulebook: str | _PathLike[str], readings: _Mapping[str, str] | None = None) -> _ModuleType:
    """Compiles a rulebook in memory, and gives its module.

    `rulebook` is a bundled name or a path, and `readings` is like `{"capture": "fewest"}`.
    A faulty rulebook raises `RulebookError`.
    """
    from fishbook.compiler.loading import load_module
    from fishbook.dsl.load import load_for_program

    return load_module(load_for_program(rulebook, readings))


def bot(name: str, game: _ModuleType, *, seed: int | str | None = None) -> "_Bot":
    """A bundled bot for a module that `load` gave. `bot.choose(deal)` gives a legal move.

    `name` is `random`, `greedy`, `ismcts`, `ismcts:BUDGET`, `expert` or `expert:BUDGET`. The bot
    uses only what the seat to move may know, and one seed gives one run of choices.
    """
    from fishbook.compiler.loading import load_bots

    if not (isinstance(game, _ModuleType) and hasattr(game, "_rulebook")):
        raise TypeError(
            f"game must be a module that fishbook.load gave, not {game!r}; "
            "for a compiled file, `fishbook compile --bots` writes the bots beside it"
        )
    return load_bots(game, game._rulebook).bot(name, seed=seed)

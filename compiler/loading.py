"""From a rulebook to its module, as text or in memory."""

import zlib
from functools import lru_cache
from types import ModuleType
from typing import Any, cast
from weakref import WeakValueDictionary

from fishbook.compiler.runtime import Bots
from fishbook.dsl.model import Rulebook

PICKLED = ("Deal", "Match", "Move", "IllegalMove", "RulesError")
_in_use: WeakValueDictionary[str, ModuleType] = WeakValueDictionary()


def python_source(rulebook: Rulebook) -> str:
    from fishbook.compiler.lower import lower  # opening a pickle has no need of these
    from fishbook.compiler.targets.python import module_text

    return module_text(lower(rulebook))


def load_module(rulebook: Rulebook) -> ModuleType:
    module = module_from_source(python_source(rulebook))
    vars(module).setdefault("_rulebook", rulebook)
    return module


def load_bots(game: Any, rulebook: Rulebook) -> Bots:
    """The bots for the module of this rulebook. They are compiled once."""
    from fishbook.compiler.lower import lower
    from fishbook.compiler.targets.python import bots_text

    if "_bots" not in vars(game):
        module, source = ModuleType("bots"), bots_text(lower(rulebook, bots=True))
        exec(compile(source, "<generated bots>", "exec", dont_inherit=True), vars(module))
        vars(module)["_DEAL"] = game.Deal
        game._bots = module
    return cast(Bots, game._bots)


@lru_cache(maxsize=8)
def module_from_source(source: str) -> ModuleType:
    """Runs a generated module. One text gives one module, for as long as anything uses it."""
    if module := _in_use.get(source):
        return module
    module = ModuleType("game")
    exec(compile(source, "<generated game>", "exec", dont_inherit=True), vars(module))
    packed = zlib.compress(source.encode(), 1)

    def reduce(thing: Any, keep_alive: ModuleType = module) -> tuple[Any, ...]:
        """Another process cannot import this module, so its pickles carry its text."""
        arguments = (tuple(thing),) if isinstance(thing, tuple) else getattr(thing, "args", ())
        return revive, (packed, type(thing).__name__, arguments), thing.__getstate__()

    for name in PICKLED:
        getattr(module, name).__reduce__ = reduce
    _in_use[source] = module
    return module


@lru_cache(maxsize=8)
def unpacked(packed: bytes) -> ModuleType:
    return module_from_source(zlib.decompress(packed).decode())


def revive(packed: bytes, name: str, arguments: tuple[object, ...]) -> object:
    """Stored pickles name this function, so it must keep its name, place and parameters."""
    kind = getattr(unpacked(packed), name)
    return kind.__new__(kind, *arguments)

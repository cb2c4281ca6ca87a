"""Many deals stepped at once in native code. Needs the `vector` extra, and a C compiler."""

from collections.abc import Mapping as _Mapping
from os import PathLike as _PathLike

from fishbook.playtest.extras import require as _require

_require("numpy", "vector", __name__)

from fishbook.playtest.adapters.seating import Seating as _Seating  # noqa: E402
from fishbook.playtest.adapters.vector import VectorEnvironment as _Environment  # noqa: E402

__all__ = ["env"]


def env(
    rulebook: str | _PathLike[str],
    readings: _Mapping[str, str] | None = None,
    *,
    envs: int,
    players: int | None = None,
    seed: int | None = None,
) -> _Environment:
    """So many deals, with the PettingZoo environment's actions, observations and rewards.

    `rulebook` and `readings` are as for `fishbook.load`. `players` is by default the usual count.
    """
    return _Environment(_Seating(rulebook, readings, players), envs, seed)

"""Any rulebook as a PettingZoo environment. Needs the `pettingzoo` extra."""

from collections.abc import Mapping as _Mapping
from os import PathLike as _PathLike

from fishbook.playtest.extras import require as _require

_require("pettingzoo", "pettingzoo", __name__)

from fishbook._table.onlooker import show as _show  # noqa: E402
from fishbook.playtest.adapters.aec import Environment as _Environment  # noqa: E402
from fishbook.playtest.adapters.seating import Seating as _Seating  # noqa: E402

__all__ = ["env"]


def env(
    rulebook: str | _PathLike[str],
    readings: _Mapping[str, str] | None = None,
    *,
    players: int | None = None,
    render_mode: str | None = None,
    match: bool = False,
) -> _Environment:
    """An AEC environment with action masks, whose episodes are deals, or with `match`, matches.

    `rulebook` and `readings` are as for `fishbook.load`. `players` is by default the usual count.
    `render_mode` is "human", to print the table after each step, or "ansi".
    """
    return _Environment(_Seating(rulebook, readings, players, match), render_mode, _show)

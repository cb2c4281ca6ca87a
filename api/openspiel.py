"""Any rulebook as an OpenSpiel game. Needs the `openspiel` extra.

Once this is imported, `pyspiel.load_game("fishbook(rulebook=NAME)")` works too.
"""

from collections.abc import Mapping as _Mapping
from os import PathLike as _PathLike

from fishbook.playtest.extras import require as _require

_require("pyspiel", "openspiel", __name__)

from fishbook.playtest.adapters.seating import Seating as _Seating  # noqa: E402
from fishbook.playtest.adapters.spiel import SpielGame as _SpielGame  # noqa: E402

__all__ = ["load_game"]


def load_game(
    rulebook: str | _PathLike[str],
    readings: _Mapping[str, str] | None = None,
    *,
    players: int | None = None,
    match: bool = False,
    lazy_chance: bool = False,
    recall: bool | int = False,
) -> _SpielGame:
    """A `pyspiel.Game` of one deal, or with `match`, of a whole match.

    `rulebook` and `readings` are as for `fishbook.load`. `players` is by default the usual count.
    With `lazy_chance`, chance names each card only when the rules need it. `recall` gives an
    information state tensor: True for one deal's moves, or the number of rows that it is to have.
    """
    return _SpielGame(_Seating(rulebook, readings, players, match), lazy_chance, recall)

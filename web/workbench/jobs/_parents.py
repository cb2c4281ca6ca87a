"""The game that a text extends."""

from functools import lru_cache

from fishbook.dsl.check import Checked
from jobs._drafts import checked


def parent(text: str) -> Checked | None:
    """None if it extends nothing, or only common rules."""
    own = checked(text)
    ancestors = own.rulebook().ancestors
    if not (ancestors and own.layers) or own.layers.sources[-2].is_common:
        return None
    return _bundled(ancestors[0][1])


@lru_cache(maxsize=4)
def _bundled(file: str) -> Checked:
    return Checked(file)

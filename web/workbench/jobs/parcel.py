"""A game for the card table."""

from typing import Any

from fishbook._export import parcel
from fishbook.compiler.targets.js import UnfitError
from jobs import Refusal
from jobs._drafts import named


def run(text: str, name: str) -> dict[str, Any]:
    try:
        whole = parcel(named(text, name))
    except UnfitError as error:
        raise Refusal(f"A browser cannot play this game: {error}.") from None
    return {key: value for key, value in whole.items() if key not in ("game", "bots")}

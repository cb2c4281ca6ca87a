"""Searches a little further for a position in which a game differs from the one it extends."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from fishbook.harness.search import Difference, Pair, Search, responsible, searching
from jobs import Refusal
from jobs._drafts import FILE, checked
from jobs._layouts import kit, layout_of, layout_of_case
from jobs._parents import parent

_SECONDS = 0.4
_MOVES_TOLD = 4
"""After more than these, the position is drawn as it stands before the last."""
_MOVES_DRAWN = 6


def run(text: str) -> dict[str, object]:
    pair, search, tries = _begun(text)
    deadline = time.monotonic() + _SECONDS
    done = all(time.monotonic() < deadline for _ in tries)
    found = search.difference or pair.mismatch()
    return {
        "positions": search.positions,
        "deals": search.deals,
        "done": done,
        "found": found and _told(pair, found),
    }


@lru_cache(maxsize=2)
def _begun(text: str) -> tuple[Pair, Search, Iterator[int]]:
    if not (older := parent(text)):
        raise Refusal("This game extends no other.")
    pair, search = Pair(checked(text).rulebook(), older.rulebook()), Search()
    return pair, search, searching(pair, search)


def _told(pair: Pair, found: Difference) -> dict[str, object]:
    ours, theirs = pair.rulebooks
    case, play, earlier = found.case, found.case.play or (), 0
    layout = layout_of_case(ours, case) or layout_of_case(theirs, case)
    if len(play) > _MOVES_TOLD:
        earlier = len(play) - 1
        before = pair.games[0].replay(replace(case, play=play[:-1]))
        layout = layout_of(ours, before.position(), play[-1:])
    if found.about in ("the pack", "the number of players"):
        layout = None
    sides: list[dict[str, object]] = [{"lines": lines} for lines in found.outcomes]
    if found.about == "the moves" and found.plain:
        first, second = (game.replay(case).legal_moves() for game in pair.games)
        sides = [_moves(first, second), _moves(second, first)]
    return {
        "about": found.about,
        "kit": kit(ours, theirs),
        "layout": layout,
        "earlier": earlier,
        "games": [
            {"title": book.title, "rules": rules, **side}
            for book, rules, side in zip(pair.rulebooks, _rules(pair, found), sides, strict=True)
        ],
    }


def _moves(own: tuple[str, ...], other: tuple[str, ...]) -> dict[str, object]:
    shared = set(other)
    moves = sorted(own, key=lambda move: move in shared)
    drawn = [{"move": move, "only": move not in shared} for move in moves[:_MOVES_DRAWN]]
    return {"lines": [], "moves": drawn, "others": len(moves) - len(drawn)}


def _rules(pair: Pair, found: Difference) -> list[list[dict[str, object]]]:
    return [
        [
            {"text": each.text, "line": each.span.line if each.span.file == FILE else None}
            for each in origins
        ]
        for origins in responsible(*pair.rulebooks, found)
    ]

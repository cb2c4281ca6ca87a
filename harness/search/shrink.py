"""Making a case smaller while it still shows the same thing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, islice, product

from fishbook.harness.cases import BY_NAME, Case
from fishbook.harness.reference import Position
from fishbook.harness.verify import cards_in

_ATTEMPTS = 600
_SMALL_TABLE = 8
_RESEATED = {
    "hands", "piles", "turn", "last_taker", "builds", "table", "stock", "aside", "hidden", "shown",
    "turned", "previous", "round", "ready", "left", "over", "reversed", "deal", "first_move",
}  # fmt: skip
"""The keys that say nothing of seats, or that can be put right when seats change."""


def shrink(
    case: Case,
    shows: Callable[[Case], Case | None],
    positions: Callable[[Case], list[Position]] = lambda case: [],
    attempts: int = _ATTEMPTS,
) -> Case:
    """The smallest case found in so many attempts.

    `shows` returns a case if it still shows the thing, with any moves after that point cut off.
    `positions` gives the position at a case's start and after each of its moves.
    """
    tried: set[str] = set()
    while True:
        for smaller in _smaller(case, positions):
            key = repr((smaller.position, smaller.play))
            if key in tried:
                continue
            if len(tried) >= attempts:
                return case
            tried.add(key)
            if found := shows(smaller):
                case = found
                break
        else:
            return case


def _smaller(case: Case, positions: Callable[[Case], list[Position]]) -> Iterator[Case]:
    play = case.play or ()
    if play or case.position is None:
        for made, position in reversed(list(enumerate(positions(case)))):
            if made or case.position is None:
                yield replace(case, position=position, players=None, deck=None, play=play[made:])
    if case.position is None:
        return
    start = dict(case.position)
    for position in lesser_positions(start):
        yield replace(
            case, position=position, play=_without(play, _cards(start) - _cards(position))
        )
    for index, move in enumerate(play):
        for length in (1, len(start["hands"])):
            yield replace(case, play=play[:index] + play[index + length :])
        if index == 0 and " " in move and not move.startswith("call "):
            yield replace(case, play=(move.split()[0], *play[1:]))
    for position in _reseated(start):
        yield replace(case, position=position)


def _cards(position: Position) -> set[str]:
    return set(cards_in(position))


def _without(play: tuple[str, ...], gone: set[str]) -> tuple[str, ...]:
    """The moves, with no mention of these cards. One that is left with nothing to take trails."""
    moves = []
    for move in play:
        if move.split()[0] not in gone:
            words = [word for word in move.split() if word not in gone]
            moves.append(" ".join(words[: {"takes": -1, "on": 1}.get(words[-1])]))
    return tuple(moves)


def lesser_positions(position: Position, only: str = "") -> Iterator[Position]:
    """The position with something left out, the largest cuts first; under `only` if it is given."""
    keys = [key for key in position if key == only or not only]
    for key in keys:
        if key not in ("hands", "stage", "mover"):
            gone = ("asked", "stage", "mover", "answers", "next") if key == "asked" else (key,)
            yield {name: value for name, value in position.items() if name not in gone}
    for key in BY_NAME:
        for name in position[key] if key in keys and len(position[key]) > 1 else ():
            yield {**position, key: {k: v for k, v in position[key].items() if k != name}}
    if "builds" in keys and len(builds := position["builds"]) > 1:
        for index in range(len(builds)):
            yield {**position, "builds": builds[:index] + builds[index + 1 :]}
    for size in (128, 16, 8, 4, 2, 1):
        for key in ("piles", "hands"):
            for seat, cards in enumerate(position[key] if key in keys else ()):
                for rest in _cuts(cards, size):
                    before, after = position[key][:seat], position[key][seat + 1 :]
                    yield {**position, key: [*before, rest, *after]}
        for key in ("stock", "table", "aside", "hidden", "shown"):
            for rest in _cuts(position[key] if key in keys else "", size):
                yield {**position, key: rest}
    if "piles" in keys:
        yield from _evenly_cut(position, "table" in keys)
    if "table" in keys and len(table := position["table"].split()) <= _SMALL_TABLE:
        for kept in combinations(table, max(len(table) - 2, 0)) if table else ():
            yield {**position, "table": " ".join(kept)}


def _evenly_cut(position: Position, table_too: bool) -> Iterator[Position]:
    """A card less in each of two piles, or in one and on the table, which keeps a tie."""
    heaps = [*position["piles"], *[position.get("table", "")] * table_too]
    for one, other in combinations(range(len(heaps)), 2) if len(heaps) <= _SMALL_TABLE else ():
        for first, second in product(_cuts(heaps[one], 1), islice(_cuts(heaps[other], 1), 3)):
            cut = [{one: first, other: second}.get(at, heap) for at, heap in enumerate(heaps)]
            table = {"table": cut.pop()} if table_too else {}
            yield {**position, **table, "piles": cut}


def _cuts(text: str, size: int) -> Iterator[str]:
    cards = text.split()
    for start in range(0, len(cards), size):
        yield " ".join(cards[:start] + cards[start + size :])


def _reseated(position: Position) -> Iterator[Position]:
    """The position without one or two of its seats, or with the seat to move as seat 0."""
    if position.keys() - _RESEATED:
        return
    seats = range(len(position["hands"]))
    turn = position.get("turn", 0)
    sizes = range(max(len(seats) - 2, 1), len(seats)) if len(seats) <= _SMALL_TABLE else ()
    orders = [list(order) for size in sizes for order in combinations(seats, size)]
    for order in orders + [[*seats[turn:], *seats[:turn]]] * (turn != 0):
        new = {old: seat for seat, old in enumerate(order)}
        changed = dict(position)
        for key in position.keys() & {"hands", "piles"}:
            changed[key] = [[*position[key], *[""] * len(seats)][old] for old in order]
        for key in position.keys() & {"turn", "last_taker"}:
            changed[key] = new.get(position[key], 0)
        if "builds" in position:
            changed["builds"] = [
                {**build, "bound": sorted(new[s] for s in build.get("bound", ()) if s in new)}
                for build in position["builds"]
            ]
        yield changed

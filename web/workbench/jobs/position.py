"""The legal moves in a position, and what one move does there or why it is refused."""

import json
from functools import lru_cache
from heapq import nsmallest
from typing import Any, NamedTuple

from fishbook.dsl.model import Notation, NotationError, Rulebook
from fishbook.harness.cases import BY_NAME, Key, in_words, place_line
from fishbook.harness.verify import GameUnderTest
from jobs import Refusal
from jobs._drafts import checked
from jobs._layouts import Layout, layout_of, lines_of, read, reason, worth_telling

_MOVES_CLAIMED = 30
_ANY_STEP = "the deal is over"
"""An example must have one."""


class Laid(NamedTuple):
    """A deal after a layout's moves. `fault` says why its `moves` cannot be listed."""

    game: GameUnderTest
    deal: Any
    moves: list[str]
    fault: str


def run(text: str, layout: Layout, picked: list[str], move: str, most: int) -> dict[str, object]:
    """Lists only moves that name every `picked` card, and the `most` smallest of each sort."""
    game, deal, moves, fault = _laid(text, json.dumps(layout))
    groups: dict[str, list[str]] = {}
    for each in moves:
        words = each.split()
        if all(words.count(card) >= picked.count(card) for card in picked):
            groups.setdefault(" ".join(words[:2]), []).append(each)
    claims = _claims(game.rulebook, deal, deal)
    if 0 < len(moves) <= _MOVES_CLAIMED:
        claims.insert(0, {"about": "moves are", "value": "; ".join(moves), "telling": True})
    return {
        **_standing(game.rulebook, deal),
        "fault": fault,
        "count": len(moves),
        "groups": [
            {"moves": nsmallest(most, each, key=_size), "count": len(each)}
            for each in groups.values()
        ],
        "claims": claims,
        "trial": _trial(game, deal, move) if move else None,
    }


def _size(move: str) -> int:
    return move.count(" ")


@lru_cache(maxsize=4)
def _game(text: str, readings: tuple[tuple[str, str], ...]) -> GameUnderTest:
    return GameUnderTest(checked(text).rulebook(dict(readings)))


@lru_cache(maxsize=2)
def _laid(text: str, written: str) -> Laid:
    layout = json.loads(written)
    example = read(checked(text), [*lines_of(checked(text).rulebook(), layout), _ANY_STEP])
    if len(example.steps) > 1:
        raise Refusal("The further lines can only say how things stand at the start.")
    game = _game(text, tuple(example.readings.items()))
    try:
        deal = game.module.Deal.from_position(example.position)
        for move in layout["play"]:
            deal.play(move)
    except ValueError as error:
        raise Refusal(f"Play cannot get this far: {reason(error)}.") from None
    try:
        return Laid(game, deal, [str(move) for move in deal.legal_moves()], "")
    except game.module.RulesError as error:
        return Laid(game, deal, [], reason(error))


def _standing(rulebook: Rulebook, deal: Any) -> dict[str, object]:
    return {
        "now": layout_of(rulebook, deal.position()),
        "over": deal.over,
        "scores": deal.scores(),
        "sheet": list(_by_rule(deal).items()),
    }


def _by_rule(deal: Any) -> dict[str, list[int]]:
    sheets = deal.score_sheet()
    return {rule: [each.get(rule, 0) for each in sheets] for sheet in sheets for rule in sheet}


def _trial(game: GameUnderTest, deal: Any, move: str) -> dict[str, object]:
    """`after` is what it does. Without that, `why` it is refused or what then goes wrong."""
    rulebook, after = game.rulebook, deal.copy()
    try:
        move = Notation.of(rulebook).move(move)
    except NotationError as error:
        return {"move": move, "is": "no move", "why": str(error), "after": None, "claims": []}
    try:
        after.play(move)
    except (game.module.IllegalMove, game.module.RulesError) as error:
        verdict = "illegal" if isinstance(error, game.module.IllegalMove) else "broken"
        why = reason(error).removeprefix(f"{move} is illegal: ")
        claims = _claims(rulebook, deal, deal)
        return {"move": move, "is": verdict, "why": why, "after": None, "claims": claims}
    claims = _claims(rulebook, deal, after)
    standing = _standing(rulebook, after)
    return {"move": move, "is": "legal", "why": "", "after": standing, "claims": claims}


def _claims(rulebook: Rulebook, before: Any, after: Any) -> list[dict[str, object]]:
    """Lines that an example could end with, all true of `after`. The `telling` ones are news."""
    was, now = before.position(), worth_telling(rulebook, after.position())

    def claim(about: str, value: str, telling: bool = False) -> dict[str, object]:
        return {"about": about, "value": value, "telling": telling}

    def place(key: Key, value: Any, telling: bool = False) -> dict[str, object]:
        about = place_line(rulebook, key, "?").removesuffix(" ?")
        return claim(about, place_line(rulebook, key, value).removeprefix(f"{about} "), telling)

    claims = [
        place("table", now["table"], before is not after),
        place("hands", now["hands"]),
        place("piles", now["piles"]),
        claim("scores are", in_words(after.scores()), after.over or was["points"] != now["points"]),
    ]
    earlier = _by_rule(before)
    for rule, points in _by_rule(after).items():
        if points != earlier.get(rule) or after.over:
            claims.append(claim(f"{rule} scores", in_words(points)))
    for key in BY_NAME:
        for name, value in now.get(key, {}).items():
            if value != was[key][name]:
                claims.append(place((key, name), value))
    if not after.over:
        claims.append(place("turn", now["turn"]))
    return [*claims, claim("the deal is", "over" if after.over else "not over")]

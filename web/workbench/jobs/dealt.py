"""A position to start from: a new deal."""

from collections import Counter
from random import Random

from fishbook.harness.reference import Reference, ReferenceDeal, ThrownIn
from jobs import Refusal
from jobs._drafts import checked
from jobs._layouts import Layout, layout_of, reason

_DECKS = 8
_STOCK_KEPT = 4


def run(text: str, players: int, seed: int) -> Layout:
    """The stock is cut down to what the first turns need, to keep an example short."""
    game = Reference(checked(text).rulebook())
    try:
        position = _lively(game, players, Random(seed)).position()
    except ValueError as error:
        raise Refusal(f"No cards could be dealt: {reason(error)}.") from None
    if not (position.get("asked") or position["hidden"] or position["shown"]):
        draws = "turned" in game.keys or game.rulebook.refill
        position["stock"] = " ".join(position["stock"].split()[: _STOCK_KEPT if draws else 0])
    return layout_of(game.rulebook, position)


def _lively(game: Reference, players: int, rng: Random) -> ReferenceDeal:
    """One that opens with something to capture, if a few decks give one."""
    pack, deal = list(Counter(game.rulebook.copies(players)).elements()), None
    for _ in range(_DECKS):
        try:
            deal = game.deal(players, rng.sample(pack, len(pack)))
        except ThrownIn:
            continue
        if any(" takes " in move or move.startswith("call ") for move in deal.legal_moves()):
            break
    if deal is None:
        raise ValueError(f"{_DECKS} deals in a row were thrown in")
    return deal

"""What cards are worth in a pile, found by trying the game's own scoring."""

from collections.abc import Callable
from functools import lru_cache
from math import inf
from random import Random

from fishbook.playtest.engine.game import Game, Move

_SHARINGS = 24
_MOVES_KEPT = 1 << 14


@lru_cache(maxsize=4)
def card_worth(game: Game) -> dict[str, float]:
    """For each card, how far holding it at the end puts a side ahead of a rival, on average.

    The pack is shared out at random, and scored with the card in the one pile and then the other.
    Where there is only one side, the other pile is out of play.
    """
    module, rng = game.module, Random(0)
    players = max(game.rulebook.players, key=lambda count: len(game.pack(count)))
    pack, sides = game.pack(players), game.sides(players)
    rivals = max(2, sides)

    def lead(owners: list[int]) -> int:
        piles: list[list[str]] = [[] for _ in range(max(rivals, players))]
        for card, owner in zip(pack, owners, strict=True):
            piles[owner].append(card)
        texts = [" ".join(pile) if seat < sides else "" for seat, pile in enumerate(piles)]
        try:
            deal = module.Deal.from_position({"hands": [""] * players, "piles": texts[:players]})
        except module.RulesError:
            return 0
        ours, theirs, *_ = *deal.scores(), 0
        return theirs - ours if game.rulebook.lowest_wins else ours - theirs

    swings = dict.fromkeys(pack, 0)
    for _ in range(_SHARINGS):
        owners = [rng.randrange(rivals) for _ in pack]
        as_shared = lead(owners)
        for card in swings:
            at = pack.index(card)
            ours, theirs = (
                as_shared if owners[at] == side else lead([*owners[:at], side, *owners[at + 1 :]])
                for side in (0, 1)
            )
            swings[card] += ours - theirs
    return {card: swings.get(card, 0) / (min(2, sides) * _SHARINGS) for card in module.PACK}


@lru_cache(maxsize=4)
def move_worth(game: Game) -> Callable[[Move], tuple[float, float]]:
    """Gives the worth of the cards that a move wins, then minus that of those it lays down.

    A call comes after any card, so that a bot does not make a free one for ever.
    """
    worth = card_worth(game)

    def of(move: Move) -> tuple[float, float]:
        if move.kind == "call":
            return 0.0, -inf
        played = sum(worth[card] for card in move.cards)
        if move.kind == "capture":
            return round(played + sum(worth[card] for card in move.taken), 9), 0.0
        return 0.0, -played

    kept: Callable[..., tuple[float, float]] = lru_cache(maxsize=_MOVES_KEPT)(of)
    return kept

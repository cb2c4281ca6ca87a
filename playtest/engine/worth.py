"""What cards are worth in a pile, found by trying the game's own scoring."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from fishbook.playtest.engine.game import Game, Move

_SHARINGS = 24
_MOVES_KEPT = 1 << 14


@lru_cache(maxsize=4)
def card_worth(game: Game) -> dict[str, float]:
    """For each card, how far holding it at the end puts a side ahead of a rival, on average.

    The pack is shared out at random, and scored with the card in the one pile and then the other.
    """
    module, rng, players = game.module, Random(0), game.rulebook.players[0]
    pack, sides = module.PACK, game.sides(players)

    def lead(owners: list[int]) -> int:
        piles: list[list[str]] = [[] for _ in range(sides)]
        for card, owner in zip(pack, owners, strict=True):
            piles[owner].append(card)
        position = {"hands": [""] * players, "piles": [" ".join(pile) for pile in piles]}
        try:
            scores: list[int] = module.Deal.from_position(position).scores()
        except module.RulesError:
            return 0
        return scores[1] - scores[0] if game.rulebook.lowest_wins else scores[0] - scores[1]

    swings = dict.fromkeys(pack, 0)
    for _ in range(_SHARINGS if sides > 1 else 0):
        owners = [rng.randrange(sides) for _ in pack]
        as_shared = lead(owners)
        for card in swings:
            at = pack.index(card)
            ours, theirs = (
                as_shared if owners[at] == side else lead([*owners[:at], side, *owners[at + 1 :]])
                for side in (0, 1)
            )
            swings[card] += ours - theirs
    return {card: swing / (2 * _SHARINGS) for card, swing in swings.items()}


@lru_cache(maxsize=4)
def move_worth(game: Game) -> Callable[[Move], tuple[float, float]]:
    """Gives the worth of the cards that a move wins, then minus that of a card it lays down."""
    worth = card_worth(game)

    @lru_cache(maxsize=_MOVES_KEPT)
    def of(move: Move) -> tuple[float, float]:
        card, *rest = str(move).split()
        if rest[:1] == ["takes"]:
            return round(worth[card] + sum(worth.get(taken, 0) for taken in rest[1:]), 9), 0.0
        return 0.0, -worth[card]

    return of

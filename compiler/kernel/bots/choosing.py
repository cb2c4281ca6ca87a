"""The way in to every bot."""

from fishbook.compiler.kernel.bots.expert import think_hard
from fishbook.compiler.kernel.bots.greedy import rate_greedily
from fishbook.compiler.kernel.bots.guesses import survey
from fishbook.compiler.kernel.bots.inference import recall, remember
from fishbook.compiler.kernel.bots.ismcts import search_tree
from fishbook.compiler.kernel.bots.mind import mind
from fishbook.compiler.kernel.bots.options import list_options, put_first, real_move
from fishbook.compiler.plan.primitives import Moves

GREEDY_BOT, ISMCTS_BOT, EXPERT_BOT = 1, 2, 3
"""As `plan.BOTS` numbers them. The random bot is 0."""


def choose_move(moves: Moves, bot: int, budget: int, seed: int) -> int:
    """Which of the legal moves a bot makes. It spoils the deal.

    `learn_worth` must have run. The seed is from 1 to 2 ** 31 - 2, and `mind.chance` is the next.
    The expert brings `mind.memory` up to date, even if it is given only one move.
    """
    mind.chance = seed
    mind.work = 0
    mind.hopeful = False
    survey()
    list_options(moves)
    if bot == EXPERT_BOT:
        recall(budget // 8)
    if len(mind.options) > 1:
        if bot == GREEDY_BOT:
            rate_greedily()
        elif bot == ISMCTS_BOT:
            search_tree(budget)
        elif bot == EXPERT_BOT:
            think_hard(budget)
        put_first(1)
    if bot == EXPERT_BOT:
        remember(mind.ranked[0])
    return real_move(mind.ranked[0], moves)

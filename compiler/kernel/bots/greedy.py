"""The greedy bot: the best immediate gain, and of equals the move best liked."""

from fishbook.compiler.kernel.bots.guesses import imagine
from fishbook.compiler.kernel.bots.mind import BEYOND_ALL, mind
from fishbook.compiler.kernel.bots.options import move_in_guess
from fishbook.compiler.kernel.bots.worths import liking_for
from fishbook.compiler.kernel.results import appraise
from fishbook.compiler.kernel.staging import guarded
from fishbook.compiler.plan.primitives import card_of, taken_of, value_of

MOST_GUESSES = 20


@guarded
def rate_option(option: int) -> bool:
    chosen = move_in_guess(option)
    mind.merits[option] = appraise(card_of(chosen), taken_of(chosen), value_of(chosen))
    mind.likings[option] = liking_for(chosen)
    return True


def rate_greedily() -> None:
    """Rates every option in one guess. A guess in which the rules break down is made again."""
    for _ in range(MOST_GUESSES):
        if imagine():
            rated = 0
            for option in range(len(mind.options)):
                mind.merits[option] = -BEYOND_ALL
                if rate_option(option):
                    rated += 1
            if rated == len(mind.options):
                return

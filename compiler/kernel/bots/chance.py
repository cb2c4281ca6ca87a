"""Chance and small sums."""

from fishbook.compiler.kernel.bots.mind import CHANCE_MODULUS, LIKELY, mind
from fishbook.compiler.plan.primitives import Cards, Ints, cards_of


def chance_below(bound: int) -> int:
    """Lehmer's generator, whose products every target can hold."""
    mind.chance = mind.chance * 48271 % CHANCE_MODULUS
    return mind.chance % bound


def in_random_order(cards: Cards) -> Ints:
    order: Ints = []
    for card in cards_of(cards):
        order.append(card)
        other = chance_below(len(order))
        order[len(order) - 1] = order[other]
        order[other] = card
    return order


def odds_in(spot: int, card: int) -> int:
    return mind.memory[mind.odds_for_spot[spot] + card] if mind.odds_for_spot[spot] else LIKELY


def stir() -> None:
    """Shuffles the cards drawn, refusing swaps by Metropolis's rule to keep to the odds."""
    for at in range(1, len(mind.drawn)):
        other = chance_below(at + 1)
        card = mind.drawn[at]
        rival = mind.drawn[other]
        if mind.odds_for_spot[at] != mind.odds_for_spot[other]:
            mind.work += 1
            now = odds_in(at, card) * odds_in(other, rival)
            swapped = odds_in(at, rival) * odds_in(other, card)
            if swapped < now and chance_below(now) >= swapped:
                continue
        mind.drawn[at] = rival
        mind.drawn[other] = card


def zeros(length: int) -> Ints:
    numbers: Ints = []
    for _ in range(length):
        numbers.append(0)
    return numbers


def square_root(number: int) -> int:
    root = min(number, 256 + number // 1024)
    while root * root > number:
        root = (root + number // root) // 2
    return root


def logarithm(number: int) -> int:
    """Roughly the natural one, in hundredths."""
    whole = 0
    power = 1
    while 2 * power <= number:
        power *= 2
        whole += 1
    return 69 * whole + 69 * (number - power) // power

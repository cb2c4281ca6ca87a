"""Two-player Scopa, written and tuned for that one game: the yardstick for a generated module.

    python scopa_by_hand.py SECONDS

Card 4 * (value - 1) + suit is that bit of a mask, and suit 1 is diamonds. A move is the card and
the mask of what it takes. Nothing is checked: `play` trusts its move.
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

Move = tuple[int, int]

CLUBS = 0x1111111111
KINGS = 15 << 36
SEVEN_OF_DIAMONDS = 1 << 25
MERITS = (16, 12, 13, 14, 15, 18, 21, 10, 10, 10)
BITS = [1 << card for card in range(40)]


class Memo(dict[Any, Any]):
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __missing__(self, key: Any) -> Any:
        answer = self[key] = self.function(key)
        return answer


def find_groups(total: int, pool: int) -> list[int]:
    """From the highest card down, so that what is left to find is small and already known."""
    found = []
    while pool:
        card = pool.bit_length() - 1
        pool ^= BITS[card]
        rest = total - card // 4 - 1
        if rest:
            found += [BITS[card] | more for more in GROUPS[rest][pool & (1 << 4 * rest) - 1]]
        else:
            found.append(BITS[card])
    return found


def find_moves(card: int, pool: int) -> tuple[Move, ...]:
    return tuple([(BITS[card], taken) for taken in GROUPS[card // 4 + 1][pool] or [0]])


def find_summands(total: int, counts: int) -> int:
    """Every card of each value that is in some group, given how many of each are on the table."""
    pool = sum((1 << (counts >> at & 15)) - 1 << at for at in range(0, 4 * total, 4))
    used = 0
    for group in GROUPS[total][pool]:
        used |= group
    return ((used | used >> 1 | used >> 2 | used >> 3) & CLUBS) * 15


GROUPS = [Memo(partial(find_groups, total)) for total in range(11)]
SUMMANDS = [Memo(partial(find_summands, total)) for total in range(1, 11)]
BEST_MERIT = Memo(lambda held: max((MERITS[n] for n in range(10) if held >> 4 * n & 1), default=0))
ABOUT = {
    BITS[card]: (15 << card // 4 * 4, BITS[card // 4 * 4] - 1, SUMMANDS[card // 4], moves)
    for card in range(40)
    for moves in [Memo(partial(find_moves, card))]
}
"""For each card: its twins, the lower cards, which of those it can use, and its moves."""


def primiera(pile: int) -> int:
    merits = [BEST_MERIT[pile >> suit & CLUBS] for suit in range(4)]
    return sum(merits) if all(merits) else 0


class Deal:
    __slots__ = (
        "hand",
        "last_taker",
        "over",
        "piles",
        "stock",
        "sweeps",
        "table",
        "turn",
        "waiting",
    )

    def __init__(self, rng: Random) -> None:
        chance, self.table = rng.random, KINGS
        while (self.table & KINGS).bit_count() >= 3:
            deck = sorted(BITS, key=lambda card: chance())
            self.table = sum(deck[:4])
        self.hand, self.waiting, self.stock = deck[4:7], deck[7:10], deck[10:]
        self.piles, self.sweeps = [0, 0], [0, 0]
        self.turn = self.last_taker = 0
        self.over = False

    def legal_moves(self) -> tuple[Move, ...]:
        table = self.table
        counts = table - (table >> 1 & 0x5555555555)
        counts = (counts & 0x3333333333) + (counts >> 2 & 0x3333333333)
        listed: tuple[Move, ...] = ()
        for card in self.hand:
            twins, lower, summands, moves = ABOUT[card]
            listed += moves[table & twins or table & summands[counts & lower]]
        return listed

    def play(self, move: Move) -> None:
        card, taken = move
        hand, waiting, seat = self.hand, self.waiting, self.turn
        hand.remove(card)
        if taken:
            self.piles[seat] |= card | taken
            self.last_taker = seat
            self.table = table = self.table ^ taken
            if not table and (waiting or self.stock):
                self.sweeps[seat] += 1
        else:
            self.table |= card
        self.turn = 1 - seat
        if waiting:
            self.hand, self.waiting = waiting, hand
        elif stock := self.stock:
            self.hand, self.waiting, self.stock = stock[:3], stock[3:6], stock[6:]
        else:
            self.piles[self.last_taker] |= self.table
            self.over = True

    def scores(self) -> list[int]:
        (ours, theirs), scores = self.piles, self.sweeps.copy()
        for lead in (
            ours.bit_count() - 20,
            (ours & CLUBS << 1).bit_count() - 5,
            (ours & SEVEN_OF_DIAMONDS) - (theirs & SEVEN_OF_DIAMONDS),
            primiera(ours) - primiera(theirs),
        ):
            if lead:
                scores[lead < 0] += 1
        return scores


def main(seconds: float) -> None:
    rng, deals, points, began = Random(1), 0, 0, time.process_time()
    while time.process_time() - began < seconds:
        for _ in range(50):
            deal = Deal(rng)
            while not deal.over:
                deal.play(rng.choice(deal.legal_moves()))
            points += sum(deal.scores())
        deals += 50
    rate = deals / (time.process_time() - began)
    print(f"{rate:.0f} deals/s, {points / deals:.3f} points a deal")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 3)

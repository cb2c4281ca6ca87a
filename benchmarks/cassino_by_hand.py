"""Two-player Cassino, written and tuned for that one game: a yardstick for a generated module.

    python cassino_by_hand.py SECONDS

Card 4 * (rank - 1) + suit is that bit of a mask; suit 1 is diamonds and suit 3 spades. A move is
the card, the mask of what it takes and the value of its build. Each is listed once, in no set
order. Nothing is checked: `play` trusts its move.
"""

import sys
import time
from functools import partial
from random import Random

from scopa_by_hand import GROUPS, SUMMANDS, Memo

Move = tuple[int, int, int]

SPADES = 0x8888888888888
BITS = [1 << card for card in range(52)]
RANK = {BITS[card]: card // 4 + 1 for card in range(52)}
UP_TO = [(1 << 4 * total) - 1 for total in range(11)]


def find_unions(total: int, pool: int) -> tuple[int, ...]:
    """Every way to take one or more separate groups."""
    found = {0}
    for group in GROUPS[total][pool]:
        found.update([cards | group for cards in found if not cards & group])
    found.remove(0)
    return tuple(found)


def find_joins(lacking: int, value: int, pool: int) -> tuple[int, ...]:
    """A group that supplies what a card lacks of the value, and any groups of that value."""
    firsts, more = GROUPS[lacking][pool & UP_TO[lacking]], UNIONS[value][pool]
    return (*firsts, *{a | b for a in firsts for b in more if not a & b})


def find_useful(counts: int) -> tuple[int, ...]:
    """For each total, the cards that are in some group, given how many of each rank there are."""
    return (0, *[SUMMANDS[total - 1][counts & UP_TO[total]] for total in range(1, 11)])


def find_pairings(card: int, twins: int) -> tuple[Move, ...]:
    ones = [(card, twin, 0) for twin in BITS if twin & twins]
    return (*ones, (card, twins, 0)) if len(ones) == 3 else tuple(ones)


UNIONS = [Memo(partial(find_unions, total)) for total in range(11)]
JOINS = [[Memo(partial(find_joins, own, value)) for value in range(11)] for own in range(11)]
USEFUL = Memo(find_useful)
COURTS = {
    card: (15 << 4 * RANK[card] - 4, Memo(partial(find_pairings, card))) for card in BITS[40:]
}
TRAIL = {card: (card, 0, 0) for card in BITS}


def find_aims(ranks: tuple[int, ...]) -> tuple[tuple[int, tuple[int, ...]], ...]:
    """For each card of a hand, its rank and the values that it could build for the others."""
    return tuple(
        (own, tuple({rank for rank in ranks[:at] + ranks[at + 1 :] if own <= rank <= 10}))
        for at, own in enumerate(ranks)
    )


AIMS = Memo(find_aims)


class Deal:
    __slots__ = (
        "builds",
        "hands",
        "last_taker",
        "loose",
        "over",
        "piles",
        "ranks",
        "stock",
        "sweeps",
        "turn",
    )

    def __init__(self, rng: Random) -> None:
        chance = rng.random
        self.stock = sorted(BITS, key=lambda card: chance())
        self.loose = sum(self.stock[48:])
        del self.stock[48:]
        self.builds: list[tuple[int, int, int, bool]] = []  # cards, value, seats bound, if single
        self.piles, self.sweeps = [0, 0], [0, 0]
        self.turn = self.last_taker = 0
        self.over = False
        self.deal_hands()

    def deal_hands(self) -> None:
        stock = self.stock
        self.hands = hands = [sorted(stock[-4:]), sorted(stock[-8:-4])]
        self.ranks = [list(map(RANK.__getitem__, hand)) for hand in hands]
        del stock[-8:]

    def legal_moves(self) -> list[Move]:
        loose, seat, builds = self.loose, self.turn, self.builds
        counts = (loose & 0xFFFFFFFFFF) - (loose >> 1 & 0x5555555555)
        useful = USEFUL[(counts & 0x3333333333) + (counts >> 2 & 0x3333333333)]
        ranks = self.ranks[seat]
        owned = builds and [build for build in builds if build[2] >> seat & 1]
        moves: list[Move] = []
        add = moves.append
        for card, (own, aims) in zip(self.hands[seat], AIMS[tuple(ranks)]):  # noqa: B905
            if not owned:
                add(TRAIL[card])
            if own > 10:
                twins, pairings = COURTS[card]
                moves += pairings[loose & twins]
                continue
            start = len(moves)
            if useful[own]:
                for taken in UNIONS[own][loose & useful[own]]:
                    add((card, taken, 0))
            if builds:
                for heap, value, _, _ in builds:
                    if value == own:
                        moves += [(card, heap | move[1], 0) for move in moves[start:]]
                        add((card, heap, 0))
                for heap, value, _, single in builds:
                    if value in aims:
                        if value == own:
                            add((card, heap, value))
                            extras = UNIONS[own][loose & useful[own]]
                        elif first := useful[value - own]:
                            extras = JOINS[value - own][value][loose & (first | useful[value])]
                        else:
                            extras = ()
                        for taken in extras:
                            add((card, heap | taken, value))
                    if single and (value := value + own) in aims:
                        add((card, heap, value))
                        for taken in UNIONS[value][loose & useful[value]]:
                            add((card, heap | taken, value))
            for value in aims:
                if first := useful[value - own]:
                    for taken in JOINS[value - own][value][loose & (first | useful[value])]:
                        add((card, taken, value))
                elif value == own:
                    for taken in UNIONS[own][loose & useful[own]]:
                        add((card, taken, value))
            if owned and own not in aims:  # the last card for a build of its own must take it
                for heap, value, _, _ in owned:
                    if value == own:
                        moves[start:] = [move for move in moves[start:] if move[1] & heap]
        return moves

    def play(self, move: Move) -> None:
        card, taken, value = move
        seat = self.turn
        hand = self.hands[seat]
        at = hand.index(card)
        del hand[at], self.ranks[seat][at]
        if not taken:
            self.loose |= card
        else:
            bound, single = 1 << seat, True
            heaps = taken & ~self.loose
            self.loose &= ~taken
            if heaps:
                for heap, former, seats, _ in self.builds:
                    if heap & heaps and former == value:
                        bound |= seats
                self.builds = [build for build in self.builds if not build[0] & heaps]
            if value:
                total, cards = RANK[card], taken
                while cards and single:
                    total += RANK[cards & -cards]
                    cards &= cards - 1
                    single = total <= value
                self.builds.append((card | taken, value, bound, single))
            else:
                self.piles[seat] |= card | taken
                self.last_taker = seat
                if not (self.loose or self.builds):
                    self.sweeps[seat] += 1
        self.turn = 1 - seat
        if seat and not hand:
            if self.stock:
                self.deal_hands()
            else:
                self.piles[self.last_taker] |= self.loose
                self.over = True

    def scores(self) -> list[int]:
        return [
            sweeps
            + 3 * (pile.bit_count() > 26)
            + ((pile & SPADES).bit_count() > 6)
            + 2 * (pile >> 37 & 1)
            + (pile >> 7 & 1)
            + (pile & 15).bit_count()
            for pile, sweeps in zip(self.piles, self.sweeps, strict=True)
        ]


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

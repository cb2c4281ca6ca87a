"""Moves that are nearly legal, on which a module's `play` and its list of moves must agree."""

from random import Random

from fishbook.harness.reference import ReferenceDeal


def near_miss(reference: ReferenceDeal, rng: Random) -> str:
    """A legal move, or a part of the table, with one or two things changed."""
    state, texts = reference.state, reference.state.pack.texts
    move = reference.move(rng.choice(legal)) if (legal := reference.legal_moves()) else None
    held = state.hands[state.turn] + ([] if state.turned is None else [state.turned])
    table = sorted(state.table())
    card = move.card if move else rng.choice(state.pack.cards)
    taken, value = (set(move.taken), move.value) if move else (set(), 0)
    for _ in range(rng.choice([1, 1, 2])):
        change = rng.randrange(9)
        if change <= 1 and held:
            card = rng.choice(held)
        elif change <= 3 and table:
            taken ^= {rng.choice(table)}
        elif change == 4:
            taken = set(rng.sample(table, rng.choice([0, len(table), rng.randint(0, len(table))])))
        elif change == 5 and move:
            taken |= reference.move(rng.choice(legal)).taken
        elif change == 6:
            taken ^= set(rng.choice([*(b.cards for b in state.builds), *state.piles]))
        elif change == 7:
            total = sum(min(state.pack.values(each), default=0) for each in {card, *taken})
            value = rng.choice([0, total, value + 1, *state.pack.values(rng.choice([card, *held]))])
        elif change == 8:
            card = rng.choice([card, rng.choice(state.pack.cards)])
    if reference.game.offers.builds and rng.random() < 0.2:
        value = sum(min(state.pack.values(each), default=0) for each in {card, *taken})
    listed = state.pack.write(sorted(taken))
    if not taken:
        return texts[card]
    return f"{texts[card]} builds {value} on {listed}" if value else f"{texts[card]} takes {listed}"

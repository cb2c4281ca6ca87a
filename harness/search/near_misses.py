"""Moves that are nearly legal, on which a module's `play` and its list of moves must agree."""

from random import Random

from fishbook.dsl import limits
from fishbook.harness.reference import Move, ReferenceDeal, State


def near_miss(reference: ReferenceDeal, rng: Random) -> str:
    """A legal move, or a part of the table, with one or two things changed."""
    state, offers = reference.state, reference.game.offers
    move = reference.move(rng.choice(legal)) if (legal := reference.legal_moves()) else None
    if state.calls and rng.random() < (0.8 if move and move.call else 0.15):
        return state.text(_call(state, move, rng))
    held = state.hands[state.turn] + state.turned_up()
    table = sorted(state.table())
    card, *others = sorted(move.cards) if move and move.cards else [rng.choice(state.pack.cards)]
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
            heaps = [heap for heap, _ in state.heaps()][1:]
            heap = list(rng.choice([*(build.laid for build in state.builds), *heaps]))
            taken ^= set(rng.choice([heap, heap, heap[-1:]]))
        elif change == 7:
            total = sum(min(state.pack.values(each), default=0) for each in {card, *taken})
            value = rng.choice([0, total, value + 1, *state.pack.values(rng.choice([card, *held]))])
        elif change == 8:
            card = rng.choice([card, rng.choice(state.pack.cards)])
    if offers.builds and rng.random() < 0.2:
        value = sum(min(state.pack.values(each), default=0) for each in {card, *taken})
    if held and rng.random() < (0.3 if offers.sizes[1:] else 0.02):
        others = rng.sample(held, min(rng.randint(0, 2), len(held)))
    if value > 0 and (taken or rng.random() < 0.3):
        return state.text(Move(frozenset([card]), "build", frozenset(taken), value))
    cards = frozenset([card, *others][: limits.TOGETHER])
    return state.text(Move(cards, "capture" if taken else "trail", frozenset(taken)))


def _call(state: State, move: Move | None, rng: Random) -> Move:
    """Mostly the move's own call, naming something close to what that names."""
    if not (move and move.call and rng.random() < 0.7):
        move = Move(frozenset(), "call", call=rng.choice(list(state.calls)))
    call, pack = state.calls[move.call], state.pack
    if call.names in ("rank", "suit"):
        return move._replace(
            word=rng.choice(list(pack.ranks if call.names == "rank" else pack.suits))
        )
    if call.names == "number":
        near = [move.value - 1, move.value + 1, call.low - 1, call.high, call.high + 1]
        return move._replace(value=rng.choice(near))
    if call.names is None:
        return move
    place = rng.choice([state.hands[state.turn], sorted(state.table()), sorted(state.in_play())])
    named = move.named ^ {rng.choice(place or pack.cards)} or frozenset([rng.choice(pack.cards)])
    total = sum(min(pack.values(card), default=0) for card in named)
    return move._replace(named=named, value=max(rng.choice([move.value, total]), 1))

"""Which rules have a say in an example, and which in random play.

A rule fires when it makes a difference: it gives a move that stands, takes one away, or changes
cards, points or counters. A term fires when it is worked out.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from random import Random

from fishbook.dsl.model import Example, Rulebook
from fishbook.dsl.model import parts as p
from fishbook.harness.cases import Case
from fishbook.harness.reference import Firing, Reference, ReferenceDeal
from fishbook.harness.search import chance

_TO_MOVES = ("offered", "added to", "banned", "outranked")
_MOVES = {"deal": 300, "position": 6}
_CROWDED = 400
_POSITIONS_A_DEAL = 30
_FEW_CARDS = 16


def fired_in(game: Reference, example: Example) -> set[str]:
    """A rule for moves counts only if the example asks about a move that it had a say in."""
    trace: list[Firing] = []
    fired: set[str] = set()
    with suppress(ValueError):  # the deal may be thrown in, or a seat have no move
        start = Case(position=example.position, players=example.players)
        if example.deck is None:
            deal = game.start(start, trace)
        else:
            deal = game.deal(example.players, example.deck, trace)
        for step in example.steps:
            if step.kind in ("play", "legal", "illegal", "moves"):
                fired |= _fired_on_moves(deal, None if step.kind == "moves" else step.value)
            if step.kind == "play":
                deal.play(step.value)
    return fired | _acted(trace) | _barred_calls(trace)


def _acted(trace: list[Firing]) -> set[str]:
    return {firing.rule for firing in trace if firing.did not in (*_TO_MOVES, "ran")}


def _barred_calls(trace: list[Firing]) -> set[str]:
    """Such a ban may leave one answer, which is made at once, so that no move shows it."""
    return {each.rule for each in trace if each.did == "banned" and each.move.startswith("call ")}


def _fired_on_moves(deal: ReferenceDeal, move: str | None = None) -> set[str]:
    if deal.over:
        return set()
    state, trace = deal.state.copy(), list[Firing]()
    state.trace = trace
    legal = deal.game.offers.moves(state)
    return _acted(trace) | {
        firing.rule
        for firing in trace
        if firing.did in _TO_MOVES
        and move in (None, firing.move)
        and (firing.did != "offered" or firing.move in legal)
    }


def fired_at_random(game: Reference, sought: set[str], rng: Random) -> Iterator[set[str]]:
    """Without end, the rules that fire from one start: a whole deal, or a built position.

    Positions are rich in the cards that the `sought` rules name. None is used in which a seat
    holds more cards than any has in the whole deals.
    """
    rulebook = game.rulebook
    favoured = _named_cards(rulebook, sought)
    positions = chance.Positions([rulebook], favoured)
    largest_hand = 0
    for tried in count():
        whole = tried < len(rulebook.players) or tried % _POSITIONS_A_DEAL == 0
        if whole or tried % 3 == 0:
            counts = rulebook.players
            players = counts[tried] if tried < len(counts) else rng.choice(counts)
            start = Case(
                players=players, deck=" ".join(chance.deck(rng, rulebook, players, favoured))
            )
        else:
            position = positions.build(rng, ending=tried % 4 == 0)
            hands = [" ".join(hand.split()[:largest_hand]) for hand in position["hands"]]
            start = Case(position={**position, "hands": hands})
        trace: list[Firing] = []
        fired: set[str] = set()
        with suppress(ValueError):
            deal = game.start(start, trace)
            for _ in range(_MOVES["deal" if whole else "position"]):
                largest_hand = max(largest_hand, *map(len, deal.state.hands))
                fired |= _fired_on_moves(deal)
                if not 0 < len(moves := deal.legal_moves()) <= _CROWDED:
                    break
                deal.play(chance.choose(rng, moves, eager=rng.random() < 0.5))
        yield fired | _acted(trace) | _barred_calls(trace)


def _named_cards(rulebook: Rulebook, names: set[str]) -> set[str]:
    rules = tuple(rule for rule in rulebook.rules if rule.origin.name in names)
    sets = [part.faces for part in p.parts(rules) if isinstance(part, p.Fixed)]
    return {face for faces in sets if len(faces) <= _FEW_CARDS for face in faces}

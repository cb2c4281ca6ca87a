"""Whether a module keeps secrets: two deals that a seat cannot tell apart must look alike to it.

The reference makes the second deal from the first, by changing only what that seat cannot see.
Where the rules themselves go by something unseen, they tell the seat, and no module is to blame.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.model.rules import FaceDown
from fishbook.harness.cases import OUR_FAULT
from fishbook.harness.reference import (
    Card,
    CardSet,
    Firing,
    Move,
    Position,
    ReferenceDeal,
    State,
)
from fishbook.harness.search import chance
from fishbook.harness.search.near_misses import near_miss
from fishbook.harness.verify import GameUnderTest

_TEXTS = 4
_SHARE_OF_POSITIONS = 0.25
"""Of those at which nothing is secret but hands and stock, and no call is on offer."""

Swap = Mapping[Card, Card]


@dataclass
class Leak(Exception):
    """A seat is told `first` in one position and `second` in another that looks the same to it."""

    about: str
    seat: int
    first: object
    second: object
    positions: tuple[Position, Position]


class Probed(NamedTuple):
    """One deal: how many pairs of positions were compared, and how many the rules told apart."""

    pairs: int
    given_away: int


class _Twins(NamedTuple):
    """A position and its double, as the module and as the reference hold them."""

    seat: int
    deals: tuple[Any, Any]
    references: tuple[ReferenceDeal, ReferenceDeal]
    swap: Swap

    def alike(self, about: str, first: object, second: object) -> None:
        if first != second:
            one, other = (deal.position() for deal in self.deals)
            raise Leak(about, self.seat, first, second, (one, other))


def probe_secrecy(game: GameUnderTest, players: int, rng: Random) -> Probed:
    """Plays one deal, and along it compares positions with their doubles. Raises `Leak`."""
    pairs = given_away = 0
    with suppress(ValueError):  # the rules break down or are too crowded, which others report
        deal = game.module.Deal(players, seed=rng.getrandbits(32))
        for _ in range(4 * len(game.reference.pack.cards)):
            if deal.over:
                break
            position = deal.position()
            move = chance.choose(rng, deal.legal_moves())
            if _is_secretive(position, str(move)) or rng.random() < _SHARE_OF_POSITIONS:
                reference = game.reference.from_position(position)
                for seat in {deal.turn, rng.randrange(players)}:
                    playing = None if seat == deal.turn else reference.move(str(move))
                    if twins := _twins(game, position, reference, seat, playing, rng):
                        pairs += 1
                        given_away += not _compare(game, twins, playing, rng)
            deal.play(move)
    return Probed(pairs, given_away)


def _is_secretive(position: Position, move: str) -> bool:
    return move.startswith("call ") or bool(position.get("hidden") or position.get("answers"))


def _compare(game: GameUnderTest, twins: _Twins, playing: Move | None, rng: Random) -> bool:
    """False if the rules offer the seat different moves in the two."""
    seat, (first, second) = twins.seat, twins.deals
    twins.alike("its view", json.dumps(first.view(seat)), json.dumps(second.view(seat)))
    if playing:
        _compare_told(twins, playing, rng)
        return True
    (moves, reasons), (other_moves, other_reasons) = (
        _judged(reference, seat) for reference in twins.references
    )
    if moves != other_moves:
        return False
    twins.alike("its visible moves", list(first.visible_moves()), list(second.visible_moves()))
    legal = {text for reference in twins.references for text in reference.legal_moves()}
    texts = {near_miss(rng.choice(twins.references), rng) for _ in range(_TEXTS)} - legal
    for text in sorted(texts) if reasons == other_reasons else ():
        twins.alike(f"why {text} is refused", *(_refusal(game, d, text) for d in twins.deals))
    return True


def _judged(reference: ReferenceDeal, seat: int) -> tuple[set[str], set[Firing]]:
    """The seat's moves, and what each rule did to them, with unseen cards masked."""
    state = reference.state.copy()
    state.trace, state.masked = [], state.unseen_by(seat)
    moves = reference.game.offers.moves(state).values()
    return {state.text(move, state.masked) for move in moves}, {f for f in state.trace if f.move}


def _refusal(game: GameUnderTest, deal: Any, text: str) -> str:
    try:
        deal.copy().play(text)
    except game.module.IllegalMove as error:
        return str(error)
    return "it is accepted"


def _compare_told(twins: _Twins, move: Move, rng: Random) -> None:
    """Another seat's move must be told as its counterpart is, and a secret one as any other."""
    reference, double = twins.references
    counterpart = double.state.text(_swapped_move(move, twins.swap))
    rivals = [
        text
        for text in double.legal_moves()
        if _is_held(double.state)
        or (move.call and double.move(text).call == move.call and _is_secret(double.state, move))
    ]
    if not rivals and counterpart not in double.legal_moves():
        return
    other = rng.choice(rivals) if rivals else counterpart
    if bool(reference.face_down(move)) == bool(double.face_down(double.move(other))):
        told = [
            deal._told(next(each for each in deal.legal_moves() if str(each) == text), twins.seat)
            for deal, text in zip(twins.deals, (reference.state.text(move), other), strict=True)
        ]
        twins.alike("another seat's move", *told)


def _is_held(state: State) -> bool:
    return bool(state.asked) and state.asked[0].at_once


def _is_secret(state: State, move: Move) -> bool:
    return bool(move.call) and (state.calls[move.call].secret or _is_held(state))


def _twins(
    game: GameUnderTest,
    position: Position,
    reference: ReferenceDeal,
    seat: int,
    playing: Move | None,
    rng: Random,
) -> _Twins | None:
    """None if the double would not stand still, as when a question lapses in it."""
    state = reference.state.copy()
    cards = sorted(state.unseen_by(seat) - _named_aloud(reference, seat, playing))
    swap = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
    _swap_cards(state, swap, seat)
    _change_secrets(ReferenceDeal(game.reference, state), seat, rng)
    written = ReferenceDeal(game.reference, state).position()
    positions = position, {key: written.get(key, value) for key, value in position.items()}
    with suppress(ValueError):
        double = game.reference.from_position(positions[1])
        ahead = double.position() | {"steps": written["steps"]}
        if ahead == written and double.legal_moves():
            first, second = map(game.module.Deal.from_position, positions)
            as_read = ReferenceDeal(game.reference, state)
            return _Twins(seat, (first, second), (reference, as_read), swap)
    return None


def _named_aloud(reference: ReferenceDeal, seat: int, playing: Move | None) -> CardSet:
    """The cards that the seat knows of, or is about to, though it may not see where they lie."""
    state, pack = reference.state, reference.state.pack
    known = set(state.previous if not state.rulebook.rules_of(FaceDown) else ())
    known |= {card for card in pack.cards if pack.texts[card] in state.rulebook.wild}
    for variable in state.rulebook.variables:
        for slot, entry in enumerate(state.variables[variable.name]):
            if variable.kind == "cards" and state.may_see(variable, slot, seat):
                known |= entry
    for owner, answer in state.answers:
        known |= answer.named if owner == seat else set()
    if playing and not _is_secret(state, playing):
        known |= playing.named | (playing.taken - state.hidden)
        known |= set() if reference.face_down(playing) else playing.cards
    return frozenset(copy for card in known for copy in pack.copies[pack.texts[card]])


def _swapped(cards: Iterable[Card], swap: Swap) -> Iterator[Card]:
    return (swap.get(card, card) for card in cards)


def _swapped_move(move: Move, swap: Swap) -> Move:
    cards, taken, named = (
        frozenset(_swapped(c, swap)) for c in (move.cards, move.taken, move.named)
    )
    return move._replace(cards=cards, taken=taken, named=named)


def _swap_cards(state: State, swap: Swap, seat: int) -> None:
    """Each card takes the other's place, and all that is remembered of it."""
    for heap in (*state.hands, *[heap for heap, _ in state.heaps()], state.stock):
        heap[:] = _swapped(heap, swap)
    state.builds = [replace(b, laid=tuple(_swapped(b.laid, swap))) for b in state.builds]
    state.turned = next(_swapped(state.turned_up(), swap), None)
    for name in ("aside", "hidden", "shown", "left", "previous"):
        setattr(state, name, frozenset(_swapped(getattr(state, name), swap)))
    state.seen = [frozenset(_swapped(cards, swap)) for cards in state.seen]
    state.answers = [(owner, _swapped_move(move, swap)) for owner, move in state.answers]
    for entries in state.variables.values():
        entries[:] = [frozenset(_swapped(e, swap)) if type(e) is frozenset else e for e in entries]
    unseen, wild = state.unseen_by(seat), state.pack.wild
    state.pack = state.pack.with_wild({c: taken for c, taken in wild.items() if c not in unseen})


def _change_secrets(double: ReferenceDeal, seat: int, rng: Random) -> None:
    """Counters, variables, counts of calls and held answers."""
    state = double.state
    for name, thing in state.declared.items():
        entries: list[Any] = (
            state.counters[name] if name in state.counters else state.variables[name]
        )
        for slot, entry in enumerate(entries):
            if state.may_see(thing, slot, seat):
                continue
            if isinstance(entry, frozenset):
                entries[slot] = entry ^ {rng.choice(state.pack.cards)}
            elif isinstance(entry, tuple):
                entries[slot] = entry[1:] if entry else (rng.randrange(state.players),)
            else:
                entries[slot] = (
                    entry + 1 if name in state.counters else rng.randrange(state.players)
                )
    for name, counts in state.called.items():
        for owner in range(state.players) if state.calls[name].secret else ():
            counts[owner] = counts[owner] if owner == seat else rng.randrange(3)
    for at, (owner, answer) in enumerate(state.answers):
        if owner != seat:
            name = rng.choice(state.asked[0].calls)
            others = double.game.offers.namings(double.scope(owner), name)
            state.answers[at] = owner, rng.choice(others or [answer])


def diagnose_leak(game: GameUnderTest, leak: Leak) -> Diagnostic:
    lines = [
        f"in one:       {leak.first}",
        f"in the other: {leak.second}",
        f"These positions differ only in what seat {leak.seat} cannot see:",
        *[f"  {json.dumps(position)}" for position in leak.positions],
        OUR_FAULT,
    ]
    message = f"the generated module tells seat {leak.seat} something unseen, in {leak.about}"
    return Diagnostic(game.rulebook.span, message, "\n".join(lines), "leak")

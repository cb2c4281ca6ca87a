"""The moves on offer in the reference interpreter: every candidate, then each rule in its turn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal

from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import (
    AlsoTake,
    Ban,
    Build,
    BuildsFor,
    Compulsion,
    Preference,
    Rule,
    Take,
    Trail,
)
from fishbook.harness.reference.groups import Item, groups, unions, within_limit
from fishbook.harness.reference.pack import NO_CARDS, Card, CardSet, Pack
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Firing, Heap, Move, State


class Offers:
    """Lists the moves of one game. `tried` counts the candidates so far, as a measure of work."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.tried = 0
        self.takes, self.extras = rulebook.rules_of(Take), rulebook.rules_of(AlsoTake)
        self.trails, self.bans = rulebook.rules_of(Trail), rulebook.rules_of(Ban)
        self.builds, self.aims = rulebook.rules_of(Build), rulebook.rules_of(BuildsFor)
        self.duties = rulebook.rules_of(Compulsion)
        self.choices = sorted(rulebook.rules_of(Preference), key=lambda rule: rule.subject is None)
        self.by_its_value = {
            rule.origin.name
            for rule in self.takes
            if isinstance(rule.total, p.WithIt) or p.Its(p.PLAYING_VALUE) in p.parts(rule.total)
        }

    def moves(self, state: State) -> dict[str, Move]:
        """The legal moves, by their texts."""
        turn = Scope(state, state.turn, self.can_capture, turned=state.turned is not None)
        hand = sorted(state.hands[state.turn]) if state.turned is None else [state.turned]
        moves: list[Move] = []
        for card in hand:
            moves += self._outrank(turn, self._captures(turn, card))
            moves += self._trails(turn, card)
            moves += self._builds(turn, card)
        for choice in self.choices:
            moves = _prefer(turn, choice, moves)
        for duty in self.duties:
            moves = _compel(turn, duty, moves)
        by_text: dict[str, Move] = {}
        for move in moves:
            text = state.text(move)
            if text not in by_text or _fit(state, move) > _fit(state, by_text[text]):
                by_text[text] = move
        within_limit(by_text)
        return dict(sorted(by_text.items()))

    def can_capture(self, state: State, seat: int) -> bool:
        turn = Scope(state, seat, self.can_capture)
        return any(self._captures(turn, card) for card in state.hands[seat])

    def _captures(self, turn: Scope, card: Card) -> list[tuple[Take, set[Move]]]:
        """The card's captures that no rule bans, under the rules that give them."""
        found = []
        for rule in self.takes:
            moves = set()
            bare = turn.about(Move(card, "capture"))
            for scope in bare.each(rule.each) if rule.each else [bare]:
                if card not in scope.cards(rule.subject):
                    continue
                for taken in self._takings(scope, rule, card):
                    self.tried += 1
                    move = Move(card, "capture", taken)
                    if rule.condition is None or scope.about(move).holds(rule.condition):
                        move = self._add_extras(turn, move)
                        _note(turn, rule, "offered", [move])
                        if not self._banned(turn, move):
                            moves.add(move)
            if moves:
                found.append((rule, moves))
        return found

    def _takings(self, scope: Scope, rule: Take, card: Card) -> set[CardSet]:
        pack = scope.state.pack
        cards, builds = _within_reach(scope, rule.pool)
        if rule.total is None:
            if rule.quantity == "every":
                cards = cards.union(*[build.cards for build in builds])
            return _singles(rule, cards)
        if rule.origin.name in self.by_its_value:
            values = pack.values(card, p.PLAYING_VALUE)
            totals = {scope.but(played_as=value).number(rule.total) for value in values}
        else:
            totals = {scope.number(rule.total)}
        found: set[CardSet] = set()
        for total in totals:
            if rule.groups:
                found |= _grouped(scope.state, rule, cards, builds, total)
            else:
                found |= _singles(rule, frozenset(c for c in cards if total in pack.values(c)))
        return found

    def _add_extras(self, turn: Scope, move: Move) -> Move:
        for rule in self.extras:
            scope = turn.about(move)
            if _applies(scope, rule):
                cards, builds = _within_reach(scope, rule.cards)
                taken = move.taken.union(cards, *[build.cards for build in builds])
                if taken != move.taken:
                    move = move._replace(taken=taken)
                    _note(turn, rule, "added to", [move])
        return move

    def _banned(self, turn: Scope, move: Move, build: Heap | None = None) -> bool:
        bans = [
            ban
            for ban in self.bans
            if ban.kind in (move.kind, "play") and _applies(turn.about(move, build), ban)
        ]
        for ban in bans:
            _note(turn, ban, "banned", [move])
        return bool(bans)

    def _outrank(self, turn: Scope, captures: list[tuple[Take, set[Move]]]) -> set[Move]:
        every = {move for _, moves in captures for move in moves}
        for rule, moves in reversed(captures):
            if rule.instead:
                _note(turn, rule, "outranked", every - moves)
                return moves
        return every

    def _trails(self, turn: Scope, card: Card) -> list[Move]:
        move = Move(card, "trail")
        allowing = [rule for rule in self.trails if _applies(turn.about(move), rule)]
        for rule in allowing:
            _note(turn, rule, "offered", [move])
        return [move] if allowing and not self._banned(turn, move) else []

    def _builds(self, turn: Scope, card: Card) -> set[Move]:
        if not self.builds:
            return set()
        state, pack = turn.state, turn.state.pack
        bare = turn.about(Move(card, "build"))
        aims = _playing_values(pack, pack.cards)
        for aim in self.aims:
            aims &= _playing_values(pack, bare.cards(aim.cards))
        loose = _items(pack, state.loose)
        found = set()
        for rule in self.builds:
            if card not in bare.cards(rule.subject):
                continue
            for named in aims:
                for build, cores in _cores(state, rule, card, named):
                    further = groups(loose, named) if rule.groups and cores else ()
                    for joining in unions(cores, further):
                        self.tried += 1
                        taken = joining | build.cards if build else joining
                        move = Move(card, "build", taken, named)
                        if taken and turn.about(move, build).holds(rule.condition):
                            _note(turn, rule, "offered", [move])
                            if not self._banned(turn, move, build):
                                found.add(move)
        for aim in self.aims if found else ():
            _note(turn, aim, "offered", found)
        return found


def _cores(
    state: State, rule: Build, card: Card, named: int
) -> Iterator[tuple[Heap | None, set[CardSet]]]:
    """Each build the rule can touch, with the sets of loose cards that join the card's group."""
    pack = state.pack
    for value in pack.values(card):
        alone = {NO_CARDS} if value == named else set()
        if rule.how == "start":
            yield None, groups(_items(pack, state.loose), named - value) | alone
        elif rule.how == "lower loose":
            yield None, {frozenset([c]) for c in state.loose if named + value in pack.values(c)}
        for build in state.builds:
            if rule.how == "add" and build.value == named:
                yield build, groups(_items(pack, state.loose), named - value) | alone
            elif (rule.how, named - build.value) in (("raise", value), ("lower", -value)):
                yield build, {NO_CARDS}


def _within_reach(scope: Scope, phrase: p.Cards) -> tuple[CardSet, list[Heap]]:
    """Those of these cards that can be taken one by one, and the builds made wholly of them."""
    state, cards = scope.state, scope.cards(phrase)
    places = frozenset(state.loose).union(*(state.piles if _names_a_pile(phrase) else ()))
    return cards & places, [build for build in state.builds if build.cards <= cards]


def _names_a_pile(phrase: p.Cards) -> bool:
    match phrase:
        case p.Held(place="pile") | p.Place(name="piles"):
            return True
        case p.Combine():
            return _names_a_pile(phrase.left) or _names_a_pile(phrase.right)
        case p.CardsTerm():
            return _names_a_pile(phrase.meaning)
        case p.Top() | p.First() | p.Run():
            return _names_a_pile(phrase.cards)
    return False


def _singles(rule: Take, cards: CardSet) -> set[CardSet]:
    found: set[CardSet] = set()
    if rule.quantity == "every":
        found.add(cards)
    elif rule.quantity == "any":
        found = unions([NO_CARDS], [frozenset([card]) for card in cards])
    else:
        for size in rule.quantity:
            for chosen in combinations(cards, size):
                found.add(frozenset(chosen))
                within_limit(found)
    return found - {NO_CARDS}


def _grouped(
    state: State, rule: Take, cards: CardSet, builds: list[Heap], total: int
) -> set[CardSet]:
    items = _items(state.pack, cards)
    if state.rulebook.builds_in_sums:
        items += [(build.cards, (build.value,)) for build in builds]
    each = groups(items, total) | {build.cards for build in builds if build.value == total}
    if not isinstance(rule.quantity, str):
        return each
    several = unions([NO_CARDS], each) - {NO_CARDS}
    if rule.quantity == "any":
        return several
    return {taken for taken in several if not any(taken.isdisjoint(group) for group in each)}


def _prefer(turn: Scope, rule: Preference, moves: list[Move]) -> list[Move]:
    rivals: dict[Card | None, dict[Move, int]] = {}
    for move in moves:
        scope = turn.about(move)
        if move.kind == "capture" and (not rule.subject or move.card in scope.cards(rule.subject)):
            measure = scope.number(rule.measure) * (1 if rule.greatest else -1)
            rivals.setdefault(move.card if rule.subject else None, {})[move] = measure
    beaten: set[Move] = set()
    for measures in rivals.values():
        best = max(measures.values())
        beaten.update(move for move, measure in measures.items() if measure < best)
    _note(turn, rule, "outranked", beaten)
    return [move for move in moves if move not in beaten]


def _compel(turn: Scope, rule: Compulsion, moves: list[Move]) -> list[Move]:
    able = {move.card for move in moves if move.kind == "capture"}

    def shirks(move: Move) -> bool:
        if move.kind == "capture":
            return False
        if rule.subject is None:
            return bool(able)
        return move.card in able and move.card in turn.about(move).cards(rule.subject)

    beaten = {move for move in moves if shirks(move)}
    _note(turn, rule, "outranked", beaten)
    return [move for move in moves if move not in beaten]


def _fit(state: State, move: Move) -> list[bool]:
    """Greatest for the meaning that a text has when it fits different copies of its cards."""
    stacks = [card for stack in (state.loose, *state.piles) for card in reversed(stack)]
    builds = [build.cards <= move.taken for build in state.builds]
    return builds + [card in move.taken for card in stacks]


def _applies(scope: Scope, rule: AlsoTake | Ban | Trail) -> bool:
    assert scope.move is not None
    return scope.move.card in scope.cards(rule.subject) and scope.holds(rule.condition)


def _items(pack: Pack, cards: Iterable[Card]) -> list[Item]:
    return [(frozenset([card]), pack.values(card)) for card in cards]


def _playing_values(pack: Pack, cards: Iterable[Card]) -> set[int]:
    return {value for card in cards for value in pack.values(card, p.PLAYING_VALUE)}


def _note(
    turn: Scope,
    rule: Rule,
    did: Literal["offered", "added to", "banned", "outranked"],
    moves: Iterable[Move],
) -> None:
    state = turn.state
    if state.trace is not None:
        state.trace += [Firing(rule.origin.name, did, state.text(move)) for move in moves]

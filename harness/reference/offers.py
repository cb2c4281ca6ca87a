"""The moves on offer in the reference interpreter: every candidate, then each rule in its turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

from fishbook.dsl.model import Call, Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.harness.reference.builds import nameable, ways
from fishbook.harness.reference.captures import extras, takings, uses_its_value
from fishbook.harness.reference.groups import choices, within_limit
from fishbook.harness.reference.pack import NO_CARDS, CardSet
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Firing, Move, State


class Offers:
    """Lists the moves of one game. `tried` counts the candidates so far, as a measure of work."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.tried = 0
        self.rulebook = rulebook
        self.takes, self.extras = rulebook.rules_of(r.Take), rulebook.rules_of(r.AlsoTake)
        self.trails, self.bans = rulebook.rules_of(r.Trail), rulebook.rules_of(r.Ban)
        self.builds, self.aims = rulebook.rules_of(r.Build), rulebook.rules_of(r.BuildsFor)
        self.compulsions, self.duties = rulebook.rules_of(r.Compulsion), rulebook.rules_of(r.Duty)
        self.leaves, self.call_bans = rulebook.rules_of(r.MayCall), rulebook.rules_of(r.CallBan)
        self.choices = sorted(rulebook.rules_of(r.Preference), key=lambda r: r.subject is None)
        self.by_its_value = {rule.origin.name for rule in self.takes if uses_its_value(rule)}
        together = [rule.together for rule in self.takes] + [rule.together for rule in self.trails]
        self.sizes = sorted({1}.union(*[each.counts for each in together if each]))

    def moves(self, state: State) -> dict[str, Move]:
        """The legal moves, by their texts: the answers, if a question waits."""
        listed = self._listed(state, state.turn, answering=bool(state.asked))
        return dict(sorted(listed.items()))

    def on_offer(self, scope: Scope) -> Iterable[Move]:
        state, plain = scope.state, self._without_looking
        answering = scope.answering and scope.player == state.turn
        before, trace, state.trace = plain.tried, state.trace, None
        try:
            return plain._listed(state, scope.player, answering).values()
        finally:
            state.trace = trace
            self.tried += plain.tried - before

    @cached_property
    def _without_looking(self) -> Offers:
        """The same game, less the rules that ask what is on offer."""
        rules = [
            rule
            for rule in self.rulebook.rules
            if not any(isinstance(part, p.Offered) for part in p.parts(rule))
        ]
        return Offers(replace(self.rulebook, rules=tuple(rules)))

    def can_capture(self, scope: Scope, played: CardSet | None) -> bool:
        state = scope.state
        if played is None:
            turn = Scope(state, scope.player, self)
            return any(self._captures(turn, cards) for cards in self._playable(turn))
        turn = Scope(state, scope.player, self, turned=scope.turned)
        return bool(played and self._captures(turn, played))

    def has_turn(self, state: State, seat: int) -> bool:
        if state.hands[seat]:
            return True
        leaves = [rule for rule in self.leaves if rule.empty_handed]
        return bool(leaves and self.calls(Scope(state, seat, self), leaves))

    def _listed(self, state: State, seat: int, answering: bool) -> dict[str, Move]:
        if answering:
            turn = Scope(state, seat, self, answering=True)
            named = [move for name in state.asked[0].calls for move in self.namings(turn, name)]
            moves = [move for move in named if not self._banned(turn, move)]
        else:
            turn = Scope(state, seat, self, turned=state.turned is not None)
            moves = self._card_moves(turn)
            moves += () if turn.turned else self.calls(turn, self.leaves)
        by_text: dict[str, Move] = {}
        for move in moves:
            text = state.text(move)
            first = by_text.setdefault(text, move)  # so, the earliest copies that have the move
            if (
                first is not move
                and first.cards == move.cards
                and _fit(state, move) > _fit(state, first)
            ):
                by_text[text] = move
        within_limit(by_text)
        return by_text

    def _playable(self, turn: Scope) -> list[CardSet]:
        if turn.turned:
            return [frozenset(turn.state.turned_up())]
        return choices(turn.state.hands[turn.player], self.sizes)

    def _card_moves(self, turn: Scope) -> list[Move]:
        moves: list[Move] = []
        for cards in self._playable(turn):
            moves += _outrank(turn, self._captures(turn, cards))
            moves += self._trails(turn, cards)
            if len(cards) == 1:
                builds = self._builds(turn, Move(cards, "build"))
                moves += [move for move in builds if not self._banned(turn, move)]
        for choice in self.choices:
            moves = _prefer(turn, choice, moves)
        for compulsion in self.compulsions:
            moves = _compel(turn, compulsion, moves, lambda move: move.kind == "capture")
        for duty in self.duties:
            meeting = {move for move in moves if turn.about(move).holds(duty.condition)}
            moves = _compel(turn, duty, moves, meeting.__contains__)
        return moves

    def _captures(self, turn: Scope, cards: CardSet) -> list[tuple[r.Take, set[Move]]]:
        """The cards' captures that no rule bans, under the rules that give them."""
        found = []
        bare = turn.about(Move(cards, "capture"))
        for rule in self.takes:
            moves = set()
            for scope in bare.each(rule.each) if rule.each else [bare]:
                if not (_go_together(scope, rule) and scope.plays(rule.subject)):
                    continue
                for taken in takings(scope, rule, rule.origin.name in self.by_its_value):
                    self.tried += 1
                    chosen = Move(cards, "capture", taken)
                    if rule.condition is None or scope.but(move=chosen).holds(rule.condition):
                        whole = self._with_extras(turn, chosen)
                        _note(turn, rule, "offered", whole)
                        moves.update([move for move in whole if not self._banned(turn, move)])
            if moves:
                found.append((rule, moves))
        return found

    def _with_extras(self, turn: Scope, chosen: Move) -> set[Move]:
        moves = {chosen}
        for rule in self.extras:
            for step in turn.each(rule.each) if rule.each else [turn]:
                longer = set()
                for move in moves:
                    scope = step.but(move=move)
                    each = extras(scope, rule, move.taken) if _applies(scope, rule) else {NO_CARDS}
                    grown = {move._replace(taken=move.taken | more) for more in each}
                    _note(turn, rule, "added to", grown - {move})
                    longer |= grown
                    within_limit(longer)
                moves = longer
        return moves

    def _banned(self, turn: Scope, move: Move) -> bool:
        bans: list[r.Ban | r.CallBan]
        if move.call:
            barring = [ban for ban in self.call_bans if move.call in ban.calls]
            bans = [ban for ban in barring if turn.about(move).holds(ban.condition)]
        else:
            forbidding = [ban for ban in self.bans if ban.kind in (move.kind, "play")]
            bans = [ban for ban in forbidding if _applies(turn.about(move), ban)]
        for ban in bans:
            _note(turn, ban, "banned", [move])
        return bool(bans)

    def _trails(self, turn: Scope, cards: CardSet) -> list[Move]:
        move = Move(cards, "trail")
        scope = turn.about(move)
        allowing = [r for r in self.trails if _go_together(scope, r) and _applies(scope, r)]
        for rule in allowing:
            _note(turn, rule, "offered", [move])
        return [move] if allowing and not self._banned(turn, move) else []

    def _builds(self, turn: Scope, begun: Move) -> set[Move]:
        """`begun` has the card played, or the call made."""
        rules = [rule for rule in self.builds if rule.by_call == bool(begun.call)]
        bare, found = turn.about(begun), set[Move]()
        values = nameable(bare, self.aims) if rules else set()
        for rule in rules:
            for named in values if rule.by_call or bare.plays(rule.subject) else ():
                for build, taken in ways(bare, rule, begun.cards, named):
                    self.tried += 1
                    move = begun._replace(taken=taken, value=named)
                    move = move._replace(named=taken) if move.call else move
                    if turn.but(move=move, build=build).holds(rule.condition):
                        _note(turn, rule, "offered", [move])
                        found.add(move)
        for aim in self.aims:
            _note(turn, aim, "offered", found)
        return found

    def calls(self, turn: Scope, leaves: Iterable[r.MayCall]) -> dict[Move, r.MayCall]:
        """The calls that these rules allow on the seat's turn, each with the first to allow it."""
        allowed: dict[Move, r.MayCall] = {}
        for rule in leaves:
            for move in (move for name in rule.calls for move in self.namings(turn, name)):
                if turn.about(move).holds(rule.condition):
                    _note(turn, rule, "offered", [move])
                    allowed.setdefault(move, rule)
        return {move: rule for move, rule in allowed.items() if not self._banned(turn, move)}

    def namings(self, turn: Scope, name: str) -> list[Move]:
        """The call, with each thing that it can name."""
        state, found = turn.state, dict[str, Move]()
        for move in self._namings(turn, state.calls[name]):
            self.tried += 1
            found.setdefault(state.text(move), move)
            within_limit(found)
        return list(found.values())

    def _namings(self, turn: Scope, call: Call) -> Iterator[Move]:
        state, bare = turn.state, Move(NO_CARDS, "call", call=call.name)
        match call.names:
            case None:
                yield bare
            case "number":
                yield from (bare._replace(value=n) for n in range(call.low, call.high + 1))
            case "rank" | "suit":
                words = state.pack.ranks if call.names == "rank" else state.pack.suits
                yield from (bare._replace(word=word) for word in words)
            case "cards":
                assert call.cards
                sets = choices(turn.cards(call.cards), range(max(call.low, 1), call.high + 1))
                yield from (bare._replace(named=cards) for cards in sets)
            case "build":
                builds = self._builds(turn, bare._replace(kind="build"))
                yield from sorted(builds, key=lambda move: _fit(state, move), reverse=True)


def _go_together(scope: Scope, rule: r.Take | r.Trail) -> bool:
    if rule.together is None:
        return len(scope.played) == 1
    ranks = {scope.state.pack.faces[card].rank for card in scope.played}
    return len(scope.played) in rule.together.counts and not (
        rule.together.alike and len(ranks) > 1
    )


def _outrank(turn: Scope, captures: list[tuple[r.Take, set[Move]]]) -> set[Move]:
    every = {move for _, moves in captures for move in moves}
    for rule, moves in reversed(captures):
        if rule.instead:
            _note(turn, rule, "outranked", every - moves)
            return moves
    return every


def _prefer(turn: Scope, rule: r.Preference, moves: list[Move]) -> list[Move]:
    rivals: dict[tuple[CardSet | None, int], dict[Move, int]] = {}
    for move in moves:
        scope = turn.about(move)
        if move.kind == "capture" and (not rule.subject or scope.plays(rule.subject)):
            measure = scope.number(rule.measure) * (1 if rule.greatest else -1)
            kind = scope.number(rule.among) if rule.among else 0
            rivals.setdefault((move.cards if rule.subject else None, kind), {})[move] = measure
    beaten: set[Move] = set()
    for measures in rivals.values():
        best = max(measures.values())
        beaten.update(move for move, measure in measures.items() if measure < best)
    _note(turn, rule, "outranked", beaten)
    return [move for move in moves if move not in beaten]


def _compel(
    turn: Scope, rule: r.Compulsion | r.Duty, moves: list[Move], meets: Callable[[Move], bool]
) -> list[Move]:
    able = {move.cards for move in moves if meets(move)}

    def shirks(move: Move) -> bool:
        if meets(move):
            return False
        if rule.subject is None:
            return bool(able)
        return move.cards in able and turn.about(move).plays(rule.subject)

    beaten = {move for move in moves if shirks(move)}
    _note(turn, rule, "outranked", beaten)
    return [move for move in moves if move not in beaten]


def _fit(state: State, move: Move) -> list[bool]:
    """Greatest for the meaning that a text has when it fits different copies of its cards."""
    heaps = [heap[::-1] if stacked else sorted(heap) for heap, stacked in state.heaps()]
    if not state.rulebook.own_piles:
        seats = sorted(range(state.players), key=state.side)
        heaps[1 : 1 + state.players] = [heaps[1 + seat] for seat in seats]
    builds = [build.cards <= move.taken for build in state.builds]
    return builds + [card in move.taken for heap in heaps for card in heap]


def _applies(scope: Scope, rule: r.AlsoTake | r.Ban | r.Trail) -> bool:
    return scope.plays(rule.subject) and scope.holds(rule.condition)


def _note(
    turn: Scope,
    rule: r.Rule,
    did: Literal["offered", "added to", "banned", "outranked"],
    moves: Iterable[Move],
) -> None:
    state = turn.state
    if state.trace is not None:
        state.trace += [
            Firing(rule.origin.name, did, state.text(move, state.masked)) for move in moves
        ]

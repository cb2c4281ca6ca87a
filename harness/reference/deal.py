"""The reference interpreter: the course of a deal, read straight from the rulebook.

It is written from docs/language.md and shares no logic with the compiler, so that each can be
checked against the other. It is plain and slow.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Burial, Event, Moment, Scoring
from fishbook.harness.cases import Case
from fishbook.harness.reference.effects import run_events, run_scoring
from fishbook.harness.reference.offers import Offers
from fishbook.harness.reference.pack import Card, Pack
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import (
    Endless,
    Firing,
    Heap,
    Move,
    NoMove,
    Position,
    RulesError,
    State,
    read_position,
    write_position,
)

_LONG_RUN = 20


class IllegalMove(ValueError):
    pass


class ThrownIn(ValueError):
    pass


class Reference:
    """One game. Give a deal a list as its `trace`, and it adds to it whatever a rule does."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.pack = Pack(rulebook)
        self.offers = Offers(rulebook)
        self.events: dict[Moment, list[Event]] = {}
        for event in rulebook.rules_of(Event):
            self.events.setdefault(event.moment, []).append(event)

    def deal(
        self, players: int, deck: str | Iterable[str], trace: list[Firing] | None = None
    ) -> ReferenceDeal:
        state = read_position(self.rulebook, self.pack, {"hands": [""] * players, "stock": deck})
        if len(state.stock) != len(self.pack.cards):
            raise ValueError(f"a deck is the whole pack of {len(self.pack.cards)} cards")
        state.trace = trace
        deal = ReferenceDeal(self, state)
        deal.open()
        return deal

    def from_position(
        self, position: Mapping[str, Any], trace: list[Firing] | None = None
    ) -> ReferenceDeal:
        state = read_position(self.rulebook, self.pack, position)
        state.trace = trace
        deal = ReferenceDeal(self, state)
        deal.advance()
        return deal

    def start(self, case: Case, trace: list[Firing] | None = None) -> ReferenceDeal:
        """A deal at the case's start, before any of its moves."""
        if case.position is not None:
            return self.from_position(case.position, trace)
        return self.deal(case.players or self.rulebook.usual_players, case.deck or "", trace)

    def replay(self, case: Case, trace: list[Firing] | None = None) -> ReferenceDeal:
        """A deal after the case's moves."""
        deal = self.start(case, trace)
        for move in case.play or ():
            deal.play(move)
        return deal

    def stages(self, case: Case) -> list[Position]:
        """The position at the case's start and after each move, as far as it can be played."""
        positions = []
        with suppress(ValueError):
            deal = self.start(case)
            positions.append(deal.position())
            for move in case.play or ():
                deal.play(move)
                positions.append(deal.position())
        return [position for position in positions if not position["over"]]

    def leaders(self, scores: Sequence[int]) -> list[int]:
        best = min(scores) if self.rulebook.lowest_wins else max(scores)
        return [side for side, score in enumerate(scores) if score == best]

    def match_winners(
        self, totals: Sequence[int], deals: int, players: int, outright: int | None = None
    ) -> list[int]:
        """The sides that have won a match after so many deals; none if it goes on."""
        rulebook, leaders = self.rulebook, self.leaders(totals)
        if outright is not None:
            return [outright]
        if rulebook.target is not None:
            return leaders if max(totals) >= rulebook.target and len(leaders) == 1 else []
        return leaders if deals >= (rulebook.deals or players) else []


class ReferenceDeal:
    """Answers as a generated `Deal` does, except that its moves are texts, in sorted order."""

    def __init__(self, game: Reference, state: State) -> None:
        self.game = game
        self.state = state
        self.steps = 0
        self._moves: dict[str, Move] | None = None

    @property
    def players(self) -> int:
        return self.state.players

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def over(self) -> bool:
        return self.state.over

    def scores(self) -> list[int]:
        return [sum(sheet.values()) for sheet in self.state.points]

    def score_sheet(self) -> list[dict[str, int]]:
        return [{name: n for name, n in sheet.items() if n} for sheet in self.state.points]

    def position(self) -> Position:
        return write_position(self.state)

    def view(self, seat: int) -> Position:
        return write_position(self.state, self.state.unseen_by(seat)) | {"seat": seat}

    def copy(self) -> ReferenceDeal:
        twin = ReferenceDeal(self.game, self.state.copy())
        twin.steps, twin._moves = self.steps, self._moves
        return twin

    def winners(self) -> list[int]:
        """The sides that won this finished deal."""
        winner = self.state.winner
        return self.game.leaders(self.scores()) if winner is None else [winner]

    def match_winners(self, deals: int = 1) -> list[int]:
        """The sides that have won the match, if this is the last of so many deals."""
        if not self.over:
            return []
        totals = [sum(pair) for pair in zip(self.state.totals, self.scores(), strict=True)]
        return self.game.match_winners(totals, deals, self.players, self.state.winner)

    def scope(self, seat: int | None = None) -> Scope:
        """For working out phrases, with the dealer as the player unless a seat is given."""
        player = self.players - 1 if seat is None else seat
        return Scope(self.state, player, self.game.offers.can_capture)

    def legal_moves(self) -> tuple[str, ...]:
        return tuple(self._offered())

    def move(self, text: str) -> Move:
        """The legal move that has this text."""
        offered = self._offered()
        move = offered.get(text) or offered.get(self.state.pack.notation.move(text))
        if move is None:
            raise IllegalMove(f"{text} is not on offer")
        return move

    def _offered(self) -> dict[str, Move]:
        if self.over:
            return {}
        if self._moves is None:
            self._moves = self.game.offers.moves(self.state)
        if not self._moves:
            raise NoMove(f"seat {self.turn} has no move")
        return self._moves

    def play(self, text: str) -> None:
        state, move = self.state, self.move(text)
        self._moves = None
        scope = self.scope(state.turn)
        scope.move, scope.turned = move, state.turned is not None
        self._lay(move)
        signals = run_events(self.game.events.get("move", ()), scope)
        state.previous, state.ready = move.card, False
        if "end" in signals:
            self._finish()
        elif state.turned is None:
            self._pass_turn(state.turn + 1)
        self.advance()

    def _pass_turn(self, otherwise: int) -> None:
        """To the seat that was given the turn, if one was."""
        state = self.state
        state.turn = otherwise % state.players if state.next is None else state.next
        state.next, state.ready = None, False

    def _lay(self, move: Move) -> None:
        state, mover = self.state, self.state.turn
        cards = move.taken | {move.card}
        builds = list(state.builds)
        state.lift(cards)
        state.hidden -= {move.card}
        if move.kind == "trail":
            state.loose.append(move.card)
        elif move.kind == "capture":
            state.add_to_pile(mover, [*sorted(move.taken), move.card])
            state.last_taker = mover
        elif old := next((build for build in builds if build.cards <= cards), None):
            added = old.value == move.value
            stay_bound = old.bound if added and not state.rulebook.last_builder_only else ()
            single = old.single and not added and move.taken == old.cards
            new = Heap(cards, move.value, frozenset([mover, *stay_bound]), single)
            state.builds = [new if build is old else build for build in builds]
        else:
            values = state.pack.values
            lowered = len(move.taken) == 1 and any(
                move.value + value in values(min(move.taken)) for value in values(move.card)
            )
            single = lowered or state.pack.can_total(cards, move.value)
            state.builds.append(Heap(cards, move.value, frozenset([mover]), single))

    def open(self) -> None:
        """Deals the first cards from a full stock, and goes on to the first move."""
        state, dealing = self.state, self.state.rulebook.dealing
        each, to_table = self.scope().number(dealing.hand), self.scope().number(dealing.table)
        self._deal_hands(each)
        for _ in range(to_table):
            state.loose += self._next_unburied()
        signals = self._run("opening")
        if "deal again" in signals:
            raise ThrownIn("the rules throw this deal in")
        if "end" in signals or "end" in self._run("dealt"):
            self._finish()
        self._pass_turn(0)
        self.advance()

    def _next_unburied(self) -> list[Card]:
        state, burials = self.state, self.state.rulebook.rules_of(Burial)
        for _ in range(len(state.stock)):
            card = state.stock.pop(0)
            burying = [rule for rule in burials if card in self.scope().cards(rule.cards)]
            if not burying:
                return [card]
            state.stock.append(card)
            if state.trace is not None:
                state.trace += [Firing(rule.origin.name, "buried") for rule in burying]
        if state.stock:
            raise RulesError("every card left for the table is buried")
        return []

    def _deal_hands(self, each: int) -> None:
        state = self.state
        for hand in state.hands if each > 0 else ():
            hand += state.stock[:each]
            del state.stock[:each]
        if state.trace is not None:
            state.trace.append(Firing(state.rulebook.dealing.origin.name, "dealt"))

    def advance(self) -> None:
        """Takes every forced step, up to the next move or the end of the deal."""
        state, began = self.state, self.steps
        seen: set[str] = set()
        while not state.over and state.turned is None:
            self.steps += 1
            self.game.offers.tried += 1
            if self.steps > 2 * limits.STEPS or self._has_come_round(self.steps - began, seen):
                raise Endless("the deal never ends")
            if not any(state.hands):
                if not self._refill() or "end" in self._run("dealt"):
                    self._finish()
                self._pass_turn(0)
                continue
            while not state.hands[state.turn]:
                state.turn, state.ready = (state.turn + 1) % state.players, False
            if not state.ready and "end" in self._run("turn", state.turn):
                self._finish()
            elif state.hands[state.turn] and state.next in (None, state.turn):
                state.next, state.ready = None, True
                return
            else:
                self._pass_turn(state.turn + 1)

    def _has_come_round(self, forced_steps: int, seen: set[str]) -> bool:
        """Whether a long run of forced steps is back at a position that it has passed."""
        if forced_steps < _LONG_RUN:
            return False
        known = len(seen)
        seen.add(repr(self.position()))
        return len(seen) == known

    def _refill(self) -> bool:
        state, dealing = self.state, self.state.rulebook.dealing
        if dealing.once:
            return False
        state.round += 1
        due = self.scope().number(dealing.hand)
        share = min(due, len(state.stock) // state.players)
        if share > 0:
            self._deal_hands(share)
        else:
            state.round -= 1
        if share < due:
            state.loose += state.stock
            state.stock = []
        return share > 0

    def _finish(self) -> None:
        state = self.state
        if state.turned is not None:
            state.loose.append(state.turned)
        state.turned, state.next, state.ready = None, None, False
        state.left = state.table()
        self._run("end")
        run_scoring(state.rulebook.rules_of(Scoring), self.scope())
        state.over = True

    def _run(self, moment: Moment, seat: int | None = None) -> set[str]:
        return run_events(self.game.events.get(moment, ()), self.scope(seat))

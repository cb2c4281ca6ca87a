"""The course of a deal in the reference interpreter, stage by stage."""

from __future__ import annotations

from collections.abc import Iterable

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Burial, Event, FaceDown, Moment, Scoring
from fishbook.harness.reference.builds import make_build
from fishbook.harness.reference.effects import run_events, run_scoring
from fishbook.harness.reference.offers import Offers
from fishbook.harness.reference.pack import NO_CARDS, Card
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.positions import optional_keys, write_position
from fishbook.harness.reference.state import (
    Endless,
    Firing,
    Move,
    NoMove,
    Position,
    RulesError,
    State,
)

_LONG_RUN = 20


class IllegalMove(ValueError):
    pass


class ThrownIn(ValueError):
    pass


class Rules:
    """What all the deals of one game share."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.offers = Offers(rulebook)
        self.keys = optional_keys(rulebook)
        self.events: dict[Moment, list[Event]] = {}
        for event in rulebook.rules_of(Event):
            self.events.setdefault(event.moment, []).append(event)


class ReferenceDeal:
    """Answers as a generated `Deal` does, except that its moves are texts, in sorted order.

    Between moves, either a question waits or the state is `ready` for the mover.
    """

    def __init__(self, game: Rules, state: State) -> None:
        self.game = game
        self.state = state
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

    @property
    def winners(self) -> list[int]:
        return self.state.winners() if self.over else []

    def scores(self) -> list[int]:
        return self.state.scores()

    def score_sheet(self) -> list[dict[str, int]]:
        return [{name: n for name, n in sheet.items() if n} for sheet in self.state.points]

    def position(self) -> Position:
        return write_position(self.state, self.game.keys)

    def view(self, seat: int) -> Position:
        return write_position(self.state, self.game.keys, seat) | {"seat": seat}

    def copy(self) -> ReferenceDeal:
        twin = ReferenceDeal(self.game, self.state.copy())
        twin._moves = self._moves
        return twin

    def scope(self, seat: int | None = None) -> Scope:
        """For working out phrases, with the dealer as the player unless a seat is given."""
        return Scope(self.state, self.state.dealer if seat is None else seat, self.game.offers)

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
        self._make(self.move(text))
        self._advance()

    def open(self) -> None:
        """Deals from a full stock, and goes on to the first move."""
        self.state.first_move = "deal"
        self._begin("before deal")
        self._advance()

    def resume(self) -> None:
        """Goes on from a position that has been read."""
        state = self.state
        if state.over:
            return
        if state.asked:
            state.ready = False
        elif state.turned is not None:
            state.ready = True
        elif not (state.ready and self._has_turn(state.mover)):
            state.ready = False
            self._find_turn()
        self._advance()

    def _advance(self) -> None:
        """Takes every forced step, up to the next move or the end of the deal."""
        state, seen = self.state, set[str]()
        for taken in range(10 * state.patience):
            self._moves = None
            self.game.offers.tried += not state.ready and state.stage in ("turn", "call")
            if len(state.asked) > limits.QUESTIONS:
                raise RulesError(f"more than {limits.QUESTIONS} questions are waiting")
            if state.steps > state.patience:
                break
            if state.over or not self._take_forced_step():
                return
            if taken > _LONG_RUN and self._has_come_round(seen):
                break
        raise Endless("the deal never ends")

    def _has_come_round(self, seen: set[str]) -> bool:
        """Whether a long run of forced steps is back where it has been."""
        state, known = self.state, len(seen)
        unwritten = state.stage, state.mover, state.ending, state.answers
        seen.add(repr((self.position() | {"steps": 0}, unwritten)))
        return len(seen) == known

    def _take_forced_step(self) -> bool:
        """False if a seat has to choose."""
        state = self.state
        if state.ending or state.thrown_in:
            state.asked, state.answers = [], []
        if state.answers and not (state.asked and state.asked[0].at_once):
            held, state.answers = state.answers, []
            self._make_calls(held)
        elif state.asked:
            self._moves = self.game.offers.moves(state)
            if not self._moves:
                del state.asked[0]
            elif forced := self._forced_call(self._moves.values()):
                self._make(forced)
            else:
                return False
        elif not state.ready:
            self._end_stage()
        elif self.game.offers.leaves and (forced := self._forced_call(self._on_turn())):
            self._make(forced)
        else:
            return False
        return True

    def _on_turn(self) -> list[Move]:
        """The mover's moves, if there is a call among them."""
        offers = self.game.offers
        if not offers.calls(self.scope(self.state.mover), offers.leaves):
            return []
        self._moves = offers.moves(self.state)
        return list(self._moves.values())

    def _forced_call(self, moves: Iterable[Move]) -> Move | None:
        match list(moves):
            case [only] if only.call and not self.state.calls[only.call].spoken:
                return only
        return None

    def _make(self, move: Move) -> None:
        state, offers = self.state, self.game.offers
        state.ready, self._moves = False, None
        if state.asked:
            question = state.asked.pop(0)
            if question.at_once:
                state.answers.append((question.seat, move))
            else:
                self._make_calls([(question.seat, move)])
        elif move.call:
            leave = offers.calls(self.scope(state.mover), offers.leaves)[move]
            state.note(Firing(leave.origin.name, "signalled"))
            state.stage = "move" if leave.instead else "turn"
            self._make_calls([(state.mover, move)])
        else:
            self._play_cards(move)

    def _make_calls(self, calls: list[tuple[int, Move]]) -> None:
        """The questions that they ask go before those already waiting."""
        state = self.state
        waiting, state.asked = state.asked, []
        for seat, move in calls:
            scope, call = self.scope(seat), state.calls[move.call]
            if call.cards:
                faces = [state.pack.texts[card] for card in move.named]
                move = move._replace(named=state.pack.pick(faces, sorted(scope.cards(call.cards))))
            elif call.names == "build":
                possible = {state.text(m): m for m in self.game.offers.namings(scope, call.name)}
                nothing = move._replace(kind="call", taken=NO_CARDS, named=NO_CARDS)
                move = possible.get(state.text(move), nothing)
            if move.kind == "build":
                make_build(scope, move)
            state.called[call.name][seat] += 1
            state.steps += 1
            events = [each for each in self.game.events.get("call", ()) if call.name in each.calls]
            run_events(events, scope.but(move=move))
        state.asked += waiting

    def face_down(self, move: Move) -> list[FaceDown]:
        """The rules by which a move on offer would hide the cards it plays."""
        state = self.state
        scope = self.scope(state.mover).but(turned=state.turned is not None).about(move)
        rules = state.rulebook.rules_of(FaceDown)
        return [rule for rule in rules if scope.plays(rule.subject) and scope.holds(rule.condition)]

    def _play_cards(self, move: Move) -> None:
        state, hiding = self.state, self.face_down(move)
        scope = self.scope(state.mover).but(turned=state.turned is not None)
        if move.kind == "build":
            make_build(scope, move)
        else:
            lying = state.rulebook.as_they_lie
            taken = state.as_they_lie(move.taken) if lying else sorted(move.taken)
            state.lift(move.taken | move.cards)
            heap = state.pile(state.mover) if taken else state.loose
            heap += [*taken, *sorted(move.cards)]
            state.last_taker = state.mover if taken else state.last_taker
        state.hidden -= move.cards
        for rule in hiding:
            state.hide(move.cards)
            state.note(Firing(rule.origin.name, "revealed"))
        state.stage = "move"
        run_events(self.game.events.get("move", ()), scope.but(move=move))
        state.previous, state.first_move = move.cards, None

    def _begin(self, stage: Moment, seat: int | None = None) -> None:
        self.state.stage = stage
        self._run(stage, seat)

    def _run(self, moment: Moment, seat: int | None = None) -> None:
        run_events(self.game.events.get(moment, ()), self.scope(seat))

    def _end_stage(self) -> None:
        """What follows once a stage's events have run and its questions are answered."""
        state = self.state
        if state.thrown_in:
            raise ThrownIn("the rules throw this deal in")
        if state.stage == "end":
            self._score()
        elif state.ending:
            self._end_play()
        elif state.stage == "before deal":
            self._begin("before hands")
        elif state.stage == "before hands" and state.round == 1:
            self._deal_first_cards()
            self._begin("opening")
        elif state.stage == "before hands" and not self._refill():
            self._end_play()
        elif state.stage in ("before hands", "opening"):
            self._begin("dealt")
        elif state.stage == "dealt":
            self._hand_over(0)
            self._find_turn()
        elif state.stage == "turn":
            mover = state.mover
            self._hand_over(mover)
            if state.mover == mover and (state.turned is not None or self._has_turn(mover)):
                state.ready = True
            else:
                self._find_turn()
        elif state.turned is not None:
            state.steps += 1
            state.ready = True
        elif state.stage == "move":
            self._begin("after turn", state.mover)
        else:
            self._hand_over(state.after(state.mover))
            self._find_turn()

    def _hand_over(self, otherwise: int) -> None:
        """To the seat that was given the turn, if one was."""
        state = self.state
        state.mover, state.next = otherwise if state.next is None else state.next, None

    def _has_turn(self, seat: int) -> bool:
        return self.game.offers.has_turn(self.state, seat)

    def _find_turn(self) -> None:
        state = self.state
        state.stage = "turn"
        while any(map(self._has_turn, range(state.players))):
            if self._has_turn(state.mover):
                if state.skips[state.mover] <= 0:
                    state.steps += 1
                    self._begin("turn", state.mover)
                    return
                state.skips[state.mover] -= 1
            state.mover = state.after(state.mover)
        if state.rulebook.dealing.once or not state.stock:
            self._end_play()
        else:
            state.round, state.mover = state.round + 1, 0
            self._begin("before hands")

    def _deal_first_cards(self) -> None:
        state, dealing = self.state, self.state.rulebook.dealing
        each, to_table = self.scope().number(dealing.hand), self.scope().number(dealing.table)
        for hand in state.hands:
            hand += state.draw(each - len(hand) if dealing.fills else each)
        for _ in range(to_table - len(state.table()) if dealing.fills else to_table):
            state.loose += self._next_unburied()
        state.first_move = state.first_move or "round"
        state.note(Firing(dealing.origin.name, "dealt"))

    def _next_unburied(self) -> list[Card]:
        state, burials = self.state, self.state.rulebook.rules_of(Burial)
        for _ in range(len(state.stock)):
            card = state.stock.pop(0)
            burying = [rule for rule in burials if card in self.scope().cards(rule.cards)]
            if not burying:
                return [card]
            state.stock.append(card)
            for rule in burying:
                state.note(Firing(rule.origin.name, "buried"))
        if state.stock:
            raise RulesError("every card left for the table is buried")
        return []

    def _refill(self) -> bool:
        state = self.state
        rule = state.rulebook.refill or state.rulebook.dealing
        due = self.scope().number(rule.hand)
        share = min(due, len(state.stock) // state.players)
        if share > 0:
            for hand in state.hands:
                hand += state.draw(share)
            state.first_move = state.first_move or "round"
            state.note(Firing(rule.origin.name, "dealt"))
        else:
            state.round -= 1
        if share < due:
            state.loose += state.draw(len(state.stock))
        return share > 0

    def _end_play(self) -> None:
        state = self.state
        state.loose += state.turned_up()
        state.turned, state.next, state.stage = None, None, "end"
        state.left = state.table()
        if state.ending in ("", "end"):
            state.ending = ""
            self._run("end")

    def _score(self) -> None:
        state = self.state
        if state.ending in ("", "end"):
            run_scoring(state.rulebook.rules_of(Scoring), self.scope())
            self._run("after scoring")
        state.asked, state.next, state.over = [], None, True

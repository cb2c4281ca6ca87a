"""The reference interpreter's games and matches.

It is written from docs/language.md and shares no logic with the compiler, so that each can be
checked against the other. It is plain and slow.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.harness.cases import Case
from fishbook.harness.reference.deal import ReferenceDeal, Rules
from fishbook.harness.reference.pack import Pack
from fishbook.harness.reference.positions import read_position
from fishbook.harness.reference.state import Firing, Position, State

Deck = str | Iterable[str]


class Reference(Rules):
    """One game. Give a deal a list as its `trace`, and it adds to it whatever a rule does.

    So many turns, or rounds of one rule, are taken for play that never ends: `patience`.
    """

    def __init__(self, rulebook: Rulebook, patience: int = limits.STEPS) -> None:
        super().__init__(rulebook)
        self.patience = patience
        self.pack = Pack(rulebook)
        self._packs = {players: Pack(rulebook, players) for players in rulebook.packs}

    def pack_for(self, players: int) -> Pack:
        return self._packs.get(players, self.pack)

    def read(self, position: Mapping[str, Any], trace: list[Firing] | None = None) -> ReferenceDeal:
        """The position just as it is, with no forced step taken."""
        players = len(position["hands"])
        if players not in self.rulebook.players:
            raise ValueError(f"{self.rulebook.title} is not for {players} players")
        state = State(self.rulebook, self.pack_for(players), players, self.patience)
        read_position(state, position)
        state.trace = trace
        return ReferenceDeal(self, state)

    def undealt(self, players: int, deck: Deck, trace: list[Firing] | None = None) -> ReferenceDeal:
        deal = self.read({"hands": [""] * players, "stock": deck}, trace)
        if len(deal.state.stock) != len(deal.state.pack.cards):
            raise ValueError(f"a deck is the whole pack of {len(deal.state.pack.cards)} cards")
        return deal

    def deal(self, players: int, deck: Deck, trace: list[Firing] | None = None) -> ReferenceDeal:
        deal = self.undealt(players, deck, trace)
        deal.open()
        return deal

    def from_position(
        self, position: Mapping[str, Any], trace: list[Firing] | None = None
    ) -> ReferenceDeal:
        deal = self.read(position, trace)
        deal.resume()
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


class Result(NamedTuple):
    """Of a match, which may be over with no winners."""

    over: bool
    winners: list[int]


def match_result(deal: ReferenceDeal, deals: int = 1) -> Result:
    """By the sides of this deal, if it is the last of so many, or of as many as it says."""
    state, rulebook = deal.state, deal.state.rulebook
    totals, going_on = state.match_scores(), Result(False, [])
    if not state.over:
        return going_on
    if state.winner is not None:
        return Result(True, [state.winner])
    if state.losers or state.last_deal:
        return Result(True, state.leaders(totals, state.losers))
    if rulebook.endless:
        return going_on
    if rulebook.goal:
        targets = [scope.number(rulebook.goal.number) for scope in deal.scope().each("side")]
    elif rulebook.target is not None:
        targets = [rulebook.target] * state.sides
    elif (state.deal if "deal" in deal.game.keys else deals) >= (rulebook.deals or state.players):
        return Result(True, state.leaders(totals))
    else:
        return going_on
    margins = [total - target for total, target in zip(totals, targets, strict=True)]
    leaders = state.leaders(margins)
    return Result(True, leaders) if max(margins) >= 0 and len(leaders) == 1 else going_on


class ReferenceMatch:
    """Answers as a generated `Match` does, from the first `deal` on. It needs each deal's deck."""

    def __init__(self, game: Reference, deal: ReferenceDeal) -> None:
        self.game = game
        self.deal = deal
        self.deals = 1
        self.seats = list(range(deal.players))

    def _first_side(self, side: int) -> int:
        """What a side of this deal was in the first."""
        return self.deal.state.side(self.seats[side])

    @property
    def totals(self) -> list[int]:
        state = self.deal.state
        totals = state.match_scores() if state.over else state.totals
        return [totals[side] for side in sorted(range(state.sides), key=self._first_side)]

    @property
    def over(self) -> bool:
        return match_result(self.deal, self.deals).over

    @property
    def winners(self) -> list[int]:
        return sorted(map(self._first_side, match_result(self.deal, self.deals).winners))

    def next_deal(self, deck: Deck) -> ReferenceDeal:
        if not self.deal.over or self.over:
            raise ValueError("the match is over" if self.over else "this deal is still in play")
        old, players = self.deal.state, self.deal.players
        down = 1 if old.next_dealer is None else old.next_dealer - old.dealer
        down = down if old.rulebook.rotates(players) else 0

        def moved(entries: list[Any]) -> list[Any]:
            return [entries[(at + down) % len(entries)] for at in range(len(entries))]

        def reseated(entry: Any) -> Any:
            if isinstance(entry, tuple):
                return tuple(map(reseated, entry))
            return None if entry is None else (entry - down) % players

        deal = self.game.undealt(players, deck, old.trace)
        new = deal.state
        new.totals, new.deal = moved(old.match_scores()), old.deal + 1
        for counter in old.rulebook.counters:
            if counter.kept:
                new.counters[counter.name] = moved(old.counters[counter.name])
        for variable in old.rulebook.variables:
            if variable.kept:
                entries = moved(old.variables[variable.name])
                is_seat = variable.kind == "seat"
                new.variables[variable.name] = list(map(reseated, entries)) if is_seat else entries
        deal.open()
        self.deal, self.deals, self.seats = deal, self.deals + 1, moved(self.seats)
        return deal

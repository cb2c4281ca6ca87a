"""The deals of a match so far, each with its history."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from random import Random

from fishbook.dsl import limits
from fishbook.playtest.engine import Game, History, Match, PlaytestError, Record, Snapshot


@dataclass(frozen=True)
class MatchLog:
    """A change makes a new log. Players and sides are numbered as in the first deal."""

    histories: tuple[History, ...]
    openings: tuple[Match, ...]
    """The match as each deal began."""

    @classmethod
    def of(cls, game: Game, players: int | None, deck: Sequence[str]) -> MatchLog:
        match = game.module.Match(players, seed=0, deck=deck)
        return cls((History(game, deck, (Snapshot(match.deal),)),), (match,))

    @property
    def match(self) -> Match:
        match = copy(self.openings[-1])
        match.deal = self.histories[-1].deal
        return match

    def at(self, history: History, index: int = -1) -> MatchLog:
        """The match when one of its deals, by default the last, had this history."""
        earlier = self.histories[:index]
        return MatchLog((*earlier, history), self.openings[: len(earlier) + 1])

    def dealt(self, deck: Sequence[str]) -> MatchLog:
        """With one more deal. Raises `ValueError` if there is none, or not from this deck."""
        match = self.match
        if not match.deal.over:
            raise ValueError("the deal before this one is not over")
        follows = match.position()
        history = History(self.histories[0].game, deck, (Snapshot(match.next_deal(deck)),), follows)
        return MatchLog((*self.histories, history), (*self.openings, match))

    def shuffled(self, rng: Random) -> MatchLog:
        """With one more deal, shuffled again as often as the rules throw it in."""
        game, players = self.histories[0].game, self.histories[0].deal.players
        for _ in range(limits.STEPS):
            deck = game.shuffle(players, rng)
            try:
                return self.dealt(deck)
            except game.module.RulesError as error:
                record = self.record()
                record["deals"].append({"deck": " ".join(deck)})
                raise PlaytestError(str(error), record) from None
            except ValueError as error:
                reason = error
        raise PlaytestError(f"{limits.STEPS:,} decks in a row were refused, the limit: {reason}")

    def scores(self) -> list[list[int]]:
        """By side, for each deal that has ended."""
        rows = []
        for history, opening in zip(self.histories, self.openings, strict=True):
            if (deal := history.deal).over:
                row = deal.scores()
                for seat, player in enumerate(opening.seats):
                    row[deal.side_of(player)] = deal.scores()[deal.side_of(seat)]
                rows.append(row)
        return rows

    def record(self) -> Record:
        first, match = self.histories[0], self.match
        record = first.game.record(first.deal.players, (), ())
        del record["deck"], record["play"]
        record["deals"] = [
            {"deck": " ".join(history.start), "play": history.moves}
            | ({"scores": history.deal.scores()} if history.deal.over else {})
            for history in self.histories
        ]
        record["totals"] = match.totals
        return record | {"winners": match.winners} if match.over else record

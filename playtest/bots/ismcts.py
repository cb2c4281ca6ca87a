"""Information set Monte Carlo tree search, with one tree from the mover's point of view.

Random play to the end of a deal says little about one move, so a playout is judged mostly by how
it stands after a few sensible moves: the points made, and the worth of the cards won.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from heapq import nlargest
from itertools import count
from math import inf, log, sqrt
from random import Random
from typing import Any

from fishbook.dsl import limits
from fishbook.playtest.engine import Deal, Game, Move, Sight, card_worth, move_worth, native

_EXPLORATION = 0.7
_FIRST_EXPLORATION = 2.0
_TURNS_AHEAD = 2  # for each seat, before the standing is taken
_ENDING_WEIGHT = 0.2  # of the playout's end, against that standing
_PRIOR_VISITS = 3  # how many playouts a move's worth counts for
_CONTENDERS = 3
_FAILURES_PER_PLAYOUT = 4
_MOST_CHILDREN = 40
_MOVES_LISTED_PER_PLAYOUT = 1000


def roll_out(
    game: Game, deal: Deal, rng: Random, charge: Callable[[int], None] = lambda moves: None
) -> tuple[Sequence[int], Sequence[int]]:
    """The final scores and the winning sides after random play. The deal is used up.

    `charge` is told how many moves each crowded table had, since listing them is slow in Python.
    """
    if game.native:
        return native.roll_out(game, deal, rng)
    chance, legal_moves, play = rng.random, deal.legal_moves, deal.play
    while moves := legal_moves():
        if (offered := len(moves)) > _MOVES_LISTED_PER_PLAYOUT:
            charge(offered)
        play(moves[int(chance() * offered)])
    return deal.scores(), deal.winners


class SearchNode:
    """A move. `chances` counts the playouts that could have made it; `rewards` is by side."""

    __slots__ = ("chances", "children", "rewards", "visits")

    def __init__(self, sides: int) -> None:
        self.children: dict[Any, SearchNode] = {}
        self.visits = self.chances = 0
        self.rewards = [0.0] * sides

    def child(self, move: Any) -> SearchNode:
        return self.children.get(move) or self.children.setdefault(
            move, SearchNode(len(self.rewards))
        )

    def mean(self, side: int) -> float:
        return self.rewards[side] / self.visits


class Spread:
    """A running standard deviation, which fits the search to any game's scale of points."""

    def __init__(self) -> None:
        self.count = self.total = self.squares = 0.0
        self.deviation = 1.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        variance = self.squares / self.count - (self.total / self.count) ** 2
        self.deviation = sqrt(variance) if variance > 1e-9 else 1.0


class Tree:
    def __init__(self, game: Game, players: int, rng: Random) -> None:
        self.game, self.players, self.rng = game, players, rng
        self.sides, self.side_of = game.sides(players), game.rulebook.seating(players)
        self.sign = -1 if game.rulebook.lowest_wins else 1
        self.worth = move_worth(game)
        self.root = SearchNode(self.sides)
        self.final_leads, self.rewards = Spread(), Spread()
        self.listed = 0

    def charge(self, moves: int) -> None:
        self.listed += moves

    def shortlist(self, moves: Sequence[Move]) -> Sequence[Move]:
        """On a crowded table, only the moves that win most are searched."""
        self.listed += len(moves)
        if len(moves) <= _MOST_CHILDREN:
            return moves
        return nlargest(_MOST_CHILDREN, moves, key=self.worth)

    def shortlist_texts(self, texts: Sequence[str]) -> Sequence[str]:
        """The same for moves known only by their texts, going by the cards that can be seen."""
        if len(texts) <= _MOST_CHILDREN:
            return texts
        worth = card_worth(self.game)

        def promise(text: str) -> tuple[float, bool, float]:
            words = text.split()
            named = sum(worth.get(word, 0.0) for word in words)
            return named if "takes" in words else 0.0, words[0] != "call", -named

        return nlargest(_MOST_CHILDREN, texts, key=promise)

    def contenders(self, side: int, moves: Mapping[Any, Move]) -> list[Any]:
        """The names of the first moves to try next. They share one guess, and so its luck."""
        reach = _FIRST_EXPLORATION * self.rewards.deviation

        def promise(name: Any) -> tuple[float, ...]:
            child = self.root.child(name)
            if not child.visits:
                return inf, *self.worth(moves[name])
            return (child.mean(side) + reach / sqrt(child.visits),)

        return sorted(moves, key=promise, reverse=True)[:_CONTENDERS]

    def select(self, node: SearchNode, side: int, moves: Sequence[Move]) -> Move:
        """The most promising later move. One little tried is judged by the cards it wins."""
        usual = node.mean(side) - max(map(self.worth, moves))[0]
        reach = _EXPLORATION * self.rewards.deviation

        def promise(move: Move) -> float:
            child = node.child(move)
            child.chances += 1
            prior = _PRIOR_VISITS * (usual + self.worth(move)[0])
            mean = (child.rewards[side] + prior) / (child.visits + _PRIOR_VISITS)
            return mean + reach * sqrt(log(child.chances) / (child.visits + 0.5))

        return max(moves, key=promise)

    def grow(self, deal: Deal, name: Any, move: Move) -> None:
        """One playout, which starts with this move."""
        path, won = [self.root, self.root.child(name)], [0.0] * self.sides
        side = mover = self.side_of[deal.turn]
        for played in count(1):
            won[side] += self.worth(move)[0]
            deal.play(move)
            in_tree = path[-1].visits >= _PRIOR_VISITS
            turns, odd = divmod(played, self.players)
            if deal.over or (turns >= _TURNS_AHEAD and not odd and not in_tree):
                break
            side, moves = self.side_of[deal.turn], self.shortlist(deal.legal_moves())
            if in_tree:
                move = self.select(path[-1], side, moves)
                path.append(path[-1].child(move))
            else:
                move = max(moves, key=self.worth)
        rewards = self.judge(deal, won, mover)
        self.rewards.add(rewards[mover])
        for node in path:
            node.visits += 1
            node.rewards = [sum(pair) for pair in zip(node.rewards, rewards, strict=True)]

    def judge(self, deal: Deal, won: Sequence[float], mover: int) -> list[float]:
        """Each side's lead over the mean, in points. Winning adds one standard deviation."""
        weight = 1.0 if deal.over else _ENDING_WEIGHT
        now = [self.sign * score + more for score, more in zip(deal.scores(), won, strict=True)]
        scores, winners = roll_out(self.game, deal, self.rng, self.charge)
        self.final_leads.add(scores[mover] - self.par(scores))
        prize = self.final_leads.deviation / max(1, len(winners))
        blend = [
            (1 - weight) * now[side] + weight * (self.sign * score + prize * (side in winners))
            for side, score in enumerate(scores)
        ]
        mean = self.par(blend)
        return [reward - mean for reward in blend]

    def par(self, figures: Sequence[float]) -> float:
        """The mean; but a side that plays alone is judged by its own points."""
        return sum(figures) / self.sides if self.sides > 1 else 0.0


def search(sight: Sight, offered: Sequence[Any], rng: Random, game: Game, budget: int) -> Any:
    """The move with the best results in `budget` playouts, of those that were well tried.

    A crowded table gets fewer playouts, since the moves listed are limited too.

    A guess at the unseen cards can be one that play never reaches, such as a builder without the
    card for their build. If the rules break down in it, it is dropped and another is made.
    But a playout that never ends is reported: trying again at every move would take hours.
    """
    tree = Tree(game, len(sight.view["hands"]), rng)
    root, side = tree.root, tree.side_of[sight.view["turn"]]
    names: Sequence[Any] = (
        tree.shortlist_texts(offered) if sight.veiled else tree.shortlist(offered)
    )
    tree.listed = failures = 0
    while (
        root.visits < budget
        and failures < _FAILURES_PER_PLAYOUT * budget
        and tree.listed < _MOVES_LISTED_PER_PLAYOUT * budget
    ):
        try:
            guess = sight.imagine(rng)
            # Playing a move checks it, which on a crowded table is quicker than listing them all.
            moves = guess.legal_moves() if names is offered or sight.veiled else names
            tree.listed += len(moves)
            there = sight.offer(guess, moves)
            first = {name: there[name] for name in names if name in there}
            if not first:
                failures += 1
            for name in tree.contenders(side, first)[: budget - root.visits]:
                tree.grow(guess.copy(), name, first[name])
        except (game.module.RulesError, game.module.IllegalMove) as error:
            if str(error).startswith(limits.ENDLESS):
                raise
            if str(error).startswith(limits.CROWDED):
                tree.charge(limits.MOVES)
            failures += 1
    if not root.visits:
        return rng.choice(offered)
    most = max(child.visits for child in root.children.values())
    tried = {name: child for name, child in root.children.items() if 2 * child.visits >= most}
    return max(tried, key=lambda name: tried[name].mean(side))

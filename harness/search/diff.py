"""The search for a small case on which two games differ.

Both are played by the reference interpreter, so any two `Rulebook` values will do and nothing is
compiled. A search that finds nothing proves nothing.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.harness.cases import Case, as_start
from fishbook.harness.reference import (
    Crowded,
    Position,
    Reference,
    ReferenceDeal,
    RulesError,
    ThrownIn,
)
from fishbook.harness.search import chance
from fishbook.harness.search.outcomes import (
    Parting,
    moves_of,
    parting,
    plain_parting,
    subtle_parting,
)
from fishbook.harness.search.rule_changes import Focus, focus
from fishbook.harness.search.shrink import shrink
from fishbook.harness.verify import cards_in

TRIES = 3_000
_FURTHER_TRIES = 80
"""After a find, in the hope of a smaller or a plainer one."""
_PATIENCE_FOR_PLAIN = 3
_SHRUNK_FINDS = 3
_POSITION_MOVES = 8
_DEAL_MOVES = 300
_BRANCHES = 5
_CROWDED = 400

Deals = tuple[ReferenceDeal, ReferenceDeal]


@dataclass(frozen=True)
class Difference:
    """After the case's moves, which both games allow, the two have these `outcomes`.

    `question` is a line of an example with `?` for the answer, or empty if no example can ask it.
    `plain`: the moves, the scores, the end of the deal or a refusal to start show the difference.
    """

    case: Case
    about: str
    outcomes: tuple[tuple[str, ...], tuple[str, ...]]
    question: str
    plain: bool

    @property
    def size(self) -> tuple[bool, int]:
        """For choosing between two: a plain one first, then the one with less to read."""
        start = self.case.position
        read = len(cards_in(start)) + len(start) if start else len((self.case.deck or "").split())
        return not self.plain, read + 2 * len(self.case.play or ())


@dataclass
class Search:
    """The best difference found, and how many built positions and whole decks were tried."""

    difference: Difference | None = None
    positions: int = 0
    deals: int = 0
    interrupted: bool = False


def find_difference(
    first: Rulebook,
    second: Rulebook,
    *,
    seed: int = 0,
    tries: int | None = None,
    seconds: float | None = None,
    progress: Callable[[float], None] | None = None,
) -> Search:
    """Searches for so many tries or seconds, whichever end first; with neither, for `TRIES`.

    It stops soon after a find, or at Ctrl-C. `progress` is told what share is done.
    """
    search, pair = Search(), Pair(first, second)
    if tries is None and seconds is None:
        tries = TRIES
    began = time.monotonic()
    try:
        for tried in searching(pair, search, seed):
            done = max(tried / tries if tries else 0, (time.monotonic() - began) / (seconds or 1e9))
            if done >= 1:
                break
            if progress:
                progress(done)
    except KeyboardInterrupt:
        search.interrupted = True
    search.difference = search.difference or pair.mismatch()
    return search


def searching(pair: Pair, search: Search, seed: int = 0) -> Iterator[int]:
    """Brings `search` up to date at each try, and counts them. It ends only soon after a find."""
    rng, finds, last = Random(f"diff {seed}"), 0, 0
    for tried, (start, length) in enumerate(pair.starts(rng), start=1):
        found = pair.explore(start, length, rng)
        search.positions += start.position is not None
        search.deals += start.position is None
        best = search.difference
        if found and (best is None or found.plain):
            if best is None:
                search.difference = found
            if best is None or found.plain > best.plain:
                last = tried + _FURTHER_TRIES * (1 if found.plain else _PATIENCE_FOR_PLAIN)
            found = pair.shrunk(found)
            search.difference = min(found, best or found, key=lambda each: each.size)
            finds += found.plain
        if finds >= _SHRUNK_FINDS or tried == last:
            return
        yield tried


class Pair:
    """Two games, played side by side."""

    def __init__(self, first: Rulebook, second: Rulebook, patience: int = limits.STEPS) -> None:
        self.rulebooks = (first, second)
        self.games = (Reference(first, patience), Reference(second, patience))
        self.focus: Focus = focus(first, second)
        self.positions = chance.Positions(self.rulebooks, self.focus.faces)

    def starts(self, rng: Random) -> Iterator[tuple[Case, int]]:
        """Places to start from, with any moves to begin by, and the number to make in all."""
        first, second = self.rulebooks
        players = self.positions.players
        if not players:
            return
        same_pack = [n for n in players if _cards(first, n) == _cards(second, n)]
        for example in (*first.examples, *second.examples):
            play = tuple(step.value for step in example.steps if step.kind == "play")
            if example.position and (position := self.positions.shared(example.position)):
                yield Case(position=position, play=play), len(play) + _POSITION_MOVES
            elif example.deck and example.players in same_pack:
                start = Case(players=example.players, deck=" ".join(example.deck), play=play)
                yield start, len(play) + 1
        openings = 3 if self.focus.opening else 25
        for tried in count(1):
            whole = tried % 50 == 0
            if same_pack and (whole or tried % openings == 0):
                seats = rng.choice(same_pack)
                deck = " ".join(chance.deck(rng, first, seats, self.focus.faces))
                early = _POSITION_MOVES if first.calls else 1
                yield Case(players=seats, deck=deck), _DEAL_MOVES if whole else early
            else:
                ending = self.focus.ending and tried % 2 == 0
                yield (
                    Case(position=self.positions.build(rng, ending, self.focus.builds)),
                    _POSITION_MOVES,
                )

    def explore(self, start: Case, length: int, rng: Random) -> Difference | None:
        """Plays one line from the start, and from a position tries other first moves too."""

        def wander(moves: Sequence[str], made: int) -> str | None:
            if start.play and made < len(start.play) and start.play[made] in moves:
                return start.play[made]
            if made >= length or len(moves) > _CROWDED:
                return None
            return chance.choose(rng, moves, eager=rng.random() < 0.5)

        return self._walk(start, wander, rng if start.position else None)

    def replay(self, case: Case) -> Difference | None:
        """The difference that the case shows, with any moves after it cut off."""
        play = case.play or ()

        def follow(moves: Sequence[str], made: int) -> str | None:
            return play[made] if made < len(play) and play[made] in moves else None

        return self._walk(case, follow, None)

    def _walk(
        self,
        start: Case,
        choose: Callable[[Sequence[str], int], str | None],
        branching: Random | None,
    ) -> Difference | None:
        subtle: Difference | None = None
        played: list[str] = []

        def found(how: Parting | None, *further: str) -> Difference | None:
            return Difference(replace(start, play=(*played, *further)), *how) if how else None

        try:
            if isinstance(deals := self._open(start), Parting):
                return found(deals)
            how = plain_parting(*deals)
            while how is None:
                subtle = subtle or found(subtle_parting(*deals))
                moves = moves_of(deals[0])
                if not moves or (move := choose(moves, len(played))) is None:
                    return subtle
                if branching and not played:
                    for other in branching.sample(moves, min(len(moves), _BRANCHES)):
                        twins = (deals[0].copy(), deals[1].copy())
                        if other != move and (how := _after(twins, other)) and how.plain:
                            return found(how, other)
                played.append(move)
                how = _after(deals, move)
            return found(how)
        except ValueError:  # neither game can go on from here, or one has no such card
            return subtle

    def _open(self, start: Case) -> Deals | Parting:
        first, second = (_attempt(game.start, start) for game in self.games)
        if isinstance(first, ReferenceDeal) and isinstance(second, ReferenceDeal):
            return first, second
        return _refusal(first, second)

    def shrunk(self, found: Difference) -> Difference:
        def shows(case: Case) -> Case | None:
            again = self.replay(case)
            return again.case if again and again.plain >= found.plain else None

        def stages(case: Case) -> list[Position]:
            each = map(as_start, self.games[0].stages(case))
            return [self.positions.shared(position) or position for position in each]

        case = shrink(found.case, shows, stages)
        if case.position is not None:
            case = replace(case, position=self._tidy(case.position))
        return self.replay(case) or found

    def _tidy(self, position: Mapping[str, Any]) -> Position:
        tidy = self.positions.shared(position) or dict(position)
        order = self.games[0].pack.notation.ordered
        tidy["hands"] = [" ".join(order(hand.split())) for hand in tidy["hands"]]
        if "table" in tidy and not any(each.table_is_stack for each in self.rulebooks):
            tidy["table"] = " ".join(order(tidy["table"].split()))
        if "piles" in tidy and not any(each.piles_are_stacks for each in self.rulebooks):
            tidy["piles"] = [" ".join(order(pile.split())) for pile in tidy["piles"]]
        return tidy

    def mismatch(self) -> Difference | None:
        """A start that one game allows and the other does not: by its seats, or by its cards."""
        first, second = self.rulebooks
        if counts := set(first.players) ^ set(second.players):
            players = min(counts)
            lines = [
                [f"{players} {'can' if players in each.players else 'cannot'} play"]
                for each in self.rulebooks
            ]
            how = parting("the number of players", "", lines[0], lines[1], True)
            return Difference(Case(position={"hands": [""] * players}, play=()), *how)
        for players in first.players:
            packs = _cards(first, players), _cards(second, players)
            if odd := (packs[0] - packs[1]) + (packs[1] - packs[0]):
                card = next(iter(odd))
                lines = [[f"the pack has {pack[card] or 'no'} {card}"] for pack in packs]
                held = " ".join([card] * max(pack[card] for pack in packs))
                hands = [held] + [""] * (players - 1)
                how = parting("the pack", "", lines[0], lines[1], True)
                return Difference(Case(position={"hands": hands}, play=()), *how)
        return None


def _cards(rulebook: Rulebook, players: int) -> Counter[str]:
    return +Counter(rulebook.copies(players))


def _attempt(act: Callable[..., object], argument: object) -> object:
    """What the act gives, or the rules' reason for refusing it."""
    try:
        return act(argument)
    except Crowded:
        raise
    except (RulesError, ThrownIn) as error:
        return error


def _after(deals: Deals, move: str) -> Parting | None:
    first, second = (_attempt(deal.play, move) for deal in deals)
    return _refusal(first, second) if first or second else plain_parting(*deals)


def _refusal(first: object, second: object) -> Parting:
    """How two games differ when at least one cannot go on. Raises the error if they do not."""
    if type(first) is type(second):
        assert isinstance(first, ValueError)
        raise first
    if isinstance(first, ThrownIn) or isinstance(second, ThrownIn):
        lines = [
            [f"the deal is {'' if isinstance(each, ThrownIn) else 'not '}thrown in"]
            for each in (first, second)
        ]
        return parting("throwing the deal in", "the deal is ? thrown in", lines[0], lines[1], True)
    lines = [[str(e) if isinstance(e, ValueError) else "play goes on"] for e in (first, second)]
    return parting("whether play can go on", "moves are ?", lines[0], lines[1], True)

"""For a slip that the examples miss: an example that would catch it, with its answer left open."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from fishbook.dsl.model import Rulebook
from fishbook.harness.cases import Case, departures, example_lines
from fishbook.harness.search import Difference, Pair, chance

_PATIENCE = 400
"""Turns in a deal. Many a slip makes play endless, which it would take minutes to prove."""
_FURTHER_TRIES = 25
"""After a find that moves and scores do not show, in the hope of one that they do."""
_DECK_LENGTHS = (1, 8, 12, 16, 20, 24, 32, 44)
_UNASKABLE = "what is carried over"
_CHOICES = {
    r"the \w+ is \?$": "over, or not over",
    r"the deal is \? thrown": "not, or nothing",
    r"seat \d+ \?": "sees, or does not see",
    r"\d+ \? play": "cannot, if the source agrees",
}
"""For the questions whose answer is not cards, moves or numbers: the words to choose from."""


class Question(NamedTuple):
    """What the slip changes, and an example with `?` for the answer; none if none can ask it."""

    about: str
    example: tuple[str, ...]


@dataclass
class Inquiry:
    """Searches that share their finds, since one position often catches several slips."""

    seed: int = 0

    def __post_init__(self) -> None:
        self._found: list[tuple[dict[str, str], Difference, Question]] = []

    def question(self, original: Rulebook, mutant: Rulebook, tries: int) -> Question | None:
        """None if nothing tells the games apart from so many starts."""
        if question := _by_settings(original, mutant):
            return question
        pair, readings = Pair(original, mutant, _PATIENCE), departures(original)
        for known_readings, known, question in self._found:
            again = pair.replay(known.case) if known_readings == readings else None
            if again and again.case == known.case and _asked(again) == _asked(known):
                return question
        if (found := self._search(pair, tries)) is None:
            return None
        if _asked(smaller := pair.shrunk(found)):
            found = smaller
        case, asked = _with_short_deck(pair, found), _asked(found)
        question = (
            _question(original, found.about, case, asked) if asked else Question(found.about, ())
        )
        if case == found.case:
            self._found.append((readings, found, question))
        return question

    def _search(self, pair: Pair, tries: int) -> Difference | None:
        rng = Random(f"slips {self.seed}")
        best, further = None, _FURTHER_TRIES
        for start, length in islice(chain(_at_the_target(pair), pair.starts(rng)), tries):
            if (found := pair.explore(start, length, rng)) and found.plain:
                return found
            if found and (best is None or (_asked(found) and not _asked(best))):
                best = found
            further -= best is not None and bool(_asked(best))
            if not further:
                break
        return best


def _at_the_target(pair: Pair) -> Iterator[tuple[Case, int]]:
    """If the targets differ, a finished deal that brings a side to the lower one."""
    players = pair.rulebooks[0].usual_players
    position = {"hands": [""] * players}
    with suppress(ValueError):
        scores = pair.games[0].from_position(position).scores()
        targets = [chance.targets(game, players) for game in pair.games]
        for side, each in enumerate(zip(*targets, strict=True)):
            if len(set(each)) > 1:
                totals = [0] * len(scores)
                totals[side] = min(filter(None, each)) - scores[side]
                yield Case(position={**position, "totals": totals}), 0
                return


def _asked(difference: Difference) -> str:
    if difference.about == _UNASKABLE:
        return ""
    if difference.about == "the match" and any("not over" in o[0] for o in difference.outcomes):
        return "the match is ?"
    return difference.question


def _question(rulebook: Rulebook, about: str, case: Case, asked: str) -> Question:
    choices = [f"  # {words}" for pattern, words in _CHOICES.items() if re.match(pattern, asked)]
    return Question(about, tuple(example_lines(about, rulebook, case, [asked + "".join(choices)])))


def _by_settings(original: Rulebook, mutant: Rulebook) -> Question | None:
    """For games that differ before a card is played."""
    about = "the number of players"
    if extra := set(mutant.players) - set(original.players):
        return _seated(original, about, None, f"{min(extra)} ? play")
    if lost := set(original.players) - set(mutant.players):
        return _seated(original, about, min(lost), "hands are ?")
    if original.usual_players != mutant.usual_players:
        return _seated(original, "the usual number of players", None, "hands are ?")
    if original.pack != mutant.pack:
        return _seated(original, "the pack", None, "stock is ?")
    for players in original.players:
        if original.copies(players) != mutant.copies(players):
            return _seated(original, "the pack", players, "stock is ?")
    return None


def _seated(rulebook: Rulebook, about: str, players: int | None, asked: str) -> Question:
    """A question about a deal from the pack in order."""
    first = chance.faces_for(rulebook, players or rulebook.usual_players)[0]
    case = Case(players=players, deck=first.text)
    lines = _question(rulebook, about, case, asked).example
    return Question(about, tuple(line for line in lines if line.strip() != "players None"))


def _with_short_deck(pair: Pair, found: Difference) -> Case:
    """An example need name only the top of its deck: the rest follows in order."""
    if found.case.deck is None:
        return found.case
    pack = Counter(pair.rulebooks[0].copies(found.case.players or 0))
    for length in _DECK_LENGTHS:
        top = found.case.deck.split()[:length]
        case = replace(found.case, deck=" ".join([*top, *(pack - Counter(top)).elements()]))
        if (again := pair.replay(case)) and again.case == case and _asked(again) == _asked(found):
            return replace(case, deck=" ".join(top))
    return found.case

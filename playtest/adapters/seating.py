"""A game at one number of players: what both adapters are made from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike

from fishbook.dsl.load import load_for_program
from fishbook.playtest.adapters.actions import Actions
from fishbook.playtest.adapters.observations import ObservationLayout
from fishbook.playtest.adapters.recall import offers_tell
from fishbook.playtest.engine import Game


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return value


class Seating:
    """With `match`, an episode is a whole match."""

    match = False

    def __init__(
        self,
        rulebook: str | PathLike[str],
        readings: Mapping[str, str] | None,
        players: int | None,
        match: bool = False,
    ) -> None:
        self.match = flag("match", match)
        rules = load_for_program(rulebook, readings)
        if players is not None and players not in rules.players:
            counts = " or ".join(map(str, rules.players))
            raise ValueError(f"{rules.title} is for {counts} players, not {players!r}")
        self.players = rules.usual_players if players is None else int(players)
        self.game = Game(rules)
        self.actions = Actions(rules)
        self.layout = ObservationLayout(self.game, self.players, self.actions, match)

    def deck(self, given: object) -> tuple[str, ...]:
        """The cards of a text, or of a list of texts."""
        words = (
            list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        )
        if not all(isinstance(word, str) for word in words):
            raise ValueError(f'a deck is written like "2C 8H" or ["2C", "8H"], not {given!r}')
        return self.actions.notation.cards(" ".join(map(str, words)))

    @cached_property
    def copies(self) -> dict[str, int]:
        """Of every face, even one that so many players do without."""
        copies = self.game.rulebook.copies(self.players)
        return {face.text: copies.get(face.text, 0) for face in self.game.rulebook.pack}

    @cached_property
    def offers_tell(self) -> bool:
        return offers_tell(self.game.rulebook)

    def __deepcopy__(self, memo: object) -> Seating:
        return self

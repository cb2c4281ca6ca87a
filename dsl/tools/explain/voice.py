"""Who and what a rule's phrases are about, and the words for seats."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Self

from fishbook.dsl.model import Call, Counter, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve import ResolvedGame

PLAYER = "the player"
_ABOUT_THE_PLAYER = ("player", "next player", "previous player", "partner")
_DETERMINERS = ("their", "its", "his", "her", "my", "your", "our", "this", "that", "each", "all")
_SHORT = 12
"""A term of no more words than this is written out wherever it is used."""


@dataclass(frozen=True)
class Voice:
    """`terms` gathers the words that a reader must look up, and is shared by all its copies.

    `their` stands for the side that is being scored or compared, where there is one. `calls` are
    those that the rule is about. `several` cards may be played at once.
    """

    game: ResolvedGame
    terms: set[str] = field(default_factory=set)
    player: str = PLAYER
    opponent: str = "that opponent"
    their: str = ""
    calls: tuple[Call, ...] = ()
    several: bool = False

    @property
    def has_teams(self) -> bool:
        seating = self.game.seating
        return bool(seating and any(seating.sides(count) != count for count in seating.counts))

    @property
    def side(self) -> str:
        return "side" if self.has_teams else "player"

    @property
    def played(self) -> str:
        return "the cards played" if self.several else "the card played"

    def as_seat(self, seat: p.Seat) -> Self:
        return self if seat == "player" else replace(self, player=self.seat(seat), their="")

    def as_a_side(self) -> Self:
        player = "that side's first player" if self.has_teams else "that player"
        return replace(self, player=player, their="their")

    def aspect(self, by: str) -> str:
        """The rulebook's own word for "rank" or "suit", such as "month"."""
        names = self.game.names
        words = names.layers.vocabulary.attributes
        own = (key for key, aspect in names.aspects.items() if aspect == by and key in words)
        return next((words[key].text for key in own), by)

    def seat(self, seat: p.Seat) -> str:
        match seat:
            case p.Remembered(variable, owner):
                return self.variable(variable, owner)
            case p.Beside(other, after):
                return f"the player {'after' if after else 'before'} {self.seat(other)}"
            case "player":
                return self.player
            case "next player" | "previous player" if self.player != PLAYER and not self.their:
                return self.seat(p.Beside("player", seat == "next player"))
            case "partner":
                return self.owned("partner", "player", by_side=True)
            case "that opponent":
                return self.opponent
            case "nobody":
                return seat
            case "leader" if self.game.names.first("leader_deals"):
                return "the dealer"
        self.terms.add(seat)
        return f"the {seat}"

    def party(self, party: p.Party) -> str:
        match party:
            case "each player":
                return party
            case "each other side" if self.has_teams:
                return "the first player of each other side"
            case "each opponent" | "each partner" | "each other side" | "each other player":
                who = "each partner" if party == "each partner" else "each opponent"
                if party == "each other player" and self.has_teams:
                    who = "each partner and opponent"
                return who if self.player == PLAYER else f"{who} of {self.player}"
        return self.seat(party)

    def owned(self, thing: str, party: p.Party, by_side: bool = False) -> str:
        """As "the dealer's hand", or "the hand of the player after the dealer"."""
        if by_side and party == "player" and self.their:
            return f"{self.their} {thing}"
        who = self.party(party)
        return f"the {thing} of {who}" if len(who.split()) > 3 else f"{who}'s {thing}"

    def whose(self, seat: p.Seat) -> str:
        return f"{self.seat(seat)}'s"

    def declared(self, name: str) -> Counter | Variable | Zone | None:
        names = self.game.names
        every: list[Counter | Variable | Zone] = [
            *names.counters.values(), *names.variables.values(), *names.zones.values()
        ]  # fmt: skip
        return next((each for each in every if each.name == name), None)

    def kept(self, name: str, party: p.Party, after: str = "") -> str:
        """A variable or a place, with its owner if it has one."""
        declared = self.declared(name)
        if declared and declared.owner:
            return self.owned(name + after, party, declared.owner == "side")
        return _with_the(name) + after

    def variable(self, name: str, seat: p.Seat) -> str:
        """Its number or seat, which for a queue is the first."""
        is_queue = getattr(self.declared(name), "queue", False)
        return "the first of " * is_queue + self.kept(name, seat)

    def is_short(self, words: str, most: int = _SHORT) -> bool:
        return len(words.split()) <= most

    def word(self, name: str) -> str:
        """A term's own words. As a rule, it may have had to take a longer name."""
        origins = self.game.names.origins
        return next((e.word.text for e, o in origins.items() if e.word and o.name == name), name)

    def cited(self, name: str) -> str:
        self.terms.add(name)
        return self.word(name)

    def term(self, term: p.CardsTerm | p.NumberTerm) -> str:
        word = self.cited(term.name)
        if word.split()[0] in _DETERMINERS:
            return f'"{word}"{self.asked_of(term)}'
        return self.owned(f'"{word}"', "player", True) if is_personal(term) else f'the "{word}"'

    def asked_of(self, term: object) -> str:
        return f" for {self.player}" if self.player != PLAYER and is_personal(term) else ""


def _with_the(name: str) -> str:
    return name if name.split()[0] in _DETERMINERS else f"the {name}"


def is_personal(phrase: object) -> bool:
    """Whether it may matter who the player is."""
    return any(
        isinstance(part, p.Leads | p.Most | p.Offered | p.Gathered)
        or part == p.Flag("can capture")
        or (isinstance(part, str) and part.startswith((*_ABOUT_THE_PLAYER, "opponent", "other ")))
        for part in p.parts(phrase)
    )

"""Who sits at the table: people and bots, by their seats in the first deal."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fishbook._console.terminal import fail
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.bots import Bot, UnknownBot, make_bot
from fishbook.playtest.engine import Game

_PERSON = r"[^\W\d_](?:[\w .'’-]{0,18}[\w.])?"
_TAKEN = re.compile(r"you|nobody|(seat|player) [0-9]+", re.IGNORECASE)
_TITLE = re.compile(
    rf"seats? ([0-9]{{1,2}}(?:,[0-9]{{1,2}})*)(?: \(({_PERSON}(?:,{_PERSON})*)\))?"
    r" against (.+), seed (-?[0-9]{1,100})"
)
_BUILT_IN = re.compile(r"random|greedy|(ismcts|expert)(:[0-9]+)?")


class Earlier(NamedTuple):
    """What the name of a record that `play` wrote adds to the case itself."""

    seats: tuple[int, ...]
    names: tuple[str, ...]
    bots: str
    seed: int

    @classmethod
    def of(cls, title: str | None) -> "Earlier | None":
        if not (found := _TITLE.fullmatch(title or "")):
            return None
        names = tuple(found[2].split(",")) if found[2] else ()
        return cls(tuple(map(int, found[1].split(","))), names, found[3], int(found[4]))

    def trusted_bots(self) -> str | None:
        if self.bots == "nobody":
            return None
        if not all(_BUILT_IN.fullmatch(name) for name in self.bots.split(",")):
            advice = "name the bots with --bots, as a record is never trusted to name code to run"
            fail(printable(f"this deal was played against {self.bots}: {advice}"), 2)
        return self.bots


@dataclass(frozen=True)
class Company:
    """`people` has each one's name, or "" for none."""

    people: Mapping[int, str]
    bots: Mapping[int, Bot]
    seed: int

    @property
    def title(self) -> str:
        """The name of its record, which `Earlier` reads."""
        seats = f"seat{'s' * (len(self.people) > 1)} {','.join(map(str, self.people))}"
        if all(self.people.values()):
            seats += f" ({','.join(self.people.values())})"
        bots = [bot.name for bot in self.bots.values()] or ["nobody"]
        against = ",".join(bots if len(set(bots)) > 1 else bots[:1])
        return f"{seats} against {against}, seed {self.seed}"

    def names(self, in_match: bool) -> list[str]:
        """In a match the seats go round, so it is players that are numbered."""
        players = len(self.people) + len(self.bots)
        names = [f"{'Player' if in_match else 'Seat'} {player}" for player in range(players)]
        for player, name in self.people.items():
            names[player] = name or ("You" if len(self.people) == 1 else names[player])
        return names


def read_seats(text: str) -> tuple[int, ...]:
    try:
        return tuple(map(int, text.split(",")))
    except ValueError:
        fail(printable(f"--seat takes a number, or several as in 0,2, not {text[:50]!r}"), 2)


def read_people(text: str) -> tuple[str, ...]:
    """Their names, which are empty if only their number is given."""
    if re.fullmatch("[1-9][0-9]?", text.strip()):
        return ("",) * int(text)
    names = tuple(name.strip() for name in text.split(","))
    for name in names:
        if not re.fullmatch(_PERSON, name) or _TAKEN.fullmatch(name):
            wanted = "a number from 1, or names of up to 20 letters, as in Ann,Bob"
            fail(printable(f"--people takes {wanted}; {name[:50]!r} will not do"), 2)
    if len({name.lower() for name in names}) < len(names):
        fail("--people gives two people the same name", 2)
    return names


def seat_company(
    game: Game,
    players: int,
    seats: Sequence[int],
    names: Sequence[str],
    bots: str | None,
    seed: int,
) -> Company:
    """Ends the command if they do not fit."""
    if len(seats) > players:
        fail(f"{len(seats)} people cannot sit at a game of {counted(players, 'player')}", 2)
    for seat in seats:
        if not 0 <= seat < players:
            fail(f"there is no seat {seat}: the seats are 0 to {players - 1}", 2)
        if seats.count(seat) > 1:
            fail(f"--seat names seat {seat} twice", 2)
    if names and len(names) != len(seats):
        people = counted(len(names), "person", "people")
        fail(f"--seat names {counted(len(seats), 'seat')} for {people}: name one for each", 2)
    free, kinds = [s for s in range(players) if s not in seats], (bots or "greedy").split(",")
    if bots and not free and players > 1:
        fail("people have every seat, so there is none for --bots: raise --players", 2)
    if len(kinds) not in (1, len(free)):
        each = f", or {len(free)} for the other seats in turn" if len(free) > 1 else ""
        fail(f"--bots names {len(kinds)} bots: name one{each}", 2)
    try:
        seated = {s: make_bot(kinds[n % len(kinds)], game) for n, s in enumerate(free)}
    except UnknownBot as error:
        fail(printable(error.message), 2)
    return Company(dict(zip(seats, names or [""] * len(seats), strict=True)), seated, seed)

"""Where a phrase stands: who its seats are, what it ranges over, and whose things it means."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from fishbook.compiler.lower.draft import Draft, identifier
from fishbook.dsl.model import parts as p

ROLES = {
    "card": "int", "taken": "Cards", "value": "int", "turned": "Cards", "own": "int",
    "seat": "int", "opponent": "int", "rank": "Cards", "suit": "Cards", "build": "int",
    "step": "int", "offer": "Move", "named": "Cards", "number": "int", "answering": "bool",
}  # fmt: skip
"""A call has no "card". Its "number" is its "value", unless it is given one of its own."""
SOMEBODY = ("player", "dealer", "leader", "next player", "previous player", "that opponent")
ROLE_OF: dict[str, str] = {
    "player": "seat", "side": "seat", "player in turn": "seat", "opponent": "opponent",
    "other side": "opponent", "opponent in turn": "opponent",
}  # fmt: skip


@dataclass(frozen=True)
class Setting:
    """`roles` has a value for each of `ROLES` that is filled, in terms of the `locals`.

    name: what to name helpers after.
    wide: "card" may be the lead of several cards, or of a call.
    no_build: "build" may be -1.
    by_side: a pile is its side's whole, even where each seat has its own.
    """

    draft: Draft
    name: str
    roles: Mapping[str, str] = field(default_factory=dict)
    locals: Mapping[str, str] = field(default_factory=dict)
    wide: bool = False
    no_build: bool = False
    by_side: bool = False

    def given(self, **roles: str) -> Self:
        new = {text: ROLES[role] for role, text in roles.items() if text.isidentifier()}
        names = {text: kind for text, kind in new.items() if text.islower()}
        return replace(self, roles={**self.roles, **roles}, locals={**self.locals, **names})

    def with_move(self, card: str, taken: str, value: str) -> Self:
        """`that build` is then the oldest among the cards taken."""
        inner = self.given(card=card, taken=taken, value=value, turned="deal.turned")
        build = f"build_under({taken})" if taken != "0" else "-1"
        return replace(inner.given(build=build), wide=self.draft.wide, no_build=True)

    def fresh(self, name: str) -> str:
        while name in self.locals:
            name = f"inner_{name}"
        return name

    def helper(self, prefix: str, returns: str, *steps: str) -> str:
        """Defines a function of everything in scope, and gives a call of it."""
        parameters = ", ".join(f"{text}: {kind}" for text, kind in self.locals.items())
        wanted = f"{prefix}_{identifier(self.name)}"
        name = self.draft.helper(wanted, f"({parameters}) -> {returns}", *steps)
        return f"{name}({', '.join(self.locals)})"

    # Ranges

    def steps_of(self, over: p.Range) -> str:
        """A number for each step of a range."""
        if over in ("rank", "suit"):
            return f"range({len(self.draft.layout.kinds(over))})"
        if over == "build":
            return "range(len(deal.builds))"
        if over.endswith("in turn"):
            return f"seats_in_turn({self.seat('player')})"
        return f"range(deal.{'sides' if 'side' in over else 'players'})"

    def at_step(self, over: p.Range, step: str) -> tuple[Self, str]:
        """The scope at one of those, and a test of whether it counts."""
        inner = self.given(step=step)
        if over in ("rank", "suit"):
            return inner.given(**{over: f"{self.draft.kinds(over)}[{step}]"}), "True"
        inner = inner.given(**{ROLE_OF.get(over, over): step})
        if over == "build":
            return replace(inner, no_build=False), "True"
        opposes = ROLE_OF[over] == "opponent"
        return inner, f"side_of({step}) != {self.side('player')}" if opposes else "True"

    def enter(self, over: p.Range) -> tuple[Self, list[str]]:
        """The scope inside a range, and the heads of the steps that go through it."""
        name = self.fresh(over.replace(" ", "_"))
        if over in ("rank", "suit"):
            return self.given(**{over: name}), [f"for {name} in {self.draft.kinds(over)}"]
        inner, counts = self.at_step(over, name)
        return inner, [f"for {name} in {self.steps_of(over)}", f"if {counts}"]

    def each_of(self, party: p.Party) -> tuple[Self, list[str], p.Seat]:
        """As `enter`, with what then names each of the party's seats. None of them is nobody."""
        match party:
            case "each opponent":
                return (*self.enter("opponent"), "that opponent")
            case "each other side":
                return (*self.enter("other side"), "that opponent")
            case "each player" | "each partner" | "each other player":
                name = self.fresh("member")
                heads = [f"for {name} in range(deal.players)"]
                if party != "each player":
                    heads.append(f"if {name} != {self.seat('player')}")
                if party == "each partner":
                    heads.append(f"if side_of({name}) == {self.side('player')}")
                return self.given(opponent=name), heads, "that opponent"
        return self, [f"if {self.is_somebody(party)}"], party

    # Seats

    def seat(self, who: p.Seat) -> str:
        """The seat, or -1 for nobody."""
        seat = self.roles["seat"]
        match who:
            case p.Remembered(name, owner):
                return self.stored(name, owner, nothing=-1)
            case p.Beside(other, after):
                beside = f"seat_{'after' if after else 'before'}({self.seat(other)})"
                return self.unless_nobody(other, beside, -1)
        return {
            "player": seat,
            "dealer": "dealer_seat()",
            "leader": "0",
            "next player": f"seat_after({seat})",
            "previous player": f"seat_before({seat})",
            "partner": f"partner_of({seat})",
            "last taker": "deal.last_taker",
            "that opponent": self.roles.get("opponent", "-1"),
            "winner": "winning_seat()",
            "nobody": "-1",
        }[who]

    def side(self, who: p.Seat) -> str:
        seat = self.seat(who)
        return seat if seat == "side" else f"side_of({seat})"

    def is_somebody(self, who: p.Seat) -> str:
        if isinstance(who, p.Beside):
            return self.is_somebody(who.seat)
        return "True" if who in SOMEBODY else f"{self.seat(who)} >= 0"

    def unless_nobody(self, who: p.Seat, value: str, nothing: int = 0) -> str:
        return f"({value} if {self.is_somebody(who)} else {nothing})"

    # What seats and sides own

    def owner(self, owned_by: str | None, who: p.Seat) -> tuple[str, p.Seat]:
        """Whose one is meant, by number, and the seat that must then be somebody."""
        if owned_by is None:
            return "0", "player"
        return (self.seat(who) if owned_by == "player" else self.side(who)), who

    def store(self, name: str, who: p.Seat) -> tuple[str, p.Seat]:
        """Where a counter or variable is kept, and the seat that must be somebody."""
        owned_by, place = self.draft.stores[name].owner, f"deal.{self.draft.field(name)}"
        owner, who = self.owner(owned_by, who)
        return (f"{place}[{owner}]" if owned_by else place), who

    def queue(self, name: str, who: p.Seat) -> tuple[str, str, p.Seat] | None:
        """If a variable is a queue: its owner, the keyword that gives it, and that seat."""
        store = self.draft.stores[name]
        if not getattr(store, "queue", False):
            return None
        owner, who = self.owner(store.owner, who)
        return owner, f"queue=deal.{self.draft.field(name)}", who

    def stored(self, name: str, who: p.Seat, nothing: int = 0) -> str:
        """What a counter or variable holds, or the first of a queue."""
        if queue := self.queue(name, who):
            owner, keyword, who = queue
            return self.unless_nobody(who, f"first_in({owner}, {nothing}, {keyword})", nothing)
        place, who = self.store(name, who)
        return self.unless_nobody(who, place, nothing)

    def place(self, name: str, zone: str, who: p.Seat) -> tuple[str, p.Seat]:
        """Where cards are put, and the seat that must be somebody."""
        match name:
            case "hand":
                return f"deal.hands[{self.seat(who)}]", who
            case "pile":
                return f"deal.piles[pile_of({self.seat(who)})]", who
            case "zone":
                owned_by = self.draft.zones[zone].owner
                owner, who = self.owner(owned_by, who)
                place = f"deal.{self.draft.fields['place', zone]}"
                return (f"{place}[{owner}]" if owned_by else place), who
        return f"deal.{name}", "player"

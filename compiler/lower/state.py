"""Declares a game's places and variables."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from fishbook.compiler.kernel.state import FIELDS
from fishbook.compiler.lower.course import has_events, loop_rule
from fishbook.compiler.lower.draft import Draft, Given
from fishbook.compiler.lower.foresight import names_a_pile, names_a_zone
from fishbook.compiler.lower.phrases import seat_scope
from fishbook.compiler.plan import Field
from fishbook.dsl import limits
from fishbook.dsl.model import Counter, Variable, Zone
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

KNOWN_TO_ALL = (
    "builds", "round", "turned", "given", "previous", "hidden", "shown", "steps", "winner", "aside",
)  # fmt: skip
"""A game that lacks one of these still knows its key, and takes a position with nothing there."""


def declare_fields(draft: Draft) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """Those that the game has, and those that it lacks, along with every step about them."""
    rulebook = draft.rulebook
    unneeded = {
        name for names, needed in needs(draft).items() if not needed for name in names.split()
    }
    fitted = {
        "table": replace(FIELDS["table"], ordered=rulebook.table_is_stack),
        "builds": replace(FIELDS["builds"], ordered=rulebook.as_they_lie),
        "piles": replace(FIELDS["piles"], ordered=rulebook.piles_are_stacks),
        "points": replace(FIELDS["points"], length=max(1, len(draft.ledger)) * draft.most_sides),
        "laid": replace(FIELDS["laid"], length=len(draft.layout.cards)),
        "stands": replace(FIELDS["stands"], length=len(draft.layout.cards)),
        "previous": replace(
            FIELDS["previous"],
            most=draft.layout.several,
            secret=bool(rulebook.rules_of(r.FaceDown)),
        ),
    }
    if {"turned", "asked"} <= unneeded:  # no position falls between giving and taking the turn
        fitted["given"] = replace(FIELDS["given"], form="")
    places = [place_field(draft, zone) for zone in rulebook.places]
    own = [field for field in (FIELDS | fitted).values() if field not in places]
    fields = [*own, *places, *variable_fields(draft)]
    had = tuple(field for field in fields if field.name not in unneeded)
    given = {field.name for field in had if field.form}
    lacking = [FIELDS.get(it.name, it) for it in fields if it.name in KNOWN_TO_ALL]
    return had, tuple(field for field in lacking if field.name not in given)


def needs(draft: Draft) -> dict[str, object]:
    """For the fields that a game can do without, whether it has a use for them."""
    rulebook, parts = draft.rulebook, draft.parts
    kinds = set(map(type, parts))
    signals = {part.name for part in parts if isinstance(part, r.Signal)}
    reveals = [part for part in parts if isinstance(part, r.Reveal)]
    out_at_once = rulebook.goal and rulebook.goal.at_once
    stacks = rulebook.table_is_stack or rulebook.piles_are_stacks or rulebook.as_they_lie
    return {
        "builds build_values build_bound build_single built": r.Build in kinds,
        "laid clock": stacks or any(zone.stacked for zone in rulebook.zones),
        "hidden shown": reveals or r.FaceDown in kinds,
        "seen": any(reveal.to for reveal in reveals),
        "stands": draft.layout.wild,
        "turned": "turn up" in signals,
        "given": r.GiveTurn in kinds,
        "skips": r.Skip in kinds,
        "reversed": "reverse" in signals,
        "ending": signals & {"end", "halt"} or out_at_once,
        "halted": "halt" in signals or out_at_once,
        "decided": out_at_once,
        "winner": "win" in signals or out_at_once,
        "won": "win deal" in signals,
        "drawn": "draw" in signals,
        "lost": "lose deal" in signals,
        "losers": "lose" in signals,
        "last_deal": "end match" in signals,
        "next_dealer": r.GiveDeal in kinds,
        "previous": p.Place("previous") in parts,
        "round": p.Fact("round") in parts or has_events(rulebook, "before hands"),
        "number": p.Fact("deal") in parts,
        "first_move": p.Flag("first of round") in parts or p.Flag("first of deal") in parts,
        "has_played": p.Flag("has played") in parts,
        "steps": loop_rule(rulebook),
        "asked fresh stage mover": r.Ask in kinds,
        "held held_cards held_values": any(isinstance(it, r.Ask) and it.at_once for it in parts),
        "aside": p.Place("aside") in parts
        or any(isinstance(part, r.MoveCards) and part.place == "aside" for part in parts),
    }


def owned(field: Field, owner: str | None) -> Field:
    if owner is None:
        return field
    kind = "sets" if field.kind == "cards" else "ints"
    return replace(field, kind=kind, length="sides" if owner == "side" else "players")  # type: ignore[arg-type]


def place_field(draft: Draft, zone: Zone) -> Field:
    if zone.origin is None:  # every game may have it
        plain = Field(zone.name, "cards", form="place", key=zone.name, harmless=True)
        return FIELDS.get(zone.name, plain)
    name = draft.fields["place", zone.name]
    field = Field(name, "cards", form="place", key=zone.name, group="places", ordered=zone.stacked)
    return owned(field, zone.owner)


def variable_fields(draft: Draft) -> Iterator[Field]:
    for store in draft.stores.values():
        yield variable_field(draft, store)
    for call in draft.rulebook.calls:
        name = draft.fields["calls", call.name]
        field = Field(name, "int", form="number", key=call.name, group="calls", secret=call.secret)
        yield owned(field, "player")


def variable_field(draft: Draft, store: Counter | Variable) -> Field:
    field = Field(draft.field(store.name), "int", form="number", key=store.name, kept=store.kept)
    field = replace(field, group="counters", secret=store.secret)
    if isinstance(store, Counter):
        return owned(field, store.owner)
    field = replace(field, group="variables")
    if store.kind == "seat":
        field = replace(field, form="seat", initial=-1)
    elif store.kind == "cards":
        field = replace(field, form="marks", kind="cards")
    if not store.queue:
        return owned(field, store.owner)
    owners = max(draft.rulebook.players) if store.owner else 1
    field = replace(field, kind="ints", initial=0, room=owners * limits.QUEUE, queue="one")
    if store.owner:
        field = replace(field, queue="sides" if store.owner == "side" else "players")
    return field


def give_places(draft: Draft, fields: Sequence[Field]) -> None:
    rulebook = draft.rulebook
    places = {field.name: field for field in fields if field.form == "place"}
    zones = {zone: places[draft.fields["place", zone.name]] for zone in rulebook.zones}
    first = ["table", "piles"]
    lying = [*first, *(name for name in places if name not in (*first, "hands", "builds", "stock"))]
    sought = [take.pool for take in rulebook.rules_of(r.Take)]
    sought += [rule.cards for rule in rulebook.rules_of(r.AlsoTake)]
    sought += [rule.using for rule in rulebook.rules_of(r.Build) if rule.using]
    scope = seat_scope(draft, "")
    own = [scope.place("zone", zone.name, "player")[0] for zone in zones if zone.owner]
    draft.give(
        "places",
        shared=tuple(
            Given("SharedPlace").give(cards=f"deal.{it.name}")
            for it in places.values()
            if it.kind == "cards"
        ),
        owned=tuple(
            Given("OwnedPlace").give(parts=f"deal.{it.name}") for it in places.values() if it.length
        ),
        heaps=tuple(heap(places[name]) for name in [*lying, "hands"]),
        zones=tuple(map(heap, zones.values())),
        zoned=all_cards(list(zones.values())),
        secret=all_cards([field for zone, field in zones.items() if zone.secret]),
        stacked=all_cards([field for field in places.values() if field.ordered]),
        own=" | ".join(own) or 0,
        table_is_stack=rulebook.table_is_stack,
        piles_are_stacks=rulebook.piles_are_stacks,
        shared_piles=rulebook.piles_are_stacks and not rulebook.own_piles,
        as_they_lie=rulebook.as_they_lie,
        robs_piles=any(map(names_a_pile, sought)),
        robs_zones=any(map(names_a_zone, sought)),
    )


def heap(place: Field) -> Given:
    cards = f"deal.{place.name}" + " & ~deal.built" * (place.name == "table")
    return Given("Heap").give(parts=cards if place.length else f"[{cards}]", stacked=place.ordered)


def all_cards(places: Sequence[Field]) -> str:
    each = (
        f"all_in(parts=deal.{it.name})" if it.kind == "sets" else f"deal.{it.name}" for it in places
    )
    return " | ".join(each) or "0"

"""Declares a game's places and variables."""

from collections.abc import Iterable
from dataclasses import replace

from fishbook.compiler.kernel.state import FIELDS
from fishbook.compiler.lower.course import loop_rule
from fishbook.compiler.lower.draft import Draft, Given
from fishbook.compiler.plan import Field
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

ASIDE = Field("aside", "cards", form="place", key="aside", harmless=True)


def declare_fields(draft: Draft) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """Those that the game has, and those that it lacks, along with every step about them."""
    rulebook = draft.rulebook
    parts = list(p.parts((rulebook.dealing, rulebook.rules, rulebook.laws)))
    kinds = set(map(type, parts))
    needs = {
        "builds build_values build_bound build_single built": r.Build in kinds,
        "laid clock": rulebook.table_is_stack or rulebook.piles_are_stacks,
        "hidden shown": r.Reveal in kinds,
        "turned": r.Signal("turn up") in parts,
        "given": r.GiveTurn in kinds,
        "ending": r.Signal("end") in parts,
        "winner": r.Signal("win") in parts,
        "previous": p.Place("previous") in parts,
        "round": p.Fact("round") in parts,
        "steps": loop_rule(draft) is not None,
        "aside": p.Place("aside") in parts
        or any(isinstance(part, r.MoveCards) and part.place == "aside" for part in parts),
    }
    unneeded = {name for names, needed in needs.items() if not needed for name in names.split()}
    fitted = {
        "table": replace(FIELDS["table"], ordered=rulebook.table_is_stack),
        "piles": replace(FIELDS["piles"], ordered=rulebook.piles_are_stacks),
        "points": replace(FIELDS["points"], length=max(1, len(draft.ledger)) * draft.most_sides),
        "laid": replace(FIELDS["laid"], length=len(draft.layout.cards)),
    }
    if "turned" in unneeded:  # only then can a position fall between giving and taking the turn
        fitted["given"] = replace(FIELDS["given"], form="")
    fields = [*(FIELDS | fitted).values(), ASIDE]
    for counter in rulebook.counters:
        field = Field(draft.counters[counter.name], "int", form="number", kept=counter.kept)
        if counter.owner:
            field = replace(
                field, kind="ints", length="sides" if counter.owner == "side" else "players"
            )
        fields.append(replace(field, key=counter.name, group="counters"))
    had = tuple(field for field in fields if field.name not in unneeded)
    given = {field.name for field in had if field.form}
    return had, tuple(it for it in (*FIELDS.values(), ASIDE) if it.form and it.name not in given)


def give_places(draft: Draft, fields: Iterable[Field]) -> None:
    places = [field for field in fields if field.form == "place"]
    draft.give(
        "places",
        shared=tuple(
            Given("SharedPlace").give(cards=f"deal.{it.name}")
            for it in places
            if it.kind == "cards"
        ),
        owned=tuple(
            Given("OwnedPlace").give(parts=f"deal.{it.name}") for it in places if it.length
        ),
        piles_are_stacks=draft.rulebook.piles_are_stacks,
    )

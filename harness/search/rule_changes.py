"""What is written differently in two games, piece by piece."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import (
    Build,
    BuildsFor,
    Burial,
    Dealing,
    Event,
    Rule,
    Scoring,
    Unbound,
)

_OPENING = ("before deal", "before hands", "opening", "dealt")
_FEW_CARDS = 16
"""A rule that names no more than this many faces is especially about them."""

_PACK = "pack_lacks pack_has own_pack suit rank card attribute ranking describing"
SETTINGS = {
    "partnerships": "players", "table_is_stack": "table_is_stack",
    "piles_are_stacks": "piles_are_stacks", "last_builder_only": "last_builder_only",
    "builds_in_sums": "builds_in_sums", "target": "target", "deals": "target",
    "lowest_wins": "lowest_wins", "counters": "counter", "values": "counting attribute describing",
    "players": "players", "pack": _PACK, "packs": _PACK, "wild": "wild",
    "teams": "players teams named_teams", "own_piles": "own_piles", "as_they_lie": "as_they_lie",
    "leader_deals": "leader_deals", "sums_condition": "builds_in_sums", "refill": "refill",
    "goal": "target", "endless": "endless target", "calls": "call", "variables": "variable",
    "zones": "zone",
}  # fmt: skip
"""The fields of a `Rulebook` besides its rules and deal, with the kinds of line that set them."""
_DECLARED = ("counters", "calls", "variables", "zones")
_KIND = ("kind", "queue", "owner", "stacked", "names")


@dataclass(frozen=True)
class RuleChange:
    """A `setting` (a field of the rulebook), or else the `rule` of this name, differs."""

    setting: str = ""
    rule: str = ""


class Focus(NamedTuple):
    """Where to look: at these faces, at the opening of a deal, at its scoring, at builds."""

    faces: frozenset[str]
    opening: bool
    ending: bool
    builds: bool


def rules_by_name(rulebook: Rulebook) -> dict[str, Rule | Dealing]:
    every: list[Rule | Dealing] = [rulebook.dealing, *rulebook.rules]
    return {rule.origin.name: rule for rule in every}


def _meaning(part: Any) -> Any:
    """A rule or a setting, without its places in a file."""
    if isinstance(part, tuple):
        return tuple(map(_meaning, part))
    return replace(part, origin=None) if hasattr(part, "origin") else part


def changes(first: Rulebook, second: Rulebook) -> Iterator[RuleChange]:
    for setting in SETTINGS:
        if _meaning(getattr(first, setting)) != _meaning(getattr(second, setting)):
            yield RuleChange(setting=setting)
    ours, theirs = rules_by_name(first), rules_by_name(second)
    for name in ours | theirs:
        if _meaning(ours.get(name)) != _meaning(theirs.get(name)):
            yield RuleChange(rule=name)


def focus(first: Rulebook, second: Rulebook) -> Focus:
    faces: set[str] = set()
    opening = ending = builds = False
    for change in changes(first, second):
        ending |= change.setting in ("target", "deals", "lowest_wins", "values", "goal", "endless")
        builds |= change.setting in ("last_builder_only", "builds_in_sums", "sums_condition")
        opening |= change.setting == "leader_deals"
        for rulebook in (first, second):
            rule = rules_by_name(rulebook).get(change.rule)
            moment = rule.moment if isinstance(rule, Event) else None
            opening |= isinstance(rule, Burial | Dealing) or moment in _OPENING
            ending |= moment in ("end", "after scoring") or isinstance(rule, Scoring)
            for part in p.parts(rule):
                builds |= (
                    isinstance(part, Build | BuildsFor | Unbound)
                    or getattr(part, "range", "") == "build"
                )
                if isinstance(part, p.Fixed) and len(part.faces) <= _FEW_CARDS:
                    faces |= part.faces
    for name in first.values.keys() & second.values.keys():
        ours, theirs = first.values[name], second.values[name]
        faces |= {face for face in {*ours, *theirs} if ours.get(face) != theirs.get(face)}
    return Focus(frozenset(faces), opening, ending, builds)


def _clashes(rulebook: Rulebook, other: Rulebook) -> set[str]:
    """The names that are one kind of thing here and another there."""
    ours, theirs = (
        {
            each.name: (field, *(getattr(each, trait, None) for trait in _KIND))
            for field in _DECLARED
            for each in getattr(book, field)
        }
        for book in (rulebook, other)
    )
    return {name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name]}


def can_borrow(rulebook: Rulebook, other: Rulebook, change: RuleChange) -> bool:
    """A piece cannot go alone if it has a name that clashes."""
    clashes = _clashes(rulebook, other)
    piece = (
        getattr(other, change.setting) if change.setting else rules_by_name(other).get(change.rule)
    )
    return not any(isinstance(part, str) and part in clashes for part in p.parts(piece))


def borrow(rulebook: Rulebook, other: Rulebook, change: RuleChange) -> Rulebook:
    """The rulebook with this one piece as the other has it."""
    declared: dict[str, Any] = {}
    clashes = _clashes(rulebook, other)
    for field in _DECLARED:
        ours = {it.name: it for it in getattr(rulebook, field)}
        theirs = {it.name: it for it in getattr(other, field) if it.name not in clashes}
        kept = ours | theirs if change.setting == field else ours | theirs | ours
        declared[field] = tuple(kept.values())
    mixed = replace(rulebook, **declared, values={**other.values, **rulebook.values})
    if change.setting == "values":
        return replace(mixed, values={**rulebook.values, **other.values})
    if change.setting in _DECLARED:
        return mixed
    if change.setting:
        return replace(mixed, **{change.setting: getattr(other, change.setting)})
    rule = rules_by_name(other).get(change.rule)
    if isinstance(rule, Dealing):
        return replace(mixed, dealing=rule)
    names = [each.origin.name for each in rulebook.rules]
    rules = [each for each in rulebook.rules if each.origin.name != change.rule]
    if rule is not None:
        earlier = [each.origin.name for each in other.rules[: other.rules.index(rule)]]
        after = max([names.index(name) + 1 for name in earlier if name in names], default=0)
        rules.insert(names.index(change.rule) if change.rule in names else after, rule)
    return replace(mixed, rules=tuple(rules))

"""Trees to the players and their sides, the deal, and the end of the match."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.read_numbers import ZERO
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.resolve.terms import check_size
from fishbook.dsl.syntax import Node


class PlayerCounts(NamedTuple):
    counts: tuple[int, ...]
    usual: int
    partnerships: bool
    teams: Mapping[int, tuple[int, ...]]

    def sides(self, players: int) -> int:
        if players in self.teams:
            return max(self.teams[players]) + 1
        return 2 if self.partnerships and players == 4 else players


class MatchLength(NamedTuple):
    target: int | None = None
    deals: int | None = None
    goal: r.Goal | None = None


def seating(rule: Clauses, tree: Node) -> PlayerCounts:
    counts = rule.counts(tree.children[0], limits.PLAYERS, "the number of players")
    partnerships, usually = tree.find("partnerships"), tree.find("usually")
    if partnerships and 4 not in counts:
        why, hint = "partnerships need four players", "Allow 4 players, or leave this out."
        raise Fault("bad-players", rule.entry.at(partnerships), why=why, hint=hint)
    usual = usually.children[0].value if usually else counts[0]
    if usually and usual not in counts:
        why = "the usual number of players must be one of those allowed"
        raise Fault("bad-players", rule.entry.at(usually), why=why)
    sides: dict[int, tuple[int, ...]] = {}
    if formed := tree.find("in_teams"):
        sides = _equal_teams(rule, formed.children[0], counts)
        number, *size = (each.value for each in formed.children)
        if size and (odd := [count for count in counts if count != number * size[0]]):
            why = f"{odd[0]} players do not make {number} teams of {size[0]}"
            raise Fault("bad-players", rule.entry.at(formed), why=why)
    return PlayerCounts(tuple(sorted(set(counts))), usual, partnerships is not None, sides)


def _equal_teams(
    rule: Clauses, how_many: Node, counts: Sequence[int]
) -> dict[int, tuple[int, ...]]:
    sides = rule.within(how_many, 1, limits.PLAYERS, "the number of teams")
    if odd := [count for count in counts if count % sides]:
        why = f"{odd[0]} players do not make {sides} equal teams"
        hint = 'Write as in "with 6 players, the players form 2 teams",\n'
        hint += 'or "the teams are seat 0 against seats 1, 2".'
        raise Fault("bad-players", rule.entry.spot, why=why, hint=hint)
    return {count: tuple(seat % sides for seat in range(count)) for count in counts}


def teams(rule: Clauses, tree: Node, allowed: tuple[int, ...]) -> dict[int, tuple[int, ...]]:
    """Each seat's side, for the numbers of players that the rule is about."""
    if tree.kind == "teams":
        return _equal_teams(rule, tree.children[-1], rule.seated(tree, allowed))
    rows = sorted(sorted(n.value for n in team.children[0].children) for team in tree.children)
    seats = sorted((seat, side) for side, row in enumerate(rows) for seat in row)
    if [seat for seat, _ in seats] != list(range(len(seats))):
        why = "the teams must name each seat once, counting from 0"
        raise Fault("bad-players", rule.entry.spot, why=why)
    if any(row[0] != side for side, row in enumerate(rows)):
        why = f"the first {len(rows)} seats must be in different teams"
        hint = "A side has the number of its first seat. Start counting from another player."
        raise Fault("bad-players", rule.entry.spot, why=why, hint=hint)
    counts = rule.allowed(tree, (len(seats),), allowed)
    return dict.fromkeys(counts, tuple(side for _, side in seats))


def dealing(rule: Clauses, tree: Node) -> r.Dealing:
    opening = tree.find("opening_table")
    with rule.having():
        hand = ZERO if tree.children[0] is opening else rule.number(tree.children[0])
        table = rule.number(opening.children[0]) if opening else ZERO
    once, fills = tree.find("once") is not None, tree.find("fills") is not None
    check_size(rule.names, rule.entry, found := r.Dealing(rule.origin, hand, table, once, fills))
    return found


def refill(rule: Clauses, tree: Node) -> r.Refill:
    with rule.having():
        found = r.Refill(rule.origin, rule.number(tree.children[0]))
    check_size(rule.names, rule.entry, found)
    return found


def sums_condition(rule: Clauses, tree: Node) -> p.Condition | None:
    with rule.having("build"):
        condition = rule.provisos(tree)
    check_size(rule.names, rule.entry, condition)
    return condition


def match_length(rule: Clauses, tree: Node) -> MatchLength:
    first, going_out = tree.children[0], tree.find("going_out")
    if tree.find("deals"):
        return MatchLength(deals=rule.within(first, 1, limits.MATCH_DEALS, "the number of deals"))
    with rule.having():
        number = rule.number(first)
    target = None
    if isinstance(number, p.Constant):
        target = rule.within(first._replace(value=number.number), 1, limits.NUMBER, "the target")
    if target and not going_out:
        return MatchLength(target)
    with rule.having("free hands"):
        barred = (
            rule.condition(going_out.children[0].children[0])
            if going_out and going_out.children
            else None
        )
    goal = r.Goal(rule.origin, number, going_out is not None, barred)
    check_size(rule.names, rule.entry, goal)
    return MatchLength(target, None, goal)

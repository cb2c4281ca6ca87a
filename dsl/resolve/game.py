"""One game under one choice of readings: its rules in force, checked."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault, Faults
from fishbook.dsl.model import Counter, fixed_faces
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import read_events as events
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.estimates import Estimates
from fishbook.dsl.resolve.in_force import Layers
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.resolve.read_moves import PLAYS
from fishbook.dsl.resolve.read_pack import check_cards_named, make_pack
from fishbook.dsl.resolve.read_parts import ZERO
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.resolve.terms import check_size, define_terms
from fishbook.dsl.syntax import Node, rule_key

_READERS = {**PLAYS, "event": events.event, "closing": events.closing}
_STACKS: dict[str, Need] = {"table_is_stack": "table stack", "piles_are_stacks": "pile stack"}


class PlayerCounts(NamedTuple):
    counts: tuple[int, ...]
    usual: int
    partnerships: bool

    def sides(self, players: int) -> int:
        return 2 if self.partnerships and players == 4 else players


class ResolvedGame:
    """Faults go to `faults`. Unless `sound`, parts may be missing."""

    def __init__(self, layers: Layers, chosen: Mapping[str, str], faults: Faults) -> None:
        errors = faults.errors
        self.chosen = chosen
        self.names = names = Names.of(layers, layers.in_force(chosen), faults)
        names.given = frozenset(need for kind, need in _STACKS.items() if names.first(kind))
        for entry, tree in names.of_kind("counter"):
            assert entry.word
            owner, kept = tree.find("owner"), tree.find("kept") is not None
            whose = owner.children[-1].value if owner else None
            counter = Counter(names.origins[entry], entry.word.text, whose, kept)
            names.counters[entry.word.key] = counter
        self.named = {
            key: entry
            for entry in names.rules.entries
            for space, key in entry.handles
            if space == "rule"
        }
        self.pack = make_pack(names)
        self.all_faces = frozenset(face.text for face in self.pack.faces)
        self.seating: PlayerCounts | None = None
        self.dealing: r.Dealing | None = None
        self.target: int | None = None
        self.deals: int | None = None
        self.rules: dict[Entry, r.Rule] = {}
        self.laws: list[r.Law] = []
        for entry in names.rules.entries:
            with faults:
                self._read(entry)
        check_cards_named(names, self.pack)
        self._require("players", "players", "how many can play", '"players 2 to 4"')
        like = '"deal 4 each and 4 to the table"'
        self._require("dealing", "deal", "how the cards are dealt", like)
        with faults:
            self._check_deal()
        self.sound = faults.errors == errors and not names.incomplete

    def _read(self, entry: Entry) -> None:
        names, tree = self.names, entry.tree
        if tree is None:
            return
        if tree.kind == "term":
            define_terms(names, entry)
        elif tree.kind in _READERS:
            rule = _READERS[tree.kind](Clauses(names, entry), tree)
            check_size(names, entry, rule)
            self.rules[entry] = rule
        elif tree.kind == "law" and entry.source is names.layers.sources[-1]:
            law = events.law(Clauses(names, entry), tree)
            check_size(names, entry, law)
            self.laws.append(law)
        elif tree.kind == "players":
            self.seating = _seating(Clauses(names, entry), tree)
        elif tree.kind == "dealing":
            self.dealing = _dealing(Clauses(names, entry), tree)
        elif tree.kind == "target" and tree.find("deals"):
            what = "the number of deals"
            self.deals = Clauses(names, entry).within(tree.children[0], 1, limits.MATCH_DEALS, what)
        elif tree.kind == "target":
            what = "the target"
            self.target = Clauses(names, entry).within(tree.children[0], 1, limits.NUMBER, what)

    def _require(self, kind: str, name: str, what: str, like: str) -> None:
        names = self.names
        if not names.first(kind) and not names.incomplete:
            dropped = names.rules.dropped.get(("setting", rule_key(name)))
            spot = dropped or names.layers.sources[-1].spot
            names.faults.add("missing-rule", spot, what=what, like=like)

    def _check_deal(self) -> None:
        names, pack = self.names, self.pack
        deal, players = names.first("dealing"), names.first("players")
        if not (self.dealing and self.seating and deal and players and pack.sound):
            return
        for count in self.seating.counts:
            estimates = Estimates(pack, count, first_deal=True)
            hand, table = map(estimates.number, (self.dealing.hand, self.dealing.table))
            for most, least, where in ((hand.high, 1, "each"), (table.high, 0, "to the table")):
                if most < least:
                    fields = {"players": count, "count": int(most), "where": where}
                    raise Fault("empty-deal", deal.spot, (), **fields)
            on_table = int(max(table.low, 0))
            needed = int(max(hand.low, 0)) * count + on_table
            if needed > pack.size:
                parts = {deal: "the deal is set here", players: "the players are set here"}
                for entry, _ in names.of_kind("pack_lacks", "pack_has"):
                    parts[entry] = "the pack is changed here"
                blamed = max(parts, key=lambda entry: (*entry.recency[:2], entry is deal))
                notes = [entry.note(said) for entry, said in parts.items() if entry is not blamed]
                numbers = {"players": count, "needed": needed, "count": pack.size}
                raise Fault("deal-too-large", blamed.spot, notes[:4], **numbers)
            buried: set[str] = set()
            for entry, rule in self.rules.items():
                if isinstance(rule, r.Burial):
                    buried |= fixed_faces(rule.cards) or set()
                    if sum(f.copies for f in pack.faces if f.text not in buried) < on_table:
                        raise Fault(
                            "all-buried", entry.spot, [deal.note("the table is dealt here")]
                        )


def _seating(rule: Clauses, tree: Node) -> PlayerCounts:
    counts: list[int] = []
    for count in tree.children[0].children:
        ends = [rule.within(n, 2, limits.PLAYERS, "the number of players") for n in count.children]
        if ends[0] > ends[-1]:
            why, hint = "this range runs backwards", f'Write "{ends[-1]} to {ends[0]}".'
            raise Fault("bad-players", rule.entry.at(count), why=why, hint=hint)
        counts += range(ends[0], ends[-1] + 1)
    partnerships, usually = tree.find("partnerships"), tree.find("usually")
    if partnerships and 4 not in counts:
        why, hint = "partnerships need four players", "Allow 4 players, or leave this out."
        raise Fault("bad-players", rule.entry.at(partnerships), why=why, hint=hint)
    usual = usually.children[0].value if usually else counts[0]
    if usually and usual not in counts:
        why = "the usual number of players must be one of those allowed"
        raise Fault("bad-players", rule.entry.at(usually), why=why)
    return PlayerCounts(tuple(sorted(set(counts))), usual, partnerships is not None)


def _dealing(rule: Clauses, tree: Node) -> r.Dealing:
    opening = tree.find("opening_table")
    with rule.having():
        hand = rule.number(tree.children[0])
        table = rule.number(opening.children[0]) if opening else ZERO
    dealing = r.Dealing(rule.origin, hand, table, tree.find("once") is not None)
    check_size(rule.names, rule.entry, dealing)
    return dealing

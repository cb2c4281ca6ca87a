"""One game under one choice of readings: its rules in force, checked."""

from __future__ import annotations

from collections.abc import Mapping

from fishbook.dsl.diagnostics import Fault, Faults
from fishbook.dsl.model import fixed_faces, joined
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import read_calls as calls
from fishbook.dsl.resolve import read_events as events
from fishbook.dsl.resolve import read_settings as settings
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.estimates import Estimates
from fishbook.dsl.resolve.in_force import Layers
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.resolve.read_moves import PLAYS, reserve_captures
from fishbook.dsl.resolve.read_pack import check_cards_named, make_pack
from fishbook.dsl.resolve.read_variables import declare_variables
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.resolve.terms import check_size, define_terms
from fishbook.dsl.syntax import rule_key

_READERS = {
    **PLAYS,
    "event": events.event,
    "closing": events.closing,
    "may_call": calls.may_call,
    "call_ban": calls.call_ban,
}
_STACKS: dict[str, Need] = {"table_is_stack": "table stack", "piles_are_stacks": "pile stack"}


class ResolvedGame:
    """Faults go to `faults`. Unless `sound`, parts may be missing."""

    def __init__(self, layers: Layers, chosen: Mapping[str, str], faults: Faults) -> None:
        errors = faults.errors
        self.chosen = chosen
        self.names = names = Names.of(layers, layers.in_force(chosen), faults)
        names.given = frozenset(need for kind, need in _STACKS.items() if names.first(kind))
        declare_variables(names)
        calls.declare_calls(names)
        self.seating: settings.PlayerCounts | None = None
        for entry, tree in names.of_kind("players"):
            with faults:
                self.seating = settings.seating(Clauses(names, entry), tree)
        counts = self.seating.counts if self.seating else ()
        if counts in ((), (2,)):
            names.given |= {"two players"}
        self.named = {
            key: entry
            for entry in names.rules.entries
            for space, key in entry.handles
            if space == "rule"
        }
        self.pack = make_pack(names, counts)
        calls.complete_calls(names)
        self.all_faces = frozenset(face.text for face in self.pack.faces)
        self.dealing: r.Dealing | None = None
        self.refill: r.Refill | None = None
        self.sums_condition: p.Condition | None = None
        self._sums: list[p.Condition] = []
        self.length = settings.MatchLength()
        self.rules: dict[Entry, r.Rule] = {}
        self.laws: list[r.Law] = []
        self.symmetries: list[r.Symmetry] = []
        for entry in names.rules.entries:
            with faults:
                self._read(entry)
        with faults:
            reserve_captures(names, self.rules)
        check_cards_named(names, self.pack)
        self._require("players", "players", "how many can play", '"players 2 to 4"')
        like = '"deal 4 each and 4 to the table"'
        self._require("dealing", "deal", "how the cards are dealt", like)
        with faults:
            self._check_deal()
        if faults.errors == errors and not names.incomplete and not layers.sources[-1].is_common:
            calls.check_calls(names, self.rules)
            self._check_wild()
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
            if alike := tree.find("symmetry"):
                self.symmetries.append(events.symmetry(Clauses(names, entry), alike))
                return
            law = events.law(Clauses(names, entry), tree)
            check_size(names, entry, law)
            self.laws.append(law)
        elif tree.kind in ("teams", "named_teams") and self.seating:
            teams = settings.teams(Clauses(names, entry), tree, self.seating.counts)
            self.seating = self.seating._replace(teams={**self.seating.teams, **teams})
        elif tree.kind == "dealing":
            self.dealing = settings.dealing(Clauses(names, entry), tree)
        elif tree.kind == "refill":
            self.refill = settings.refill(Clauses(names, entry), tree)
        elif tree.kind == "builds_in_sums":
            if condition := settings.sums_condition(Clauses(names, entry), tree):
                self._sums.append(condition)
            others = [each for _, each in names.of_kind("builds_in_sums")]
            if all(each.children for each in others):
                self.sums_condition = joined("or", self._sums)
        elif tree.kind == "target":
            self.length = settings.match_length(Clauses(names, entry), tree)

    def _check_wild(self) -> None:
        events = [rule for rule in self.rules.values() if isinstance(rule, r.Event)]
        if not any(isinstance(each, r.Let) for event in events for each in event.every_effect):
            for entry, _ in self.names.of_kind("wild"):
                self.names.faults.add("idle-wild", entry.spot)

    def _require(self, kind: str, name: str, what: str, like: str) -> None:
        names = self.names
        if not (names.first(kind) or names.incomplete or names.layers.sources[-1].is_common):
            dropped = names.rules.dropped.get(("setting", rule_key(name)))
            spot = dropped or names.layers.sources[-1].spot
            names.faults.add("missing-rule", spot, what=what, like=like)

    def _check_deal(self) -> None:
        names, pack = self.names, self.pack
        deal, players = names.first("dealing"), names.first("players")
        if not (self.dealing and self.seating and deal and players and pack.sound):
            return
        if self.dealing.once and (refill := names.first("refill")):
            raise Fault("no-refill", refill.spot, [deal.note("as is said here")])
        events = [rule for rule in self.rules.values() if isinstance(rule, r.Event)]
        fewest = 0 if any(map(_deals_first_hands, events)) else 1
        for count in self.seating.counts:
            copies = pack.copies(count)
            estimates = Estimates(pack, count, first_deal=True)
            hand, table = map(estimates.number, (self.dealing.hand, self.dealing.table))
            for most, least, where in (
                (hand.high, fewest, "each"),
                (table.high, 0, "to the table"),
            ):
                if most < least:
                    fields = {"players": count, "count": int(most), "where": where}
                    raise Fault("empty-deal", deal.spot, (), **fields)
            on_table = int(max(table.low, 0))
            needed = int(max(hand.low, 0)) * count + on_table
            if needed > sum(copies.values()):
                parts = {deal: "the deal is set here", players: "the players are set here"}
                for entry, _ in names.of_kind("pack_lacks", "pack_has", "own_pack"):
                    parts[entry] = "the pack is changed here"
                blamed = max(parts, key=lambda entry: (*entry.recency[:2], entry is deal))
                notes = [entry.note(said) for entry, said in parts.items() if entry is not blamed]
                numbers = {"players": count, "needed": needed, "count": sum(copies.values())}
                raise Fault("deal-too-large", blamed.spot, notes[:4], **numbers)
            buried: set[str] = set()
            for entry, rule in self.rules.items():
                if isinstance(rule, r.Burial):
                    buried |= fixed_faces(rule.cards) or set()
                    if sum(n for face, n in copies.items() if face not in buried) < on_table:
                        raise Fault(
                            "all-buried", entry.spot, [deal.note("the table is dealt here")]
                        )


def _deals_first_hands(event: r.Event) -> bool:
    return event.moment in ("before deal", "before hands", "opening", "dealt") and any(
        isinstance(effect, r.Draw | r.MoveCards) and effect.place == "hand"
        for effect in event.every_effect
    )

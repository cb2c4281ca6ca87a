"""Lowers sets of cards, numbers and conditions to values, as text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import assert_never

from fishbook.compiler.lower.draft import Draft, identifier, nest, under
from fishbook.compiler.lower.tallies import tally, value_table
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Origin

ROLES = {
    "card": "int", "taken": "Cards", "value": "int", "turned": "Cards", "own": "int",
    "seat": "int", "opponent": "int", "rank": "Cards", "suit": "Cards", "build": "int",
}  # fmt: skip
MAYBE_NOBODY = ("partner", "last taker")
SIGNS = {"both": "&", "either": "|", "except": "& ~", "plus": "+", "minus": "-", "times": "*"}
PLACES = {
    "table": "deal.table",
    "loose": "(deal.table & ~deal.built)",
    "stock": "stock_cards()",
    "hands": "all_hands()",
    "piles": "all_piles()",
    "aside": "deal.aside",
    "previous": "deal.previous",
    "left": "deal.left",
}


@dataclass(frozen=True)
class Scope:
    """Where a phrase stands: what to name its helpers after, and what fills each of `ROLES`."""

    draft: Draft
    name: str
    roles: Mapping[str, str]
    loops: tuple[str, ...] = ()

    def given(self, **roles: str) -> Scope:
        return replace(self, roles={**self.roles, **roles})

    def helper(self, prefix: str, returns: str, *steps: str) -> str:
        """Defines a function of everything in scope, and gives a call of it."""
        kinds = {text: ROLES[role] for role, text in self.roles.items() if text.isidentifier()}
        parameters = ", ".join(f"{text}: {kind}" for text, kind in kinds.items())
        wanted = f"{prefix}_{identifier(self.name)}"
        name = self.draft.helper(wanted, f"({parameters}) -> {returns}", *steps)
        return f"{name}({', '.join(kinds)})"

    def enter(self, over: p.Range) -> tuple[Scope, list[str]]:
        """The scope inside a range, and the heads of the steps that go through it."""
        role = {"player": "seat", "side": "seat", "other side": "opponent"}.get(over, over)
        name = over.replace(" ", "_")
        while name in self.loops or name in self.roles.values():
            name = f"inner_{name}"
        inner = replace(self.given(**{role: name}), loops=(*self.loops, name))
        if over in ("rank", "suit"):
            kinds = self.draft.layout.kinds(over)
            table = self.draft.constant(f"{over}s", "sets", kinds) if kinds else "0"
            return inner, [f"for {name} in {table}"]
        if over == "build":
            return inner, [f"for {name} in range(len(deal.builds))"]
        heads = [f"for {name} in range(deal.{'sides' if 'side' in over else 'players'})"]
        if role == "opponent":
            heads.append(f"if side_of({name}) != {self.side('player')}")
        return inner, heads

    def seat(self, who: p.Seat) -> str:
        """The seat, or -1 for nobody."""
        seat = self.roles["seat"]
        return {
            "player": seat,
            "dealer": "(deal.players - 1)",
            "leader": "0",
            "next player": f"(({seat} + 1) % deal.players)",
            "previous player": f"(({seat} + deal.players - 1) % deal.players)",
            "partner": f"partner_of({seat})",
            "last taker": "deal.last_taker",
            "that opponent": self.roles.get("opponent", "-1"),
        }[who]

    def side(self, who: p.Seat) -> str:
        seat = self.seat(who)
        return seat if seat == "side" else f"side_of({seat})"

    def unless_nobody(self, who: p.Seat, value: str) -> str:
        return f"({value} if {self.seat(who)} >= 0 else 0)" if who in MAYBE_NOBODY else value

    def counter(self, name: str, who: p.Seat) -> tuple[str, bool]:
        """Where a counter is kept, and whether it belongs to a seat or side."""
        field = f"deal.{self.draft.counters[name]}"
        owner = next(c.owner for c in self.draft.rulebook.counters if c.name == name)
        if owner is None:
            return field, False
        return f"{field}[{self.seat(who) if owner == 'player' else self.side(who)}]", True

    def is_played(self, subject: p.Cards) -> str:
        """Whether the card played is one of these."""
        if self.draft.layout.fixed(subject) == self.draft.layout.pack:
            return "True"
        return f"(bit({self.roles['card']}) & {self.cards(subject)})"

    def cards(self, cards: p.Cards) -> str:
        draft, layout = self.draft, self.draft.layout
        if (mask := layout.fixed(cards)) is not None:
            return draft.cards(label(cards) or self.name, mask)
        match cards:
            case p.Place("played"):
                return f"bit({self.roles['card']})"
            case p.Place("taken"):
                return self.roles["taken"]
            case p.Place("that build"):
                return f"deal.builds[{self.roles['build']}]"
            case p.Place(name):
                return PLACES.get(name) or self.roles[name.removeprefix("that ")]
            case p.Held("hand", who):
                return self.unless_nobody(who, f"deal.hands[{self.seat(who)}]")
            case p.Held(_, who):
                return self.unless_nobody(who, f"side_pile({self.seat(who)})")
            case p.Alike(by):
                name = by if by in ("rank", "suit") else draft.table_name(by)
                table = draft.constant(f"same_{name}", "sets", layout.alike(by))
                return f"{table}[{self.roles['card']}]"
            case p.Worth(table, number):
                return f"cards_with({self.number(number)}, table={value_table(draft, table)})"
            case p.Combine("both", all_cards, rest) if layout.fixed(all_cards) == layout.pack:
                return self.cards(rest)
            case p.Combine("both", rest, all_cards) if layout.fixed(all_cards) == layout.pack:
                return self.cards(rest)
            case p.Combine(how, left, right):
                return f"({self.cards(left)} {SIGNS[how]} {self.cards(right)})"
            case p.Top(inner):
                return f"top_card({self.cards(inner)} & ~deal.built)"
            case p.First(count, inner):
                return f"first_cards({self.number(count)}, {self.cards(inner)})"
            case p.Run(table, start, inner):
                given = f"{self.number(start)}, {self.cards(inner)}"
                return f"run_of({given}, table={value_table(draft, table)})"
            case p.CardsTerm(name, meaning):
                return replace(self, name=name).cards(meaning)
        raise AssertionError("fixed sets are dealt with above")

    def number(self, number: p.Number) -> str:
        draft = self.draft
        match number:
            case p.Constant(constant):
                return f"({constant})"
            case p.Count(cards):
                if self.cards_are_the_stock(cards):
                    return "len(deal.stock)"
                return f"count({self.cards(cards)})"
            case p.Tally(how, table, cards):
                return tally(draft, how, table, self.cards(cards))
            case p.Its(p.PLAYING_VALUE) if "own" in self.roles:
                return self.roles["own"]
            case p.Its(table):
                return f"{draft.highest_value(table)}[{self.roles['card']}]"
            case p.Fact("value named"):
                return self.roles.get("value", "0")
            case p.Fact("that build's value"):
                return f"deal.build_values[{self.roles['build']}]"
            case p.Fact(name):
                return f"deal.{name}"
            case p.Points(span, who):
                side = self.side(who)
                points = f"points_from({'FIRST_CLOSING' if span == 'closing' else 0} + {side})"
                earlier = f"deal.totals[{side}]" if span == "match" else "0"
                return self.unless_nobody(who, f"({earlier} + {points})")
            case p.Counted(name, who):
                counter, owned = self.counter(name, who)
                return self.unless_nobody(who, counter) if owned else counter
            case p.Arithmetic(how, left, right):
                first, second = self.number(left), self.number(right)
                if how in SIGNS:
                    return f"({first} {SIGNS[how]} {second})"
                return f"{'remainder' if how == 'modulo' else 'quotient'}({first}, {second})"
            case p.Choice(condition, then, otherwise):
                test = self.condition(condition)
                return f"({self.number(then)} if {test} else {self.number(otherwise)})"
            case p.Fold(how, over, term):
                return self.fold(how, over, term)
            case p.NumberTerm(name, meaning):
                return replace(self, name=name).number(meaning)
        assert_never(number)

    def fold(self, how: str, over: p.Range, number: p.Number) -> str:
        inner, heads = self.enter(over)
        term = inner.number(number)
        if how == "sum":
            steps = ["total = 0", nest(heads, f"total += {term}"), "return total"]
        else:
            keep = [f"number = {term}", "best = max(best, number) if seen else number"]
            steps = ["best = 0", "seen = False", nest(heads, *keep, "seen = True"), "return best"]
        return self.helper(how, "int", *steps)

    def leader(self, number: p.Number) -> str:
        """The one side for which the number is highest, or -1."""
        inner, heads = self.enter("side")
        side = inner.roles["seat"]
        compare = nest(
            heads,
            f"number = {inner.number(number)}",
            under(f"if {side} == 0 or number > best", f"leader = {side}", "best = number"),
            under("elif number == best", "leader = -1"),
        )
        return self.helper("leader", "int", "leader = -1", "best = 0", compare, "return leader")

    def condition(self, condition: p.Condition | None) -> str:
        roles = self.roles
        match condition:
            case None:
                return "True"
            case p.Compare(how, p.Count(cards), p.Constant(number)) if (how, number) in EMPTINESS:
                some = self.any_of(cards)
                return f"(not {some})" if EMPTINESS[how, number] else some
            case p.Compare(how, left, right):
                return f"({self.number(left)} {how} {self.number(right)})"
            case p.Among(p.Place("played"), others):
                return self.is_played(others)
            case p.Among(cards, others):
                some, known = self.cards(cards), self.draft.layout.fixed(cards)
                if known and known.bit_count() == 1:
                    return f"({some} & {self.cards(others)})"
                if known:
                    return f"(not {some} & ~{self.cards(others)})"
                return f"({some} and not {some} & ~{self.cards(others)})"
            case p.Not(inner):
                return f"(not {self.condition(inner)})"
            case p.Logic(joint, first, second):
                return f"({self.condition(first)} {joint} {self.condition(second)})"
            case p.Flag(name):
                return self.flag(name)
            case p.Bound(who):
                bound = f"(deal.build_bound[{roles['build']}] >> {self.seat(who)} & 1)"
                return self.unless_nobody(who, bound)
            case p.SameSeat(one, other):
                return self.unless_nobody(one, f"({self.seat(one)} == {self.seat(other)})")
            case p.Leads(measure, True):
                return f"({self.number(measure)} >= {self.fold('best', 'side', measure)})"
            case p.Leads(measure):
                return f"({self.leader(measure)} == {self.side('player')})"
            case p.Exists(over, wanted):
                scope, heads = self.enter(over)
                search = nest([*heads, f"if {scope.condition(wanted)}"], "return True")
                found = self.helper("any", "bool", search, "return False")
                return f"(deal.built and {found})" if over == "build" else found
            case p.ConditionTerm(term, meaning):
                return replace(self, name=term).condition(meaning)
        assert_never(condition)

    def when(self, condition: p.Condition | None, *steps: str) -> str:
        """Steps that return, run if the condition holds. A search goes in place of a call."""
        if isinstance(condition, p.Exists):
            scope, heads = self.enter(condition.range)
            guard = ["if deal.built"] if condition.range == "build" else []
            return nest([*guard, *heads, f"if {scope.condition(condition.condition)}"], *steps)
        return under(f"if {self.condition(condition)}", *steps)

    def flag(self, name: str) -> str:
        if name == "can capture":
            return f"can_capture({self.roles['seat']})"
        if name == "single":
            return f"deal.build_single[{self.roles['build']}]"
        if name == "turned":
            return self.roles["turned"]
        taken, value = self.roles["taken"], self.roles["value"]
        return {"captures": f"({taken} and not {value})", "trails": f"(not {taken})"}.get(
            name, value
        )

    def any_of(self, cards: p.Cards) -> str:
        return "deal.stock" if self.cards_are_the_stock(cards) else self.cards(cards)

    def cards_are_the_stock(self, cards: p.Cards) -> bool:
        match cards:
            case p.Combine("both", left, p.Place("stock")) | p.Combine(
                "both", p.Place("stock"), left
            ):
                return self.draft.layout.fixed(left) == self.draft.layout.pack
        return cards == p.Place("stock")


EMPTINESS = {
    ("==", 0): True, ("<=", 0): True, ("<", 1): True,
    ("!=", 0): False, (">", 0): False, (">=", 1): False,
}  # fmt: skip
"""Comparisons of a count that only ask whether there are no cards (True), or some (False)."""


def move_scope(draft: Draft, origin: Origin, taken: str = "taken", value: str = "0") -> Scope:
    roles = {"seat": "seat", "card": "card", "taken": taken, "value": value}
    return Scope(draft, origin.name, {**roles, "turned": "deal.turned"})


def label(cards: p.Cards) -> str:
    """Words for a fixed set, if a few will do."""
    match cards:
        case p.Fixed(_, name) | p.CardsTerm(name, _):
            return name
        case p.Combine(how, p.Fixed() | p.CardsTerm() as left, p.Fixed() | p.CardsTerm() as right):
            joint = {"both": "", "either": "or", "except": "but"}[how]
            return f"{label(left)} {joint} {label(right)}"
    return ""

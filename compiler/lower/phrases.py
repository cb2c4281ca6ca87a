"""Lowers sets of cards, numbers and conditions to values, as text."""

from __future__ import annotations

from dataclasses import replace

from fishbook.compiler.lower.draft import Draft, nest, under
from fishbook.compiler.lower.setting import Setting
from fishbook.compiler.lower.tallies import tally, value_table
from fishbook.compiler.plan import PlanError
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, Origin

SIGNS = {"both": "&", "either": "|", "except": "& ~"}
ARITHMETIC = {
    "plus": "({} + {})",
    "minus": "({} - {})",
    "times": "({} * {})",
    "divided by": "quotient({}, {})",
    "modulo": "remainder({}, {})",
    "lesser": "min({}, {})",
    "greater": "max({}, {})",
    "past": "max(0, {} - {})",
    "power": f"power({{}}, {{}}, {limits.AMOUNT})",
}
PLACES = {
    "table": "deal.table",
    "loose": "(deal.table & ~deal.built)",
    "stock": "stock_cards()",
    "hands": "all_hands()",
    "piles": "all_piles()",
    "aside": "deal.aside",
    "left": "deal.left",
}
PARTS = ("taken_of", "value_of")
FACTS = {"players": "deal.players", "round": "deal.round", "deal": "deal.number"}


class Scope(Setting):
    """A setting in which phrases are lowered. Shorthand has been spelt out."""

    @property
    def played(self) -> str:
        card = self.roles.get("card")
        return "0" if card is None else f"{'cards_led' if self.wide else 'bit'}({card})"

    @property
    def is_settled(self) -> bool:
        """Whether tables by card can say what the card played counts and is like."""
        return "card" in self.roles and not self.wide and not self.draft.layout.wild

    def is_played(self, subject: p.Cards) -> str:
        """Whether the cards played are all among these."""
        if self.draft.layout.fixed(subject) == self.draft.layout.pack:
            return "True"
        if self.wide:
            return f"(not {self.played} & ~{self.cards(subject)})"
        return f"({self.played} & {self.cards(subject)})"

    def of_that_build(self, column: str) -> str:
        build = self.roles["build"]
        value = f"deal.{column}[{build}]"
        return f"({value} if {build} >= 0 else 0)" if self.no_build else value

    def in_play(self, cards: str) -> str:
        """Less any copies that this number of players goes without."""
        layout = self.draft.layout
        if not layout.absent:
            return cards
        packs = (layout.packs.get(players, 0) for players in range(max(layout.packs) + 1))
        return f"({cards} & {self.draft.constant('in_play', 'sets', packs)}[deal.players])"

    def cards(self, cards: p.Cards) -> str:
        draft, layout = self.draft, self.draft.layout
        if (mask := layout.fixed(cards)) is not None:
            named = draft.cards(label(cards) or self.name, mask)
            return self.in_play(named) if mask & layout.absent else named
        match cards:
            case p.Fixed(faces, name):
                named = draft.cards(name, layout.mask(lambda face: face.text in faces))
                return self.in_play(f"({named} | as_they_stand({named}))")
            case p.Place("played"):
                return self.played
            case p.Place("taken" | "named" as name):
                return self.roles.get(name, "0")
            case p.Place("that build"):
                return self.of_that_build("builds")
            case p.Place("that rank" | "that suit" as name):
                return self.in_play(f"as_they_stand({self.roles[name.removeprefix('that ')]})")
            case p.Place("previous"):
                return self.in_play("all_copies(deal.previous)")
            case p.Place(name):
                return PLACES[name]
            case p.Held("pile", who) if self.by_side or not draft.rulebook.own_piles:
                return self.unless_nobody(who, f"side_pile({self.seat(who)})")
            case p.Held(place, who):
                return self.unless_nobody(who, self.place(place, "", who)[0])
            case p.InZone(zone, who):
                held, who = self.place("zone", zone, who)
                return self.unless_nobody(who, held)
            case p.Marked(variable, who):
                return self.stored(variable, who)
            case p.Alike(by) if self.is_settled:
                word = by if by in ("rank", "suit") else draft.table_name(by)
                table = draft.constant(f"same_{word}", "sets", layout.alike(by))
                return self.in_play(f"{table}[{self.roles['card']}]")
            case p.Alike(p.VALUE | p.PLAYING_VALUE):
                return self.like(self.played, p.PLAYING_VALUE, p.VALUE)
            case p.Alike(by):
                return self.like(self.played, by, by)
            case p.Like(by, inner):
                return self.like(self.cards(inner), by, by)
            case p.OfItsValue():
                return self.in_play(f"of_their_value({self.played})")
            case p.Worth(table, number):
                worth = f"cards_with({self.number(number)}, table={value_table(draft, table)})"
                return self.in_play(worth)
            case p.Combine("both", all_cards, rest) if layout.fixed(all_cards) == layout.pack:
                return self.cards(rest)
            case p.Combine("both", rest, all_cards) if layout.fixed(all_cards) == layout.pack:
                return self.cards(rest)
            case p.Combine(how, left, right):
                return f"({self.cards(left)} {SIGNS[how]} {self.cards(right)})"
            case p.Top(inner):
                return f"top_card({self.cards(inner)} & ~deal.built)"
            case p.End(inner, count, bottom):
                wanted = 1 if count is None else self.number(count)
                return f"end_of({wanted}, {self.cards(inner)}, bottom={bottom})"
            case p.Streak(among, inner):
                return f"streak({self.cards(among)}, {self.cards(inner)})"
            case p.First(count, inner):
                return f"first_cards({self.number(count)}, {self.cards(inner)})"
            case p.Run():
                return self.run("run_of", cards)
            case p.Gathered(party, inner):
                scope, heads, _ = self.each_of(party)
                steps = nest(heads, f"gathered |= {scope.cards(inner)}")
                return self.helper("all", "Cards", "gathered: Cards = 0", steps, "return gathered")
            case p.CardsFor(who, inner):
                return self.unless_nobody(who, self.given(seat=self.seat(who)).cards(inner))
            case p.CardsChoice(condition, then, otherwise):
                test = self.condition(condition)
                return f"({self.cards(then)} if {test} else {self.cards(otherwise)})"
            case p.CardsTerm(term, meaning):
                return replace(self, name=term).cards(meaning)
        raise PlanError(f"not spelt out: {cards}")

    def like(self, cards: str, own: str, by: str) -> str:
        draft = self.draft
        if by not in ("rank", "suit"):
            tables = f"own={value_table(draft, own)}, table={value_table(draft, by)}"
            return self.in_play(f"sharing({cards}, {tables})")
        kinds = draft.kinds(by)
        return kinds if kinds == "0" else self.in_play(f"alike({cards}, kinds={kinds})")

    def run(self, function: str, run: p.Run) -> str:
        given = f"{self.number(run.start)}, {self.cards(run.cards)}"
        return f"{function}({given}, table={value_table(self.draft, run.table)}, wraps={run.wraps})"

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
            case p.Its(table) if self.is_settled:
                return f"{draft.highest_value(table)}[{self.roles['card']}]"
            case p.Its(table):
                return tally(draft, "total", table, self.played)
            case p.Fact("value named"):
                return self.roles.get("number") or self.roles.get("value", "0")
            case p.Fact("that build's value"):
                return self.of_that_build("build_values")
            case p.Fact(fact):
                return FACTS[fact]
            case p.Points(span, who):
                side = self.side(who)
                points = f"points_from({'FIRST_CLOSING' if span == 'closing' else 0} + {side})"
                earlier = f"deal.totals[{side}]" if span == "match" else "0"
                return self.unless_nobody(who, f"({earlier} + {points})")
            case p.Counted(name, who):
                return self.stored(name, who)
            case p.Called(call, who):
                counts = f"deal.{draft.fields['calls', call]}"
                return self.unless_nobody(who, f"{counts}[{self.seat(who)}]")
            case p.NumberFor(who, inner):
                return self.unless_nobody(who, self.given(seat=self.seat(who)).number(inner))
            case p.Arithmetic(how, left, right):
                return ARITHMETIC[how].format(self.number(left), self.number(right))
            case p.Choice(condition, then, otherwise):
                test = self.condition(condition)
                return f"({self.number(then)} if {test} else {self.number(otherwise)})"
            case p.Fold(how, over, term):
                return self.fold(how, over, term)
            case p.NumberTerm(name, meaning):
                return replace(self, name=name).number(meaning)
        raise PlanError(f"not spelt out: {number}")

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
        match condition:
            case None:
                return "True"
            case p.Compare(how, p.Count(cards), p.Constant(number)) if (how, number) in EMPTINESS:
                some = self.any_of(cards)
                return f"(not {some})" if EMPTINESS[how, number] else some
            case p.Compare(how, left, right):
                return f"({self.number(left)} {how} {self.number(right)})"
            case p.Among(p.Place("played"), others) if "card" in self.roles and not self.wide:
                return self.is_played(others)
            case p.Among(cards, others):
                some, known = self.cards(cards), self.draft.layout.fixed(cards)
                known = 0 if (known or 0) & self.draft.layout.absent else known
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
                bound = f"({self.of_that_build('build_bound')} >> {self.seat(who)} & 1)"
                return self.unless_nobody(who, bound)
            case p.Divides(cards, total):
                some = self.cards(cards)
                return f"({some} and splits({some}, {self.number(total)}))"
            case p.Queued(name, who, entry):
                owner, queue, who = self.queue(name, who) or ("", "", who)
                found = f"(place_in_queue({owner}, {self.number(entry)}, {queue}) >= 0)"
                return self.unless_nobody(who, found)
            case p.Offered(wanted):
                return self.offered(wanted)
            case p.SameSeat(one, "nobody"):
                return f"(not {self.is_somebody(one)})"
            case p.SameSeat(one, other):
                return self.unless_nobody(one, f"({self.seat(one)} == {self.seat(other)})")
            case p.Leads(measure, True):
                own = self.given(seat=self.side("player")).number(measure)
                return f"({own} >= {self.fold('best', 'side', measure)})"
            case p.Leads(measure):
                return f"({self.leader(measure)} == {self.side('player')})"
            case p.Exists(over, wanted):
                scope, heads = self.enter(over)
                search = nest([*heads, f"if {scope.condition(wanted)}"], "return True")
                found = self.helper("any", "bool", search, "return False")
                return f"(deal.built and {found})" if over == "build" else found
            case p.ConditionTerm(term, meaning):
                return replace(self, name=term).condition(meaning)
        raise PlanError(f"not spelt out: {condition}")

    def when(self, condition: p.Condition | None, *steps: str) -> str:
        """Steps that return, run if the condition holds. A search goes in place of a call."""
        if isinstance(condition, p.Exists):
            scope, heads = self.enter(condition.range)
            guard = ["if deal.built"] if condition.range == "build" else []
            return nest([*guard, *heads, f"if {scope.condition(condition.condition)}"], *steps)
        return under(f"if {self.condition(condition)}", *steps)

    def offered(self, wanted: p.Condition) -> str:
        offer = self.fresh("offer")
        lead = f"card_of({offer})"
        taken, value = (f"(0 if only_names({lead}) else {of}({offer}))" for of in PARTS)
        inner = self.given(offer=offer).with_move(lead, taken, value)
        roles = {role: text for role, text in inner.roles.items() if role != "own"}
        roles |= {"named": f"cards_named({offer})", "number": f"number_named({offer})"}
        inner = replace(inner, roles=roles, wide=inner.wide or bool(self.draft.rulebook.calls))
        seat = self.seat("player")
        answering = f"{self.roles.get('answering', False)} and {seat} == deal.turn"
        heads = [f"for {offer} in moves_on_offer({seat}, {answering})"]
        search = nest([*heads, f"if {inner.condition(wanted)}"], "return True")
        return self.helper("offered", "bool", search, "return False")

    def flag(self, name: str) -> str:
        seat, card = self.roles["seat"], self.roles.get("card")
        taken, value = self.roles.get("taken", "0"), self.roles.get("value", "0")
        plays = "False" if card is None else self.played if self.wide else "True"
        lone = any(rule.how == "alone" for rule in self.draft.rulebook.rules_of(Build))
        if name == "single":
            return self.of_that_build("build_single")
        return {
            "can capture": f"can_capture({seat})",
            "it can capture": f"({plays} and has_capture({seat}, {card}))" if card else plays,
            "first of round": "deal.first_move",
            "first of deal": "(deal.first_move == 2)",
            "declared": "(deal.won >= 0 or deal.winner >= 0)",
            "has played": f"(deal.has_played == {seat} and not deal.turned)",
            "turned": self.roles.get("turned", "0"),
            "captures": f"({taken} and not {value})",
            "trails": f"({plays} and not {taken} and not {value if lone else 0})",
            "builds": value,
        }[name]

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


def seat_scope(draft: Draft, name: str) -> Scope:
    return Scope(draft, name).given(seat="seat")


def move_scope(draft: Draft, origin: Origin, taken: str = "taken", value: str = "0") -> Scope:
    return seat_scope(draft, origin.name).with_move("card", taken, value)


def label(cards: p.Cards) -> str:
    """Words for a fixed set, if a few will do."""
    match cards:
        case p.Fixed(_, name) | p.CardsTerm(name, _):
            return name
        case p.Combine(how, p.Fixed() | p.CardsTerm() as left, p.Fixed() | p.CardsTerm() as right):
            joint = {"both": "", "either": "or", "except": "but"}[how]
            return f"{label(left)} {joint} {label(right)}"
    return ""

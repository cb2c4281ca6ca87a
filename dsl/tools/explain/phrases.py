"""Numbers and conditions in words."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self, assert_never

from fishbook.dsl.english import counted, listed
from fishbook.dsl.model import both, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.tools.explain.cards import card_name
from fishbook.dsl.tools.explain.nouns import Nouns

_COMPARED: dict[p.Comparison, tuple[str, p.Comparison]] = {
    "==": ("exactly {}", "!="), "!=": ("not {}", "=="), "<": ("below {}", ">="),
    "<=": ("{} or less", ">"), ">": ("above {}", "<="), ">=": ("{} or more", "<"),
}  # fmt: skip
"""Each in words, with its opposite."""
_HELD = {
    "==": "exactly", "!=": "more or fewer than", "<": "fewer than", "<=": "no more than",
    ">": "more than", ">=": "at least",
}  # fmt: skip
_SUMS = {
    "plus": "{} plus {}", "minus": "{} minus {}", "times": "{} times {}",
    "divided by": "{} divided by {}, rounded down", "modulo": "the remainder of {} divided by {}",
    "lesser": "whichever is smaller of {} and {}", "greater": "whichever is larger of {} and {}",
    "past": "the amount, if any, by which {} exceeds {}", "power": "{} to the power {}",
}  # fmt: skip
_FLAGS = {
    "captures": ("the move is a capture", "the move is not a capture"),
    "trails": ("the move is a trail", "the move is not a trail"),
    "builds": ("the move is a build", "the move is not a build"),
    "turned": ("the card played was turned up", "the card played came from the hand"),
    "single": ("that build is just one group", "that build is more than one group"),
    "can capture": ("{player} has some capture to make", "{player} has no capture to make"),
    "it can capture": ("{played} could capture", "{played} could not capture"),
    "first of round": (
        "no earlier card has been played since hands were dealt",
        "an earlier card has been played since hands were dealt",
    ),
    "first of deal": (
        "no earlier card has been played in this deal",
        "an earlier card has been played in this deal",
    ),
    "has played": ("{player} has made this turn's move", "{player} has yet to move this turn"),
    "declared": ("someone has already won outright", "nobody has yet won outright"),
}  # fmt: skip
_SPANS = {
    "deal": "score so far in this deal", "match": "score so far in the match",
    "closing": "score so far from the scoring rules",
}  # fmt: skip


def _members(condition: p.Condition, how: str) -> Iterator[p.Condition]:
    if isinstance(condition, p.Logic) and condition.how == how:
        yield from _members(condition.left, how)
        yield from _members(condition.right, how)
    else:
        yield condition


class _Open(str):
    """Words that would swallow whatever followed them."""


def _joined(clauses: list[str], joint: str) -> str:
    comma = "," * (len(clauses) > 2 or any(len(each.split()) > 9 for each in clauses))
    return _Open(f"{comma} {joint} ".join(clauses)) if clauses[1:] else clauses[0]


@dataclass(frozen=True)
class Phrases(Nouns):
    def over(self, steps: p.Range) -> tuple[str, Self]:
        """What a range goes through, and the voice inside it."""
        mine = "" if self.player == "the player" else f" of {self.player}"
        match steps:
            case "player" | "player in turn":
                return "player", replace(self, player="that player", their="")
            case "side":
                return self.side, replace(self.as_a_side(), their=f"that {self.side}'s")
            case "other side" if self.has_teams:
                return "other side", replace(self, opponent="that side's first player")
            case "opponent" | "opponent in turn" | "other side":
                return f"opponent{mine}", replace(self, opponent="that opponent")
            case "rank" | "suit":
                return self.aspect(steps), self
            case "build":
                return "build", self
        assert_never(steps)

    def points(self, number: p.Number) -> str:
        if isinstance(number, p.Constant):
            return counted(number.number, "point")
        return f"points equal to {self.number(number)}"

    def operand(self, number: p.Number) -> str:
        """A number that other words follow."""
        words = self.number(number)
        while isinstance(number, p.NumberTerm | p.NumberFor) and not words.endswith('"'):
            number = number.meaning if isinstance(number, p.NumberTerm) else number.number
        is_open = isinstance(number, p.Arithmetic | p.Choice | p.Doubled | p.Fold | p.HowMany)
        return f"({words})" if is_open else words

    def number(self, number: p.Number) -> str:
        match number:
            case p.Constant(value):
                return f"{value:,}"
            case p.Count(cards):
                noun, faces = self.anywhere(cards), fixed_faces(cards)
                words = f"the number of {'cards among ' + noun.name if noun.name else noun.many}"
                if noun.name in ("the cards taken", "the cards played", "the cards named"):
                    words = f"the number of {noun.name.removeprefix('the ')}"
                if faces is None or self.game.pack.packs or self.game.names.wild:
                    return words
                return f"{words} (always {self.copies(faces)})"
            case p.Tally(how, table, cards):
                noun = self.anywhere(cards)
                if noun.single:
                    return f"the {table} of {noun.the}"
                return f"the {how} {table} {'of' if how == 'total' else 'among'} {noun.the}"
            case p.Its(table):
                return f"the {p.VALUE if table == p.PLAYING_VALUE else table} of {self.played}"
            case p.Fact():
                return self._fact(number)
            case p.Points(span, seat):
                return self.owned(_SPANS[span], seat, by_side=True)
            case p.Counted(counter, seat):
                return self.variable(counter, seat)
            case p.Arithmetic(how, left, right):
                chained = isinstance(left, p.Arithmetic) and {how, left.how} <= {"plus", "minus"}
                first = self.number(left) if chained else self.operand(left)
                return _SUMS[how].format(first, self.operand(right))
            case p.Choice(condition, then, otherwise):
                last = (self.number if isinstance(otherwise, p.Choice) else self.operand)(otherwise)
                return f"{self.operand(then)} if {self._closed(condition)}, or else {last}"
            case p.Fold(how, steps, each):
                what, inner = self.over(steps)
                result = "the sum" if how == "sum" else "the greatest"
                return f"{result}, over every {what}, of {inner.operand(each)}"
            case p.NumberTerm(_, meaning):
                words = self.number(meaning)
                return words if self.is_short(words) else self.term(number)
            case p.HowMany(steps, where):
                what, inner = self.over(steps)
                unit, of, rest = what.partition(" of ")
                such = f" where {inner.condition(where)}" if where else ""
                return f"the number of {unit}s{of}{rest}{such}"
            case p.WithIt(total):
                return f"{self.operand(total)} minus the value of {self.played}"
            case p.Doubled(single, condition):
                first = (self.number if isinstance(single, p.Doubled) else self.operand)(single)
                return f"{first}, times 2 if {self._closed(condition)}"
            case p.Called(call, seat):
                return f'the number of "{call}" calls by {self.seat(seat)} in this deal'
            case p.NumberFor(seat, theirs):
                return self.as_seat(seat).number(theirs)
        assert_never(number)

    def _fact(self, fact: p.Fact) -> str:
        match fact.name:
            case "players":
                return "the number of players"
            case "round":
                self.terms.add("round")
                return "the number of the round"
            case "deal":
                return "the number of this deal in the match"
            case "that build's value":
                return "the value of that build"
            case "value named" if self.calls:
                return "the number named in the call"
            case "value named":
                if any(isinstance(rule, r.Build) for rule in self.game.rules.values()):
                    return "the value of the build that the move makes (0 if it makes none)"
                return "the value of the build that the move makes (always 0, as nobody builds)"
        assert_never(fact.name)

    def proviso(self, condition: p.Condition) -> str:
        """With its "if" or "unless"."""
        if isinstance(condition, p.Not) and isinstance(self.condition(condition.condition), _Open):
            return f"unless {self.condition(condition.condition)}"
        return f"if {self.condition(condition)}"

    def only(self, condition: p.Condition | None, before: str) -> str:
        """A rule's words, then its condition."""
        comma = "," * ("," in before or len(before.split()) > 8)
        return f"{before}{comma} {self.proviso(condition)}" if condition else before

    def _closed(self, condition: p.Condition, denied: bool = False) -> str:
        words = self.condition(condition, denied)
        return f"({words})" if isinstance(words, _Open) else words

    def condition(self, condition: p.Condition, denied: bool = False) -> str:
        is_ = "is not" if denied else "is"
        match condition:
            case p.Not(inner):
                return self.condition(inner, not denied)
            case p.Logic(how):
                clauses = [self._closed(each, denied) for each in _members(condition, how)]
                return _joined(clauses, "and" if (how == "and") != denied else "or")
            case p.When(_, doing, provisos):
                tests = [self._closed(each, denied) for each in (doing, *provisos) if each]
                return _joined(tests, "or" if denied else "and")
            case p.ConditionTerm(name, meaning):
                if self.is_short(words := self.condition(meaning, denied), 16):
                    return words
                holds = "does not hold" if denied else "holds"
                return f'"{self.cited(name)}" {holds}{self.asked_of(meaning)}'
            case p.Compare(how, left, right):
                return self._compared(_COMPARED[how][1] if denied else how, left, right)
            case p.OneOf(number, options):
                return f"{self.operand(number)} {is_} {listed(options)}"
            case p.Among(cards, others):
                return self._among(cards, others, denied)
            case p.HoldsAll(holder, cards):
                return self._among(cards, holder, denied)
            case p.Won(cards):
                return self._among(cards, p.Held("pile", "player"), denied)
            case p.Holds(holder, cards, amount):
                how, count = amount or (">=", 1)
                return self._holds(holder, cards, _COMPARED[how][1] if denied else how, count)
            case p.Empty(cards):
                is_empty, noun = denied == condition.denied, self.anywhere(cards)
                if noun.holder:
                    return f"{noun.holder} is {'' if is_empty else 'not '}empty"
                if noun.name:
                    return f"there {'is no' if is_empty else 'is a'} card among {noun.name}"
                return f"there is {noun.no if is_empty else 'at least one ' + noun.one}"
            case p.Flag(name):
                return _FLAGS[name][denied].format(player=self.player, played=self.played)
            case p.Bound(seat):
                return f"{self.seat(seat)} {is_} bound by that build"
            case p.SameSeat(left, right):
                return f"{self.seat(left)} {is_} {self.seat(right)}"
            case p.Leads() | p.Most():
                who = f"{self.whose('player')} side" if self.has_teams else self.player
                who = who.replace("that side's first player's side", "that side")
                has = "does not have" if denied else "has"
                manner = "alone or tied" if condition.ties else "with nobody tied"
                return f"{who} {has} {self.lead(condition)}, {manner}"
            case p.Offered(wanted):
                some = "no move" if denied else "some move"
                return _Open(f"{self.player} has {some} on offer where {self.condition(wanted)}")
            case p.Queued(variable, seat, entry):
                return f"{self.operand(entry)} {is_} somewhere in {self.kept(variable, seat)}"
            case p.Divides(cards, total):
                sets = f"sets that each add up to {self.operand(total)}, with none over"
                can = "cannot" if denied else "can"
                return f"{self.anywhere(cards).the} {can} be split into {sets}"
            case p.Exists(steps, wanted):
                what, within = self.over(steps)
                some = "no" if denied else "at least one"
                return _Open(f"there is {some} {what} where {within.condition(wanted)}")
        assert_never(condition)

    def lead(self, lead: p.Leads | p.Most) -> str:
        """What the leading side has."""
        side = self.as_a_side()
        if isinstance(lead, p.Leads):
            best = "lowest" if lead.lowest else "highest"
            return f"the {best} figure for {side.operand(lead.number)}"
        most = "the fewest" if lead.fewest else "the most"
        first, *rest = (f"{most} {side.noun(cards).many}" for cards in lead.rivals)
        breaks = f" (ties go to {', then '.join(rest)})" if rest else ""
        return f"{first} in their pile{breaks}"

    def _compared(self, how: p.Comparison, left: p.Number, right: p.Number) -> str:
        ever = {
            (">", 0): True,
            (">=", 1): True,
            ("==", 0): False,
            ("<=", 0): False,
            ("<", 1): False,
        }
        does = ever.get((how, right.number)) if isinstance(right, p.Constant) else None
        match left:
            case p.Called(call, seat) if does is not None:
                has = "has" if does else "has not yet"
                return f'{self.seat(seat)} {has} called "{call}" in this deal'
            case p.NumberFor(seat, p.Choice(test, p.Constant(1), p.Constant(0))) if (
                does is not None
            ):
                return self.as_seat(seat).condition(test, not does)
        words = _COMPARED[how][0]
        if not isinstance(right, p.Constant):
            words = {"==": "equal to {}", "<=": "at most {}", ">=": "at least {}"}.get(how, words)
        return f"{self.operand(left)} is {words.format(self.operand(right))}"

    def _among(self, cards: p.Cards, others: p.Cards, denied: bool) -> str:
        noun, trait = self.anywhere(cards), self.noun(others).trait
        if noun.single:
            return f"{noun.name or self.noun(cards).the} is {'not ' * denied}{trait}"
        each = f"every one of {noun.name}" if noun.name else noun.every
        if faces := fixed_faces(cards):
            named = [face for face in self.game.pack.faces if face.text in faces]
            copies = self.copies(faces)
            if noun.kind.many.startswith("cards out of") and copies == len(named):
                every = "not " * denied + ("both" if copies == 2 else "all")
                return f"{listed(map(card_name, named), 'and')} are {every} {trait}"
            each += "" if self.game.pack.packs else f" (all {copies})"
        if denied:
            return f"not {each} is {trait}" + " (or there is none)" * (not faces)
        return f"{each} is {trait}" + " (and there is at least one)" * (not faces)

    def _holds(self, holder: p.Cards, cards: p.Cards, how: p.Comparison, count: int) -> str:
        noun, place = self.noun(cards), self.noun(holder)
        how, count = (">=", 1) if (how, count) in (("!=", 0), (">", 0)) else (how, count)
        is_none = (how, count) in (("==", 0), ("<", 1), ("<=", 0))
        if noun.single and (is_none or (how, count) == (">=", 1)):
            return f"{noun.the} is {'not ' * is_none}{place.trait}"
        if place.name and place.single and (is_none or (how, count) == (">=", 1)):
            return f"{place.name} is {'not ' * is_none}{noun.trait}"
        amount = f"{_HELD[how]} {'one ' + noun.one if count == 1 else f'{count} {noun.many}'}"
        amount = noun.no if is_none else amount
        if place.holder:
            return f"{place.holder} has {amount}"
        if place.name and not place.single:
            return f"{place.name} include {amount}"
        noun = self.anywhere(both(cards, holder))
        if is_none:
            return f"there is {noun.no}"
        return f"there {'is' if count == 1 else 'are'} {_HELD[how]} " + (
            f"one {noun.one}" if count == 1 else f"{count} {noun.many}"
        )

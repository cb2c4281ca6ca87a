"""Sets of cards in words, with how many are meant and where they lie."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, assert_never

from fishbook.dsl.english import listed, with_article
from fishbook.dsl.model import fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.tools.explain.cards import Kind, kind_of
from fishbook.dsl.tools.explain.voice import Voice

_PLACES = {
    "table": ("on the table", "the table"), "loose": ("loose on the table", ""),
    "stock": ("in the stock", "the stock"), "hands": ("in the players' hands", ""),
    "piles": ("in the players' piles", ""), "aside": ("set aside", ""),
    "left": ("left on the table when play ended", ""), "that build": ("in that build", ""),
}  # fmt: skip
"""Where the cards lie, and the name of the place."""
_BOUNDS = {"<": "under {}", "<=": "no more than {}", ">": "over {}", ">=": "no less than {}"}


class Noun(NamedTuple):
    """Cards of a `kind`, `where` they lie and `which` they are; or else just those of a `name`.

    Unless `placed`, they are sought in the whole pack. A `single` name is of one card at most.
    `holder` names the place, if they are all that is in one.
    """

    kind: Kind = Kind()
    where: str = ""
    which: str = ""
    name: str = ""
    placed: bool = False
    single: bool = False
    holder: str = ""

    def _after(self, head: str) -> str:
        but = self.kind.but and f"(not counting {self.kind.but})"
        return " ".join(filter(None, (head, self.where, self.which, but)))

    @property
    def one(self) -> str:
        return f"of {self.name}" if self.name else self._after(self.kind.one)

    @property
    def many(self) -> str:
        return f"of {self.name}" if self.name else self._after(self.kind.many)

    @property
    def a(self) -> str:
        if self.name:
            return self.name if self.single else f"one of {self.name}"
        return f"the {self.one}" if self.single else with_article(self.one)

    @property
    def the(self) -> str:
        return self.name or f"the {self.one if self.single else self.many}"

    @property
    def every(self) -> str:
        return self.the if self.name or self.single else f"every {self.one}"

    @property
    def no(self) -> str:
        return f"none {self.one}" if self.name else f"no {self.one}"

    @property
    def trait(self) -> str:
        """What follows "is", or a noun, to say that a card is one of these."""
        if self.name:
            return f"among {self.name}" if not self.single else self.name
        is_bare = self.kind == Kind() and (self.where or self.which)
        return self._after("") if is_bare else self.a


def _lying(where: str, holder: str = "") -> Noun:
    return Noun(where=where, placed=True, holder=holder)


def _named(name: str, single: bool = False, placed: bool = True) -> Noun:
    return Noun(name=name, placed=placed, single=single)


def _operands(cards: p.Cards, how: str) -> Iterator[p.Cards]:
    if isinstance(cards, p.Combine) and cards.how == how and fixed_faces(cards) is None:
        yield from _operands(cards.left, how)
        yield from _operands(cards.right, how)
    else:
        yield cards


@dataclass(frozen=True)
class Nouns(Voice):
    def operand(self, number: p.Number) -> str:
        raise NotImplementedError

    def condition(self, condition: p.Condition, denied: bool = False) -> str:
        raise NotImplementedError

    def anywhere(self, cards: p.Cards) -> Noun:
        """Where nothing else says where they are sought."""
        noun = self.noun(cards)
        if noun.placed:
            return noun
        if noun.name:
            return noun._replace(name=f"{noun.name} (in the whole pack)")
        return noun._replace(where="in the whole pack")

    def noun(self, cards: p.Cards) -> Noun:
        match cards:
            case p.Fixed(faces, label):
                return _named("no cards") if label == "nothing" else self._fixed(faces)
            case p.CardsTerm(_, meaning):
                noun = self.noun(meaning)
                if self.is_short(noun.the):
                    return noun
                return _named(self.term(cards), noun.single, noun.placed)
            case p.Place():
                return self._place(cards)
            case p.Held(place, seat):
                holder = self.owned(place, seat, by_side=place == "pile")
                return _lying(f"in {holder}", holder)
            case p.InZone(zone, seat):
                return _lying(f"in {self.kept(zone, seat)}", self.kept(zone, seat))
            case p.Marked(variable, seat):
                holder = self.kept(variable, seat, " list")
                return Noun(which=f"on {holder}", placed=True, holder=holder)
            case p.Alike(by):
                return Noun(which=f"of the same {self.aspect(by)} as {self.played}")
            case p.OfItsValue():
                return Noun(which=f"worth the same as {self.played}")
            case p.Like(by, others):
                return Noun(which=f"of the same {self.aspect(by)} as {self.noun(others).a}")
            case p.Worth(table, number):
                return self._worth(table, "{}", number)
            case p.Combine():
                return self._combined(cards)
            case p.Top(stack):
                return self.noun(p.End(stack))
            case p.End(stack, count, bottom):
                end, whole = "bottom" if bottom else "top", self.noun(stack)
                size = "card" if count is None else f"{self.operand(count)} cards"
                return _named(f"the {end} {size} of {whole.holder or whole.the}", count is None)
            case p.Streak(among, stack):
                whole = self.noun(stack)
                run = f"the unbroken run of {self.noun(among).many}"
                return _named(f"{run} from the top of {whole.holder or whole.the} down")
            case p.First(count, among):
                single, whole = count == p.Constant(1), self.anywhere(among)
                size = "" if single else f"{self.operand(count)} "
                order = f"by {self.aspect('rank')}, then {self.aspect('suit')}"
                return _named(f"the {size}lowest ({order}) of {whole.the}", single)
            case p.Run(table, start, among, wraps, choice):
                self.terms.add("run")
                kind = "a run" if table == p.VALUE else f"a run by {table}"
                kind += " of the player's choice" * choice
                kind += " (which may turn the corner)" * wraps
                whole = self.noun(among)
                return _named(
                    f"{kind} from {self.operand(start)} up among {whole.the}", placed=whole.placed
                )
            case p.Gathered(party, each):
                noun = replace(self, opponent=self.party(party)).noun(each)
                where = noun.where and f"{noun.where} (all together)"
                return noun._replace(where=where, single=False, holder="")
            case p.CardsFor(seat, theirs):
                return self.as_seat(seat).noun(theirs)
            case p.CardsChoice(condition, then, otherwise):
                first, second = self.noun(then), self.noun(otherwise)
                name = f"({first.the} if {self.condition(condition)}, or else {second.the})"
                return _named(name, placed=first.placed and second.placed)
        assert_never(cards)

    def copies(self, faces: frozenset[str]) -> int:
        return sum(face.copies for face in self.game.pack.faces if face.text in faces)

    def _fixed(self, faces: frozenset[str]) -> Noun:
        return Noun(kind_of(faces, self.game.pack.faces), single=self.copies(faces) == 1)

    def _place(self, place: p.Place) -> Noun:
        match place.name:
            case "played":
                return _named(self.played, not self.several)
            case "taken":
                return _named("the cards taken")
            case "previous":
                self.terms.add("previous card")
                return _named("the previous card", single=True)
            case "that rank" | "that suit":
                return Noun(which=f"of that {self.aspect(place.name.removeprefix('that '))}")
            case "named":
                sorts = {call.names for call in self.calls}
                if sorts in ({"rank"}, {"suit"}):
                    return Noun(which=f"of the {self.aspect(str(sorts.pop()))} named")
                single = sorts == {"cards"} and all(call.high == 1 for call in self.calls)
                return _named(f"the {'card' if single else 'cards'} named", single)
        return _lying(*_PLACES[place.name])

    def _combined(self, cards: p.Combine) -> Noun:
        if (faces := fixed_faces(cards)) is not None:
            return self._fixed(faces)
        if cards.how == "both":
            return self._narrowed(list(_operands(cards, "both")))
        if cards.how == "except":
            whole, less = self.noun(cards.left), self.noun(cards.right)
            but = less.the if less.name or less.single else less.many
            if whole.name:
                return whole._replace(name=f"{whole.name} (not counting {but})")
            kind = whole.kind._replace(but=" or ".join(filter(None, (whole.kind.but, but))))
            return whole._replace(kind=kind, holder="")
        sets = list(_operands(cards, "either"))
        if bounded := self._bounded(sets):
            return bounded
        nouns = [self.noun(each) for each in sets]
        placed = all(noun.placed for noun in nouns)
        if all(n.kind == nouns[0].kind and n.where and not n.which for n in nouns):
            return Noun(nouns[0].kind, listed(noun.where for noun in nouns), placed=placed)
        return _named(f"({' together with '.join(noun.the for noun in nouns)})", placed=placed)

    def _worth(self, table: str, words: str, number: p.Number) -> Noun:
        manner = {p.VALUE: "", p.PLAYING_VALUE: " when played"}.get(table, f" in {table}")
        return Noun(which=f"worth {words.format(self.operand(number))}{manner}")

    def _bounded(self, sets: list[p.Cards]) -> Noun | None:
        """`worth less than 5` is held as a set for each value, which is empty unless it is less."""
        tests = set()
        for each in sets:
            match each:
                case p.Worth(table, p.Choice(p.Compare(how, value, bound), then, p.Constant())) if (
                    value == then and how in _BOUNDS
                ):
                    tests.add((table, _BOUNDS[how], bound))
                case _:
                    return None
        return self._worth(*tests.pop()) if len(tests) == 1 else None

    def _narrowed(self, sets: list[p.Cards]) -> Noun:
        fixed = [faces for each in sets if (faces := fixed_faces(each)) is not None]
        nouns = [self.noun(each) for each in sets if fixed_faces(each) is None]
        head = self._fixed(frozenset.intersection(*fixed)) if fixed else Noun()
        if len(nouns) == 1 and head.kind == Kind():
            return nouns[0]
        if lone := next((noun for noun in nouns if noun.name and noun.single), None):
            rest = [n.trait for n in (head, *nouns) if n is not lone and n != Noun()]
            return lone._replace(name=f"{lone.name} (if it is {' and '.join(rest)})")
        kind, places, traits = head.kind, [], []
        for noun in nouns:
            if noun.name or (kind != Kind() and noun.kind[:2] != Kind()[:2]):
                traits.append(f"among {noun.the}")
                continue
            buts = " or ".join(filter(None, (kind.but, noun.kind.but)))
            kind = (noun.kind if kind == Kind() else kind)._replace(but=buts)
            places += [noun.where] * bool(noun.where)
            traits += [noun.which] * bool(noun.which)
        placed = any(noun.placed for noun in nouns)
        return Noun(kind, " and ".join(places), " and ".join(traits), placed=placed)

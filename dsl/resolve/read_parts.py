"""Trees to phrases: telling cards from numbers and conditions, and what each leans on."""

from __future__ import annotations

from typing import Any

from fishbook.dsl.diagnostics import AlreadyReported, Fault
from fishbook.dsl.english import listed, quoted
from fishbook.dsl.model import each_of, either, fixed_faces, is_one_pile, joined, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.ambiguous_lists import check_list
from fishbook.dsl.resolve.context import COUNTING_RANKS, Context, Value, kind_of
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Need
from fishbook.dsl.syntax import Node

_PLACES: dict[str, Any] = {"it": "played", "set aside": "aside", "previous card": "previous"}
_NEEDS: dict[str, Need] = {
    "played": "card", "taken": "move", "that rank": "rank", "that suit": "suit",
    "that build": "build", "value named": "move", "that build's value": "build",
    "that opponent": "opponent", "opponent": "opponent", "other side": "opponent",
    "rank": "rank", "suit": "suit", "build": "build",
}  # fmt: skip
_COMPARISONS: dict[str, Any] = {
    "at least": ">=", "at most": "<=", "more than": ">", "less than": "<",
}  # fmt: skip
ZERO = p.Constant(0)


def supplied_by(over: str) -> list[Need]:
    return [_NEEDS[over]] if over in _NEEDS else []


def _counts_alike(entry: Entry, rank: Node, after: Node) -> bool:
    """As in "holds three of that rank", unlike "holds the Three of that suit"."""
    is_alike = after.kind == "of" and after.children[0].kind in ("its", "place")
    return is_alike and not entry.article_before(rank)


class Phrasing(Context):
    """Reads each kind of node in a method named after it."""

    # Names

    def _name(self, node: Node) -> Value:
        names = self.names
        if term := names.terms.get(node.value):
            for need, inner in term.needs.items():
                self.need(need, node, inner)
            return term.phrase
        name = names.look_up(node.value, self.entry.at(node))
        if name.sort == "term":
            raise AlreadyReported
        if name.sort == "counter":
            return p.Counted(name.text, "player")
        return p.Fixed(names.faces_where(name.sort, name.text), name.text)

    def _scale(self, node: Node) -> str:
        scale = self.names.layers.vocabulary.scales[node.value]
        if scale.text in self.names.values:
            return scale.text
        if self.names.incomplete:
            raise AlreadyReported
        raise self.names.meaningless(scale, self.entry.at(node))

    def _brackets(self, node: Node) -> Value:
        return self.value(node.children[0])

    def _seat(self, node: Node) -> Value:
        return self.seat(node)

    # Cards

    def _face(self, node: Node) -> Value:
        found = [face.text for face in self.names.faces if face.text == node.value]
        return p.Fixed(frozenset(found), node.value)

    def _any_card(self, node: Node) -> Value:
        return p.Fixed(frozenset([face.text for face in self.names.faces]), "card")

    def _through(self, node: Node) -> Value:
        ranks = self.names.ranks
        low, high = (self.names.look_up(n.value, self.entry.at(n)).text for n in node.children)
        if low not in ranks or high not in ranks or ranks.index(low) >= ranks.index(high):
            order = f"from {ranks[0]} to {ranks[-1]}"
            raise Fault("bad-run-of-ranks", self.entry.at(node), ranks=order)
        run = ranks[ranks.index(low) : ranks.index(high) + 1]
        faces = frozenset([face.text for face in self.names.faces if face.rank in run])
        return p.Fixed(faces, f"{low} through {high}")

    def _place(self, node: Node) -> Value:
        name = _PLACES.get(node.words, node.words)
        if name in _NEEDS:
            self.need(_NEEDS[name], node)
        return p.Place(name)

    def _held(self, node: Node) -> Value:
        return p.Held(node.children[-1].words, self.seat(node.find("seat")))

    def _of(self, node: Node) -> Value:
        inner = node.children[0]
        if inner.kind != "its":
            return self.cards(inner)
        self.need("card", inner)
        what = inner.children[1]
        by = self._scale(what) if what.kind == "SCALE" else what.value
        return p.OfItsValue() if by == p.VALUE else p.Alike(by)

    def _worth(self, node: Node) -> Value:
        return p.Worth(p.VALUE, self.number(node.children[0]))

    def _playable_for(self, node: Node) -> Value:
        return p.Worth(p.PLAYING_VALUE, self.number(node.children[0]))

    def _top(self, node: Node) -> Value:
        cards = self.cards(node.children[0])
        if zones(cards) != {"table"} and not is_one_pile(cards):
            raise Fault("not-a-stack", self.entry.at(node.children[0]))
        self.need("pile stack" if is_one_pile(cards) else "table stack", node)
        return p.Top(cards)

    def _first(self, node: Node) -> Value:
        return p.First(self.number(node.children[0]), self.cards(node.children[1]))

    def _run(self, node: Node) -> Value:
        scale, start, cards = node.children
        return p.Run(self._scale(scale), self.number(start), self.cards(cards))

    def _kind(self, node: Node) -> Value:
        first, second = node.children[:2]
        if self.entry.text(first).title() in COUNTING_RANKS and (
            second.kind in ("NAME", "any_card") or _counts_alike(self.entry, first, second)
        ):
            raise Fault("spelt-number", self.entry.at(first), word=quoted(self.entry.text(first)))
        if (
            self.entry.text(first).lower() == "th" and self.entry.text(first) != "TH"
        ):  # the Ten of hearts, were it alone
            hint = 'Did you mean "the"? For the card, write ♥10.'
            raise Fault("misplaced-word", self.entry.at(first), word='"th"', hint=hint)
        for child in node.children[1:]:
            if self.entry.article_before(child):
                one = self.entry.text(node._replace(end=child.start)).rpartition(" ")[0]
                raise Fault("run-together", self.entry.at(node), one=quoted(one))
        return self._within(node)

    def _within(self, node: Node) -> Value:
        sets = [self.cards(child) for child in node.children]
        faces, places = fixed_faces(sets[0]), zones(sets[0])
        for before, child, cards in zip(node.children, node.children[1:], sets[1:], strict=False):
            more, places = fixed_faces(cards), places & zones(cards)
            if (faces and more and not faces & more) or not places:
                one = quoted(self.entry.text(node._replace(end=before.end)))
                other = quoted(self.entry.text(child))
                raise Fault("never-both", self.entry.at(node), one=one, other=other)
            faces = faces & more if faces and more else faces or more
        return each_of(sets)

    def _list(self, node: Node) -> Value:
        values = [self.value(child) for child in node.children]
        for child, value in zip(node.children, values, strict=True):
            if not isinstance(value, p.Cards):
                fault = self.mismatch(child, value, "a set of cards")
                if isinstance(value, p.Condition):
                    hint = 'Between two conditions, write "or if".'
                    fields = {"found": "a condition", "wanted": "a set of cards", "hint": hint}
                    fault = Fault("wrong-kind", self.entry.at(child), (), **fields)
                raise fault
        check_list(self.names, self.entry, node)
        return either(value for value in values if isinstance(value, p.Cards))

    def _except(self, node: Node) -> Value:
        return p.Combine("except", *map(self.cards, node.children))

    # Numbers

    def _number(self, node: Node) -> Value:
        return p.Constant(node.value)

    def _numbers(self, node: Node) -> Value:
        if len(node.children) > 1:
            hint = f"Choose {listed(child.value for child in node.children[:8])}."
            fields = {"found": "a list of numbers", "wanted": "one number", "hint": hint}
            raise Fault("wrong-kind", self.entry.at(node), (), **fields)
        return p.Constant(node.children[0].value)

    def _its(self, node: Node) -> Value:
        what = node.children[1]
        if what.kind != "SCALE":
            hint = f'For the cards that share it, write "of its {what.value}".'
            fields = {"found": f"a {what.value}", "wanted": "cards or a number", "hint": hint}
            raise Fault("wrong-kind", self.entry.at(node), (), **fields)
        self.need("card", node)
        table = self._scale(what)
        return p.Its(p.PLAYING_VALUE if table == p.VALUE else table)

    def _fact(self, node: Node) -> Value:
        name = node.words.replace(" 's", "'s")
        if name in _NEEDS:
            self.need(_NEEDS[name], node)
        return p.Fact(name)

    def _counter_of(self, node: Node) -> Value:
        counter, seat = self.counter(node)
        return p.Counted(counter.name, seat)

    def _points_of(self, node: Node) -> Value:
        span: Any = node.children[-1].words.removesuffix("score").strip() or "deal"
        return p.Points(span, self.seat(node.find("seat")))

    def _count_of(self, node: Node) -> Value:
        return p.Count(self.cards(node.children[0]))

    def _count_where(self, node: Node) -> Value:
        over = node.children[0].words
        if len(node.children) == 1:
            return p.Fact("players") if over == "player" else p.HowMany(over, None)
        with self.supplying(supplied_by(over)):
            return p.HowMany(over, self.condition(node.children[1]))

    def _tally_of(self, node: Node) -> Value:
        how, scale, cards = node.children
        return p.Tally(how.words, self._scale(scale), self.cards(cards))

    def _fold_of(self, node: Node) -> Value:
        how, over, number = node.children
        if number.kind == "arithmetic" and number.children[1].words != "times":
            sign = number.children[1]
            raise Fault(
                "needs-brackets", self.entry.at(sign), word=quoted(sign.words), how=how.words
            )
        with self.supplying(supplied_by(over.words)):
            return p.Fold(how.words.removesuffix(" by"), over.words, self.number(number))

    def _arithmetic(self, node: Node) -> Value:
        left, how, right = node.children
        return p.Arithmetic(how.words, self.number(left), self.number(right))

    def _choice(self, node: Node) -> Value:
        then, condition, *rest = node.children
        number, test = self.number(then), self.condition(condition)
        return p.Choice(test, number, self.number(rest[0]) if rest else ZERO)

    # Conditions

    def _either(self, node: Node) -> Value:
        return joined("or", [self.condition(child) for child in node.children])

    def _both(self, node: Node) -> Value:
        return joined("and", [self.condition(child) for child in node.children])

    def _is(self, node: Node) -> Value:
        first, verb, *_, last = node.children
        denied, comparison = verb.words != "is", node.find("comparison")
        condition: p.Condition
        if comparison:
            how = _COMPARISONS[comparison.words]
            condition = p.Compare(how, self.number(first), self.number(last))
            return p.Not(condition) if denied else condition
        if last.kind == "numbers" and len(last.children) > 1:
            condition = p.OneOf(self.number(first), tuple(n.value for n in last.children))
            return p.Not(condition) if denied else condition
        right = self.value(last)
        if isinstance(right, p.Condition) and first.kind == "place" and first.words == "it":
            return p.Not(right) if denied else right  # this "it" is no card, as in "it is raining"
        left = self.value(first)
        if isinstance(left, p.Number) and isinstance(right, p.Number):
            return p.Compare("!=" if denied else "==", left, right)
        if isinstance(left, p.Cards) and isinstance(right, p.Cards):
            condition = p.Among(left, right)
        elif isinstance(left, str) and isinstance(right, str):
            condition = p.SameSeat(left, right)
        elif isinstance(left, p.Condition):
            raise self.mismatch(first, left, "a set of cards, a number or a seat")
        elif (
            isinstance(left, p.Cards) and isinstance(right, p.Number) and left != p.Place("played")
        ):
            raise self.mismatch(first, left, "a number")
        else:
            raise self.mismatch(last, right, kind_of(left))
        return p.Not(condition) if denied else condition

    def _is_in(self, node: Node) -> Value:
        cards, verb, others = node.children
        condition = p.Among(self.cards(cards), self.cards(others))
        return condition if verb.words == "is" else p.Not(condition)

    def _is_in_state(self, node: Node) -> Value:
        subject, verb, state = node.children
        condition: p.Condition
        if state.words == "empty":
            return p.Empty(self.cards(subject), denied=verb.words != "is")
        if state.words == "bound to that build":
            if not isinstance(seat := self.value(subject), str):
                raise self.mismatch(subject, seat, "a seat")
            self.need("build", state)
            condition = p.Bound(seat)
        else:
            self._must_be(subject, "that build" if state.words == "single" else "it")
            condition = p.Flag(state.words)
        return condition if verb.words == "is" else p.Not(condition)

    def _must_be(self, node: Node, words: str) -> None:
        value = self.value(node)
        if value != p.Place(_PLACES.get(words, words)):
            found = "another set of cards" if isinstance(value, p.Cards) else kind_of(value)
            raise Fault("wrong-kind", self.entry.at(node), found=found, wanted=quoted(words))

    def _does(self, node: Node) -> Value:
        self._must_be(node.children[0], "it")
        self.need("move", node)
        return p.Flag(node.children[1].words)

    def _holds(self, node: Node) -> Value:
        holder, *amount, held = node.children
        sets = self.cards(holder), self.cards(held)
        if not amount:
            return p.Holds(*sets, None)
        comparison, last = amount[0].find("comparison"), amount[0].children[-1]
        how: Any = _COMPARISONS[comparison.words] if comparison else "=="
        return p.Holds(*sets, (how, 0 if last.kind == "none" else last.value))

    def _able(self, node: Node) -> Value:
        seat, ability = node.children
        if seat.words != "player":
            fields = {"found": "another seat", "wanted": '"the player"'}
            raise Fault("wrong-kind", self.entry.at(seat), (), **fields)
        self.need("free hands", node)
        flag = p.Flag("can capture")
        return flag if ability.words == "can capture" else p.Not(flag)

    def _has_most(self, node: Node) -> Value:
        return p.Most((self.winnable(node.children[0]),))

    def _has_best(self, node: Node) -> Value:
        return p.Leads(self.number(node.children[0]))

    def _there_is(self, node: Node) -> Value:
        *denied, over, condition = node.children
        with self.supplying(supplied_by(over.words)):
            found = p.Exists(over.words, self.condition(condition))
        return p.Not(found) if denied else found

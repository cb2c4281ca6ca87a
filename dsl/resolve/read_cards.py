"""Trees to names, seats and sets of cards."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from fishbook.dsl.diagnostics import AlreadyReported, Fault
from fishbook.dsl.english import quoted
from fishbook.dsl.model import (
    Counter,
    Zone,
    each_of,
    either,
    fixed_faces,
    is_one_pile,
    zones,
)
from fishbook.dsl.model import parts as p
from fishbook.dsl.resolve.ambiguous_lists import check_list
from fishbook.dsl.resolve.context import COUNTING_RANKS, Context, Value, kind_of
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Need
from fishbook.dsl.syntax import Node

PLACES: dict[str, Any] = {
    "it": "played", "set aside": "aside", "previous card": "previous", "rank named": "named",
    "suit named": "named",
}  # fmt: skip
NEEDS: dict[str, Need] = {
    "played": "card", "taken": "move", "that rank": "rank", "that suit": "suit", "named": "named",
    "that build": "build", "value named": "value", "that build's value": "build",
    "that opponent": "opponent", "opponent": "opponent", "other side": "opponent",
    "opponent in turn": "opponent", "rank": "rank", "suit": "suit", "build": "build",
}  # fmt: skip
COMPARISONS: dict[str, Any] = {
    "at least": ">=", "at most": "<=", "more than": ">", "less than": "<",
}  # fmt: skip
NO_CARDS = p.Fixed(frozenset(), "nothing")


def supplied_by(over: str) -> list[Need]:
    return [NEEDS[over]] if over in NEEDS else []


def _with_whole_models(kind: Node) -> Node:
    """`of the same rank as` reaches over a noun of several words: `the cards taken`, `red Aces`."""
    words: list[Node] = []
    for word in kind.children:
        if words and words[-1].kind == "like" and word.kind in ("NAME", "place", "any_card"):
            aspect, model = words[-1].children
            nouns = model.children if model.kind == "kind" else (model,)
            model = Node("kind", (*nouns, word), model.start, word.end)
            words[-1] = words[-1]._replace(children=(aspect, model), end=word.end)
        else:
            words.append(word)
    return kind._replace(children=tuple(words))


def _counts_alike(entry: Entry, rank: Node, after: Node) -> bool:
    """As in "holds three of that rank", unlike "holds the Three of that suit"."""
    is_alike = after.kind == "of" and after.children[0].kind in ("its", "place")
    return is_alike and not entry.article_before(rank)


class CardPhrases(Context):
    """Reads each kind of node in a method named after it."""

    # Names

    def _name(self, node: Node) -> Value:
        names = self.names
        name = names.look_up(node.value, self.entry.at(node))
        if name.sort == "term":
            if not (term := names.terms.get(node.value)):
                raise AlreadyReported
            for need, inner in term.needs.items():
                self.need(need, node, inner)
            return term.phrase
        if name.sort in ("rank", "suit", "card", "trait"):
            sort = name.code if name.sort == "trait" else name.sort
            return p.Fixed(names.faces_where(sort, name.text), name.text)
        return self._belonging(node, "player", None)

    def _owned(self, node: Node) -> Value:
        return self._belonging(node.children[-1], self.owner(node), node)

    def _belonging(self, name: Node, seat: p.Seat, owned: Node | None) -> Value:
        """A variable, a place or a term, as it is for this seat."""
        kept = self.kept(name, owned)
        if isinstance(kept, Zone):
            return p.InZone(kept.name, seat)
        if isinstance(kept, Counter) or (kept and kept.kind == "number"):
            return p.Counted(kept.name, seat)
        if kept:
            return (p.Marked if kept.kind == "cards" else p.Remembered)(kept.name, seat)
        value = self._name(name)
        if isinstance(value, p.NumberTerm):
            return value if seat == "player" else p.NumberFor(seat, value)
        if isinstance(value, p.CardsTerm) and fixed_faces(value) is None:
            return value if seat == "player" else p.CardsFor(seat, value)
        words = self.entry.text(name)
        hint = f'Say where they are, as in "the {words} in the dealer\'s pile".'
        if isinstance(value, p.Condition):
            hint = f'Write as in "the dealer is {words}".'
        fields = {"found": kind_of(value), "wanted": "something that a seat has", "hint": hint}
        raise Fault("wrong-kind", self.entry.at(name), (), **fields)

    def _brackets(self, node: Node) -> Value:
        return self.value(node.children[0])

    # Seats

    def _seat(self, node: Node) -> Value:
        if node.words == "opponent":
            self.need("two players", node)
            return "next player"
        if node.words == "that opponent":
            self.need("opponent", node)
        seat: p.Seat = node.words
        return seat

    def _remembered(self, node: Node) -> Value:
        variable, owner = self.variable(node, "a seat", "seat", "queue of seats")
        return p.Remembered(variable.name, owner)

    def _first_seat(self, node: Node) -> Value:
        return p.Remembered(self.variable(node, "a queue", "queue of seats")[0].name, "player")

    def _beside(self, node: Node) -> Value:
        side, seat = node.children
        return p.Beside(self.seat(seat), side.words == "player after")

    # Cards

    def _face(self, node: Node) -> Value:
        found = [face.text for face in self.names.faces if face.text == node.value]
        return p.Fixed(frozenset(found), node.value)

    def _any_card(self, node: Node) -> Value:
        return p.Fixed(frozenset([face.text for face in self.names.faces]), "card")

    def _whole_pack(self, node: Node) -> Value:
        return p.Fixed(frozenset([face.text for face in self.names.faces]), p.WHOLE_PACK)

    def _whole(self, node: Node) -> Value:
        return self.cards(node.children[0])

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
        name = PLACES.get(node.words, node.words)
        if name in NEEDS:
            self.need(NEEDS[name], node)
        return p.Place(name)

    def _held(self, node: Node) -> Value:
        return p.Held(node.children[-1].words, self.owner(node))

    def _gathered(self, node: Node) -> Value:
        party, what = node.children
        if what.kind == "holding":
            return p.Gathered(party.words, p.Held(what.words, "that opponent"))
        cards = self._belonging(what, "that opponent", node)
        if not isinstance(cards, p.Cards):
            hint = 'For a total, write as in "the sum by opponent of that opponent\'s score".'
            fields = {"found": kind_of(cards), "wanted": "a set of cards", "hint": hint}
            raise Fault("wrong-kind", self.entry.at(what), (), **fields)
        return p.Gathered(party.words, cards)

    def _that_attribute(self, node: Node) -> Value:
        aspect = self.rank_or_suit(node.children[0])
        self.need(aspect, node)
        return p.Place("that rank" if aspect == "rank" else "that suit")

    def _attribute_named(self, node: Node) -> Value:
        self.rank_or_suit(node.children[0])
        self.need("named", node)
        return p.Place("named")

    def _of(self, node: Node) -> Value:
        inner = node.children[0]
        if inner.kind != "its":
            return self.cards(inner)
        self.need("card", inner)
        by = self.aspect(inner.children[1])
        return p.OfItsValue() if by == p.VALUE else p.Alike(by)

    def _worth(self, node: Node) -> Value:
        return p.Worth(p.VALUE, self.number(node.children[0]))

    def _worth_about(self, node: Node) -> Value:
        """Each value in the pack that passes the comparison, or else one that no card has."""
        how, bound = COMPARISONS[node.children[-2].words], self.number(node.children[-1])
        table = self.scale(node.children[0]) if node.children[2:] else p.VALUE
        if table not in self.names.values:
            raise Fault("not-fixed", self.entry.at(node))
        values = sorted({v for vs in self.names.values[table].values() for v in vs})
        none = p.Constant(max(values) + 1 if 0 in values else 0)
        passing = [p.Choice(p.Compare(how, v, bound), v, none) for v in map(p.Constant, values)]
        return either([p.Worth(table, value) for value in passing] or [NO_CARDS])

    def _playable_for(self, node: Node) -> Value:
        return p.Worth(p.PLAYING_VALUE, self.number(node.children[0]))

    def _with_value(self, node: Node) -> Value:
        return p.Worth(self.scale(node.children[0]), self.number(node.children[1]))

    def _like(self, node: Node) -> Value:
        return p.Like(self.aspect(node.children[0]), self.cards(node.children[1]))

    def _top(self, node: Node) -> Value:
        def top(cards: p.Cards) -> p.Cards:
            is_plain = not any(isinstance(part, p.CardsFor) for part in p.parts(cards))
            return p.Top(cards) if is_plain and zones(cards) <= {"table", "pile"} else p.End(cards)

        return self._of_a_stack(node, top)

    def _bottom(self, node: Node) -> Value:
        return self._of_a_stack(node, lambda cards: p.End(cards, None, bottom=True))

    def _end_cards(self, node: Node) -> Value:
        bottom, count = node.children[0].words == "bottom", self.number(node.children[1])
        return self._of_a_stack(node, lambda cards: p.End(cards, count, bottom))

    def _streak(self, node: Node) -> Value:
        among = self.cards(node.children[0])
        return self._of_a_stack(node, lambda cards: p.Streak(among, cards))

    def _of_a_stack(self, node: Node, part: Callable[[p.Cards], p.Cards]) -> p.Cards:
        """Of `each opponent's pile`, it is that part of each."""
        whole = self.cards(node.children[-1])
        cards = whole.cards if isinstance(whole, p.Gathered) else whole
        where, inside = zones(cards), list(p.parts(cards))
        heaps = {zone.name for zone in self.names.zones.values() if not zone.stacked}
        if where == {"table"} or is_one_pile(cards):
            self.need("pile stack" if is_one_pile(cards) else "table stack", node)
        elif where not in ({"stock"}, {"zone"}) or any(
            isinstance(each, p.Gathered) or (isinstance(each, p.InZone) and each.zone in heaps)
            for each in inside
        ):
            raise Fault("not-a-stack", self.entry.at(node.children[-1]))
        return (
            p.Gathered(whole.party, part(cards)) if isinstance(whole, p.Gathered) else part(cards)
        )

    def _first(self, node: Node) -> Value:
        return p.First(self.number(node.children[0]), self.cards(node.children[1]))

    def _run(self, node: Node) -> Value:
        scale, start, cards = node.children[-3:]
        wraps, chosen = node.find("wrapping") is not None, node.find("chosen") is not None
        if chosen:
            self.need("choice", node)
        return p.Run(self.scale(scale), self.number(start), self.cards(cards), wraps, chosen)

    def _is_top_of_another(self, node: Node) -> bool:
        """As in `the top card of the stock`, where the prelude's "top card" is not meant."""
        first, second, *rest = node.children
        entry = self.names.words.get(first.value) if first.value == ("top", "card") else None
        if rest or not entry or entry.level or second.kind != "of":
            return False
        if any(inner.value == first.value for inner in second.walk()):
            return False
        return "table" not in zones(self.cards(second))

    def _kind(self, node: Node) -> Value:
        node = _with_whole_models(node)
        if len(node.children) == 1:
            return self.value(node.children[0])
        first, second = node.children[:2]
        if self._is_top_of_another(node):
            return self._top(second)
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

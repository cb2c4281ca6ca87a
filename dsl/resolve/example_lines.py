"""What the lines of an example say: cards, moves, and the keys of a position."""

from __future__ import annotations

from typing import Any

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import AlreadyReported, Fault, Spot
from fishbook.dsl.english import counted
from fishbook.dsl.model import Notation, NotationError
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.context import sort_of
from fishbook.dsl.resolve.game import ResolvedGame
from fishbook.dsl.syntax import Node, Statement

MENTIONS = ("hidden", "shown", "previous", "seen")
"""Keys that name cards which lie elsewhere."""
_KEYS = {
    "previous card": "previous", "last taker": "last_taker", "match scores": "totals",
    "turns to miss": "skips", "deal number": "deal", "next turn": "next",
    "next dealer": "next_dealer", "declared winner": "won", "deal losers": "lost",
    "match losers": "losers", "order reversed": "reversed", "deal drawn": "drawn",
    "last deal": "last_deal",
}  # fmt: skip
_FIRSTNESS = {"of deal": "deal", "of round": "round", "past": None}


class LineReader:
    """`whole` is false if some line could not be read, so that none can be called missing."""

    def __init__(self, game: ResolvedGame, line: Statement, whole: bool) -> None:
        self.game, self.line, self.whole = game, line, whole
        self.order = {face.text: index for index, face in enumerate(game.pack.faces)}
        self.players = self.sides = 0
        self.placed: dict[str, list[tuple[Statement, Node]]] = {}

    def _at(self, node: Node) -> Spot:
        return self.line.at(node.start, node.end)

    def _cards(
        self, node: Node, seen: dict[str, list[tuple[Statement, Node]]] | None = None
    ) -> list[str]:
        """The cards of a list, as typed. None may outnumber its copies, counting those `seen`."""
        seen = {} if seen is None else seen
        pack = self.game.pack
        for card in node.children:
            if card.kind == "COPY":
                hint = (
                    'Copies are numbered only after "hidden", "shown", "seen", "list" and "wild".'
                )
                fields = {"found": "a numbered copy", "wanted": "a card", "hint": hint}
                raise Fault("wrong-kind", self._at(card), (), **fields)
            if card.value not in self.order:
                if not pack.sound or (self.game.names.incomplete and not pack.remover(card.value)):
                    raise AlreadyReported
                raise pack.lacks(card.value, self._at(card))
            places = seen.setdefault(card.value, [])
            places.append((self.line, card))
            if len(places) > (copies := pack.copies(self.players)[card.value]):
                if not pack.sound or self.game.names.incomplete:
                    raise AlreadyReported
                if not copies:
                    hint = f"It is left out with {counted(self.players, 'player')}."
                    raise Fault("not-in-pack", self._at(card), hint=hint)
                line, first = places[0]
                note = line.at(first.start, first.end).note("it is also here")
                times = "twice" if len(places) == 2 else f"{len(places)} times"
                only = "only one" if copies == 1 else f"only {copies}"
                fields = {"card": card.value, "times": times, "copies": only}
                raise Fault("card-twice", self._at(card), [note], **fields)
        return [card.value for card in node.children]

    def _text(self, cards: list[str], as_typed: bool = False) -> str:
        def place(card: str) -> tuple[int, int]:
            face, _, nth = card.partition("#")
            return self.order[face], int(nth or 1)

        return " ".join(cards if as_typed else sorted(cards, key=place))

    def _count(
        self, node: Node, wanted: int, noun: str, why: str = "", fewer: bool = False
    ) -> None:
        found = len(node.children)
        if wanted and (found > wanted or (found < wanted and not fewer)):
            needs = f"{'at most ' * fewer}{wanted} {noun}{'s' * (wanted > 1)}{why}"
            raise Fault("wrong-count", self._at(node), wanted=needs, found=found or "none")

    def _seats(self, node: Node, what: str = "seat") -> list[int]:
        count = self.players if what == "seat" else self.sides
        numbers = node.children if node.kind == "numbers" else (node,)
        for number in numbers:
            if count and not 0 <= number.value < count:
                fields = {"what": what, "number": number.value, "last": count - 1}
                raise Fault("unknown-seat", self._at(number), (), **fields)
        return [number.value for number in numbers]

    def _by_side(self, node: Node) -> list[int]:
        self._count(node, self.sides, "number", ", one for each side")
        return [number.value for number in node.children]

    def _entry(self, tree: Node, starting: bool) -> tuple[Any, Any]:
        """A key of a position, or a key and a name within it; and its value."""
        kind, parts = tree.kind.removesuffix("_is"), tree.children
        match kind:
            case "listed":
                return self._listing(tree, starting)
            case "figured":
                return self._figure(tree)
            case "counter":
                return self._counter(tree)
            case "held" | "kept":
                return self._variable(tree, starting)
            case "calls_made":
                self._count(parts[1], self.players, "number", ", one for each player")
                return ("calls", self._call_name(parts[0])), self._counts(parts[1])
            case "wild":
                return "wild", dict(map(self._wild, parts[0].children))
            case "asked":
                return "asked", [self._question(each) for each in parts[0].children]
            case "answered":
                pairs = [each.children for each in parts[0].children]
                return "answers", [
                    {"seat": self._seats(seat)[0], "call": self._move(call)} for seat, call in pairs
                ]
            case "staged":
                return "stage", parts[0].words
            case "first_move":
                return kind, _FIRSTNESS[parts[0].words]
            case "flagged":
                return _KEYS[parts[0].words], True
        return kind, not parts

    def _listing(self, tree: Node, starting: bool) -> tuple[str, Any]:
        listing, lists = tree.children
        key, given = _KEYS.get(listing.words, listing.words), self.game.names.given
        as_typed = (
            key == "stock" or {"table": "table stack", "piles": "pile stack"}.get(key) in given
        )
        if key in ("hands", "piles", "seen"):
            self._count(lists, self.players, "list" if key == "seen" else key[:-1], fewer=True)
        else:
            self._count(lists, 1, "list", " of cards")
        several = any(getattr(rule, "together", None) for rule in self.game.rules.values())
        if key == "turned" or (key == "previous" and not several):
            self._count(lists.children[0], 1, "card", fewer=True)
        texts = []
        for cards in lists.children:
            if key in MENTIONS and key != "previous":
                texts.append(self._text(self._mentions(cards, starting)))
            else:
                seen = self.placed if starting and key != "previous" else {}
                texts.append(self._text(self._cards(cards, seen), as_typed))
        if key in ("hands", "piles", "seen"):
            return key, texts + [""] * (self.players - len(texts))
        return key, texts[0]

    def _mentions(self, node: Node, placed: bool = False) -> list[str]:
        """Cards that lie elsewhere, so that a copy may be told by its number, as 7H#2."""
        mentions: list[str] = []
        for card in node.children:
            face, _, nth = card.value.partition("#")
            self._cards(node._replace(children=(card._replace(kind="FACE", value=face),)))
            number, copies = int(nth or 1), self.game.pack.faces[self.order[face]].copies
            if not 1 <= number <= copies:
                what = f"the number of a copy of {face}"
                raise Fault("out-of-range", self._at(card), what=what, low=1, high=copies)
            if placed and self.whole and len(self.placed.get(face, ())) < number:
                raise Fault("card-not-placed", self._at(card), card=card.value)
            if (mention := face if number == 1 else card.value) in mentions:
                raise Fault("said-twice", self._at(card), what=mention)
            mentions.append(mention)
        return mentions

    def _counts(self, node: Node, low: int = 0, what: str = "a count") -> list[int]:
        for number in node.children:
            if number.value < low:
                raise Fault("out-of-range", self._at(node), what=what, low=low, high=limits.NUMBER)
        return [number.value for number in node.children]

    def _figure(self, tree: Node) -> tuple[str, Any]:
        figure, numbers = tree.children
        key = _KEYS.get(figure.words, figure.words)
        if key == "totals":
            return key, self._by_side(numbers)
        if key == "skips":
            self._count(numbers, self.players, "number", ", one for each player")
            return key, self._counts(numbers)
        if key in ("lost", "losers"):
            return key, sorted(set(self._seats(numbers, "side")))
        if key in ("last_taker", "next", "next_dealer", "won") and not numbers.children:
            return key, None
        self._count(numbers, 1, "number")
        if key in ("round", "deal"):
            return key, self._counts(numbers, 1, f"a {key}")[0]
        return key, self._seats(numbers, "side" if key == "won" else "seat")[0]

    def _kept(self, word: Node, wanted: str) -> Any:
        names = self.game.names
        name = names.look_up(word.value, self._at(word))
        kept = (names.counters | names.variables | names.zones).get(name.key)
        if kept is None or sort_of(kept).split()[0] != wanted:
            found = f"a {sort_of(kept) if kept else name.sort}"
            raise Fault("wrong-kind", self._at(word), found=found, wanted=f"a {wanted}")
        return kept

    def _by_owner(self, node: Node, owner: str | None, noun: str, values: list[Any]) -> Any:
        if owner is None:
            self._count(node, 1, noun)
            return values[0]
        count = self.players if owner == "player" else self.sides
        self._count(node, count, noun, f", one for each {owner}")
        return values

    def _counter(self, tree: Node) -> tuple[tuple[str, str], Any]:
        word, numbers = tree.children
        counter, values = self._kept(word, "counter"), [each.value for each in numbers.children]
        return ("counters", counter.name), self._by_owner(numbers, counter.owner, "number", values)

    def _variable(self, tree: Node, starting: bool) -> tuple[tuple[str, str], Any]:
        (sort, word), rows = tree.children[0].children, tree.children[1]
        kept = self._kept(word, sort.value)
        values: list[Any] = []
        for row in rows.children:
            if sort.value == "place":
                cards = self._cards(row, self.placed if starting else {})
                values.append(self._text(cards, kept.stacked))
            elif sort.value == "list":
                values.append(self._text(self._mentions(row)))
            elif sort.value == "seat":
                self._count(row, 1, "seat", fewer=True)
                values.append(next(iter(self._seats(row)), None))
            else:
                self._count(row, limits.QUEUE, kept.kind, fewer=True)
                is_seats = kept.kind == "seat"
                values.append(self._seats(row) if is_seats else [n.value for n in row.children])
        key = "places" if sort.value == "place" else "variables"
        noun = "seat" if sort.value == "seat" else "list"
        return (key, kept.name), self._by_owner(rows, kept.owner, noun, values)

    def _wild(self, node: Node) -> tuple[str, str | int]:
        card, model = node.children
        (mention,) = self._mentions(node._replace(children=(card,)))
        if mention.partition("#")[0] not in self.game.names.wild:
            raise Fault("not-wild", self._at(card))
        if model.kind == "FACE":
            return mention, self._cards(node._replace(children=(model,)))[0]
        return mention, self._value(model, "a card's value")

    def _value(self, node: Node, what: str) -> int:
        if not 1 <= node.value <= limits.CARD_VALUE:
            raise Fault("out-of-range", self._at(node), what=what, low=1, high=limits.CARD_VALUE)
        return int(node.value)

    def _call_name(self, node: Node) -> str:
        return self.game.names.call(node.value, self._at(node)).name

    def _question(self, node: Node) -> dict[str, Any]:
        said = [self._call_name(each) for each in node.children if each.kind == "CALL_NAME"]
        calls = [call.name for call in self.game.names.calls.values() if call.name in said]
        question = {"seat": self._seats(node.children[0])[0], "calls": calls}
        return {**question, "at_once": True} if node.find("at_once") else question

    def _build(self, tree: Node) -> dict[str, Any]:
        cards, value, *bound = tree.children
        rules = self.game.rules.values()
        least = 1 if any(isinstance(each, r.Build) and each.how == "alone" for each in rules) else 2
        if len(cards.children) < least:
            wanted, found = f"at least {counted(least, 'card')}", len(cards.children) or "none"
            raise Fault("wrong-count", self._at(cards), wanted=wanted, found=found)
        number = self._value(value, "a build's value")
        seats = sorted(set(self._seats(bound[0]))) if bound else []
        as_typed = self.game.names.first("as_they_lie") is not None
        text = self._text(self._cards(cards, self.placed), as_typed)
        return {"cards": text, "value": number, "bound": seats}

    def _move(self, node: Node) -> str:
        if node.kind == "call":
            return self._call(node)
        played, value, others = node.children[0], node.find("NUMBER"), node.find("cards")
        seen: dict[str, list[tuple[Statement, Node]]] = {}
        text = self._text(self._cards(played, seen))
        if value:
            self._count(played, 1, "card", " to build with")
            text += f" builds {value.value}"
        if others and not others.children:
            raise Fault("wrong-count", self._at(node), wanted="cards from the table", found="none")
        if others:
            text += f" {'on' if value else 'takes'} {self._text(self._cards(others, seen))}"
        return text

    def _call(self, node: Node) -> str:
        name, pack = self._call_name(node.children[0]), self.game.pack
        calls = self.game.names.calls.values()
        notation = Notation(pack.faces).with_calls(calls, pack.rank_codes, pack.suit_codes)
        self._cards(node._replace(children=tuple(n for n in node.children if n.kind == "FACE")))
        named = [self.line.text[each.start : each.end] for each in node.children[1:]]
        try:
            return notation.move(" ".join(["call", name, *named]))
        except NotationError as error:
            raise Fault("bad-call", self._at(node), why=str(error)) from None

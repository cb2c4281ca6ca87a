"""The pack as bits, and what can be worked out about a rulebook's phrases before play."""

from collections.abc import Callable, Iterable

from fishbook.dsl.model import Face, Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r


class Layout:
    """Card i is bit i. Cards run by rank, then suit, and copies stand side by side."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.faces = [face for face in rulebook.pack for _ in range(face.copies)]
        self.cards = range(len(self.faces))
        self.pack = (1 << len(self.faces)) - 1
        self.copies = len(self.faces) > len(rulebook.pack)
        self.packs = {players: self.in_play(players) for players in rulebook.players}
        self.absent = self.pack & union(~pack for pack in self.packs.values())
        """The cards that some number of players goes without."""
        lets = [part for part in p.parts(rulebook.rules) if isinstance(part, r.Let)]
        self.wild = self.mask(lambda face: face.text in rulebook.wild) if lets else 0
        ways = [getattr(rule, "together", None) for rule in rulebook.rules]
        self.several = max((max(way.counts) for way in ways if way), default=1)
        """The most cards that a move plays."""
        self.settled = not self.wild and self.several == 1
        """Whether a move's card alone says what it counts and is like."""

    def in_play(self, players: int) -> int:
        copies = self.rulebook.copies(players)
        return union(
            1 << card
            for card, face in enumerate(self.faces)
            if card - self.faces.index(face) < copies.get(face.text, 0)
        )

    def mask(self, wanted: Callable[[Face], bool]) -> int:
        return sum(1 << card for card, face in enumerate(self.faces) if wanted(face))

    def values(self, table: str) -> list[tuple[int, ...]]:
        return [self.rulebook.values[table].get(face.text, ()) for face in self.faces]

    def by_value(self, table: str) -> dict[int, int]:
        """The cards that have each value, lowest value first."""
        worth: dict[int, int] = {}
        for card, values in enumerate(self.values(table)):
            for value in values:
                worth[value] = worth.get(value, 0) | 1 << card
        return dict(sorted(worth.items()))

    def at_most(self, total: int) -> int:
        """The cards that have a value no greater than this."""
        return union(cards for value, cards in self.by_value(p.VALUE).items() if value <= total)

    def kinds(self, by: str) -> list[int]:
        """The cards of each "rank" or "suit", or the copies of each "text", in order."""
        kinds: dict[str, int] = {}
        if by == "suit":
            suits = self.rulebook.suit_codes or ("clubs", "diamonds", "hearts", "spades")
            kinds = dict.fromkeys(suits, 0)
        for card, face in enumerate(self.faces):
            if name := getattr(face, by):
                kinds[name] = kinds.get(name, 0) | 1 << card
        return [cards for cards in kinds.values() if cards]

    def alike(self, by: str) -> list[int]:
        """For each card, those that share its rank, suit or text, or a value in a table."""
        if by in ("rank", "suit", "text"):
            kinds = self.kinds(by)
            return [union(kind for kind in kinds if kind >> card & 1) for card in self.cards]
        worth = self.by_value(p.VALUE if by == p.PLAYING_VALUE else by)
        played = self.values(p.PLAYING_VALUE if by == p.VALUE else by)
        return [union(worth.get(value, 0) for value in values) for values in played]

    def fixed(self, cards: p.Cards) -> int | None:
        """The mask of a set that never changes."""
        match cards:
            case p.Fixed(faces):
                mask = self.mask(lambda face: face.text in faces)
                return None if self.wild & ~mask and mask & ~self.wild else mask
            case p.CardsTerm(_, meaning):
                return self.fixed(meaning)
            case p.Worth(table, p.Constant(number)) if not self.wild:
                return self.by_value(table).get(number, 0)
            case p.Combine(how, left, right):
                first, second = self.fixed(left), self.fixed(right)
                if first is not None and second is not None:
                    return combine(how, first, second)
        return None

    def bounds(self, cards: p.Cards) -> list[int]:
        """For each card played, a set that holds all that the phrase could then mean."""
        if (mask := self.fixed(cards)) is not None:
            return [mask for _ in self.cards]
        match cards:
            case p.Alike(by) if self.settled:
                return self.alike(by)
            case p.CardsTerm(_, inner) | p.Combine("except", inner, _):
                return self.bounds(inner)
            case p.Combine(how, left, right):
                pairs = zip(self.bounds(left), self.bounds(right), strict=True)
                return [combine(how, first, second) for first, second in pairs]
        return [self.pack for _ in self.cards]

    def totals(self, total: p.Number) -> list[tuple[int, ...]] | None:
        """For each card played, the totals it may look for, if nothing else decides them."""
        if not self.settled:
            return None
        own = self.values(p.PLAYING_VALUE) if uses_its_value(total) else [(0,)] * len(self.faces)
        rows = [[evaluate(total, value) for value in values] for values in own]
        if any(None in row for row in rows):
            return None
        return [tuple(sorted({n for n in row if n is not None and n > 0})) for row in rows]


def union(masks: Iterable[int]) -> int:
    cards = 0
    for mask in masks:
        cards |= mask
    return cards


def combine(how: str, first: int, second: int) -> int:
    return {"both": first & second, "either": first | second, "except": first & ~second}[how]


def uses_its_value(number: p.Number) -> bool:
    return p.Its(p.PLAYING_VALUE) in p.parts(number)


def evaluate(number: p.Number, its_value: int) -> int | None:
    match number:
        case p.Constant(constant):
            return constant
        case p.Its(p.PLAYING_VALUE):
            return its_value
        case p.NumberTerm(_, meaning):
            return evaluate(meaning, its_value)
        case p.Arithmetic("plus" | "minus" | "times" as how, left, right):
            first, second = evaluate(left, its_value), evaluate(right, its_value)
            if first is not None and second is not None:
                return {"plus": first + second, "minus": first - second}.get(how, first * second)
    return None

"""Seeded decks, positions and choices, made to bring rare situations up often."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from fishbook.dsl.model import Face, Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, MoveCards, Reveal, Signal
from fishbook.harness.cases import is_usual
from fishbook.harness.reference import Position

M = TypeVar("M")
_MANY_MOVES = 30


def deck(rng: Random, pack: Iterable[Face], favoured: Collection[str] = ()) -> list[str]:
    """The whole pack: fairly shuffled half the time, and otherwise with ranks or suits bunched.

    At times the `favoured` faces are bunched, somewhere in the upper part of the deck.
    """
    faces = [face for face in pack for _ in range(face.copies)]
    feature = rng.choice(["", "", "", "rank", "rank", "suit"])
    kinds = [getattr(face, feature, None) for face in faces]
    middle = {kind: rng.random() for kind in dict.fromkeys(kinds)}
    spread = rng.choice([0.02, 0.1, 0.3])
    places = [(middle[kind] + spread * rng.random()) % 1 for kind in kinds]
    if favoured and rng.random() < 0.4:
        start = 0.6 * rng.random()
        for index, face in enumerate(faces):
            if face.text in favoured:
                places[index] = start + spread * rng.random()
    return [face.text for _, face in sorted(zip(places, faces, strict=True), key=lambda x: x[0])]


def choose(rng: Random, moves: Sequence[M], eager: bool = False) -> M:
    """Any move; but one that takes many cards if `eager`, or if the table is getting crowded."""
    if not eager and len(moves) <= _MANY_MOVES:
        return rng.choice(moves)
    return max(rng.choices(moves, k=3), key=lambda move: len(str(move)))


class Positions:
    """Builds small positions that all these games can start from.

    They need not be reachable from a deal. Cards among `favoured` turn up more than their share.
    """

    def __init__(self, rulebooks: Sequence[Rulebook], favoured: Iterable[str] = ()) -> None:
        first, *others = self.rulebooks = rulebooks
        copies = [{face.text: face.copies for face in each.pack} for each in rulebooks]
        self.faces = [
            face for face in first.pack for _ in range(min(c.get(face.text, 0) for c in copies))
        ]
        self.players = [n for n in first.players if all(n in each.players for each in others)]
        self.favoured = frozenset(favoured)
        self.counters = [
            counter
            for counter in first.counters
            if all(
                (counter.name, counter.owner) in [(c.name, c.owner) for c in each.counters]
                for each in others
            )
        ]
        keys = [_optional_keys(each) for each in rulebooks]
        self.keys = set.intersection(*keys) | (set.union(*keys) & _HARMLESS_KEYS)
        self.targets = [each.target for each in rulebooks if each.target]
        self.examples = [
            position
            for each in rulebooks
            for example in each.examples
            if example.position and (position := self.shared(example.position))
        ]

    def shared(self, position: Mapping[str, Any]) -> Position | None:
        """The position without the keys that say nothing, or that some game has no use for."""
        unused = _OPTIONAL_KEYS - self.keys
        kept = {k: v for k, v in position.items() if k not in unused and not is_usual(k, v)}
        names = [counter.name for counter in self.counters]
        counters = {k: v for k, v in kept.pop("counters", {}).items() if k in names}
        if not is_usual("counters", counters):
            kept["counters"] = counters
        return kept if len(kept["hands"]) in self.players else None

    def build(self, rng: Random, ending: bool = False, with_builds: bool = False) -> Position:
        """With `ending`, little or nothing is left to play, and the piles are not empty."""
        if self.examples and rng.random() < 0.15:
            return self._near_example(rng)
        players = rng.choice(self.players[:1] * 2 + self.players)
        cards = self._themed(rng)

        def draw(count: int) -> str:
            return " ".join([cards.pop().text for _ in range(min(count, len(cards)))])

        position: Position = {"hands": [""] * players, "turn": rng.randrange(players)}
        hand = rng.choice([0, 0, 0, 1] if ending else [0, 1, 1, 1, 2, 2, 2, 3, 4, 5])
        position["hands"][position["turn"]] = draw(hand)
        position["table"] = draw(rng.choice([0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7]))
        for seat in range(players):
            if seat != position["turn"]:
                position["hands"][seat] = draw(hand - (rng.random() < 0.3))
        if "builds" in self.keys and rng.random() < (0.85 if with_builds else 0.5):
            builds = [self._build(rng, position, cards) for _ in range(rng.choice([1, 1, 2]))]
            position["builds"] = [build for build in builds if build]
        position["stock"] = draw(0 if ending else rng.choice([0, 0, 0, 1, 2, players, 4 * players]))
        sizes = [2, 5, 10, 20, len(cards), len(cards)] + [0, 0, 0] * (not ending)
        position["piles"] = self._piles(rng, players, cards[::-1][: rng.choice(sizes)])
        position["last_taker"] = rng.choice([None, *range(players)])
        self._add_history(rng, position)
        return self.shared(position) or position

    def _themed(self, rng: Random) -> list[Face]:
        """The pack, with the cards to use first at the end: those likely to take one another."""
        ranks = list(dict.fromkeys(face.rank for face in self.faces))
        start = rng.randrange(len(ranks))
        theme = rng.choice(
            [
                [],
                [ranks[start]],
                [ranks[start], rng.choice(ranks)],
                [ranks[start], *rng.choices(ranks, k=2)],
                [ranks[start], *ranks[: rng.randint(1, 5)]],
                ranks[: start + 1],
                ranks[start : start + 4],
                [rng.choice(self.faces).suit or ""],
            ]
        )
        favour = rng.choice([0.0, 0.5, 1.0])

        def earliness(face: Face) -> float:
            themed = face.rank in theme or face.suit in theme
            return rng.random() + max(0.9 * themed, favour * (face.text in self.favoured))

        return sorted(self.faces, key=earliness)

    def _build(self, rng: Random, position: Position, cards: list[Face]) -> Position | None:
        """A build of two or three cards, for a card that the seat bound to it holds."""
        values = self.rulebooks[0].values
        seat = rng.randrange(len(position["hands"]))
        held = position["hands"][seat].split()
        aims = [value for card in held for value in values[p.PLAYING_VALUE].get(card, ())]
        if not aims:
            return None
        value = rng.choice(aims)
        part = rng.randint(1, value)
        parts = [part, value - part or value] + [value] * (rng.random() < 0.2)
        chosen = []
        for wanted in parts:
            fitting = [face for face in cards if wanted in values[p.VALUE].get(face.text, ())]
            if not fitting:
                return None
            cards.remove(fitting[0])
            chosen.append(fitting[0].text)
        rival = rng.randrange(len(position["hands"]))
        for _ in range(rng.choice([0, 1, 2])):  # so that another seat can take it, or add to it
            if fitting := [f for f in cards if value in values[p.PLAYING_VALUE].get(f.text, ())]:
                cards.remove(fitting[0])
                position["hands"][rival] = f"{position['hands'][rival]} {fitting[0].text}".strip()
        return {"cards": " ".join(chosen), "value": value, "bound": [seat]}

    def _piles(self, rng: Random, players: int, cards: list[Face]) -> list[str]:
        weights = [rng.choice([1, 1, 3]) for _ in range(players)]
        piles: list[list[str]] = [[] for _ in range(players)]
        for face in cards:
            rng.choices(piles, weights)[0].append(face.text)
        return [" ".join(pile) for pile in piles]

    def _add_history(self, rng: Random, position: Position) -> None:
        players = len(position["hands"])
        sides = {each.sides(players) for each in self.rulebooks}
        position["round"] = rng.choice([1, 1, 2, 3, 4])
        position["previous"] = rng.choice([None, *position["table"].split()[-1:]])
        if len(sides) > 1:
            return
        slots = {"player": players, "side": min(sides)}
        if rng.random() < 0.3:
            position["counters"] = {
                counter.name: [rng.randrange(3) for _ in range(slots[counter.owner])]
                if counter.owner
                else rng.randrange(3)
                for counter in self.counters
            }
        if rng.random() < 0.4:
            target = rng.choice(self.targets or [20])
            position["totals"] = [
                max(0, target - rng.choice([rng.randrange(4), rng.randrange(target)]))
                for _ in range(slots["side"])
            ]

    def _near_example(self, rng: Random) -> Position:
        """An example's position, at times with one card exchanged for another."""
        position = rng.choice(self.examples)
        one, other = (rng.choice(self.faces).text for _ in range(2))
        if held := " ".join([*position["hands"], position.get("table", "")]).split():
            one = rng.choice([one, rng.choice(held)])
        swap = {one: other, other: one}

        def swapped(text: str) -> str:
            return " ".join(swap.get(card, card) for card in text.split())

        changed = dict(position)
        for key in ("hands", "piles"):
            if key in position:
                changed[key] = [swapped(cards) for cards in position[key]]
        for key in ("table", "stock", "aside", "turned", "hidden", "shown"):
            if key in position:
                changed[key] = swapped(position[key])
        return position if "builds" in position else changed


_OPTIONAL_KEYS = {"builds", "round", "previous", "aside", "hidden", "shown", "turned", "ready"}
_HARMLESS_KEYS = {"round", "previous"}
"""A game that has no use for these accepts them all the same."""


def _optional_keys(rulebook: Rulebook) -> set[str]:
    """The keys of a position, beyond the usual ones, that this game has a use for."""
    keys = set()
    for part in p.parts((rulebook.dealing, rulebook.rules)):
        match part:
            case Build():
                keys.add("builds")
            case p.Fact(name="round") | p.Place(name="previous"):
                keys.add(part.name)
            case MoveCards(place="aside"):
                keys.add("aside")
            case Reveal():
                keys.add("shown" if part.shown else "hidden")
            case Signal(name="turn up"):
                keys.add("turned")
        if getattr(part, "moment", None) == "turn":
            keys.add("ready")
    return keys

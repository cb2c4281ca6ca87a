"""Seeded decks, positions and choices, made to bring rare situations up often."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, TypeVar

from fishbook.dsl.model import Face, Rulebook
from fishbook.dsl.model import parts as p
from fishbook.harness.cases import BY_NAME, is_usual
from fishbook.harness.reference import Position, Reference, optional_keys
from fishbook.harness.search.happenings import add_happenings

M = TypeVar("M")
_MANY_MOVES = 30


def faces_for(rulebook: Rulebook, players: int) -> list[Face]:
    """One for each card that so many play with."""
    copies = rulebook.copies(players)
    return [face for face in rulebook.pack for _ in range(copies.get(face.text, 0))]


def targets(game: Reference, players: int) -> list[int]:
    """Each side's, as it stands with no cards in play; 0 if there is none."""
    rulebook, sides = game.rulebook, game.read({"hands": [""] * players}).scope().each("side")
    return [
        s.number(rulebook.goal.number) if rulebook.goal else rulebook.target or 0 for s in sides
    ]


def deck(
    rng: Random, rulebook: Rulebook, players: int, favoured: Collection[str] = ()
) -> list[str]:
    """The whole pack: fairly shuffled half the time, and otherwise with ranks or suits bunched.

    At times the `favoured` faces are bunched, somewhere in the upper part of the deck.
    """
    faces = faces_for(rulebook, players)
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
        self.players = [n for n in first.players if all(n in each.players for each in others)]
        self.faces = {
            players: [
                face
                for face in first.pack
                for _ in range(min(each.copies(players).get(face.text, 0) for each in rulebooks))
            ]
            for players in self.players
        }
        self.players = [players for players in self.players if self.faces[players]]
        self.favoured = frozenset(favoured)
        declared = set.intersection(*map(_declared, rulebooks))
        self.names = {key: {name for k, name, _ in declared if k == key} for key in BY_NAME}
        self.counters = [each for each in first.counters if each.name in self.names["counters"]]
        keys = [optional_keys(each) for each in rulebooks]
        self.keys = set.intersection(*keys) | (set.union(*keys) & _HARMLESS_KEYS)
        self.targets = [each.target for each in rulebooks if each.target]
        for each in rulebooks:
            self.targets += [
                n for n in targets(Reference(each), each.usual_players) if each.goal and n > 0
            ]
        self.examples = [
            position
            for each in rulebooks
            for example in each.examples
            if example.position and (position := self.shared(example.position))
        ]

    def shared(self, position: Mapping[str, Any]) -> Position | None:
        """The position without the keys that say nothing, or that some game has no use for."""
        unused = _OPTIONAL_KEYS - self.keys
        kept = {key: value for key, value in position.items() if key not in unused}
        for key in kept.keys() & BY_NAME:
            kept[key] = {name: each for name, each in kept[key].items() if name in self.names[key]}
        calls = {call for question in kept.get("asked", ()) for call in question["calls"]}
        calls |= {answer["call"].split()[1] for answer in kept.get("answers", ())}
        if not calls or not calls <= self.names["calls"]:
            kept = {key: value for key, value in kept.items() if key not in _OF_A_QUESTION}
        kept = {key: value for key, value in kept.items() if not is_usual(key, value)}
        return kept if len(kept["hands"]) in self.players else None

    def build(self, rng: Random, ending: bool = False, with_builds: bool = False) -> Position:
        """With `ending`, little or nothing is left to play, and the piles are not empty."""
        if self.examples and rng.random() < 0.15:
            return self._near_example(rng)
        players = rng.choice(self.players[:1] * 2 + self.players)
        cards = self._themed(rng, self.faces[players])

        def draw(count: int) -> str:
            return " ".join([cards.pop().text for _ in range(min(count, len(cards)))])

        position: Position = {"hands": [""] * players, "turn": rng.randrange(players)}
        hand = rng.choice([0, 0, 0, 1] if ending else [0, 1, 1, 1, 2, 2, 2, 3, 4, 5])
        table = rng.choice([0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7])
        early = draw(table) if self.favoured and rng.random() < 0.5 else ""
        position["hands"][position["turn"]] = draw(hand)
        position["table"] = early or draw(table)
        for seat in range(players):
            if seat != position["turn"]:
                position["hands"][seat] = draw(hand - (rng.random() < 0.3))
        if "builds" in self.keys and rng.random() < (0.85 if with_builds else 0.5):
            builds = [self._build(rng, position, cards) for _ in range(rng.choice([1, 1, 2]))]
            position["builds"] = [build for build in builds if build]
        position["stock"] = draw(0 if ending else rng.choice([0, 0, 0, 1, 2, players, 4 * players]))
        if places := [z for z in self.rulebooks[0].zones if z.name in self.names["places"]]:
            owners = {"player": players, "side": self.rulebooks[0].sides(players)}
            position["places"] = {
                zone.name: [draw(rng.randrange(4)) for _ in range(owners[zone.owner])]
                if zone.owner
                else draw(rng.randrange(4))
                for zone in places
                if zone.owner != "side" or self._same_sides(players)
            }
        sizes = [2, 5, 10, 20, len(cards), len(cards)] + [0, 0, 0] * (not ending)
        position["piles"] = self._piles(rng, players, cards[::-1][: rng.choice(sizes)])
        position["last_taker"] = rng.choice([None, *range(players)])
        self._add_history(rng, position)
        return self.shared(position) or position

    def _same_sides(self, players: int) -> bool:
        return len({each.sides(players) for each in self.rulebooks}) == 1

    def _themed(self, rng: Random, faces: list[Face]) -> list[Face]:
        """The pack, with the cards to use first at the end: those likely to take one another."""
        ranks = list(dict.fromkeys(face.rank for face in faces))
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
                [rng.choice(faces).suit or ""],
            ]
        )
        favour = rng.choice([0.0, 0.5, 1.0])

        def earliness(face: Face) -> float:
            themed = face.rank in theme or face.suit in theme
            return rng.random() + max(0.9 * themed, favour * (face.text in self.favoured))

        return sorted(faces, key=earliness)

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
        position["round"] = rng.choice([1, 1, 2, 3, 4])
        position["previous"] = rng.choice([None, *position["table"].split()[-1:]])
        if not self._same_sides(players):
            return
        slots = {"player": players, "side": self.rulebooks[0].sides(players)}
        add_happenings(rng, self.rulebooks[0], self.keys, position)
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
        one, other = (rng.choice(self.faces[len(position["hands"])]).text for _ in range(2))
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
        return position if position.keys() & _NOT_SWAPPED else changed


_OPTIONAL_KEYS = {
    "builds", "round", "previous", "aside", "hidden", "shown", "turned", "ready", "steps", "seen",
    "wild", "skips", "reversed", "deal", "first_move", "asked",
}  # fmt: skip
_HARMLESS_KEYS = {"round", "previous"}
"""A game that has no use for these accepts them all the same."""
_OF_A_QUESTION = ("asked", "stage", "mover", "answers")
_NOT_SWAPPED = {"builds", "places", "variables", "seen", "wild", "answers"}


def _declared(rulebook: Rulebook) -> set[tuple[str, str, object]]:
    """The rulebook's own names, each under its key and with the shape that a position gives it."""
    return {
        *[("counters", each.name, each.owner) for each in rulebook.counters if not each.retired],
        *[("places", each.name, each.owner) for each in rulebook.zones],
        *[("calls", each.name, each.names) for each in rulebook.calls],
        *[("variables", v.name, (v.owner, v.kind, v.queue)) for v in rulebook.variables],
    }

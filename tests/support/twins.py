"""Deals that look alike to one seat, made from its view alone and with none of the bots' code."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any

from fishbook.dsl.model.rules import Ask
from fishbook.playtest.engine import UNSEEN, Deal, Game, PlaytestError, Sight, View
from fishbook.playtest.engine.sight import Spot, _leaves, spots

_MENTIONS = ("hidden", "shown", "seen", "previous", "left", "wild")
_SECRETS = ("counters", "variables", "calls")
_STAND_INS = 12


def _put(position: dict[str, Any], path: tuple[Any, ...], value: Any) -> None:
    """Changes one entry, and leaves alone the lists and dicts that the position shares."""
    holder = position
    for key in path[:-1]:
        holder[key] = holder = holder[key].copy()
    holder[path[-1]] = value


class Twins(Sight):
    def __init__(self, game: Game, view: View) -> None:
        super().__init__(game, view)
        self._stand_ins: dict[int, View] = {}

    def _is_own(self, spot: Spot) -> bool:
        seat, (key, *below) = self.view["seat"], spot.path
        if key == "places" and below[1:]:
            owners = {zone.name: zone.owner for zone in self.game.rulebook.zones}
            seating = self.game.rulebook.seating(len(self.view["hands"]))
            return bool(below[1] == (seating[seat] if owners[below[0]] == "side" else seat))
        return key in ("hands", "piles") and below[0] == seat

    def imagine(self, rng: Random) -> Deal:
        """A deal that looks like this one, with a guess for all that the seat does not know."""
        view, chance = self.view, rng.random
        cards = sorted(self.unseen, key=lambda card: chance())
        position = {key: value for key, value in view.items() if key != "seat"}
        dealt = 0
        for path, text in self._spots:
            if count := text.count(UNSEEN):
                filled = text.replace(UNSEEN, "%s") % tuple(cards[dealt : dealt + count])
                _put(position, path, filled)
                dealt += count
        if any(map(view.get, _MENTIONS)):
            self._mention(position, cards)
        if self._secrets:
            stand_in = self._stand_in(rng)
            for path in self._secrets:
                secret: Any = stand_in
                for key in path:
                    secret = secret[key]
                _put(position, path, secret)
        if any(answer["call"] == UNSEEN for answer in view.get("answers", ())):
            return self._answered(position, rng)
        return self.game.module.Deal.from_position(position)

    def _mention(self, position: dict[str, Any], guesses: list[str]) -> None:
        """Fills the keys that name cards which lie elsewhere.

        Face-down cards were guessed first, so that they are the ones named.
        """
        view, copies = self.view, Counter[str]()
        labels: dict[tuple[Any, ...], list[str]] = {}
        for path, text in spots(position):
            for card in text.split():
                copies[card] += 1
                label = card if copies[card] == 1 else f"{card}#{copies[card]}"
                labels.setdefault(path, []).append(label)
        known: list[tuple[Spot, str]] = []
        guessed: list[tuple[Spot, str]] = []
        for spot in self._spots:
            for word, label in zip(spot.cards.split(), labels.get(spot.path, ()), strict=True):
                (guessed if word == UNSEEN else known).append((spot, label))

        def named(text: str, likely: Callable[[Spot], bool], *, holder: int | None = None) -> str:
            """Of a card's copies in sight, one is taken from a likely place."""
            free = [label for spot, label in sorted(known, key=lambda it: not likely(it[0]))]
            unknown = sorted(guessed, key=lambda it: it[0].path == ("hands", holder))
            spare = iter([*(label for _, label in unknown), *guesses[len(guessed) :]])
            words = []
            for word in text.split():
                if word == UNSEEN:
                    words.append(next(spare, ""))
                elif label := next((x for x in free if x.partition("#")[0] == word), None):
                    free.remove(label)
                    words.append(label)
                else:
                    words.append(word)
            return " ".join(words)

        def needs_showing(spot: Spot) -> bool:
            return self._is_closed(spot) and not self._is_own(spot)

        for key, likely in (("hidden", self._is_own), ("shown", needs_showing)):
            if view.get(key):
                position[key] = named(view[key], likely)
        if view.get("seen"):
            sights = enumerate(view["seen"])
            position["seen"] = [named(text, needs_showing, holder=seat) for seat, text in sights]
        if view.get("wild"):  # a view numbers only the copies in sight
            in_sight = {label for _, label in known}
            position["wild"] = {}
            for name, model in view["wild"].items():
                face, _, number = name.partition("#")
                every = [face, *(f"{face}#{n}" for n in range(2, copies[face] + 1))]
                there = [label for label in every if label in in_sight][int(number or 1) - 1 :]
                position["wild"][there[0] if there else name] = model
        for key in ("previous", "left"):
            if UNSEEN in (view.get(key) or ""):
                words = named(view[key], needs_showing).split()
                position[key] = " ".join(word.partition("#")[0] for word in words)

    @cached_property
    def _secrets(self) -> list[tuple[Any, ...]]:
        entries = (_leaves(self.view[key], (key,)) for key in _SECRETS if key in self.view)
        return [path for leaves in entries for path, value in leaves if value == UNSEEN]

    def _stand_in(self, rng: Random) -> View:
        """Another deal, played at random about as far, whose secrets are like this one's."""
        number = rng.randrange(_STAND_INS)
        if number not in self._stand_ins:
            try:
                deal, _ = self.game.deal(len(self.view["hands"]), rng)
            except PlaytestError as error:
                raise self.game.module.RulesError(error.message) from None
            position = deal.position()
            with suppress(self.game.module.RulesError):
                while not deal.over and _progress(position) < _progress(self.view):
                    deal.play(rng.choice(deal.legal_moves()))
                    position = deal.position()
            self._stand_ins[number] = position
        return self._stand_ins[number]

    def _answered(self, position: dict[str, Any], rng: Random) -> Deal:
        """The deal once the seats whose answers are secret have answered again, at random."""
        waiting, answers = position["asked"], position.pop("answers")
        calls = waiting[0]["calls"]
        asks = [part for part in self.game.parts if isinstance(part, Ask) and part.at_once]
        alike = [ask for ask in asks if set(ask.calls) == set(calls)]
        if not any(str(ask.party).startswith("each") for ask in alike):
            calls = list(rng.choice([ask for ask in asks if ask not in alike] or asks).calls)
        seats = [answer["seat"] for answer in answers if answer["call"] == UNSEEN]
        position["asked"] = [{"seat": s, "calls": calls, "at_once": True} for s in seats] + waiting
        position["answers"] = [answer for answer in answers if answer["call"] != UNSEEN]
        deal = self.game.module.Deal.from_position(position)
        for seat in seats:
            if deal.turn == seat and len(deal.position().get("asked", ())) > len(waiting):
                deal.play(rng.choice(deal.legal_moves()))
        return deal


def _progress(view: View) -> tuple[int, int]:
    """Rises as the cards are played, and as questions are answered."""
    held = len(" ".join([view["stock"], *view["hands"]]).split())
    return -held, -len(view.get("asked", ()))

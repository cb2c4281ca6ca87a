"""What one seat knows, and the deals that it might be looking at."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from random import Random
from typing import Any

from fishbook.playtest.engine.game import Deal, Move

UNSEEN = "??"


class Sight:
    """Made from `deal.view(seat)` alone, so nothing that uses it can peek."""

    def __init__(self, module: Any, view: Mapping[str, Any]) -> None:
        self.module = module
        self.view = view
        builds = [build["cards"] for build in view.get("builds") or ()]
        self._open = " ".join([view["table"], *builds, *view["piles"], view.get("aside") or ""])
        self.face_down = UNSEEN in self._open

    @cached_property
    def seen(self) -> list[str]:
        view = self.view
        text = " ".join([self._open, *view["hands"], view["stock"], view.get("turned") or ""])
        return text.replace(UNSEEN, "").split()

    @cached_property
    def unseen(self) -> list[str]:
        """The rest of the pack, in its order."""
        pack, seen = self.module.PACK, set(self.seen)
        if len(set(pack)) == len(pack):
            return [card for card in pack if card not in seen]
        return list((Counter(pack) - Counter(self.seen)).elements())

    def offer(self, moves: Iterable[Move]) -> dict[Any, Move]:
        """The moves by what this seat may call them.

        That is the move itself, unless cards lie face down: then it is the move's text with `??`
        for each of those. Moves that the seat cannot tell apart are offered once.
        """
        if not self.face_down:
            return {move: move for move in moves}
        return dict(sorted({self._veiled(move): move for move in moves}.items()))

    def _veiled(self, move: Move) -> str:
        words = str(move).split()
        head = 4 if words[1:2] == ["builds"] else 2
        known = [card for card in words[head:] if card in self.seen]
        return " ".join(words[:head] + known + [UNSEEN] * (len(words[head:]) - len(known)))

    def imagine(self, rng: Random) -> Deal:
        """A deal that looks like this one, with the unseen cards dealt at random."""
        view, chance = self.view, rng.random
        cards = sorted(self.unseen, key=lambda card: chance())
        dealt = 0

        def fill(text: str) -> str:
            nonlocal dealt
            start, dealt = dealt, dealt + text.count(UNSEEN)
            return text.replace(UNSEEN, "%s") % tuple(cards[start:dealt])

        position = {key: value for key, value in view.items() if key != "seat"}
        if self.face_down:
            for key in ("table", "aside"):
                if view.get(key):
                    position[key] = fill(view[key])
            position["builds"] = [b | {"cards": fill(b["cards"])} for b in view.get("builds") or ()]
            position["piles"] = [fill(pile) for pile in view["piles"]]
        position["hands"] = [fill(hand) for hand in view["hands"]]
        position["stock"] = fill(view["stock"])
        # These keys name cards that lie elsewhere. Face-down cards were dealt first, so that they
        # are the ones named.
        for key in ("hidden", "shown", "previous", "left"):
            if view.get(key):
                dealt = 0
                position[key] = fill(view[key])
        return self.module.Deal.from_position(position)

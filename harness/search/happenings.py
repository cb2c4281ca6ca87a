"""A made-up past for a built position: calls, variables, missed turns and waiting questions."""

from collections.abc import Callable
from random import Random
from typing import Any

from fishbook.dsl.model import Rulebook, Variable
from fishbook.dsl.model import rules as r
from fishbook.harness.reference import Position
from fishbook.harness.verify import cards_in

_STAGES = ("dealt", "turn", "move", "after turn")


def add_happenings(rng: Random, rulebook: Rulebook, keys: set[str], position: Position) -> None:
    """Adds, each at times, those of the `keys` that say what has happened in the deal so far."""
    seats = range(len(position["hands"]))
    owners = {"player": seats, "side": range(rulebook.sides(len(seats)))}
    cards = list(dict.fromkeys(cards_in(position)))

    def some_cards() -> str:
        return " ".join(rng.sample(cards[:12], min(rng.randrange(3), len(cards))))

    def value(variable: Variable) -> Any:
        if variable.queue:
            return rng.choices(seats if variable.kind == "seat" else range(9), k=rng.randrange(3))
        return some_cards() if variable.kind == "cards" else rng.choice([None, *seats])

    def wild() -> dict[str, Any]:
        tame = [card for card in cards if card not in rulebook.wild]
        return {
            card: rng.choice([rng.randint(1, 10), *tame[:6]])
            for card in cards
            if card in rulebook.wild
        }

    makers: dict[str, Callable[[], Any]] = {
        "calls": lambda: {c.name: rng.choices([0, 0, 1, 2], k=len(seats)) for c in rulebook.calls},
        "variables": lambda: {
            each.name: [value(each) for _ in owners[each.owner]] if each.owner else value(each)
            for each in rulebook.variables
        },
        "seen": lambda: [some_cards() for _ in seats],
        "wild": wild,
        "skips": lambda: rng.choices([0, 0, 1, 2], k=len(seats)),
        "reversed": lambda: True,
        "deal": lambda: rng.randint(1, rulebook.deals or 4),
        "first_move": lambda: rng.choice(["deal", "round"]),
    }
    for key, make in makers.items():
        if key in keys and rng.random() < 0.4:
            position[key] = make()
    if "asked" in keys and rng.random() < 0.25:
        position |= _question(rng, rulebook, seats)


def _question(rng: Random, rulebook: Rulebook, seats: range) -> Position:
    """One that some event asks, at that event's own stage."""
    asks = [
        (event.moment, effect)
        for event in rulebook.rules_of(r.Event)
        for effect in event.every_effect
        if isinstance(effect, r.Ask)
    ]
    moment, ask = rng.choice(asks)
    calls = [call.name for call in rulebook.calls if call.name in ask.calls]
    asked = [
        {"seat": seat, "calls": calls} | ({"at_once": True} if ask.at_once else {})
        for seat in sorted(set(rng.choices(seats, k=2)))
    ]
    stage = moment if moment in _STAGES else "after turn"
    return {"asked": asked, "stage": stage, "mover": 0 if stage == "dealt" else rng.choice(seats)}

"""What can be known of a set of cards before play: its faces, and where it can lie."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from fishbook.dsl.model import parts as p

Where: TypeAlias = Literal["table", "stock", "hand", "pile", "aside", "zone"]
ANYWHERE: frozenset[Where] = frozenset(("table", "stock", "hand", "pile", "aside", "zone"))
_WHERE: dict[str, Where] = {
    "table": "table", "loose": "table", "that build": "table", "stock": "stock", "hands": "hand",
    "piles": "pile", "aside": "aside",
}  # fmt: skip


def fixed_faces(cards: p.Cards) -> frozenset[str] | None:
    """The faces of a set that never changes; None for any other."""
    match cards:
        case p.Fixed():
            return cards.faces
        case p.CardsTerm():
            return fixed_faces(cards.meaning)
        case p.Combine():
            left = fixed_faces(cards.left)
            right = None if left is None else fixed_faces(cards.right)
            if left is None or right is None:
                return None
            if cards.how == "both":
                return left & right
            return left | right if cards.how == "either" else left - right
    return None


def zones(cards: p.Cards) -> frozenset[Where]:
    match cards:
        case p.Place() if cards.name in _WHERE:
            return frozenset([_WHERE[cards.name]])
        case p.Held():
            return frozenset([cards.place])
        case p.CardsTerm():
            return zones(cards.meaning)
        case p.InZone():
            return frozenset(["zone"])
        case p.Top() | p.First() | p.Run() | p.End() | p.Streak() | p.Gathered() | p.CardsFor():
            return zones(cards.cards)
        case p.CardsChoice():
            return zones(cards.then) | zones(cards.otherwise)
        case p.Combine(how="both"):
            return zones(cards.left) & zones(cards.right)
        case p.Combine(how="either"):
            return zones(cards.left) | zones(cards.right)
        case p.Combine():
            return zones(cards.left)
    return ANYWHERE


def is_one_pile(cards: p.Cards) -> bool:
    match cards:
        case p.Held():
            return cards.place == "pile"
        case p.CardsTerm():
            return is_one_pile(cards.meaning)
        case p.Top() | p.First() | p.Run() | p.End() | p.Streak() | p.CardsFor():
            return is_one_pile(cards.cards)
        case p.Combine(how="both"):
            return is_one_pile(cards.left) or is_one_pile(cards.right)
        case p.Combine(how="except"):
            return is_one_pile(cards.left)
    return False


def is_any_card(cards: p.Cards) -> bool:
    return isinstance(cards, p.Fixed) and cards.label == "card"


def both(left: p.Cards, right: p.Cards) -> p.Cards:
    if is_any_card(left) or is_any_card(right):
        return right if is_any_card(left) else left
    return p.Combine("both", left, right)


def each_of(sets: list[p.Cards]) -> p.Cards:
    """The cards common to them all."""
    half = (len(sets) + 1) // 2
    return both(each_of(sets[:half]), each_of(sets[half:])) if sets[1:] else sets[0]


def either(sets: Iterable[p.Cards]) -> p.Cards:
    """Halved at each level, so that a long list does not nest deeply."""
    each = list(sets)
    half = (len(each) + 1) // 2
    return p.Combine("either", either(each[:half]), either(each[half:])) if each[1:] else each[0]


def joined(how: Literal["and", "or"], conditions: list[p.Condition]) -> p.Condition:
    if len(conditions) == 1:
        return conditions[0]
    half = (len(conditions) + 1) // 2
    return p.Logic(how, joined(how, conditions[:half]), joined(how, conditions[half:]))

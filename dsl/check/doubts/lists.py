"""Lists whose items are read one by one, where a reader would pair them or share a word."""

from itertools import pairwise

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.syntax import Edit, Node


def _values_in_turn(said: Wording) -> None:
    """`Jacks, Queens and Kings count 11, 12 and 13` gives each rank all three values."""
    parts = said.tree.children if said.tree.kind == "counting" else ()
    for cards, values in zip(parts[0::2], parts[1::2], strict=False):
        kinds, numbers = nouns.items(cards), values.children
        if values.kind != "numbers" or not 1 < len(kinds) == len(numbers):
            continue
        if not said.says("or", values.start, values.end):
            each = (
                f"{said.phrase(k)} count {said.text(n)}"
                for k, n in zip(kinds, numbers, strict=True)
            )
            either = Edit(numbers[-2].end, numbers[-1].start, " or ")
            fixes = [
                said.other("one each", Edit(said.start(cards), values.end, ", ".join(each))),
                said.same("any of them", either),
            ]
            said.warn("and-for-or", values, fixes, what="gives every one of them all these values")


def _suit_left_alone(said: Wording) -> None:
    """In `the Jack of clubs or spades`, "spades" is every spade."""
    for node in said.nodes("list"):
        for left, right in pairwise(node.children):
            of = left.children[-1] if left.kind == "kind" else left
            if of is left or of.kind != "of" or said.start(right) != right.start:
                continue
            if _is_a_suit(said, suit := of.children[0]) and _is_a_suit(said, right):
                both = f"({said.text(suit)} or {said.text(right)})"
                fixes = [
                    said.other("of either suit", Edit(suit.start, right.end, both)),
                    said.same("the whole suit", said.put(right, f"the {said.text(right)}")),
                ]
                said.warn("whole-suit", right, fixes)


def _is_a_suit(said: Wording, node: Node) -> bool:
    names = said.game.names.layers.vocabulary.names
    return node.kind == "NAME" and names[node.value].sort == "suit"


CHECKS = (_values_in_turn, _suit_left_alone)

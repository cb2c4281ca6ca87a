"""Lists of cards that a reader could take two ways."""

from itertools import pairwise

from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import listed, quoted
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names
from fishbook.dsl.syntax import Node


def check_list(names: Names, entry: Entry, node: Node) -> None:
    """Refuses "Ace, Two and Three of diamonds" and "red Kings or Queens"."""

    def is_rank(word: Node) -> bool:
        return word.kind == "NAME" and names.layers.vocabulary.names[word.value].sort == "rank"

    def is_plural(word: Node) -> bool:
        return entry.text(word).lower().endswith("s")

    ranks = [entry.text(item) for item in node.children if is_rank(item)]
    for left, right in pairwise(node.children):
        if is_rank(left) and right.kind == "kind" and len(right.children) == 2:
            rank, of = right.children
            if (
                is_rank(rank)
                and of.kind == "of"
                and is_plural(rank) == is_plural(left)
                and entry.article_before(right) in ("", entry.article_before(left))
            ):
                word = entry.text(of)
                each = f"({listed([*ranks, entry.text(rank)])}) {word}"
                fields = {"word": quoted(word), "each": each, "one": f"({entry.text(right)})"}
                raise Fault("one-or-all", entry.at(of), (), **fields)
        if is_rank(right) and left.kind == "kind" and len(left.children) == 2:
            sort, rank = left.children
            if is_rank(rank) and not entry.article_before(right):
                word = entry.text(sort)
                each = f"{word} ({listed([entry.text(rank), *ranks])})"
                fields = {"word": quoted(word), "each": each, "one": f"({entry.text(left)})"}
                raise Fault("one-or-all", entry.at(sort), (), **fields)

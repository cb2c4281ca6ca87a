"""The grammar that the parser passes over: singular and plural, "a" and "the", "and" and "or"."""

from itertools import pairwise

from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.english import plural
from fishbook.dsl.model import fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.syntax import ARTICLES, Edit, Node, split_words

_NOUNS = ("NAME", "FACE", "any_card", "through")
_TAILS = ("of", "like", "worth", "playable_for", "with_value")
_WHOLES = ("top", "bottom", "end_cards", "streak", "first", "run", "whole", "whole_pack")


def core(node: Node) -> Node:
    """A phrase for cards, without its brackets, its place and its exceptions."""
    while node.kind in ("within", "except", "brackets"):
        node = node.children[0]
    return node


def items(node: Node) -> list[Node]:
    """Of a list; anything else is its own one item."""
    node = core(node)
    if node.kind not in ("list", "both"):
        return [node]
    return [item for child in node.children for item in items(child)]


def nouns(node: Node) -> list[Node]:
    """For each item that has one, the word that would take a plural."""
    found: list[Node] = []
    for item in items(node):
        heads: list[Node] = []
        for word in item.children if item.kind == "kind" else [item]:
            if word.kind in _TAILS or word.kind in _WHOLES:
                heads = heads if word.kind in _TAILS else []
                break
            if word.kind in _NOUNS or word.kind == "brackets":
                heads = nouns(word) if word.kind == "brackets" else [word]
        found += heads
    return found


def is_plural(said: Wording, node: Node) -> bool:
    words = [word for noun in nouns(node) for word in split_words(said.text(noun))]
    return any(word.stem != word.plain and word.plain.endswith("s") for word in words)


def is_singular(said: Wording, node: Node) -> bool:
    """Whether it names one card of a kind, as "a King" does, and "the hand" or "a run" does not."""
    heads = nouns(node)
    return bool(heads) and not is_plural(said, node) and all(_is_a_kind(said, n) for n in heads)


def _is_a_kind(said: Wording, noun: Node) -> bool:
    cards = said.cards(noun)
    if term := said.definition(noun):
        body = term.tree.children[1]
        if len(items(body)) == 2 and is_joined_by_and(term, body) and is_singular(term, body):
            return False
        is_fixed = bool(cards and fixed_faces(cards) is not None)
        return is_fixed or (bool(nouns(body)) and said.before(noun).word != "the")
    return isinstance(cards, p.Fixed)


def is_joined_by_and(said: Wording, node: Node) -> bool:
    """Whether it is a list with no "or" in it."""
    gaps = list(pairwise(items(node)))
    return bool(gaps) and not any(said.says("or", one.end, other.start) for one, other in gaps)


def is_the_card(said: Wording, node: Node) -> bool:
    """The two words alone, which a reader takes for the card played."""
    return node.kind == "any_card" and said.before(node).word == "the" and is_singular(said, node)


def in_the_plural(said: Wording, node: Node, article: str) -> list[Edit]:
    """The edits that turn "a King or a Queen" into "the Kings or the Queens"."""
    edits = [with_article(said, node, article)]
    for item in items(node)[1:]:
        if said.before(item).word == "a":
            edits.append(with_article(said, item, "the"))
    for noun in nouns(node):
        for word in noun.children if noun.kind == "through" else [noun]:
            if word.kind != "FACE" and not is_plural(said, word):
                edits.append(Edit(word.start, word.end, plural(said.text(word))))
    return edits


def in_the_singular(said: Wording, node: Node) -> str:
    """A phrase such as "the red Kings", as "red King"."""
    edits = [with_article(said, node, "")]
    for noun in nouns(node):
        for word in split_words(said.text(noun)):
            if word.plain.startswith(word.stem):
                edits.append(
                    Edit(noun.start + word.start + len(word.stem), noun.start + word.end, "")
                )
    return said.phrase(node, edits)


def with_article(said: Wording, node: Node, article: str) -> Edit:
    """Puts these words, or none, in the place of a phrase's article."""
    before, spaced = said.before(node), f"{article} " if article else ""
    if before.word not in ARTICLES:
        return Edit(node.start, node.start, spaced)
    gap = said.source[before.end :]
    return Edit(before.start, before.end + len(gap) - len(gap.lstrip()), spaced)


def bare(said: Wording, node: Node) -> str:
    """A phrase without its first article."""
    return said.phrase(node, [with_article(said, node, "")])


def as_one(said: Wording, node: Node) -> str:
    """The same, in brackets unless it is a single word."""
    return bare(said, node) if node.kind in ("NAME", "FACE") else f"({bare(said, node)})"


def with_or(said: Wording, node: Node) -> list[Edit]:
    """The edit that ends a list with "or"."""
    listed = core(node)
    parts = listed.children if listed.kind in ("list", "both", "calls") else ()
    return [Edit(parts[-2].end, said.start(parts[-1]), " or ")] if parts[1:] else []

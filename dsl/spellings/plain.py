"""The stretches of a sentence that are in plain words already."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, TypeAlias

from fishbook.dsl.spellings.sentence import COUNTING_RANKS, Phrase, Sentence
from fishbook.dsl.syntax import (
    Key,
    Marks,
    Node,
    Vocabulary,
    Word,
    grammar,
    split_words,
    try_reading,
)

Kind: TypeAlias = Literal["cards", "number", "condition", "seat"]

_OPENINGS = {
    "cards": "pack has no", "number": "target is", "condition": "law", "effect": "at end",
    "seat": "at end give turn to",
}  # fmt: skip
"""The start of a rule that goes on with just such a phrase."""
_KINDS: dict[Kind, str] = {
    "cards": "FACE any_card through of like that_attribute worth worth_about playable_for "
    "with_value top bottom end_cards streak first run held gathered place kind list within except",
    "number": "NUMBER numbers fact its count_of tally_of points_of excess power pick arithmetic "
    "times_called count_where fold_of doubling redoubling first_number",
    "condition": "is is_in is_in_state holds holds_all divides does able card_able has_called "
    "has_most has_best there_is both either",
    "seat": "seat remembered first_seat beside",
}
_KIND_OF = {node: kind for kind, nodes in _KINDS.items() for node in nodes.split()}
_PARTS: dict[Kind, str] = {
    "cards": "kind list within except holds holds_all is_in count_of capture_cards show hide",
    "number": "arithmetic power pick excess worth score deduct collect pay pay_into draw deal_to "
    "deal_to_table multiply",
    "condition": "both either",
}
_FIRST_PART = {node: kind for kind, nodes in _PARTS.items() for node in nodes.split()}
_ALL_ALIKE = ("kind", "list", "within", "except", "both", "either", "arithmetic", "holds")
_DESCRIBING = {"NAME", "FACE", "any_card", "through", "kind", "of", "worth", "with_value", "like"}
_COUNTING = {(rank,) for rank in COUNTING_RANKS}
_NAMED: dict[str, Kind] = {"counter": "number", "queue": "number", "seat": "seat"}
_DEEPEST_TERM = 8


def plain_phrases(sentence: Sentence, start: int, wanted: str) -> Iterator[tuple[int, Phrase]]:
    """Each phrase of this kind that starts at a word, and where it ends."""
    opening, marks = _opening(wanted)
    words = (*opening, *sentence.words[start:])
    for length, tree in grammar("rulebook").beginnings(words, marks + sentence.marks[start:]):
        end, node = start + length - len(opening), _phrase(tree, wanted)
        stems = sentence.stems[start:end]
        if not node or not stems or {stems[0], stems[-1]} & {",", "and"}:
            continue
        is_kind = wanted == "effect" or kind_of(node, sentence.vocabulary) == wanted
        if is_kind and all(_is_sound(each, sentence) for each in node.walk()):
            if wanted == "cards" and not _describes(node, sentence, start, end):
                continue
            phrase = sentence.copied(start, end)
            if sentence.articles[start] and wanted != "cards":
                article = sentence.made(sentence.articles[start], start, start + 1)
                phrase = Phrase(article.pieces + phrase.pieces)
            if wanted == "effect":  # "scores" is "score"
                verb = phrase.pieces[0]._replace(text=stems[0])
                phrase = Phrase((verb, *phrase.pieces[1:]))
            yield end, phrase


@cache
def _opening(wanted: str) -> tuple[tuple[Word, ...], Marks]:
    words = split_words(_OPENINGS[wanted])
    return words, ((),) * len(words)


def _phrase(tree: Node, wanted: str) -> Node | None:
    if wanted not in ("effect", "seat"):
        node = tree.children[-1]
        return None if len(tree.children) > 1 or node.kind == "numbers" else node
    if len(tree.children) != 2 or len((effects := tree.children[1]).children) != 1:
        return None
    return effects.children[0] if wanted == "effect" else effects.children[0].children[0]


def kind_of(node: Node, vocabulary: Vocabulary, depth: int = 0) -> Kind | None:
    """What a phrase is, as far as its tree and the definitions of its terms tell."""
    if node.kind in ("brackets", "choice", "owned", "both"):
        return kind_of(node.children[-(node.kind == "owned")], vocabulary, depth)
    if node.kind != "NAME":
        return _KIND_OF.get(node.kind)
    if (name := vocabulary.names[node.value]).sort != "term":
        return _NAMED.get(name.sort, "cards")
    body = definition(node.value, vocabulary) if depth < _DEEPEST_TERM else None
    return kind_of(body, vocabulary, depth + 1) if body else None


def definition(key: Key, vocabulary: Vocabulary) -> Node | None:
    statement = vocabulary.definitions.get(key)
    tree = statement and try_reading(statement, vocabulary, vocabulary.names[key])
    return tree.children[-1] if tree else None


def _is_sound(node: Node, sentence: Sentence) -> bool:
    """The grammar reads more than makes sense, such as "draw a card" and "three Kings"."""
    vocabulary, text = sentence.vocabulary, sentence.statement.text[node.start : node.end].lower()
    kinds = [kind_of(child, vocabulary) for child in node.children]
    if node.kind in _FIRST_PART and kinds[0] != _FIRST_PART[node.kind]:
        return node.kind == "multiply" and kinds[-1] == "number"
    if node.kind in _ALL_ALIKE and len({*kinds} - {None}) > 1:
        return False
    match node.kind:
        case "is" if re.search(r"\b(?:is|are|not) (?:played|taken|left|named)$", text):
            return False
        case "is":
            return kinds[0] == kinds[-1] != "condition" or (
                kinds[-1] == "condition" and (kinds[0] == "seat" or text.startswith("it "))
            )
        case "is_in_state" | "does":
            return kinds[0] == "cards" or "bound" in text
        case "kind":
            first, second = node.children[:2]
            counts = first.value in _COUNTING and not _is_of_a_suit(second, vocabulary)
            return not counts and not re.search(r"(?<!\bof)(?<!\bas)\s(?:an?|the)\s", text)
        case "place":
            return text != "left"  # "cards left on the table" are not those at the end
        case "seat":
            return not text.endswith("s")
        case "FACE":
            return not re.fullmatch("[0-9]+s", text)  # 7s may be Sevens
    return True


def _is_of_a_suit(node: Node, vocabulary: Vocabulary) -> bool:
    inner = node.children[0] if node.kind == "of" else node
    return (
        node.kind == "of" and inner.kind == "NAME" and vocabulary.names[inner.value].sort != "rank"
    )


def _describes(node: Node, sentence: Sentence, start: int, end: int) -> bool:
    """Whether it says which cards, and not where they are. Lists are left to the tables."""
    words = node.children if node.kind == "kind" else (node,)
    inner = [word.children[0] for word in words if word.kind == "of"]
    if node.kind == "NAME" and sentence.is_a_count(start):
        return False
    return node.kind == "brackets" or (
        all(word.kind in _DESCRIBING for word in words)
        and all(each.kind in ("NAME", "its") for each in inner)
        and words[0].kind not in ("of", "worth", "with_value", "like")
        and "," not in sentence.stems[start:end]
    )


def is_personal(tree: Node) -> bool:
    """Whether a rule speaks of the player: the hand, the pile, the score, or winning."""
    for node in tree.walk():
        match node.kind:
            case "held" | "points_of" | "multiply" if not node.find("whose", "everyone"):
                return True
            case "score" | "deduct" if len(node.children) == 1:
                return True
            case (
                "collect" | "pay" | "pay_into" | "draw" | "capture_cards" | "has_most" | "has_best"
            ):
                return True
            case "seat" if node.words == "player":
                return True
            case "signal" if node.words.startswith(("win", "lose")):
                return True
    return False

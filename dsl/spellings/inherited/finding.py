"""Finding the rule that some words speak of, and the parts of that rule."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator

from fishbook.dsl.spellings.sentence import Earlier, Phrase, Piece, Sentence
from fishbook.dsl.syntax import RANKS, SUITS, Key, Node, key_of, rule_key, split_words

Found = Iterator[tuple[int, Phrase]]
_LONGEST = 6
_MARKS = {
    **{name.lower(): code for name, code in RANKS.items()},
    **{key_of(split_words(name))[0]: code.lower() for name, code in SUITS.items()},
}


def named_rules(sentence: Sentence) -> list[Earlier]:
    return [rule for rule in sentence.earlier if rule.inherited and rule.statement.label]


def phrase_of(sentence: Sentence, text: str, start: int, end: int) -> Phrase:
    place = sentence.place(start, end)
    words = re.sub("[(),]", r" \g<0> ", text).split()
    return Phrase(tuple(Piece(word, *place, made=False) for word in words))


def name_ends(sentence: Sentence, start: int) -> range:
    return range(start + 1, min(start + _LONGEST, len(sentence.words)) + 1)


def by_name(sentence: Sentence, start: int) -> Iterator[tuple[int, list[Earlier]]]:
    for end in name_ends(sentence, start):
        key = rule_key(sentence.statement.text[slice(*sentence.place(start, end))])
        if rules := [r for r in named_rules(sentence) if rule_key(r.statement.label or "") == key]:
            yield end, rules


def by_feat(
    sentence: Sentence, start: int, loosely: bool = False, own: bool = False
) -> Iterator[tuple[int, list[Earlier]]]:
    """The rules that give points for these words. With `own`, even one of the sentence's name."""
    name = rule_key(sentence.statement.label or "")
    feats = [
        (rule, feats_of(rule, loosely))
        for rule in named_rules(sentence)
        if loosely or own or rule_key(rule.statement.label or "") != name
    ]
    for end in name_ends(sentence, start):
        said = tuple(sentence.vocabulary.face(stem) or stem for stem in sentence.stems[start:end])
        if rules := [rule for rule, keys in feats if said in keys]:
            yield end, rules


def feats_of(rule: Earlier, loosely: bool = False) -> set[Key]:
    """Ways to say what a rule gives points for. Taken `loosely`, "spades" is "most spades"."""
    tree = rule.tree
    if tree.kind == "event" and points_of(rule) and (doing := tree.children[0].find("doing")):
        return {term.value for term in doing.children if term.kind == "NAME"}
    if tree.kind == "closing" and (best := tree.find("for_best")):
        terms = [node for node in best.children[0].walk() if node.kind == "NAME"]
        return {max(terms, key=lambda node: node.end).value} if terms else set()
    reward = tree.find("for_each", "for_most", "for_all") if tree.kind == "closing" else None
    if not reward:
        return set()
    what = reward.children[0]
    if what.kind == "FACE":
        ranks = [name for name, code in RANKS.items() if code == what.value[:-1]]
        ranks += [what.value[:-1].replace("T", "10")]
        suits = [name for name, code in SUITS.items() if code == what.value[-1]]
        names = [f"{rank} of {suit}" for rank in ranks for suit in suits]
        return {(what.value,), *(key_of(split_words(name)) for name in names)}
    key = key_of(split_words(rule.text(what)))
    if reward.kind == "for_most":
        return {("most", *key), ("majority", "of", *key), *([key] if loosely else [])}
    return {key} if reward.kind == "for_each" else set()


def points_of(rule: Earlier) -> Node | None:
    """What a rule scores, if that is all it does."""
    if rule.tree.kind == "closing":
        return rule.tree.children[0]
    effects = rule.tree.find("effects")
    if not effects or len(effects.children) > 1 or rule.tree.find("branch"):
        return None
    effect = effects.children[0]
    return effect.children[0] if effect.kind == "score" and len(effect.children) == 1 else None


def rewritten(rule: Earlier, start: int, end: int, words: str) -> str:
    text = rule.statement.text
    return f"{rule.statement.label}: {text[:start]} {words} {text[end:]}"


def special_cases(sentence: Sentence, rule: Earlier) -> list[Earlier]:
    """As "sweep by a Jack" is of "sweep"."""
    key = rule_key(rule.statement.label or "")
    return [
        other
        for other in (named_rules(sentence) if rule.tree.kind == "event" else ())
        if (longer := rule_key(other.statement.label or "")) != key == longer[: len(key)]
        and feats_of(rule) & feats_of(other)
    ]


def stems_of(rule: Earlier, node: Node) -> Key:
    return key_of(split_words(rule.text(node)))


def marks_of(codes: Iterable[object], stems: Iterable[str]) -> set[str]:
    """The ranks and suits that some words and cards name, with a case for each: "A", "s"."""
    marks = {_MARKS[stem] for stem in stems if stem in _MARKS}
    return marks | {mark for c in codes if isinstance(c, str) for mark in (c[:-1], c[-1].lower())}


def marks_said(sentence: Sentence) -> set[str]:
    return marks_of(map(sentence.vocabulary.face, sentence.stems), sentence.stems)


def marks_in(rule: Earlier, node: Node) -> set[str]:
    return marks_of((n.value for n in node.walk() if n.kind == "FACE"), stems_of(rule, node))


def is_part(marks: set[str], rule: Earlier, cards: Node) -> bool:
    """Whether a list of ranks, suits or cards has some that are so marked."""
    items = cards.children if cards.kind == "list" else [cards]
    return any((own := marks_in(rule, item)) and own <= marks for item in items)


def names_of(fits: Callable[[Earlier], bool]) -> Callable[[Sentence, int], Found]:
    """A sort with no words, for the names of the rules of some kind."""

    def names(sentence: Sentence, start: int) -> Found:
        if text := " , ".join(r.statement.label or "" for r in named_rules(sentence) if fits(r)):
            yield start, phrase_of(sentence, text, start, start)

    return names

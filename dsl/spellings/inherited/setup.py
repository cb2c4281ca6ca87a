"""Sorts that stand for how the game is set up so far, so that a sentence changes only its part."""

from __future__ import annotations

from collections.abc import Callable

from fishbook.dsl.spellings.inherited.finding import Found, phrase_of
from fishbook.dsl.spellings.sentence import Earlier, Sentence
from fishbook.dsl.syntax import RANKS, key_of, split_words

_PIPS = {rank.lower(): (pips,) for pips, rank in enumerate(list(RANKS)[:10], 1)}
_RANK_OF = {letter: rank.lower() for rank, letter in RANKS.items()}
_COURTS = [rank.lower() for rank in list(RANKS)[10:]]
_NOUNS = {"court": _COURTS, "face": _COURTS, "picture": _COURTS, "numeral": [*_PIPS]}


def _rules(sentence: Sentence, *kinds: str) -> list[Earlier]:
    return [rule for rule in sentence.earlier if rule.tree.kind in kinds]


def _partnered(sentence: Sentence, start: int) -> Found:
    """No words, in a game that four play as partners."""
    for rule in _rules(sentence, "players")[-1:]:
        if rule.tree.find("partnerships"):
            yield start, sentence.made("", start, start)


def _each_alone(sentence: Sentence, start: int) -> Found:
    """The rule for the number of players, without its teams."""
    for rule in _rules(sentence, "players")[-1:]:
        kept = [n for n in rule.tree.children if n.kind not in ("partnerships", "in_teams")]
        words = " , ".join(rule.text(node) for node in kept)
        yield start, sentence.made(f"players {words}", start, start)


def _pack_name(sentence: Sentence, start: int) -> Found:
    """The name of the inherited rule that shortens the pack, and a colon; or no words, if none."""
    rules = [rule for rule in _rules(sentence, "pack_lacks") if not rule.tree.find("seated")]
    names = [rule.statement.label for rule in rules if rule.inherited]
    if len(names) <= 1 and all(names):
        yield start, sentence.made("".join(f"{name}:" for name in names), start, start)


def _last_deal(sentence: Sentence, start: int) -> Found:
    for rule in _rules(sentence, "target")[-1:]:
        if rule.tree.find("deals"):
            yield start, sentence.made(str(rule.tree.children[0].value), start, start)


def _ranks(sentence: Sentence, stems: tuple[str, ...]) -> list[str]:
    """Those that some cards may be of: every rank, unless the words name some."""
    names = sentence.vocabulary.names
    own = [key[0] for key, name in names.items() if name.sort in ("rank", "card", "own card")]
    named = [rank for stem in stems for rank in _NOUNS.get(stem, [stem] * (stem in own))]
    return own if not named or not {"through", "to", "except"}.isdisjoint(stems) else named


def _values_now(sentence: Sentence, start: int) -> Found:
    """What the cards named so far count, each number before an "or", if they all count alike."""
    values: dict[str, tuple[int, ...] | None] = dict(_PIPS)
    for rule in _rules(sentence, "counting"):
        parts = () if rule.tree.find("towards") else rule.tree.children
        for cards, numbers in zip(parts[0::2], parts[1::2], strict=False):
            if cards.kind == "FACE":
                values[_RANK_OF.get(cards.value[0], "")] = None
                continue
            stems = key_of(split_words(rule.text(cards)))
            is_known = len(stems) == 1 and stems[0] in (*_ranks(sentence, stems), *_NOUNS)
            is_known = is_known and not rule.tree.find("when_played")
            is_listed = is_known and numbers.kind == "numbers"
            given = tuple(each.value for each in numbers.children) if is_listed else None
            for rank in _ranks(sentence, stems):
                values[rank] = _PIPS.get(rank) if is_known and numbers.kind == "pips" else given
    found = {values.get(rank, ()) for rank in _ranks(sentence, sentence.stems[:start])}
    if len(found) == 1 and (now := found.pop()) is not None:
        yield start, sentence.made(" ".join(f"{value} or" for value in now), start, start)


def _deal_but(part: int) -> Callable[[Sentence, int], Found]:
    """The deal as it stands, with a blank for the size of the hands (0) or of the table (1)."""

    def deal(sentence: Sentence, start: int) -> Found:
        deals = [rule for rule in _rules(sentence, "dealing") if rule.inherited]
        text = ("deal $size each", "")[part]
        for rule in deals[-1:]:
            table = rule.tree.find("opening_table")
            if node := (table and table.children[0]) if part else rule.tree.children[0]:
                old = rule.statement.text
                text = f"{old[: node.start]} $size {old[node.end :]}"
        if text:
            yield start, phrase_of(sentence, text, start, start)

    return deal


def _hand_as_dealt(sentence: Sentence, start: int) -> Found:
    """Its size, in a game where a hand only ever shrinks by the card played."""
    kinds = {node.kind for rule in sentence.earlier for node in rule.tree.walk()}
    deals = [rule.tree for rule in _rules(sentence, "dealing")]
    if deals and kinds.isdisjoint(("draw", "deal_to", "together", "refill")):
        size = deals[-1].children[0]
        if size.kind == "numbers":
            yield start, phrase_of(sentence, str(size.children[0].value), start, start)


def _the_target(sentence: Sentence, start: int) -> Found:
    targets = [rule.tree for rule in _rules(sentence, "target")]
    for tree in targets[-1:]:
        if [child.kind for child in tree.children] == ["NUMBER"]:
            yield start, phrase_of(sentence, str(tree.children[0].value), start, start)


def _the_pack(sentence: Sentence, start: int) -> Found:
    """The cards that the game is played with, if it has one of each."""
    rules = _rules(sentence, "pack_lacks", "pack_has", "own_pack")
    if all(rule.tree.kind == "pack_lacks" and len(rule.tree.children) == 1 for rule in rules):
        text = "".join(f" except ( {rule.text(rule.tree.children[0])} )" for rule in rules)
        yield start, phrase_of(sentence, f"card{text}", start, start)


SORTS: dict[str, Callable[[Sentence, int], Found]] = {
    "PARTNERED": _partnered,
    "EACH_ALONE": _each_alone,
    "PACK_NAME": _pack_name,
    "LAST_DEAL": _last_deal,
    "VALUES_NOW": _values_now,
    "DEAL_BUT_HANDS": _deal_but(0),
    "DEAL_BUT_TABLE": _deal_but(1),
    "THE_TARGET": _the_target,
    "HAND_AS_DEALT": _hand_as_dealt,
    "THE_PACK": _the_pack,
}

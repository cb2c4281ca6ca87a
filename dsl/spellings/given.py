"""The sorts that the tables of spellings take as given: numbers, names, and tests of a place."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from fishbook.dsl.spellings.inherited import INHERITED, Found
from fishbook.dsl.spellings.plain import definition, kind_of, plain_phrases
from fishbook.dsl.spellings.sentence import Earlier, Phrase, Piece, Sentence
from fishbook.dsl.syntax import RANKS, Node, declared, key_of, rule_key, split_words

_Given = Callable[[Sentence, int], Found]

_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBERS = {word: number for number, word in enumerate(_UNITS.split())}
for _tens, _word in enumerate(_TENS.split(), 2):
    NUMBERS[_word] = 10 * _tens
    NUMBERS |= {f"{_word}-{u}": 10 * _tens + n for n, u in enumerate(_UNITS.split()[1:10], 1)}
_RANKS = list(RANKS)
_OTHER_SEATS = {
    "opponent", "dealer", "leader", "partner", "teammate", "next", "previous", "preceding",
    "following", "other", "opposing", "else", "taker", "winner", "non-dealer", "eldest",
}  # fmt: skip
_IFS = {"if", "unless", "when", "whenever", "once", "after", "until"}
_LARGEST_COUNT = 12
_MOST_PIPS = 10


def _numeral(sentence: Sentence, start: int, least: int | None = None) -> Found:
    if start == len(sentence.words) or start in sentence.defined:
        return
    word, end = sentence.words[start], start + 1
    number = NUMBERS.get(word.plain, word.number)
    if end < len(sentence.words) and f"{word.plain}-{sentence.words[end].plain}" in NUMBERS:
        number, end = NUMBERS[f"{word.plain}-{sentence.words[end].plain}"], end + 1
    if number is None or (least is not None and (number < least or sentence.articles[start])):
        return
    yield end, Phrase((Piece(str(number), *sentence.place(start, end), word.number is None),))


def _up_to(sentence: Sentence, start: int) -> Found:
    """A number, as the list of all from 1 to it."""
    for end, phrase in _numeral(sentence, start, 1):
        if (most := int(phrase.pieces[0].text)) <= _LARGEST_COUNT:
            yield end, sentence.made(" or ".join(map(str, range(1, most + 1))), start, end)


def _digit(sentence: Sentence, start: int, ending: str = "") -> Found:
    """A rank that is written in digits."""
    word = "".join(word.plain for word in sentence.words[start : start + 1])
    if found := re.fullmatch(f"([2-9]|10){ending}", word):
        yield start + 1, sentence.made(_RANKS[int(found[1]) - 1], start, start + 1)


def _name(sort: str, sentence: Sentence, start: int) -> Found:
    for length, name in sentence.names_at(start):
        is_whole = sentence.stems[start + length :][:1] in (("of",), (",",), ("and",))
        if name.sort == sort and (is_whole or not sentence.is_a_count(start)):
            yield start + length, sentence.copied(start, start + length)


def _neighbour(step: int, sentence: Sentence, start: int) -> Found:
    """A rank, as the next one down or up. "Five" alone, like "5", is a value."""
    for end, phrase in (*_name("rank", sentence, start), *_digit(sentence, start)):
        key = sentence.stems[start].title()
        rank = key if key in RANKS else phrase.pieces[0].text
        is_rank = sentence.articles[start] or sentence.words[start].plain not in NUMBERS
        is_rank = is_rank and rank in RANKS and (rank == key or sentence.articles[start])
        if is_rank and 0 < (place := _RANKS.index(rank) + step) < len(_RANKS) - 1:
            yield end, sentence.made(_RANKS[place], start, end)


def _rank_above(sentence: Sentence, start: int) -> Found:
    """A number of pips, as the next rank up."""
    for end, phrase in _numeral(sentence, start, 1):
        if (pips := int(phrase.pieces[0].text)) <= _MOST_PIPS:
            yield end, sentence.made(_RANKS[pips], start, end)


def _face(sentence: Sentence, start: int) -> Found:
    marks = sentence.marks[start] if start < len(sentence.marks) else ()
    if any(mark.terminal == "FACE" for mark in marks) and not any(_digit(sentence, start, "s")):
        yield start + 1, sentence.copied(start, start + 1)


def _call(sentence: Sentence, start: int) -> Found:
    for end in range(start + 1, len(sentence.words) + 1):
        if sentence.stems[start:end] in sentence.vocabulary.calls:
            yield end, sentence.copied(start, end)


def _feat_name(sentence: Sentence, start: int) -> Found:
    """A term for something that a move may do, such as a sweep."""
    for end, phrase in _name("term", sentence, start):
        key = sentence.stems[start:end]
        body = definition(key, sentence.vocabulary)
        is_condition = body and kind_of(body, sentence.vocabulary) == "condition"
        if body and is_condition and any(map(_is_of_a_move, body.walk())):
            name = sentence.vocabulary.names[key].text
            yield end, Phrase((phrase.pieces[0]._replace(text=name, end=phrase.pieces[-1].end),))


def _is_of_a_move(node: Node) -> bool:
    return node.value == ("sweep",) or (node.kind == "place" and node.words in ("it", "taken"))


def _new_name(sentence: Sentence, start: int) -> Found:
    if start == 0 and (name := declared(sentence.statement)):
        yield name.length, sentence.copied(0, name.length)


def _fresh_name(sentence: Sentence, start: int) -> Found:
    if 0 < len(sentence.words) - start <= 2:
        yield len(sentence.words), sentence.copied(start, len(sentence.words))


def _article(sentence: Sentence, start: int) -> Found:
    pieces = sentence.made(sentence.articles[start], start, start).pieces
    yield start, Phrase(tuple(piece._replace(made=False) for piece in pieces))


def _is_plural(sentence: Sentence, start: int) -> bool:
    """Whether the cards that come next are in the plural."""
    for index, word in enumerate(sentence.words[start : start + 3], start):
        after = sentence.stems[index + 1 : index + 2]
        is_noun = word.stem in ("card", "picture", "figure", "coin", "cup", "sword", "baton")
        is_noun = is_noun or bool(sentence.marks[index]) or word.stem in ("knave", "deuce")
        if is_noun and word.stem not in ("red", "black") and after != ("card",):
            return word.plain.endswith("s") or after == ("'s",)
    return False


def _test(holds: Callable[[Sentence, int], object]) -> _Given:
    """A sort with no words, which is there if a test holds."""
    return lambda sentence, at: iter([(at, Phrase(()))] if holds(sentence, at) else [])


def _names_no_other_seat(sentence: Sentence, start: int) -> bool:
    """Whether "they" and "their" can only be the player."""
    seats = [
        name for at in range(start) for _, name in sentence.names_at(at) if name.sort == "seat"
    ]
    return not seats and _OTHER_SEATS.isdisjoint(sentence.stems[:start])


def _replaces(sentence: Sentence, _: int) -> bool:
    """Whether the sentence has the name of an inherited rule."""
    labels = [rule.statement.label for rule in sentence.earlier if rule.inherited]
    return rule_key(sentence.statement.label or "") in map(rule_key, filter(None, labels))


def _stacks_the_table(rule: Earlier) -> bool:
    return key_of(split_words(rule.statement.text)) == ("table", "is", "stack")


GIVEN: dict[str, _Given] = {
    **{
        f"PLAIN_{kind.upper()}": partial(plain_phrases, wanted=kind)
        for kind in ("cards", "number", "condition", "effect", "seat")
    },
    "NUMERAL": _numeral,
    "SEVERAL": partial(_numeral, least=2),
    "MANY": partial(_numeral, least=10),
    "PAST_THE_PIPS": partial(_numeral, least=_MOST_PIPS + 1),
    "UP_TO": _up_to,
    "DIGIT": _digit,
    "DIGIT_PLURAL": partial(_digit, ending="s"),
    "RANK_NAME": partial(_name, "rank"),
    "SUIT_NAME": partial(_name, "suit"),
    "OWN_CARD": partial(_name, "card"),
    "VARIABLE": partial(_name, "counter"),
    "RANK_BEFORE": partial(_neighbour, -1),
    "RANK_AFTER": partial(_neighbour, 1),
    "RANK_ABOVE": _rank_above,
    "FACE": _face,
    "CALL": _call,
    "FEAT_NAME": _feat_name,
    "NEW_NAME": _new_name,
    "FRESH_NAME": _fresh_name,
    "ARTICLE": _article,
    "NO_ARTICLE": _test(lambda sentence, at: not sentence.articles[at]),
    "PLURAL": _test(_is_plural),
    "SINGULAR": _test(lambda sentence, at: not _is_plural(sentence, at)),
    "NO_OTHER_SEAT": _test(_names_no_other_seat),
    "NO_IF": _test(lambda sentence, at: _IFS.isdisjoint(sentence.stems[:at][-1:])),
    "NO_YOU": _test(lambda sentence, _: {"you", "your"}.isdisjoint(sentence.stems)),
    "NAMELESS": _test(lambda sentence, at: not sentence.statement.label),
    "REPLACING": _test(_replaces),
    "END": _test(lambda sentence, at: at == len(sentence.words)),
    "LOWEST_WINS": _test(lambda sentence, _: sentence.lowest_wins),
    "STACKED": _test(lambda sentence, _: any(map(_stacks_the_table, sentence.earlier))),
    **INHERITED,
}

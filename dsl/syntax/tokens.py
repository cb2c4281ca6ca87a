"""The words of a line, folded so that case, plurals and typography do not matter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from fishbook.dsl import limits

Key: TypeAlias = tuple[str, ...]
"""A name, as the stems of its words."""

ARTICLES = ("a", "an", "the")
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"
PLAIN = str.maketrans('‘’ʼ´`′‐‑‒–—−♧♢♡♤“”„"', "''''''------♣♦♥♠    ")
"""Typographic characters as plain ones, one for one, so that columns stay where they are."""

_STRAIGHT = str.maketrans("‘’ʼ‐‑“”", "'''--\"\"")
_UNSEEN = str.maketrans("", "", INVISIBLE)
_WORD = r"'[sS]\b|[(),;/']|[^\s(),;/']+"
_WORDS = re.compile(_WORD)
_WORDS_WITH_THOUSANDS = re.compile(r"[-+]?[0-9]{1,3}(?:,[0-9]{3})+\b|" + _WORD)
_WORDS_WITH_DASHES = re.compile(r"[0-9]+(?=-)|-+|" + _WORD)
_SEATING = re.compile(r"\s*players?\s+[0-9](?!.*\b(?:means?|is|are)\b)", re.IGNORECASE)
_NUMBER = re.compile("[-+]?[0-9][0-9,]*")
_RANK = re.compile(r"10|\w")
_CARD = re.compile(r"(?P<before>[♣♦♥♠])(?P<after>\w+)|(?P<rank>10|\w)(?P<suit>[cdhs♣♦♥♠])")
_SUIT_LETTERS = str.maketrans("♣♦♥♠", "cdhs")
_SAME = {"are": "is", "have": "has", "'": "'s"}
_NOT_PLURAL = ("its", "has", "does", "this")
_BEFORE_A_COUNT = ("hold", "take", "has", "least", "most", "than", "each", "every", "any", "first")
_OF_POINTS = {"score", "deduct", "collect", "pay", "add", "set", "game", "mean", "toward"}


class Word(NamedTuple):
    """`plain` is in lower case, and `stem` has lost its plural ending too."""

    plain: str
    stem: str
    start: int
    end: int

    @property
    def is_only_a_number(self) -> bool:
        """`+2` may also be a name, or a card of the rulebook's own, and then it is no number."""
        return self.number is not None and not self.plain.startswith("+")

    @property
    def number(self) -> int | None:
        if self.plain == "one":
            return 1
        if not _NUMBER.fullmatch(self.plain):
            return None
        digits = self.plain.replace(",", "").lstrip("-+").lstrip("0")[:18] or "0"
        return -int(digits) if self.plain.startswith("-") else int(digits)


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """What the singular and plural of a word have in common."""
    if len(word) < 3 or word in _NOT_PLURAL or not word[0].isalpha():
        return word
    if ending := re.search("(?<=[a-z]{2})ies?$", word):
        return word[: ending.start()] + "y"
    if ending := re.search("(?:x|ss|z|ch|sh|us|o)(es?)$", word):
        return word[: ending.start(1)]
    return word if word.endswith(("ss", "us")) else word.removesuffix("s")


@lru_cache(maxsize=16384)
def split_words(text: str, in_rule: bool = True, suits: str = "") -> tuple[Word, ...]:
    """The words and marks of a text, without its articles or a closing full stop.

    In a rule, unlike an example, 1,000 is one number. A card of one of the `suits` is one word
    even with a space in it. It stops at the first word past the limit for a rule.
    """
    words: list[Word] = []
    found = _every_word(text.translate(PLAIN).rstrip().removesuffix("."), in_rule)
    for word in _with_whole_cards(found, suits, in_rule) if suits else found:
        is_named = not in_rule and len(words) > 1 and words[-2].plain == "call"  # `call bid A`
        if word.plain not in ARTICLES or is_named or (words and words[-1].plain == "written"):
            words.append(word)
        if len(words) > limits.RULE_WORDS:
            break
    return tuple(words)


def _every_word(text: str, in_rule: bool) -> Iterator[Word]:
    seating = in_rule and _SEATING.match(text)
    pattern = _WORDS_WITH_DASHES if seating else _WORDS_WITH_THOUSANDS if in_rule else _WORDS
    for found in pattern.finditer(text):
        plain = found[0].lower()
        if not plain.isascii():
            plain = unicodedata.normalize("NFC", found[0].translate(_UNSEEN).casefold())
        if plain := "to" if seating and plain.startswith("-") else _SAME.get(plain, plain):
            yield Word(plain, stem(plain), *found.span())


def _with_whole_cards(words: Iterable[Word], suits: str, in_rule: bool) -> list[Word]:
    """Joins `♦ 10` and `10 ♦`, but not `holds 3 ♦` or `a ♦`, which may mean any diamonds."""
    whole: list[Word] = []
    for word in words:
        last = whole[-1].plain if whole else " "
        joins = last in suits and len(last) == 1 and bool(_RANK.fullmatch(word.plain))
        if word.plain in suits and len(word.plain) == 1 and _RANK.fullmatch(last):
            before = whole[-2].stem if len(whole) > 1 else ""
            counts = (
                before != "the" if last == "a" else last.isdigit() and before in _BEFORE_A_COUNT
            )
            joins = not (in_rule and counts)
        if joins:
            word = Word(last + word.plain, last + word.plain, whole.pop().start, word.end)
        whole.append(word)
    return whole


def is_unit(words: tuple[Word, ...], index: int) -> bool:
    """Whether this is the "points" of `score 2 points`, which adds nothing.

    In `Aces count 1 point` or `worth 10 points` it would pass a card's value off as a score.
    """
    if words[index].stem not in ("point", "pt") or index < 2:
        return False
    before, amount = words[index - 2 : index]
    return (
        (amount.number is not None or amount.plain == ")")
        and before.stem not in ("worth", "for", "draw", "deal")
        and any(word.stem in _OF_POINTS for word in words)
    )


def key_of(words: Iterable[Word]) -> Key:
    return tuple(word.stem for word in words)


def rule_key(name: str) -> Key:
    """What two spellings of a rule's name share. A hand is not the hands, nor a pile the piles."""
    key = tuple(_in_a_name(word) for word in split_words(name) if word.plain != ",")
    return key or (name.casefold(),)


def _in_a_name(word: Word) -> str:
    if card := _CARD.fullmatch(word.plain):
        rank, suit = card["rank"] or card["after"], card["suit"] or card["before"]
        return rank.replace("10", "t") + suit.translate(_SUIT_LETTERS)
    return word.plain if word.stem in ("hand", "pile") else word.stem.replace(",", "")


def tidy_spaces(text: str) -> str:
    return " ".join(text.translate(_UNSEEN).split())


def plain_name(text: str) -> str:
    """A name as it is shown, whatever its case and typography."""
    return tidy_spaces(text).translate(_STRAIGHT).lower()


def without_article(name: str) -> str:
    first, _, rest = name.partition(" ")
    return rest if rest and first.lower() in ARTICLES else name


_WRITTEN_OUT = {
    "is suit": "is a suit", "is rank": "is a rank", "is card": "is a card",
    "is counter": "is a counter", "pack has": "the pack has", "is buried": "are buried",
    "table is stack": "the table is a stack", "piles is stack": "the piles are stacks",
    "lowest score wins": "the lowest score wins", "build is for": "a build is for",
    "build binds only its last builder": "a build binds only its last builder",
    "build may be part of sum": "a build may be part of a sum",
    "may start build": "may start a build", "may raise build": "may raise a build",
    "may lower build": "may lower a build", "may add to build": "may add to a build",
    "may lower loose card": "may lower a loose card", "at opening": "at the opening",
    "among those with same": "among those with the same",
    "must choose capture with": "must choose the capture with", "at end": "at the end",
    "when hands is dealt": "when hands are dealt", "give turn to": "give the turn to",
    "turn up card": "turn up a card", "end deal": "end the deal", "win match": "win the match",
    "under stock": "under the stock", "player has": "the player has",
    "that build 's value": "that build's value", "moves is": "moves are",
    "scores is": "scores are", "winners is": "winners are", "deal is": "the deal is",
    "match is": "the match is", "card 's": "a card's",
    "pack is made of": "the pack is made of", "players form": "the players form",
    "teams is": "the teams are", "dealer plays first": "the dealer plays first",
    "each player keeps separate pile": "each player keeps a separate pile",
    "target is": "the target is", "match has no set length": "the match has no set length",
    "build does not bind its player": "a build does not bind its player",
    "must make move where": "must make a move where", "player may call": "the player may call",
    "player may not call": "the player may not call", "play of": "a play of",
    "before playing card": "before playing a card", "before deal": "before the deal",
    "instead of playing card": "instead of playing a card", "miss turn": "miss a turn",
    "even with empty hand": "even with an empty hand", "even in stock": "even in the stock",
    "may raise loose card": "may raise a loose card", "give deal to": "give the deal to",
    "may add to loose card": "may add to a loose card", "remove first of": "remove the first of",
    "may be lowered by build": "may be lowered by a build", "win deal": "win the deal",
    "may be lowered by loose card": "may be lowered by a loose card", "lose deal": "lose the deal",
    "may be build by itself": "may be a build by itself", "end match": "end the match",
    "before hands is dealt": "before hands are dealt", "lose match": "lose the match",
    "when player calls": "when the player calls", "at same time": "at the same time",
    "reverse order of play": "reverse the order of play", "for lowest": "for the lowest",
    "end deal without scoring": "end the deal without scoring", "of same": "of the same",
    "declare deal drawn": "declare the deal drawn", "to power of": "to the power of",
    "first move of deal": "the first move of the deal", "number from": "a number from",
    "first move of round": "the first move of the round", "order is": "the order is",
    "player has or shares": "the player has or shares", "deal winners is": "deal winners are",
    "of deal": "of the deal", "of round": "of the round",
    "winner has been declared": "a winner has been declared",
    "player has played this turn": "the player has played this turn",
    "player has not played this turn": "the player has not played this turn",
}  # fmt: skip


def written_out(keyword: str) -> str:
    """A keyword of the grammar, or its last few words, as people write it: with its articles."""
    first, several, _ = keyword.partition(" ")
    whole = next((full for k, full in _WRITTEN_OUT.items() if k.endswith(f" {keyword}")), "")
    tail = whole[whole.find(f" {first} ") + 1 :] if several and f" {first} " in whole else keyword
    return _WRITTEN_OUT.get(keyword, tail)

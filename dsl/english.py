"""The English of messages: plurals, counts, lists, and what a misspelt word may have been."""

import re
from collections.abc import Iterable
from functools import cache

_AMERICAN = (("our", "or"), ("is(?=e|ing|ation)", "iz"), ("(?<=t)re", "er"), ("ll(?=ed|ing)", "l"))
_SHORT_WORDS = "a i am an as at be by do go he if in is it me my no of on or so to up us we"
"""The dictionary has many more, such as "th", which nobody means."""
_AFFIXES = re.compile(r"^(?:re|un|non)(?=[a-z]{4})")


def plural(rank: str) -> str:
    return rank + ("es" if rank.endswith(("s", "x", "z", "ch", "sh")) else "s")


def with_article(noun: str) -> str:
    return ("an " if noun[:1].lower() in tuple("aeiou") else "a ") + noun


def counted(number: int, noun: str, several: str = "") -> str:
    """As "1 deal" or "2,000 deals". `several` is the plural, if an s will not make it."""
    return f"{number:,} {noun if abs(number) == 1 else several or noun + 's'}"


def listed(items: Iterable[object], joint: str = "or") -> str:
    """As "2, 3 or 4"."""
    *rest, last = [str(item) for item in items] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def quoted(text: str) -> str:
    return f'"{text if len(text) <= 60 else text[:57] + "..."}"'


def did_you_mean(word: str, choices: Iterable[str], most: int = 1) -> str:
    near = nearest(word, choices, most)
    return f"Did you mean {listed(map(quoted, near))}?" if near else ""


def nearest(word: str, choices: Iterable[str], most: int = 1) -> list[str]:
    """The choices that the word could be a slip for, likeliest first."""
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(b=word.casefold()[:80])
    scored = []
    for choice in dict.fromkeys(choices):
        matcher.set_seq1(choice.casefold()[:80])
        if len(choice) > 1 and is_slip(word.casefold(), choice.casefold()):
            scored.append((1 + matcher.ratio(), choice))
        elif matcher.real_quick_ratio() >= 0.65 and matcher.quick_ratio() >= 0.65:
            scored.append((matcher.ratio(), choice))
    scored.sort(key=lambda pair: -pair[0])
    return [choice for ratio, choice in scored[:most] if ratio >= 0.65]


def is_slip(word: str, meant: str) -> bool:
    """Whether one letter added, lost or changed, or two swapped, makes the one from the other."""
    if word == meant or abs(len(word) - len(meant)) > 1:
        return False
    same = 0
    while word[same : same + 1] == meant[same : same + 1]:
        same += 1
    one, other = word[same:], meant[same:]
    swapped = one[1:2] + one[:1] + one[2:]
    return other in (one[1:], swapped) or other[1:] in (one, one[1:])


def is_misspelling(word: str, meant: str) -> bool:
    """Whether it is a slip for the other, and no English in its own right."""
    return is_slip(word, meant) and misspelt_for(word, [meant]) == [meant]


def misspelt_for(word: str, near: list[str]) -> list[str]:
    """Those that it may have been meant for. A real word is meant, unless it is "honor"."""
    if not near or not is_english(word):
        return near
    return [
        each for each in near if {*_forms(each.casefold())[2:]} & {*_forms(word.casefold())[2:]}
    ]


def is_english(text: str) -> bool:
    """Whether each word of it is in the dictionary, which is read only when first asked."""
    words = re.findall(r"[^\s-]+", text.casefold())
    return all(not _dictionary().isdisjoint(_forms(word)) for word in words)


def _forms(word: str) -> list[str]:
    """The dictionary is American, and lacks words such as "redeal"."""
    return [word, _AFFIXES.sub("", word), *(re.sub(*pair, word) for pair in _AMERICAN)]


@cache
def _dictionary() -> frozenset[str]:
    from spellchecker import SpellChecker

    words = SpellChecker(language="en").word_frequency.keys()
    return frozenset(word for word in words if len(word) > 2 or word in _SHORT_WORDS.split())

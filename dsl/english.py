"""The English of messages: plurals, counts, lists, and what a misspelt word may have been."""

from collections.abc import Iterable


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

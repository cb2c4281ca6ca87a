"""Random variants: a game with rules borrowed from others, or made from loose phrases."""

import re
from contextlib import suppress
from functools import cache

from hypothesis import assume
from hypothesis import strategies as st
from phrases import DECLARATIONS, PLAIN, WITH_PARTS

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import PayInto, SetCounter

SMALL = [
    "game Variant",
    "players 2, 3 or 4 in partnerships",
    "the pack has no Sixes, Eights, Nines, Tens or Queens",
    "deal 2 each and 4 to the table",
    "pairing: a card takes one card of its rank",
    "cards: score 3 for most cards",
    "game is 11",
]
PREAMBLE = [
    "tally is a counter for each player",
    "spoils is a counter for each side",
    "kitty is a counter, kept between deals",
    "Aces count 5, Sevens -2, Kings 3 towards weight",
]
_DEPTH = 4
_RULES = 6
_KINDS = ("play", "play", "play", "after", "after", "event", "event", "setting")
_SETTINGS = ("players", "deal", "game is|the target")
_CONTEXTS = {"play": "+", "after": "+", "calling": "!"}


def _phrase(pick, phrases, kind, context="", depth=0):
    choices = phrases[kind].split("|")
    if context and kind + context in phrases and pick([False, False, True]):
        choices = phrases[kind + context].split("|")
    if depth >= _DEPTH and kind in ("cards", "number", "condition"):
        choices = choices[:2]
    context = "" if kind == "offer" else context
    text = re.sub(
        r"<(\w+)>", lambda part: _phrase(pick, phrases, part[1], context, depth + 1), pick(choices)
    )
    return " ".join(text.split())


@cache
def _bundled(name):
    return load_rulebook(name)


def _borrowed(pick):
    """A rule of a bundled game, after the terms, counters and values that it needs."""
    donor = _bundled(pick(bundled_names()))
    rule = pick(donor.rules)
    names, words = set(), set()
    for part in p.parts(rule):
        if isinstance(part, p.CardsTerm | p.NumberTerm | p.ConditionTerm):
            names.add(part.name)
        elif isinstance(part, p.Counted | SetCounter | PayInto):
            names |= {each.origin.name for each in donor.counters if each.name == part.counter}
        elif isinstance(part, p.Tally | p.Its | p.Run):
            words.add(f"towards {part.table}")
        elif isinstance(part, p.Top):
            words.add("stack")
    needed = [
        origin.text
        for origin in donor.origins
        if origin.game != "prelude"
        and (origin.name in names or any(word in origin.text for word in words))
    ]
    return [*needed, rule.origin.text]


def _invented(pick):
    kind = pick(_KINDS)
    return [_phrase(pick, PLAIN, kind, _CONTEXTS.get(kind, ""))]


def _invented_with_parts(pick):
    kind = pick([*_KINDS, "setting", "calling", "calling", "calling"])
    text = _phrase(pick, WITH_PARTS, kind, _CONTEXTS.get(kind, ""))
    text = text.replace("CALL", _phrase(pick, WITH_PARTS, "call"))
    needed = [rules for word, rules in DECLARATIONS.items() if re.search(rf"\b{word}\b", text)]
    return "; ".join([*needed, text]).split("; ")


def load_variant(text):
    return load_rulebook("variant.rules", text=text)


def _setting(line):
    """Which it is, of those that a rulebook has only one of."""
    return next((start for start in _SETTINGS if re.match(start, line)), None)


def grown(pick, start, sources, rules=_RULES):
    """The text of a sound rulebook, if any rule was added. An unsuitable one is passed over."""
    lines = first = [*start, *PREAMBLE]
    for _ in range(rules):
        if source := pick([None, *sources]):
            more = source(pick)
            replaced = set(map(_setting, more)) - {None}
            kept = [line for line in lines if _setting(line) not in replaced]
            trial = list(dict.fromkeys([*kept, *more]))
            with suppress(RulebookError):
                load_variant("\n".join(trial))
                lines = trial
    return "\n".join(lines) + "\n" if lines != first else None


def of_a_bundled_game(pick):
    sources = [*[_invented] * 3, _invented_with_parts, _borrowed, _borrowed]
    return grown(pick, [f"game Variant extends {pick(bundled_names())}"], sources)


def of_a_small_game(pick):
    return grown(pick, SMALL, [_invented_with_parts] * 8, rules=2 * _RULES)


@st.composite
def variants(draw):
    def pick(choices):
        return draw(st.sampled_from(choices))

    text = pick([of_a_bundled_game, of_a_small_game])(pick)
    assume(text)
    return text

"""What is worth showing to the players of a game, at any table."""

import re

from fishbook.dsl.english import plural
from fishbook.dsl.model import Rulebook, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

_DEFINED = re.compile(r"(?:(?:the|an?) )?(.+?) means\b", re.IGNORECASE)


def jottings(rulebook: Rulebook) -> set[str]:
    """The lists of cards that are emptied, or copied from the table, before each turn: no news."""
    return {
        effect.variable
        for event in rulebook.rules_of(r.Event)
        if event.moment == "turn" and event.condition is None
        for effect in event.effects
        if isinstance(effect, r.SetCards)
        and effect.how == "set"
        and (effect.cards == p.Place("table") or fixed_faces(effect.cards) == frozenset())
    }


def calls_worth_telling(rulebook: Rulebook) -> set[str]:
    """Unless a rule counts them, not one that does nothing, nor one whose builds lie in view."""
    counted_calls = {part.call for part in p.parts(rulebook) if isinstance(part, p.Called)}
    acting = {name for event in rulebook.rules_of(r.Event) for name in event.calls}
    return counted_calls | acting - {call.name for call in rulebook.calls if call.names == "build"}


def _asked_of_piles(rulebook: Rulebook) -> list[p.Cards]:
    return [
        part.cards
        for part in p.parts(rulebook.rules)
        if isinstance(part, p.HoldsAll) and getattr(part.holder, "place", None) == "pile"
    ]


def scores_sets(rulebook: Rulebook) -> bool:
    """Whether a rule asks if a pile holds all of some cards, so that piles are best laid out."""
    return bool(_asked_of_piles(rulebook))


def _as_written(cards: p.CardsTerm | p.Fixed, rulebook: Rulebook) -> str:
    """Such as "the poems", "the Aces" or "all of Dec". A term's `name` may not be its words."""
    texts = {origin.name: origin.text for origin in rulebook.origins}
    word = cards.label if isinstance(cards, p.Fixed) else cards.name
    if isinstance(cards, p.CardsTerm) and (defined := _DEFINED.match(texts.get(word, ""))):
        word = defined[1]
    for words in (f"the {plural(word)}", f"the {word}"):
        if re.search(rf"\b{re.escape(words)}(?![\w-])", "\n".join(texts.values()), re.IGNORECASE):
            return words
    return f"all of {word}"


def named_sets(rulebook: Rulebook) -> dict[str, list[str]]:
    """The terms, ranks and suits that a rule asks if a pile holds all of, with every copy."""
    sets = {}
    for cards in _asked_of_piles(rulebook):
        faces = fixed_faces(cards) or ()
        copies = [it.text for it in rulebook.pack if it.text in faces for _ in range(it.copies)]
        if isinstance(cards, p.CardsTerm | p.Fixed) and len(copies) > 1:
            sets[_as_written(cards, rulebook)] = copies
    return sets

"""What is worth showing to the players of a game, at any table."""

from fishbook.dsl.model import Rulebook, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r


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


def named_sets(rulebook: Rulebook) -> dict[str, list[str]]:
    """The terms that a rule asks if a pile holds all of, with every copy of their cards."""
    terms = (cards for cards in _asked_of_piles(rulebook) if isinstance(cards, p.CardsTerm))
    return {
        term.name: [it.text for it in rulebook.pack if it.text in faces for _ in range(it.copies)]
        for term in terms
        if (faces := fixed_faces(term))
    }

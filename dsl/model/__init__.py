"""The checked rulebook: frozen data that the compiler, the harness and the playtests read."""

from fishbook.dsl.model import parts, rules
from fishbook.dsl.model.card_sets import (
    ANYWHERE,
    both,
    each_of,
    either,
    fixed_faces,
    is_any_card,
    is_one_pile,
    joined,
    zones,
)
from fishbook.dsl.model.examples import Example, ExampleStep
from fishbook.dsl.model.notation import SYMBOLS, Notation, NotationError, spellings
from fishbook.dsl.model.rulebook import (
    ASIDE,
    TURNED,
    Background,
    Call,
    Counter,
    Face,
    Owner,
    Passage,
    Rulebook,
    Variable,
    Zone,
)

__all__ = [
    "ANYWHERE",
    "ASIDE",
    "SYMBOLS",
    "TURNED",
    "Background",
    "Call",
    "Counter",
    "Example",
    "ExampleStep",
    "Face",
    "Notation",
    "NotationError",
    "Owner",
    "Passage",
    "Rulebook",
    "Variable",
    "Zone",
    "both",
    "each_of",
    "either",
    "fixed_faces",
    "is_any_card",
    "is_one_pile",
    "joined",
    "parts",
    "rules",
    "spellings",
    "zones",
]

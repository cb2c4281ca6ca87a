"""The reference interpreter: the language's definition, worked out on plain sets."""

from fishbook.harness.reference.deal import IllegalMove, ReferenceDeal, ThrownIn
from fishbook.harness.reference.game import Reference, ReferenceMatch, match_result
from fishbook.harness.reference.groups import Crowded
from fishbook.harness.reference.pack import UNSEEN, Card, CardSet
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.positions import every_part, optional_keys
from fishbook.harness.reference.reseating import Reseated, moved_on
from fishbook.harness.reference.state import (
    Endless,
    Firing,
    Move,
    NoMove,
    Position,
    RulesError,
    State,
)

__all__ = [
    "UNSEEN",
    "Card",
    "CardSet",
    "Crowded",
    "Endless",
    "Firing",
    "IllegalMove",
    "Move",
    "NoMove",
    "Position",
    "Reference",
    "ReferenceDeal",
    "ReferenceMatch",
    "Reseated",
    "RulesError",
    "Scope",
    "State",
    "ThrownIn",
    "every_part",
    "match_result",
    "moved_on",
    "optional_keys",
]

"""The reference interpreter: the language's definition, worked out on plain sets."""

from fishbook.harness.reference.deal import IllegalMove, Reference, ReferenceDeal, ThrownIn
from fishbook.harness.reference.groups import Crowded
from fishbook.harness.reference.pack import UNSEEN, Card
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Endless, Firing, NoMove, Position, RulesError, State

__all__ = [
    "UNSEEN",
    "Card",
    "Crowded",
    "Endless",
    "Firing",
    "IllegalMove",
    "NoMove",
    "Position",
    "Reference",
    "ReferenceDeal",
    "RulesError",
    "Scope",
    "State",
    "ThrownIn",
]

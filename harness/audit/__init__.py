"""What a rulebook leaves unchecked: idle rules, slips that pass, and source lines not cited."""

from fishbook.harness.audit.counting import FiringCounter
from fishbook.harness.audit.questions import Question
from fishbook.harness.audit.source_lines import (
    Claim,
    Concordance,
    Excerpt,
    concordance,
    games_citing,
    line_numbers,
)
from fishbook.harness.audit.thorough import Idle, Survey, Trial, survey

__all__ = [
    "Claim",
    "Concordance",
    "Excerpt",
    "FiringCounter",
    "Idle",
    "Question",
    "Survey",
    "Trial",
    "concordance",
    "games_citing",
    "line_numbers",
    "survey",
]

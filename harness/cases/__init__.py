"""Cases: a position or a deck, some moves and what must follow, in files and in words."""

from fishbook.dsl.tools.heading import heading_of
from fishbook.harness.cases.as_examples import (
    BY_NAME,
    OUR_FAULT,
    Key,
    as_start,
    case_steps,
    departures,
    describe,
    example_lines,
    in_words,
    indented,
    is_usual,
    list_moves,
    place_line,
    start_lines,
)
from fishbook.harness.cases.fallbacks import as_played, has_changed
from fishbook.harness.cases.files import Case, case_entries, case_lines, read_cases, scan_cases
from fishbook.harness.cases.revisions import earlier_revisions, named_revision

__all__ = [
    "BY_NAME",
    "OUR_FAULT",
    "Case",
    "Key",
    "as_played",
    "as_start",
    "case_entries",
    "case_lines",
    "case_steps",
    "departures",
    "describe",
    "earlier_revisions",
    "example_lines",
    "has_changed",
    "heading_of",
    "in_words",
    "indented",
    "is_usual",
    "list_moves",
    "named_revision",
    "place_line",
    "read_cases",
    "scan_cases",
    "start_lines",
]

"""Faults and warnings: their words, how they are collected, and how they are shown."""

from fishbook.dsl.diagnostics.faults import (
    AlreadyReported,
    Fault,
    Faults,
    TooManyFaults,
    diagnostic,
)
from fishbook.dsl.diagnostics.messages import ERRORS
from fishbook.dsl.diagnostics.report import Diagnostic, Fix, Note, RulebookError, Spot, printable

__all__ = [
    "ERRORS",
    "AlreadyReported",
    "Diagnostic",
    "Fault",
    "Faults",
    "Fix",
    "Note",
    "RulebookError",
    "Spot",
    "TooManyFaults",
    "diagnostic",
    "printable",
]

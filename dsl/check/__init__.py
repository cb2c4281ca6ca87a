"""A whole rulebook under each of its readings, with all its faults and doubts."""

from fishbook.dsl.check.checked import Checked

__all__ = ["Checked"]

"""From a checked rulebook to a plan. Each file gives the kernel's file of that name what it asks.

Others may use `lower`, and `described` for what a module tells of a card.
"""

from fishbook.compiler.lower.assembly import lower
from fishbook.compiler.lower.notation import described

__all__ = ["described", "lower"]

"""From a checked rulebook to a plan. Each file gives the kernel's file of that name what it asks.

Others may use `lower`.
"""

from fishbook.compiler.lower.assembly import lower

__all__ = ["lower"]

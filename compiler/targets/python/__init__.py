"""Prints a plan as a Python module. Others may use the names below."""

from fishbook.compiler.targets.python.source import module_text
from fishbook.compiler.targets.python.values import attribute

__all__ = ["attribute", "module_text"]

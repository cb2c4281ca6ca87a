"""Prints a plan as a Python module. Others may use the names below."""

from fishbook.compiler.targets.python.file_name import module_name
from fishbook.compiler.targets.python.source import bots_text, module_text
from fishbook.compiler.targets.python.values import attribute

__all__ = ["attribute", "bots_text", "module_name", "module_text"]

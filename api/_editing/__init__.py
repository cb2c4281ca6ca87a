"""What an editor is told of a text, in no protocol: for the language server and the workbench."""

from fishbook._editing.completing import suggestions
from fishbook._editing.findings import SLOW, Examiner, brought_home, has_errors, marked
from fishbook._editing.hover import Remark, hover
from fishbook._editing.text import Cell, Text

__all__ = [
    "SLOW",
    "Cell",
    "Examiner",
    "Remark",
    "Text",
    "brought_home",
    "has_errors",
    "hover",
    "marked",
    "suggestions",
]

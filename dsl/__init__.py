"""From text to a checked rulebook.

`load` runs `syntax`, `resolve` and `check` to make a `model`.
"""

__all__ = [
    "check",
    "diagnostics",
    "english",
    "frozen",
    "limits",
    "load",
    "model",
    "resolve",
    "span",
    "syntax",
    "tools",
]

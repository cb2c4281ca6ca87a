"""From text to a checked rulebook.

`load` runs `syntax`, `resolve` and `check` to make a `model`.
"""

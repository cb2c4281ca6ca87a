"""What is done with a rulebook's text besides compiling it. Each tool is imported alone."""

__all__ = [
    "catalogue",
    "clarifying",
    "editing",
    "explain",
    "formatting",
    "heading",
    "showing",
    "varying",
]

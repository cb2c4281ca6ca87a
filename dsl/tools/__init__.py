"""What is done with a rulebook's text besides compiling it. Each tool is imported alone."""

__all__ = ["clarifying", "editing", "explain", "formatting"]

"""One module for each command, which `_cli` imports by name only when it is run."""

__all__: list[str] = []

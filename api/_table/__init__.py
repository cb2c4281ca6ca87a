"""The card table in a terminal: what `play` and `replay` show, ask and save."""

__all__ = ["asking", "onlooker", "records", "scene", "sitting"]

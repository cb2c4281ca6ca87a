"""The card table in a terminal: what `play` and `replay` show, ask and save."""

__all__ = ["asking", "company", "matches", "onlooker", "records", "scene", "sitting"]

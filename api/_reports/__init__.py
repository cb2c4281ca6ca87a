"""What `verify --source` and `verify --thorough` find, as text, JSON and a page."""

__all__ = ["source", "thorough"]

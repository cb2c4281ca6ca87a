"""What `verify`, `simulate` and `compare` find, put before the user."""

__all__ = ["comparison", "simulation", "source", "thorough"]

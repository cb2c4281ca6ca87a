"""Checks of a generated module: examples, cases, laws and the reference interpreter."""

__all__ = ["audit", "cases", "reference", "search", "verdict", "verify"]

"""Any rulebook as a PettingZoo environment or an OpenSpiel game.

Each adapter needs its own extra, so none is imported here.
"""

__all__ = ["actions", "aec", "seating", "spiel"]

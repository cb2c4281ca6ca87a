"""Any rulebook as a PettingZoo environment, an OpenSpiel game or a vector environment.

Each adapter needs its own extra, so none is imported here.
"""

__all__ = ["actions", "aec", "seating", "spiel", "vector"]

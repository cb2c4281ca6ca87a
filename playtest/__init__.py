"""Bots, simulation, reports and adapters, for any rulebook."""

__all__ = ["adapters", "bots", "engine", "extras", "simulate"]

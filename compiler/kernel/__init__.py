"""The engine, written once for every game and every target.

These files are Python that ruff and mypy check, but they are read and never run: the lowering
parses them into a plan, and specialises them to one game as it goes. `staging.py` explains how.
Others may use `state.FIELDS`, and the files' text.
"""

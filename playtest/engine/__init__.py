"""A game ready to play, in Python or in C, and what each seat knows of a deal."""

from fishbook.playtest.engine import native
from fishbook.playtest.engine.game import (
    Deal,
    Game,
    Match,
    Move,
    PlaytestError,
    Record,
    has_secrets,
)
from fishbook.playtest.engine.history import History, Snapshot
from fishbook.playtest.engine.native import IN_USE, Engine, Stop, Stopped, Thinker, engine
from fishbook.playtest.engine.sight import UNSEEN, Sight, View

__all__ = [
    "IN_USE",
    "UNSEEN",
    "Deal",
    "Engine",
    "Game",
    "History",
    "Match",
    "Move",
    "PlaytestError",
    "Record",
    "Sight",
    "Snapshot",
    "Stop",
    "Stopped",
    "Thinker",
    "View",
    "engine",
    "has_secrets",
    "native",
]

"""The players: the bundled bots, and users' own."""

from fishbook.playtest.bots.host import hosting, lending_random, reserving_random
from fishbook.playtest.bots.players import Bot, BotFault, UnknownBot, make_bot

__all__ = [
    "Bot",
    "BotFault",
    "UnknownBot",
    "hosting",
    "lending_random",
    "make_bot",
    "reserving_random",
]

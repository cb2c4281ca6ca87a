"""What the commands share: options, output, progress, and how they end."""

__all__ = ["ending", "options", "playtests", "progress", "sharing", "terminal", "writing"]

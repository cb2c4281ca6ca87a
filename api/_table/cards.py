"""Cards as they look: drawn on a terminal, and in plain notation anywhere else."""

import locale
import shutil
import sys
from collections.abc import Iterable, Sequence

import click

from fishbook._console.terminal import carried
from fishbook.dsl.model import SYMBOLS, Face
from fishbook.playtest.engine import UNSEEN

MARGIN = 10
"""The width of the labels to the left of the cards."""

_ASCII_LOCALES = ("ANSI_X3.4-1968", "US-ASCII", "ASCII", "646")
_FRAME = "┌┐└┘─│"


def width(text: str) -> int:
    return len(click.unstyle(text))


def padded(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


class CardArt:
    def __init__(self, pack: Iterable[Face]) -> None:
        self.drawn = sys.stdout.isatty()
        # Python writes UTF-8 in the C locale, but the terminal there may not read it.
        needed = _FRAME + "".join(SYMBOLS.values())
        symbols = self.drawn and carried(needed, sys.stdout) == needed
        symbols = symbols and locale.getencoding() not in _ASCII_LOCALES
        self._frame = list(_FRAME if symbols else "++++-|")
        self._faces = {face.text: _face(face, symbols) for face in pack}
        self._faces[UNSEEN] = click.style(UNSEEN, dim=True)

    @property
    def columns(self) -> int:
        return max(30, shutil.get_terminal_size().columns - 1) if self.drawn else 100

    def text(self, words: str) -> str:
        """A move, or a list of cards. What is shown can be typed back."""
        return " ".join(self._faces.get(word, word) for word in words.split())

    def line(self, label: str, words: str, note: str = "") -> list[str]:
        """Cards in a row after a label, wrapped to the screen."""
        lines = [label.ljust(MARGIN - 1)]
        for word in [*(self.text(word) for word in words.split()), *note.split()] or ["-"]:
            if width(lines[-1]) + 1 + width(word) > self.columns:
                lines.append(" " * (MARGIN - 1))
            lines[-1] += " " + word
        return lines

    def spread(self, label: str, words: str, note: str = "") -> list[str]:
        """As `line`, but on a terminal each card has its outline."""
        cards = [self.text(word) for word in words.split()]
        if not (self.drawn and cards):
            return self.line(label, words, note)
        inside = max(3, *map(width, cards))
        across = max(1, (self.columns - MARGIN) // (inside + 2))
        lines: list[str] = []
        for first in range(0, len(cards), across):
            top, middle, bottom = self._outlined(cards[first : first + across], inside)
            margin = " " * MARGIN
            lines += [margin + top, (margin if first else label.ljust(MARGIN)) + middle]
            lines.append(margin + bottom)
        if note and width(lines[-2]) + 1 + len(note) <= self.columns:
            lines[-2] += " " + note
        elif note:
            lines += self.line("", "", note)
        return lines

    def _outlined(self, cards: Sequence[str], inside: int) -> tuple[str, str, str]:
        top_left, top_right, bottom_left, bottom_right, edge, side = self._frame
        return (
            (top_left + edge * inside + top_right) * len(cards),
            "".join(side + " " * (inside - width(card)) + card + side for card in cards),
            (bottom_left + edge * inside + bottom_right) * len(cards),
        )


def _face(face: Face, symbols: bool) -> str:
    rank, suit = face.text[:-1], face.text[-1]
    if face.suit is None or face.name or suit not in SYMBOLS:
        return face.text
    text = ("10" if rank == "T" else rank) + SYMBOLS[suit] if symbols else face.text
    return click.style(text, fg="red") if suit in "DH" else text
